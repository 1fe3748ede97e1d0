//! The `ninefold` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    let program = std::env::current_exe().unwrap_or_else(|_| "ninefold".into());
    ninefold::cli::run(std::env::args_os().skip(1), vec![program.into()]).into()
}
