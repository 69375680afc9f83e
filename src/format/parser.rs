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
    /// Whether the last thing read was a closing bracket.
    just_closed: bool,
    /// Set in a `.sdk` file's sections that describe the game and not the puzzle.
    muted: bool,
}

/// The puzzles and errors not yet taken, less the solutions that stand next to their puzzles.
#[derive(Default)]
pub struct Output {
    pub queue: VecDeque<Found>,
    previous: Option<Grid>,
    /// Whether the last words read mention a solution.
    solution_next: bool,
    /// A solution whose puzzle may follow.
    held: Option<Entry>,
}

fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    !puzzle.is_full() && puzzle.is_part_of(solution)
}

impl Extend<Found> for Output {
    fn extend<I: IntoIterator<Item = Found>>(&mut self, items: I) {
        for found in items {
            let grid = found.as_ref().ok().map(|entry| *entry.puzzle.givens());
            let solved = |held: &Entry| grid.is_some_and(|puzzle| solves(held.puzzle.givens(), &puzzle));
            self.queue.extend(self.held.take().filter(|held| !solved(held)).map(Ok));
            let previous = std::mem::replace(&mut self.previous, grid);
            match (std::mem::take(&mut self.solution_next), found) {
                (true, Ok(entry)) if entry.puzzle.givens().is_full() => {
                    self.held = Some(entry)
                        .filter(|entry| !previous.is_some_and(|puzzle| solves(entry.puzzle.givens(), &puzzle)));
                }
                (_, found) => self.queue.push_back(found),
            }
        }
    }
}

/// An empty line, or one that is drawn and has no digits or words.
fn is_border(text: &str) -> bool {
    if text.contains(|c: char| c.is_alphanumeric() && c != 'o') {
        return false;
    }
    let cells = text.chars().filter(|&c| field::is_cell(c));
    let empty_row = cells.clone().count() == 9 && cells.clone().min() == cells.max() && !text.contains(['+', '=']);
    let ruled = text.contains(['-', '=', '~', '—', '─', '━', '═']) || text.contains("**") || text.contains("__");
    let delimited = text.matches([',', ';', '\t']).count() >= 8;
    !delimited && (text.trim().is_empty() || ruled && !empty_row)
}

/// A date such as `1.10.2024` has nine characters that could all be cells.
fn is_date(text: &str) -> bool {
    let parts = || text.trim().split(['.', '-', '/']);
    parts().all(|part| part.parse::<u16>().is_ok())
        && parts().count() == 3
        && parts().any(|part| part.len() == 4 && part.starts_with("20"))
}

/// `#12` is a number and `#DIV/0!` a spreadsheet's error, but any other `#` starts a remark.
fn is_remark(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let word = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or(rest);
    let is_number = word.len() < 8 && word.starts_with(|c: char| c.is_ascii_digit());
    !is_number && !["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"].contains(&word)
}

/// The line up to a remark. A `#` before a digit marks candidates on forums.
fn without_remark(text: &str) -> &str {
    if !text.contains(['#', '/', '<']) {
        return text;
    }
    let hash = text
        .match_indices('#')
        .find(|&(at, _)| !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && text[..at].ends_with(' '));
    let text = hash.filter(|_| !text.trim_end().ends_with('|')).map_or(text, |(at, _)| &text[..at]);
    [" //", " <-"].into_iter().fold(text, |text, start| text.split(start).next().unwrap_or(text))
}

impl Parser {
    /// Whether a puzzle on the next line can be taken with no regard to the lines before.
    pub fn is_idle(&self) -> bool {
        self.blocks.is_empty()
            && self.loose.0.is_empty()
            && !self.muted
            && !self.found.solution_next
            && self.found.held.is_none()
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
        if is_remark(trimmed) {
            self.gap();
            self.found.solution_next = false;
        } else if self.muted {
            self.end();
        } else if !self.whole_puzzles(number, text, line::UNBROKEN) {
            self.brackets(number, without_remark(text));
        }
    }

    /// Reads the puzzles that stand in words of at least `shortest` bytes. Returns whether there were any.
    fn whole_puzzles(&mut self, number: usize, text: &str, shortest: usize) -> bool {
        let results = line::in_words(text, shortest);
        if results.is_empty() {
            return false;
        }
        self.end();
        self.found.solution_next |= mentions_solution(text.split(|c: char| c.is_ascii_digit()).next().unwrap_or(text));
        self.found.extend(results.into_iter().map(|result| match result {
            Ok(puzzle) => Ok(Entry { puzzle, line: number }),
            Err((offset, cause)) => Err(cause.at(number, column(text, offset))),
        }));
        true
    }

    /// Reads what stands between brackets as if it were a line. In a grid with bars, brackets only mark candidates.
    fn brackets(&mut self, number: usize, text: &str) {
        let (mut before, has_bars) = (0, text.contains('|') && !text.contains("code]"));
        for (offset, piece) in field::pieces(text, |c| matches!(c, '[' | ']' | '{' | '}') && !has_bars) {
            if let Some(bracket) = text[..offset].chars().next_back() {
                self.end_loose();
                let closes = matches!(bracket, ']' | '}');
                self.depth = if closes { self.depth.saturating_sub(1) } else { self.depth + 1 };
                // The end of a list of rows is the end of a puzzle.
                if std::mem::replace(&mut self.just_closed, closes) && closes {
                    self.end();
                }
            }
            if piece.len() == text.len() || !piece.trim_matches(field::is_separator).is_empty() {
                self.just_closed &= piece.trim().is_empty();
                self.piece(number, before, piece);
            }
            before += piece.chars().count() + 1;
        }
    }

    /// Reads a line, or the part of one between brackets, that has `before` characters to its left.
    fn piece(&mut self, number: usize, before: usize, text: &str) {
        let text = if self.depth > 0 { text.trim_end_matches([',', ' ', '\t']) } else { text };
        if is_border(text) && !matches!(Value::of_word(text), Value::Blank(_)) {
            return self.gap();
        }
        let fields = field::split(text);
        if let [Field { value, .. }] = &fields[..]
            && value.is_cell()
        {
            return self.push_loose(number, value.clone());
        } else if self.depth > 0
            && !text.trim().contains([',', ' '])
            && let value @ (Value::Blank(_) | Value::Empty | Value::Given(_)) = Value::of_word(text)
        {
            return self.push_loose(number, value);
        }
        self.end_loose();
        let column = |offset| before + column(text, offset);
        let is_marks = fields.len() < 12 && fields.iter().any(|field| matches!(field.value, Value::Marks(_)));
        if let Some(result) = line::separated(&fields) {
            self.end();
            let found = result.map(|puzzle| Entry { puzzle, line: number });
            self.found.extend([found.map_err(|(offset, cause)| cause.at(number, column(offset)))]);
        } else if !is_marks && self.whole_puzzles(number, text, line::NEARLY_WHOLE) {
            // It was a puzzle cut short, and is reported.
        } else if fields.len() <= 60
            && !is_date(text)
            && let Some(row) = Row::new(number, fields, column)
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

    /// No more input has come yet.
    pub fn pause(&mut self) {
        self.blocks.pause(&mut self.found);
    }

    /// No more input will come.
    pub fn finish(&mut self) {
        self.end();
        self.found.queue.extend(self.found.held.take().map(Ok));
    }

    /// Reads the cells and rows that are held back.
    fn end(&mut self) {
        self.end_loose();
        if !self.blocks.is_empty() {
            self.blocks.end(&mut self.found);
        }
    }
}

fn mentions_solution(text: &str) -> bool {
    let text = text.to_lowercase();
    ["solution", "solved", "answer"].iter().any(|word| text.contains(word))
}

fn column(text: &str, offset: usize) -> usize {
    let before = &text[..offset];
    1 + if before.is_ascii() { offset } else { before.chars().count() }
}
