//! The canonical form of a 9x9 board whose clues may clash, so that a line may hold a digit twice.
//!
//! A depth-first search fixes the rows from the top. Digits are numbered as they first appear, which
//! is the best relabelling for any arrangement. A branch ends as soon as its row is larger than the
//! best that has been seen at that depth.
//!
//! The search never branches between things that are equal, which keeps symmetric boards cheap:
//!
//! - Neighbouring columns, or stacks, that hold the same digits so far are *tied*: their order is
//!   left open until a row tells them apart.
//! - Equal rows of a band, and equal bands, are taken in one order only.
//!
//! ```text
//! . . .  . . .  . 5 5    The first two stacks are tied, and so are the columns within each.
//!                        In the last stack, only the two 5s are.
//! ```

use crate::board::symmetry::ORDERS;
use crate::board::{CELLS, Puzzle};

type LineDigits = [u8; 9];
type Triad = [u8; 3];

/// Which of three things may change places. Bit `i` ties the one at `i` to the next.
type Ties = u8;
const ALL_TIED: Ties = 0b11;

/// The top rows of a form, with the column order and the labels that they fix.
#[derive(Clone, Copy)]
struct PartialForm {
    transposed: bool,
    /// One bit for each row that has been placed.
    used: u16,
    /// The first row of the latest row's band.
    band: u8,
    stacks: [Stack; 3],
    stack_ties: Ties,
    labels: Labels,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: Triad,
    ties: Ties,
}

/// The number that each digit has been given, or 0.
#[derive(Clone, Copy, Default)]
struct Labels {
    of_digit: [u8; 10],
    count: u8,
}

#[derive(Default)]
pub struct ClashingCanonicaliser {
    /// The board's rows, then its columns.
    lines: [[LineDigits; 9]; 2],
    /// For each of `lines`, one bit for each line that must be placed before it.
    predecessors: [[u16; 9]; 2],
    /// The best row at each depth, with four bits a cell.
    best: [u64; 9],
    /// The branches that are still to be followed, of all depths.
    branches: Vec<PartialForm>,
    /// How many triads have been tried.
    #[cfg(test)]
    pub steps: u64,
}

/// A row that is being added to a [`PartialForm`].
struct NewRow {
    line: LineDigits,
    depth: usize,
    /// Where this depth's branches start.
    first_branch: usize,
}

impl ClashingCanonicaliser {
    pub fn canonical(&mut self, puzzle: &Puzzle) -> Puzzle {
        for (cell, &digit) in puzzle.0.iter().enumerate() {
            self.lines[0][cell / 9][cell % 9] = digit;
            self.lines[1][cell % 9][cell / 9] = digit;
        }
        self.predecessors = self.lines.each_ref().map(earlier_equals);
        self.best = [u64::MAX; 9];

        // Only a line that can start with the most blanks can be the first row.
        let first_rows: [_; 18] = std::array::from_fn(|index| {
            (leading_blanks(&self.lines[index / 9][index % 9]), index >= 9, index as u8 % 9)
        });
        let most = first_rows.iter().map(|&(blanks, ..)| blanks).max();
        for (blanks, transposed, row) in first_rows {
            if Some(blanks) == most {
                self.add_row(PartialForm::empty(transposed), row, 0, 0);
            }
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

    fn add_row(&mut self, mut partial: PartialForm, row: u8, depth: usize, first_branch: usize) {
        let (side, index) = (usize::from(partial.transposed), usize::from(row));
        if self.predecessors[side][index] & !partial.used != 0 {
            return;
        }
        partial.used |= 1 << row;
        partial.band = row / 3 * 3;
        let new_row = NewRow { line: self.lines[side][index], depth, first_branch };
        self.add_stacks(&new_row, partial, 0, 0);
    }

    /// Fills the stacks from `position` on, after the cells whose labels are packed in `prefix`.
    #[inline(always)]
    fn add_stacks(
        &mut self,
        new_row: &NewRow,
        mut partial: PartialForm,
        position: usize,
        mut prefix: u64,
    ) {
        for position in position..3 {
            #[cfg(test)]
            (self.steps += 1);
            let stack = partial.stacks[position];
            let (columns, open) = stack.sorted(&new_row.line, &partial.labels);
            let digits = digits_at(&new_row.line, columns);
            // No stack can do better than a blank one.
            if digits != [0; 3] && (open != 0 || partial.stack_ties & 1 << position != 0) {
                return self.branch(new_row, &partial, position, prefix);
            }
            prefix = partial.labels.append(prefix, digits);
            if self.exceeds_best(new_row, position, prefix) {
                return;
            }
            partial.place(position, position, columns, prefix);
        }
        if prefix < self.best[new_row.depth] {
            self.best[new_row.depth..].fill(u64::MAX);
            self.best[new_row.depth] = prefix;
            self.branches.truncate(new_row.first_branch);
        }
        self.branches.push(partial);
    }

    /// Tries each different triad that can stand at `position`.
    fn branch(&mut self, new_row: &NewRow, partial: &PartialForm, position: usize, prefix: u64) {
        let last = position + (partial.stack_ties >> position).trailing_ones() as usize;
        let (mut tried, mut tried_count) = ([[0; 3]; 3 * ORDERS.len()], 0);
        for chosen in position..=last {
            let (sorted, open) = partial.stacks[chosen].sorted(&new_row.line, &partial.labels);
            for order in orders_within(open) {
                #[cfg(test)]
                (self.steps += 1);
                let columns = order.map(|index| sorted[usize::from(index)]);
                let digits = digits_at(&new_row.line, columns);
                let mut next = *partial;
                let packed = next.labels.append(prefix, digits);
                if self.exceeds_best(new_row, position, packed)
                    || tried[..tried_count].contains(&digits)
                {
                    continue;
                }
                tried[tried_count] = digits;
                tried_count += 1;
                next.place(chosen, position, columns, packed);
                self.add_stacks(new_row, next, position + 1, packed);
            }
        }
    }

    /// Whether `packed`, a row up to the stack at `position`, is already larger than the best row.
    fn exceeds_best(&self, new_row: &NewRow, position: usize, packed: u64) -> bool {
        packed > self.best[new_row.depth] >> (12 * (2 - position))
    }
}

impl PartialForm {
    fn empty(transposed: bool) -> Self {
        let stacks =
            [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], ties: ALL_TIED });
        let labels = Labels::default();
        Self { transposed, used: 0, band: 0, stacks, stack_ties: ALL_TIED, labels }
    }

    /// Moves the stack `chosen` to `position`, and drops the ties that the row `packed` breaks.
    #[inline(always)]
    fn place(&mut self, chosen: usize, position: usize, columns: Triad, packed: u64) {
        // Two labels are equal only if their digits are.
        let labels = [8, 4, 0].map(|shift| (packed >> shift) as u8 & 0xf);
        let ties = self.stacks[chosen].ties & equal_neighbours(labels);
        self.stacks[chosen] = self.stacks[position];
        self.stacks[position] = Stack { columns, ties };
        if position > 0 && (packed ^ packed >> 12) & 0xfff != 0 {
            self.stack_ties &= !(1 << (position - 1));
        }
    }
}

impl Stack {
    /// The columns in their best order for `line`, and the ties among digits without a label yet.
    #[inline(always)]
    fn sorted(self, line: &LineDigits, labels: &Labels) -> (Triad, Ties) {
        let Self { mut columns, ties } = self;
        if ties == 0 {
            return (columns, 0);
        }
        let mut ranks = digits_at(line, columns).map(|digit| labels.rank(digit));
        for left in [0, 1, 0] {
            if ties & 1 << left != 0 && ranks[left] > ranks[left + 1] {
                ranks.swap(left, left + 1);
                columns.swap(left, left + 1);
            }
        }
        let is_new = |index: usize| u8::from(ranks[index] == Labels::NEW);
        (columns, ties & (is_new(0) | is_new(1) << 1))
    }
}

impl Labels {
    /// The rank of a digit that has no label, which will get a larger one than any so far.
    const NEW: u8 = 10;

    fn rank(&self, digit: u8) -> u8 {
        let label = self.of_digit[usize::from(digit)];
        if (label == 0) & (digit != 0) { Self::NEW } else { label }
    }

    /// Appends the labels of `digits` to `prefix`, and gives out new ones as needed.
    fn append(&mut self, prefix: u64, digits: Triad) -> u64 {
        digits.into_iter().fold(prefix, |packed, digit| {
            let label = &mut self.of_digit[usize::from(digit)];
            let is_new = u8::from((*label == 0) & (digit != 0));
            self.count += is_new;
            *label |= self.count * is_new;
            packed << 4 | u64::from(*label)
        })
    }
}

fn digits_at(line: &LineDigits, columns: Triad) -> Triad {
    columns.map(|column| line[usize::from(column)])
}

fn equal_neighbours([a, b, c]: Triad) -> Ties {
    u8::from(a == b) | u8::from(b == c) << 1
}

/// The orders of three columns that move only those that are tied.
fn orders_within(ties: Ties) -> &'static [Triad] {
    match ties {
        ALL_TIED => &ORDERS,
        0b01 => &[[0, 1, 2], [1, 0, 2]],
        0b10 => &[[0, 1, 2], [0, 2, 1]],
        _ => &[[0, 1, 2]],
    }
}

/// For each line, a bit for each earlier equal line of its band and each line of an earlier equal
/// band.
fn earlier_equals(lines: &[LineDigits; 9]) -> [u16; 9] {
    let numbers = lines.map(|[first, rest @ ..]| u64::from_le_bytes(rest) << 4 | u64::from(first));
    let mut masks = [0; 9];
    let mut bands = [[0; 3]; 3];
    for band in 0..3 {
        let first = 3 * band;
        bands[band] = [0, 1, 2].map(|line| numbers[first + line]);
        bands[band].sort_unstable();
        let equal_bands = (0..band).filter(|&earlier| bands[earlier] == bands[band]);
        let of_bands: u16 = equal_bands.map(|earlier| 0b111 << (3 * earlier)).sum();
        for line in first..first + 3 {
            let equal_lines = (first..line).filter(|&earlier| numbers[earlier] == numbers[line]);
            masks[line] = of_bands | equal_lines.map(|earlier| 1 << earlier).sum::<u16>();
        }
    }
    masks
}

/// The most blanks that `line` can start with: its blank triads, then those of the next emptiest.
fn leading_blanks(line: &LineDigits) -> u8 {
    let blanks = [0, 3, 6].map(|first| line[first..][..3].iter().map(|&d| u8::from(d == 0)).sum());
    let whole: u8 = blanks.iter().filter(|&&count| count == 3).sum();
    whole + blanks.into_iter().filter(|&count| count < 3).max().unwrap_or(0)
}
