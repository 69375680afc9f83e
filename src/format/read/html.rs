//! The rows of an HTML table, however its tags are spread over lines.

use crate::format::text::is_one_of;

/// More than any row of a puzzle holds. The rest of a longer one is dropped.
const LONGEST_ROW: usize = 1000;

/// The table row that is being gathered.
#[derive(Default)]
pub struct Table {
    /// Its line, and the text of each cell so far with a tab before it.
    row: Option<(usize, String)>,
}

/// What a table gives.
pub enum Part {
    /// A row that starts on this line, with tabs between its cells.
    Row(usize, String),
    End,
}

/// The text before each tag and the tag's contents, and then the text after the last with an empty tag.
fn tags(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (before, rest) = text.split_once('<').unwrap_or((text, ""));
        let tag;
        (tag, text) = rest.split_once('>').unwrap_or((rest, ""));
        Some((before, tag))
    })
}

fn name(tag: &str) -> &str {
    tag.split(char::is_whitespace).next().unwrap_or(tag).trim_end_matches('/')
}

/// Whether a line has a tag, and not just a `<`.
pub fn has_tag(text: &str) -> bool {
    text.ends_with('>')
        && text.contains('<')
        && tags(text).any(|(_, tag)| tag.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic()))
}

/// What a line says between its tags.
pub fn without_tags(text: &str) -> String {
    tags(text).flat_map(|(before, _)| [before, " "]).collect()
}

impl Table {
    #[inline]
    pub fn is_open(&self) -> bool {
        self.row.is_some()
    }

    pub fn wants(&self, text: &str) -> bool {
        self.is_open()
            || (memchr::memchr(b'<', text.as_bytes()).is_some()
                && tags(text).any(|(_, tag)| is_one_of(name(tag), &["tr", "/table"])))
    }

    /// Takes the next line. `<tr><td>5</td><td></td>` on one line and `<td>3</td></tr>` on the next give the row
    /// `5\t\t3`, which is then read as a spreadsheet's would be.
    pub fn read(&mut self, line: usize, text: &str, mut take: impl FnMut(Part)) {
        for (before, tag) in tags(text) {
            self.write(&before.replace("&nbsp;", " ").replace('\t', " "));
            let name = name(tag);
            if is_one_of(name, &["td", "th"]) {
                self.write("\t");
            } else if is_one_of(name, &["input"]) {
                let value = tag.split_once("value=").map_or("", |(_, rest)| rest);
                self.write(value.split_inclusive(['"', '\'']).nth(1).unwrap_or(""));
            } else if is_one_of(name, &["tr", "/tr", "/table"]) {
                if let Some((line, row)) = self.row.take() {
                    take(Part::Row(line, row.split_once('\t').map_or("", |(_, cells)| cells).to_owned()));
                }
                if is_one_of(name, &["tr"]) {
                    self.row = Some((line, String::new()));
                } else if is_one_of(name, &["/table"]) {
                    take(Part::End);
                }
            }
        }
    }

    fn write(&mut self, text: &str) {
        let text = text.trim_matches(' ');
        if let Some((_, row)) = &mut self.row
            && row.len() + text.len() <= LONGEST_ROW
        {
            row.push_str(text);
        }
    }
}
