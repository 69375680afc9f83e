//! The command line.

mod args;
mod batch;
mod convert;
mod explain;
mod generate;
mod hatch;
mod layout;
mod ordered;
mod output;
mod progress;
mod rate;
mod solve;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser};

pub use args::Arguments;
use args::Command;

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
    let arguments = Arguments::parse();
    let result = match arguments.command {
        None => crate::tui::run(arguments.puzzle.as_deref(), arguments.ascii).map(|()| Status::Done),
        Some(Command::Hatch(options)) => batch::run(&options.input, &options),
        Some(Command::Solve(options)) => batch::run(&options.input, &options),
        Some(Command::Explain(options)) => batch::run(&options.input, &options),
        Some(Command::Rate(options)) => batch::run(&options.input, &options),
        Some(Command::Convert(options)) => batch::run(&options.input, &options),
        Some(Command::Generate(options)) => options.run(),
        Some(Command::Completions { shell }) => print(|out| {
            clap_complete::generate(shell, &mut Arguments::command(), "crosshatch", out);
            Ok(())
        }),
        Some(Command::Man) => print(man_page),
    };
    let closed = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    result.or_else(|error| if closed(&error) { Ok(Status::Done) } else { Err(error) })
}

fn print(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Status> {
    let mut text = Vec::new();
    render(&mut text)?;
    output::write(&text).map(|()| Status::Done)
}

/// One page, with each subcommand's options as a section.
fn man_page(out: &mut Vec<u8>) -> io::Result<()> {
    let command = Arguments::command();
    clap_mangen::Man::new(command.clone()).render(out)?;
    for subcommand in command.get_subcommands().filter(|subcommand| subcommand.get_arguments().count() > 0) {
        let mut section = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut section)?;
        let heading = format!(".SH \"OPTIONS OF {}\"", subcommand.get_name().to_uppercase());
        out.extend(String::from_utf8_lossy(&section).replace(".SH OPTIONS", &heading).bytes());
    }
    Ok(())
}
