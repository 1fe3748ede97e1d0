//! One box in each lane, so that all nine boxes of one puzzle apply the rule at once.

use std::time::Instant;

use super::rule::{self, Triads};
use super::search::{Next, Search};
use super::smallest;
use super::state::{ALL, FIRST_STACK, State};
use crate::board::{Puzzle, Solution};
use crate::solver::outcome::{Goal, Outcome};
use crate::solver::vector::{Backend, BoxVector};
use crate::sync::cancel::{Cancel, Cancelled};

/// Solves `puzzle` into `outcome`. A `listener` gets every solution that the search meets.
pub fn solve_one<B: Backend>(
    cpu: B,
    puzzle: &Puzzle,
    outcome: &mut Outcome,
    goal: &Goal,
    cancel: &Cancel,
    mut listener: Option<&mut dyn FnMut(&Solution)>,
) -> Result<(), Cancelled> {
    let started = Instant::now();
    let mut search = Search::default();
    let state = cpu.run(
        #[inline(always)]
        || State::new(puzzle),
    );
    finish(cpu, state, &mut search, goal, cancel, &mut |solved, number| {
        let cells = || {
            cpu.run(
                #[inline(always)]
                || solved.cells(),
            )
        };
        if number == 1 {
            *outcome.cells_mut() = cells();
        }
        if let Some(listener) = &mut listener {
            listener(&Solution(cells()));
        }
    })?;
    outcome.set_verdict(puzzle, search.counts, goal, started.elapsed().as_nanos() as u64);
    if goal.smallest { smallest::minimise(cpu, puzzle, outcome, goal, cancel) } else { Ok(()) }
}

/// Runs `search` on from `state` to its end. `found` gets each solution with its number.
#[inline(never)]
pub(super) fn finish<B: Backend>(
    cpu: B,
    mut state: State,
    search: &mut Search,
    goal: &Goal,
    cancel: &Cancel,
    found: &mut dyn FnMut(&State, u64),
) -> Result<(), Cancelled> {
    cpu.run(
        #[inline(always)]
        || loop {
            cancel.check()?;
            let next = if propagate::<B::Boxes>(cpu.into(), &mut state) {
                search.advance(&mut state, goal, &mut *found)
            } else {
                search.backtrack(&mut state)
            };
            if next == Next::Finish {
                return Ok(());
            }
        },
    )
}

/// Brings `state` to rest, or returns `false` at a contradiction.
#[inline(always)]
fn propagate<V: BoxVector>(cpu: V::Cpu, state: &mut State) -> bool {
    let mut bands = Paths::<V, false>::load(cpu, state);
    let mut stacks = Paths::<V, true>::load(cpu, state);
    loop {
        let triads = Triads { rows: bands.triads(), columns: stacks.triads() };
        let (kept, least_cell) = rule::narrow(triads);
        let Triads { rows: [a, b, c], columns: [d, e, f] } = triads;
        let with_a_path = (a | b | c) & (d | e | f);
        let alive = least_cell.where_zero(with_a_path ^ with_a_path.filled(ALL));
        if alive.zero_lanes() & V::BOXES != 0 {
            return false;
        }
        let closed = bands.keep(kept.rows) | stacks.keep(kept.columns);
        if closed.zero_lanes() & V::BOXES == V::BOXES {
            bands.store(state);
            stacks.store(state);
            return true;
        }
    }
}

/// The paths of the three bands, or of the three stacks. A box's lane holds the two paths of its
/// chute whose first line runs through that box.
struct Paths<V, const STACKS: bool> {
    falling: V,
    rising: V,
}

impl<V: BoxVector, const STACKS: bool> Paths<V, STACKS> {
    /// The chute, and the position in it, of the box in a row and column of the vector.
    #[inline(always)]
    fn locate(row: usize, column: usize) -> (usize, usize) {
        if STACKS { (FIRST_STACK + column, row) } else { (row, column) }
    }

    #[inline(always)]
    fn rotations(paths: V) -> [V; 2] {
        if STACKS { paths.rotations_in_stacks() } else { paths.rotations_in_bands() }
    }

    #[inline(always)]
    fn load(cpu: V::Cpu, state: &State) -> Self {
        let (mut falling, mut rising) = ([[0; 4]; 4], [[0; 4]; 4]);
        for row in 0..3 {
            for column in 0..3 {
                let (chute, position) = Self::locate(row, column);
                falling[row][column] = state.chutes[chute][position];
                rising[row][column] = state.chutes[chute][3 + position];
            }
        }
        Self { falling: V::from_rows(cpu, falling), rising: V::from_rows(cpu, rising) }
    }

    #[inline(always)]
    fn store(&self, state: &mut State) {
        let (falling, rising) = (self.falling.rows(), self.rising.rows());
        for row in 0..3 {
            for column in 0..3 {
                let (chute, position) = Self::locate(row, column);
                state.chutes[chute][position] = falling[row][column];
                state.chutes[chute][3 + position] = rising[row][column];
            }
        }
    }

    /// The digits that may enter each of the three triads of every box.
    #[inline(always)]
    fn triads(&self) -> [V; 3] {
        let (falling, rising) = (Self::rotations(self.falling), Self::rotations(self.rising));
        [self.falling | self.rising, falling[1] | rising[0], falling[0] | rising[1]]
    }

    /// Closes the paths through triads that did not keep a digit, and returns what it closed.
    #[inline(always)]
    fn keep(&mut self, [first, second, third]: [V; 3]) -> V {
        let (second, third) = (Self::rotations(second), Self::rotations(third));
        let falling = self.falling & first & second[0] & third[1];
        let rising = self.rising & first & second[1] & third[0];
        let closed = (self.falling ^ falling) | (self.rising ^ rising);
        *self = Self { falling, rising };
        closed
    }
}
