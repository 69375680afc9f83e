//! A game in progress: the timeline, and what the tutor makes of it.

mod position;
pub mod practice;
mod timeline;
mod tutor;

use std::time::Duration;

pub use position::{Move, Position};
pub use timeline::Timeline;
pub use tutor::{Advice, Mistake};

use crate::engine::{Cell, Ladder, Puzzle, Solutions, Technique, solve};

/// The most solutions that the screen counts.
pub const MOST_SOLUTIONS: u64 = 100;

#[derive(Clone, Debug)]
pub struct Game {
    pub title: String,
    puzzle: Puzzle,
    /// Those of the givens alone.
    solutions: Solutions,
    pub timeline: Timeline,
    pub record: Record,
}

/// What undo does not take back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub time: Duration,
    /// The technique of each hint taken.
    pub hints: Vec<Technique>,
    /// Whether the player has had help or seen the solution, so that the time cannot be a best time.
    pub helped: bool,
    pub cursor: Cell,
    pub pencil: bool,
}

impl Game {
    pub fn new(title: String, puzzle: Puzzle) -> Self {
        let (solutions, timeline) = (solve(puzzle.givens(), MOST_SOLUTIONS), Timeline::new(Position::new(&puzzle)));
        let cursor = Cell::all().find(|&cell| puzzle.grid().get(cell).is_none()).unwrap_or_default();
        let record = Record { cursor, helped: puzzle.progress().is_some(), ..Record::default() };
        Self { title, puzzle, solutions, timeline, record }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    pub fn now(&self) -> &Position {
        self.timeline.now()
    }

    pub fn ladder(&self) -> Ladder {
        Ladder { unique: self.solutions.unique().is_some() }
    }
}
