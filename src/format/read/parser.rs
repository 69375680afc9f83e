//! Sets aside the lines that must be read together, and passes the others on to the rules one at a time.

use super::document::{self, Document, Progress};
use super::found::{Finds, Found};
use super::grids::Line;
use super::json::Outcome;
use super::rules::Rules;
use super::sieve::Layout;
use super::spaces;
use crate::format::Entry;

#[derive(Default)]
pub struct Parser {
    pub rules: Rules,
    gathering: Gathering,
}

/// Lines that are set aside, because only together can they show what they are.
#[derive(Default)]
enum Gathering {
    #[default]
    Nothing,
    Json(Document),
    /// Digits and spaces, from this line on.
    Spaces(usize, Vec<String>),
    /// More lines of digits and spaces than a puzzle has.
    TooManySpaces,
}

/// What a string within JSON holds.
fn read_text(text: &str) -> Vec<Found> {
    let mut parser = Parser::default();
    let mut all = Finds::default();
    for (number, line) in (1..).zip(text.lines()) {
        parser.line(number, line);
        parser.rules.sieve.ready.drain(..).for_each(|found| all.push(found));
    }
    parser.end();
    parser.rules.sieve.ready.drain(..).for_each(|found| all.push(found));
    all.into_vec()
}

impl Parser {
    /// Whether a puzzle with blanks on the next line can be taken with no regard to the lines before.
    #[inline]
    pub fn is_idle(&self) -> bool {
        matches!(self.gathering, Gathering::Nothing) && self.rules.is_idle()
    }

    /// Takes the line if it needs no decoding and no search for its rule, and says whether it did.
    #[inline]
    pub fn usual_line(&mut self, number: usize, bytes: &[u8]) -> bool {
        matches!(self.gathering, Gathering::Nothing) && self.rules.usual_line(number, bytes)
    }

    pub fn line(&mut self, number: usize, text: &str) {
        match &mut self.gathering {
            Gathering::Json(document) => match document.push(text) {
                Progress::Wait => {}
                Progress::Read | Progress::GiveUp => self.end_gathering(),
                Progress::ReadPart => {
                    self.end_gathering();
                    let mut rest = Document::new(number);
                    rest.push("[");
                    self.gathering = Gathering::Json(rest);
                }
            },
            Gathering::Spaces(_, lines) if lines.len() < 9 && spaces::could_be_row(text) => lines.push(text.to_owned()),
            Gathering::Spaces(..) | Gathering::TooManySpaces if spaces::could_be_row(text) && !text.is_empty() => {
                self.give_up_spaces();
                self.gathering = Gathering::TooManySpaces;
                self.rules.line(Line { number, text });
            }
            Gathering::Nothing => self.first_line(Line { number, text }),
            Gathering::Spaces(..) | Gathering::TooManySpaces => {
                self.end_gathering();
                self.first_line(Line { number, text });
            }
        }
    }

    /// Reads a line that may be the first of several to be set aside.
    fn first_line(&mut self, line: Line) {
        if self.rules.is_at_top() && !self.rules.is_within_grid() && spaces::could_be_first_row(line.text) {
            self.gathering = Gathering::Spaces(line.number, vec![line.text.to_owned()]);
            return;
        }
        let text = line.text.trim();
        if !self.rules.is_at_top() || !document::could_start(text) {
            return self.rules.line(line);
        }
        match self.rules.json(text, line.number, &[], read_text) {
            Outcome::Read => {}
            Outcome::Unfinished if !self.rules.is_within_grid() && text.ends_with(['[', '{', ',', ':']) => {
                let mut document = Document::new(line.number);
                document.push(text);
                self.gathering = Gathering::Json(document);
            }
            Outcome::Unfinished | Outcome::Other => self.rules.line(line),
        }
    }

    fn end_gathering(&mut self) {
        match &mut self.gathering {
            Gathering::Json(document) => {
                let Document { text, first_line, line_ends, .. } = std::mem::take(document);
                self.gathering = Gathering::Nothing;
                if self.rules.json(&text, first_line, &line_ends, read_text) != Outcome::Read {
                    (first_line..).zip(text.lines()).for_each(|(number, text)| self.rules.line(Line { number, text }));
                }
            }
            // An empty last line may be only the space before whatever comes next.
            Gathering::Spaces(number, lines) => match spaces::read(lines) {
                Some(grid) if !lines[8].is_empty() => self.rules.block(Entry::new(grid.into(), *number)),
                _ => self.give_up_spaces(),
            },
            Gathering::Nothing | Gathering::TooManySpaces => {}
        }
        self.gathering = Gathering::Nothing;
    }

    fn give_up_spaces(&mut self) {
        if let Gathering::Spaces(first, lines) = std::mem::take(&mut self.gathering) {
            (first..).zip(&lines).for_each(|(number, text)| self.rules.line(Line { number, text }));
        }
    }

    /// Reads all that is held back.
    fn end(&mut self) {
        self.end_gathering();
        self.rules.end();
    }

    /// No more input will come.
    pub fn finish(&mut self) {
        self.end();
        if !self.rules.sieve.has_found {
            self.read_remarks();
        }
        self.rules.finish();
    }

    /// A puzzle copied from a comment in source code has a `//` or `#` before each row.
    fn read_remarks(&mut self) {
        let mut inner = Self::default();
        for (number, text) in &self.rules.remarks {
            inner.line(*number, text);
        }
        inner.end();
        for entry in inner.rules.sieve.ready.into_iter().flatten() {
            self.rules.sieve.take(Ok(entry), Layout::Whole);
        }
        self.rules.sieve.release();
    }
}
