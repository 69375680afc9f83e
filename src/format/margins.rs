//! The text around puzzles that could be mistaken for cells.

use super::field;

/// An empty line, or one that is drawn and has no digits or words.
pub fn is_border(text: &str) -> bool {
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
pub fn is_date(text: &str) -> bool {
    let parts = || text.trim().split(['.', '-', '/']);
    parts().all(|part| part.parse::<u16>().is_ok())
        && parts().count() == 3
        && parts().any(|part| part.len() == 4 && part.starts_with("20"))
}

/// `#12` is a number and `#DIV/0!` a spreadsheet's error, but any other `#` starts a remark.
pub fn is_remark(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let word = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or(rest);
    let is_number = word.len() < 8 && word.starts_with(|c: char| c.is_ascii_digit());
    !is_number && !["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"].contains(&word)
}

/// The line up to a remark. A `#` before a digit marks candidates on forums.
pub fn without_remark(text: &str) -> &str {
    if !text.contains(['#', '/', '<']) {
        return text;
    }
    let hash = text
        .match_indices('#')
        .find(|&(at, _)| !text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && text[..at].ends_with(' '));
    let text = hash.filter(|_| !text.trim_end().ends_with('|')).map_or(text, |(at, _)| &text[..at]);
    [" //", " <-"].into_iter().fold(text, |text, start| text.split(start).next().unwrap_or(text))
}

pub fn mentions_solution(text: &str) -> bool {
    let text = text.to_lowercase();
    ["solution", "solved", "answer"].iter().any(|word| text.contains(word))
}
