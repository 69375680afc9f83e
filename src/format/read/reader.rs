//! From bytes to puzzles, as a stream.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::found::Found;
use super::line;
use super::parser::Parser;
use crate::format::{Cause, Entry, ReadError};

/// The longest line, in bytes. It allows for a collection in JSON without line breaks.
const LONGEST_LINE: usize = 8 << 20;
/// The most lines from one puzzle to the next.
const MOST_IDLE_LINES: usize = 100_000;
/// A solution, a map of regions or a list of triples has no more zeros than this.
const MOST_ZEROS_IN_OTHER_GRIDS: usize = 18;
const BUFFER: usize = 1 << 19;
/// What stands for bytes that are not UTF-8. It takes one byte, so that such a line does not grow.
const SUBSTITUTE: char = '\u{1a}';

/// Reads puzzles in any of the usual layouts, in UTF-8 or in UTF-16 with a byte-order mark.
///
/// Something that is nearly a puzzle gives an error in its place, and reading goes
/// on unless the cause [is fatal](Cause::is_fatal). Input without any gives one error.
/// The results do not depend on how the input is divided among reads.
pub struct Reader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    parser: Parser,
    /// The start of a line whose end has not come yet.
    partial: Vec<u8>,
    line: usize,
    /// The line at which something was last found.
    last_found: usize,
    last_break: Break,
    finished: bool,
}

/// How the last line ended. A carriage return ends one at once, but `\r\n` and `\r\r\n` end only one.
#[derive(Clone, Copy, PartialEq)]
enum Break {
    Whole,
    Return,
    /// The second ends an empty line, unless a line feed comes next.
    TwoReturns,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        Self::with_buffer(input, BUFFER)
    }

    pub(in crate::format) fn with_buffer(input: R, bytes: usize) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::with_capacity(bytes, text),
            parser: Parser::default(),
            partial: Vec::new(),
            line: 0,
            last_found: 0,
            last_break: Break::Whole,
            finished: false,
        }
    }

    /// How many bytes have been taken from the input but not looked at yet.
    pub(crate) fn buffered(&self) -> usize {
        self.input.buffer().len()
    }

    /// The next puzzle, if it can be had without waiting for more input.
    #[inline]
    pub fn next_ready(&mut self) -> Option<Found> {
        if self.parser.rules.sieve.ready.is_empty()
            && let Some(entry) = self.plain_line()
        {
            return Some(Ok(entry));
        }
        self.next_of_any_layout()
    }

    /// The next puzzle, from a writer that may be waiting for an answer before it sends more.
    ///
    /// What a block or a full grid means can depend on the lines after it, so [`next`](Iterator::next) waits for them.
    /// Before it waits, this asks `is_writer_waiting`, and on a yes gives up the grids that can stand alone.
    #[inline]
    pub fn next_in_conversation(&mut self, mut is_writer_waiting: impl FnMut() -> bool) -> Option<Found> {
        loop {
            let found = self.next_ready();
            if found.is_some() || self.finished {
                return found;
            }
            let rules = &mut self.parser.rules;
            if self.partial.is_empty() && rules.may_owe_answer() && is_writer_waiting() {
                rules.pause();
            }
            if rules.sieve.ready.is_empty() {
                self.wait_for_input();
            }
        }
    }

    fn wait_for_input(&mut self) {
        match self.input.fill_buf() {
            Ok([]) => self.finish(),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.fail(Cause::Io(error.to_string()).into()),
        }
    }

    fn next_of_any_layout(&mut self) -> Option<Found> {
        loop {
            if let Some(found) = self.parser.rules.sieve.ready.pop_front() {
                self.last_found = self.line;
                if found.as_ref().is_err_and(|error| error.cause.is_fatal()) {
                    self.finished = true;
                    self.parser.rules.sieve.ready.clear();
                }
                return Some(found);
            } else if self.finished || self.input.buffer().is_empty() {
                return None;
            } else if let Some(entry) = self.plain_line() {
                return Some(Ok(entry));
            } else {
                self.any_line();
            }
        }
    }

    /// The short cut for lines that are 81 cells and nothing else.
    #[inline(always)]
    fn plain_line(&mut self) -> Option<Entry> {
        let starts_line = self.partial.is_empty() && self.last_break != Break::TwoReturns;
        if !self.parser.is_idle() || !starts_line || self.finished {
            return None;
        }
        let (cells, rest) = self.input.buffer().split_first_chunk()?;
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| rest.starts_with(ending))?;
        let grid = line::plain(cells)?;
        if grid.blanks() <= MOST_ZEROS_IN_OTHER_GRIDS {
            return None;
        }
        self.input.consume(81 + ending.len());
        self.last_break = Break::Whole;
        self.parser.rules.let_pass(&grid);
        self.line += 1;
        self.last_found = self.line;
        Some(Entry::new(grid.into(), self.line))
    }

    fn any_line(&mut self) {
        let buffer = self.input.buffer();
        let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
        let piece = &buffer[..end.map_or(buffer.len(), |end| end + 1)];
        let length = piece.len();
        if self.last_break == Break::TwoReturns && piece != b"\n" {
            parse(&mut self.parser, &mut self.line, b"");
        }
        let goes_on_with_break = self.last_break != Break::Whole && matches!(piece, b"\r" | b"\n");
        self.last_break = match piece {
            b"\r" if goes_on_with_break => Break::TwoReturns,
            [.., b'\r'] => Break::Return,
            _ => Break::Whole,
        };
        if goes_on_with_break {
            return self.input.consume(length);
        } else if piece.ends_with(&[0]) {
            return self.fail(Cause::Binary.into());
        } else if self.partial.len() + length > LONGEST_LINE {
            return self.fail(Cause::Limit(LONGEST_LINE, "bytes on a line").at(self.line + 1, 1));
        } else if self.line - self.last_found > MOST_IDLE_LINES {
            return self.fail(Cause::Limit(MOST_IDLE_LINES, "lines without a puzzle").at(self.line, 1));
        }
        if end.is_some() && self.partial.is_empty() {
            parse(&mut self.parser, &mut self.line, piece);
        } else {
            self.partial.extend_from_slice(piece);
            if end.is_some() {
                parse(&mut self.parser, &mut self.line, &std::mem::take(&mut self.partial));
            }
        }
        self.input.consume(length);
    }

    fn finish(&mut self) {
        if !self.partial.is_empty() {
            parse(&mut self.parser, &mut self.line, &std::mem::take(&mut self.partial));
        }
        self.parser.finish();
        self.finished = true;
    }

    fn fail(&mut self, error: ReadError) {
        self.parser.rules.sieve.fail(error);
        self.finished = true;
    }
}

#[inline]
fn parse(parser: &mut Parser, number: &mut usize, mut bytes: &[u8]) {
    if let [line @ .., b'\r' | b'\n'] = bytes {
        bytes = line;
    }
    *number += 1;
    if !parser.usual_line(*number, bytes) {
        parser.line(*number, &decoded(bytes));
    }
}

/// The text, without the ellipses of word processors and the full-width digits of East Asian keyboards.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    /// How far the full-width forms are from their ASCII twins.
    const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;
    if let Ok(text) = str::from_utf8(bytes)
        && text.is_ascii()
    {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '…' => text.push_str("..."),
                '！'..='～' => text.extend(char::from_u32(character as u32 - FULL_WIDTH_SHIFT)),
                _ => text.push(character),
            }
        }
        if !chunk.invalid().is_empty() {
            text.push(SUBSTITUTE);
        }
    }
    text.into()
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Found> {
        self.next_in_conversation(|| false)
    }
}
