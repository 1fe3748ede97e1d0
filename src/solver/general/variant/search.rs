//! Guesses where the constraints have failed most, and backtracks.

use super::candidates::{CandidateGrid, is_single};
use super::constraints::{Constraints, Set, sum_of};
use super::implied::ImpliedSums;
use super::narrow::Narrower;
use crate::board::{Digits, Group, RuleSet, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::outcome::{Goal, Listener, SearchCounts};

/// To find all of a killer's implied sums costs about as much as this many guesses.
const GUESSES_WITH_EASY_SUMS: u64 = 50;

/// The working memory of one search after another.
#[derive(Default)]
pub struct VariantSearch {
    size: usize,
    groups: Vec<Group>,
    constraints: Constraints,
    /// The branches that are left to search, each with the cell that was guessed to reach it.
    branches: Vec<(CandidateGrid, usize)>,
    /// For each cell, one more than the contradictions in which it has had a part.
    blame: Vec<f32>,
}

impl VariantSearch {
    /// Sets out from these candidates. It gives what is left of them before the first guess, unless
    /// that shows that there is no solution.
    pub fn start(&mut self, shape: Shape, rules: &RuleSet, cells: &[Digits]) -> Option<&[u16]> {
        (self.size, self.groups) = (shape.size(), rules.groups(shape));
        self.constraints.reset(cells.len(), &self.groups);
        if !rules.sums.is_empty() {
            ImpliedSums::new(self.size, rules, &self.groups).add_easy(&mut self.constraints);
        }
        let mut root = CandidateGrid::new(cells, self.size, &self.constraints).ok()?;
        for group in &self.groups {
            if let (&[cell], Some(sum)) = (&*group.cells, sum_of(group)) {
                let digit = 1_u16.checked_shl(sum as u32 - 1)?;
                root.keep(cell.into(), digit, &self.constraints).ok()?;
            }
        }
        Narrower::new(&self.constraints, self.size, &mut root).run().ok()?;
        self.blame.clear();
        self.blame.resize(cells.len(), 1.0);
        self.branches.clear();
        self.branches.push((root, 0));
        Some(&self.branches[0].0.cells[..cells.len()])
    }

    /// Counts the solutions until `goal` is met, and hands each to `found`.
    pub fn run(
        &mut self,
        rules: &RuleSet,
        goal: &Goal,
        counts: &mut SearchCounts,
        cancel: &Cancel,
        found: Listener,
    ) -> Result<(), Cancelled> {
        let time_for_all_sums = counts.guesses + GUESSES_WITH_EASY_SUMS;
        while let Some((candidates, guessed)) = self.branches.last_mut() {
            if let Err(culprits) = Narrower::new(&self.constraints, self.size, candidates).run() {
                culprits.indices().chain([*guessed]).for_each(|cell| self.blame[cell] += 1.0);
                self.branches.pop();
                continue;
            }
            let Some(cell) = cell_to_guess(candidates, &self.blame) else {
                counts.solutions += 1;
                let mut digits = [0; Set::CAPACITY];
                for (digit, only) in digits.iter_mut().zip(&candidates.cells[..self.blame.len()]) {
                    *digit = only.trailing_zeros() as u8 + 1;
                }
                found(&digits[..self.blame.len()]);
                self.branches.pop();
                if counts.solutions >= goal.solutions {
                    break;
                }
                continue;
            };
            cancel.check()?;
            if !counts.count_guess(goal) {
                break;
            }
            let (mut taken, digits) = (*candidates, candidates.cells[cell]);
            let lowest = digits & digits.wrapping_neg();
            // The cell has two digits or more, so neither side is left without one.
            _ = taken.keep(cell, lowest, &self.constraints);
            _ = candidates.keep(cell, !lowest, &self.constraints);
            *guessed = cell;
            self.branches.push((taken, cell));
            if counts.guesses == time_for_all_sums && !rules.sums.is_empty() {
                self.add_all_sums(rules);
            }
        }
        Ok(())
    }

    fn add_all_sums(&mut self, rules: &RuleSet) {
        ImpliedSums::new(self.size, rules, &self.groups).add_all(&mut self.constraints);
        for (candidates, _) in &mut self.branches {
            candidates.pending = Set::below(self.constraints.all.len());
        }
    }
}

/// The open cell with the most blame for the fewest candidates.
fn cell_to_guess(candidates: &CandidateGrid, blame: &[f32]) -> Option<usize> {
    let (mut best, mut highest) = (None, 0.0);
    for (cell, (&digits, blame)) in candidates.cells.iter().zip(blame).enumerate() {
        let worth = if is_single(digits) { 0.0 } else { blame / digits.count_ones().pow(2) as f32 };
        if worth > highest {
            (best, highest) = (Some(cell), worth);
        }
    }
    best
}
