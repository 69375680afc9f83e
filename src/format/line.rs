//! Whole puzzles on one line, among ids, ratings, solutions and links.

use super::Cause;
use super::field::{self, Field, Value, is_cell};
use crate::engine::{Candidate, Cell, Digit, DigitSet, Grid, Puzzle};

/// What is wrong, and at which byte of the line.
pub type Fault = (usize, Cause);

/// With this many cells a line is a puzzle gone wrong, and never a title or a row.
const NEARLY_WHOLE: usize = 30;

/// The commonest spelling: digits, with `.` or `0` for blanks. Written to vectorise.
#[inline]
pub fn plain(bytes: &[u8; 81]) -> Option<Grid> {
    let (mut grid, mut valid) = (Grid::EMPTY, true);
    for (cell, &byte) in grid.0.iter_mut().zip(bytes) {
        *cell = byte.saturating_sub(b'0');
        valid &= byte.is_ascii_digit() | (byte == b'.');
    }
    valid.then_some(grid)
}

/// The puzzles written as unbroken runs of cells. `None` if the line has nothing like one.
pub fn runs(text: &str) -> Option<Result<Vec<Puzzle>, Fault>> {
    if text.len() < 81 {
        return None;
    }
    let (mut found, mut broken) = (Vec::<Puzzle>::new(), None);
    for (offset, run) in field::pieces(text, |c| !is_cell(c) && c != '+').filter(|(_, run)| run.len() >= 60) {
        match run_puzzle(run) {
            Some(puzzle) => found.push(without_deleted(puzzle, &text[..offset], &text[offset + run.len()..])),
            None => broken = broken.or(near_miss(&field::by_character(run)).map(|(at, cause)| (offset + at, cause))),
        }
    }
    // Beside a puzzle, a full grid is its solution, and a fuller one is a game in progress.
    if found.iter().any(|puzzle| !puzzle.givens().is_full()) {
        found.retain(|puzzle| !puzzle.givens().is_full());
        found.dedup_by(|later, earlier| later != earlier && earlier.givens().is_part_of(later.givens()));
    } else if let Some(fault) = broken.or_else(|| near_miss_word(text)).filter(|_| !found.is_empty()) {
        return Some(Err(fault));
    }
    (!found.is_empty()).then_some(Ok(found))
}

fn run_puzzle(run: &str) -> Option<Puzzle> {
    if let Some(grid) = run.as_bytes().try_into().ok().and_then(plain) {
        return Some(grid.into());
    }
    let fields = field::by_character(run);
    let values = fields.iter().map(|field| &field.value);
    match fields.len() {
        // Without a digit, a mix of dashes, stars and dots is a border.
        81 if values.clone().any(Value::has_digit)
            || values.clone().all(|value| *value == fields[0].value) && !run.contains('+') =>
        {
            field::puzzle(values).ok()
        }
        729 => {
            let marks = |nine: &[Field]| {
                let spelled = nine.iter().zip(Digit::all()).filter(|(field, _)| field.value.has_digit());
                let digits: Option<DigitSet> =
                    spelled.map(|(field, digit)| (field.value == Value::Given(digit)).then_some(digit)).collect();
                digits.filter(|digits| !digits.is_empty()).map(Value::Marks)
            };
            field::puzzle(fields.chunks(9).map(marks).collect::<Option<Vec<_>>>()?.iter()).ok()
        }
        _ => None,
    }
}

/// In HoDoKu's `:code:digits:grid:deleted:`, each deleted candidate is a digit, a row and a column.
fn without_deleted(puzzle: Puzzle, before: &str, after: &str) -> Puzzle {
    let is_library_line = before.trim_start().starts_with(':') && before.matches(':').count() == 3;
    let Some(deleted) = after.split(':').nth(1).filter(|_| is_library_line) else { return puzzle };
    let candidate = |word: &str| {
        let [digit, row, column] = *word.chars().map(Digit::from_char).collect::<Option<Vec<_>>>()? else {
            return None;
        };
        Some(Candidate::new(Cell::new(row.index(), column.index())?, digit))
    };
    let mut board = puzzle.board();
    board.remove(&deleted.split_whitespace().filter_map(candidate).collect());
    board.into()
}

/// The puzzle of a line that has a field for each cell. `None` if it has far too few.
pub fn separated(fields: &[Field]) -> Option<Result<Puzzle, Fault>> {
    let is_cell = |field: &Field| field.value.is_cell() && !matches!(field.value, Value::Marks(_));
    let (first, last) = (fields.iter().position(is_cell)?, fields.iter().rposition(is_cell)?);
    let cells = if fields.len() == 81 { fields } else { &fields[first..=last] };
    let with_solution = cells.len() == 162 && cells[81..].iter().all(|field| field.value.has_digit());
    let fault = near_miss(cells)?;
    if cells.len() != 81 && !with_solution {
        return Some(Err(fault));
    }
    let puzzle = field::puzzle(cells.iter().map(|field| &field.value));
    Some(puzzle.map_err(|(index, cause)| (cells[index].offset, cause)))
}

/// The fault in a word that is nearly a puzzle, if the line has one.
pub fn near_miss_word(text: &str) -> Option<Fault> {
    let words = field::pieces(text, |c| field::is_separator(c) || matches!(c, '=' | '&'));
    words.filter(|(_, word)| word.len() >= NEARLY_WHOLE).find_map(|(offset, word)| {
        let fields = field::by_character(word);
        let whole = fields.len() == 81 && fields.iter().all(|field| field.value.is_cell());
        near_miss(&fields).filter(|_| !whole).map(|(at, cause)| (offset + at, cause))
    })
}

/// What is wrong with fields that are meant as a puzzle, supposing something is.
fn near_miss(fields: &[Field]) -> Option<Fault> {
    let count = |test: fn(&Value) -> bool| fields.iter().filter(|field| test(&field.value)).count();
    let cells = count(Value::is_cell);
    let telling =
        count(Value::has_digit) >= 4 || count(|value| matches!(value, Value::Blank('.' | '0'))) >= NEARLY_WHOLE;
    if cells < NEARLY_WHOLE || !telling || (cells < 70 && cells * 5 < fields.len() * 4) {
        return None;
    }
    let stray = fields.iter().find_map(|field| match &field.value {
        Value::Other(text) => Some((field.offset, Cause::Stray(text.clone()))),
        _ => None,
    });
    Some(match stray {
        _ if fields.len() == 256 => (fields[0].offset, Cause::Sixteen),
        Some(stray) => stray,
        None => (fields[fields.len().min(82) - 1].offset, Cause::Cells(cells)),
    })
}
