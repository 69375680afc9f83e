//! The grades of the puzzles on screen, worked out in the background.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use super::job::{Job, Jobs};
use crate::engine::{Flaw, Grade, Puzzle, Technique, survey};

/// A puzzle's grade, and every technique on its path.
pub type Survey = Result<(Grade, BTreeSet<Technique>), Flaw>;

/// How long a job works before it reports, and so before it hears what is wanted next.
const SLICE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Surveys {
    known: HashMap<Puzzle, Survey>,
    job: Option<Job<Vec<(Puzzle, Survey)>>>,
}

impl Surveys {
    pub fn get(&self, puzzle: &Puzzle) -> Option<&Survey> {
        self.known.get(puzzle)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Takes in finished work, and starts on those of `wanted` that are not known, in that order.
    pub fn update(&mut self, mut wanted: Vec<Puzzle>, jobs: &Jobs) {
        self.known.extend(Job::finished(&mut self.job).into_iter().flatten());
        wanted.retain(|puzzle| !self.known.contains_key(puzzle));
        if self.job.is_none() && !wanted.is_empty() {
            self.job = Some(jobs.spawn(|_| {
                let start = Instant::now();
                let in_time =
                    wanted.into_iter().enumerate().take_while(|&(index, _)| index == 0 || start.elapsed() < SLICE);
                in_time.map(|(_, puzzle)| (puzzle.clone(), survey(&puzzle))).collect()
            }));
        }
    }

    /// A few words on a puzzle's difficulty, once it is known.
    pub fn words(&self, puzzle: &Puzzle) -> String {
        match self.get(puzzle) {
            None => String::new(),
            Some(Ok((grade, _))) => format!("{} {}", grade.level(), grade.rating),
            Some(Err(Flaw::Unsolvable)) => "no solution".to_owned(),
            Some(Err(Flaw::Ambiguous(_))) => "several solutions".to_owned(),
        }
    }
}
