//! One line of a block.

use super::field::{self, Field, LARGER_SIZES};
use super::value::Value;
use crate::format::text::{column, offset_in};
use crate::format::{Cause, ReadError};

/// With fewer cells, a line is a count or a title.
const FEWEST_CELLS: usize = 6;
/// With this many cells it is not a title, even if it stands alone.
const TOO_LONG_FOR_A_TITLE: usize = 18;
/// A row of a larger grid may be mostly letters, but it has this many blanks.
const FEWEST_BLANKS_IN_LARGER_ROW: usize = 3;
/// No row has more fields, even in a spreadsheet with wide margins.
const MOST_FIELDS: usize = 80;

pub struct Row {
    pub line: usize,
    pub kind: Kind,
    /// How strongly empty lines and borders set it off from the row before.
    pub gap: u8,
    /// The character of its first blank.
    pub blank: Option<char>,
    /// Whether it was picked out from among other text, where a few numbers need not be a puzzle.
    pub is_embedded: bool,
    cells: Cells,
}

enum Cells {
    /// Nine cells, and the column of the first that has several digits.
    Nine([Value; 9], u32),
    Ragged(Vec<Place>),
}

/// A field that has outlived its line.
struct Place {
    value: Value,
    column: usize,
    /// Whether it is a dash or a star, which may be a list's bullet or the margin of a comment.
    is_bullet: bool,
    /// The complaint about it, if it is no cell.
    stray: Option<Box<Cause>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Nine cells.
    Whole,
    /// Not nine cells: a faulty row, a row with labels, or a title such as a date.
    Odd,
    /// Too many cells for a title.
    Long,
    /// A spreadsheet's empty row.
    Empty,
    /// Nine dashes, stars or the like: an empty row if the other rows use that blank, and otherwise a border.
    Rule,
    /// The columns' numbers, unless it is a puzzle's first row.
    Labels,
}

/// Whether values count off nine places, from 0 or from 1.
#[inline(always)]
pub fn are_labels(values: impl Iterator<Item = Value>) -> bool {
    let mut written = values.filter(|&value| value != Value::Empty);
    let first = match written.next() {
        Some(Value::Blank) => 0,
        Some(Value::Given(digit)) if digit.value() == 1 => 1,
        _ => return false,
    };
    (first + 1..first + 9).all(|number| written.next() == Some(Value::of_number(number))) && written.next().is_none()
}

impl Row {
    #[inline]
    pub fn of_nine(line: usize, values: [Value; 9], blank: Option<char>) -> Self {
        let kind = if are_labels(values.iter().copied()) { Kind::Labels } else { Kind::Whole };
        Self { line, kind, gap: 0, blank, is_embedded: false, cells: Cells::Nine(values, 1) }
    }

    /// Nine cells of which some have several candidates, the first of those at `column`.
    pub fn of_marks(line: usize, values: [Value; 9], column: usize) -> Self {
        let cells = Cells::Nine(values, column as u32);
        Self { line, kind: Kind::Whole, gap: 0, blank: None, is_embedded: false, cells }
    }

    /// The row that these fields of `text` make, unless they are plainly words.
    pub fn new(line: usize, text: &str, fields: &[Field]) -> Option<Self> {
        let blanks = fields.iter().filter(|field| field.value == Value::Blank);
        let mut blanks = blanks.map(|field| field.text.parse().map_or('0', |blank: char| blank.to_ascii_lowercase()));
        let blank = blanks.next();
        let only_blank = blank.filter(|&first| blanks.all(|other| other == first));
        let kind = kind(fields, only_blank)?;
        let column = |field: &Field| column(text, offset_in(text, field.text));
        let cells = if fields.len() == 9 && field::are_cells(fields) {
            let marks = fields.iter().find(|field| matches!(field.value, Value::Marks(_)));
            Cells::Nine(std::array::from_fn(|index| fields[index].value), marks.map_or(1, column) as u32)
        } else {
            let place = |field: &Field| Place {
                value: field.value,
                column: column(field),
                is_bullet: matches!(field.text, "-" | "*" | "•"),
                stray: (!field.value.is_cell()).then(|| Box::new(Cause::stray(field.text))),
            };
            Cells::Ragged(fields.iter().map(place).collect())
        };
        Some(Self { line, kind, gap: 0, blank, is_embedded: false, cells })
    }

    pub fn width(&self) -> usize {
        match &self.cells {
            Cells::Nine(..) => 9,
            Cells::Ragged(places) => places.len(),
        }
    }

    pub fn nine(&self) -> Option<&[Value; 9]> {
        if let Cells::Nine(values, _) = &self.cells { Some(values) } else { None }
    }

    pub fn value(&self, index: usize) -> Option<Value> {
        match &self.cells {
            Cells::Nine(values, _) => values.get(index).copied(),
            Cells::Ragged(places) => places.get(index).map(|place| place.value),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> + Clone {
        (0..self.width()).filter_map(|index| self.value(index))
    }

    pub fn has_bullet_at(&self, index: usize) -> bool {
        matches!(&self.cells, Cells::Ragged(places) if places.get(index).is_some_and(|place| place.is_bullet))
    }

    /// Why the value at `index` has no place in a puzzle.
    pub fn fault_at(&self, index: usize) -> ReadError {
        let (column, stray) = match &self.cells {
            Cells::Nine(_, marks_column) => (*marks_column as usize, None),
            Cells::Ragged(places) => (places[index].column, places[index].stray.as_deref().cloned()),
        };
        stray.unwrap_or(Cause::SeveralDigits).at(self.line, column)
    }

    /// Why it is not nine cells.
    pub fn fault(&self) -> Option<ReadError> {
        let Cells::Ragged(places) = &self.cells else { return None };
        Some(match places.iter().position(|place| place.stray.is_some()) {
            Some(index) => self.fault_at(index),
            None => Cause::RowLength(places.len()).at(self.line, places[places.len().min(10) - 1].column),
        })
    }
}

/// `only_blank` is the character of the blanks, if they are all alike.
fn kind(fields: &[Field], only_blank: Option<char>) -> Option<Kind> {
    let (cells, digits) = (field::count(fields, Value::is_cell), field::count(fields, Value::has_digit));
    let (strays, empty) = (fields.len() - cells, field::count(fields, |value| value == Value::Empty));
    if fields.is_empty() || fields.len() > MOST_FIELDS {
        return None;
    }
    if are_labels(fields.iter().map(|field| field.value)) {
        return Some(Kind::Labels);
    }
    if empty == fields.len() {
        return Some(Kind::Empty);
    }
    if fields.len() == 9 && strays == 0 {
        let is_rule = digits == 0 && only_blank.is_some_and(|blank| !matches!(blank, '0' | '.'));
        return Some(if is_rule { Kind::Rule } else { Kind::Whole });
    }
    let has_unknown_blank = fields.len() == 9 && digits > 0 && strays > 1 && field::has_unknown_blank(fields);
    let is_larger_row = LARGER_SIZES.contains(&fields.len())
        && cells - digits - empty >= FEWEST_BLANKS_IN_LARGER_ROW
        && strays > 0
        && !fields.iter().any(|field| field.text.starts_with(|c: char| c.is_lowercase() && c > 'g'));
    if has_unknown_blank || is_larger_row {
        return Some(Kind::Odd);
    }
    let is_short_spreadsheet_row = strays == 0 && empty > 0;
    let starts_with_row = fields.len() > 9 && field::are_cells(&fields[..9]);
    let is_mostly_words = (strays > cells / 2 && !starts_with_row) || (strays > 0 && cells == empty);
    if (cells < FEWEST_CELLS && !is_short_spreadsheet_row) || is_mostly_words {
        None
    } else if cells >= TOO_LONG_FOR_A_TITLE && strays == 0 && only_blank.is_some() {
        Some(Kind::Long)
    } else {
        Some(Kind::Odd)
    }
}
