//! Why a benchmark stops.

use std::io;

use crate::board::{Board, BoardKind};
use crate::cancel::Cancelled;
use crate::input::InputError;
use crate::run::Failure;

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
