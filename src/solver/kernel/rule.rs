//! The one propagation rule: what a box can tell its band and its stack.

use super::three;
use crate::solver::vector::Vector;

/// A digit set for each of a box's three row triads and three column triads.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// Narrows the digits that may enter a box's triads to those that its cells support.
///
/// Also returns a vector that is zero where a cell has no candidate. Any other contradiction
/// shows as a digit that is left without a path.
#[inline(always)]
pub fn narrow<V: Vector>(triads: Triads<V>) -> (Triads<V>, V) {
    let none = triads.rows[0].filled(0);
    let mut open = Triads { rows: [none; 3], columns: [none; 3] };
    let mut settled = open;
    let mut least_cell = none.filled(i16::MAX as u16);

    // Going cell by cell, not step by step, keeps the live values few enough for 16 registers.
    let columns = three!(|column| must_and_may(triads.columns, column));
    let _ = three!(|row| {
        let (row_must, row_may) = must_and_may(triads.rows, row);
        three!(|column| {
            let (column_must, column_may) = columns[column];
            // A digit that must be in this row and in this column is a hidden single.
            let placed = row_must & column_must;
            let candidates = (row_may & column_may).where_zero(placed);
            open.add(row, column, candidates);
            let cell = candidates | placed;
            least_cell = least_cell.min(cell);
            // Two digits placed in one cell are neither open nor settled, so both lose their paths.
            settled.add(row, column, if_single(cell));
        })
    });
    let rows = supported(open.rows, settled.rows);
    (Triads { rows, columns: supported(open.columns, settled.columns) }, least_cell)
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    fn add(&mut self, row: usize, column: usize, digits: V) {
        self.rows[row] = self.rows[row] | digits;
        self.columns[column] = self.columns[column] | digits;
    }
}

/// The digits that have no other triad in this direction, and the digits that may enter.
#[inline(always)]
fn must_and_may<V: Vector>(triads: [V; 3], line: usize) -> (V, V) {
    let must = triads[line].without(others(triads, line));
    // A triad that must hold three digits has room for no other.
    (must, must | triads[line].where_zero(drop_one(drop_one(must))))
}

/// A triad keeps its cells' digits, less those that are settled in a parallel triad.
#[inline(always)]
fn supported<V: Vector>(open: [V; 3], settled: [V; 3]) -> [V; 3] {
    three!(|line| (open[line] | settled[line]).without(others(settled, line)))
}

#[inline(always)]
fn others<V: Vector>(sets: [V; 3], line: usize) -> V {
    sets[(line + 1) % 3] | sets[(line + 2) % 3]
}

#[inline(always)]
fn minus_one<V: Vector>(set: V) -> V {
    set.wrapping_add(set.filled(u16::MAX))
}

/// The set without its lowest digit.
#[inline(always)]
fn drop_one<V: Vector>(set: V) -> V {
    set & minus_one(set)
}

/// The set if it has one digit, and otherwise the empty set.
///
/// With lowest bit `b`, `set ^ (set - 1)` is `2b - 1`. Taking `set - 1` from that leaves `b` if
/// `set` is `b`, and nothing if it is larger. That is one operation fewer than a comparison.
#[inline(always)]
fn if_single<V: Vector>(set: V) -> V {
    (set ^ minus_one(set)).saturating_sub(minus_one(set))
}
