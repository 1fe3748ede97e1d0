//! Compares results with an earlier report, as far as the two runs were alike.

use std::path::Path;

use super::error::BenchError;
use super::results::{BenchResults, Change, Measurement, SCHEMA, Set};
use crate::message::text::{counted, grouped, listing};

/// No change is reported below this share, however steady the runs were.
const LEAST_CHANGE: f64 = 0.03;

#[derive(Default)]
pub struct Comparison {
    /// The name of each row that could have shown a change.
    judged: Vec<String>,
    /// Each row that is slower beyond the noise or no longer answers, with what is wrong.
    regressions: Vec<(String, String)>,
    sets: usize,
    /// What was not compared, and why.
    pub warnings: Vec<String>,
}

pub fn load(path: &Path) -> Result<BenchResults, BenchError> {
    let fail = |cause: String| BenchError::Baseline { path: path.to_string_lossy().into(), cause };
    let file =
        std::fs::File::open(path).map_err(|error| fail(format!("cannot open it: {error}")))?;
    match serde_json::from_reader::<_, BenchResults>(std::io::BufReader::new(file)) {
        Ok(old) if old.command == "bench" && old.schema <= SCHEMA => Ok(old),
        Ok(old) if old.command == "bench" => {
            Err(fail(format!("a later release wrote it ({})", old.version)))
        }
        Ok(_) => Err(fail("this is not a JSON report of `ninefold bench`".into())),
        Err(error) => Err(fail(format!("this is not a JSON report of `ninefold bench`: {error}"))),
    }
}

/// Gives each row of `new` its change from `old`.
pub fn compare(new: &mut BenchResults, old: &BenchResults) -> Comparison {
    let mut comparison = Comparison { sets: new.sets.len(), ..Comparison::default() };
    if let Some(difference) = difference_of_runs(new, old) {
        comparison.warnings.push(format!("nothing is compared with the baseline: {difference}"));
        return comparison;
    }
    for set in &mut new.sets {
        match like_set(set, &old.sets) {
            Ok(old) => comparison.add_set(set, old),
            Err(difference) => {
                let file = &set.file;
                let warning = format!("{file} is not compared with the baseline: {difference}");
                comparison.warnings.push(warning);
            }
        }
    }
    comparison
}

/// Reports of earlier releases lack some of these facts, and get the benefit of the doubt.
fn difference_of_runs(new: &BenchResults, old: &BenchResults) -> Option<String> {
    if old.cpu != new.cpu {
        return Some(format!("it ran on {}, and this on {}", old.cpu, new.cpu));
    }
    if let (Some(old), Some(new)) = (old.cores, new.cores)
        && old != new
    {
        return Some(format!("it had {}, and this run has {new}", counted(old as u64, "core")));
    }
    let is_other_build = old.debug_build.is_some() && old.debug_build != new.debug_build;
    is_other_build.then(|| "only one of the two runs is from a debug build".into())
}

/// The old set with the same puzzles, or what is different about the nearest one.
fn like_set<'a>(new: &Set, old: &'a [Set]) -> Result<&'a Set, String> {
    let likeness = |old: &&Set| {
        let is_named_alike = Path::new(&old.file).file_name() == Path::new(&new.file).file_name();
        [old.checksum == new.checksum, old.file == new.file, is_named_alike]
    };
    let nearest = old.iter().filter(|old| likeness(old).contains(&true)).max_by_key(likeness);
    match nearest {
        None => Err("it has no such file".into()),
        Some(old) if old.puzzles != new.puzzles => {
            let (old, new) = (counted(old.puzzles as u64, "puzzle"), grouped(new.puzzles as u64));
            Err(format!("it had {old} a run, and this has {new}; use the same file and --puzzles"))
        }
        Some(old) if old.checksum.is_some() && old.checksum != new.checksum => {
            Err("its file of that name held other puzzles".into())
        }
        Some(old) => Ok(old),
    }
}

impl Comparison {
    /// Why the gate fails, for all rows or for those of one `peer`, which must be judged on every set.
    pub fn failures(&self, peer: Option<&str>) -> Result<Vec<String>, BenchError> {
        let counts = |name: &String| peer.is_none_or(|peer| peer == name);
        let slower =
            self.regressions.iter().filter(|(name, _)| counts(name)).map(|it| it.1.clone());
        let judged = self.judged.iter().filter(|name| counts(name)).count();
        let unmatched = peer
            .filter(|_| judged < self.sets)
            .map(|it| format!("{it} cannot be compared with the baseline"));
        if peer.is_none() && judged == 0 {
            Err(BenchError::NothingCompared)
        } else {
            Ok(slower.chain(unmatched).collect())
        }
    }

    fn add_set(&mut self, set: &mut Set, old: &Set) {
        let (mut absent, mut unlike, mut single) = (Vec::new(), Vec::new(), Vec::new());
        for new in &mut set.results {
            let is_same = |old: &&Measurement| {
                (&old.name, old.whole_process) == (&new.name, new.whole_process)
                    && old.puzzles_per_second.is_some()
            };
            let Some(old) = old.results.iter().find(is_same) else {
                absent.push(new.name.clone());
                continue;
            };
            let has_stopped = new.puzzles_per_second.is_none();
            // Whatever prints no answers is fast.
            if has_stopped || old.answers_checked && !new.answers_checked {
                let what = if has_stopped { "finishes" } else { "prints its solutions" };
                self.regressions.push((
                    new.name.clone(),
                    format!("{}: {} no longer {what}", set.file, new.name),
                ));
                self.judged.push(new.name.clone());
                continue;
            }
            if old.startup_seconds.is_some() != new.startup_seconds.is_some() {
                unlike.push(new.name.clone());
                continue;
            }
            new.baseline = change(new, old);
            if new.spread.is_some() && old.spread.is_some() {
                self.judged.push(new.name.clone());
            } else {
                single.push(new.name.clone());
            }
            if new.baseline.is_some_and(|it| it.beyond_noise && it.speedup < 1.0) {
                self.regressions.push((
                    new.name.clone(),
                    format!("{}: {} is slower than in the baseline", set.file, new.name),
                ));
            }
        }
        for (names, reason) in [
            (absent, "the baseline has no figure for"),
            (unlike, "only one of the two runs left out the start-up, so there is no comparing"),
            (single, "without two timed runs on each side, no change can be told from noise for"),
        ] {
            if !names.is_empty() {
                self.warnings.push(format!("{}: {reason} {}", set.file, listing(names)));
            }
        }
    }
}

fn change(new: &Measurement, old: &Measurement) -> Option<Change> {
    let speedup = new.puzzles_per_second? / old.puzzles_per_second?;
    let noise = new.spread.zip(old.spread).map_or(f64::INFINITY, |(new, old)| 2.0 * new.hypot(old));
    Some(Change { speedup, beyond_noise: speedup.ln().abs() > noise.max(LEAST_CHANGE) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(rate: f64, spread: Option<f64>) -> Measurement {
        Measurement { puzzles_per_second: Some(rate), spread, ..Default::default() }
    }

    fn results(rate: f64) -> BenchResults {
        let results = vec![measured(rate, Some(0.01))];
        let set = Set { file: "a.csv".into(), puzzles: 100, checksum: Some(7), results };
        let (cores, debug_build) = (Some(2), Some(false));
        BenchResults { cores, debug_build, sets: vec![set], ..Default::default() }
    }

    #[test]
    fn a_change_counts_only_beyond_the_noise_of_both_runs() {
        let counts = |rate, spread| {
            change(&measured(rate, spread), &measured(100.0, spread)).unwrap().beyond_noise
        };
        assert!(counts(110.0, Some(0.01)) && counts(90.0, Some(0.01)));
        assert!(!counts(110.0, Some(0.05)) && !counts(102.0, Some(0.0)) && !counts(200.0, None));
    }

    #[test]
    fn a_row_has_regressed_if_it_is_slower_or_no_longer_finishes() {
        let regressions = |mut new| compare(&mut new, &results(100.0)).regressions.len();
        assert_eq!([80.0, 99.0, 120.0].map(results).map(regressions), [1, 0, 0]);
        let mut timed_out = results(100.0);
        timed_out.sets[0].results[0].puzzles_per_second = None;
        assert_eq!(regressions(timed_out), 1);
        let (mut silent, mut checked) = (results(9_000.0), results(100.0));
        checked.sets[0].results[0].answers_checked = true;
        assert!(compare(&mut silent, &checked).regressions[0].1.contains("no longer prints"));
        assert!(silent.sets[0].results[0].baseline.is_none());
    }

    #[test]
    fn a_gate_on_one_peer_ignores_the_others_and_needs_its_figure() {
        let two = |mine: f64, other: f64| {
            let mut both = results(mine);
            both.sets[0].results[0].name = "mine".into();
            both.sets[0].results.push(measured(other, Some(0.01)));
            both
        };
        let failures = |mut new, old| compare(&mut new, &old).failures(Some("mine")).unwrap();
        assert!(failures(two(100.0, 50.0), two(100.0, 100.0)).is_empty());
        assert!(failures(two(50.0, 100.0), two(100.0, 100.0))[0].contains("slower"));
        assert!(failures(two(100.0, 100.0), results(100.0))[0].contains("cannot be compared"));
    }

    #[test]
    fn an_unlike_baseline_gets_a_warning_and_no_change() {
        type Edit = fn(&mut BenchResults);
        let cases: [(Edit, &str); 8] = [
            (|old| old.cpu = "Z80".into(), "it ran on Z80"),
            (|old| old.cores = Some(1), "it had 1 core"),
            (|old| old.debug_build = Some(true), "debug build"),
            (|old| old.sets[0].puzzles = 5, "it had 5 puzzles a run"),
            (|old| old.sets[0].checksum = Some(8), "other puzzles"),
            (|old| old.sets.clear(), "no such file"),
            (|old| old.sets[0].results[0].name = "other".into(), "no figure"),
            (|old| old.sets[0].results[0].startup_seconds = Some(0.1), "start-up"),
        ];
        for (edit, expected) in cases {
            let (mut new, mut old) = (results(50.0), results(100.0));
            edit(&mut old);
            let Comparison { judged, regressions, warnings, .. } = compare(&mut new, &old);
            assert!(warnings[0].contains(expected), "{warnings:?}");
            assert!(judged.is_empty() && regressions.is_empty());
            assert!(new.sets[0].results[0].baseline.is_none());
        }
    }

    #[test]
    fn a_renamed_file_and_a_report_of_an_earlier_release_are_compared() {
        let (mut renamed, mut earlier) = (results(100.0), results(100.0));
        renamed.sets[0].file = "b.csv".into();
        (earlier.cores, earlier.debug_build, earlier.sets[0].checksum) = (None, None, None);
        for old in [renamed, earlier] {
            let comparison = compare(&mut results(50.0), &old);
            assert_eq!((comparison.warnings.len(), comparison.regressions.len()), (0, 1));
        }
    }
}
