//! What a run measured, and one renderer for each format.

mod append;
mod audit;
#[cfg(feature = "cli")]
pub mod chart;
mod counts;
#[cfg(feature = "cli")]
pub mod hgrm;
#[cfg(feature = "cli")]
pub mod html;
pub mod json;
mod latency;
#[cfg(any(all(test, feature = "cli"), feature = "python"))]
pub mod merge;
mod notable;
#[cfg(feature = "cli")]
pub mod page;
#[cfg(feature = "cli")]
mod profile;
#[cfg(feature = "cli")]
mod scores;
#[cfg(feature = "cli")]
pub mod screen;
#[cfg(feature = "cli")]
pub mod summary;
#[cfg(feature = "cli")]
pub mod table;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
pub mod text;
mod timeline;
#[cfg(feature = "cli")]
pub mod units;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

pub use audit::{Audit, Judgement, Mistake, Problem, Score};
pub use counts::{CpuTimes, RunCounts};
pub use latency::Latencies;
#[cfg(feature = "cli")]
pub use latency::Percentiles;
pub use notable::Origin;
pub use timeline::Timeline;

use crate::message::input_summary::InputSummary;
use crate::solver::{Solver, Status};

/// What a run over a dataset found, and how fast it went.
#[derive(Clone)]
pub struct Report {
    pub(crate) title: Title,
    pub(crate) solver: Solver,
    pub(crate) threads: usize,
    pub(crate) counts: RunCounts,
    pub(crate) inputs: Vec<InputSummary>,
    pub(crate) findings: Findings,
    pub(crate) wall: Duration,
    pub(crate) cpu: CpuTimes,
    pub(crate) timeline: Timeline,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) interrupted: bool,
}

/// What an operation is called.
#[derive(Clone, Copy, Debug)]
pub struct Title {
    pub command: &'static str,
    /// The words before "1,000 puzzles" in the summary.
    pub done: &'static str,
}

/// What one command has to say beyond what all do.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// Each under its key in the JSON report.
    pub figures: Vec<(&'static str, u64)>,
    pub breakdowns: Vec<Breakdown>,
    /// For the summary: what shows only once all rows have been seen.
    pub notes: Vec<String>,
    pub seed: Option<u64>,
    pub audit: Option<Audit>,
    /// Whether a latency is mostly that of solving as people do, beside which guesses say little.
    pub times_human_steps: bool,
    /// Whether the breakdowns are what the run was for, and its speed is not.
    pub is_profile: bool,
}

/// How many rows are of each kind.
#[derive(Clone, Debug)]
pub struct Breakdown {
    /// In the JSON report.
    pub key: &'static str,
    pub heading: &'static str,
    pub counts: Vec<(Cow<'static, str>, u64)>,
}

impl Breakdown {
    pub(crate) fn new(
        key: &'static str,
        heading: &'static str,
        counts: impl IntoIterator<Item = (impl ToString, u64)>,
    ) -> Self {
        let counts =
            counts.into_iter().map(|(name, count)| (name.to_string().into(), count)).collect();
        Self { key, heading, counts }
    }

    /// It copies no names, since a run that may be resumed makes one for each task.
    pub(crate) fn of_words(
        key: &'static str,
        heading: &'static str,
        counts: impl Iterator<Item = (&'static str, u64)>,
    ) -> Self {
        Self { key, heading, counts: counts.map(|(name, count)| (name.into(), count)).collect() }
    }

    /// The kinds that have rows.
    pub(crate) fn present(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts.iter().filter(|(_, count)| *count > 0).map(|(name, count)| (&**name, *count))
    }
}

/// Leaves out the histogram, which would fill many screens.
impl fmt::Debug for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Report")
            .field("command", &self.title.command)
            .field("puzzles", &self.puzzles())
            .field("wall_time", &self.wall)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

impl Report {
    /// The number of rows, malformed ones included.
    pub fn puzzles(&self) -> u64 {
        self.counts.rows
    }

    /// How often the input held a board or a value that the run needed, and that is in no row. The
    /// first few are named in [`Self::warnings`].
    pub fn losses(&self) -> u64 {
        self.counts.losses
    }

    /// The number of rows with this status.
    pub fn count(&self, status: Status) -> u64 {
        self.counts.statuses[status as usize]
    }

    /// The time from the run's start to its end.
    pub fn wall_time(&self) -> Duration {
        self.wall
    }

    /// The latency that this share of the puzzles (from 0 to 1) stayed within, to three digits.
    /// There is none if no puzzle was solved.
    pub fn latency(&self, quantile: f64) -> Option<Duration> {
        self.counts.latencies.quantile(quantile).map(Duration::from_nanos)
    }

    /// The number of rows in which [`Check`](crate::Check) found this problem.
    pub fn problems(&self, problem: Problem) -> u64 {
        self.findings.audit.as_ref().map_or(0, |audit| audit.problems[problem as usize])
    }

    /// The number of wrong answers in which [`Check`](crate::Check) found this mistake.
    pub fn mistakes(&self, mistake: Mistake) -> u64 {
        self.findings.audit.as_ref().map_or(0, |audit| audit.mistakes[mistake as usize])
    }

    /// The seed of a run that draws random numbers, with which it can be repeated.
    pub fn seed(&self) -> Option<u64> {
        self.findings.seed
    }

    /// The faults that the command would name, such as malformed rows. After five of a kind, the
    /// rest are summed up. The wording may change.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the command's summary would add where nothing is lost, such as that a file is empty.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A report of no rows, to be filled in.
    pub(crate) fn new(title: Title, solver: Solver, threads: usize, wall: Duration) -> Self {
        let (counts, inputs, findings, cpu, timeline, warnings, notes) = Default::default();
        Self {
            title,
            warnings,
            notes,
            solver,
            threads,
            counts,
            inputs,
            findings,
            wall,
            cpu,
            timeline,
            interrupted: false,
        }
    }

    pub(crate) fn answer_columns(&self) -> BTreeSet<&str> {
        self.inputs.iter().filter_map(|input| input.answer_column.as_deref()).collect()
    }

    pub(crate) fn per_second(&self, amount: u64) -> f64 {
        amount as f64 / self.wall.as_secs_f64().max(1e-9)
    }

    /// Over all threads, reading and writing included.
    pub(crate) fn cpu_ns_per_puzzle(&self) -> f64 {
        let total = self.cpu.reader + self.cpu.workers + self.cpu.writer;
        total.as_nanos() as f64 / self.counts.rows.max(1) as f64
    }

    /// How many puzzles the solver held at a time, on average: mean latency × throughput.
    pub(crate) fn puzzles_in_flight(&self) -> f64 {
        self.counts.latencies.total_ns() as f64 / self.wall.as_nanos().max(1) as f64
    }
}
