//! What stands in one cell, and the puzzle that 81 of those make.

use crate::engine::{Candidates, Cell, CellSet, Digit, DigitSet, Grid, Puzzle};
use crate::format::position::Position;
use crate::format::text::{Class, is_one_of, is_separator};

/// How programs spell a blank.
const BLANK_WORDS: &[&str] = &["null", "none", "nil", "nothing", "nan", "na", "-1", "undefined"];
/// How programs wrap a digit that might have been a blank.
const DIGIT_WRAPPERS: [&str; 2] = ["Some", "Just"];
/// The most signs that forums add to a cell's candidates to point at them, as in `*5[6]`.
const MOST_SIGNS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Given(Digit),
    /// A digit that the player entered, written `+5` or `u5`.
    Placed(Digit),
    /// Candidates, of which there are several or none.
    Marks(DigitSet),
    Blank,
    /// Nothing between two delimiters.
    Empty,
    /// Anything else.
    Stray,
}

impl Value {
    /// A given from 1 to 9, or a blank for 0. A table spares a branch that could not be predicted.
    #[inline]
    pub fn of_number(number: u8) -> Self {
        static VALUES: [Value; 256] = {
            let mut values = [Value::Stray; 256];
            values[0] = Value::Blank;
            let mut number = 1;
            while let Some(digit) = Digit::new(number) {
                values[number as usize] = Value::Given(digit);
                number += 1;
            }
            values
        };
        VALUES[usize::from(number)]
    }

    #[inline]
    pub fn of_char(character: char) -> Self {
        match Class::of(character) {
            Class::Digit => Self::of_number(character as u8 - b'0'),
            Class::Blank => Self::Blank,
            _ => Self::Stray,
        }
    }

    pub fn of_marks(digits: DigitSet) -> Self {
        digits.single().map_or(Self::Marks(digits), Self::Given)
    }

    /// A whole field, less the quotes and spaces around it.
    #[inline(always)]
    pub fn of_word(word: &str) -> Self {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Self::Empty,
            (Some(only), None) => Self::of_char(only),
            (Some('u' | '+'), Some(digit)) if word.len() == 2 => {
                Digit::from_char(digit).map_or(Self::Stray, Self::Placed)
            }
            _ => Self::of_candidates(word).or_else(|| Self::of_program_word(word)).unwrap_or(Self::Stray),
        }
    }

    /// Digits that all differ, perhaps among a few signs.
    #[inline]
    fn of_candidates(word: &str) -> Option<Self> {
        let (mut digits, mut signs) = (DigitSet::EMPTY, 0);
        for byte in word.bytes() {
            match Digit::new(byte.wrapping_sub(b'0')) {
                Some(digit) if digits.contains(digit) => return None,
                Some(digit) => digits |= digit,
                None if matches!(byte, b'0' | b'.' | b'=') || signs == MOST_SIGNS => return None,
                None => signs += 1,
            }
        }
        let is_negative_number = word.starts_with('-') && !digits.has_several();
        if digits.is_empty() || is_negative_number { None } else { Some(Self::of_marks(digits)) }
    }

    /// `null`, `Some(5)`, `5.0`, `5.000E+00` and the like.
    #[inline(never)]
    fn of_program_word(word: &str) -> Option<Self> {
        if is_one_of(word, BLANK_WORDS) {
            return Some(Self::Blank);
        }
        let number = match DIGIT_WRAPPERS.iter().find_map(|wrapper| word.strip_prefix(wrapper)) {
            Some(wrapped) => wrapped.trim_matches(is_separator),
            None => {
                let (whole, fraction) = word.split_once(['.', 'E'])?;
                if !fraction.trim_matches(['0', 'e', 'E', '+']).is_empty() {
                    return None;
                }
                whole
            }
        };
        number.parse().ok().map(Self::of_char)
    }

    pub fn is_cell(self) -> bool {
        self != Self::Stray
    }

    pub fn has_digit(self) -> bool {
        matches!(self, Self::Given(_) | Self::Placed(_) | Self::Marks(_))
    }
}

/// The puzzle of 81 values, or the index of the one that has no place in it.
pub fn puzzle(values: &[Value; 81]) -> Result<Puzzle, usize> {
    let (mut givens, mut is_plain) = (Grid::EMPTY, true);
    for (number, &value) in givens.0.iter_mut().zip(values) {
        *number = if let Value::Given(digit) = value { digit.value() } else { 0 };
        is_plain &= matches!(value, Value::Given(_) | Value::Blank | Value::Empty);
    }
    if is_plain { Ok(givens.into()) } else { position(givens, values).map(|position| position.puzzle()) }
}

fn position(givens: Grid, values: &[Value; 81]) -> Result<Position, usize> {
    let has_blanks = values.iter().any(|value| matches!(value, Value::Blank | Value::Empty));
    let mut position = Position::new(givens);
    for (cell, &value) in Cell::all().zip(values) {
        // Pencil-mark grids have no blanks, so marks beside a blank are a slip of the hand.
        if value == Value::Stray || (has_blanks && matches!(value, Value::Marks(_))) {
            return Err(cell.index());
        } else if let Value::Placed(digit) = value {
            position.placed.set(cell, Some(digit));
        }
    }
    if has_blanks {
        return Ok(position);
    }
    let listing = listing(values);
    let marked = CellSet::ALL - givens.filled() - position.placed.filled();
    position.removed = Candidates::from_fn(|digit| marked - listing[digit]);
    // Text that marks its placed digits has told its givens apart already.
    if position.placed == Grid::EMPTY {
        restore_naked_singles(&mut position, &listing);
    }
    Ok(position)
}

/// For each digit, the cells that list it among several.
///
/// A loop over each cell's digits would be mispredicted 81 times. Instead the marks `13` become a number with a
/// field of nine bits for each digit, and a 1 in the first and the third. Shifted by their columns, a row's nine
/// numbers add up to every digit's places in that row.
fn listing(values: &[Value; 81]) -> Candidates {
    static FIELDS: [u128; 512] = {
        let mut fields = [0; 512];
        let mut marks = 1;
        while marks < 512 {
            fields[marks] = (fields[marks >> 1] << 9) | (marks & 1) as u128;
            marks += 1;
        }
        fields
    };
    let mut listing = Candidates::EMPTY;
    for (row, values) in values.as_chunks::<9>().0.iter().enumerate() {
        let mut places = 0;
        for (column, &value) in values.iter().enumerate() {
            let marks = if let Value::Marks(digits) = value { digits } else { DigitSet::EMPTY };
            places |= FIELDS[usize::from(marks.0)] << column;
        }
        for digit in Digit::all() {
            listing[digit] |= CellSet((places >> (9 * digit.index()) & 0x1ff) << (9 * row));
        }
    }
    listing
}

/// In the row `5 3 35 …` the 5 has not been placed yet, or its peer would not list it.
/// But if that is so for most lone digits, then the marks were never tidied, and they are givens after all.
fn restore_naked_singles(position: &mut Position, listing: &Candidates) {
    let lone = position.givens;
    let singles = lone.filled().filter(|cell| lone.get(cell).is_some_and(|digit| listing[digit].meets(cell.peers())));
    if singles.is_empty() || 2 * singles.len() > lone.filled().len() {
        return;
    }
    for single in lone.only(singles).entries() {
        position.givens.set(single.cell, None);
        position.keep_only(single.cell, single.digit.into());
    }
}
