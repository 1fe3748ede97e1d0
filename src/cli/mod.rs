//! The command line: flags in, a library call, an exit status out.

mod augment;
mod bench;
mod check;
mod count;
mod dedupe;
mod exit;
mod explain;
mod flags;
mod generate;
mod manual;
mod ranges;
mod rate;
mod select;
mod session;
mod solve;
mod stats;
mod terminal;
pub(crate) mod wording;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use self::bench::BenchError;
use self::exit::{Error, Exit};
use self::wording::as_flag;
use crate::message::Remediable;
use crate::run::Failure;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1M --seed 1 -o puzzles.csv
  ninefold solve puzzles.csv -o solutions.csv
  ninefold check predictions.csv --by source
  ninefold dedupe test.csv --against train.csv -o clean.csv

Exit status:
  0    every row got a verdict
  1    the run finished, but a row has a --fail-on status
  2    it could not run or finish
  130  it was interrupted";

/// Solves, rates, audits, generates and deduplicates Sudoku datasets on every core
#[derive(Parser)]
#[command(name = "ninefold", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's flags are built, which shortens start-up. A doc comment on a struct of
// flags would replace the description given here.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve puzzles, and prove that each solution is the only one
    Solve(solve::Args),
    /// Measure solvers, instruction sets and thread counts, and other programs beside them
    Bench(bench::Args),
    /// Audit a dataset, or score a model's answers; writes the rows that have a problem
    Check(check::Args),
    /// Count or list each puzzle's solutions
    Count(count::Args),
    /// Rate how hard each 9x9 puzzle is for a person, on Sudoku Explainer's scale
    Rate(rate::Args),
    /// Write the steps by which a person solves each 9x9 puzzle
    Explain(explain::Args),
    /// Make puzzles that have one solution
    Generate(generate::Args),
    /// Make random equivalent copies of puzzles and their answers
    Augment(augment::Args),
    /// Drop puzzles that are equivalent to an earlier one, or to one in another file
    Dedupe(dedupe::Args),
    /// Filter, sort, sample or split rows with all their columns, or only change the format
    #[command(visible_alias = "convert")]
    Select(select::Args),
    /// Show what is in a file: statuses, clues, duplicates, wrong answers and levels
    Stats(stats::Args),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

/// Runs the command that `arguments` name, and returns its exit status.
///
/// `program` starts this program again, which `bench --peer` needs.
pub fn run(arguments: impl IntoIterator<Item = OsString>, program: Vec<OsString>) -> u8 {
    let cli = match Cli::try_parse_from(["ninefold".into()].into_iter().chain(arguments)) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let result = match cli.command {
        Command::Solve(args) => args.run(),
        Command::Bench(args) => args.run(program),
        Command::Check(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Rate(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Augment(args) => args.run(),
        Command::Dedupe(args) => args.run(),
        Command::Select(args) => args.run(),
        Command::Stats(args) => args.run(),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    };
    match result {
        Ok(Exit::Success) => 0,
        Ok(Exit::Faults) => 1,
        Ok(Exit::Interrupted(signal)) => {
            // A shell's loop goes on after Ctrl-C unless the program has died of the signal.
            _ = signal_hook::low_level::emulate_default_handler(signal.into());
            128 + signal
        }
        Err(Error::Run(Failure::Output(error))) if error.is_closed_pipe() => 0,
        Err(error) => {
            terminal::print_error(&match error {
                Error::Run(failure) | Error::Bench(BenchError::Run(failure)) => {
                    failure.message().worded(as_flag)
                }
                Error::OtherFile(failure, wording) => failure.message().worded(wording),
                other => other.to_string(),
            });
            2
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_flags_are_consistent() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }

    #[test]
    fn a_command_keeps_its_description_when_its_flags_are_built() {
        for mut command in
            <super::Cli as clap::CommandFactory>::command().get_subcommands().cloned()
        {
            let listed = command.get_about().cloned();
            command.build();
            assert!(listed.is_some());
            assert_eq!(command.get_about(), listed.as_ref());
        }
    }
}
