//! `bench`: measures contenders in turns, on disguised puzzles, and checks every answer.

mod answers;
mod baseline;
mod command;
mod contender;
mod in_memory;
mod page;
mod process;
mod render;
mod results;
mod sizing;
mod trial;
mod whole_process;
mod workload;

use std::io;
use std::time::Duration;

pub use command::Args;
use contender::{Contender, Mode, Setup};
use process::Peer;
use results::BenchResults;
use trial::{Fault, FaultKind, Run, Trial};
use workload::{MOST_PUZZLES, Workload};

use crate::board::{Board, BoardKind};
use crate::cancel::{Cancelled, Interrupt};
use crate::input::{self, Input, InputError};
use crate::ops::Seed;
use crate::run::Failure;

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
    #[error("--puzzles: the limit for {1} is {0}")]
    TooManyPuzzles(u64, BoardKind),
    #[error("a bug in ninefold: {contender} is wrong about {puzzle}")]
    WrongAnswer { contender: String, puzzle: Board },
    #[error("--peer: cannot run `{program}`: {source}")]
    Peer { program: String, source: io::Error },
    #[error("cannot use a temporary file for a peer: {0}")]
    Scratch(#[from] io::Error),
    #[error("--baseline {path}: {cause}")]
    Baseline { path: String, cause: String },
    #[error("--fail-on-regression: no row could be compared with the baseline")]
    NothingCompared,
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
        let mut trials: Vec<_> =
            plan.contenders.iter().map(|_| Trial::new(workload.usual_count)).collect();
        // Round 0 warms up. Taking turns spreads changes in the machine's speed over the contenders.
        for round in 0..=plan.repeats {
            for (contender, trial) in plan.contenders.iter().zip(&mut trials) {
                observer.begin(done, runs, &contender.name());
                done += 1;
                match contender {
                    _ if trial.is_over => {}
                    Contender::InMemory(_) if round > 1 && trial.time_left(plan).is_zero() => {}
                    Contender::InMemory(setup) => {
                        workload.draw(trial.count, round);
                        let limit = plan.time_limit / (plan.repeats + 1);
                        trial.add(in_memory::run(*setup, &mut workload, limit, observer)?);
                    }
                    Contender::Peer(peer) | Contender::Process(_, peer) if round == 0 => {
                        whole_process::warm_up(peer, trial, &mut workload, plan, observer)?;
                    }
                    // Part of a process's run says nothing, so it may use all the time that is left.
                    Contender::Peer(peer) | Contender::Process(_, peer) => {
                        workload.draw(trial.count, round);
                        let limit = trial.time_left(plan);
                        trial.add(whole_process::run(peer, &mut workload, limit, observer)?);
                    }
                }
            }
        }
        results.add_set(input.name(), &workload, &plan.contenders, trials);
    }
    Ok(())
}
