//! The text around puzzles that could be mistaken for cells.

use std::ops::RangeInclusive;

use crate::format::text::{Census, Class};

/// What a spreadsheet writes in a cell whose formula failed.
const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];
/// A `#` before more figures than this starts a remark, and is not a puzzle's number.
const LONGEST_NUMBER: usize = 7;
/// What borders are drawn with.
const RULES: [char; 7] = ['-', '=', '~', '—', '─', '━', '═'];

/// A line that is drawn, or is only brackets, and has no digits or words.
pub fn is_border(text: &str, census: &Census) -> bool {
    let is_table_rule = text.starts_with(['┌', '├', '└', '╔', '╠', '╟', '╚', '┏', '┣', '┠', '┗']);
    if is_table_rule || text.starts_with("\\hline") && !census.has(Class::Ampersand) {
        return true;
    }
    let delimiters = census.count(Class::Comma) + census.count(Class::Semicolon) + census.count(Class::Tab);
    // Corners are sometimes drawn with an o.
    let has_words = || census.has(Class::Other) && text.contains(|c: char| c.is_alphanumeric() && c != 'o');
    if census.has(Class::Digit) || delimiters >= 8 || has_words() || text.contains(['0', 'x', 'X']) {
        return false;
    }
    if census.cells() == 0 && census.has(Class::Bracket) {
        return !text.contains(['"', '\'']);
    }
    let is_ruled = text.contains(RULES) || text.contains("**") || text.contains("__");
    is_ruled && !could_be_empty_row(text, census)
}

fn could_be_empty_row(text: &str, census: &Census) -> bool {
    if census.cells() != 9 || text.contains(['+', '=']) {
        return false;
    }
    let blanks = text.chars().filter(|&character| Class::of(character) == Class::Blank);
    blanks.clone().min() == blanks.max()
}

/// Simple Sudoku draws `*-----------*` around its grids.
pub fn is_starred_border(text: &str) -> bool {
    text.starts_with("*--") && text.ends_with("--*")
}

/// A date such as `1.10.2024` has nine characters that could all be cells.
pub fn is_date(text: &str) -> bool {
    let parts = || text.trim().split(['.', '-', '/']);
    text.contains("20")
        && parts().all(|part| part.parse::<u16>().is_ok())
        && parts().count() == 3
        && parts().any(|part| part.len() == 4 && part.starts_with("20"))
}

/// The place of the plus in a number such as `5.3007E+80`, which is all that a spreadsheet keeps of 81 digits.
pub fn rounded_puzzle(text: &str) -> Option<usize> {
    /// Each blank at the start of the puzzle takes one off.
    const EXPONENTS: RangeInclusive<u8> = 60..=80;
    let at = memchr::memchr(b'+', text.as_bytes())?;
    let exponent = text[at + 1..].get(..2)?.parse().ok()?;
    let mantissa = text[..at].strip_suffix(['E', 'e'])?;
    if EXPONENTS.contains(&exponent) && mantissa.ends_with(|c: char| c.is_ascii_digit()) { Some(at) } else { None }
}

/// What a line says, if it is a remark. `#12` is a number and `#DIV/0!` a spreadsheet's error.
pub fn remark(text: &str) -> Option<&str> {
    let Some(rest) = text.strip_prefix('#') else {
        return text.strip_prefix("//").map(|rest| rest.trim_start_matches(['/', '!']));
    };
    let word = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or(rest);
    let is_number = word.len() <= LONGEST_NUMBER && word.starts_with(|c: char| c.is_ascii_digit());
    if is_number || SPREADSHEET_ERRORS.contains(&word) { None } else { Some(rest) }
}

/// The line up to a remark, or up to the end of a row in LaTeX. On forums a `#` marks candidates.
pub fn without_remark(mut text: &str) -> &str {
    if memchr::memchr3(b'#', b'/', b'<', text.as_bytes()).is_some() {
        let starts_remark =
            |at: usize| text[..at].ends_with(' ') && !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if let Some((at, _)) = text.match_indices('#').find(|&(at, _)| starts_remark(at))
            && !text.trim_end().ends_with('|')
        {
            text = &text[..at];
        }
        for start in [" //", " /*"] {
            text = text.split_once(start).map_or(text, |(before, _)| before);
        }
        // An arrow points at a row, or in R gives one a name.
        if let Some((before, _)) = text.split_once(" <-")
            && !before.trim().chars().all(|character| character.is_alphabetic() || character == '_')
        {
            text = before;
        }
    }
    // MATLAB's sign that a list goes on.
    if let Some(row) = text.strip_suffix("; ...")
        && !row.contains('.')
    {
        text = row;
    }
    if memchr::memchr(b'\\', text.as_bytes()).is_some() {
        text = text.trim_start().strip_prefix("\\hline").unwrap_or(text);
        text = text.split_once("\\\\").map_or(text, |(row, _)| row);
    }
    text
}

/// The name in a line such as `[Puzzle]`.
pub fn section(text: &str) -> Option<&str> {
    const LONGEST_NAME: usize = 30;
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() < LONGEST_NAME;
    if is_name && !name.contains([',', '[']) { Some(name) } else { None }
}
