//! Measures ninefold beside other solvers. docs/performance.md gives the commands.

mod boards;
mod chart;
mod memory;
mod peer;
mod race;

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use clap::Parser;
use peer::Peer;
use sudoku::Sudoku;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
enum Command {
    /// Compare the solvers in memory, on one thread
    Memory {
        files: Vec<PathBuf>,
        /// tdoku as a shared library
        #[arg(long)]
        tdoku: Option<PathBuf>,
        /// Stop at the first solution
        #[arg(long)]
        first: bool,
        #[arg(long, default_value_t = 9)]
        rounds: usize,
    },
    /// Time whole commands in turns, and compare each with the first
    Race {
        commands: Vec<String>,
        /// Where their standard output goes
        #[arg(long, default_value = "/dev/null")]
        stdout: PathBuf,
        #[arg(long, default_value_t = 15)]
        rounds: usize,
    },
    /// Be a peer's whole process: write `puzzle,solution,count` for each puzzle
    Solve {
        file: PathBuf,
        /// tdoku as a shared library, to use instead of the `sudoku` crate
        #[arg(long)]
        tdoku: Option<PathBuf>,
        /// Stop at this many solutions
        #[arg(long, default_value_t = 2)]
        limit: usize,
    },
    /// Write puzzles from the `sudoku` crate's generator
    Generate { count: usize },
    /// Draw the table of jobs in docs/performance.md as SVG
    Chart { page: PathBuf },
    /// Write random boards of 8 to 20 clues that do not clash
    Sparse { count: usize },
}

fn main() -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
    match Command::parse() {
        Command::Memory { files, tdoku, first, rounds } => {
            memory::compare(&files, tdoku.as_deref(), first, rounds)?
        }
        Command::Race { commands, stdout, rounds } => race::compare(&commands, &stdout, rounds)?,
        Command::Solve { file, tdoku, limit } => {
            let peer = tdoku.as_deref().map_or(Ok(Peer::SudokuCrate), Peer::tdoku)?;
            boards::for_each(&file, |puzzle| {
                let (count, solution) = peer.solve(puzzle, limit);
                [puzzle, b",", &solution].iter().try_for_each(|part| out.write_all(part))?;
                writeln!(out, ",{count}")
            })?;
        }
        Command::Generate { count } => {
            (0..count).try_for_each(|_| writeln!(out, "{}", Sudoku::generate().to_str_line()))?;
        }
        Command::Chart { page } => {
            out.write_all(chart::of_table(&std::fs::read_to_string(page)?).as_bytes())?
        }
        Command::Sparse { count } => {
            boards::sparse().take(count).try_for_each(|board| writeln!(out, "{board}"))?
        }
    }
    Ok(out.flush()?)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
