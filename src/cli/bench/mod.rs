//! `bench`: measures contenders in turns, on disguised puzzles, and checks every answer.

mod command;
mod contender;
mod in_memory;
mod process;
mod render;
mod results;
mod workload;

use std::io;
use std::time::{Duration, Instant};

pub use command::Args;
use contender::{Contender, Mode, Setup};
use process::Peer;
use results::{BenchResults, PeerFault, Trial};
use workload::{MOST_PUZZLES, Workload};

use crate::Puzzle;
use crate::input::{self, Input, InputError};
use crate::ops::Seed;
use crate::stream::Failure;
use crate::sync::cancel::{Cancelled, Interrupt};

pub struct BenchPlan {
    pub contenders: Vec<Contender>,
    pub repeats: u32,
    /// At most [`MOST_PUZZLES`].
    pub puzzles: Option<u64>,
    /// For one contender on one set.
    pub time_limit: Duration,
    pub seed: Seed,
    pub reading: input::Options,
}

/// Follows a benchmark from the calling thread.
pub trait BenchObserver {
    fn warn(&mut self, message: &str);
    /// Run number `done` of `total` is about to start.
    fn begin(&mut self, done: u64, total: u64, what: &str);
    /// Says whether the benchmark should stop.
    fn interrupt(&self) -> Interrupt;

    fn check(&self) -> Result<(), BenchError> {
        if self.interrupt()() { Err(Cancelled.into()) } else { Ok(()) }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(transparent)]
    Run(#[from] Failure),
    #[error("{0}: it holds no puzzles to measure with")]
    NoPuzzles(String),
    #[error("a bug in ninefold: {contender} is wrong about {puzzle}")]
    WrongAnswer { contender: String, puzzle: Puzzle },
    #[error("--peer: cannot run `{program}`: {source}")]
    Peer { program: String, source: io::Error },
    #[error("cannot use a temporary file for a peer: {0}")]
    Scratch(#[from] io::Error),
    #[error("--baseline {path}: {cause}")]
    Baseline { path: String, cause: String },
}

impl From<Cancelled> for BenchError {
    fn from(cancelled: Cancelled) -> Self {
        Self::Run(cancelled.into())
    }
}

impl From<InputError> for BenchError {
    fn from(error: InputError) -> Self {
        Self::Run(error.into())
    }
}

/// Adds a set to `results` for each input.
pub fn run(
    plan: &BenchPlan,
    inputs: &[Input],
    results: &mut BenchResults,
    observer: &mut dyn BenchObserver,
) -> Result<(), BenchError> {
    let runs = inputs.len() as u64 * u64::from(plan.repeats + 1) * plan.contenders.len() as u64;
    let mut done = 0;
    for input in inputs {
        let mut workload = Workload::load(input, plan, observer)?;
        let mut trials: Vec<Trial> = plan.contenders.iter().map(|_| Trial::default()).collect();
        let started = Instant::now();
        // Round 0 warms up. Taking turns spreads the machine's moods evenly over the contenders.
        for round in 0..=plan.repeats {
            workload.disguise(plan.seed, round);
            for (contender, trial) in plan.contenders.iter().zip(&mut trials) {
                observer.begin(done, runs, &contender.name());
                done += 1;
                let run = match contender {
                    _ if trial.is_over => continue,
                    Contender::InMemory(setup) => {
                        let limit = plan.time_limit / (plan.repeats + 1);
                        in_memory::run(*setup, &mut workload, limit, observer)?
                    }
                    // Part of a process's run says nothing, so it gets fewer whole runs instead.
                    Contender::Peer(peer) | Contender::Process(_, peer) => peer.run(
                        &mut workload,
                        plan.time_limit.saturating_sub(trial.spent),
                        observer,
                    )?,
                };
                trial.add(run, started.elapsed());
            }
        }
        results.add_set(input.name(), workload.puzzles.len(), &plan.contenders, trials);
    }
    Ok(())
}

/// One timed run.
#[derive(Default)]
struct Run {
    time: Duration,
    /// The puzzles that it finished, which are not all if the time limit `was_cut` it.
    puzzles: usize,
    was_cut: bool,
    is_checked: bool,
    fault: Option<PeerFault>,
    stats: Option<crate::report::Stats>,
}
