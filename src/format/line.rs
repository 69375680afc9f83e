//! Whole puzzles on one line, among ids, ratings, solutions and links.

use super::Cause;
use super::field::{self, Field, Value, is_blank};
use crate::engine::{Candidate, Cell, Digit, DigitSet, Grid, Puzzle};

/// What is wrong, and at which byte of the line.
pub type Fault = (usize, Cause);

/// With this many cells a line is a puzzle gone wrong, and never a title or a row.
pub const NEARLY_WHOLE: usize = 30;
/// A word this long is meant as a puzzle by itself, so nothing beside it may make up its number.
pub const UNBROKEN: usize = 60;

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

/// What the words of at least `shortest` bytes hold: puzzles, and faults where they nearly do.
pub fn in_words(text: &str, shortest: usize) -> Vec<Result<Puzzle, Fault>> {
    if text.len() < shortest {
        return Vec::new();
    }
    let ends_word = |c: char| !c.is_ascii_digit() && c != '.' && (field::is_separator(c) || "=&[]{}".contains(c));
    let words = field::pieces(text, ends_word).filter(|(_, word)| word.len() >= shortest);
    let read = |(offset, word): (usize, &str)| {
        let result = match word_puzzle(word) {
            Some(puzzle) => without_deleted(puzzle, text, offset, offset + word.len()),
            None if word.starts_with("S9B") => Err((offset, Cause::Packed)),
            None => Err(near_miss(&field::by_character(word)).map(|(at, cause)| (offset + at, cause))?),
        };
        Some((word.bytes().all(|byte| matches!(byte, b'1'..=b'9')), result))
    };
    let mut found: Vec<(bool, Result<Puzzle, Fault>)> = words.filter_map(read).collect();
    // Beside a puzzle, a full grid is its solution, and a fuller one is a game in progress.
    if found.iter().any(|&(is_full, _)| !is_full) {
        found.retain(|&(is_full, _)| !is_full);
    }
    found.dedup_by(|later, earlier| match (&earlier.1, &later.1) {
        (Ok(earlier), Ok(later)) => later != earlier && earlier.givens().is_part_of(later.givens()),
        _ => false,
    });
    found.into_iter().map(|(_, result)| result).collect()
}

/// A puzzle keeps to one blank, so the other characters that could be blanks are punctuation around it.
fn word_puzzle(word: &str) -> Option<Puzzle> {
    if let Some(grid) = word.as_bytes().try_into().ok().and_then(plain) {
        return Some(grid.into());
    }
    let blank = field::commonest(word.chars().filter(|&c| is_blank(c)).map(|c| c.to_ascii_lowercase()));
    let is_usual = |c: char| Some(c.to_ascii_lowercase()) == blank;
    let mut runs = word.split(|c: char| !c.is_ascii_digit() && c != '+' && !is_usual(c)).filter(|run| run.len() >= 81);
    runs.find_map(|run| {
        let bytes: Vec<u8> = run.chars().map(|c| if is_usual(c) { b'.' } else { c as u8 }).collect();
        bytes.as_slice().try_into().ok().and_then(plain).map(Puzzle::from).or_else(|| run_puzzle(run))
    })
}

/// A run with placed digits, or one with nine places for each cell's candidates.
fn run_puzzle(run: &str) -> Option<Puzzle> {
    let fields = field::by_character(run);
    let values = fields.iter().map(|field| &field.value);
    match fields.len() {
        81 if values.clone().any(Value::has_digit) => field::puzzle(values).ok(),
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
fn without_deleted(puzzle: Puzzle, text: &str, start: usize, end: usize) -> Result<Puzzle, Fault> {
    let is_library_line = start < 80 && text.trim_start().starts_with(':') && text[..start].matches(':').count() == 3;
    let Some(deleted) = is_library_line.then(|| text[end..].split(':').nth(1)).flatten() else { return Ok(puzzle) };
    let candidate = |word: &str| {
        let [digit, row, column] = *word.chars().map(Digit::from_char).collect::<Option<Vec<_>>>()? else {
            return None;
        };
        Some(Candidate::new(Cell::new(row.index(), column.index())?, digit))
    };
    let words = field::pieces(deleted, char::is_whitespace).filter(|(_, word)| !word.is_empty());
    let gone = words.map(|(offset, word)| candidate(word).ok_or((end + 1 + offset, Cause::Candidate)));
    let mut board = puzzle.board();
    board.remove(&gone.collect::<Result<_, _>>()?);
    Ok(board.into())
}

/// The puzzle of a line that has a field for each cell. `None` if it has far too few.
pub fn separated(fields: &[Field]) -> Option<Result<Puzzle, Fault>> {
    if fields.len() < NEARLY_WHOLE {
        return None;
    }
    // Empty fields are blanks unless the blanks are spelled out, and then those at the ends are spare.
    let spelled = fields.iter().any(|field| matches!(field.value, Value::Blank(_)));
    let is_cell = |field: &Field| match field.value {
        Value::Marks(_) | Value::Other(_) => false,
        Value::Empty => !spelled,
        _ => true,
    };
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

/// What is wrong with fields that are meant as a puzzle, supposing something is.
fn near_miss(fields: &[Field]) -> Option<Fault> {
    let count = |test: fn(&Value) -> bool| fields.iter().filter(|field| test(&field.value)).count();
    let (cells, digits) = (count(Value::is_cell), count(Value::has_digit));
    let telling = digits >= 4 || count(|value| matches!(value, Value::Blank('.' | '0'))) >= NEARLY_WHOLE;
    let mostly_cells = cells >= NEARLY_WHOLE && (cells >= 70 || cells * 5 >= fields.len() * 4);
    let unknown_blank = digits >= 10 && fields.len() >= NEARLY_WHOLE && field::has_one_stranger(fields);
    if !(telling && mostly_cells || unknown_blank) {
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
