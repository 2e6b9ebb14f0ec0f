//! The `craftdex` command line. It uses only the library's public API.

mod args;
mod batch;
mod books;
mod commands;
mod holdings;
mod json;
mod play;
mod text;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Success = 0,
    /// No match, or findings.
    Negative = 1,
    /// The errors have been told already.
    Failed = 2,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            error.to_string().lines().for_each(text::warn);
            return ExitCode::from(Outcome::Failed as u8);
        }
    };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = run(cli.command, &mut out).and_then(|outcome| Ok(out.flush().map(|()| outcome)?));
    ExitCode::from(outcome.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Outcome::Success;
        }
        text::warn(format_args!("error: {error:#}"));
        Outcome::Failed
    }) as u8)
}

fn run(command: Command, out: &mut impl Write) -> anyhow::Result<Outcome> {
    match command {
        Command::Compile(args) => commands::compile::run(&args, out),
        Command::Inspect(args) => commands::inspect::run(&args, out),
        Command::Match(args) => commands::matching::run(&args, out),
        Command::CanMake(args) => commands::can_make::run(&args, out),
        Command::Preview(args) => commands::preview::run(&args, out),
        Command::Check(args) => commands::check::run(&args, out),
        Command::Play(args) => play::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "craftdex", &mut script);
            Ok(out.write_all(&script).map(|()| Outcome::Success)?)
        }
    }
}
