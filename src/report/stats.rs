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
    /// Counts solved rows of `file`. `line` gives the line of an outcome by its index.
    pub fn record(&mut self, outcomes: &[Outcome], file: &str, line: impl Fn(usize) -> u64) {
        let mut first = 0;
        // Easy puzzles start and finish in the lanes together, so neighbours often have the same figures.
        let figures =
            |outcome: &Outcome| (outcome.latency_ns(), outcome.guesses(), outcome.status());
        for alike in outcomes.chunk_by(|a, b| figures(a) == figures(b)) {
            let ((latency_ns, guesses, status), count) = (figures(&alike[0]), alike.len() as u64);
            self.statuses[status as usize] += count;
            self.guesses += guesses * count;
            self.without_guess += if guesses == 0 { count } else { 0 };
            self.latencies.record(latency_ns, count);
            if self.slowest.get(SLOWEST - 1).is_none_or(|last| latency_ns > last.latency_ns) {
                let slow = |index| Slow { file: file.to_owned(), line: line(index), latency_ns };
                self.add_slow((first..first + alike.len()).take(SLOWEST).map(slow));
            }
            first += alike.len();
        }
        self.rows += outcomes.len() as u64;
    }

    /// Counts rows that no solver saw, of which some are malformed.
    pub fn record_unsolved(&mut self, rows: usize, malformed: usize) {
        self.rows += rows as u64;
        self.statuses[Status::Malformed as usize] += malformed as u64;
    }

    pub fn merge(&mut self, other: &Self) {
        self.rows += other.rows;
        for (count, more) in self.statuses.iter_mut().zip(other.statuses) {
            *count += more;
        }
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
