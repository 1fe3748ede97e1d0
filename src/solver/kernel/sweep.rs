//! Propagation with one puzzle in each lane.

use std::hint::black_box;

use super::rule::{self, Triads};
use super::state::{ALL, Chute, FIRST_STACK, paths_through, triad};
use super::three;
use super::transpose::Chutes;
use crate::solver::vector::Vector;

/// The checksum of a state in which each digit has one path through each chute.
const COMPLETE_SUM: u16 = 6 * ALL;

/// The lanes that need a step of their search, one bit each.
pub struct Stopped {
    pub failed: u32,
    pub solved: u32,
    pub resting: u32,
}

/// Sweeps until it is worth attending to those `busy` lanes that have stopped.
///
/// Quick and full sweeps take turns. Only a full one can show that a lane is at rest, and the two
/// together do nearly as much as two full ones.
#[inline(always)]
pub fn until_enough_stop<V: Vector>(chutes: &mut Chutes<V>, busy: u32) -> Stopped {
    let minus_one = black_box(chutes[0][0].filled(u16::MAX));
    let mut failed = 0;
    loop {
        sweep(
            chutes,
            #[inline(always)]
            |triads| rule::narrow_quickly(triads, minus_one),
        );
        // Paths only ever close, so a state has changed exactly if its checksum has.
        let before = checksum(chutes);
        failed |= full_sweep(chutes, minus_one) & busy;
        let after = checksum(chutes);
        let mut settled = (before ^ after).zero_lanes() & busy;

        // Where each digit has one path through each chute, two may yet meet in a cell. Looking
        // for that costs about as much as it saves one lane.
        let complete = (after ^ after.filled(COMPLETE_SUM)).zero_lanes() & busy;
        if (complete & !(failed | settled)).count_ones() > 1 {
            failed |= complete & with_an_empty_cell(chutes);
            settled |= complete;
        }
        // Stopping costs two transpositions, and going on wastes the lanes that have stopped.
        if 8 * (failed | settled).count_ones() >= busy.count_ones() {
            let settled = settled & !failed;
            return Stopped { failed, solved: settled & complete, resting: settled & !complete };
        }
    }
}

/// Applies the whole rule to every box, and returns the lanes that have met a contradiction.
#[inline(always)]
fn full_sweep<V: Vector>(chutes: &mut Chutes<V>, minus_one: V) -> u32 {
    let all = minus_one.filled(ALL);
    let mut least_cell = all;
    sweep(
        chutes,
        #[inline(always)]
        |triads| {
            let (kept, least) = rule::narrow(triads, None, minus_one);
            least_cell = least_cell.min(least);
            kept
        },
    );
    let mut with_a_path = all;
    for &[a, b, c, d, e, f] in chutes.iter() {
        with_a_path = with_a_path & (a | b | c | d | e | f);
    }
    least_cell.where_zero(with_a_path ^ all).zero_lanes()
}

/// Narrows every box, a diagonal at a time: its boxes share no chute, so the CPU can overlap them.
#[inline(always)]
fn sweep<V: Vector>(chutes: &mut Chutes<V>, mut narrow: impl FnMut(Triads<V>) -> Triads<V>) {
    let _ = three!(|diagonal| three!(|band| {
        // Left to itself, the compiler carries paths from box to box in registers, and spills.
        let (chutes, stack) = (black_box(&mut *chutes), (band + diagonal) % 3);
        let kept = narrow(triads(chutes, band, stack));
        keep(&mut chutes[band], stack, kept.rows);
        keep(&mut chutes[FIRST_STACK + stack], band, kept.columns);
    }));
}

#[inline(always)]
fn with_an_empty_cell<V: Vector>(chutes: &Chutes<V>) -> u32 {
    let mut least = chutes[0][0].filled(ALL);
    let _ = three!(|band| three!(|stack| {
        let Triads { rows, columns } = triads(black_box(chutes), band, stack);
        let [a, b, c] = three!(|row| {
            let [a, b, c] = three!(|column| rows[row] & columns[column]);
            a.min(b).min(c)
        });
        least = least.min(a.min(b).min(c)).pinned();
    }));
    least.zero_lanes()
}

#[inline(always)]
fn checksum<V: Vector>(chutes: &Chutes<V>) -> V {
    let mut sum = chutes[0][0].filled(0);
    for &digits in chutes.as_flattened() {
        sum = sum.wrapping_add(digits);
    }
    sum.pinned()
}

/// The digits that may enter the triads of one box.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn triads<V: Vector>(chutes: &Chutes<V>, band: usize, stack: usize) -> Triads<V> {
    Triads {
        rows: three!(|line| triad(&chutes[band], line, stack)),
        columns: three!(|line| triad(&chutes[FIRST_STACK + stack], line, band)),
    }
}

/// Closes the paths through a box's triads to the digits that they have not `kept`.
#[cfg_attr(not(unoptimized), inline(always))]
fn keep<V: Vector>(chute: &mut Chute<V>, position: usize, kept: [V; 3]) {
    for (line, kept) in kept.into_iter().enumerate() {
        for path in paths_through(line, position) {
            chute[path] = chute[path] & kept;
        }
    }
}
