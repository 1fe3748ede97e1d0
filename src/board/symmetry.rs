//! The changes that turn a board into an equivalent one.

use rand::{Rng, RngExt};

use super::{CELLS, Cells, Puzzle};

/// The six orders of three things.
pub(super) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The ways to order nine lines without breaking up a band or a stack.
const LINE_ORDERS: u64 = 6 * 6 * 6 * 6;
const RELABELLINGS: u64 = 362_880;

/// One of the 3,359,232 arrangements of the cells, with one of the relabellings of the digits.
#[derive(Clone, Debug)]
pub(crate) struct Transform {
    /// The cell at row `r` and column `c` comes from `row_offsets[r] + column_offsets[c]`.
    row_offsets: [u8; 9],
    column_offsets: [u8; 9],
    labels: [u8; 10],
}

impl Transform {
    /// Draws every transform with the same chance.
    pub fn random(rng: &mut impl Rng) -> Self {
        Self::numbered(rng.random_range(0..2 * LINE_ORDERS * LINE_ORDERS * RELABELLINGS))
    }

    /// Decodes a mixed-radix number whose low places are the arrangement.
    fn numbered(mut number: u64) -> Self {
        let mut take = |radix: u64| {
            let place = number % radix;
            number /= radix;
            place as usize
        };
        let (row_stride, column_stride) = if take(2) == 0 { (9, 1) } else { (1, 9) };
        let row_offsets = line_order(take(LINE_ORDERS)).map(|line| line * row_stride);
        let column_offsets = line_order(take(LINE_ORDERS)).map(|line| line * column_stride);
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        for last in 2..=9 {
            labels.swap(last, last - take(last as u64));
        }
        Self { row_offsets, column_offsets, labels }
    }

    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let mut cells: Cells = [0; CELLS];
        for (row, row_offset) in cells.chunks_exact_mut(9).zip(self.row_offsets) {
            for (cell, column_offset) in row.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(puzzle.0[usize::from(row_offset + column_offset)])];
            }
        }
        Puzzle(cells)
    }
}

pub(super) fn line_order(number: usize) -> [u8; 9] {
    let chutes = ORDERS[number % 6];
    let within = [number / 6 % 6, number / 36 % 6, number / 216];
    std::array::from_fn(|line| chutes[line / 3] * 3 + ORDERS[within[line / 3]][line % 3])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn every_line_order_and_relabelling_has_one_number() {
        let orders: HashSet<_> = (0..LINE_ORDERS as usize).map(line_order).collect();
        assert_eq!(orders.len() as u64, LINE_ORDERS);
        let arrangements = 2 * LINE_ORDERS * LINE_ORDERS;
        let labels = |number| Transform::numbered(number * arrangements).labels;
        assert_eq!(
            (0..RELABELLINGS).map(labels).collect::<HashSet<_>>().len() as u64,
            RELABELLINGS
        );
    }

    #[test]
    fn a_clue_lands_in_every_cell_as_every_digit_equally_often() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        let mut one_clue = Puzzle::EMPTY;
        one_clue.0[10] = 4;
        let mut counts = [[0; 9]; CELLS];
        for _ in 0..729 * 400 {
            let moved = Transform::random(&mut rng).apply(&one_clue).0;
            let cell = moved.iter().position(|&digit| digit != 0).unwrap();
            counts[cell][usize::from(moved[cell]) - 1] += 1;
        }
        assert!(counts.as_flattened().iter().all(|count| (300..500).contains(count)));
    }
}
