//! What a benchmark measures.

use std::time::Duration;

use super::contender::Contender;
use crate::input;
use crate::ops::Seed;

pub struct BenchPlan {
    pub contenders: Vec<Contender>,
    pub repeats: u32,
    /// At most [`MOST_PUZZLES`](super::workload::MOST_PUZZLES).
    pub puzzles: Option<u64>,
    /// For one contender on one set.
    pub time_limit: Duration,
    pub seed: Seed,
    pub reading: input::Options,
}
