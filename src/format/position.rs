//! A position as the formats spell it, on its way to becoming a [`Puzzle`].

use crate::engine::{Board, Candidates, Cell, Digit, DigitSet, Grid, Puzzle, solve};

/// With fewer givens no puzzle has just one solution.
pub const FEWEST_GIVENS: usize = 17;

/// Givens, the digits placed since, and the candidates removed. Nothing here need obey the rules.
#[derive(Clone, Copy)]
pub struct Position {
    pub givens: Grid,
    pub placed: Grid,
    pub removed: Candidates,
}

impl Position {
    pub fn new(givens: Grid) -> Self {
        Self { givens, placed: Grid::EMPTY, removed: Candidates::EMPTY }
    }

    pub fn of(puzzle: &Puzzle) -> Self {
        let removed = puzzle.progress().map_or(Candidates::EMPTY, Board::eliminated);
        Self { givens: *puzzle.givens(), placed: *puzzle.grid(), removed }
    }

    pub fn remove(&mut self, cell: Cell, digit: Digit) {
        self.removed[digit] |= cell;
    }

    /// Removes every other candidate from `cell`.
    pub fn keep_only(&mut self, cell: Cell, digits: DigitSet) {
        for digit in DigitSet::ALL - digits {
            self.remove(cell, digit);
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        if self.placed == Grid::EMPTY && self.removed.is_empty() {
            return self.givens.into();
        }
        let mut board = Board::new(&self.givens);
        for entry in self.placed.entries().filter(|entry| self.givens.get(entry.cell).is_none()) {
            board.place_unchecked(entry);
        }
        board.remove(&self.removed);
        board.into()
    }
}

/// Whether it has exactly one solution. Text that was misread hardly ever has.
pub fn is_proper(puzzle: &Puzzle) -> bool {
    solve(puzzle, 2).unique().is_some()
}

pub fn is_solvable(puzzle: &Puzzle) -> bool {
    solve(puzzle, 1).count > 0
}

/// Whether `solution` completes a grid that has enough digits for a puzzle.
pub fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    solution.is_full()
        && puzzle.is_part_of(solution)
        && (FEWEST_GIVENS..81).contains(&puzzle.filled().len())
        && solution.is_solved()
}

/// Whether a grid has enough digits for a puzzle, and they keep the rules.
pub fn is_plausible(grid: &Grid) -> bool {
    grid.filled().len() >= FEWEST_GIVENS && grid.clashes().next().is_none()
}
