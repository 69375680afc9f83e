//! Puzzles anywhere in a JSON value: nine lists of nine, a list of 81, or a string.

use hifijson::num::LexWrite as _;
use hifijson::str::LexAlloc as _;
use hifijson::token::Lex;
use hifijson::{Error, Expect, Read as _, SliceLexer};

use super::field::{self, LARGER_SIZES};
use super::found::{Finds, Found};
use super::line::{self, ALMOST_ALL, NEARLY_WHOLE};
use super::usual;
use super::value::{self, Value};
use super::variant::{self, Mention};
use crate::format::text::{Census, is_one_of};
use crate::format::{Cause, Entry};

/// The keys under which an object that is one cell has its digit.
const DIGIT_KEYS: &[&str] = &["value", "val", "v", "digit", "number", "num"];
/// The keys that say whether that digit is a given.
const GIVEN_KEYS: &[&str] = &["given", "isGiven", "is_given", "fixed", "isFixed", "clue", "readonly"];
/// An object with one of these has its own place, so its place in the list may mean nothing.
const PLACE_KEYS: &[&str] = &["row", "col", "column", "x", "y", "r", "c"];
/// What stands under these keys looks like rows, and is none.
const IGNORED_KEYS: &[&str] =
    &["candidates", "notes", "marks", "pencilmarks", "possibilities", "mask", "fixed", "colors", "columns", "cols"];
/// With fewer rows than this, lists of nine are just numbers.
const FEWEST_ROWS: usize = 4;
/// Lists and objects within so many others would threaten the stack.
const DEEPEST: usize = 128;

/// Reads a string's text as the reader would a file's.
pub type ReadText = fn(&str) -> Vec<Found>;

/// How the reading of some text as JSON went.
#[derive(PartialEq)]
pub enum Outcome {
    Read,
    /// It is JSON so far, but the value goes on.
    Unfinished,
    /// It is not JSON, or is just one row.
    Other,
}

/// Reads one JSON value that starts on `line`. `line_ends` has the offset at which each of its lines ends.
pub fn read(text: &str, line: usize, line_ends: &[usize], read_text: ReadText, finds: &mut Finds) -> Outcome {
    let start = finds.len();
    let mut search = Search {
        finds,
        read_text,
        length: text.len(),
        first_line: line,
        line_ends,
        depth: 0,
        cells: Vec::with_capacity(81),
        nulls: 0,
        stray: String::new(),
        mention: None,
        is_ignoring: false,
    };
    let mut lexer = SliceLexer::new(text.as_bytes());
    let outcome = match lexer.exactly_one(Lex::ws_peek, |next, lexer| search.value(next, lexer)) {
        Ok(Node::Row(_)) => Outcome::Other,
        Ok(_) => return Outcome::Read,
        Err(_) if lexer.as_slice().is_empty() => Outcome::Unfinished,
        Err(_) => Outcome::Other,
    };
    finds.forget_from(start);
    outcome
}

/// What a value turned out to be. It is kept small, since one is returned for each number.
#[derive(Clone, Copy)]
enum Node {
    Cell(Value),
    /// A list of so many cells, which are now the last of `Search::cells`.
    Row(u16),
    Flag(bool),
    /// A string that names a variant, which is now `Search::mention`.
    Variant,
    Other,
}

impl Node {
    fn says_no(self) -> bool {
        matches!(self, Self::Flag(false) | Self::Row(0) | Self::Cell(Value::Blank | Value::Empty))
    }
}

/// Walks a value as it is parsed, so that no tree of it is built.
struct Search<'a> {
    finds: &'a mut Finds,
    read_text: ReadText,
    /// The length of the whole text.
    length: usize,
    first_line: usize,
    line_ends: &'a [usize],
    /// How many lists and objects are open.
    depth: usize,
    /// The cells of the lists that are open.
    cells: Vec<Value>,
    /// How many `null`s there have been.
    nulls: usize,
    /// The last text that was no cell.
    stray: String,
    /// The last variant that a string named.
    mention: Option<Mention>,
    is_ignoring: bool,
}

/// The members of one list or object.
struct Members {
    /// Where it starts in the text.
    offset: usize,
    /// Where their cells start in `Search::cells`.
    start: usize,
    /// `Search::nulls` at its start.
    nulls: usize,
    rows: usize,
    /// The width of the first row that is not nine wide, and how many are not.
    odd_rows: Option<(usize, usize)>,
}

impl Members {
    fn add_row(&mut self, width: usize) {
        self.rows += 1;
        if width != 9 {
            self.odd_rows.get_or_insert((width, 0)).1 += 1;
        }
    }
}

/// What the values mean.
impl Search<'_> {
    fn line_of(&self, offset: usize) -> usize {
        self.first_line + self.line_ends.partition_point(|&end| end <= offset)
    }

    fn stray(&mut self, text: &str) -> Node {
        text.clone_into(&mut self.stray);
        Node::Cell(Value::Stray)
    }

    fn number(&mut self, text: &str) -> Node {
        match text.parse::<f32>() {
            Ok(-1.0) => Node::Cell(Value::Blank),
            Ok(number @ 0.0..=9.0) if number == f32::from(number as u8) => Node::Cell(Value::of_number(number as u8)),
            _ => self.stray(text),
        }
    }

    fn report(&mut self, members: &Members, cause: Cause) {
        if !self.is_ignoring {
            self.finds.push(Err(cause.at(self.line_of(members.offset), 1)));
        }
    }

    /// Reads the 81 cells of `members`, unless they are mostly other numbers or words.
    fn grid(&mut self, members: &Members) {
        let Ok(values) = <&[Value; 81]>::try_from(&self.cells[members.start..]) else { return };
        let nulls = self.nulls - members.nulls;
        let has_zeros_as_digits = || {
            let blanks = values.iter().filter(|&&value| value == Value::Blank).count();
            (nulls + 1..=nulls + 9).contains(&blanks) && line::highest(values.iter().copied()) < 9
        };
        match value::puzzle(values) {
            _ if self.is_ignoring => {}
            Ok(_) if nulls > 0 && has_zeros_as_digits() => self.report(members, Cause::FromZero),
            Ok(puzzle) if variant::is_by_box(puzzle.givens()) => self.report(members, Cause::Boxes),
            Ok(puzzle) => self.finds.push(Ok(Entry::new(puzzle, self.line_of(members.offset)))),
            Err(_) if values.iter().filter(|value| value.is_cell()).count() < ALMOST_ALL => {}
            Err(_) => self.report(members, Cause::stray(&self.stray)),
        }
    }

    fn list_of_cells(&mut self, members: &Members) -> Node {
        let cells = &self.cells[members.start..];
        let count = cells.len();
        if count <= LARGER_SIZES[2] {
            return Node::Row(count as u16);
        }
        if count == 81 {
            self.grid(members);
        } else if 2 * cells.iter().filter(|value| value.is_cell()).count() > count {
            let size = variant::other_size(count, line::highest(cells.iter().copied()));
            self.report(members, size.map_or(Cause::Cells(count), Cause::Size));
        }
        self.cells.truncate(members.start);
        Node::Other
    }

    fn list_of_rows(&mut self, members: &Members) {
        let rows = members.rows;
        match members.odd_rows {
            _ if rows < FEWEST_ROWS => {}
            None if rows == 9 => self.grid(members),
            None => self.report(members, Cause::Rows(rows)),
            Some((width, count)) if width == rows && count == rows => self.report(members, Cause::Size(rows)),
            Some((width, count)) if 2 * count < rows => self.report(members, Cause::RowLength(width)),
            Some(_) => {}
        }
    }

    fn string(&mut self, text: &str, offset: usize) -> Node {
        if text.len() < 9 {
            match Value::of_word(text.trim()) {
                Value::Stray => {}
                value => {
                    self.stray.replace_range(.., text);
                    return Node::Cell(value);
                }
            }
        }
        let (line, start) = (self.line_of(offset), self.finds.len());
        if let Some(grid) = text.as_bytes().try_into().ok().and_then(line::plain) {
            if !self.is_ignoring {
                self.finds.push(Ok(Entry::new(grid.into(), line)));
            }
        } else if text.len() >= NEARLY_WHOLE && !self.is_ignoring {
            for found in (self.read_text)(text) {
                self.finds.push(found.map(|entry| Entry { line, ..entry }).map_err(|error| error.cause.at(line, 1)));
            }
        } else if text.len() >= 9 {
            let fields = field::of_string(text, &Census::of(text));
            if fields.len() >= 8 && field::are_cells(&fields) {
                self.cells.extend(fields.iter().map(|field| field.value));
                return Node::Row(fields.len() as u16);
            }
        }
        if self.finds.len() > start {
            Node::Other
        } else if let Some(mention) = variant::mention(text) {
            self.mention = Some(mention);
            Node::Variant
        } else if text.len() < 9 {
            self.stray(text)
        } else {
            Node::Other
        }
    }
}

/// The grammar.
impl Search<'_> {
    /// Reads the value that starts with the byte `next`.
    fn value(&mut self, next: u8, lexer: &mut SliceLexer) -> Result<Node, Error> {
        let offset = self.length - lexer.as_slice().len();
        match next {
            b'"' => Ok(self.string(&lexer.discarded().str_string()?, offset)),
            b'-' | b'0'..=b'9' => Ok(self.number(lexer.num_string().validated()?.0)),
            b'[' | b'{' if self.depth == DEEPEST => Err(Error::Depth),
            b'[' | b'{' => {
                let members = Members { offset, start: self.cells.len(), nulls: self.nulls, rows: 0, odd_rows: None };
                lexer.take_next();
                self.depth += 1;
                let node = if next == b'[' { self.list(members, lexer) } else { self.object(members, lexer) };
                self.depth -= 1;
                node
            }
            _ => {
                let flag = lexer.null_or_bool().ok_or(Expect::Value)?;
                self.nulls += usize::from(flag.is_none());
                Ok(flag.map_or(Node::Cell(Value::Blank), Node::Flag))
            }
        }
    }

    fn list(&mut self, mut members: Members, lexer: &mut SliceLexer) -> Result<Node, Error> {
        let (mut has_cells, mut has_others) = (false, false);
        lexer.seq(b']', Lex::ws_peek, |next, lexer| -> Result<(), Error> {
            if let Some((row, rest)) = usual::json_row(lexer.as_slice()) {
                *lexer = SliceLexer::new(rest);
                self.cells.extend(row);
                members.add_row(9);
                return Ok(());
            }
            // To ask whether a figure is a zero, as a parser of numbers does, costs more than all the rest.
            let node = if let [b'0'..=b'9', b',' | b']', ..] = lexer.as_slice() {
                lexer.take_next();
                Node::Cell(Value::of_number(next - b'0'))
            } else {
                self.value(next, lexer)?
            };
            match node {
                Node::Cell(value) => {
                    self.cells.push(value);
                    has_cells = true;
                }
                Node::Row(width) => members.add_row(width.into()),
                Node::Flag(_) | Node::Variant | Node::Other => has_others = true,
            }
            Ok(())
        })?;
        if members.rows == 0 && !has_others {
            return Ok(self.list_of_cells(&members));
        }
        if !has_cells && !has_others {
            self.list_of_rows(&members);
        }
        self.cells.truncate(members.start);
        Ok(Node::Other)
    }

    fn object(&mut self, mut members: Members, lexer: &mut SliceLexer) -> Result<Node, Error> {
        let (first_found, was_ignoring) = (self.finds.len(), self.is_ignoring);
        let (mut digit, mut is_given, mut has_place, mut is_empty, mut variant) = (None, true, false, true, None);
        lexer.seq(b'}', Lex::ws_peek, |_, lexer| -> Result<(), Error> {
            lexer.expect(Lex::ws_peek, b'"').ok_or(Expect::String)?;
            let key = lexer.str_string()?;
            lexer.expect(Lex::ws_peek, b':').ok_or(Expect::Colon)?;
            self.is_ignoring = was_ignoring || is_one_of(&key, IGNORED_KEYS);
            let node = self.value(lexer.ws_peek().ok_or(Expect::Value)?, lexer)?;
            is_empty = false;
            has_place |= is_one_of(&key, PLACE_KEYS);
            match node {
                Node::Cell(value) if is_one_of(&key, DIGIT_KEYS) => digit = Some(value),
                Node::Flag(flag) if is_one_of(&key, GIVEN_KEYS) => is_given = flag,
                Node::Row(9) if !self.is_ignoring => members.add_row(9),
                Node::Row(width) => self.cells.truncate(self.cells.len() - usize::from(width)),
                Node::Variant => variant = variant.or(self.mention.and_then(|mention| mention.under_key(&key))),
                _ => {}
            }
            if !node.says_no()
                && let Some(mention) = variant::mention(&key)
            {
                variant = Some(Mention { is_sure: mention.is_sure || matches!(node, Node::Flag(true)), ..mention });
            }
            Ok(())
        })?;
        self.is_ignoring = was_ignoring;
        if members.rows == 9 {
            self.grid(&members);
        }
        self.cells.truncate(members.start);
        self.finds.keep_puzzles_from(first_found);
        if let Some(mention) = variant {
            self.finds.refuse_variant_from(first_found, mention);
        }
        Ok(match digit {
            _ if is_empty => Node::Cell(Value::Blank),
            Some(Value::Given(digit)) if !has_place && !is_given => Node::Cell(Value::Placed(digit)),
            Some(value) if !has_place => Node::Cell(value),
            _ => Node::Other,
        })
    }
}
