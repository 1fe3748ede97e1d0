//! The runs of one contender on one set, as they were timed.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::plan::BenchPlan;
use crate::Board;
use crate::report::RunCounts;

/// One timed run.
#[derive(Default)]
pub struct Run {
    pub time: Duration,
    /// The puzzles that it finished, which are not all if the time limit `was_cut` it.
    pub puzzles: usize,
    pub was_cut: bool,
    /// Whether it was given only some of the file's puzzles.
    pub is_sample: bool,
    pub is_checked: bool,
    pub fault: Option<Fault>,
    pub counts: Option<RunCounts>,
}

/// What a peer did wrong.
#[derive(Clone)]
pub struct Fault {
    pub kind: FaultKind,
    /// The one that it got wrong, or the first that it left out.
    pub puzzle: Option<Board>,
    pub broken_rule: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// It printed this board, which solves no puzzle.
    Wrong(String),
    /// It left out this many solutions.
    Missing(usize),
    /// It ended with this status and message.
    Failed(String),
}

pub struct Trial {
    started: Instant,
    /// From the warm-up on, each with the time when it ended.
    runs: Vec<(Run, Duration)>,
    /// The puzzles that a run is given.
    pub count: usize,
    /// The time that a process takes with next to nothing to solve.
    pub startup: Option<Duration>,
    pub spent: Duration,
    /// It has failed, or has no time left for a whole process.
    pub is_over: bool,
}

impl Trial {
    pub fn new(count: usize) -> Self {
        let (runs, startup, spent) = Default::default();
        Self { started: Instant::now(), runs, count, startup, spent, is_over: false }
    }

    pub fn add(&mut self, run: Run) {
        self.spent += run.time;
        self.is_over = run.fault.is_some() || run.was_cut && run.counts.is_none();
        self.runs.push((run, self.started.elapsed()));
    }

    /// Of several runs to warm up, only the last whole one is kept.
    pub fn add_warm_up(&mut self, run: Run) {
        self.add(run);
        if !self.is_over {
            self.runs.drain(..self.runs.len() - 1);
        }
    }

    pub fn time_left(&self, plan: &BenchPlan) -> Duration {
        plan.time_limit.saturating_sub(self.spent)
    }

    /// The runs that give a time. The warm-up is one only if there is no other.
    pub fn timed(&self) -> &[(Run, Duration)] {
        let whole = &self.runs[..self.runs.len() - usize::from(self.is_over)];
        &whole[usize::from(whole.len() > 1)..]
    }

    /// A run's time without the start-up. No more than half is taken off, because a small
    /// difference of two times is mostly noise.
    pub fn solving_time(&self, run: &Run) -> Duration {
        run.time - self.startup.unwrap_or_default().min(run.time / 2)
    }

    pub fn is_mostly_startup(&self) -> bool {
        let is_short = |run: &Run| self.startup.is_some_and(|startup| startup > run.time / 2);
        2 * self.timed().iter().filter(|(run, _)| is_short(run)).count() > self.timed().len()
    }

    pub fn was_cut(&self) -> bool {
        self.runs.iter().any(|(run, _)| run.was_cut)
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.runs.last()?.0.fault.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taking(milliseconds: u64) -> Run {
        Run { time: Duration::from_millis(milliseconds), ..Run::default() }
    }

    #[test]
    fn start_up_is_left_out_but_never_more_than_half_of_a_run() {
        let mut trial = Trial { startup: Some(Duration::from_millis(400)), ..Trial::new(1) };
        assert_eq!(trial.solving_time(&taking(1_000)).as_millis(), 600);
        assert_eq!(trial.solving_time(&taking(390)).as_millis(), 195);
        trial.add_warm_up(taking(410));
        assert!(trial.is_mostly_startup());
        trial.add(taking(1_000));
        assert!(!trial.is_mostly_startup());
    }

    #[test]
    fn a_process_that_times_out_keeps_its_last_whole_run() {
        let mut trial = Trial::new(1);
        trial.add_warm_up(taking(1));
        trial.add_warm_up(taking(2));
        trial.add_warm_up(Run { was_cut: true, ..taking(9) });
        let times = trial.timed().iter().map(|(run, _)| run.time.as_millis());
        assert_eq!((Vec::from_iter(times), trial.is_over), (vec![2], true));
    }
}
