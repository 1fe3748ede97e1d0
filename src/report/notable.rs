//! The few rows that a report points at.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::board::BoardList;
use crate::{Outcome, Status};

const MOST_RANKED: usize = 10;
const MOST_INVALID: usize = 3;

/// Where the outcomes of one task come from.
pub struct Origin<'a> {
    /// How many tasks came before it.
    pub task: u64,
    pub file: &'a str,
    /// Gives the line of an outcome by its index.
    pub line: &'a dyn Fn(usize) -> u64,
    /// One for each outcome.
    pub boards: &'a BoardList,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u64,
    /// Puts rows in input order, whichever workers met them. Those of one task are added in order,
    /// as are those of merged reports, and every sort is stable.
    #[serde(skip)]
    pub task: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hard {
    #[serde(flatten)]
    pub place: Place,
    pub guesses: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slow {
    #[serde(flatten)]
    pub place: Place,
    pub latency_ns: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invalid {
    #[serde(flatten)]
    pub place: Place,
    pub clash: String,
}

#[derive(Clone, Debug, Default)]
pub struct NotableRows {
    /// From the most guesses down, and in input order among equals. Each needed a guess.
    pub hardest: Vec<Hard>,
    /// From the slowest down.
    pub slowest: Vec<Slow>,
    /// The first ones.
    pub invalid: Vec<Invalid>,
    pub first_multiple: Option<Place>,
}

/// The least that a row needs to be among the hardest, or among the slowest.
#[derive(Clone, Copy)]
pub(super) struct Thresholds {
    guesses: u64,
    latency_ns: u64,
}

impl Thresholds {
    #[inline]
    pub fn admit(self, outcome: &Outcome) -> bool {
        outcome.guesses() >= self.guesses || outcome.latency_ns() >= self.latency_ns
    }
}

impl Origin<'_> {
    fn place(&self, index: usize) -> Place {
        Place { file: self.file.to_owned(), line: (self.line)(index), task: self.task }
    }
}

impl NotableRows {
    /// For the next row of this task.
    pub(super) fn thresholds(&self, task: u64) -> Thresholds {
        let to_beat = |last: &Hard| last.guesses + u64::from(last.place.task <= task);
        Thresholds {
            guesses: self.hardest.get(MOST_RANKED - 1).map_or(1, to_beat),
            latency_ns: self.slowest.get(MOST_RANKED - 1).map_or(0, |last| last.latency_ns + 1),
        }
    }

    /// Ranks the rows from `first` on, which have the same figures.
    #[cold]
    pub(super) fn rank(&mut self, alike: &[Outcome], first: usize, origin: &Origin) {
        let places = || (first..first + alike.len()).take(MOST_RANKED).map(|at| origin.place(at));
        let (guesses, latency_ns) = (alike[0].guesses(), alike[0].latency_ns());
        let least = self.thresholds(origin.task);
        if guesses >= least.guesses {
            self.add_hard(places().map(|place| Hard { place, guesses }));
        }
        if latency_ns >= least.latency_ns {
            self.add_slow(places().map(|place| Slow { place, latency_ns }));
        }
    }

    /// Looks through a task that has an invalid puzzle.
    pub(super) fn find_invalid(&mut self, outcomes: &[Outcome], origin: &Origin) {
        if self.invalid.get(MOST_INVALID - 1).is_none_or(|last| last.place.task > origin.task) {
            let found = indices_of(Status::Invalid, outcomes).filter_map(|at| {
                Some(Invalid {
                    place: origin.place(at),
                    clash: origin.boards.get(at).clash()?.to_string(),
                })
            });
            self.add_invalid(found.take(MOST_INVALID));
        }
    }

    /// Looks through a task that has a puzzle with several solutions.
    pub(super) fn find_multiple(&mut self, outcomes: &[Outcome], origin: &Origin) {
        if self.first_multiple.as_ref().is_none_or(|first| first.task > origin.task) {
            let first = indices_of(Status::Multiple, outcomes).next();
            self.first_multiple = first.map(|at| origin.place(at));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.add_hard(other.hardest.iter().cloned());
        self.add_slow(other.slowest.iter().cloned());
        self.add_invalid(other.invalid.iter().cloned());
        let both = self.first_multiple.take().into_iter().chain(other.first_multiple.clone());
        self.first_multiple = both.min_by_key(|place| place.task);
    }

    /// Puts these rows before those of any task of a later run.
    pub(super) fn forget_tasks(&mut self) {
        self.hardest.iter_mut().for_each(|it| it.place.task = 0);
        self.invalid.iter_mut().for_each(|it| it.place.task = 0);
        self.first_multiple.iter_mut().for_each(|place| place.task = 0);
    }

    fn add_hard(&mut self, rows: impl Iterator<Item = Hard>) {
        self.hardest.extend(rows);
        self.hardest.sort_by_key(|hard| (Reverse(hard.guesses), hard.place.task));
        self.hardest.truncate(MOST_RANKED);
    }

    fn add_slow(&mut self, rows: impl Iterator<Item = Slow>) {
        self.slowest.extend(rows);
        self.slowest.sort_by_key(|slow| Reverse(slow.latency_ns));
        self.slowest.truncate(MOST_RANKED);
    }

    fn add_invalid(&mut self, rows: impl Iterator<Item = Invalid>) {
        self.invalid.extend(rows);
        self.invalid.sort_by_key(|invalid| invalid.place.task);
        self.invalid.truncate(MOST_INVALID);
    }
}

fn indices_of(status: Status, outcomes: &[Outcome]) -> impl Iterator<Item = usize> {
    (0..outcomes.len()).filter(move |&at| outcomes[at].status() == status)
}
