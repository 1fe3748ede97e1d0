//! Guesses, learns from each conflict, and starts again now and then.

use super::cover::Literal;
use super::geometry::Geometry;
use super::learn::Learner;
use super::matching;
use super::order::Order;
use super::position::{Conflict, Position};
use super::trail::Reason;
use crate::board::{Digits, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::outcome::{Goal, Listener, SearchCounts};

/// Up to this size, a search soon finds what [`matching`] would.
const SMALL_SIZE: usize = 8;
/// The unit of the gaps between restarts.
const RESTART_CONFLICTS: u64 = 300;
/// The clauses are halved at this many, and then at so many more each time.
const FIRST_CLAUSES: usize = 2000;
const MORE_CLAUSES: usize = 300;

/// The working memory of one search after another.
#[derive(Default)]
pub struct LearningSearch {
    position: Position,
    learner: Learner,
    order: Order,
    /// How many of the trail's literals the order knows of.
    taken: usize,
    /// The levels, rising, whose guess is the second way of one that has led to solutions. Going
    /// back past one would find those again.
    second_ways: Vec<usize>,
    /// How many solutions it has met.
    solutions: u64,
    restarts: u64,
    conflicts_until_restart: u64,
    most_clauses: usize,
}

impl LearningSearch {
    /// Counts the solutions until `goal` is met, and hands each to `found`.
    ///
    /// `cells` must be at rest under the singles, with some cell open and no contradiction.
    pub fn run(
        &mut self,
        geometry: &Geometry,
        cells: &[Digits],
        goal: &Goal,
        counts: &mut SearchCounts,
        cancel: &Cancel,
        found: Listener,
    ) -> Result<(), Cancelled> {
        if geometry.shape.size() > SMALL_SIZE && !matching::fits_every_house(geometry, cells) {
            return Ok(());
        }
        self.start(geometry, cells);
        let solution = &mut [0; Shape::MAX_SIZE * Shape::MAX_SIZE][..cells.len()];
        for (digit, digits) in solution.iter_mut().zip(cells) {
            *digit = digits.trailing_zeros() as u8 + 1;
        }
        while counts.solutions < goal.solutions && self.next_solution(counts, goal, cancel)? {
            counts.solutions += 1;
            self.fill_in(solution);
            found(solution);
        }
        Ok(())
    }

    fn start(&mut self, geometry: &Geometry, cells: &[Digits]) {
        self.position.cover.rebuild(geometry, cells);
        self.position.reset();
        self.learner.reset(self.position.cover.variables());
        self.order.reset(&self.position.cover);
        self.second_ways.clear();
        (self.taken, self.solutions, self.restarts) = (0, 0, 0);
        (self.conflicts_until_restart, self.most_clauses) = (RESTART_CONFLICTS, FIRST_CLAUSES);
    }

    /// Tells whether there is another. There is none either once the budget has run out.
    fn next_solution(
        &mut self,
        counts: &mut SearchCounts,
        goal: &Goal,
        cancel: &Cancel,
    ) -> Result<bool, Cancelled> {
        let mut goes_on = self.solutions == 0 || self.leave_solution();
        while goes_on {
            cancel.check()?;
            match self.position.propagate() {
                Err(conflict) => goes_on = self.recover(conflict),
                Ok(()) if self.position.trail.is_full() => {
                    self.solutions += 1;
                    return Ok(true);
                }
                Ok(()) if self.conflicts_until_restart == 0 => self.restart(),
                Ok(()) if counts.count_guess(goal) => self.guess(),
                Ok(()) => goes_on = false,
            }
        }
        Ok(false)
    }

    /// Writes the present solution's digits into the cells that were open.
    fn fill_in(&self, cells: &mut [u8]) {
        let Position { cover, trail, .. } = &self.position;
        for literal in trail.literals.iter().filter(|it| it.is_positive()) {
            let [in_cell, ..] = cover.seats(literal.variable());
            cells[usize::from(in_cell.group)] = in_cell.place as u8 + 1;
        }
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.conflicts_until_restart = RESTART_CONFLICTS * luby(self.restarts);
        self.backtrack(self.floor());
    }

    fn guess(&mut self) {
        if self.position.clauses.len() > self.most_clauses {
            self.position.clauses.halve(&mut self.position.trail);
            self.most_clauses += MORE_CLAUSES;
        }
        let trail = &self.position.trail;
        for &literal in &trail.literals[self.taken..] {
            self.order.take(literal);
        }
        self.taken = trail.literals.len();
        // The fewer rivals a guess has in some group, the more its failure tells too.
        let worth = |(variable, activity): (usize, f32)| {
            let size = self.position.smallest_group(variable) as f32;
            (variable, activity / (size * size))
        };
        let best = self.order.leaders().map(worth).reduce(|a, b| if b.1 > a.1 { b } else { a });
        let (variable, _) = best.expect("some variable has no value");
        self.position.guess(Literal::new(variable, true));
    }

    /// Tells whether anything is left to search.
    fn recover(&mut self, conflict: Conflict) -> bool {
        if self.position.trail.level() == self.floor() {
            return self.try_second_way();
        }
        self.conflicts_until_restart = self.conflicts_until_restart.saturating_sub(1);
        let levels = self.learner.learn(&self.position, conflict);
        self.order.credit(&self.learner.involved);
        self.apply_clause(levels);
        true
    }

    /// Goes back to where the learner's clause has one open literal, and makes that true.
    fn apply_clause(&mut self, levels: usize) {
        let level = self.learner.clause.get(1).map_or(0, |&it| self.position.trail.level_of(it));
        self.backtrack(level.max(self.floor()));
        let clause = self.position.clauses.add(&self.learner.clause, levels);
        self.position.trail.push(self.learner.clause[0], Reason::Clause(clause));
    }

    /// A clause rules out the first solution, which leaves the proof of uniqueness free to start
    /// again. A clause for each of a million would be too slow.
    fn leave_solution(&mut self) -> bool {
        let trail = &self.position.trail;
        if self.solutions > 1 || trail.level() == 0 {
            return self.try_second_way();
        }
        self.learner.clause.clear();
        self.learner.clause.extend(trail.guesses.iter().rev().map(|&at| !trail.literals[at]));
        self.apply_clause(0);
        true
    }

    /// Leaves a position that holds no more solutions, by reversing the latest guess that is a
    /// first way, if there is one.
    fn try_second_way(&mut self) -> bool {
        let mut level = self.position.trail.level();
        while self.second_ways.pop_if(|it| *it == level).is_some() {
            level -= 1;
        }
        if level == 0 {
            return false;
        }
        let guess = self.position.trail.literals[self.position.trail.guesses[level - 1]];
        self.backtrack(level - 1);
        self.position.guess(!guess);
        self.second_ways.push(level);
        true
    }

    /// The lowest level to which the search may go back.
    fn floor(&self) -> usize {
        self.second_ways.last().copied().unwrap_or(0)
    }

    fn backtrack(&mut self, level: usize) {
        self.position.backtrack(level, |literal| self.order.release(literal));
        self.taken = self.taken.min(self.position.trail.literals.len());
    }
}

/// Luby's sequence, from 0: 1, 1, 2, 1, 1, 2, 4, …
fn luby(index: u64) -> u64 {
    let mut number = index + 1;
    while !(number + 1).is_power_of_two() {
        number -= (1 << number.ilog2()) - 1;
    }
    number.div_ceil(2)
}
