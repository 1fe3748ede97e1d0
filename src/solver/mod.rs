//! The solvers, behind one set of options.

mod baseline;
mod general;
mod isa;
mod kernel;
mod outcome;
mod rearrange;
#[cfg(test)]
mod tests;
mod textbook_search;
mod vector;

use std::fmt;

use general::General;
use isa::{Cpu, dispatch};
pub use isa::{Isa, UnsupportedIsa};
use kernel::Context;
use outcome::{Goal, Listener, skipping_known};
pub use outcome::{Outcome, Status};
pub(crate) use rearrange::Rearranger;
pub(crate) use textbook_search::TextbookSearch;
pub use textbook_search::{Action, Move};

use crate::board::{BoardKind, BoardList, BoardView, Puzzle, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::jobs::Jobs;

/// The guesses after which `auto` takes a puzzle out of its lane. The hardest known puzzles need
/// fewer. A longer search would keep a whole vector running for one lane.
const MAX_LANE_GUESSES: u64 = 1024;

/// The guesses after which a 9x9 board goes on in the solver that learns. The kernel can take
/// millions to see that three cells have only two digits between them.
const MAX_KERNEL_GUESSES: u64 = 16_384;

/// A way to solve. All of them agree on statuses, unique solutions and smallest solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// `Lanes` for a batch, moving very long searches and the last few to `Single`; `Single` for one puzzle.
    #[default]
    Auto,
    /// One puzzle in each vector lane: the highest throughput.
    Lanes,
    /// One puzzle across a whole vector: the lowest latency.
    Single,
    /// A textbook baseline: tries 1 to 9 in each blank, in row order.
    Naive,
    /// A textbook baseline: lists each blank's possible digits once, then backtracks over them.
    Candidates,
}

impl Algorithm {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Self; 5] =
        [Self::Auto, Self::Lanes, Self::Single, Self::Naive, Self::Candidates];

    /// The name that flags and reports use, such as `lanes`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Lanes => "lanes",
            Self::Single => "single",
            Self::Naive => "naive",
            Self::Candidates => "candidates",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Solves puzzles on the calling thread. By default it proves uniqueness, has no budget, and uses
/// the best instruction set of this CPU.
///
/// ```
/// use ninefold::{Puzzle, Solver, Status};
///
/// let empty: Puzzle = ".".repeat(81).parse()?;
/// let outcome = Solver::new().smallest(true).solve(&empty);
/// assert_eq!(outcome.status(), Status::Multiple);
/// assert!(outcome.solution().unwrap().to_string().starts_with("123456789456789123"));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    cpu: Cpu,
    goal: Goal,
}

/// A resumed run compares this text, so it shows every option but the instruction set, which changes
/// no result.
impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Solver");
        fields.field("algorithm", &self.algorithm).field("goal", &self.goal).finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the default options.
    pub fn new() -> Self {
        let goal = Goal {
            solutions: 2,
            max_guesses: u64::MAX,
            patience: u64::MAX,
            smallest: false,
            is_trial: false,
            lists: false,
        };
        Self { algorithm: Algorithm::Auto, cpu: Cpu::best(), goal }
    }

    /// Chooses the algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Chooses the instruction set, if this CPU has it.
    pub fn isa(self, isa: Isa) -> Result<Self, UnsupportedIsa> {
        Ok(Self { cpu: Cpu::detect(isa)?, ..self })
    }

    /// Stops at the first solution, with [`Status::Solved`], instead of proving uniqueness.
    pub fn first(self, first: bool) -> Self {
        self.stop_at(if first { 1 } else { 2 })
    }

    /// Of several solutions, gives the one that is smallest as a number, read row by row.
    pub fn smallest(mut self, smallest: bool) -> Self {
        self.goal.smallest = smallest;
        self
    }

    /// Ends with [`Status::GaveUp`] on a puzzle that needs more guesses than this.
    pub fn max_guesses(mut self, budget: Option<u64>) -> Self {
        self.goal.max_guesses = budget.unwrap_or(u64::MAX);
        self
    }

    /// Solves one puzzle. For many, [`Self::solve_batch`] is several times faster.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome {
        let solver = match self.algorithm {
            Algorithm::Auto => self.algorithm(Algorithm::Single),
            _ => *self,
        };
        let mut outcome = [Outcome::PENDING];
        Cancel::never(|cancel| solver.fill(std::slice::from_ref(puzzle), &mut outcome, cancel));
        let [outcome] = outcome;
        outcome
    }

    /// Solves every puzzle, and returns the outcomes in the same order.
    ///
    /// A puzzle's outcome, latency aside, does not depend on the rest of the batch.
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        Cancel::never(|cancel| self.solve_into(puzzles, &mut outcomes, cancel));
        outcomes
    }

    /// Counts up to this many solutions.
    pub(crate) fn stop_at(mut self, solutions: u64) -> Self {
        self.goal.solutions = solutions;
        self
    }

    /// The quickest way to prove that a solution is the only one, within the same budget.
    pub(crate) fn proving(self) -> Self {
        self.algorithm(Algorithm::Auto).first(false).smallest(false)
    }

    /// Asks only whether there is a solution, of boards whose clues do not clash and that are
    /// seldom hard.
    pub(crate) fn for_trials(mut self) -> Self {
        self.goal.is_trial = true;
        self.first(true)
    }

    pub(crate) fn budget(&self) -> u64 {
        self.goal.max_guesses
    }

    pub(crate) fn chosen_algorithm(&self) -> Algorithm {
        self.algorithm
    }

    pub(crate) fn chosen_isa(&self) -> Isa {
        self.cpu.isa()
    }

    /// Whether it goes on after a second solution.
    pub(crate) fn is_counting(&self) -> bool {
        self.goal.solutions > 2
    }

    /// Whether one puzzle may take thousands of times as long as with the default options.
    pub(crate) fn is_slow(&self) -> bool {
        self.is_textbook() || self.goal.solutions > 100
    }

    /// Like [`Self::solve_batch`], but reuses `outcomes` and can be stopped.
    pub(crate) fn solve_into(
        &self,
        puzzles: &[Puzzle],
        outcomes: &mut Vec<Outcome>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        outcomes.resize(puzzles.len(), Outcome::PENDING);
        self.fill(puzzles, outcomes, cancel)
    }

    /// Like [`Self::solve_into`], for boards of any kind. The textbook baselines are only for plain
    /// 9x9 puzzles, and stand for `Auto` here.
    pub(crate) fn solve_boards(
        &self,
        boards: &BoardList,
        outcomes: &mut Vec<Outcome>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.solve_with_helpers(boards, outcomes, None, cancel)
    }

    /// Like [`Self::solve_boards`], and shares a long count of a 9x9 board with any `helpers`.
    pub(crate) fn solve_with_helpers(
        &self,
        boards: &BoardList,
        outcomes: &mut Vec<Outcome>,
        helpers: Option<&Jobs>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        outcomes.resize(boards.len(), Outcome::PENDING);
        let context = &Context { helpers, ..self.context(cancel) };
        match boards.kind() {
            _ if boards.has_rules() => self.solve_with_rules(boards, outcomes, helpers, cancel),
            BoardKind::CLASSIC => self.solve_classic(boards.puzzles(), outcomes, context),
            BoardKind::PENCIL_MARKS => {
                for (board, outcome) in boards.iter().zip(outcomes) {
                    self.solve_alone(board, outcome, context, None)?;
                }
                Ok(())
            }
            BoardKind { shape, .. } => {
                let most_lanes = if self.algorithm == Algorithm::Single { 1 } else { usize::MAX };
                General::new(shape, self.cpu, self.goal, cancel)
                    .solve_all(boards, outcomes, most_lanes)
            }
        }
    }

    /// Any classic boards among the variants are solved as they would be alone.
    fn solve_with_rules(
        &self,
        boards: &BoardList,
        outcomes: &mut [Outcome],
        helpers: Option<&Jobs>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let (classic, mut solved) = (boards.without_rules(), Vec::new());
        if !classic.is_empty() {
            self.solve_with_helpers(&boards.subset(&classic), &mut solved, helpers, cancel)?;
        }
        let mut general = General::new(boards.kind().shape, self.cpu, self.goal, cancel);
        let mut solved = solved.into_iter();
        for (board, outcome) in boards.iter().zip(outcomes) {
            if board.rules.is_none() {
                *outcome = solved.next().expect("each classic board has been solved");
                continue;
            }
            cancel.check()?;
            *outcome = Outcome::PENDING;
            general.take_over(board, outcome, &mut |_| {})?;
        }
        Ok(())
    }

    /// Whether its algorithm is only for classic 9x9 puzzles.
    pub(crate) fn is_textbook(&self) -> bool {
        matches!(self.algorithm, Algorithm::Naive | Algorithm::Candidates)
    }

    /// Hands each solution to `found`, up to the number that [`Self::stop_at`] set.
    pub(crate) fn list(
        &self,
        board: BoardView,
        cancel: &Cancel,
        found: Listener,
    ) -> Result<Outcome, Cancelled> {
        let mut outcome = Outcome::PENDING;
        match board.shape {
            shape if board.rules.is_some() => General::new(shape, self.cpu, self.goal, cancel)
                .take_over(board, &mut outcome, found)?,
            Shape::CLASSIC => {
                let mut context = self.context(cancel);
                context.goal.lists = true;
                self.solve_alone(board, &mut outcome, &context, Some(found))?
            }
            shape => {
                General::new(shape, self.cpu, self.goal, cancel).list(board, &mut outcome, found)?
            }
        }
        Ok(outcome)
    }

    /// Gives a 9x9 board the kernel's whole vector.
    fn solve_alone(
        &self,
        board: BoardView,
        outcome: &mut Outcome,
        context: &Context,
        mut listener: Option<Listener>,
    ) -> Result<(), Cancelled> {
        let puzzle = Puzzle(*board.classic_cells().expect("the board is 9x9"));
        let lent = listener.as_mut().map(|it| &mut **it as Listener);
        dispatch!(self.cpu, |cpu| {
            kernel::solve_one(cpu, &puzzle, board.marks, outcome, context, lent)
        })?;
        if self.is_handed_on(outcome) {
            self.learn(board, outcome, context.cancel, listener.unwrap_or(&mut |_| {}))?;
        }
        Ok(())
    }

    fn context<'a>(&self, cancel: &'a Cancel) -> Context<'a> {
        Context { goal: Goal { patience: MAX_KERNEL_GUESSES, ..self.goal }, cancel, helpers: None }
    }

    /// Whether the kernel has given up before the user's budget ran out.
    #[inline]
    fn is_handed_on(&self, outcome: &Outcome) -> bool {
        outcome.status() == Status::GaveUp && outcome.guesses() < self.goal.max_guesses
    }

    #[cold]
    fn learn(
        &self,
        board: BoardView,
        outcome: &mut Outcome,
        cancel: &Cancel,
        listener: Listener,
    ) -> Result<(), Cancelled> {
        let known =
            if outcome.solutions_seen() > 0 { outcome.cells_mut().to_vec() } else { Vec::new() };
        let listener = &mut skipping_known(&known, &self.goal, listener);
        General::new(board.shape, self.cpu, self.goal, cancel).take_over(board, outcome, listener)
    }

    /// Solves `puzzles[i]` into `outcomes[i]`.
    pub(crate) fn fill(
        &self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.solve_classic(puzzles, outcomes, &self.context(cancel))
    }

    fn solve_classic(
        &self,
        puzzles: &[Puzzle],
        outcomes: &mut [Outcome],
        context: &Context,
    ) -> Result<(), Cancelled> {
        let cancel = context.cancel;
        let in_lanes = |outcomes: &mut [Outcome], max_lane_guesses| {
            dispatch!(self.cpu, |cpu| {
                kernel::solve_batch(cpu, puzzles, outcomes, max_lane_guesses, context)
            })?;
            let mut open = puzzles.iter().zip(outcomes).filter(|(_, it)| self.is_handed_on(it));
            open.try_for_each(|(puzzle, it)| self.learn(puzzle.view(), it, cancel, &mut |_| {}))
        };
        let textbook = |prepare, outcomes: &mut [Outcome]| {
            for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                baseline::solve_one(prepare, puzzle, outcome, &self.goal, cancel)?;
            }
            Ok(())
        };
        match self.algorithm {
            Algorithm::Auto => in_lanes(outcomes, Some(MAX_LANE_GUESSES)),
            Algorithm::Lanes => in_lanes(outcomes, None),
            Algorithm::Single => {
                for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                    self.solve_alone(puzzle.view(), outcome, context, None)?;
                }
                Ok(())
            }
            Algorithm::Naive => textbook(baseline::naive, outcomes),
            Algorithm::Candidates => textbook(baseline::candidates, outcomes),
        }
    }
}
