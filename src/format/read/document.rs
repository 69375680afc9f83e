//! Gathering the lines of a JSON value, for `json` to read.

use hifijson::SliceLexer;
use hifijson::str::Lex as _;
use hifijson::token::Lex as _;

use crate::format::text::count_bytes;

/// A list at the top that has grown this long is of many puzzles, and is read a part at a time.
const PART: usize = 1 << 16;
/// A value that has grown past this is read as plain lines instead.
const MOST_BYTES: usize = 4 << 20;
const MOST_LINES: usize = 50_000;

/// Whether a line starts like an object, or like a list of more than numbers.
pub fn could_start(text: &str) -> bool {
    match text.split_at_checked(1) {
        Some(("{", rest)) => matches!(rest.trim_start().bytes().next(), None | Some(b'"')),
        Some(("[", rest)) => {
            matches!(rest.trim_start().bytes().next(), None | Some(b'"' | b'[' | b'{')) || rest.contains("null")
        }
        _ => false,
    }
}

/// A JSON value that is spread over lines, as it is gathered.
#[derive(Default)]
pub struct Document {
    pub text: String,
    pub first_line: usize,
    /// The offset in `text` at which each line ends.
    pub line_ends: Vec<usize>,
    depth: usize,
}

/// What to do with a document now that it has another line.
pub enum Progress {
    Wait,
    Read,
    /// It has been closed after a whole item of its list, and the next line goes on in a new one.
    ReadPart,
    GiveUp,
}

impl Document {
    pub fn new(first_line: usize) -> Self {
        Self { first_line, ..Self::default() }
    }

    pub fn push(&mut self, line: &str) -> Progress {
        self.follow_brackets(line);
        self.text.push_str(line);
        self.text.push('\n');
        self.line_ends.push(self.text.len());
        if self.depth == 0 {
            Progress::Read
        } else if self.depth == 1 && self.text.len() > PART && self.text.starts_with('[') && line.ends_with(',') {
            self.text.replace_range(self.text.len() - 2.., "]");
            Progress::ReadPart
        } else if self.text.len() > MOST_BYTES || self.line_ends.len() > MOST_LINES {
            Progress::GiveUp
        } else {
            Progress::Wait
        }
    }

    /// Brings the depth up to date with the brackets that stand outside strings.
    fn follow_brackets(&mut self, line: &str) {
        let mut lexer = SliceLexer::new(line.as_bytes());
        while !lexer.as_slice().is_empty() {
            let rest = lexer.as_slice();
            let (bare, string) = rest.split_at(memchr::memchr(b'"', rest).unwrap_or(rest.len()));
            let count = |square: u8, curly: u8| count_bytes(bare, |byte| (byte == square) | (byte == curly));
            self.depth = (self.depth + count(b'[', b'{')).saturating_sub(count(b']', b'}'));
            lexer = SliceLexer::new(string);
            // A faulty string is for the parser to refuse.
            _ = lexer.discarded().str_ignore();
        }
    }
}
