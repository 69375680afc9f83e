//! The arguments, and the ones that subcommands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::{convert, explain, generate, hatch, rate, solve};

pub const EXAMPLES: &str = "\
Examples:
  crosshatch                            resume your last game, or start the first
  crosshatch hard                       play the first unfinished hard puzzle
  crosshatch solve course/hard          print its solution
  crosshatch explain expert/1           read every step of a puzzle
  crosshatch rate master                rate a whole collection
  crosshatch generate --level hard      make a new puzzle

Exit status: 0 done, 1 some puzzle has no solution, 2 bad usage or unreadable input.";

/// A Sudoku tutor for the terminal: it draws and explains every deduction.
#[derive(Parser)]
#[command(name = "crosshatch", version, after_help = EXAMPLES)]
pub struct Arguments {
    /// A bundled name (easy, medium, hard, expert, master, course, hard/12), a file, - or the puzzle itself
    pub(super) puzzle: Option<OsString>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub(super) ascii: bool,
    #[command(subcommand)]
    pub(super) command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Fill in what cross-hatching alone can, or print ERROR at a contradiction
    Hatch(hatch::Hatch),
    /// Print a solution and the number of solutions
    Solve(solve::Solve),
    /// Explain each step to the solution
    Explain(explain::Explain),
    /// Print the rating, the level and the hardest technique
    Rate(rate::Rate),
    /// Make new puzzles
    Generate(generate::Generate),
    /// Write puzzles in another layout
    Convert(convert::Convert),
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct Input {
    /// A bundled name, a file, - for standard input, or the puzzle itself
    #[arg(default_value = "-")]
    pub puzzle: OsString,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Arguments {
    /// The program's arguments, of which a puzzle that starts with a `-` for a blank is not an option.
    pub(super) fn of_process() -> Result<Self, clap::Error> {
        let shield = |argument: OsString| match argument.to_str() {
            Some(text) if text.starts_with('-') && text.len() > 60 && !text.contains('=') => format!(" {text}").into(),
            _ => argument,
        };
        Self::try_parse_from(std::env::args_os().map(shield))
    }
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }
}

/// Parses one of `values` by its name, and lists the names in help and completions.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<T> = values.into_iter().collect();
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(move |text| {
        values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown name")
    })
}
