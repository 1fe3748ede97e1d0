//! What a benchmark found. This is also its JSON form, which later releases read as a baseline.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contender::{Contender, Mode};
use super::plan::BenchPlan;
use super::trial::{FaultKind, Run, Trial};
use super::workload::Workload;
use crate::report::{Latencies, Percentiles, RunCounts};
use crate::run::available_cores;

pub const SCHEMA: u32 = 1;

/// The notes that have a footnote only where they are shown.
pub const MOSTLY_STARTUP: &str = "mostly start-up";
pub const SAMPLED: &str = "sampled";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BenchResults {
    pub schema: u32,
    pub command: String,
    pub version: String,
    pub cpu: String,
    pub cores: Option<usize>,
    pub debug_build: Option<bool>,
    pub seed: u64,
    pub repeats: u32,
    pub time_limit_seconds: f64,
    pub sets: Vec<Set>,
    /// What could not be compared with the baseline.
    pub warnings: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Set {
    pub file: String,
    /// In each run in memory.
    pub puzzles: usize,
    /// Of the puzzles that were read.
    pub checksum: Option<u32>,
    pub results: Vec<Measurement>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Measurement {
    pub name: String,
    pub whole_process: bool,
    pub command: Option<String>,
    pub solver: Option<String>,
    pub isa: Option<String>,
    pub threads: Option<usize>,
    pub mode: Option<Mode>,
    /// In each of its runs.
    pub puzzles: usize,
    /// Whether they were only some of the file's.
    pub sampled: bool,
    /// What a process takes with next to nothing to solve. It is left out of the rates.
    pub startup_seconds: Option<f64>,
    /// Whether that was over half of a run, so that the rates are too low.
    pub mostly_startup: bool,
    pub runs: Vec<RateSample>,
    /// The median of the runs. There is none if they finished no puzzle.
    pub puzzles_per_second: Option<f64>,
    pub microseconds_per_puzzle: Option<f64>,
    /// The runs' deviation as a share of their median, estimated so that an outlier does not sway it.
    pub spread: Option<f64>,
    pub share_without_guess: Option<f64>,
    pub guesses_per_puzzle: Option<f64>,
    pub latency_ns: Option<Percentiles>,
    /// Over the first checked contender that was timed alike: the median of the rounds' ratios.
    pub speedup: Option<f64>,
    /// The speed of each thread, as a share of that with the fewest threads.
    pub scaling_efficiency: Option<f64>,
    pub cut_by_time_limit: bool,
    pub answers_checked: bool,
    pub fault: Option<FaultKind>,
    pub fault_puzzle: Option<String>,
    pub broken_rule: Option<String>,
    pub baseline: Option<Change>,
    #[serde(skip)]
    pub latencies: Option<Latencies>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RateSample {
    pub ended_at_seconds: f64,
    pub puzzles_per_second: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Change {
    pub speedup: f64,
    pub beyond_noise: bool,
}

impl Set {
    /// The rows of whole processes, or else those in memory.
    pub fn timed_as(&self, whole_process: bool) -> impl Iterator<Item = &Measurement> {
        self.results.iter().filter(move |it| it.whole_process == whole_process)
    }
}

impl Measurement {
    fn new(contender: &Contender, trial: Trial) -> Self {
        let setup = contender.setup();
        let runs = || trial.timed().iter().map(|(run, _)| run);
        let rate_of =
            |puzzles: usize, time: Duration| puzzles as f64 / time.as_secs_f64().max(1e-9);
        let rates = || runs().map(|run| rate_of(run.puzzles, trial.solving_time(run)));
        let (fault, sampled) = (trial.fault(), runs().any(|run| run.is_sample));
        // Runs of a few puzzles differ so much that only their sum means anything.
        let rate = if sampled || runs().any(|run| run.was_cut) {
            let time = runs().map(|run| trial.solving_time(run)).sum();
            Some(rate_of(runs().map(|run| run.puzzles).sum(), time))
        } else {
            median(rates())
        };
        let rate = rate.filter(|&rate| rate > 0.0 && fault.is_none());
        let mut counts = RunCounts::default();
        for more in runs().flat_map(|run| &run.counts) {
            counts.merge(more);
        }
        let counts = Some(counts).filter(|counts| counts.rows > 0);
        let sample = |((_, ended), rate): (&(Run, Duration), f64)| RateSample {
            ended_at_seconds: ended.as_secs_f64(),
            puzzles_per_second: rate,
        };
        let per_puzzle = |count: fn(&RunCounts) -> u64| {
            counts.as_ref().map(|it| count(it) as f64 / it.rows as f64)
        };
        // For a normal distribution, 1.4826 median deviations are one standard deviation.
        let spread = |rate: f64| {
            let deviations = || rates().map(move |each| (each / rate - 1.0).abs());
            // Runs that the clock cuts after the same few puzzles only seem to agree.
            let cut = runs().filter(|run| run.was_cut).map(|run| 1.0 / run.puzzles.max(1) as f64);
            median(deviations()).map(|median| cut.fold(1.4826 * median, f64::max))
        };
        Self {
            name: contender.name(),
            whole_process: contender.process().is_some(),
            command: contender.process().map(|peer| peer.text.clone()),
            solver: setup.map(|setup| setup.solver.chosen_algorithm().to_string()),
            isa: setup.and_then(|setup| setup.isa()).map(|isa| isa.to_string()),
            threads: setup.map(|setup| setup.threads),
            mode: setup.map(|setup| setup.mode),
            // A process that ran out of time may never have finished a run of the planned size.
            puzzles: runs()
                .rfind(|run| !run.was_cut && fault.is_none())
                .map_or(trial.count, |run| run.puzzles),
            sampled,
            startup_seconds: trial.startup.map(|time| time.as_secs_f64()),
            mostly_startup: trial.is_mostly_startup(),
            puzzles_per_second: rate,
            microseconds_per_puzzle: rate.map(|rate| 1e6 / rate),
            spread: rate.and_then(spread).filter(|_| runs().count() > 1),
            share_without_guess: per_puzzle(|counts| counts.without_guess),
            guesses_per_puzzle: per_puzzle(|counts| counts.guesses),
            latency_ns: counts.as_ref().map(|counts| counts.latencies.percentiles()),
            latencies: counts.map(|counts| counts.latencies),
            cut_by_time_limit: trial.was_cut(),
            answers_checked: runs().any(|run| run.is_checked),
            fault: fault.map(|fault| fault.kind.clone()),
            fault_puzzle: fault
                .and_then(|fault| fault.puzzle.as_ref())
                .map(|puzzle| puzzle.to_string()),
            broken_rule: fault.and_then(|fault| fault.broken_rule.clone()),
            runs: trial.timed().iter().zip(rates()).map(sample).collect(),
            ..Self::default()
        }
    }

    fn speedup_over(&self, other: &Self) -> Option<f64> {
        let overall = self.puzzles_per_second? / other.puzzles_per_second?;
        let ratios = self
            .runs
            .iter()
            .zip(&other.runs)
            .map(|(a, b)| a.puzzles_per_second / b.puzzles_per_second);
        if [self, other].iter().any(|it| it.cut_by_time_limit || it.sampled) {
            Some(overall)
        } else {
            median(ratios)
        }
    }

    fn efficiency_among(&self, all: &[Self]) -> Option<f64> {
        let kind = |it: &Self| (it.whole_process, it.solver.clone(), it.isa.clone(), it.mode);
        let fewest = all
            .iter()
            .filter(|other| kind(other) == kind(self))
            .min_by_key(|other| other.threads)?;
        let more_threads = self.threads? as f64 / fewest.threads? as f64;
        self.speedup_over(fewest)
            .filter(|_| more_threads > 1.0)
            .map(|speedup| speedup / more_threads)
    }

    /// What most needs saying about its figures.
    pub fn note(&self) -> &'static str {
        match self {
            Self { fault: Some(_), .. } => "failed",
            Self { cut_by_time_limit: true, .. } => "cut short",
            Self { answers_checked: false, .. } => "unchecked",
            Self { mostly_startup: true, .. } => MOSTLY_STARTUP,
            Self { sampled: true, .. } => SAMPLED,
            _ => "",
        }
    }
}

impl BenchResults {
    pub fn new(plan: &BenchPlan) -> Self {
        Self {
            schema: SCHEMA,
            command: "bench".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            cpu: cpu_name(),
            cores: Some(available_cores()),
            debug_build: Some(cfg!(debug_assertions)),
            seed: plan.seed.0,
            repeats: plan.repeats,
            time_limit_seconds: plan.time_limit.as_secs_f64(),
            sets: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn add_set(
        &mut self,
        file: String,
        workload: &Workload,
        contenders: &[Contender],
        trials: Vec<Trial>,
    ) {
        let mut results: Vec<_> =
            contenders.iter().zip(trials).map(|(it, trial)| Measurement::new(it, trial)).collect();
        for index in 0..results.len() {
            let this = &results[index];
            let first = results.iter().find(|it| {
                it.whole_process == this.whole_process
                    && it.puzzles_per_second.is_some()
                    && it.answers_checked
            });
            let figures =
                (first.and_then(|first| this.speedup_over(first)), this.efficiency_among(&results));
            (results[index].speedup, results[index].scaling_efficiency) = figures;
        }
        let (puzzles, checksum) = (workload.usual_count, Some(workload.checksum()));
        self.sets.push(Set { file, puzzles, checksum, results });
    }

    pub fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.sets.iter().flat_map(|set| &set.results)
    }

    pub fn has_faults(&self) -> bool {
        self.measurements().any(|measurement| measurement.fault.is_some())
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len().checked_sub(1)? / 2)? + values[values.len() / 2]) / 2.0)
}

fn cpu_name() -> String {
    let on_linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        info.lines()
            .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.to_owned()))
    };
    let on_macos = || {
        let sysctl =
            std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
        String::from_utf8(sysctl.ok().filter(|done| done.status.success())?.stdout).ok()
    };
    let name = if cfg!(target_os = "macos") { on_macos() } else { on_linux() };
    name.as_deref().map_or(std::env::consts::ARCH, str::trim).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_middle_or_between_the_two_there() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(median([9.0, 1.0, 2.0, 3.0].into_iter()), Some(2.5));
        assert_eq!(median([].into_iter()), None);
    }
}
