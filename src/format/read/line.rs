//! Whole puzzles on one line, among ids, ratings and solutions.

use super::field::{self, Field};
use super::value::{self, Value};
use super::variant;
use crate::engine::{Candidate, Cell, Digit, DigitSet, Grid, Puzzle, solve};
use crate::format::Cause;
use crate::format::error::Fault;
use crate::format::position::{Position, is_plausible};
use crate::format::text::{Census, Class, count_bytes, is_separator, offset_in, pieces};

/// With this many cells a line is a puzzle gone wrong, and never a title or a row.
pub const NEARLY_WHOLE: usize = 30;
/// A word this long is meant as a puzzle by itself, so nothing beside it may make up its number.
pub const UNBROKEN: usize = 60;
/// With this many cells, it does not matter how much else stands among them.
pub const ALMOST_ALL: usize = 70;
/// With fewer digits, a line of dashes or stars is an ornament.
const FEWEST_DIGITS: usize = 4;
/// With this many digits, one other sign throughout is meant as a blank.
const DIGITS_AMONG_UNKNOWN_BLANKS: usize = 10;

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

/// Exactly 81 digits and spaces.
pub fn with_spaces_for_blanks(text: &str) -> Option<Grid> {
    let bytes: [u8; 81] = text.as_bytes().try_into().ok()?;
    if !bytes.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) || !text.contains("  ") {
        return None;
    }
    plain(&bytes.map(|byte| byte.max(b'0'))).filter(is_plausible)
}

/// The words of at least `shortest` bytes.
pub fn long_words(text: &str, shortest: usize) -> impl Iterator<Item = &str> {
    let ends_word = |character: char| is_separator(character) || character == '=';
    let mut rest = text;
    std::iter::from_fn(move || {
        while rest.len() >= shortest {
            // A long word cannot start before the last separator among the next `shortest` bytes.
            let window = &rest[..rest.ceil_char_boundary(shortest)];
            if let Some((at, end)) = window.char_indices().rfind(|&(_, character)| ends_word(character)) {
                rest = &rest[at + end.len_utf8()..];
                continue;
            }
            let known = if rest.as_bytes().first_chunk().and_then(plain).is_some() { 81 } else { window.len() };
            let length = rest[known..].find(ends_word).map_or(rest.len(), |more| known + more);
            let word;
            (word, rest) = rest.split_at(length);
            return Some(word);
        }
        None
    })
}

/// What a long word of `text` holds: a puzzle, or a fault if it nearly does.
pub fn in_word(text: &str, word: &str) -> Option<Result<Puzzle, Fault>> {
    let start = offset_in(text, word);
    if let Some(puzzle) = word_puzzle(word) {
        return Some(without_deleted(puzzle, text, start, start + word.len()));
    }
    let digits = count_bytes(word.as_bytes(), |byte| matches!(byte, b'1'..=b'9'));
    if is_ornament(digits, count_bytes(word.as_bytes(), is_usual_blank)) {
        return None;
    }
    near_miss(text, &field::by_character(word), Census::of(word).cells()).map(Err)
}

fn is_usual_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'0')
}

fn is_ornament(digits: usize, usual_blanks: usize) -> bool {
    digits < FEWEST_DIGITS && usual_blanks < NEARLY_WHOLE
}

/// A puzzle keeps to one blank, so the other characters that could be blanks are punctuation around it.
fn word_puzzle(word: &str) -> Option<Puzzle> {
    if word.len() < 81 {
        return None;
    } else if let Some(grid) = word.as_bytes().try_into().ok().and_then(plain) {
        return Some(grid.into());
    }
    let blanks = word.chars().filter(|&character| Class::of(character) == Class::Blank);
    let blank = commonest(blanks.map(|blank| blank.to_ascii_lowercase()));
    let is_part = |c: char| c.is_ascii_digit() || c == '+' || Some(c.to_ascii_lowercase()) == blank;
    // A border may have 81 dashes between its corners.
    let could_be_puzzle = |run: &&str| {
        run.len() >= 81 && (run.len() == word.len() || run.contains(|c: char| c == '.' || c.is_ascii_digit()))
    };
    word.split(|character| !is_part(character)).filter(could_be_puzzle).find_map(run_puzzle)
}

/// The character that comes most often, of which there are only a few kinds.
pub fn commonest(characters: impl Iterator<Item = char>) -> Option<char> {
    let mut counts: Vec<(usize, char)> = Vec::new();
    for character in characters {
        match counts.iter_mut().find(|(_, seen)| *seen == character) {
            Some((count, _)) => *count += 1,
            None => counts.push((1, character)),
        }
    }
    counts.into_iter().max().map(|(_, character)| character)
}

/// A run of 81 cells, or one with nine places for each cell's candidates.
fn run_puzzle(run: &str) -> Option<Puzzle> {
    if let (cells, []) = run.as_bytes().as_chunks::<9>()
        && cells.len() == 81
    {
        return slotted_marks(cells);
    }
    let values: Vec<Value> = field::by_character(run).iter().map(|field| field.value).collect();
    value::puzzle(values.as_slice().try_into().ok()?).ok()
}

/// Each cell is like `1.3.....9`, and one with a lone digit is a given.
/// One with no digit has no candidate left, unless no cell has several.
fn slotted_marks(cells: &[[u8; 9]]) -> Option<Puzzle> {
    let (mut position, mut has_marks) = (Position::new(Grid::EMPTY), false);
    for (cell, slots) in Cell::all().zip(cells) {
        let mut marks = DigitSet::EMPTY;
        for (&slot, digit) in slots.iter().zip(Digit::all()) {
            if char::from(slot) == digit.to_char() {
                marks |= digit;
            } else if matches!(slot, b'1'..=b'9' | b'+') {
                return None;
            }
        }
        position.givens.set(cell, marks.single());
        position.keep_only(cell, marks);
        has_marks |= marks.has_several();
    }
    Some(if has_marks { position.puzzle() } else { position.givens.into() })
}

/// HoDoKu lists deleted candidates after the grid, in `:code:digits:grid:deleted:` or just `grid:deleted`.
fn without_deleted(puzzle: Puzzle, text: &str, start: usize, end: usize) -> Result<Puzzle, Fault> {
    /// What stands before the grid in a library line is shorter than this.
    const LONGEST_HEAD: usize = 80;
    let Some(rest) = text[end..].strip_prefix(':') else { return Ok(puzzle) };
    let list = rest.split_once(':').map_or(rest, |(list, _)| list);
    let head = &text[..start];
    let is_library_line = start < LONGEST_HEAD && head.trim_start().starts_with(':') && head.matches(':').count() == 3;
    let words = || pieces(list, char::is_whitespace).filter(|(_, word)| !word.is_empty());
    let is_list = match [0, 1].map(|index| words().nth(index).and_then(|(_, word)| candidate(word))) {
        [Some(_), Some(_)] => true,
        [Some(only), None] => puzzle.progress().is_some() || is_false_candidate(&puzzle, only),
        [None, _] => false,
    };
    if !is_library_line && !is_list {
        return Ok(puzzle);
    }
    let mut position = Position::of(&puzzle);
    for (offset, word) in words().take_while(|(_, word)| is_library_line || !word.starts_with('#')) {
        let Candidate { cell, digit } = candidate(word).ok_or((end + 1 + offset, Cause::Candidate))?;
        position.remove(cell, digit);
    }
    Ok(position.puzzle())
}

/// A digit, a row and a column.
fn candidate(word: &str) -> Option<Candidate> {
    let [digit, row, column] = *word.as_bytes() else { return None };
    let figure = |byte: u8| Digit::from_char(byte.into());
    Some(Candidate::new(Cell::new(figure(row)?.index(), figure(column)?.index())?, figure(digit)?))
}

/// A lone `:132` may as well be a count of solutions or an id, so it is a deletion only if it would be a sound one.
fn is_false_candidate(puzzle: &Puzzle, candidate: Candidate) -> bool {
    let solutions = solve(puzzle, 2);
    solutions.unique().is_some_and(|solution| solution.get(candidate.cell) != Some(candidate.digit))
}

/// The puzzle of a line that has a field for each cell. `None` if it has far too few.
pub fn in_fields(text: &str, fields: &[Field]) -> Option<Result<Puzzle, Fault>> {
    if fields.len() < NEARLY_WHOLE {
        return None;
    }
    // Empty fields are blanks unless the blanks are spelled out, and then those at the ends are spare.
    let spells_blanks = fields.iter().any(|field| field.value == Value::Blank);
    let is_cell = |field: &Field| match field.value {
        Value::Marks(_) | Value::Stray => false,
        Value::Empty => !spells_blanks,
        Value::Given(_) | Value::Placed(_) | Value::Blank => true,
    };
    let (first, last) = (fields.iter().position(is_cell)?, fields.iter().rposition(is_cell)?);
    let cells = if fields.len() == 81 { fields } else { &fields[first..=last] };
    let fault = near_miss(text, cells, field::count(cells, Value::is_cell))?;
    let has_solution = cells.len() == 2 * 81 && cells[81..].iter().all(|field| field.value.has_digit());
    if cells.len() != 81 && !has_solution {
        return Some(Err(fault));
    }
    let puzzle = value::puzzle(&std::array::from_fn(|index| cells[index].value));
    Some(puzzle.map_err(|index| (offset_in(text, cells[index].text), Cause::stray(cells[index].text))))
}

/// What is wrong with fields of `text` that are meant as a puzzle, supposing something is.
fn near_miss(text: &str, fields: &[Field], all_cells: usize) -> Option<Fault> {
    let (cells, digits) = (field::count(fields, Value::is_cell), field::count(fields, Value::has_digit));
    let usual_blanks = fields.iter().filter(|field| matches!(field.text, "." | "0")).count();
    let is_mostly_cells = cells >= ALMOST_ALL || (cells >= NEARLY_WHOLE && 5 * cells >= 4 * fields.len());
    let has_unknown_blank =
        digits >= DIGITS_AMONG_UNKNOWN_BLANKS && fields.len() >= NEARLY_WHOLE && field::has_unknown_blank(fields);
    if (is_ornament(digits, usual_blanks) || !is_mostly_cells) && !has_unknown_blank {
        return None;
    }
    let start = |field: &Field| offset_in(text, field.text);
    if let Some(size) = variant::other_size(fields.len(), highest(fields.iter().map(|field| field.value))) {
        Some((start(&fields[0]), Cause::Size(size)))
    } else if let Some(stray) = fields.iter().find(|field| !field.value.is_cell()) {
        Some((start(stray), Cause::stray(stray.text)))
    } else {
        Some((start(&fields[fields.len().min(82) - 1]), Cause::Cells(all_cells)))
    }
}

pub fn highest(values: impl Iterator<Item = Value>) -> u8 {
    values.map(|value| if let Value::Given(digit) = value { digit.value() } else { 0 }).max().unwrap_or(0)
}
