//! The placement test: a few drills that find the chapter to start at.
//!
//! Each asks about the easiest chapter that still lets the test end in time. With five questions for chapters 1 to 13,
//! whoever knows them all is asked about 1, 6, 10, 12 and 13, and whoever fails at 6 goes back to 2.

use std::ops::Range;

use super::progress::Performance;
use super::syllabus::Chapter;

const MOST_QUESTIONS: u32 = 5;

/// The chapters that the player may or may not know. Those before are taken as known, and those after as not.
#[derive(Clone, Debug)]
pub struct Placement {
    in_doubt: Range<usize>,
    questions_left: u32,
}

impl Default for Placement {
    /// Whoever knows all the others starts at the last chapter, so that one is never asked about.
    fn default() -> Self {
        Self { in_doubt: 0..Chapter::all().len() - 1, questions_left: MOST_QUESTIONS }
    }
}

impl Placement {
    /// The chapter to ask about next, until the test is over.
    pub fn question(&self) -> Option<&'static Chapter> {
        if self.in_doubt.is_empty() { None } else { Chapter::all().get(self.asked()) }
    }

    /// How many more questions there can be, with this one.
    pub fn most_left(&self) -> u32 {
        self.questions_left.min(self.in_doubt.len() as u32)
    }

    pub fn answer(&mut self, performance: Performance) {
        if performance.is_solved() {
            self.in_doubt.start = self.asked() + 1;
        } else {
            self.in_doubt.end = self.asked();
        }
        self.questions_left = self.questions_left.saturating_sub(1);
    }

    /// The first chapter that the player has not shown that they know.
    pub fn result(&self) -> &'static Chapter {
        &Chapter::all()[self.in_doubt.start]
    }

    fn asked(&self) -> usize {
        // This chapter, and as many after it as the later questions can settle by halving.
        let reach = (1 << self.questions_left) / 2;
        self.in_doubt.start.max(self.in_doubt.end.saturating_sub(reach))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_questions_find_the_first_chapter_that_a_player_does_not_know() {
        for unknown in Chapter::all() {
            let (mut placement, mut asked) = (Placement::default(), 0);
            let promised = placement.most_left();
            while let Some(chapter) = placement.question() {
                placement.answer(if chapter.number() < unknown.number() {
                    Performance::Clean
                } else {
                    Performance::Shown
                });
                asked += 1;
            }
            assert!(placement.result() == unknown && asked <= promised && promised == 5);
        }
    }
}
