//! Short cuts for the lines that large collections are made of. Each takes only what the rules would read alike.

use std::collections::VecDeque;

use super::row::Row;
use super::value::Value;
use crate::engine::DigitSet;
use crate::format::text::{Census, Class};

/// With more bars than this, they stand between cells and not between stacks.
const MOST_BARS_AROUND_STACKS: usize = 4;
/// A longer line is not remembered.
const LONGEST_REMEMBERED: usize = 500;
/// With more figures, a line that looks like a title could be a row.
const MOST_FIGURES_IN_TITLE: usize = 7;
/// Enough for a grid's outer and inner borders and a few kinds of title.
const REMEMBERED: usize = 6;
/// With more bytes, a count could overflow its part of a [`Tally`].
const LONGEST_ROW: usize = 255;
/// Room for the cells of a row, such that any number can be made an index without a branch.
const SLOTS: usize = 16;

/// Counts of the kinds of byte, in one word so that one addition counts a byte. Each kind is named by its lowest bit.
#[derive(Clone, Copy)]
struct Tally(u64);

const CELLS: u32 = 0;
const DOTS: u32 = 8;
const ZEROS: u32 = 16;
const BARS: u32 = 24;
const PUNCTUATION: u32 = 32;
const OTHERS: u32 = 40;
/// Not a count, but the sum of the digits' bits in a [`DigitSet`].
const MARKS: u32 = 48;

static TALLIES: [u64; 256] = {
    let (mut tallies, mut byte) = ([0; 256], 0);
    while byte < 256 {
        tallies[byte] = match byte as u8 {
            b' ' => 0,
            b'.' => 1 << CELLS | 1 << DOTS,
            b'0' => 1 << CELLS | 1 << ZEROS,
            digit @ b'1'..=b'9' => 1 << CELLS | 1 << (MARKS + (digit - b'1') as u32),
            b'|' => 1 << BARS,
            b',' | b'\t' | b'[' | b']' | b'{' | b'}' => 1 << PUNCTUATION,
            _ => 1 << OTHERS,
        };
        byte += 1;
    }
    tallies
};

impl Tally {
    fn of(byte: u8) -> Self {
        Self(TALLIES[usize::from(byte)])
    }

    fn count(self, kind: u32) -> usize {
        usize::from((self.0 >> kind) as u8)
    }
}

/// Nine digits and dots or zeros among spaces, bars, commas or brackets, or else nine cells' candidates.
#[inline]
pub fn row(line: usize, bytes: &[u8]) -> Option<Row> {
    if bytes.len() > LONGEST_ROW || Tally::of(*bytes.first()?).count(OTHERS) > 0 {
        return None;
    }
    let (mut tally, mut cells) = (Tally(0), [0; SLOTS]);
    for &byte in bytes {
        // A byte that is no cell is overwritten by the next.
        cells[tally.count(CELLS) % SLOTS] = byte;
        tally.0 += Tally::of(byte).0;
    }
    let (has_dot, has_zero) = (tally.count(DOTS) > 0, tally.count(ZEROS) > 0);
    // A date has both dots and zeros.
    if tally.count(OTHERS) > 0 || tally.count(BARS) > MOST_BARS_AROUND_STACKS || (has_dot && has_zero) {
        return None;
    }
    let blank = if has_dot { Some('.') } else { has_zero.then_some('0') };
    let is_bare = tally.count(PUNCTUATION) == 0;
    if tally.count(CELLS) != 9 {
        return if is_bare && blank.is_none() { marks(line, bytes, tally) } else { None };
    }
    let is_embedded = !is_bare && has_brackets(bytes, blank.is_some())?;
    let mut values = [Value::Blank; 9];
    for (value, byte) in values.iter_mut().zip(cells) {
        *value = Value::of_number(byte.saturating_sub(b'0'));
    }
    let mut row = Row::of_nine(line, values, blank);
    row.is_embedded = is_embedded;
    Some(row)
}

/// Whether nine cells stand between brackets. `None` if a bracket or a comma is out of place.
fn has_brackets(bytes: &[u8], has_blank: bool) -> Option<bool> {
    let (mut cells, mut commas, mut has_brackets) = (0, 0, false);
    for &byte in bytes {
        match byte {
            // Each must close one cell, or there is an empty field or a longer one.
            b',' | b'\t' if commas + 1 == cells => commas += 1,
            b'[' | b'{' if cells == 0 => has_brackets = true,
            b']' | b'}' if cells == 9 => has_brackets = true,
            _ if Tally::of(byte).count(PUNCTUATION) > 0 => return None,
            _ => cells += Tally::of(byte).count(CELLS),
        }
    }
    let may_be_labelled_with_empty_last_field = commas == 9 && !has_blank && !has_brackets;
    if may_be_labelled_with_empty_last_field { None } else { Some(has_brackets) }
}

/// Digits among spaces and bars, as in `| 578 19 4 | 28 67 1679 | 3 159 1259 |`.
///
/// Where a word ends cannot be predicted, so nothing here branches on it. The running tally is kept for the end of
/// each word, and what a word has added to it are its candidates.
#[inline(never)]
fn marks(line: usize, bytes: &[u8], whole: Tally) -> Option<Row> {
    let could_be_whole_grid = whole.count(CELLS) == 81 || (bytes.len() == 81 && whole.count(BARS) == 0);
    let (mut sums, mut sum, mut words, mut last) = ([0; SLOTS], 0u16, 0, 0);
    for &byte in bytes {
        let bit = (Tally::of(byte).0 >> MARKS) as u16;
        words += usize::from((last == 0) & (bit != 0));
        (sum, last) = (sum.wrapping_add(bit), bit);
        sums[words % SLOTS] = sum;
    }
    let cells: [DigitSet; 9] = std::array::from_fn(|index| DigitSet(sums[index + 1].wrapping_sub(sums[index])));
    // A digit that is repeated in a word carries, and so leaves fewer bits.
    let has_repeats = cells.iter().map(|cell| cell.len()).sum::<usize>() != whole.count(CELLS);
    if words != 9 || has_repeats || could_be_whole_grid {
        return None;
    }
    let first_marks = bytes.windows(2).position(|pair| pair[0].is_ascii_digit() & pair[1].is_ascii_digit())?;
    Some(Row::of_marks(line, cells.map(Value::of_marks), first_marks + 1))
}

/// The list of nine figures that `bytes` start with, if it is written as programs write it, and what follows it.
#[inline]
pub fn json_row(bytes: &[u8]) -> Option<([Value; 9], &[u8])> {
    like(b"[0,0,0,0,0,0,0,0,0]", bytes).or_else(|| like(b"[0, 0, 0, 0, 0, 0, 0, 0, 0]", bytes))
}

/// Compares `bytes` with a pattern in which each of nine evenly spaced zeros stands for any figure.
#[inline]
fn like<'a, const LENGTH: usize>(pattern: &[u8; LENGTH], bytes: &'a [u8]) -> Option<([Value; 9], &'a [u8])> {
    let (start, rest) = bytes.split_first_chunk::<LENGTH>()?;
    let fits = |(&byte, &wanted): (&u8, &u8)| byte.wrapping_sub(wanted) <= if wanted == b'0' { 9 } else { 0 };
    if start[0] != pattern[0] || !start.iter().zip(pattern).fold(true, |all, pair| all & fits(pair)) {
        return None;
    }
    Some((std::array::from_fn(|index| Value::of_number(start[1 + index * (LENGTH / 9)] - b'0')), rest))
}

/// A line around a grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Margin {
    Border,
    /// One that says nothing about its grid.
    Title,
}

/// The last margins that the rules met. They come again and again, with other numbers at most.
#[derive(Default)]
pub struct Margins(VecDeque<(Vec<u8>, Margin)>);

impl Margins {
    /// After the title `Grid 07`, `Grid 12` is known to be one too.
    #[inline]
    pub fn recall(&self, bytes: &[u8]) -> Option<Margin> {
        let is_alike = |(old, new): (&u8, &u8)| old == new || (old.is_ascii_digit() && new.is_ascii_digit());
        let &(_, margin) = self.0.iter().find(|(known, margin)| match margin {
            Margin::Border => known == bytes,
            Margin::Title => known.len() == bytes.len() && known.iter().zip(bytes).all(is_alike),
        })?;
        Some(margin)
    }

    /// Remembers a margin, unless the same text could mean something else at another place.
    pub fn remember(&mut self, text: &str, margin: Margin) {
        let census = Census::of(text);
        let is_sure = match margin {
            Margin::Border => ![Class::Digit, Class::Other, Class::Bracket].into_iter().any(|class| census.has(class)),
            Margin::Title => text.starts_with(char::is_alphabetic) && census.cells() <= MOST_FIGURES_IN_TITLE,
        };
        if is_sure && text.len() <= LONGEST_REMEMBERED {
            self.0.truncate(REMEMBERED - 1);
            self.0.push_front((text.into(), margin));
        }
    }
}
