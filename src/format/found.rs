//! What has been read and not yet taken.

use std::collections::VecDeque;

use super::{Entry, ReadError};
use crate::engine::Grid;

pub type Found = Result<Entry, ReadError>;

/// Puzzles and errors, less the solutions that stand next to their puzzles.
#[derive(Default)]
pub struct Output {
    pub queue: VecDeque<Found>,
    pub previous: Option<Grid>,
    /// Whether the last words read mention a solution.
    pub solution_next: bool,
    /// A solution whose puzzle may follow.
    pub held: Option<Entry>,
}

fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    !puzzle.is_full() && puzzle.is_part_of(solution)
}

impl Extend<Found> for Output {
    fn extend<I: IntoIterator<Item = Found>>(&mut self, items: I) {
        for found in items {
            let grid = found.as_ref().ok().map(|entry| *entry.puzzle.givens());
            let solved = |held: &Entry| grid.is_some_and(|puzzle| solves(held.puzzle.givens(), &puzzle));
            self.queue.extend(self.held.take().filter(|held| !solved(held)).map(Ok));
            let previous = std::mem::replace(&mut self.previous, grid);
            match (std::mem::take(&mut self.solution_next), found) {
                (true, Ok(entry)) if entry.puzzle.givens().is_full() => {
                    self.held = Some(entry)
                        .filter(|entry| !previous.is_some_and(|puzzle| solves(entry.puzzle.givens(), &puzzle)));
                }
                (_, found) => self.queue.push_back(found),
            }
        }
    }
}
