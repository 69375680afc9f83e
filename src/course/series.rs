//! A run of drills: those of a lesson, a round of review, or the placement test.

use std::time::{Instant, SystemTime};

use super::drill::{Drill, Exercise, Guidance};
use super::placement::Placement;
use super::progress::{Attempt, Progress};
use crate::engine::{Control, Technique};

#[derive(Clone, Debug)]
pub enum Series {
    /// It goes on for as long as the player likes.
    Lesson(Technique),
    Review {
        round: Vec<Technique>,
        done: Vec<Attempt>,
    },
    Placement(Placement),
}

/// The drill to set next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assignment {
    pub technique: Technique,
    pub guidance: Guidance,
    /// Which of the technique's positions. The simplest come first.
    position: usize,
}

impl Series {
    pub fn review(progress: &Progress, date: SystemTime, seed: u64) -> Self {
        Self::Review { round: progress.review_round(date, seed), done: Vec::new() }
    }

    /// `None` once it is over.
    pub fn next(&self, progress: &Progress) -> Option<Assignment> {
        let (technique, guidance) = match self {
            Self::Lesson(technique) => (*technique, progress.guidance(*technique)),
            Self::Review { round, done } => (*round.get(done.len())?, Guidance::Unnamed),
            Self::Placement(placement) => (placement.question()?.test, Guidance::Named),
        };
        let position = progress.skill(technique).map_or(0, |skill| skill.tries as usize);
        Some(Assignment { technique, guidance, position })
    }

    /// Takes in a finished drill. Returns whether it counts as practice, which a test does not.
    pub fn add(&mut self, attempt: Attempt) -> bool {
        match self {
            Self::Lesson(_) => {}
            Self::Review { done, .. } => done.push(attempt),
            Self::Placement(placement) => placement.answer(attempt.performance),
        }
        self.gives_hints()
    }

    pub fn gives_hints(&self) -> bool {
        !matches!(self, Self::Placement(_))
    }
}

impl Assignment {
    /// This searches for the steps. The seed disguises the position.
    pub fn set(self, seed: u64, now: Instant, control: &Control) -> Option<Drill> {
        let mut exercise = Exercise::new(self.technique, self.position, seed, control)?;
        if self.guidance == Guidance::Unnamed {
            exercise = exercise.open_to_others(control);
        }
        Some(Drill::new(exercise, self.guidance, now))
    }
}
