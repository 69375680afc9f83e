//! Decides what each line is: puzzles, a row, a border, or words.

use std::collections::VecDeque;

use super::block::{Blocks, Found, Row};
use super::field::{self, Field, Value};
use super::{Cause, Entry, line};
use crate::engine::Grid;

#[derive(Default)]
pub struct Parser {
    pub found: Output,
    blocks: Blocks,
    /// Cells that came one to a line, as in indented JSON, and the line of the first.
    loose: (Vec<Field>, usize),
    /// How many brackets are open.
    depth: usize,
    /// Set in a `.sdk` file's sections that describe the game and not the puzzle.
    muted: bool,
}

/// The puzzles and errors not yet taken.
#[derive(Default)]
pub struct Output {
    pub queue: VecDeque<Found>,
    previous: Option<Grid>,
    /// Whether the last words read mention a solution.
    solution_next: bool,
}

impl Extend<Found> for Output {
    fn extend<I: IntoIterator<Item = Found>>(&mut self, items: I) {
        for found in items {
            let grid = found.as_ref().ok().map(|entry| *entry.puzzle.givens());
            let solves = |(puzzle, grid): (Grid, Grid)| grid.is_full() && !puzzle.is_full() && puzzle.is_part_of(&grid);
            if !(std::mem::take(&mut self.solution_next) && self.previous.zip(grid).is_some_and(solves)) {
                self.queue.push_back(found);
            }
            self.previous = grid;
        }
    }
}

fn is_border(text: &str) -> bool {
    let drawn = |c: char| field::is_separator(c) || matches!(c, '-' | '=' | '+' | '*' | '.' | '_' | '~' | '\\');
    let cells = text.chars().filter(|&c| field::is_cell(c));
    let empty_row =
        cells.clone().count() == 9 && cells.clone().min() == cells.clone().max() && !text.contains(['+', '=']);
    let ruled = text.contains(['-', '=', '─', '━', '═']) || text.contains("**") || text.contains("__");
    let delimited = text.matches([',', ';', '\t']).count() >= 8;
    text.chars().all(drawn) && !empty_row && !delimited && (ruled || text.trim().is_empty())
}

/// The line up to a remark. A `#` before a digit marks candidates on forums.
fn without_remark(text: &str) -> &str {
    let hash = text
        .match_indices('#')
        .find(|&(at, _)| !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && text[..at].ends_with(' '));
    let text = hash.filter(|_| !text.trim_end().ends_with('|')).map_or(text, |(at, _)| &text[..at]);
    text.split(" //").next().unwrap_or(text)
}

impl Parser {
    /// Whether a puzzle on the next line can be taken with no regard to the lines before.
    pub fn is_idle(&self) -> bool {
        self.blocks.is_empty() && self.loose.0.is_empty() && !self.muted && !self.found.solution_next
    }

    /// Notes a puzzle that was read without the parser.
    pub fn passed(&mut self, grid: &Grid) {
        self.found.previous = Some(*grid);
    }

    pub fn line(&mut self, number: usize, text: &str) {
        let trimmed = text.trim();
        let section = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) =
            section.filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() < 30)
        {
            self.muted = ["state", "pencilmarks", "colours"].contains(&name.to_lowercase().as_str());
        }
        if trimmed.starts_with('#') || trimmed.starts_with("//") {
            self.gap();
            self.found.solution_next = false;
        } else if self.muted {
            self.end();
        } else if let Some(result) = line::runs(text) {
            self.end();
            self.found.solution_next |=
                mentions_solution(text.split(|c: char| c.is_ascii_digit()).next().unwrap_or(text));
            match result {
                Ok(puzzles) => self.found.extend(puzzles.into_iter().map(|puzzle| Ok(Entry { puzzle, line: number }))),
                Err((offset, cause)) => self.found.extend([Err(cause.at(number, column(text, offset)))]),
            }
        } else {
            let text = without_remark(text);
            let mut before = 0;
            for (offset, piece) in field::pieces(text, |c| matches!(c, '[' | ']' | '{' | '}')) {
                if let Some(bracket) = text[..offset].chars().next_back() {
                    self.end_loose();
                    self.depth =
                        if matches!(bracket, '[' | '{') { self.depth + 1 } else { self.depth.saturating_sub(1) };
                }
                if piece.len() == text.len() || !piece.trim_matches(field::is_separator).is_empty() {
                    self.piece(number, before, piece);
                }
                before += piece.chars().count() + 1;
            }
        }
    }

    /// Reads a line, or the part of one between brackets, that has `before` characters to its left.
    fn piece(&mut self, number: usize, before: usize, text: &str) {
        let text = if self.depth > 0 { text.trim_end_matches([',', ' ', '\t']) } else { text };
        if is_border(text) && text.chars().filter(|&c| field::is_cell(c)).count() != 1 {
            return self.gap();
        }
        let fields = field::split(text);
        if let [Field { value, .. }] = &fields[..]
            && value.is_cell()
        {
            return self.push_loose(number, value.clone());
        } else if text.trim() == "null" || text.trim() == "\"\"" {
            return self.push_loose(number, Value::Empty);
        }
        self.end_loose();
        let column = |offset| before + column(text, offset);
        let is_marks = fields.len() < 12 && fields.iter().any(|field| matches!(field.value, Value::Marks(_)));
        if let Some(result) =
            line::separated(&fields).or_else(|| line::near_miss_word(text).filter(|_| !is_marks).map(Err))
        {
            self.end();
            let found = result.map(|puzzle| Entry { puzzle, line: number });
            self.found.extend([found.map_err(|(offset, cause)| cause.at(number, column(offset)))]);
        } else if let Some(row) =
            Some(fields).filter(|fields| fields.len() <= 60).and_then(|fields| Row::new(number, fields, column))
        {
            self.blocks.push(row, &mut self.found);
        } else {
            self.end();
            self.found.solution_next = mentions_solution(text);
        }
    }

    fn gap(&mut self) {
        self.blocks.gap(&mut self.found);
    }

    fn push_loose(&mut self, number: usize, value: Value) {
        if self.loose.0.is_empty() {
            self.loose.1 = number;
        }
        self.loose.0.push(Field { value, offset: 0 });
        if self.loose.0.len() == 81 {
            self.end_loose();
        }
    }

    /// A few lone numbers are counts or titles; nine in brackets are a row, and 81 a puzzle.
    fn end_loose(&mut self) {
        let (fields, line) = std::mem::take(&mut self.loose);
        if fields.len() < 4 {
            return;
        } else if fields.len() < 12 && self.depth > 0 {
            return Row::new(line, fields, |_| 1).into_iter().for_each(|row| self.blocks.push(row, &mut self.found));
        }
        self.blocks.end(&mut self.found);
        let puzzle = match fields.len() {
            81 => field::puzzle(fields.iter().map(|field| &field.value)).map_err(|(_, cause)| cause),
            cells => Err(Cause::Cells(cells)),
        };
        self.found.extend([puzzle.map(|puzzle| Entry { puzzle, line }).map_err(|cause| cause.at(line, 1))]);
    }

    /// Reads whatever is held back.
    pub fn end(&mut self) {
        self.end_loose();
        if !self.blocks.is_empty() {
            self.blocks.end(&mut self.found);
        }
    }
}

fn mentions_solution(text: &str) -> bool {
    text.to_lowercase().contains("solution")
}

fn column(text: &str, offset: usize) -> usize {
    text[..offset].chars().count() + 1
}
