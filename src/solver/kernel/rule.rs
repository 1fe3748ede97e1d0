//! The one propagation rule: what a box can tell its band and its stack.

use super::three;
use crate::solver::vector::Vector;

/// A digit set for each of a box's three row triads and three column triads.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

/// Narrows the digits that may enter a box's triads to those that its cells support. If there
/// are pencil `marks`, each cell may hold only those.
///
/// Also returns a vector that is zero where a cell has no candidate, or a triad must hold four digits.
/// Any other contradiction shows as a digit that is left without a path. A fourth digit may show in
/// that way too, but only in some orders of the boxes, and the order must not change a puzzle's course.
///
/// The caller hides the value of `minus_one` from the compiler, which would otherwise spend an
/// instruction on making it anew for each use.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn narrow<V: Vector>(
    triads: Triads<V>,
    marks: Option<&[[V; 3]; 3]>,
    minus_one: V,
) -> (Triads<V>, V) {
    let none = minus_one.filled(0);
    let mut open = Triads { rows: [none; 3], columns: [none; 3] };
    let mut settled = open;
    let mut least_cell = none.filled(i16::MAX as u16);

    // Going cell by cell, not step by step, keeps the live values few enough for 16 registers.
    let mut surplus = none;
    let columns = three!(|column| must_and_may(triads.columns, column, minus_one));
    let _ =
        three!(|column| surplus = (surplus | beyond_three(columns[column].0, minus_one)).pinned());
    let _ = three!(|row| {
        let (row_must, row_may) = must_and_may(triads.rows, row, minus_one);
        surplus = (surplus | beyond_three(row_must, minus_one)).pinned();
        three!(|column| {
            let (column_must, column_may) = columns[column];
            // A digit that must be in this row and in this column is a hidden single.
            let placed = row_must & column_must;
            let mut candidates = unless(row_may & column_may, placed);
            let mut cell = candidates | placed;
            if let Some(marks) = marks {
                (candidates, cell) = (candidates & marks[row][column], cell & marks[row][column]);
            }
            open.add(row, column, candidates);
            least_cell = least_cell.min(cell).pinned();
            // Two digits placed in one cell are neither open nor settled, so both lose their paths.
            settled.add(row, column, if_single(cell, minus_one));
        })
    });
    // Marks can leave a triad only three digits, which it then must hold. Clues seldom do.
    if marks.is_some() {
        for (open, settled) in
            [(open.rows, &mut settled.rows), (open.columns, &mut settled.columns)]
        {
            *settled = three!(|line| {
                let digits = open[line] | settled[line];
                let from_third = drop_one(drop_one(digits, minus_one), minus_one);
                least_cell = least_cell.min(from_third);
                settled[line] | unless(digits, drop_one(from_third, minus_one))
            });
        }
    }
    let rows = supported(open.rows, settled.rows);
    (
        Triads { rows, columns: supported(open.columns, settled.columns) },
        unless(least_cell, surplus),
    )
}

/// [`narrow`] without naked singles and contradictions, at two thirds of its cost.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn narrow_quickly<V: Vector>(triads: Triads<V>, minus_one: V) -> Triads<V> {
    let columns = three!(|column| must_and_may(triads.columns, column, minus_one));
    let mut kept = Triads { rows: triads.rows, columns: three!(|column| columns[column].0) };
    let _ = three!(|row| {
        let (row_must, row_may) = must_and_may(triads.rows, row, minus_one);
        kept.rows[row] = row_must;
        three!(|column| {
            let (column_must, column_may) = columns[column];
            let candidates = unless(row_may & column_may, row_must & column_must);
            kept.rows[row] = (kept.rows[row] | candidates).pinned();
            kept.columns[column] = (kept.columns[column] | candidates).pinned();
        })
    });
    kept
}

impl<V: Vector> Triads<V> {
    /// Adds a cell's digits. Cells come in row order.
    #[inline(always)]
    fn add(&mut self, row: usize, column: usize, digits: V) {
        self.rows[row] = if column == 0 { digits } else { (self.rows[row] | digits).pinned() };
        self.columns[column] =
            if row == 0 { digits } else { (self.columns[column] | digits).pinned() };
    }
}

/// The digits that have no other triad in this direction.
#[inline(always)]
pub fn must<V: Vector>(triads: [V; 3], line: usize) -> V {
    triads[line].without(others(triads, line))
}

/// The digits that must enter a triad, and those that may.
#[inline(always)]
fn must_and_may<V: Vector>(triads: [V; 3], line: usize, minus_one: V) -> (V, V) {
    let must = must(triads, line);
    // A triad that must hold three digits has room for no other.
    let third = drop_one(drop_one(must, minus_one), minus_one);
    (must, triads[line].without(others(triads, line).where_nonzero(third)))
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

/// `set.where_zero(test)`, without a register to hold the zero.
#[inline(always)]
fn unless<V: Vector>(set: V, test: V) -> V {
    set ^ set.where_nonzero(test)
}

/// The set without its lowest digit.
#[inline(always)]
fn drop_one<V: Vector>(set: V, minus_one: V) -> V {
    set & set.wrapping_add(minus_one)
}

/// The set without its three lowest digits.
#[inline(always)]
fn beyond_three<V: Vector>(set: V, minus_one: V) -> V {
    drop_one(drop_one(drop_one(set, minus_one), minus_one), minus_one)
}

/// The set if it has one digit, and otherwise the empty set.
///
/// With lowest bit `b`, `set ^ (set - 1)` is `2b - 1`. Taking `set - 1` from that leaves `b` if
/// `set` is `b`, and nothing if it is larger. That is one operation fewer than a comparison.
#[inline(always)]
fn if_single<V: Vector>(set: V, minus_one: V) -> V {
    (set ^ set.wrapping_add(minus_one)).saturating_sub(set.wrapping_add(minus_one))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::kernel::state::ALL;
    use crate::solver::vector::portable::U16x8;

    #[test]
    fn a_triad_that_must_hold_four_digits_is_a_contradiction() {
        let any = U16x8::from_halves([0; 2]);
        let is_dead = |first_row: u16| {
            let rows = [first_row, ALL ^ first_row, ALL ^ first_row].map(|it| any.filled(it));
            let triads = Triads { rows, columns: [any.filled(ALL); 3] };
            narrow(triads, None, any.filled(u16::MAX)).1.zero_lanes() != 0
        };
        assert_eq!([0b111, 0b1111].map(is_dead), [false, true]);
    }
}
