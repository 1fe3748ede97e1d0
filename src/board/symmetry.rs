//! The changes that turn a board into an equivalent one.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use wide::u16x8;

use super::{CELLS, Cells, Puzzle, Shape};

/// The six orders of three things.
pub(super) const ORDERS: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The ways to order nine lines without breaking up a band or a stack.
const LINE_ORDER_COUNT: u64 = 6 * 6 * 6 * 6;
const ARRANGEMENTS: u64 = 2 * LINE_ORDER_COUNT * LINE_ORDER_COUNT;
const RELABELLINGS: u64 = 362_880;

/// A short table, padded to the size that a byte shuffle takes.
type ShuffleTable = [u8; 16];

pub(super) static LINE_ORDERS: [ShuffleTable; LINE_ORDER_COUNT as usize] = {
    let mut tables = [[0; 16]; LINE_ORDER_COUNT as usize];
    let mut at = 0;
    while at < 9 * tables.len() {
        let (number, line) = (at / 9, at % 9);
        let within = ORDERS[number / 6_usize.pow(line as u32 / 3 + 1) % 6];
        tables[number][line] = ORDERS[number % 6][line / 3] * 3 + within[line % 3];
        at += 1;
    }
    tables
};

/// An arrangement of the cells of any shape, with a relabelling of its digits.
pub(crate) struct GeneralTransform {
    size: usize,
    /// The cell at row `r` and column `c` comes from `row_offsets[r] + column_offsets[c]`.
    row_offsets: [usize; Shape::MAX_SIZE],
    column_offsets: [usize; Shape::MAX_SIZE],
    labels: [u8; Shape::MAX_SIZE + 1],
}

impl GeneralTransform {
    /// Draws every transform that keeps the shape with the same chance.
    pub fn random(shape: Shape, rng: &mut impl Rng) -> Self {
        let size = shape.size();
        let is_transposed = shape.has_square_boxes() && rng.random();
        let (row_stride, column_stride) = if is_transposed { (1, size) } else { (size, 1) };
        let row_offsets = line_order(size, shape.box_rows(), rng).map(|row| row * row_stride);
        let column_offsets =
            line_order(size, shape.box_columns(), rng).map(|it| it * column_stride);
        let mut labels = std::array::from_fn(|digit| digit as u8);
        labels[1..=size].shuffle(rng);
        Self { size, row_offsets, column_offsets, labels }
    }

    pub fn apply(&self, cells: &[u8], result: &mut [u8]) {
        for (row, row_offset) in result.chunks_exact_mut(self.size).zip(self.row_offsets) {
            for (cell, column_offset) in row.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(cells[row_offset + column_offset])];
            }
        }
    }

    /// Like [`Self::apply`], and moves any pencil marks too.
    #[cfg(feature = "cli")]
    pub fn of_board(&self, board: &super::Board) -> super::Board {
        let Some(marks) = board.view().marks else {
            let mut moved = board.clone();
            self.apply(&board.cells, &mut moved.cells);
            return moved;
        };
        super::Board::from_marks(|cell, label| {
            let digit =
                self.labels.iter().position(|&it| it == label).expect("each digit has a label");
            marks.allows(self.row_offsets[cell / 9] + self.column_offsets[cell % 9], digit as u8)
        })
    }
}

/// A random order of so many lines that keeps each band or stack together.
fn line_order(size: usize, in_a_chute: usize, rng: &mut impl Rng) -> [usize; Shape::MAX_SIZE] {
    let mut chutes: [usize; Shape::MAX_SIZE] = std::array::from_fn(|chute| chute);
    chutes[..size / in_a_chute].shuffle(rng);
    let mut order = [0; Shape::MAX_SIZE];
    for (lines, chute) in order[..size].chunks_exact_mut(in_a_chute).zip(chutes) {
        for (place, line) in lines.iter_mut().enumerate() {
            *line = chute * in_a_chute + place;
        }
        lines.shuffle(rng);
    }
    order
}

/// The same for 9x9, from one random number and in tables that byte shuffles take: one of the
/// 3,359,232 arrangements of the cells, with one of the relabellings of the digits.
#[derive(Clone, Debug)]
pub(crate) struct Transform {
    /// The cell at row `r` and column `c` comes from `row_offsets[r] + column_offsets[c]`.
    pub row_offsets: ShuffleTable,
    pub column_offsets: ShuffleTable,
    pub labels: ShuffleTable,
}

impl Transform {
    /// Draws every transform with the same chance.
    #[inline]
    pub fn random(rng: &mut impl Rng) -> Self {
        Self::numbered(rng.random_range(0..ARRANGEMENTS * RELABELLINGS))
    }

    /// Decodes a mixed-radix number whose low places are the arrangement.
    #[inline]
    fn numbered(number: u64) -> Self {
        let (arrangement, mut relabelling) =
            (number % ARRANGEMENTS, (number / ARRANGEMENTS) as u32);
        let mut take = |radix: u32| {
            let place = relabelling % radix;
            relabelling /= radix;
            place as usize
        };
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0];
        // Written out, so that each division is by a constant.
        let places = [take(2), take(3), take(4), take(5), take(6), take(7), take(8), take(9)];
        for (last, place) in (2..).zip(places) {
            labels.swap(last, last - place);
        }
        let offsets = |order: u64, stride: u16| -> ShuffleTable {
            let lines: u16x8 = bytemuck::cast(LINE_ORDERS[order as usize]);
            // No product exceeds a byte, so two can be made in each word.
            bytemuck::cast(lines * u16x8::splat(stride))
        };
        let row_stride = if arrangement % 2 == 0 { 9 } else { 1 };
        let row_offsets = offsets(arrangement / 2 % LINE_ORDER_COUNT, row_stride);
        let column_offsets = offsets(arrangement / 2 / LINE_ORDER_COUNT, 10 - row_stride);
        Self { row_offsets, column_offsets, labels }
    }

    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        let mut cells: Cells = [0; CELLS];
        for (row, row_offset) in cells.as_chunks_mut::<9>().0.iter_mut().zip(self.row_offsets) {
            for (cell, column_offset) in row.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(puzzle.0[usize::from(row_offset + column_offset)])];
            }
        }
        Puzzle(cells)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn every_line_order_and_relabelling_has_one_number() {
        assert_eq!(HashSet::from(LINE_ORDERS).len() as u64, LINE_ORDER_COUNT);
        let labels = |number| Transform::numbered(number * ARRANGEMENTS).labels;
        assert_eq!(
            (0..RELABELLINGS).map(labels).collect::<HashSet<_>>().len() as u64,
            RELABELLINGS
        );
    }

    #[test]
    fn every_arrangement_of_a_small_board_is_drawn_equally_often() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
        for ((rows, columns), arrangements) in [((2, 2), 2 * 8 * 8), ((2, 3), 48 * 72)] {
            let shape = Shape::with_boxes(rows, columns).unwrap();
            let mut counts = std::collections::HashMap::<_, u32>::new();
            for _ in 0..50 * arrangements {
                let drawn = GeneralTransform::random(shape, &mut rng);
                *counts.entry((drawn.row_offsets, drawn.column_offsets)).or_default() += 1;
            }
            assert_eq!(counts.len(), arrangements);
            assert!(counts.values().all(|count| (15..95).contains(count)));
        }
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
