//! The `unseen` command: it parses the arguments into a request, runs that, and chooses the exit code.

mod arguments;
mod error;
mod export_directory;
mod input;
mod output;
mod request;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use arguments::Command;
use error::CliError;

#[derive(Parser)]
#[command(name = "unseen", version, about = "How many new kinds would more data show?")]
enum Arguments {
    #[command(flatten)]
    Analysis(Box<Command>),
    /// Write the script that completes this command in a shell
    Completions { shell: Shell },
}

fn main() -> ExitCode {
    match run_command(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader of the pipe, such as `head`, needs no more.
        Err(CliError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed or full, the exit code is the only report that is left.
            let _ = writeln!(io::stderr(), "unseen: {error}");
            ExitCode::from(if matches!(error, CliError::Output(_)) { 1 } else { 2 })
        }
    }
}

fn run_command(arguments: Arguments) -> Result<(), CliError> {
    let text = match arguments {
        Arguments::Analysis(command) => command.into_request()?.execute()?,
        Arguments::Completions { shell } => generate_completions(shell),
    };
    Ok(writeln!(io::stdout(), "{}", text.trim_suffix('\n'))?)
}

fn generate_completions(shell: Shell) -> String {
    let mut script = vec![];
    clap_complete::generate(shell, &mut Arguments::command(), "unseen", &mut script);
    String::from_utf8_lossy_owned(script)
}
