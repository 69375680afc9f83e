//! The puzzles that come with the program.

use crate::engine::Grid;
use crate::format::Reader;

/// A file of `puzzles/`, compiled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bundle {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! bundles {
    ($($name:literal),*) => {
        [$(Bundle { name: $name, text: include_str!(concat!("../puzzles/", $name, ".txt")) }),*]
    };
}

pub const BUNDLES: [Bundle; 6] = bundles!["course", "easy", "medium", "hard", "expert", "master"];

impl Bundle {
    /// The bundle that `hard` names, or the bundle and index that `hard/12` or `course/hard` does.
    pub fn find(name: &str) -> Option<(Self, Option<usize>)> {
        let first_part = name.split('/').next()?;
        let bundle = BUNDLES.into_iter().find(|known| known.name.eq_ignore_ascii_case(first_part))?;
        if first_part == name {
            return Some((bundle, None));
        }
        let index = bundle.titles().position(|title| title.eq_ignore_ascii_case(name))?;
        Some((bundle, Some(index)))
    }

    pub fn puzzles(self) -> Vec<Grid> {
        Reader::new(self.text.as_bytes()).flatten().map(|entry| *entry.puzzle.givens()).collect()
    }

    /// The index of the first puzzle that is not finished, or else 0.
    pub fn first_unfinished(self, is_finished: impl Fn(&Grid) -> bool) -> usize {
        self.puzzles().iter().position(|givens| !is_finished(givens)).unwrap_or(0)
    }

    pub fn title(self, index: usize) -> String {
        self.titles().nth(index).unwrap_or_else(|| self.name.to_owned())
    }

    /// The names that open its puzzles: a puzzle's own if a word follows it in the file, or else its number.
    fn titles(self) -> impl Iterator<Item = String> {
        let lines = self.text.lines().filter(|line| !line.starts_with('#'));
        (1..).zip(lines).map(move |(number, line)| match line.split_once(' ') {
            Some((_, own)) => format!("{}/{own}", self.name),
            None => format!("{}/{number}", self.name),
        })
    }
}
