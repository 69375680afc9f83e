//! The `--format` values, and grids written in them.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;

use clap::builder::TypedValueParser;

use super::args::one_of;
use super::output::Answers;
use crate::engine::{Puzzle, rate};
use crate::format::{self, svg::Figure};

/// Whether a person, and not a program, reads standard output.
pub static FOR_PEOPLE: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Line,
    Grid,
    Boxed,
    Marks,
    Json,
    Svg,
}

impl Format {
    pub const ALL: &[Self] = &[Self::Line, Self::Grid, Self::Boxed, Self::Marks, Self::Json, Self::Svg];

    pub fn parser(offered: &[Self]) -> impl TypedValueParser<Value = Self> + use<> {
        one_of(offered.to_vec(), |format| ["line", "grid", "boxed", "marks", "json", "svg"][format as usize])
    }

    /// The format asked for, or else the one that suits whoever reads.
    pub fn or_default(asked: Option<Self>) -> Self {
        asked.unwrap_or(if *FOR_PEOPLE { Self::Boxed } else { Self::Line })
    }

    /// Writes a puzzle's givens; `marks` writes its whole position.
    pub fn write(self, puzzle: &Puzzle, out: &mut Answers) {
        let givens = puzzle.givens();
        match self {
            Self::Line => {
                out.text.extend_from_slice(&givens.to_ascii());
                out.text.push(b'\n');
            }
            Self::Grid => out.block(&format::spaced(givens)),
            Self::Boxed => out.block(&format::boxed(givens)),
            Self::Marks => out.block(&format::marks(&puzzle.board())),
            Self::Json => out.json(&givens.rows()),
            Self::Svg => out.figure(|| {
                let caption = rate(puzzle).map(|grade| format!("{}, {}", grade.level(), grade.rating));
                Figure { givens: *givens, grid: *puzzle.grid(), caption: caption.unwrap_or_default() }
            }),
        }
    }

    /// Writes what stands in for a puzzle that could not be read.
    pub fn write_error(self, line: &str, error: &str, out: &mut Answers) {
        match self {
            // On a terminal the message on standard error is the line.
            Self::Line if *FOR_PEOPLE => {}
            Self::Line => out.line(line),
            Self::Json => out.json(&serde_json::json!({ "error": error })),
            Self::Grid | Self::Boxed | Self::Marks => out.block("error\n"),
            Self::Svg => {}
        }
    }
}
