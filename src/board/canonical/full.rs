//! The first two rows of a full board's canonical form.
//!
//! Any line, in any of the 1,296 orders of its columns, gives the first row 123456789. So the second
//! row has to choose. Its first triad cannot hold 1, 2 or 3, and two of its digits always stand in
//! one stack of the first row. It therefore starts with 456 or 457 at best, and that leaves a dozen
//! orders to try for most pairs of lines:
//!
//! ```text
//! 1 2 3  4 5 6  7 8 9    Once the first stack and its order are chosen, the digits in its second
//! 4 5 7  . . .  . . .    row show which columns must be the fourth, the fifth and the seventh.
//! ```

use std::array::from_fn;

use crate::board::bits;
use crate::board::symmetry::ORDERS;

/// A row or a column of the board, with room for any index of four bits.
pub type Line = [u8; 16];
/// The board's nine rows, then its nine columns.
pub type Lines = [Line; 18];
/// The columns of each stack, in their order.
pub type Columns = [[u8; 3]; 3];

/// Calls `found` with a first line, a second line and an order of the columns. All that give the
/// smallest two rows are among them.
pub fn promising_starts(lines: &Lines, mut found: impl FnMut(usize, usize, Columns)) {
    let mut best = u32::MAX;
    for (first, line) in lines.iter().enumerate() {
        let column_of = places_in(&line[..9]);
        for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
            // For each column, the one where the first line has the second line's digit.
            let sources: Line =
                from_fn(|column| column_of[usize::from(lines[second][column] & 15)]);
            let source = |column: u8| sources[usize::from(column & 15)];
            for_each_order(source, |columns| {
                let place_of = places_in(columns.as_flattened());
                let label = |column: u8| u32::from(place_of[usize::from(source(column) & 15)]);
                let rest = columns.as_flattened()[2..].iter();
                let row = rest.fold(0, |row, &column| row << 4 | label(column));
                if row <= best {
                    best = row;
                    found(first, second, columns);
                }
            });
        }
    }
}

/// The orders of the columns in which the second row starts with 456 or 457.
#[inline(always)]
fn for_each_order(source: impl Fn(u8) -> u8, mut visit: impl FnMut(Columns)) {
    for first_stack in [0, 3, 6] {
        // A bit for each of the `ORDERS` whose first two columns have their sources in one stack.
        let [x, y, z] = [0, 1, 2].map(|column| source(first_stack + column) / 3);
        let orders = [(x == y, 0b000_101), (x == z, 0b010_010), (y == z, 0b101_000)];
        for order in bits(orders.map(|(fits, orders)| u32::from(fits) * orders).iter().sum::<u32>())
        {
            let left = ORDERS[order].map(|column| first_stack + column);
            let [a, b, c] = left.map(&source);
            let second_stack = a / 3 * 3;
            // The sum of a stack's columns is known, which gives the third.
            let middle = [a, b, 3 * second_stack + 3 - a - b];
            let last_stack = 9 - first_stack - second_stack;
            // After 456 the last stack can have any order. After 457 it starts with `c`.
            let rights = match c == middle[2] {
                true => &ORDERS[..],
                false => &ORDERS[2 * usize::from(c - last_stack)..][..2],
            };
            for order in rights {
                visit([left, middle, order.map(|column| last_stack + column)]);
            }
        }
    }
}

/// Where each of nine different numbers stands.
#[inline(always)]
fn places_in(numbers: &[u8]) -> Line {
    let mut places = [0; 16];
    for (place, &number) in (0..).zip(numbers) {
        places[usize::from(number & 15)] = place;
    }
    places
}
