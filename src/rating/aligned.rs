//! Aligned exclusion: no way to fill two or three cells uses some candidate.
//!
//! A way fails if it repeats a digit among cells that see each other, or takes every candidate of a
//! *witness*: a cell that sees them all, and has no more candidates than they are.

use super::grid::{CellSet, Grid, Nine, PEERS, cells_in, members};
use super::step::{Notes, Reason, Step};
use super::{Technique, words};

pub fn pair(grid: &Grid, notes: &mut Notes) -> Option<Step> {
    let [small, _] = grid.small_cells();
    let (cells, witnesses, losers) =
        pairs(grid, small).find_map(|(first, second, witnesses)| {
            Some(([first, second], witnesses, losers(grid, [first, second], witnesses)?))
        })?;
    notes.write(|| reason(&cells, witnesses, &losers));
    Some(Step::eliminating(Technique::AlignedPair, 62, losers))
}

pub fn triple(grid: &Grid, notes: &mut Notes) -> Option<Step> {
    let [with_two, with_three] = grid.small_cells();
    let small = with_two | with_three;
    let (cells, witnesses, losers) =
        pairs(grid, small).find_map(|(first, second, witnesses)| {
            let near = small & (PEERS[first] | PEERS[second]) & !(1 << first | 1 << second);
            cells_in(near & seeing_two(witnesses)).find_map(|third| {
                let (cells, witnesses) = ([first, second, third], witnesses & PEERS[third]);
                Some((cells, witnesses, losers(grid, cells, witnesses)?))
            })
        })?;
    notes.write(|| reason(&cells, witnesses, &losers));
    Some(Step::eliminating(Technique::AlignedTriple, 75, losers))
}

/// The pairs of cells with two witnesses or more among the `small` cells, and those witnesses.
fn pairs(grid: &Grid, small: CellSet) -> impl Iterator<Item = (usize, usize, CellSet)> {
    cells_in(grid.empty).flat_map(move |second| {
        let near = small & PEERS[second];
        let firsts = grid.empty & seeing_two(near) & ((1 << second) - 1);
        cells_in(firsts).map(move |first| (first, second, near & PEERS[first]))
    })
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

#[inline]
fn losers<const N: usize>(
    grid: &Grid,
    cells: [usize; N],
    witnesses: CellSet,
) -> Option<[CellSet; 9]> {
    // A loser also fails beside the others' true digits, which leaves few to try.
    let truths = cells.map(|cell| 1 << (grid.solution[cell] - 1));
    let all_true: Nine = truths.iter().fold(0, |all, digit| all | digit);
    let (mut needed, mut witnessed) = (0, 0);
    for witness in cells_in(witnesses) {
        let left = grid.digits[witness] & !all_true;
        needed |= if left & (left - 1) == 0 { left } else { 0 };
        witnessed |= grid.digits[witness];
    }
    let mut losers = None;
    for (index, &cell) in cells.iter().enumerate() {
        // A witness without the digit would rule out the same ways whatever this cell held.
        for digit in members(grid.digits[cell] & (needed | all_true) & !truths[index] & witnessed) {
            let others = (1..N).map(|step| cells[(index + step) % N]);
            if !can_fill(grid, others, &mut [(cell, 1 << digit); N], 1, witnesses) {
                losers.get_or_insert([0; 9])[digit] |= 1 << cell;
            }
        }
    }
    losers
}

/// Whether `cells` can take digits beside the first `count` that are `chosen`.
fn can_fill<const N: usize>(
    grid: &Grid,
    mut cells: impl Iterator<Item = usize> + Clone,
    chosen: &mut [(usize, Nine); N],
    count: usize,
    witnesses: CellSet,
) -> bool {
    let Some(cell) = cells.next() else { return true };
    let (mut allowed, mut taken) = (grid.digits[cell], 0);
    for &(other, digit) in &chosen[..count] {
        allowed &= if PEERS[cell] >> other & 1 == 1 { !digit } else { Nine::MAX };
        taken |= digit;
    }
    for witness in cells_in(witnesses) {
        let left = grid.digits[witness] & !taken;
        allowed &= if left & left.wrapping_sub(1) == 0 { !left } else { Nine::MAX };
    }
    if count + 1 == N {
        return allowed != 0;
    }
    members(allowed).any(|digit| {
        chosen[count] = (cell, 1 << digit);
        can_fill(grid, cells.clone(), chosen, count + 1, witnesses)
    })
}

fn reason(cells: &[usize], witnesses: CellSet, losers: &[CellSet; 9]) -> Reason {
    let cells: CellSet = cells.iter().map(|cell| 1 << cell).sum();
    let text = format!(
        "Try every way to fill {}. Drop those that repeat a digit in a house, or leave no digit for one of {}. No other way uses these, so {}.",
        words::cells(cells),
        words::cells(witnesses),
        words::removal(losers),
    );
    Reason { cells: cells | witnesses, text }
}
