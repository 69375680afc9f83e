//! Puzzles written as nine rows, among borders, labels and spare empty rows.
//!
//! Some rows and columns may or may not belong to a puzzle. A reading is accepted
//! only when it is the one way to leave nine of each.

use super::field::{self, Field, Value};
use super::{Cause, Entry, ReadError};

pub type Found = Result<Entry, ReadError>;

/// The most rows held back while it is unclear where puzzles begin.
const MOST_HELD: usize = 9_000;

pub struct Row {
    line: usize,
    /// Each value, with its column in the line.
    values: Vec<(Value, usize)>,
    kind: Kind,
    after_gap: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Nine cells.
    Sure,
    /// Not nine cells: a faulty row, a row with labels, or a title such as a date.
    Odd,
    /// A spreadsheet's empty row.
    Spacer,
    /// Nine dashes: a border, unless dashes are the blanks.
    Dashes,
    /// The columns' numbers, unless it is a puzzle's first row.
    Labels,
}

/// Whether values count off nine places, as `1` to `9`, `0` to `8`, or `A` to `I`.
fn are_labels<'a>(values: impl Iterator<Item = &'a Value>) -> bool {
    let spell = |value: &Value| match value {
        Value::Given(digit) => digit.to_string(),
        Value::Blank(blank) => blank.to_string(),
        Value::Other(text) => text.to_uppercase(),
        Value::Empty => String::new(),
        Value::Placed(_) | Value::Marks(_) => "?".to_owned(),
    };
    let mut values = values.skip_while(|value| **value == Value::Empty).peekable();
    let may_start =
        |value: &&Value| !matches!(value, Value::Given(digit) if digit.value() > 1) && **value != Value::Blank('.');
    values.peek().is_some_and(may_start)
        && ["123456789", "012345678", "ABCDEFGHI"].contains(&values.map(spell).collect::<String>().as_str())
}

impl Row {
    /// The row that these fields of a line make, unless they are plainly words.
    pub fn new(line: usize, fields: Vec<Field>, column: impl Fn(usize) -> usize) -> Option<Self> {
        let count = |test: fn(&Value) -> bool| fields.iter().filter(|field| test(&field.value)).count();
        let (cells, empty) = (count(Value::is_cell), count(|value| *value == Value::Empty));
        let words = fields.len() - cells;
        let leads_with_row = fields.len() > 9 && fields[..9].iter().all(|field| field.value.is_cell());
        let kind = if are_labels(fields.iter().map(|field| &field.value)) {
            Kind::Labels
        } else if cells < 6 || (words > cells / 2 && !leads_with_row) || (words > 0 && cells == empty) {
            return None;
        } else if empty == fields.len() {
            Kind::Spacer
        } else if count(|value| *value == Value::Blank('-')) == fields.len() {
            Kind::Dashes
        } else if fields.len() == 9 && words == 0 {
            Kind::Sure
        } else {
            Kind::Odd
        };
        let values = fields.into_iter().map(|field| (field.value, column(field.offset))).collect();
        Some(Self { line, values, kind, after_gap: false })
    }

    fn fault(&self) -> Option<ReadError> {
        let stray = self.values.iter().find_map(|(value, column)| match value {
            Value::Other(text) => Some(Cause::Stray(text.clone()).at(self.line, *column)),
            _ => None,
        });
        let length = self.values.len();
        stray.or_else(|| {
            (length != 9).then(|| Cause::RowLength(length).at(self.line, self.values[length.min(10) - 1].1))
        })
    }
}

/// The rows that do not yet make a puzzle.
#[derive(Default)]
pub struct Blocks {
    rows: Vec<Row>,
    after_gap: bool,
}

/// Whether a row could be something other than a row of a puzzle.
fn is_spare(rows: &[Row], index: usize) -> bool {
    let odd = |row: &Row| row.kind == Kind::Odd;
    match rows[index].kind {
        Kind::Sure => false,
        Kind::Odd => {
            let joined = |row: &Row| odd(row) && row.values.len().abs_diff(rows[index].values.len()) <= 1;
            !rows[..index].last().is_some_and(joined) && !rows.get(index + 1).is_some_and(joined)
        }
        Kind::Spacer | Kind::Dashes | Kind::Labels => true,
    }
}

impl Blocks {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Notes an empty line or a border.
    pub fn gap(&mut self, found: &mut impl Extend<Found>) {
        self.after_gap = !self.rows.is_empty();
        if self.needed() >= 9 {
            self.end(found);
        }
    }

    pub fn push(&mut self, row: Row, found: &mut impl Extend<Found>) {
        self.rows.push(Row { after_gap: std::mem::take(&mut self.after_gap), ..row });
        let gaps = || (1..self.rows.len()).filter(|&index| self.rows[index].after_gap);
        if self.rows.len() == 9 && self.rows.iter().all(|row| row.kind == Kind::Sure) {
            // With gaps in odd places, the next line may show that these are parts of two puzzles.
            if gaps().count() % 8 == 0 || gaps().eq([3, 6]) {
                self.end(found);
            }
        } else if self.rows.len() >= MOST_HELD {
            self.end(found);
        } else if self.rows.len() <= 30
            && self.needed() > 9
            && let Some(last_gap) = gaps().next_back()
        {
            let rest = self.rows.split_off(last_gap);
            self.end(found);
            rest.into_iter().for_each(|row| self.push(row, found));
        }
    }

    /// Reads the rows held, since no more will join them.
    pub fn end(&mut self, found: &mut impl Extend<Found>) {
        let mut rows = std::mem::take(&mut self.rows);
        self.after_gap = false;
        let other_blanks =
            |row: &Row| row.values.iter().any(|(value, _)| matches!(value, Value::Blank(c) if *c != '-'));
        if rows.iter().any(|row| row.kind == Kind::Sure && other_blanks(row)) {
            rows.retain(|row| row.kind != Kind::Dashes);
        }
        let mut starts = starts(&rows);
        if starts == Err(Readings::None) {
            // Empty rows or dashes may stand between the bands.
            rows.retain(|row| !matches!(row.kind, Kind::Spacer | Kind::Dashes));
            starts = self::starts(&rows);
        }
        match starts {
            Ok(starts) => found.extend(starts.into_iter().map(|start| assemble(&rows[start..start + 9]))),
            Err(readings) => found.extend([Err(match rows.iter().find_map(Row::fault) {
                _ if rows.iter().filter(|row| row.values.len() == 16).count() >= 4 => {
                    Cause::Sixteen.at(rows[0].line, 1)
                }
                Some(fault) if !rows.iter().any(|row| row.kind == Kind::Spacer) => fault,
                _ if readings == Readings::Several => Cause::Ambiguous("rows").at(rows[0].line, 1),
                _ => Cause::Rows(rows.len()).at(rows[0].line, 1),
            })]),
        }
    }

    /// How many of the rows held must belong to a puzzle.
    fn needed(&self) -> usize {
        (0..self.rows.len()).filter(|&index| !is_spare(&self.rows, index)).count()
    }
}

#[derive(PartialEq)]
enum Readings {
    None,
    Several,
}

/// Where each puzzle starts, if just one reading leaves out only spare rows.
fn starts(rows: &[Row]) -> Result<Vec<usize>, Readings> {
    // For each row, the number of ways to read on from there by skipping it, and by starting a puzzle at it.
    let mut ways = vec![(0u8, 0u8); rows.len()];
    let total = |ways: &[(u8, u8)], index: usize| ways.get(index).map_or(1, |&(skip, start)| (skip + start).min(2));
    for index in (0..rows.len()).rev() {
        let fits = rows.get(index..index + 9).is_some_and(|nine| !nine.iter().all(|row| row.kind == Kind::Spacer));
        let skip = if is_spare(rows, index) { total(&ways, index + 1) } else { 0 };
        ways[index] = (skip, if fits { total(&ways, index + 9) } else { 0 });
    }
    match total(&ways, 0) {
        0 => return Err(Readings::None),
        1 => {}
        _ => return Err(Readings::Several),
    }
    let (mut starts, mut index) = (Vec::new(), 0);
    while let Some(&(_, start)) = ways.get(index) {
        starts.extend((start > 0).then_some(index));
        index += if start > 0 { 9 } else { 1 };
    }
    Ok(starts)
}

/// The puzzle in nine rows, without the columns that are labels, margins or remarks.
fn assemble(rows: &[Row]) -> Found {
    let width = rows.iter().map(|row| row.values.len()).max().unwrap_or(0);
    let column = |index: usize| rows.iter().filter_map(move |row| Some(&row.values.get(index)?.0));
    let is_whole = |index: usize| column(index).filter(|value| value.is_cell()).count() == 9;
    let is_spare = |index: usize| {
        are_labels(column(index))
            || column(index).all(|value| matches!(value, Value::Empty | Value::Other(_)))
            || (index > 9 && column(index - 1).chain(column(9)).any(|value| !value.is_cell()))
    };
    let needed: Vec<usize> = (0..width).filter(|&index| width == 9 || !is_spare(index)).collect();
    let windows = (0..width.saturating_sub(8)).map(|start| (start..start + 9).collect::<Vec<_>>());
    let mut readings: Vec<_> = windows.filter(|window| needed.iter().all(|index| window.contains(index))).collect();
    if needed.len() == 9 {
        readings = vec![needed];
    }
    readings.retain(|columns| columns.iter().all(|&index| is_whole(index)));
    let [columns] = &readings[..] else {
        let usual = rows[4].values.len().max(9);
        let odd_one = rows.iter().find(|row| row.values.len() != usual && row.values.len() != 9);
        let fault = odd_one.and_then(Row::fault).or_else(|| rows.iter().find_map(Row::fault));
        return Err(fault.filter(|_| readings.is_empty()).unwrap_or(Cause::Ambiguous("columns").at(rows[0].line, 1)));
    };
    let values = rows.iter().flat_map(|row| columns.iter().map(|&index| &row.values[index].0));
    match field::puzzle(values) {
        Ok(puzzle) => Ok(Entry { puzzle, line: rows[0].line }),
        Err((index, cause)) => Err(cause.at(rows[index / 9].line, rows[index / 9].values[columns[index % 9]].1)),
    }
}
