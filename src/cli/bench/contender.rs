//! What can be measured.

use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use super::process::Peer;
use crate::message::text::counted;
use crate::{Algorithm, Isa, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Prove that the solution is the only one
    Unique,
    /// Stop at the first solution
    First,
}

/// One way to run ninefold.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub solver: Solver,
    pub mode: Mode,
    pub threads: usize,
}

impl Setup {
    pub fn new(solver: Solver, mode: Mode, threads: usize) -> Self {
        Self { solver: solver.first(mode == Mode::First), mode, threads }
    }

    /// The baselines use no vectors.
    pub fn isa(&self) -> Option<Isa> {
        let is_baseline =
            matches!(self.solver.chosen_algorithm(), Algorithm::Naive | Algorithm::Candidates);
        (!is_baseline).then(|| self.solver.chosen_isa())
    }

    /// Such as `lanes, avx2, 2 threads`.
    pub fn name(&self) -> String {
        let parts = [
            Some(self.solver.chosen_algorithm().to_string()),
            self.isa().map(|isa| isa.to_string()),
            (self.mode == Mode::First).then(|| "first".into()),
            Some(counted(self.threads as u64, "thread")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

pub enum Contender {
    InMemory(Setup),
    Peer(Peer),
    /// ninefold itself, timed as a peer is.
    Process(Setup, Peer),
}

impl Contender {
    pub fn own_process(setup: Setup, program: &[OsString]) -> Self {
        let (solver, isa) = (setup.solver.chosen_algorithm(), setup.solver.chosen_isa());
        let first = if setup.mode == Mode::First { "--first" } else { "" };
        let arguments = format!(
            "solve -q --columns puzzle,solution,status --solver {solver} --isa {isa} -t {} {first} {{input}}",
            setup.threads
        );
        let words: Vec<_> = arguments.split_whitespace().collect();
        let peer = Peer {
            name: format!("ninefold {}", setup.name()),
            command: program.iter().cloned().chain(words.iter().map(OsString::from)).collect(),
            text: format!("ninefold {}", words.join(" ")),
            is_ninefold: true,
        };
        Self::Process(setup, peer)
    }

    pub fn process(&self) -> Option<&Peer> {
        match self {
            Self::InMemory(_) => None,
            Self::Peer(peer) | Self::Process(_, peer) => Some(peer),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::InMemory(setup) => setup.name(),
            Self::Peer(peer) | Self::Process(_, peer) => peer.name.clone(),
        }
    }

    pub fn setup(&self) -> Option<Setup> {
        match *self {
            Self::InMemory(setup) | Self::Process(setup, _) => Some(setup),
            Self::Peer(_) => None,
        }
    }
}
