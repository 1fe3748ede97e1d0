//! Solving alone: all contenders take turns on the same puzzles, and must agree.

use std::path::{Path, PathBuf};
use std::time::Instant;

use ninefold::{Algorithm, Isa, Puzzle, Solver, Status};

use crate::boards;
use crate::peer::Peer;
use crate::{Result, median};

/// About what a chunk of a file holds.
const BATCH: usize = 2048;

pub fn compare(files: &[PathBuf], tdoku: Option<&Path>, first: bool, rounds: usize) -> Result<()> {
    let peers =
        Vec::from_iter([Peer::SudokuCrate].into_iter().chain(tdoku.map(Peer::tdoku).transpose()?));
    let mut own = Vec::new();
    for isa in [Isa::Avx512, Isa::Avx2, Isa::Portable] {
        own.extend(Solver::new().first(first).isa(isa).map(|solver| (isa.name(), solver)));
    }
    own.push(("single", Solver::new().first(first).algorithm(Algorithm::Single)));
    let names = peers.iter().map(Peer::name).chain(own.iter().map(|(name, _)| *name));
    println!("µs a puzzle, and the median ratio to the faster peer");
    println!("| set | {} |", Vec::from_iter(names).join(" | "));

    for file in files {
        let mut texts = Vec::new();
        boards::for_each(file, |text| {
            texts.push(text.to_vec());
            Ok(())
        })?;
        let puzzles = texts
            .iter()
            .map(|text| Ok(str::from_utf8(text)?.parse()?))
            .collect::<Result<Vec<Puzzle>>>()?;
        let round = || {
            let by_peers =
                peers.iter().map(|peer| time_peer(peer, &texts, if first { 1 } else { 2 }));
            let runs = Vec::from_iter(
                by_peers.chain(own.iter().map(|(_, solver)| time_own(solver, &puzzles))),
            );
            assert!(
                runs.iter().all(|run| run.1 == runs[0].1),
                "the solvers disagree on {}",
                file.display()
            );
            Vec::from_iter(runs.iter().map(|run| run.0 * 1e6 / texts.len() as f64))
        };
        let times = Vec::from_iter(std::iter::repeat_with(round).take(rounds + 1).skip(1));

        let of = |index: usize| median(times.iter().map(|round| round[index]));
        let faster =
            (0..peers.len()).min_by(|&a, &b| of(a).total_cmp(&of(b))).expect("there is a peer");
        let cells = (0..peers.len() + own.len()).map(|index| {
            match median(times.iter().map(|it| it[faster] / it[index])) {
                _ if index < peers.len() => format!("{:.2}", of(index)),
                ratio => format!("{:.3} ({ratio:.1}×)", of(index)),
            }
        });
        println!(
            "| {} | {} |",
            file.file_stem().unwrap_or_default().display(),
            Vec::from_iter(cells).join(" | ")
        );
    }
    Ok(())
}

/// The seconds that it took, and each puzzle's number of solutions up to the limit.
fn time_peer(peer: &Peer, puzzles: &[Vec<u8>], limit: usize) -> (f64, Vec<usize>) {
    let started = Instant::now();
    let counts = puzzles.iter().map(|puzzle| peer.solve(puzzle, limit).0).collect();
    (started.elapsed().as_secs_f64(), counts)
}

fn time_own(solver: &Solver, puzzles: &[Puzzle]) -> (f64, Vec<usize>) {
    let (mut seconds, mut counts) = (0.0, Vec::new());
    for batch in puzzles.chunks(BATCH) {
        let started = Instant::now();
        let outcomes = solver.solve_batch(batch);
        seconds += started.elapsed().as_secs_f64();
        for (puzzle, outcome) in batch.iter().zip(&outcomes) {
            assert!(
                outcome.solution().is_none_or(|solution| solution.solves(puzzle)),
                "wrong on {puzzle}"
            );
            counts.push(
                usize::from(outcome.solution().is_some())
                    + usize::from(outcome.status() == Status::Multiple),
            );
        }
    }
    (seconds, counts)
}
