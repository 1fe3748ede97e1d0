//! The canonical form of a board of any shape up to 9x9.
//!
//! An 8x8 board has at most 1,152 orders of its columns, so each is tried. For each, a depth-first
//! search fixes the rows from the top, numbers the digits as they first appear, and ends a branch as
//! soon as its row is larger than the best at that depth. Equal lines of one band or stack are taken
//! in one order only, which keeps sparse boards cheap.

use std::array::from_fn;

use crate::board::bits;
use crate::board::{BoardView, CELLS, Cells, Shape};

const MOST_LINES: usize = 9;

type Line = [u8; MOST_LINES];
/// One bit for each line.
type LineSet = u16;

#[derive(Default)]
pub struct GeneralCanonicaliser {
    shape: Shape,
    /// The board, which may be transposed.
    rows: [Line; MOST_LINES],
    row_rules: LineRules,
    column_rules: LineRules,
    /// The order of the columns that is being tried.
    columns: [usize; MOST_LINES],
    /// The best row at each depth, with four bits a cell.
    best: [u64; MOST_LINES],
}

/// Which orders of the rows, or of the columns, are to be tried.
#[derive(Default)]
struct LineRules {
    /// For each line, those of its band or stack.
    chutes: [LineSet; MOST_LINES],
    /// For each line, the earlier ones of its chute that are equal to it.
    twins: [LineSet; MOST_LINES],
    all: LineSet,
}

/// The number that each digit has been given, or 0.
#[derive(Clone, Copy, Default)]
struct Labels {
    of_digit: [u8; MOST_LINES + 1],
    count: u8,
}

impl GeneralCanonicaliser {
    pub fn canonical(&mut self, board: BoardView) -> Cells {
        let (shape, size) = (board.shape, board.shape.size());
        let lines = |across: usize, along: usize| -> [Line; MOST_LINES] {
            let digit = |line: usize, place: usize| {
                if line.max(place) < size { board.cells[line * across + place * along] } else { 0 }
            };
            from_fn(|line| from_fn(|place| digit(line, place)))
        };
        let (rows, columns) = (lines(size, 1), lines(1, size));
        (self.shape, self.best) = (shape, [u64::MAX; MOST_LINES]);
        self.try_all_orders(&rows, &columns);
        if shape.has_square_boxes() {
            self.try_all_orders(&columns, &rows);
        }

        let mut cells = [0; CELLS];
        for (row, packed) in cells.chunks_mut(size).zip(&self.best[..size]) {
            for (from_right, digit) in row.iter_mut().rev().enumerate() {
                *digit = (packed >> (4 * from_right)) as u8 & 0xf;
            }
        }
        cells
    }

    fn try_all_orders(&mut self, rows: &[Line; MOST_LINES], columns: &[Line; MOST_LINES]) {
        let size = self.shape.size();
        self.rows = *rows;
        self.row_rules = LineRules::new(&rows[..size], self.shape.box_rows());
        self.column_rules = LineRules::new(&columns[..size], self.shape.box_columns());
        self.add_column(0, 0);
    }

    fn add_column(&mut self, used: LineSet, latest: usize) {
        if used == self.column_rules.all {
            return self.add_row(0, 0, Labels::default());
        }
        for column in bits(self.column_rules.next(used, latest)) {
            if self.column_rules.twins[column] & !used == 0 {
                self.columns[used.count_ones() as usize] = column;
                self.add_column(used | 1 << column, column);
            }
        }
    }

    fn add_row(&mut self, used: LineSet, latest: usize, labels: Labels) {
        let depth = used.count_ones() as usize;
        for row in bits(self.row_rules.next(used, latest)) {
            if self.row_rules.twins[row] & !used != 0 {
                continue;
            }
            let mut labels = labels;
            let columns = self.columns[..self.shape.size()].iter();
            let packed = columns.fold(0, |packed, &column| {
                packed << 4 | u64::from(labels.of(self.rows[row][column]))
            });
            if packed < self.best[depth] {
                self.best[depth..].fill(u64::MAX);
                self.best[depth] = packed;
            }
            if packed == self.best[depth] {
                self.add_row(used | 1 << row, row, labels);
            }
        }
    }
}

impl LineRules {
    fn new(lines: &[Line], in_a_chute: usize) -> Self {
        let mut rules = Self { all: (1 << lines.len()) - 1, ..Self::default() };
        for (line, digits) in lines.iter().enumerate() {
            let first = line - line % in_a_chute;
            rules.chutes[line] = ((1 << in_a_chute) - 1) << first;
            let twins = (first..line).filter(|&earlier| lines[earlier] == *digits);
            rules.twins[line] = twins.map(|earlier| 1 << earlier).sum();
        }
        rules
    }

    /// The lines that can follow the `latest`: the rest of its chute, or else any that is not used.
    fn next(&self, used: LineSet, latest: usize) -> LineSet {
        let rest = self.chutes[latest] & !used;
        if used == 0 || rest == 0 { self.all & !used } else { rest }
    }
}

impl Labels {
    /// Gives out a new label if the digit has none.
    fn of(&mut self, digit: u8) -> u8 {
        let label = &mut self.of_digit[usize::from(digit)];
        let is_new = u8::from((*label == 0) & (digit != 0));
        self.count += is_new;
        *label |= self.count * is_new;
        *label
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::board::{Canonicaliser, GeneralTransform, all_shapes};

    /// Boards of every density, both parts of a full board and noise that clashes.
    fn boards(shape: Shape, rng: &mut Xoshiro256PlusPlus) -> Vec<Vec<u8>> {
        let (size, rows) = (shape.size(), shape.box_rows());
        let shift = |row: usize| row % rows * shape.box_columns() + row / rows;
        let full = (0..shape.cells()).map(|cell| ((cell + shift(cell / size)) % size + 1) as u8);
        let mut boards = Vec::new();
        for share in [0.1, 0.2, 0.3, 0.5, 0.8, 1.0] {
            let noise = Vec::from_iter(full.clone().map(|_| rng.random_range(1..=3)));
            for cells in [full.clone().collect(), noise] {
                boards.push(cells.iter().map(|it| it * u8::from(rng.random_bool(share))).collect());
            }
        }
        boards
    }

    /// Tries all 128 arrangements with all 24 relabellings.
    fn brute_force_4x4(cells: &[u8]) -> Vec<u8> {
        let all = (0..256).map(|number: usize| [0, 2, 4, 6].map(|shift| number >> shift & 3));
        let orders = Vec::from_iter(all.filter(|order| BTreeSet::from(*order).len() == 4));
        let line_orders = || orders.iter().filter(|order| order[0] / 2 == order[1] / 2);
        let mut forms = BTreeSet::new();
        for (rows, columns) in line_orders().flat_map(|r| line_orders().map(move |c| (r, c))) {
            for (labels, (across, along)) in orders.iter().flat_map(|l| [(l, (4, 1)), (l, (1, 4))])
            {
                let digit = |at: usize| cells[rows[at / 4] * across + columns[at % 4] * along];
                let label = |digit: u8| match digit {
                    0 => 0,
                    _ => labels[usize::from(digit) - 1] as u8 + 1,
                };
                forms.insert(from_fn::<u8, 16, _>(|at| label(digit(at))));
            }
        }
        forms.first().unwrap().to_vec()
    }

    #[test]
    fn it_equals_brute_force_on_4x4() {
        let (shape, rng) = (Shape::of_size(4).unwrap(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let mut search = GeneralCanonicaliser::default();
        for cells in (0..10).flat_map(|_| boards(shape, rng)) {
            let form = search.canonical(BoardView::new(shape, &cells));
            assert_eq!(form[..16], brute_force_4x4(&cells), "of {cells:?}");
        }
    }

    #[test]
    fn it_equals_the_9x9_search() {
        for cells in boards(Shape::CLASSIC, &mut Xoshiro256PlusPlus::seed_from_u64(2)) {
            let board = BoardView::new(Shape::CLASSIC, &cells);
            assert_eq!(
                GeneralCanonicaliser::default().canonical(board),
                Canonicaliser::default().canonical(board).cells
            );
        }
    }

    #[test]
    fn equivalent_boards_share_it() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(3);
        let mut canonicaliser = Canonicaliser::default();
        for shape in all_shapes().filter(|shape| shape.size() <= MOST_LINES) {
            for cells in boards(shape, rng) {
                let (form, mut copy) =
                    (canonicaliser.canonical(BoardView::new(shape, &cells)), cells.clone());
                GeneralTransform::random(shape, rng).apply(&cells, &mut copy);
                assert_eq!(canonicaliser.canonical(BoardView::new(shape, &copy)), form);
                assert_eq!(canonicaliser.canonical(form.view()), form);
            }
        }
    }
}
