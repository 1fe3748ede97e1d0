//! How much a guess would tell the chutes that cross it.
//!
//! A digit with two paths through a band makes a guess with two branches. Each branch fixes the
//! digit's row in every box. That narrows its columns too where the row meets a *blocked* cell:
//! one whose triads both admit the digit, but which another digit has taken.
//!
//! ```text
//!   . 7 .      3 may enter the upper two rows and the left two columns. The 7 blocks one of
//!   . . x      those four cells, so a guess of the top row also tells the stack the column.
//!   x x x
//! ```
//!
//! In each of a chute's boxes a digit scores:
//!
//! - two points for each blocked cell, or three if the digit has only two rows and two columns;
//! - one point for each line where it would be the third digit of a triad, and so fill it.
//!
//! The idea of scoring by the crossing chutes is from TonyCongqianWang's fork of tdoku.

use std::hint::black_box;

use super::rule::{Triads, must};
use super::state::ALL;
use super::transpose::Chutes;
use super::{sweep, three};
use crate::solver::vector::portable::U16x8;
use crate::solver::vector::{Block, BoxVector, LaneVector, Vector};

/// For each of the six chutes, the best score of a digit with two paths in units of [`POINT`], plus
/// the set of digits that have it. The bit between the two is spare.
pub type Scores = Block;
pub const POINT: u16 = 1 << 10;
pub const NO_SCORES: Scores = [0; 8];

/// A number for each digit, as one digit set for each binary place from the lowest.
type Number<V> = [V; 3];

/// The scores of the puzzle that has one box in each lane.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn of_boxes<V: BoxVector>(triads: Triads<V>) -> Scores {
    let [in_band, in_stack] = score_box(triads);
    let places = three!(|place| by_chute(in_band.points[place], in_stack.points[place]));
    let in_three_lines = by_chute(in_band.in_three_lines, in_stack.in_three_lines);
    let best = best_in_chute(three!(|position| BoxScore {
        points: three!(|place| places[place][position]),
        in_three_lines: in_three_lines[position],
    }));
    let [a, b, c, _, d, e, f, _] = best.block(0);
    [a, b, c, d, e, f, 0, 0]
}

/// The words of the [`Scores`] of the puzzle in each lane.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn of_lanes<V: Vector>(chutes: &Chutes<V>) -> [V; 8] {
    let boxes =
        three!(|band| three!(|stack| score_box(sweep::triads(black_box(chutes), band, stack))));
    let [a, b, c] = three!(|band| best_in_chute(three!(|stack| boxes[band][stack][0])));
    let [d, e, f] = three!(|stack| best_in_chute(three!(|band| boxes[band][stack][1])));
    [a, b, c, d, e, f, a.filled(0), a.filled(0)]
}

/// What a box adds to one of its chutes.
#[derive(Clone, Copy)]
struct BoxScore<V> {
    /// They mean nothing for a digit that is in three lines.
    points: Number<V>,
    in_three_lines: V,
}

/// What a box adds to its band, and to its stack.
#[cfg_attr(not(unoptimized), inline(always))]
fn score_box<V: Vector>(Triads { rows, columns }: Triads<V>) -> [BoxScore<V>; 2] {
    let none = rows[0].filled(0);
    let row_must = three!(|row| must(rows, row));
    let column_must = three!(|column| must(columns, column));

    // A digit with two lines has at most three blocked cells.
    let (mut ones, mut twos) = (none, none);
    let _ = three!(|row| three!(|column| {
        let placed = row_must[row] & column_must[column];
        let blocked = ((rows[row] & columns[column]) ^ placed).where_nonzero(placed);
        twos = twos | (ones & blocked);
        ones = ones ^ blocked;
    }));
    // With two rows and two columns it has at most two, so the third point of each never carries.
    let in_three = in_all(rows) | in_all(columns);
    let for_cells = [ones.without(in_three), ones | twos.without(in_three), twos];
    [in_direction(for_cells, rows, row_must), in_direction(for_cells, columns, column_must)]
}

#[inline(always)]
fn in_direction<V: Vector>(for_cells: Number<V>, triads: [V; 3], must: [V; 3]) -> BoxScore<V> {
    let [a, b, c] = three!(|line| {
        let second_digit = must[line] & must[line].wrapping_add(must[line].filled(u16::MAX));
        (triads[line] ^ must[line]).where_nonzero(second_digit)
    });
    let (ones, twos) = add_bits(a, b, c);
    let ([ones, twos, fours], eight) = add(for_cells, [ones, twos, ones.filled(0)]);
    // Eight is rare, and counts as seven.
    BoxScore {
        points: [(ones | eight).pinned(), (twos | eight).pinned(), (fours | eight).pinned()],
        in_three_lines: in_all(triads),
    }
}

#[inline(always)]
fn best_in_chute<V: Vector>([a, b, c]: [BoxScore<V>; 3]) -> V {
    let (sum, first_eight) = add(a.points, b.points);
    let ([ones, twos, fours], second_eight) = add(sum, c.points);
    let (eights, sixteens) = (first_eight ^ second_eight, first_eight & second_eight);

    // A digit has more than two paths exactly if some box leaves it three lines.
    let mut digits = (a.in_three_lines | b.in_three_lines | c.in_three_lines) ^ ones.filled(ALL);
    let mut score = ones.filled(0);
    for (place, points) in [(sixteens, 16), (eights, 8), (fours, 4), (twos, 2), (ones, 1)] {
        let leaders = digits & place;
        digits = leaders | digits.where_zero(leaders);
        score = score | score.filled(points * POINT).where_nonzero(leaders);
    }
    score | digits
}

/// The sum, and the carry out of it.
#[inline(always)]
fn add<V: Vector>(a: Number<V>, b: Number<V>) -> (Number<V>, V) {
    let mut carry = a[0].filled(0);
    let sum = three!(|place| {
        let sum;
        (sum, carry) = add_bits(a[place], b[place], carry);
        sum
    });
    (sum, carry)
}

/// The digits that are in an odd number of the sets, and those that are in two or more.
#[inline(always)]
fn add_bits<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

#[inline(always)]
fn in_all<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b & c
}

/// The first, second and third box of each chute: from `bands` in lanes 0 to 2, and from `stacks`
/// in lanes 4 to 6.
#[inline(always)]
fn by_chute<V: BoxVector>(bands: V, stacks: V) -> [U16x8; 3] {
    let (bands, stacks) = (bands.transposed().rows(), stacks.rows());
    three!(|position| U16x8::from_halves([bands[position], stacks[position]]))
}
