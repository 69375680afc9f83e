//! All solving, rating and generating. Nothing here does I/O or knows of a terminal.

mod board;
mod candidate;
mod cell;
pub mod classic;
mod digit;
pub mod generate;
mod grid;
mod house;
mod ladder;
mod path;
mod puzzle;
mod rating;
mod search;
mod set;
mod shuffle;
mod step;
pub(crate) mod words;

pub use board::{Board, Contradiction};
pub use candidate::{Candidate, Candidates};
pub use cell::{Cell, CellSet};
pub use digit::{Digit, DigitSet};
pub use grid::{Clash, Grid, OutOfRange};
pub use house::{House, HouseKind, HouseSet};
pub(crate) use ladder::hatch_lines;
pub use ladder::{Ladder, Technique, hatch};
pub(crate) use path::survey;
pub use path::{Flaw, Grade, Path, rate};
pub use puzzle::Puzzle;
pub use rating::{Level, Rating, UnknownName};
pub use search::{Solutions, Solvable, solve, solve_all};
pub use set::Members;
pub use shuffle::Shuffle;
pub use step::{Effect, Explanation, Inference, Mark, Role, Step};
