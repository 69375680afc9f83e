//! Short cuts for the lines that large collections are made of. Each takes only what the rules would read alike.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::row::Row;
use super::value::Value;
use crate::engine::DigitSet;
use crate::format::text::{Census, Class, count_bytes};

/// With more bars than this, they stand between cells and not between stacks.
const MOST_BARS_AROUND_STACKS: usize = 4;
/// A longer line is not remembered.
const LONGEST_REMEMBERED: usize = 500;
/// With more figures, a line that looks like a title could be a row.
const MOST_FIGURES_IN_TITLE: usize = 7;
/// Enough for a grid's outer and inner borders and a few kinds of title.
const REMEMBERED: usize = 6;

#[inline]
pub fn row(line: usize, bytes: &[u8]) -> Option<Row> {
    digits(line, bytes).or_else(|| marks(line, bytes))
}

/// Nine digits and dots or zeros, among spaces, bars, commas or brackets.
#[inline]
fn digits(line: usize, bytes: &[u8]) -> Option<Row> {
    let (mut cells, mut count, mut commas, mut bars, mut is_embedded) = ([0; 9], 0, 0, 0, false);
    for &byte in bytes {
        if byte == b' ' {
            continue;
        }
        // The slash between the dot and the digits is refused after the loop, where that costs less.
        if (b'.'..=b'9').contains(&byte) {
            *cells.get_mut(count)? = byte;
            count += 1;
            continue;
        }
        match byte {
            b'|' => bars += 1,
            // Each must close one cell, or there is an empty field or a longer one.
            b',' | b'\t' if commas + 1 == count => commas += 1,
            b'[' | b'{' if count == 0 => is_embedded = true,
            b']' | b'}' if count == 9 => is_embedded = true,
            _ => return None,
        }
    }
    let has = |wanted: u8| cells.iter().fold(false, |any, &byte| any | (byte == wanted));
    let (has_dot, has_zero) = (has(b'.'), has(b'0'));
    // A date has both dots and zeros, and a spreadsheet's labelled row may end in an empty field.
    let is_doubtful = (has_dot && has_zero) || (commas == 9 && !has_dot && !has_zero && !is_embedded);
    if count != 9 || has(b'/') || bars > MOST_BARS_AROUND_STACKS || is_doubtful {
        return None;
    }
    let values = cells.map(|byte| Value::of_number(byte.saturating_sub(b'0')));
    let blank = if has_dot { Some('.') } else { has_zero.then_some('0') };
    let mut row = Row::of_nine(line, values, blank);
    row.is_embedded = is_embedded;
    Some(row)
}

/// Nine cells' candidates among spaces and bars, as in `| 578 19 4 | 28 67 1679 | 3 159 1259 |`.
///
/// Where a word ends cannot be predicted, so nothing here branches on it.
fn marks(line: usize, bytes: &[u8]) -> Option<Row> {
    /// For each byte its digit's bit, or none for a space or a bar, or else a bit that is no digit's.
    static BITS: [u16; 256] = {
        let mut bits = [OTHER; 256];
        (bits[b' ' as usize], bits[b'|' as usize]) = (0, 0);
        let mut index = 0;
        while index < 9 {
            bits[b'1' as usize + index] = 1 << index;
            index += 1;
        }
        bits
    };
    const OTHER: u16 = 1 << 9;
    const SLOTS: usize = 16;
    if bytes.len() < 2 * 9 || BITS[usize::from(bytes[0])] == OTHER {
        return None;
    }
    let (mut words, mut ended, mut word, mut all) = ([0; SLOTS], 0, 0, 0);
    for &byte in bytes {
        let bit = BITS[usize::from(byte)];
        words[ended % SLOTS] = word | bit;
        ended += usize::from((bit == 0) & (word != 0));
        word = select_unpredictable(bit == 0, 0, word | bit);
        all |= bit;
    }
    if ended + usize::from(word != 0) != 9 || all & OTHER != 0 {
        return None;
    }
    let cells: [DigitSet; 9] = std::array::from_fn(|index| DigitSet(words[index]));
    let (figures, bars) = (count_bytes(bytes, |byte| byte.is_ascii_digit()), count_bytes(bytes, |byte| byte == b'|'));
    let has_repeats = cells.iter().map(|cell| cell.len()).sum::<usize>() != figures;
    let could_be_whole_grid = figures == 81 || (bytes.len() == 81 && bars == 0);
    if has_repeats || could_be_whole_grid || bars > MOST_BARS_AROUND_STACKS {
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
