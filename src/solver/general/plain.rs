//! A plain search for boards up to 6x6. It is over before a search that learns would have set up.
//!
//! The cells that may hold a digit are the bits of one word. It follows up naked singles, and
//! guesses in the first cell with two candidates, or else in the first that is open.

use super::geometry::Geometry;
use crate::board::{Digits, bits};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::outcome::{Goal, SearchCounts};

/// On larger boards it may take very long to find that there is no solution.
const MAX_SIZE: usize = 6;

/// Bit `i` stands for cell `i`.
type CellSet = u64;

pub struct PlainSearch {
    /// For each cell, the others of its row, column and box.
    peers: Vec<CellSet>,
}

#[derive(Clone, Copy)]
struct State {
    /// For each digit from 0, the cells that may hold it.
    places: [CellSet; MAX_SIZE],
    /// The cells whose digit has not been taken from their peers.
    open: CellSet,
}

/// What all branches of one search share.
struct Run<'a, F> {
    peers: &'a [CellSet],
    goal: &'a Goal,
    counts: &'a mut SearchCounts,
    cancel: &'a Cancel,
    found: F,
}

impl PlainSearch {
    /// `None` if the boards are too large for it.
    pub fn new(geometry: &Geometry) -> Option<Self> {
        let size = Some(geometry.shape.size()).filter(|&size| size <= MAX_SIZE)?;
        let mut peers = vec![0; size * size];
        for house in geometry.houses.chunks(size) {
            let members: CellSet = house.iter().map(|&cell| 1 << cell).sum();
            for &cell in house {
                peers[usize::from(cell)] |= members & !(1 << cell);
            }
        }
        Some(Self { peers })
    }

    /// Counts the solutions until `goal` is met, and hands each to `found`.
    ///
    /// `cells` must be at rest under the singles.
    pub fn run(
        &self,
        cells: &[Digits],
        goal: &Goal,
        counts: &mut SearchCounts,
        cancel: &Cancel,
        found: impl FnMut(&[u8]),
    ) -> Result<(), Cancelled> {
        let mut state = State { places: [0; MAX_SIZE], open: 0 };
        for &digits in cells.iter().rev() {
            state.open = state.open << 1 | CellSet::from(!digits.is_power_of_two());
            for (digit, places) in state.places.iter_mut().enumerate() {
                *places = *places << 1 | CellSet::from(digits >> digit & 1);
            }
        }
        Run { peers: &self.peers, goal, counts, cancel, found }.search(state)
    }
}

impl<F: FnMut(&[u8])> Run<'_, F> {
    fn search(&mut self, mut state: State) -> Result<(), Cancelled> {
        while let Some(pairs) = state.propagate(self.peers) {
            let Some(cell) = bits(if pairs == 0 { state.open } else { pairs }).next() else {
                self.counts.solutions += 1;
                (self.found)(&state.digits()[..self.peers.len()]);
                break;
            };
            self.cancel.check()?;
            if !self.counts.count_guess(self.goal) {
                break;
            }
            self.search(state.split_off_lowest(cell))?;
            if self.counts.gave_up || self.counts.solutions >= self.goal.solutions {
                break;
            }
        }
        Ok(())
    }
}

impl State {
    /// Places the naked singles. It gives the cells with two candidates, or `None` if one has none.
    fn propagate(&mut self, peers: &[CellSet]) -> Option<CellSet> {
        loop {
            let [mut once, mut twice, mut thrice] = [0; 3];
            for places in self.places {
                thrice |= twice & places;
                twice |= once & places;
                once |= places;
            }
            if once != (1 << peers.len()) - 1 {
                return None;
            }
            let singles = self.open & !twice;
            if singles == 0 {
                return Some(twice & !thrice);
            }
            self.open &= !singles;
            for places in &mut self.places {
                for cell in bits(singles & *places) {
                    *places &= !peers[cell];
                }
            }
        }
    }

    /// Gives the state in which `cell` holds its lowest candidate, and rules that out in this one.
    fn split_off_lowest(&mut self, cell: usize) -> Self {
        let (mut guessed, mut seen) = (*self, 0);
        for (kept, taken) in self.places.iter_mut().zip(&mut guessed.places) {
            let candidate = *kept & 1 << cell;
            (*kept, *taken) = (*kept & !(candidate & !seen), *taken & !seen);
            seen |= candidate;
        }
        guessed
    }

    /// Those of a full board.
    fn digits(&self) -> [u8; MAX_SIZE * MAX_SIZE] {
        let mut digits = [0; MAX_SIZE * MAX_SIZE];
        for (digit, places) in (1..).zip(self.places) {
            for cell in bits(places) {
                digits[cell] = digit;
            }
        }
        digits
    }
}
