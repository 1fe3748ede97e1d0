//! What a benchmark found. This is also its JSON form, which later releases read as a baseline.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{BenchError, BenchPlan, Contender, Mode, Run};
use crate::report::{Latencies, Percentiles, Stats};

const SCHEMA: u32 = 1;

/// No change is reported below this share, however steady the runs were.
const LEAST_CHANGE: f64 = 0.03;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BenchResults {
    pub schema: u32,
    pub command: String,
    pub version: String,
    pub cpu: String,
    pub seed: u64,
    pub repeats: u32,
    pub time_limit_seconds: f64,
    pub sets: Vec<Set>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Set {
    pub file: String,
    /// In each run.
    pub puzzles: usize,
    pub results: Vec<Measurement>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Measurement {
    pub name: String,
    pub whole_process: bool,
    pub solver: Option<String>,
    pub isa: Option<String>,
    pub threads: Option<usize>,
    pub mode: Option<Mode>,
    pub runs: Vec<RateSample>,
    /// The median of the runs. There is none if they finished no puzzle.
    pub puzzles_per_second: Option<f64>,
    pub microseconds_per_puzzle: Option<f64>,
    /// The runs' deviation as a share of their median, estimated so that an outlier does not sway it.
    pub spread: Option<f64>,
    pub share_without_guess: Option<f64>,
    pub guesses_per_puzzle: Option<f64>,
    pub latency_ns: Option<Percentiles>,
    /// Over the first contender that was timed in the same way: the median of the rounds' ratios.
    pub speedup: Option<f64>,
    /// The speed of each thread, as a share of that with the fewest threads.
    pub scaling_efficiency: Option<f64>,
    pub cut_by_time_limit: bool,
    pub answers_checked: bool,
    pub fault: Option<PeerFault>,
    pub baseline: Option<Change>,
    #[serde(skip)]
    pub latencies: Option<Latencies>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RateSample {
    pub ended_at_seconds: f64,
    pub puzzles_per_second: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum PeerFault {
    #[error("it printed a wrong solution: {0}")]
    Wrong(String),
    #[error("{0} of the solutions are missing from its output")]
    Missing(usize),
    #[error("it failed with {0}")]
    Failed(String),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Change {
    pub speedup: f64,
    pub beyond_noise: bool,
}

/// One contender's runs on one set.
#[derive(Default)]
pub struct Trial {
    /// From the warm-up on, each with the time when it ended.
    runs: Vec<(Run, Duration)>,
    pub spent: Duration,
    /// It has failed, or has no time left for a whole process.
    pub is_over: bool,
}

impl Trial {
    pub(super) fn add(&mut self, run: Run, ended: Duration) {
        self.spent += run.time;
        self.is_over = run.fault.is_some() || run.was_cut && run.stats.is_none();
        self.runs.push((run, ended));
    }

    /// The runs that give a time. The warm-up is one only if there is no other.
    fn timed(&self) -> &[(Run, Duration)] {
        let whole = &self.runs[..self.runs.len() - usize::from(self.is_over)];
        &whole[usize::from(whole.len() > 1)..]
    }
}

impl Measurement {
    fn new(contender: &Contender, trial: Trial) -> Self {
        let setup = contender.setup();
        let runs = || trial.timed().iter().map(|(run, _)| run);
        let rate_of =
            |puzzles: usize, time: Duration| puzzles as f64 / time.as_secs_f64().max(1e-9);
        let rates = || runs().map(|run| rate_of(run.puzzles, run.time));
        let fault = trial.runs.last().and_then(|(run, _)| run.fault.clone());
        // Runs that were cut finish so few puzzles that only their sum means anything.
        let pooled = rate_of(runs().map(|run| run.puzzles).sum(), runs().map(|run| run.time).sum());
        let rate = if runs().any(|run| run.was_cut) { Some(pooled) } else { median(rates()) };
        let rate = rate.filter(|&rate| rate > 0.0 && fault.is_none());
        let mut stats = Stats::default();
        for more in runs().flat_map(|run| &run.stats) {
            stats.merge(more);
        }
        let stats = Some(stats).filter(|stats| stats.rows > 0);
        let sample = |((_, ended), rate): (&(Run, Duration), f64)| RateSample {
            ended_at_seconds: ended.as_secs_f64(),
            puzzles_per_second: rate,
        };
        let per_puzzle =
            |count: fn(&Stats) -> u64| stats.as_ref().map(|it| count(it) as f64 / it.rows as f64);
        // For a normal distribution, 1.4826 median deviations are one standard deviation.
        let spread = |rate: f64| median(rates().map(|each| 1.4826 * (each / rate - 1.0).abs()));
        Self {
            name: contender.name(),
            whole_process: !matches!(contender, Contender::InMemory(_)),
            solver: setup.map(|setup| setup.solver.chosen_algorithm().to_string()),
            isa: setup.and_then(|setup| setup.isa()).map(|isa| isa.to_string()),
            threads: setup.map(|setup| setup.threads),
            mode: setup.map(|setup| setup.mode),
            puzzles_per_second: rate,
            microseconds_per_puzzle: rate.map(|rate| 1e6 / rate),
            spread: rate.and_then(spread).filter(|_| runs().count() > 1),
            share_without_guess: per_puzzle(|stats| stats.without_guess),
            guesses_per_puzzle: per_puzzle(|stats| stats.guesses),
            latency_ns: stats.as_ref().map(|stats| stats.latencies.percentiles()),
            latencies: stats.map(|stats| stats.latencies),
            cut_by_time_limit: trial.runs.iter().any(|(run, _)| run.was_cut),
            answers_checked: runs().any(|run| run.is_checked),
            fault,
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
        if self.cut_by_time_limit || other.cut_by_time_limit {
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

    fn change_from(&self, old: &Self) -> Option<Change> {
        let speedup = self.puzzles_per_second? / old.puzzles_per_second?;
        let noise =
            self.spread.zip(old.spread).map_or(f64::INFINITY, |(new, old)| 2.0 * new.hypot(old));
        Some(Change { speedup, beyond_noise: speedup.ln().abs() > noise.max(LEAST_CHANGE) })
    }
}

impl BenchResults {
    pub fn new(plan: &BenchPlan) -> Self {
        Self {
            schema: SCHEMA,
            command: "bench".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            cpu: cpu_name(),
            seed: plan.seed.0,
            repeats: plan.repeats,
            time_limit_seconds: plan.time_limit.as_secs_f64(),
            sets: Vec::new(),
        }
    }

    pub fn load(path: &Path) -> Result<Self, BenchError> {
        let fail =
            |cause: String| BenchError::Baseline { path: path.to_string_lossy().into(), cause };
        let file =
            std::fs::File::open(path).map_err(|error| fail(format!("cannot open it: {error}")))?;
        match serde_json::from_reader::<_, Self>(std::io::BufReader::new(file)) {
            Ok(old) if old.command == "bench" && old.schema <= SCHEMA => Ok(old),
            Ok(old) if old.command == "bench" => {
                Err(fail(format!("a later release wrote it ({})", old.version)))
            }
            Ok(_) => Err(fail("this is not a JSON report of `ninefold bench`".into())),
            Err(error) => {
                Err(fail(format!("this is not a JSON report of `ninefold bench`: {error}")))
            }
        }
    }

    pub(super) fn add_set(
        &mut self,
        file: String,
        puzzles: usize,
        contenders: &[Contender],
        trials: Vec<Trial>,
    ) {
        let mut results: Vec<_> =
            contenders.iter().zip(trials).map(|(it, trial)| Measurement::new(it, trial)).collect();
        for index in 0..results.len() {
            let this = &results[index];
            let first = results.iter().find(|it| {
                it.whole_process == this.whole_process && it.puzzles_per_second.is_some()
            });
            let figures =
                (first.and_then(|first| this.speedup_over(first)), this.efficiency_among(&results));
            (results[index].speedup, results[index].scaling_efficiency) = figures;
        }
        self.sets.push(Set { file, puzzles, results });
    }

    /// Sets match by their path, or else by their file's name.
    pub fn compare_with(&mut self, baseline: &Self) {
        for set in &mut self.sets {
            let named_alike =
                |old: &&Set| Path::new(&old.file).file_name() == Path::new(&set.file).file_name();
            let old =
                baseline.sets.iter().filter(named_alike).min_by_key(|old| old.file != set.file);
            for new in &mut set.results {
                let old = old.and_then(|old| old.results.iter().find(|old| old.name == new.name));
                new.baseline = old.and_then(|old| new.change_from(old));
            }
        }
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
    fn a_change_counts_only_beyond_the_noise_of_both_runs() {
        let measured = |rate, spread| Measurement {
            puzzles_per_second: Some(rate),
            spread,
            ..Default::default()
        };
        let counts = |rate, spread| {
            measured(rate, spread).change_from(&measured(100.0, spread)).unwrap().beyond_noise
        };
        assert!(counts(110.0, Some(0.01)) && counts(90.0, Some(0.01)));
        assert!(!counts(110.0, Some(0.05)) && !counts(102.0, Some(0.0)) && !counts(200.0, None));
    }

    #[test]
    fn the_median_is_the_middle_or_between_the_two_there() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(median([9.0, 1.0, 2.0, 3.0].into_iter()), Some(2.5));
        assert_eq!(median([].into_iter()), None);
    }
}
