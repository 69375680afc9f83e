//! The `crosshatch` program.

use std::process::ExitCode;

use crosshatch::cli::{self, Status};

fn main() -> ExitCode {
    let status = cli::run().unwrap_or_else(|error| {
        cli::report(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}
