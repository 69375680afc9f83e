//! The signs that some text is not a classic puzzle.

use crate::engine::{Cell, Grid, House, HouseSet, Puzzle};
use crate::format::position::is_proper;

pub const JIGSAW: &str = "jigsaw regions";
pub const LETTERED: &str = "jigsaw regions or killer cages";
const KILLER: &str = "killer cages";
const DIAGONAL: &str = "diagonal";

/// A word, the variant that it names, and whether that is all it could mean.
const NAMES: [(&str, &str, bool); 22] = [
    ("jigsaw", JIGSAW, true),
    ("squiggly", JIGSAW, true),
    ("nonomino", JIGSAW, true),
    ("irregular", JIGSAW, false),
    ("regions", JIGSAW, false),
    ("killer", KILLER, false),
    ("killersudoku", KILLER, true),
    ("killercage", KILLER, true),
    ("cage", KILLER, false),
    ("cages", KILLER, true),
    ("diagonal", DIAGONAL, false),
    ("diagonals", DIAGONAL, false),
    ("sudokux", DIAGONAL, true),
    ("xsudoku", DIAGONAL, true),
    ("windoku", "windoku", true),
    ("hyper", "windoku", false),
    ("samurai", "samurai", false),
    ("thermo", "thermometers", true),
    ("thermometer", "thermometers", true),
    ("kropki", "kropki dots", true),
    ("antiknight", "anti-knight", true),
    ("antiking", "anti-king", true),
];
/// Beside one of these, "killer" or "diagonal" is about the rules.
const ABOUT_RULES: &[&str] = &["sudoku", "variant", "type", "kind", "rules", "constraint", "constraints"];
/// Beside one of these it is not.
const NOT_ABOUT_RULES: &[&str] = &["symmetry", "symmetric", "symmetrical", "level", "difficulty"];
/// The X in "Sudoku X-Wing" is no variant.
const X_TECHNIQUES: &[&str] = &["wing", "wings", "chain", "chains", "cycle", "cycles"];
/// A longer text is prose, which may speak of variants in passing.
const MOST_WORDS_IN_HEADING: usize = 10;
/// The rest of a long line is not looked at.
const MOST_WORDS: usize = 100;

/// A variant that some words name.
#[derive(Clone, Copy)]
pub struct Mention {
    pub name: &'static str,
    /// Whether the words can only be the heading of such a puzzle.
    pub is_sure: bool,
}

impl Mention {
    /// A puzzle with one solution needs no other rules, so a word in passing does not count against it.
    pub fn applies_to(self, puzzle: &Puzzle) -> bool {
        self.is_sure || !is_proper(puzzle)
    }

    /// The mention as the value of a JSON key, which says whether it is a "type" or just a "symmetry".
    pub fn under_key(self, key: &str) -> Option<Self> {
        if has_word(key, NOT_ABOUT_RULES) {
            return None;
        }
        Some(Self { is_sure: self.is_sure || has_word(key, ABOUT_RULES), ..self })
    }

    pub fn in_passing(self) -> Self {
        Self { is_sure: false, ..self }
    }
}

fn words(text: &str) -> impl Iterator<Item = &[u8]> + Clone {
    text.as_bytes().split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty()).take(MOST_WORDS)
}

pub fn has_word(text: &str, names: &[&str]) -> bool {
    words(text).any(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes())))
}

pub fn mention(text: &str) -> Option<Mention> {
    let mut previous: &[u8] = b"";
    let &(_, name, is_plain) = words(text).find_map(|word| {
        let before = std::mem::replace(&mut previous, word);
        NAMES.iter().find(|(spelling, ..)| spells(spelling, b"", word) || spells(spelling, before, word))
    })?;
    let has = |names| has_word(text, names);
    if has(NOT_ABOUT_RULES) || (name == DIAGONAL && has(X_TECHNIQUES)) {
        return None;
    }
    let is_heading = words(text).count() <= MOST_WORDS_IN_HEADING;
    Some(Mention { name, is_sure: is_heading && (is_plain || has(ABOUT_RULES)) })
}

/// Whether two words, run together, are `spelling`.
fn spells(spelling: &str, first: &[u8], second: &[u8]) -> bool {
    if spelling.len() != first.len() + second.len() {
        return false;
    }
    let (start, end) = spelling.as_bytes().split_at(first.len());
    start.eq_ignore_ascii_case(first) && end.eq_ignore_ascii_case(second)
}

/// What a grid that numbers each cell's region describes.
#[derive(Clone, Copy, PartialEq)]
pub enum Map {
    Boxes,
    Jigsaw,
}

/// Whether a grid holds nine of each of nine numbers, standing together as they never do in a puzzle.
pub fn map(grid: &Grid) -> Option<Map> {
    /// Nine cells in one piece touch each other at least eight times.
    const FEWEST_JOINS: usize = 9 * 8;
    let numbers = &grid.0;
    let count = |number: u8| numbers.iter().map(|&other| u8::from(other == number)).sum::<u8>();
    if !matches!(grid.blanks(), 0 | 9) || !(1..=9).all(|number| matches!(count(number), 0 | 9)) {
        return None;
    }
    let across = (0..80).filter(|&index| index % 9 < 8 && numbers[index] == numbers[index + 1]).count();
    let down = (0..72).filter(|&index| numbers[index] == numbers[index + 9]).count();
    if across + down < FEWEST_JOINS {
        None
    } else if Cell::all().all(|cell| grid.get(cell) == grid.get(cell.block().members()[0])) {
        Some(Map::Boxes)
    } else {
        Some(Map::Jigsaw)
    }
}

/// Whether the 81 numbers are 27 givens such as `147`, which is row 1, column 4, digit 7.
pub fn is_triples(grid: &Grid) -> bool {
    let (triples, _) = grid.0.as_chunks();
    let mut is_taken = [[false; 10]; 10];
    let all_differ = triples.iter().all(|&[row, column, digit]| {
        digit != 0 && !std::mem::replace(&mut is_taken[usize::from(row)][usize::from(column)], true)
    });
    all_differ && grid.clashes().next().is_some()
}

/// Whether the nine rows are really the nine boxes: they clash as they stand, and make a proper puzzle as boxes.
pub fn is_by_box(grid: &Grid) -> bool {
    // Rows and boxes only change places, so the clash is in a column.
    let (mut seen, mut repeated) = ([0u16; 9], 0);
    for row in grid.0.as_chunks::<9>().0 {
        for (seen, &number) in seen.iter_mut().zip(row) {
            repeated |= *seen & 1 << number;
            *seen |= 1 << number;
        }
    }
    let only_blanks_repeat = repeated <= 1;
    if only_blanks_repeat {
        return false;
    }
    let mut by_box = Grid::EMPTY;
    for (meant, written) in HouseSet::BOXES.iter().flat_map(House::cells).zip(Cell::all()) {
        by_box.set(meant, grid.get(written));
    }
    is_proper(&by_box.into())
}

/// The size of the smaller or larger grid that has this many cells, with no digit above `highest`.
pub fn other_size(cells: usize, highest: u8) -> Option<usize> {
    [4, 6, 12, 16, 25].into_iter().find(|&size| size * size == cells && usize::from(highest) <= size)
}
