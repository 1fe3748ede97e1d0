//! What is known about the puzzles of one chunk. Each fact is worked out when it is first asked for.

use std::time::Instant;

use super::minimal::{are_minimal, minimized};
use crate::board::{BoardList, CanonicalForm, Canonicaliser, Clash, Solution};
use crate::cancel::{Cancel, Cancelled};
use crate::jobs::Jobs;
use crate::rating::{Difficulty, Rater, Rating, depth};
use crate::solver::{Outcome, Solver, Status};

/// Something about a puzzle that takes work to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Outcome,
    Clash,
    Difficulty,
    /// The difficulty, only as far as it takes to know the level.
    Level,
    /// The level of a 9x9 puzzle. Other boards go without, where `Level` refuses them.
    LevelIfAny,
    Depth,
    Minimal,
    Minimized,
    Canonical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FactSet(u16);

impl FactSet {
    pub fn has(self, fact: Fact) -> bool {
        self.0 & 1 << fact as u8 != 0
    }

    pub fn insert(&mut self, fact: Fact) {
        self.0 |= 1 << fact as u8;
    }

    pub fn has_any_besides(self, fact: Fact) -> bool {
        self.0 & !(1 << fact as u8) != 0
    }
}

impl FromIterator<Fact> for FactSet {
    fn from_iter<I: IntoIterator<Item = Fact>>(facts: I) -> Self {
        let mut set = Self::default();
        facts.into_iter().for_each(|fact| set.insert(fact));
        set
    }
}

/// The facts about the boards of one list, by their indices in it.
#[derive(Default)]
pub struct Facts {
    /// They are left over from the last chunk until `is_solved`, which spares clearing them.
    outcomes: Vec<Outcome>,
    is_solved: bool,
    /// For the boards whose outcome does not say whether they have one solution, as under `--first`.
    proofs: Found<Outcome>,
    pub clashes: Found<Clash>,
    /// A filter may have left a lower bound. Call [`Self::rate`] with the limit that you need first.
    pub difficulties: Found<Difficulty>,
    pub depths: Found<u8>,
    pub minimal: Found<bool>,
    /// The cells of a board of the same shape.
    pub minimized: Found<Vec<u8>>,
    pub canonical: Found<CanonicalForm>,
    /// [`Self::clear`] keeps it, for the sake of its working memory.
    pub rater: Option<Box<Rater>>,
}

/// One fact, for those boards that have it and were asked about.
#[derive(Clone)]
pub struct Found<T>(Vec<Option<T>>);

impl<T> Default for Found<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Found<T> {
    #[inline]
    pub fn get(&self, board: usize) -> Option<&T> {
        self.0.get(board)?.as_ref()
    }

    pub fn set(&mut self, board: usize, value: Option<T>) {
        if self.0.len() <= board {
            self.0.resize(board + 1, None);
        }
        self.0[board] = value;
    }

    fn set_each(&mut self, boards: &[usize], values: impl IntoIterator<Item = Option<T>>) {
        boards.iter().zip(values).for_each(|(&board, value)| self.set(board, value));
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    /// Those of the `chosen` boards that do not have it yet.
    fn lacking(&self, chosen: &[usize]) -> Vec<usize> {
        chosen.iter().copied().filter(|&board| self.get(board).is_none()).collect()
    }

    fn subset(&self, boards: &[usize]) -> Self {
        let wanted = if self.0.is_empty() { &[] } else { boards };
        Self(wanted.iter().map(|&board| self.get(board).cloned()).collect())
    }
}

impl Facts {
    /// Forgets everything, for another list of boards.
    pub fn clear(&mut self) {
        let (outcomes, rater) = (std::mem::take(&mut self.outcomes), self.rater.take());
        *self = Self { outcomes, rater, ..Self::default() };
    }

    /// One for each board, or none if they have not been solved.
    #[inline]
    pub fn outcomes(&self) -> &[Outcome] {
        if self.is_solved { &self.outcomes } else { &[] }
    }

    pub fn outcome_mut(&mut self, board: usize) -> &mut Outcome {
        &mut self.outcomes[board]
    }

    /// The facts of a list that holds only these boards.
    pub fn subset(&self, boards: &[usize]) -> Self {
        let outcome = |&board: &usize| self.outcomes().get(board).cloned();
        Self {
            outcomes: boards.iter().filter_map(outcome).collect(),
            is_solved: self.is_solved,
            proofs: self.proofs.subset(boards),
            clashes: self.clashes.subset(boards),
            difficulties: self.difficulties.subset(boards),
            depths: self.depths.subset(boards),
            minimal: self.minimal.subset(boards),
            minimized: self.minimized.subset(boards),
            canonical: self.canonical.subset(boards),
            rater: None,
        }
    }

    /// Solves all boards, unless that has been done.
    pub fn solve(
        &mut self,
        solver: Solver,
        boards: &BoardList,
        helpers: Option<&Jobs>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        if !self.is_solved {
            solver.solve_with_helpers(boards, &mut self.outcomes, helpers, cancel)?;
            self.is_solved = true;
        }
        Ok(())
    }

    pub fn find_clashes(&mut self, boards: &BoardList, chosen: &[usize]) {
        for &board in chosen {
            if self.outcomes().get(board).is_none_or(|it| it.status() == Status::Invalid) {
                self.clashes.set(board, boards.get(board).clash());
            }
        }
    }

    /// Rates each puzzle up to its first step above `limit`. They must be 9x9, and solved.
    /// With `is_timed`, the rating counts towards a puzzle's latency.
    pub fn rate(
        &mut self,
        boards: &BoardList,
        chosen: &[usize],
        limit: Rating,
        is_timed: bool,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let is_open =
            |&board: &usize| self.difficulties.get(board).is_none_or(|it| !it.reaches(limit));
        let chosen = Vec::from_iter(chosen.iter().copied().filter(is_open));
        for (board, solution) in self.only_solutions(boards, &chosen, cancel)? {
            cancel.check()?;
            let (started, rater) = (Instant::now(), self.rater.get_or_insert_default());
            let found = rater.rate(boards.get(board), &solution, limit, cancel)?;
            self.difficulties.set(board, Some(found));
            if is_timed {
                self.outcomes[board].add_latency(started.elapsed());
            }
        }
        Ok(())
    }

    /// Finds each puzzle's depth, unless it is above `most`. They must be 9x9.
    pub fn find_depths(
        &mut self,
        boards: &BoardList,
        chosen: &[usize],
        most: u8,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        for (board, solution) in
            self.only_solutions(boards, &self.depths.lacking(chosen), cancel)?
        {
            cancel.check()?;
            let found = depth(boards.get(board), &solution, most, cancel)?;
            self.depths.set(board, Some(found).filter(|&found| found <= most));
        }
        Ok(())
    }

    /// Those of the `chosen` 9x9 boards that have exactly one solution, each with it.
    fn only_solutions(
        &mut self,
        boards: &BoardList,
        chosen: &[usize],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, Solution)>, Cancelled> {
        let outcomes = self.proved_outcomes(Solver::new(), boards, chosen, cancel)?;
        let solved = chosen.iter().zip(outcomes);
        Ok(solved.filter_map(|(&board, it)| Some((board, *it.only_solution()?))).collect())
    }

    /// Returns the puzzles with one solution for which the solver's budget was not enough.
    pub fn find_minimal(
        &mut self,
        solver: Solver,
        boards: &BoardList,
        chosen: &[usize],
        cancel: &Cancel,
    ) -> Result<Vec<usize>, Cancelled> {
        let unique = self.unique(solver, boards, &self.minimal.lacking(chosen), cancel)?;
        let found = are_minimal(solver.proving(), &boards.subset(&unique), cancel)?;
        self.minimal.set_each(&unique, found);
        Ok(self.minimal.lacking(&unique))
    }

    /// Returns the same as [`Self::find_minimal`].
    pub fn minimize(
        &mut self,
        solver: Solver,
        boards: &BoardList,
        chosen: &[usize],
        cancel: &Cancel,
    ) -> Result<Vec<usize>, Cancelled> {
        let unique = self.unique(solver, boards, chosen, cancel)?;
        let found = minimized(solver.proving(), &boards.subset(&unique), cancel)?;
        self.minimized.set_each(&unique, found);
        Ok(self.minimized.lacking(&unique))
    }

    /// The boards must be of a kind that has canonical forms.
    pub fn canonicalise(
        &mut self,
        boards: &BoardList,
        chosen: &[usize],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let mut canonicaliser = Canonicaliser::default();
        for board in self.canonical.lacking(chosen) {
            cancel.check()?;
            self.canonical.set(board, Some(canonicaliser.canonical(boards.get(board))));
        }
        Ok(())
    }

    /// For each of the `chosen` boards, an outcome that says whether it has exactly one solution,
    /// unless the solver gave up.
    pub fn proved_outcomes(
        &mut self,
        solver: Solver,
        boards: &BoardList,
        chosen: &[usize],
        cancel: &Cancel,
    ) -> Result<Vec<&Outcome>, Cancelled> {
        self.prove(solver.proving(), boards, chosen, &[Status::Solved], cancel)?;
        let outcome = |&board: &usize| self.best_outcome(board).expect("it has been searched");
        Ok(chosen.iter().map(outcome).collect())
    }

    /// Those of the `chosen` boards that have exactly one solution, within the solver's budget.
    fn unique(
        &mut self,
        solver: Solver,
        boards: &BoardList,
        chosen: &[usize],
        cancel: &Cancel,
    ) -> Result<Vec<usize>, Cancelled> {
        let outcomes = self.proved_outcomes(solver, boards, chosen, cancel)?;
        let unique = chosen.iter().zip(outcomes).filter(|(_, it)| it.status() == Status::Unique);
        Ok(unique.map(|(&board, _)| board).collect())
    }

    /// Searches those of the `chosen` boards that have no status yet, or one of the `open` ones.
    fn prove(
        &mut self,
        solver: Solver,
        boards: &BoardList,
        chosen: &[usize],
        open: &[Status],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let is_open =
            |&board: &usize| self.best_outcome(board).is_none_or(|it| open.contains(&it.status()));
        let (chosen, mut proofs) = (Vec::from_iter(chosen.iter().copied().filter(is_open)), vec![]);
        if !chosen.is_empty() {
            solver.solve_boards(&boards.subset(&chosen), &mut proofs, cancel)?;
        }
        self.proofs.set_each(&chosen, proofs.into_iter().map(Some));
        Ok(())
    }

    /// The most that is known of a board's solutions.
    fn best_outcome(&self, board: usize) -> Option<&Outcome> {
        self.proofs.get(board).or(self.outcomes().get(board))
    }
}
