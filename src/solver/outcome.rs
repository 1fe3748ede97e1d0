//! What a search is asked for, and what it finds.

use std::fmt;
use std::time::Duration;

use crate::board::{BoardView, CELLS, Cells, Solution};

/// The verdict on a puzzle, or on a row that should have held one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has exactly one solution, proved.
    Unique,
    /// It has two or more solutions.
    Multiple,
    /// It has a solution, and the solver was not asked how many.
    Solved,
    /// No clues clash, yet it has no solution, proved.
    Unsolvable,
    /// Two clues clash.
    Invalid,
    /// The row holds no readable puzzle. Only a dataset's rows get this status.
    Malformed,
    /// The budget of guesses ran out. This says nothing about the puzzle.
    GaveUp,
}

impl Status {
    pub(crate) const ALL: [Self; 7] = [
        Self::Unique,
        Self::Multiple,
        Self::Solved,
        Self::Unsolvable,
        Self::Invalid,
        Self::Malformed,
        Self::GaveUp,
    ];

    /// The name that output files use, such as `unique` or `gave_up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Malformed => "malformed",
            Self::GaveUp => "gave_up",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// What a [`Solver`](super::Solver) found for one puzzle.
#[derive(Clone)]
pub struct Outcome {
    /// Meaningful only under a status that has a solution.
    solution: Solution,
    /// How many cells the board has. A small one's solution is the start of `solution`.
    cells: u16,
    /// The solution of a board above 9x9.
    large_solution: Option<Box<[u8]>>,
    status: Status,
    solutions: u64,
    guesses: u64,
    latency_ns: u64,
}

impl Outcome {
    pub(crate) const PENDING: Self = Self {
        solution: Solution([0; CELLS]),
        cells: CELLS as u16,
        large_solution: None,
        status: Status::GaveUp,
        solutions: 0,
        guesses: 0,
        latency_ns: 0,
    };

    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A solution, if the status is `Unique`, `Multiple` or `Solved`.
    pub fn solution(&self) -> Option<&Solution> {
        (self.has_solution() && usize::from(self.cells) == CELLS).then_some(&self.solution)
    }

    /// Like [`Self::solution`], for a board of any size.
    #[inline]
    pub(crate) fn solution_digits(&self) -> Option<&[u8]> {
        let digits = self.solution.0.get(..self.cells.into()).or(self.large_solution.as_deref());
        digits.filter(|_| self.has_solution())
    }

    #[inline]
    fn has_solution(&self) -> bool {
        matches!(self.status, Status::Unique | Status::Multiple | Status::Solved)
    }

    /// Whether it has a solution that is not known to be the only one.
    pub(super) fn may_have_others(&self) -> bool {
        matches!(self.status, Status::Multiple | Status::Solved)
    }

    /// Those of a search that has not given up.
    pub(super) fn counts(&self) -> SearchCounts {
        SearchCounts { solutions: self.solutions, guesses: self.guesses, gave_up: false }
    }

    /// How many guesses the search made. It differs between algorithms, and may between releases.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// The time from when the solver took this puzzle up until its verdict.
    pub fn latency(&self) -> Duration {
        Duration::from_nanos(self.latency_ns)
    }

    pub(crate) fn latency_ns(&self) -> u64 {
        self.latency_ns
    }

    /// Counts later work on the puzzle as part of its latency.
    pub(crate) fn add_latency(&mut self, time: Duration) {
        self.latency_ns += time.as_nanos() as u64;
    }

    /// The solution, if it is proved to be the only one.
    pub(crate) fn only_solution(&self) -> Option<&Solution> {
        self.solution().filter(|_| self.status == Status::Unique)
    }

    /// How many solutions the search met before it stopped.
    pub(crate) fn solutions_seen(&self) -> u64 {
        self.solutions
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> &mut Cells {
        &mut self.solution.0
    }

    /// The place for the solution of a board with so many cells.
    #[inline]
    pub(super) fn digits_mut(&mut self, cells: usize) -> &mut [u8] {
        if cells <= CELLS {
            return &mut self.solution.0[..cells];
        }
        self.large_solution.take_if(|old| old.len() != cells);
        self.large_solution.get_or_insert_with(|| vec![0; cells].into())
    }

    /// Sets everything but the solution.
    #[inline(always)]
    pub(super) fn set_verdict(
        &mut self,
        board: BoardView,
        counts: SearchCounts,
        goal: &Goal,
        latency_ns: u64,
    ) {
        self.status = match counts.solutions {
            _ if counts.gave_up => Status::GaveUp,
            // A puzzle with a clash has no solution, so the others need no check for one.
            0 if !goal.is_trial && board.clash().is_some() => Status::Invalid,
            0 => Status::Unsolvable,
            1 if goal.solutions == 1 => Status::Solved,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
        self.cells = board.cells.len() as u16;
        self.solutions = counts.solutions;
        self.guesses = counts.guesses;
        self.latency_ns = latency_ns;
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Outcome")
            .field("status", &self.status)
            .field("solution", &self.solution())
            .field("guesses", &self.guesses)
            .field("latency", &self.latency())
            .finish()
    }
}

/// Takes each solution that a search meets.
pub(super) type Listener<'a> = &'a mut dyn FnMut(&[u8]);

/// For a search that starts again, after the `listener` may have heard of one `known` solution. It
/// hears of that no second time, and of no more than the `goal` asks for in all.
pub(super) fn skipping_known(known: &[u8], goal: &Goal, listener: Listener) -> impl FnMut(&[u8]) {
    let mut room = goal.solutions - u64::from(!known.is_empty());
    move |solution| {
        if solution != known && room > 0 {
            room -= 1;
            listener(solution);
        }
    }
}

/// When a search stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// Stop at this many solutions.
    pub solutions: u64,
    pub max_guesses: u64,
    /// Also give up after this many guesses, unless two solutions have been found.
    pub patience: u64,
    pub smallest: bool,
    /// The clues are known not to clash, and the search is likely to be short.
    pub is_trial: bool,
    /// Each solution must be met, and not only counted.
    pub lists: bool,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SearchCounts {
    pub solutions: u64,
    pub guesses: u64,
    pub gave_up: bool,
}

impl SearchCounts {
    /// Counts a guess, or gives up and returns `false` if the budget does not cover it.
    #[inline(always)]
    pub fn count_guess(&mut self, goal: &Goal) -> bool {
        self.gave_up =
            self.guesses >= goal.max_guesses || self.guesses >= goal.patience && self.solutions < 2;
        self.guesses += u64::from(!self.gave_up);
        !self.gave_up
    }
}
