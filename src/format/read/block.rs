//! The puzzle in nine rows, or in a few longer ones.

use super::found::Found;
use super::row::{Kind, Row, are_labels};
use super::value::{self, Value};
use super::variant;
use crate::engine::Grid;
use crate::format::position::{is_solvable, solves};
use crate::format::{Cause, Entry, ReadError};

/// The cells on a line of two grids that stand side by side.
const TWO_ROWS: usize = 2 * 9;

/// The puzzle in nine rows, without the columns that are labels, margins or remarks.
pub fn read(rows: &[Row]) -> Found {
    let mut values = [Value::Blank; 81];
    let mut columns: [usize; 9] = std::array::from_fn(|index| index);
    if rows.iter().any(|row| row.nine().is_none()) {
        columns = puzzle_columns(rows)?;
    }
    for (nine, row) in values.as_chunks_mut().0.iter_mut().zip(rows) {
        *nine = match row.nine() {
            Some(&cells) => cells,
            None => columns.map(|index| row.value(index).unwrap_or(Value::Stray)),
        };
    }
    let puzzle = value::puzzle(&values).map_err(|index| rows[index / 9].fault_at(columns[index % 9]))?;
    if rows[0].kind == Kind::Labels && !is_solvable(&puzzle) {
        // So that was the columns' numbers, and a row is missing.
        return Err(Cause::Rows(8).at(rows[1].line, 1));
    }
    if variant::is_by_box(puzzle.givens()) {
        return Err(Cause::Boxes.at(rows[0].line, 1));
    }
    Ok(Entry::new(puzzle, rows[0].line))
}

/// The nine columns that hold the puzzle, if there is just one way to leave out only spare ones.
///
/// In rows like `A,,5,3,,,7,,,,` the labels and the empty margin are spare, and the nine after them are needed.
/// If the puzzle's own last column were empty too, either empty column could be the spare one, which is an error.
fn puzzle_columns(rows: &[Row]) -> Result<[usize; 9], ReadError> {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    if let Some(start) = beside_solution(rows, width) {
        return Ok(std::array::from_fn(|index| start + index));
    }
    let column = |index: usize| rows.iter().filter_map(move |row| row.value(index));
    let is_whole = |index: usize| column(index).filter(|value| value.is_cell()).count() == 9;
    let is_blank = |value: Value| value == Value::Blank;
    let is_spare = |index: usize| {
        let is_margin = column(index).all(|value| matches!(value, Value::Empty | Value::Stray));
        let is_bullets = index + 9 < width && rows.iter().all(|row| row.has_bullet_at(index));
        let is_in_remark = index > 9 && column(index - 1).chain(column(9)).any(|value| !value.is_cell());
        let is_dot_of_label = index == 1 && index + 9 < width && are_labels(column(0)) && column(1).all(is_blank);
        is_margin || is_bullets || is_in_remark || is_dot_of_label || are_labels(column(index))
    };
    let needed: Vec<usize> = (0..width).filter(|&index| width == 9 || !is_spare(index)).collect();
    let mut readings: Vec<[usize; 9]> = match needed.as_slice().try_into() {
        Ok(columns) => vec![columns],
        Err(_) => (0..width.saturating_sub(8)).map(|start| std::array::from_fn(|index| start + index)).collect(),
    };
    readings.retain(|columns| needed.iter().all(|index| columns.contains(index)));
    readings.retain(|columns| columns.iter().all(|&index| is_whole(index)));
    let ambiguous = Cause::Ambiguous("columns").at(rows[0].line, 1);
    match readings[..] {
        [columns] => Ok(columns),
        [] if rows.iter().all(|row| row.values().filter(|value| value.is_cell()).count() >= TWO_ROWS) => {
            Err(Cause::SideBySide.at(rows[0].line, 1))
        }
        [] => {
            let usual_width = rows[4].width().max(9);
            let odd_one = rows.iter().find(|row| row.width() != usual_width && row.width() != 9);
            Err(odd_one.and_then(Row::fault).or_else(|| rows.iter().find_map(Row::fault)).unwrap_or(ambiguous))
        }
        _ => Err(ambiguous),
    }
}

/// The puzzle's first column, if it stands at one end of the rows and its solution at the other.
fn beside_solution(rows: &[Row], width: usize) -> Option<usize> {
    if width < TWO_ROWS {
        return None;
    }
    let grid_from = |start: usize| -> Option<Grid> {
        let values = std::array::from_fn(|index| rows[index / 9].value(start + index % 9).unwrap_or(Value::Stray));
        Some(*value::puzzle(&values).ok()?.givens())
    };
    let (left, right) = (grid_from(0)?, grid_from(width - 9)?);
    if solves(&right, &left) {
        Some(0)
    } else if solves(&left, &right) {
        Some(width - 9)
    } else {
        None
    }
}

/// The puzzle of 81 cells that are wrapped over a few long lines, evenly or between its rows.
pub fn unwrap(rows: &[Row]) -> Option<Entry> {
    /// With more lines than this, they are rows of which some have run together.
    const MOST_LINES: usize = 7;
    let (_, all_but_last) = rows.split_last()?;
    let is_even = all_but_last.iter().all(|row| row.width() == rows[0].width());
    let is_between_rows = rows.iter().all(|row| row.width().is_multiple_of(9));
    if rows.len() > MOST_LINES || !(is_even || is_between_rows || rows.iter().all(|row| row.is_embedded)) {
        return None;
    }
    let values: Vec<Value> = rows.iter().flat_map(Row::values).collect();
    let puzzle = value::puzzle(values.as_slice().try_into().ok()?).ok()?;
    Some(Entry::new(puzzle, rows[0].line))
}

/// Whether empty lines and borders fall alike within each band and alike between them, as they do in one grid.
pub fn is_evenly_spaced(rows: &[Row]) -> bool {
    [2, 4, 5, 7, 8].iter().all(|&index| rows[index].gap == rows[1].gap) && rows[3].gap == rows[6].gap
}
