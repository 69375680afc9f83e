//! Gathering rows until it is clear where a puzzle ends.

use super::block;
use super::found::Finds;
use super::row::{Kind, Row};
use super::run;
use crate::engine::Puzzle;
use crate::format::ReadError;
use crate::format::position::{is_proper, is_solvable};

/// After each so many rows with nothing between their blocks, those that are clear are read.
const CHECKPOINT: usize = 9_000;
/// How far back from a checkpoint a sure start of a block is looked for.
const FURTHEST_BACK: usize = 300;
/// So many blocks in a row do not have exactly one solution each by chance.
const PROPER_WITNESSES: usize = 4;
/// And so many do not have any solution by chance.
const SOLVABLE_WITNESSES: usize = 20;

/// A line that is no row. An empty line sets rows apart more than a border does, and several lines add up.
#[derive(Clone, Copy)]
pub enum Gap {
    Border = 1,
    EmptyLine = 2,
}

/// The rows that do not yet make a puzzle.
#[derive(Default)]
pub struct Rows {
    held: Vec<Row>,
    /// The strength of the gap since the last row.
    gap: u8,
    /// The number of rows in this run, counting those already read.
    count: usize,
    doubt: Doubt,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Doubt {
    #[default]
    None,
    /// Some block that is held has not proved itself, so only the end of the run can tell.
    Unproven,
    /// The place where blocks begin is lost, and has been reported. The rest of the run is dropped.
    Lost,
}

impl Rows {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn is_holding(&self) -> bool {
        !self.held.is_empty()
    }

    #[inline]
    pub fn push(&mut self, mut row: Row, finds: &mut Finds) {
        if row.kind == Kind::Rule
            && self.held.last().is_some_and(|last| last.kind == Kind::Whole && !may_share(last, &row))
        {
            return self.gap(Gap::Border, finds);
        }
        self.count += 1;
        if self.doubt == Doubt::Lost {
            return;
        }
        row.gap = std::mem::take(&mut self.gap);
        self.held.push(row);
        // Nine rows after a gap that is stronger than any among them show that the rows before it were cut short.
        if let [_, .., first, _, _, _, _, _, _, _, _] = &self.held[..]
            && first.gap > 0
            && self.held.iter().rev().take(8).all(|row| row.gap < first.gap)
        {
            run::read(self.held.drain(..self.held.len() - 9).collect(), finds);
            self.doubt = Doubt::None;
        }
        if self.count.is_multiple_of(CHECKPOINT) {
            self.checkpoint(finds);
        }
    }

    /// A gap ends a puzzle if nine rows have come since the last gap that was as strong.
    /// So the borders between bands do not, and neither do the empty lines of double-spaced text.
    pub fn gap(&mut self, gap: Gap, finds: &mut Finds) {
        self.gap = self.gap.saturating_add(gap as u8);
        let start = self.held.iter().rposition(|row| row.gap >= self.gap).unwrap_or(0);
        if self.held.len() - start >= 9 {
            self.end(finds);
        }
    }

    pub fn has_whole_nines(&self) -> bool {
        self.is_holding() && self.held.len().is_multiple_of(9) && self.doubt == Doubt::None
    }

    /// The writer is waiting for an answer, so blocks that are sure get one.
    pub fn pause(&mut self, finds: &mut Finds) {
        if !self.has_whole_nines() {
            return;
        }
        let is_whole = |nine: &[Row]| block::is_evenly_spaced(nine) && nine.iter().all(|row| row.nine().is_some());
        if !self.held.chunks(9).all(is_whole) || self.held[0].kind == Kind::Empty {
            return;
        }
        let border = Gap::Border as u8;
        let is_framed = self.held.len() == 9 && self.held[3].gap == border && self.gap == border;
        if is_framed && self.held[1].gap == 0 {
            self.end(finds);
        } else if (0..self.held.len()).step_by(9).all(|start| run::is_proven(&self.held, start)) {
            run::read(std::mem::take(&mut self.held), finds);
        } else if self.held.len() > 9 {
            self.doubt = Doubt::Unproven;
        }
    }

    /// Reads the rows held, since no more will join them.
    pub fn end(&mut self, finds: &mut Finds) {
        let is_plain = |row: &Row| row.kind == Kind::Whole && row.blank == self.held[0].blank;
        if self.held.len() == 9 && self.held.iter().all(is_plain) {
            finds.push(block::read(&self.held));
        } else if !self.held.is_empty() {
            run::read(std::mem::take(&mut self.held), finds);
        }
        self.held.clear();
        (self.gap, self.count, self.doubt) = (0, 0, Doubt::None);
    }

    /// Ends a run that is known to have a cell too many or too few somewhere.
    pub fn end_damaged(&mut self, error: ReadError, finds: &mut Finds) {
        // The last block that has one solution may have it by chance, having lost only its last cell.
        let proven = (0..).take_while(|block| run::is_proven(&self.held, 9 * block)).count();
        for nine in self.held.chunks(9).take(proven.saturating_sub(1)) {
            finds.push(block::read(nine));
        }
        finds.push(Err(error));
        self.held.clear();
        self.end(finds);
    }

    /// Keeps memory bounded, by reading the rows before a place where a block surely starts.
    fn checkpoint(&mut self, finds: &mut Finds) {
        let start =
            self.sure_start(PROPER_WITNESSES, is_proper).or_else(|| self.sure_start(SOLVABLE_WITNESSES, is_solvable));
        if let Some(start) = start {
            let rest = self.held.split_off(start);
            run::read(std::mem::replace(&mut self.held, rest), finds);
            self.doubt = Doubt::None;
        } else if self.held.len() > CHECKPOINT + FURTHEST_BACK {
            run::salvage(&std::mem::take(&mut self.held), false, finds);
            self.doubt = Doubt::Lost;
        }
    }

    /// The start of the middle one of the last blocks in a row that all pass `test`.
    fn sure_start(&self, witnesses: usize, test: fn(&Puzzle) -> bool) -> Option<usize> {
        let rows = &self.held;
        // A spreadsheet's empty row or a title may stand before the next block.
        let next = |&start: &usize| {
            let has_margin = rows.get(start + 9).is_some_and(|row| row.kind != Kind::Whole);
            (start + 9..=start + 9 + usize::from(has_margin)).find(|&next| run::passes(rows, next, test))
        };
        let last = rows.len().checked_sub(9 * witnesses)?;
        let mut firsts =
            (last.saturating_sub(FURTHEST_BACK)..=last).rev().filter(|&first| run::passes(rows, first, test));
        firsts.find_map(|first| {
            let chain: Vec<usize> = std::iter::successors(Some(first), next).take(witnesses).collect();
            if chain.len() == witnesses { Some(chain[witnesses / 2]) } else { None }
        })
    }
}

/// Whether two rows could belong to one puzzle, going by their blanks.
fn may_share(first: &Row, second: &Row) -> bool {
    first.blank.is_none() || first.blank == second.blank
}
