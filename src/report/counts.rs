//! The counts that each worker keeps, and that are merged at the end.

use std::time::Duration;

use super::Latencies;
use super::notable::{NotableRows, Origin};
use crate::{Outcome, Status};

#[derive(Clone, Debug, Default)]
pub struct RunCounts {
    pub rows: u64,
    pub statuses: [u64; Status::ALL.len()],
    pub skipped_lines: u64,
    pub rows_with_extra_fields: u64,
    pub losses: u64,
    pub input_bytes: u64,
    pub rows_written: u64,
    pub escaped_cells: u64,
    pub guesses: u64,
    pub without_guess: u64,
    pub latencies: Latencies,
    pub notable: NotableRows,
}

impl RunCounts {
    /// Counts the solved rows of one task.
    pub fn record(&mut self, outcomes: &[Outcome], origin: &Origin) {
        let (before, mut first) = (self.statuses, 0);
        let mut thresholds = self.notable.thresholds(origin.task);
        // Easy puzzles start and finish in the lanes together, so neighbours often have the same figures.
        let figures =
            |outcome: &Outcome| (outcome.latency_ns(), outcome.guesses(), outcome.status());
        for alike in outcomes.chunk_by(|a, b| figures(a) == figures(b)) {
            let ((latency_ns, guesses, status), count) = (figures(&alike[0]), alike.len() as u64);
            self.statuses[status as usize] += count;
            self.guesses += guesses * count;
            self.without_guess += if guesses == 0 { count } else { 0 };
            self.latencies.record(latency_ns, count);
            if thresholds.admit(&alike[0]) {
                self.notable.rank(alike, first, origin);
                thresholds = self.notable.thresholds(origin.task);
            }
            first += alike.len();
        }
        let has = |status: Status| self.statuses[status as usize] > before[status as usize];
        if has(Status::Invalid) {
            self.notable.find_invalid(outcomes, origin);
        }
        if has(Status::Multiple) {
            self.notable.find_multiple(outcomes, origin);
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
        self.rows_with_extra_fields += other.rows_with_extra_fields;
        self.losses += other.losses;
        self.input_bytes += other.input_bytes;
        self.rows_written += other.rows_written;
        self.escaped_cells += other.escaped_cells;
        self.guesses += other.guesses;
        self.without_guess += other.without_guess;
        self.latencies.merge(&other.latencies);
        self.notable.merge(&other.notable);
    }
}

/// The CPU time that each stage has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct CpuTimes {
    pub reader: Duration,
    pub workers: Duration,
    pub writer: Duration,
}
