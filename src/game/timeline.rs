//! Every move and the position after it, with a cursor. Undo, redo and saving all use it.

use super::{Move, Position};

#[derive(Clone, Debug)]
pub struct Timeline {
    moves: Vec<Move>,
    /// The start, and then the position after each move.
    positions: Vec<Position>,
    /// How many moves are made. Those beyond can be redone.
    cursor: usize,
}

impl Timeline {
    pub fn new(start: Position) -> Self {
        Self { moves: Vec::new(), positions: vec![start], cursor: 0 }
    }

    /// Makes a move, unless it would change nothing. The moves ahead are kept if it is the first of them.
    pub fn make(&mut self, change: Move) -> bool {
        let next = self.now().after(&change, &self.positions[0]);
        if next == *self.now() {
            return false;
        } else if self.positions.get(self.cursor + 1) == Some(&next) {
            self.moves[self.cursor] = change;
        } else {
            self.moves.truncate(self.cursor);
            self.positions.truncate(self.cursor + 1);
            self.moves.push(change);
            self.positions.push(next);
        }
        self.cursor += 1;
        true
    }

    /// Goes to the position after this many moves, or as near as there is.
    pub fn go_to(&mut self, moves: usize) {
        self.cursor = moves.min(self.moves.len());
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The move with this index, as a line of the history.
    pub fn describe(&self, index: usize) -> String {
        self.positions[index].describe(&self.moves[index])
    }

    /// The positions from the start to now.
    pub fn past(&self) -> &[Position] {
        &self.positions[..=self.cursor]
    }

    pub fn now(&self) -> &Position {
        &self.positions[self.cursor]
    }

    /// The latest move, and the position before it.
    pub fn last(&self) -> Option<(&Position, &Move)> {
        let index = self.cursor.checked_sub(1)?;
        Some((&self.positions[index], &self.moves[index]))
    }
}
