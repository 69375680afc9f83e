//! A puzzle as a file describes it.

use super::{Board, Grid};

/// The givens and, if the source had them, the placed digits and candidates.
///
/// Most puzzles are givens alone, and then this is little larger than a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    progress: Option<Box<Board>>,
}

impl Puzzle {
    /// The givens.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens and any placed digits.
    pub fn grid(&self) -> &Grid {
        self.progress().map_or(&self.givens, Board::grid)
    }

    /// The position, if it goes beyond the givens.
    pub fn progress(&self) -> Option<&Board> {
        self.progress.as_deref()
    }

    /// The position to work from.
    pub fn board(&self) -> Board {
        self.progress().cloned().unwrap_or_else(|| Board::new(&self.givens))
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self { givens, progress: None }
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        let givens = board.grid().only(board.givens());
        let untouched = givens == *board.grid() && board.eliminated().is_empty();
        Self { givens, progress: if untouched { None } else { Some(Box::new(board)) } }
    }
}
