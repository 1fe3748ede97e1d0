//! Aligned exclusion: no way to fill two or three cells uses some candidate.
//!
//! A way fails if it repeats a digit among cells that see each other, or takes every candidate of a
//! *witness*: a cell that sees them all, and has no more candidates than they are.
//!
//! The search fills the one or two *other* cells, and keeps, as a set, all the cells in which a digit
//! has failed so far. That set is nearly always empty after a way or two.

use super::deduction::{Deduction, Notes, Reason};
use super::grid::{CellSet, Grid, Nine, PEERS, cells_in, members, seen_by_all};
use super::{Technique, words};

pub fn pair(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let [small, _] = grid.small_cells();
    let (search, mut first) = (AlignedSearch::new(grid), First::default());
    for other in cells_in(grid.empty) {
        let witnesses = small & PEERS[other];
        for digit in members(search.suspects(&[other], witnesses)) {
            let ways = members(grid.digits[other]).map(|its| [(other, its)]);
            for cell in search.losers(digit, ways, witnesses) {
                first.offer([cell.max(other), cell.min(other)], cell, digit);
            }
        }
    }
    first.step(Technique::AlignedPair, 62, small, notes)
}

pub fn triple(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let [with_two, with_three] = grid.small_cells();
    let small = with_two | with_three;
    let (search, mut first) = (AlignedSearch::new(grid), First::default());
    for a in cells_in(grid.empty) {
        for b in cells_in(grid.empty & seeing_two(small & PEERS[a]) & ((1 << a) - 1)) {
            let witnesses = small & PEERS[a] & PEERS[b];
            let sees = Nine::from(PEERS[a] >> b & 1 == 1);
            for digit in members(search.suspects(&[a, b], witnesses)) {
                let ways = members(grid.digits[a]).flat_map(|of_a| {
                    let of_b = members(grid.digits[b] & !(sees << of_a));
                    of_b.map(move |of_b| [(a, of_a), (b, of_b)])
                });
                for cell in search.losers(digit, ways, witnesses) {
                    if let Some(order) = scan_order([a, b, cell], small) {
                        first.offer(order, cell, digit);
                    }
                }
            }
        }
    }
    first.step(Technique::AlignedTriple, 75, small, notes)
}

struct AlignedSearch<'a> {
    grid: &'a Grid,
    /// For each set of the low five digits, and of the high four, the cells with none of the rest.
    low: [CellSet; 32],
    high: [CellSet; 16],
}

impl<'a> AlignedSearch<'a> {
    fn new(grid: &'a Grid) -> Self {
        fn without_the_rest<const N: usize>(homes: &[CellSet]) -> [CellSet; N] {
            let mut cells = [CellSet::MAX; N];
            for set in (0..N - 1).rev() {
                let missing = set.trailing_ones() as usize;
                cells[set] = cells[set | 1 << missing] & !homes[missing];
            }
            cells
        }
        let (low, high) = grid.homes.split_at(5);
        Self { grid, low: without_the_rest(low), high: without_the_rest(high) }
    }

    /// The cells that have no candidate outside these digits.
    #[inline]
    fn within(&self, digits: Nine) -> CellSet {
        self.low[usize::from(digits) % 32] & self.high[usize::from(digits) / 32 % 16]
    }

    /// The digits that might be lost. Some witness holds such a digit, and it fails when the others
    /// hold their true digits.
    #[inline]
    fn suspects(&self, others: &[usize], witnesses: CellSet) -> Nine {
        let truths = others.iter().fold(0, |all, &cell| all | 1 << (self.grid.solution[cell] - 1));
        let (mut failing, mut held): (Nine, Nine) = (truths, 0);
        for digits in cells_in(witnesses).map(|witness| self.grid.digits[witness]) {
            let left = digits & !truths;
            failing |= if left & (left - 1) == 0 { left } else { 0 };
            held |= digits;
        }
        failing & held
    }

    /// The cells in which `digit` fails beside each of these ways to fill the others.
    #[inline]
    fn losers<const N: usize>(
        &self,
        digit: usize,
        mut ways: impl Iterator<Item = [(usize, usize); N]>,
        witnesses: CellSet,
    ) -> impl Iterator<Item = usize> {
        let left = ways.try_fold(self.grid.homes[digit], |mut cells, way| {
            let (mut taken, mut failing): (Nine, CellSet) = (1 << digit, 0);
            for (other, its) in way {
                taken |= 1 << its;
                failing |= if its == digit { PEERS[other] } else { 0 };
                cells &= !(1 << other);
            }
            for emptied in cells_in(witnesses & self.within(taken)) {
                failing |= PEERS[emptied];
            }
            Some(cells & failing).filter(|&cells| cells != 0)
        });
        cells_in(left.map_or(0, |cells| cells & seeing_two(witnesses)))
    }
}

/// Where a scan of pairs, each with a small cell that sees one of them, first meets these cells.
fn scan_order([a, b, c]: [usize; 3], small: CellSet) -> Option<[usize; 3]> {
    let is_met = |&[a, b, third]: &[usize; 3]| (small & (PEERS[a] | PEERS[b])) >> third & 1 == 1;
    let orders = [[a, b, c], [a, c, b], [b, c, a]].into_iter().filter(is_met);
    orders.map(|[a, b, third]| [a.max(b), a.min(b), third]).min()
}

/// The first cells in scan order that lose something, and all that they lose.
struct First<const N: usize>(Option<([usize; N], [CellSet; 9])>);

impl<const N: usize> Default for First<N> {
    fn default() -> Self {
        Self(None)
    }
}

impl<const N: usize> First<N> {
    fn offer(&mut self, cells: [usize; N], loser: usize, digit: usize) {
        self.0.take_if(|(first, _)| cells < *first);
        let (first, losers) = self.0.get_or_insert((cells, [0; 9]));
        if *first == cells {
            losers[digit] |= 1 << loser;
        }
    }

    fn step(
        self,
        technique: Technique,
        rating: u8,
        small: CellSet,
        notes: &mut Notes,
    ) -> Option<Deduction> {
        let (cells, losers) = self.0?;
        notes.write(|| {
            let cells: CellSet = cells.iter().map(|cell| 1 << cell).sum();
            let witnesses = small & seen_by_all(cells);
            let text = format!(
                "Try every way to fill {}. Drop those that repeat a digit in a house, or leave no digit for one of {}. No other way uses these, so {}.",
                words::cells(cells),
                words::cells(witnesses),
                words::removal(&losers),
            );
            Reason { cells: cells | witnesses, text }
        });
        Some(Deduction::eliminating(technique, rating, losers))
    }
}

/// The cells that see at least two of these.
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut one, mut two) = (0, 0);
    for cell in cells_in(cells) {
        two |= one & PEERS[cell];
        one |= PEERS[cell];
    }
    two
}
