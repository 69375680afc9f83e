//! The command line.

mod args;
mod batch;
mod convert;
mod explain;
mod generate;
mod hatch;
mod layout;
mod man;
mod ordered;
mod output;
mod progress;
mod rate;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;

use self::args::{Arguments, Command};

/// The exit status. A run's status is the worst of its puzzles'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    Unsolvable = 1,
    Failed = 2,
}

/// Tells the user of a problem, if standard error is still there to take it.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "crosshatch: {message}");
}

pub fn run() -> Result<Status> {
    let result = match Arguments::of_process() {
        Ok(arguments) => dispatch(arguments),
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => help.print().map(|()| Status::Done).context("cannot write the output"),
    };
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    result.or_else(|error| if error.downcast_ref().is_some_and(is_closed) { Ok(Status::Done) } else { Err(error) })
}

fn dispatch(Arguments { puzzle, ascii, command }: Arguments) -> Result<Status> {
    let Some(command) = command else { return crate::tui::run(puzzle.as_deref(), ascii).map(|()| Status::Done) };
    ensure!(puzzle.is_none(), "the subcommand comes first, and the puzzle after it");
    let mut text = Vec::new();
    match command {
        Command::Hatch(options) => return batch::run(&options.input, &options),
        Command::Solve(options) => return batch::run(&options.input, &options),
        Command::Explain(options) => return batch::run(&options.input, &options),
        Command::Rate(options) => return batch::run(&options.input, &options),
        Command::Convert(options) => return batch::run(&options.input, &options),
        Command::Generate(options) => return options.run(),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Arguments::command(), "crosshatch", &mut text)
        }
        Command::Man => man::render(&mut text)?,
    }
    output::write(&text).map(|()| Status::Done)
}
