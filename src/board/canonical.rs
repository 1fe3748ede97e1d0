//! The name of a board's class: its smallest form over all arrangements and relabellings.
//!
//! A depth-first search fixes the rows from the top. Digits are numbered as they first appear, which
//! is the best relabelling for any arrangement. A branch ends as soon as its row is larger than the
//! best that has been seen at that depth.
//!
//! Columns that have been blank so far cannot be told apart, so their order is left open. Since a
//! blank is smaller than any digit, they stand at the left of their stack, and blank stacks at the
//! left of the board.

use super::symmetry::ORDERS;
use super::{CELLS, Puzzle};

type Line = [u8; 9];

/// Some rows from the top, with all that they have settled.
#[derive(Clone, Copy)]
struct Partial {
    transposed: bool,
    /// One bit for each row that has been placed.
    used: u16,
    /// The first row of the latest row's band.
    band: u8,
    stacks: [Stack; 3],
    open_stacks: u8,
    labels: [u8; 10],
    labelled: u8,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    open_columns: u8,
}

/// Finds canonical forms, and keeps its memory from one to the next.
#[derive(Default)]
pub(crate) struct Canonicaliser {
    /// The board's rows, then its columns.
    lines: [[Line; 9]; 2],
    /// The best row at each depth, with four bits a cell.
    best: [u64; 9],
    /// The branches that are still to be followed, of all depths.
    branches: Vec<Partial>,
}

/// A row that is being added to a [`Partial`].
struct Step {
    line: Line,
    depth: usize,
    /// The stacks before this one may still change places.
    movable_stacks: usize,
    /// Where this depth's branches start.
    first_branch: usize,
}

impl Canonicaliser {
    pub fn canonical(&mut self, puzzle: &Puzzle) -> Puzzle {
        for (cell, &digit) in puzzle.0.iter().enumerate() {
            self.lines[0][cell / 9][cell % 9] = digit;
            self.lines[1][cell % 9][cell / 9] = digit;
        }
        self.best = [u64::MAX; 9];

        // Starting with the emptiest line only makes the others fail sooner.
        let mut openings: [_; 18] = std::array::from_fn(|index| {
            (pattern(&self.lines[index / 9][index % 9]), index >= 9, index as u8 % 9)
        });
        openings.sort_unstable();
        for (_, transposed, row) in openings {
            self.add_row(Partial::empty(transposed), row, 0, 0);
        }
        self.follow(0, 1);

        let mut cells = [0; CELLS];
        for (cell, digit) in cells.iter_mut().enumerate() {
            *digit = (self.best[cell / 9] >> (32 - 4 * (cell % 9))) as u8 & 0xf;
        }
        Puzzle(cells)
    }

    /// Extends each branch from `first` on, all of which have `depth` rows, to the bottom.
    fn follow(&mut self, first: usize, depth: usize) {
        while depth < 9 && self.branches.len() > first {
            let partial = self.branches.pop().expect("the length is positive");
            let children = self.branches.len();
            let rows = if depth.is_multiple_of(3) { 0..9 } else { partial.band..partial.band + 3 };
            for row in rows.filter(|row| partial.used & 1 << row == 0) {
                self.add_row(partial, row, depth, children);
            }
            self.follow(children, depth + 1);
        }
        self.branches.truncate(first);
    }

    fn add_row(&mut self, mut partial: Partial, row: u8, depth: usize, first_branch: usize) {
        let line = self.lines[usize::from(partial.transposed)][usize::from(row)];
        let movable_stacks = usize::from(partial.open_stacks);
        partial.used |= 1 << row;
        partial.band = row / 3 * 3;
        partial.open_stacks = move_to_front(&mut partial.stacks[..movable_stacks], |stack| {
            stack.columns.iter().all(|&column| line[usize::from(column)] == 0)
        });
        let step = Step { line, depth, movable_stacks, first_branch };
        self.add_stack(&step, &partial, partial.open_stacks.into(), 0);
    }

    /// Tries every way to fill the stack at `position`, after cells that spell `prefix`.
    fn add_stack(&mut self, step: &Step, partial: &Partial, position: usize, prefix: u64) {
        if position == 3 {
            if prefix < self.best[step.depth] {
                self.best[step.depth..].fill(u64::MAX);
                self.best[step.depth] = prefix;
                self.branches.truncate(step.first_branch);
            }
            self.branches.push(*partial);
            return;
        }
        for chosen in position..step.movable_stacks.max(position + 1) {
            let Stack { mut columns, open_columns: movable } = partial.stacks[chosen];
            let is_blank = |column: &u8| step.line[usize::from(*column)] == 0;
            let open_columns = move_to_front(&mut columns[..movable.into()], is_blank);
            for order in orders_within(open_columns, movable) {
                let columns = order.map(|index| columns[usize::from(index)]);
                let mut next = *partial;
                let mut spelled = prefix;
                for column in columns {
                    spelled = spelled << 4 | u64::from(next.label(step.line[usize::from(column)]));
                }
                if spelled <= self.best[step.depth] >> (12 * (2 - position)) {
                    next.stacks[chosen] = next.stacks[position];
                    next.stacks[position] = Stack { columns, open_columns };
                    self.add_stack(step, &next, position + 1, spelled);
                }
            }
        }
    }
}

impl Partial {
    fn empty(transposed: bool) -> Self {
        let stacks = [0, 3, 6]
            .map(|first| Stack { columns: [first, first + 1, first + 2], open_columns: 3 });
        Self { transposed, used: 0, band: 0, stacks, open_stacks: 3, labels: [0; 10], labelled: 0 }
    }

    fn label(&mut self, digit: u8) -> u8 {
        let label = &mut self.labels[usize::from(digit)];
        let is_new = u8::from((*label == 0) & (digit != 0));
        self.labelled += is_new;
        *label |= self.labelled * is_new;
        *label
    }
}

/// The orders of three columns that move only those in `start..end`.
fn orders_within(start: u8, end: u8) -> &'static [[u8; 3]] {
    match (start, end) {
        (0, 3) => &ORDERS,
        (0, 2) => &[[0, 1, 2], [1, 0, 2]],
        (1, 3) => &[[0, 1, 2], [0, 2, 1]],
        _ => &[[0, 1, 2]],
    }
}

/// Moves the items that pass `test` to the front, and counts them.
fn move_to_front<T>(items: &mut [T], test: impl Fn(&T) -> bool) -> u8 {
    let mut passed = 0;
    for index in 0..items.len() {
        if test(&items[index]) {
            items.swap(passed, index);
            passed += 1;
        }
    }
    passed as u8
}

/// The clues in each of a line's triads, from the fewest, as one number.
fn pattern(line: &Line) -> u8 {
    let clues = |triad: usize| line[3 * triad..][..3].iter().map(|&d| u8::from(d != 0)).sum::<u8>();
    let (a, b, c) = (clues(0), clues(1), clues(2));
    let (least, most) = (a.min(b).min(c), a.max(b).max(c));
    least << 4 | (a + b + c - least - most) << 2 | most
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::super::Transform;
    use super::*;

    /// Tries all 3,359,232 arrangements, each with its digits numbered as they appear.
    fn brute_force(puzzle: &Puzzle) -> Puzzle {
        let orders = &super::super::symmetry::LINES;
        let mut best = [9; CELLS];
        for (row_stride, column_stride) in [(9, 1), (1, 9)] {
            for (rows, columns) in orders.iter().flat_map(|r| orders.iter().map(move |c| (r, c))) {
                let (mut labels, mut labelled, mut smaller) = ([0; 10], 0, false);
                for (cell, best) in best.iter_mut().enumerate() {
                    let from = rows[cell / 9] * row_stride + columns[cell % 9] * column_stride;
                    let digit = usize::from(puzzle.0[usize::from(from)]);
                    if digit != 0 && labels[digit] == 0 {
                        labelled += 1;
                        labels[digit] = labelled;
                    }
                    smaller |= labels[digit] < *best;
                    if smaller {
                        *best = labels[digit];
                    } else if labels[digit] > *best {
                        break;
                    }
                }
            }
        }
        Puzzle(best)
    }

    /// Boards of every density, both parts of a full board and noise that clashes.
    fn boards(rng: &mut Xoshiro256PlusPlus) -> Vec<Puzzle> {
        let full = crate::Solver::new().solve(&Puzzle::EMPTY).solution().unwrap().0;
        let mut boards = Vec::new();
        for share in [0.05, 0.15, 0.3, 0.45, 0.8, 1.0] {
            let noise = full.map(|_| rng.random_range(1..=3));
            for cells in [full, noise] {
                boards.push(Puzzle(cells.map(|digit| digit * u8::from(rng.random_bool(share)))));
            }
        }
        boards
    }

    #[test]
    fn it_equals_brute_force() {
        let mut canonicaliser = Canonicaliser::default();
        for board in boards(&mut Xoshiro256PlusPlus::seed_from_u64(1)) {
            assert_eq!(canonicaliser.canonical(&board), brute_force(&board), "of {board}");
        }
        assert_eq!(canonicaliser.canonical(&Puzzle::EMPTY), Puzzle::EMPTY);
        assert_eq!(canonicaliser.canonical(&Puzzle([7; CELLS])), Puzzle([1; CELLS]));
    }

    #[test]
    fn equivalent_boards_share_it() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        let mut canonicaliser = Canonicaliser::default();
        for _ in 0..20 {
            for board in boards(&mut rng) {
                let disguised = Transform::random(&mut rng).apply(&board);
                assert_eq!(canonicaliser.canonical(&disguised), canonicaliser.canonical(&board));
            }
        }
    }
}
