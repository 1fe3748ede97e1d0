//! The canonical form of a 9x9 board without a clash.
//!
//! The rows are fixed from the top. The search keeps every arrangement of the board that gives the
//! smallest rows so far. Each step tries every row that can come next on every arrangement, and keeps
//! those that give the smallest one. Two facts keep the arrangements few and the steps short:
//!
//! - Digits are labelled as they first appear, and no digit is twice in a row. So a digit that has no
//!   label yet can be compared as [`NEW`], and only the winners need to label it.
//! - Columns that are blank so far are *open*: their order is left for a later row to settle, as is
//!   that of blank stacks. Blanks come first, so the open ones are at the left.
//!
//! ```text
//! . . .  . . .  . . 1    After these two rows, the first stack and all its columns are open.
//! . . .  . . 2  . 3 4    So are two columns of the second stack, and one of the third.
//! ```

use std::array::from_fn;

use super::full::{Columns, Line, Lines, promising_starts};
use super::triad::{self, Triad, equal_orders, reordered};
use crate::board::{CELLS, Cells, bits};

/// One bit for each of the [`Lines`].
type LineSet = u32;
const ROWS: LineSet = 0x1ff;

/// The label of a digit that has not appeared yet, which will get a larger one than any so far.
const NEW: u8 = 10;

#[derive(Clone, Copy)]
struct Arrangement {
    columns: Columns,
    /// For each digit. A blank is always 0.
    labels: [u8; 16],
    /// The lines that are yet to be placed, and those of them that can be the next row.
    unplaced: LineSet,
    next: LineSet,
}

#[derive(Default)]
pub struct ValidCanonicaliser {
    lines: Lines,
    blank_lines: LineSet,
    /// How many columns of each stack are open. It is the same for all arrangements.
    open: [usize; 3],
    labelled: u8,
    arrangements: Vec<Arrangement>,
    extended: Vec<Arrangement>,
    /// The indices of each arrangement and line that give the smallest next row.
    winners: Vec<(usize, usize)>,
}

impl ValidCanonicaliser {
    pub fn canonical(&mut self, cells: &Cells) -> Cells {
        self.load(cells);
        let mut form = [0; CELLS];
        let mut rows = form.as_chunks_mut::<9>().0.iter_mut();
        self.arrangements.clear();
        if cells.contains(&0) {
            self.start_without_rows();
        } else {
            *rows.next().expect("a board has rows") = self.start_with_full_row();
        }
        for row in rows {
            let best = self.find_winners();
            *row = self.extend_winners(best);
        }
        form
    }

    fn load(&mut self, cells: &Cells) {
        for (row, digits) in cells.as_chunks::<9>().0.iter().enumerate() {
            self.lines[row][..9].copy_from_slice(digits);
            for (column, &digit) in digits.iter().enumerate() {
                self.lines[9 + column][row] = digit;
            }
        }
        let is_blank = |line: &Line| LineSet::from(*line == [0; 16]);
        self.blank_lines = self.lines.iter().rev().fold(0, |set, line| set << 1 | is_blank(line));
    }

    fn start_without_rows(&mut self) {
        (self.open, self.labelled) = ([3; 3], 0);
        self.arrangements.extend([ROWS, ROWS << 9].map(|lines| Arrangement {
            columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
            labels: from_fn(|digit| if digit == 0 { 0 } else { NEW }),
            unplaced: lines,
            next: without_twins(lines, self.blank_lines),
        }));
    }

    fn start_with_full_row(&mut self) -> [u8; 9] {
        (self.open, self.labelled) = ([0; 3], 9);
        promising_starts(&self.lines, |first, second, columns| {
            let unplaced = ROWS << (first / 9 * 9) & !(1 << first);
            let mut arrangement =
                Arrangement { columns, labels: [0; 16], unplaced, next: 1 << second };
            (0..9).for_each(|place| arrangement.label(&self.lines[first], place, place as u8 + 1));
            self.arrangements.push(arrangement);
        });
        [1, 2, 3, 4, 5, 6, 7, 8, 9]
    }

    fn open_stacks(&self) -> usize {
        self.open.iter().filter(|&&columns| columns == 3).count()
    }

    /// Returns the smallest row that can come next.
    fn find_winners(&mut self) -> [Triad; 3] {
        let (mut best, mut count, open_stacks) = (u64::MAX, 0, self.open_stacks());
        for (index, arrangement) in self.arrangements.iter().enumerate() {
            for line in bits(arrangement.next) {
                let mut triads = arrangement.smallest(&self.lines[line], self.open).map(|it| it.0);
                if open_stacks > 1 {
                    triads = triad::sorted(triads, open_stacks).0;
                }
                let row = triads.iter().fold(0, |row, &triad| row << 16 | u64::from(triad));
                // A branch on the comparison would often be mispredicted, so each line is written
                // down, and then counted only if it is among the best.
                count *= usize::from(row >= best);
                best = best.min(row);
                self.winners.truncate(count);
                self.winners.push((index, line));
                count += usize::from(row == best);
            }
        }
        self.winners.truncate(count);
        [32, 16, 0].map(|shift| (best >> shift) as Triad)
    }

    /// Adds the `best` row to the winners, in each order of the columns that gives it. Returns its
    /// labels.
    fn extend_winners(&mut self, best: [Triad; 3]) -> [u8; 9] {
        let cells = best.map(triad::unpack);
        let (mut row, mut new_places) = ([0; 9], 0_u32);
        for (place, &label) in cells.as_flattened().iter().enumerate() {
            let is_new = label == u16::from(NEW);
            self.labelled += u8::from(is_new);
            new_places |= u32::from(is_new) << place;
            row[place] = if is_new { self.labelled } else { label as u8 };
        }

        let (open, open_stacks) = (self.open, self.open_stacks());
        let [lefts, middles, rights] = from_fn(|stack| equal_orders(cells[stack], open[stack]));
        self.extended.clear();
        for &(index, line) in &self.winners {
            let winner = self.arrangements[index].after(line, self.blank_lines);
            let line = &self.lines[line];
            let sorted = winner.sorted_columns(line, open, open_stacks);
            for stacks in equal_orders(best, open_stacks) {
                let [left, middle, right] = reordered(sorted, stacks);
                for left in lefts.iter().map(|order| reordered(left, order)) {
                    for middle in middles.iter().map(|order| reordered(middle, order)) {
                        for right in rights.iter().map(|order| reordered(right, order)) {
                            let columns = [left, middle, right];
                            self.extended.push(Arrangement { columns, ..winner });
                            let added = self.extended.last_mut().expect("just pushed");
                            bits(new_places).for_each(|place| added.label(line, place, row[place]));
                        }
                    }
                }
            }
        }
        std::mem::swap(&mut self.arrangements, &mut self.extended);
        let leading_blanks = |triad: Triad| (triad << 4 | 15).leading_zeros() as usize / 4;
        self.open = from_fn(|stack| open[stack].min(leading_blanks(best[stack])));
        row
    }
}

impl Arrangement {
    /// For each stack, the smallest triad that `line` can have there, and the order that gives it.
    #[inline(always)]
    fn smallest(&self, line: &Line, open: [usize; 3]) -> [(Triad, &'static triad::Order); 3] {
        let label = |column: u8| self.labels[usize::from(line[usize::from(column & 15)] & 15)];
        from_fn(|stack| triad::smallest(triad::pack(self.columns[stack].map(label)), open[stack]))
    }

    /// An order of the columns that makes `line` smallest.
    #[inline(always)]
    fn sorted_columns(&self, line: &Line, open: [usize; 3], open_stacks: usize) -> Columns {
        if open.iter().all(|&columns| columns < 2) {
            return self.columns;
        }
        let smallest = self.smallest(line, open);
        let columns = from_fn(|stack| reordered(self.columns[stack], smallest[stack].1));
        reordered(columns, &triad::sorted(smallest.map(|it| it.0), open_stacks).1)
    }

    /// The same with `line` placed. The rest of its band must follow it.
    #[inline(always)]
    fn after(self, line: usize, blank_lines: LineSet) -> Self {
        let unplaced = self.unplaced & !(1 << line);
        let in_band = unplaced & 0b111 << (line / 3 * 3);
        let next = without_twins(if in_band == 0 { unplaced } else { in_band }, blank_lines);
        Self { unplaced, next, ..self }
    }

    #[inline(always)]
    fn label(&mut self, line: &Line, place: usize, label: u8) {
        let digit = line[usize::from(self.columns.as_flattened()[place] & 15)];
        self.labels[usize::from(digit & 15)] = label;
    }
}

/// Of the blank lines in a band only the first need be tried, and of the blank bands only the first.
#[inline(always)]
fn without_twins(lines: LineSet, blank: LineSet) -> LineSet {
    const FIRST_OF_BAND: LineSet = 0o111_111;
    let blank = blank & lines;
    let after_blank = (blank << 1 & !FIRST_OF_BAND) | (blank & FIRST_OF_BAND) << 2;
    let blank_bands = blank & blank >> 1 & blank >> 2 & FIRST_OF_BAND;
    let later_bands = blank_bands & blank_bands.wrapping_sub(1);
    lines & !(blank & after_blank) & !later_bands
}
