//! The course: chapters, lessons, drills, review and progress, with no screen, no disk and no clock of its own.

#[cfg(test)]
mod choosing;
mod drill;
mod glossary;
mod lesson;
mod placement;
mod progress;
mod recap;
mod review;
mod series;
mod syllabus;
#[cfg(test)]
mod tests;

pub use drill::{Drill, Guidance, Objection, Played, Task, Verdict};
pub use glossary::Term;
pub use lesson::{FAR_CELL, Sheet};
pub use placement::Placement;
pub use progress::{Attempt, DAY, DRILLS_TO_PASS, Performance, Progress, Skill, usual_time};
pub use recap::{Recap, WayOn};
pub use series::Series;
pub use syllabus::{Chapter, Lesson, Show, Stop};
