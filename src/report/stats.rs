//! The counts that each worker keeps, and that are merged at the end.

use serde::{Deserialize, Serialize};

use super::Latencies;
use crate::{Outcome, Status};

const SLOWEST: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub rows: u64,
    pub statuses: [u64; Status::ALL.len()],
    pub skipped_lines: u64,
    pub input_bytes: u64,
    pub rows_written: u64,
    pub escaped_cells: u64,
    pub guesses: u64,
    pub without_guess: u64,
    pub latencies: Latencies,
    /// From the slowest down.
    pub slowest: Vec<Slow>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slow {
    pub file: String,
    pub line: u64,
    pub latency_ns: u64,
}

impl Stats {
    #[inline]
    pub fn record(&mut self, file: &str, line: u64, outcome: &Outcome) {
        self.rows += 1;
        self.statuses[outcome.status() as usize] += 1;
        self.guesses += outcome.guesses();
        self.without_guess += u64::from(outcome.guesses() == 0);
        let latency_ns = outcome.latency_ns();
        self.latencies.record(latency_ns);
        if self.slowest.get(SLOWEST - 1).is_none_or(|last| latency_ns > last.latency_ns) {
            self.add_slow([Slow { file: file.to_owned(), line, latency_ns }]);
        }
    }

    /// Counts a row that no solver saw.
    #[inline]
    pub fn record_unsolved(&mut self, is_malformed: bool) {
        self.rows += 1;
        self.statuses[Status::Malformed as usize] += u64::from(is_malformed);
    }

    pub fn merge(&mut self, other: &Self) {
        self.rows += other.rows;
        self.statuses.iter_mut().zip(other.statuses).for_each(|(count, more)| *count += more);
        self.skipped_lines += other.skipped_lines;
        self.input_bytes += other.input_bytes;
        self.rows_written += other.rows_written;
        self.escaped_cells += other.escaped_cells;
        self.guesses += other.guesses;
        self.without_guess += other.without_guess;
        self.latencies.merge(&other.latencies);
        self.add_slow(other.slowest.iter().cloned());
    }

    #[cold]
    fn add_slow(&mut self, rows: impl IntoIterator<Item = Slow>) {
        self.slowest.extend(rows);
        self.slowest.sort_by_key(|slow| std::cmp::Reverse(slow.latency_ns));
        self.slowest.truncate(SLOWEST);
    }
}
