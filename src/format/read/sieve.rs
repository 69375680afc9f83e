//! What a grid means beside its neighbours: a puzzle, its solution, progress on it, or a sign of other rules.

use std::collections::VecDeque;

use super::found::Found;
use super::variant::{self, Map, Mention};
use crate::engine::{Cell, Digit, Grid, Puzzle};
use crate::format::position::{Position, solves};
use crate::format::{Cause, Entry, ReadError};

const SOLUTION_WORDS: &[&str] = &["solution", "solutions", "solved", "answer", "answers"];

/// How a puzzle was written.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// On a line or in a JSON value, which says all there is to say about it.
    Whole,
    /// In rows, which more lines about the same puzzle may follow.
    Block,
}

/// A grid that the next one may yet change the meaning of.
struct Held {
    entry: Entry,
    /// Whether the text says that more is to come, so that it is kept even while the input pauses.
    expects_more: bool,
}

pub struct Sieve {
    pub ready: VecDeque<Found>,
    held: Option<Held>,
    /// The givens of the last puzzle, until its solution has come.
    previous: Grid,
    /// Whether the words since the last grid mention a solution.
    solution_is_next: bool,
    /// Whether a puzzle with blanks has come.
    has_puzzle: bool,
    /// Whether the grids since the last of those have all been answers.
    is_among_answers: bool,
    variant: Option<Mention>,
    /// Whether the text is Simple Sudoku's, which writes the givens, the digits so far and the candidates as three grids.
    pub is_simple_sudoku: bool,
    /// Whether anything has been found at all.
    pub has_found: bool,
}

impl Default for Sieve {
    fn default() -> Self {
        Self {
            ready: VecDeque::new(),
            held: None,
            previous: Grid::EMPTY,
            solution_is_next: false,
            has_puzzle: false,
            is_among_answers: false,
            variant: None,
            is_simple_sudoku: false,
            has_found: false,
        }
    }
}

/// Whether words could change the meaning of a grid.
pub fn says_something(text: &str) -> bool {
    variant::has_word(text, SOLUTION_WORDS) || variant::mention(text).is_some()
}

impl Sieve {
    /// Whether a puzzle with blanks would pass straight through.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.held.is_none() && self.variant.is_none() && !self.solution_is_next && !self.is_among_answers
    }

    /// Takes note of a puzzle with blanks that has passed straight through.
    #[inline]
    pub fn let_pass(&mut self, givens: &Grid) {
        (self.previous, self.has_puzzle, self.has_found) = (*givens, true, true);
    }

    /// Takes note of a title.
    pub fn hear(&mut self, text: &str) {
        self.hear_remark(text);
        self.hear_label(text);
    }

    /// Takes note of what stands before a puzzle on its line.
    pub fn hear_label(&mut self, text: &str) {
        self.solution_is_next |= variant::has_word(text, SOLUTION_WORDS);
    }

    pub fn hear_remark(&mut self, text: &str) {
        if let Some(mention) = variant::mention(text) {
            // The words may be the rules of the grid above them, or the heading of the next.
            if self.held.as_ref().is_some_and(|held| mention.in_passing().applies_to(&held.entry.puzzle)) {
                self.refuse_held(mention.name);
            }
            self.variant = Some(mention);
        }
    }

    pub fn take(&mut self, found: Found, layout: Layout) {
        self.has_found = true;
        match found {
            Ok(entry) => self.take_grid(entry, layout),
            Err(error) => self.fail(error),
        }
        self.solution_is_next = false;
    }

    fn take_grid(&mut self, entry: Entry, layout: Layout) {
        let givens = *entry.puzzle.givens();
        match variant::map(&givens) {
            Some(Map::Jigsaw) => return self.take_regions(variant::JIGSAW, entry.line),
            Some(Map::Boxes) if self.previous != Grid::EMPTY => return,
            _ if variant::is_triples(&givens) => return self.fail(Cause::Triples.at(entry.line, 1)),
            _ => {}
        }
        // A key of answers may come after all the puzzles.
        let is_answer = self.is_among_answers || (self.solution_is_next && self.has_puzzle);
        self.is_among_answers = is_answer && givens.is_solved();
        self.has_puzzle |= !givens.is_full();
        if self.is_among_answers || solves(&givens, &self.previous) {
            self.previous = Grid::EMPTY;
            return;
        }
        if let Some(Held { entry: held, .. }) = &mut self.held {
            if solves(held.puzzle.givens(), &givens) {
                self.held = None;
            } else if self.is_simple_sudoku && layout == Layout::Block && is_progress(&entry.puzzle, &held.puzzle) {
                held.puzzle = with_progress(&held.puzzle, &entry.puzzle);
                return;
            }
        }
        self.release();
        self.previous = givens;
        if let Some(mention) = self.variant {
            self.variant = Some(mention.in_passing());
            if mention.applies_to(&entry.puzzle) {
                return self.ready.push_back(Err(Cause::variant(mention.name).at(entry.line, 1)));
            }
        }
        if layout == Layout::Block || givens.is_full() {
            let is_solution = self.solution_is_next && givens.is_full();
            let expects_more = is_solution || (self.is_simple_sudoku && layout == Layout::Block);
            self.held = Some(Held { entry, expects_more });
        } else {
            self.ready.push_back(Ok(entry));
        }
    }

    /// A map of regions or cages belongs to the grid above it, or else to the next.
    pub fn take_regions(&mut self, name: &'static str, line: usize) {
        self.has_found = true;
        let is_refused = self.variant.is_some() && self.previous != Grid::EMPTY;
        if self.held.is_some() {
            self.refuse_held(name);
        } else if !is_refused {
            self.fail(Cause::variant(name).at(line, 1));
            self.variant = Some(Mention { name, is_sure: false });
        }
    }

    /// Applies a line of Simple Sudoku's saved progress to the grid above it.
    /// `I048` puts 8 in cell 4, counted from 0, and `E06006` removes 6 from cell 6.
    pub fn take_move(&mut self, text: &str) {
        let (Some(held), Some((kind, cell, digit))) = (&mut self.held, saved_move(text)) else { return };
        let mut position = Position::of(&held.entry.puzzle);
        match (kind, digit) {
            (Move::Insert, digit) => position.placed.set(cell, digit),
            (Move::Exclude, Some(digit)) => position.remove(cell, digit),
            (Move::Exclude, None) => {}
        }
        held.entry.puzzle = position.puzzle();
        held.expects_more = true;
    }

    fn refuse_held(&mut self, name: &str) {
        if let Some(held) = self.held.take() {
            self.ready.push_back(Err(Cause::variant(name).at(held.entry.line, 1)));
        }
    }

    pub fn fail(&mut self, error: ReadError) {
        self.release();
        self.previous = Grid::EMPTY;
        self.ready.push_back(Err(error));
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// The writer is waiting for an answer.
    pub fn pause(&mut self) {
        if self.held.as_ref().is_some_and(|held| !held.expects_more) {
            self.release();
        }
    }

    pub fn release(&mut self) {
        if let Some(held) = self.held.take() {
            self.ready.push_back(Ok(held.entry));
        }
    }
}

enum Move {
    Insert,
    Exclude,
}

pub fn is_move(text: &str) -> bool {
    saved_move(text).is_some()
}

fn saved_move(text: &str) -> Option<(Move, Cell, Option<Digit>)> {
    let (kind, figures) = match text.split_at_checked(1)? {
        ("I", figures) => (Move::Insert, figures),
        ("E", figures) => (Move::Exclude, figures),
        _ => return None,
    };
    if figures.len() < 3 || !figures.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let index: usize = figures[..2].parse().ok()?;
    Some((kind, Cell::new(index / 9, index % 9)?, figures.chars().next_back().and_then(Digit::from_char)))
}

fn is_progress(later: &Puzzle, start: &Puzzle) -> bool {
    // The candidates come last, so whatever follows them is another puzzle.
    if later == start || start.progress().is_some_and(|board| !board.eliminated().is_empty()) {
        return false;
    }
    let board = later.board();
    let is_kept = |cell: Cell, digit| later.grid().get(cell) == Some(digit) || board.options(cell) == digit.into();
    *start.givens() != Grid::EMPTY && start.grid().entries().all(|entry| is_kept(entry.cell, entry.digit))
}

/// The givens of `start`, with the digits and the candidates of `later`.
fn with_progress(start: &Puzzle, later: &Puzzle) -> Puzzle {
    let mut position = Position { givens: *start.givens(), ..Position::of(later) };
    // Where a grid has said which digits are placed, any other lone digit among the candidates is a naked single.
    if start.progress().is_some() && later.progress().is_some() {
        position.placed = *start.grid();
        for lone in later.grid().entries() {
            position.keep_only(lone.cell, lone.digit.into());
        }
    }
    position.puzzle()
}
