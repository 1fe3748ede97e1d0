//! Recognises boards on nine lines.

use std::collections::BTreeMap;

use super::{Found, Layout};
use crate::input::board_text::cells::{Blank, cells};
use crate::input::board_text::likeness::count_wide_cells;
use crate::input::format::grid::{Classifier, Grid, split_label};
use crate::input::source::stream::Stream;
use crate::input::{Answers, Cause, Damage, Options, Schema};

#[derive(Default)]
pub struct GridSigns {
    rows: usize,
    /// Rows without clues, which may be ruled lines or empty ones.
    ruled: usize,
    empty: usize,
    blanks: BTreeMap<Blank, usize>,
    /// How many lines have each number of cells, for naming boards of other sizes.
    widths: BTreeMap<usize, u64>,
    /// The latest row's label, and how many rows up to it have had consecutive ones.
    label: u8,
    labelled: usize,
}

/// Fewer than nine, since a line of column numbers may have been counted as a row.
const ENOUGH_LABELS: usize = 8;

impl GridSigns {
    pub fn add(&mut self, line: &str) {
        if let Some((label, row)) = split_label(line)
            && cells::<9>(row).is_ok()
        {
            self.labelled = if label == self.label + 1 { self.labelled + 1 } else { 1 };
            self.label = label;
        }
        match cells::<9>(line) {
            Ok(row) if row.is_doubtful() && row.has_invisible_blanks() => self.empty += 1,
            Ok(row) if row.is_doubtful() => self.ruled += 1,
            Ok(row) => {
                self.rows += 1;
                row.blank.into_iter().for_each(|blank| *self.blanks.entry(blank).or_default() += 1);
            }
            Err(_) => {
                let width = count_wide_cells(line).filter(|&(count, largest)| largest <= count);
                width
                    .into_iter()
                    .for_each(|(count, _)| *self.widths.entry(count).or_default() += 1);
            }
        }
    }

    pub fn is_convincing(&self) -> bool {
        self.labelled >= ENOUGH_LABELS || self.rows >= 4 && self.rows + self.ruled + self.empty >= 9
    }

    /// Whether a file with no board on one line is best taken for boards on nine.
    pub fn is_plausible(&self) -> bool {
        self.rows >= 3
            || self.rows + self.ruled >= 9
            || self.rows >= 1 && self.rows + self.empty >= 9
    }

    /// If most of the `lines` are rows of a board of another size.
    pub fn other_size(&self, lines: u64) -> Option<Damage> {
        let is_usual =
            |side: &usize| self.widths.get(side).is_some_and(|&n| n >= 4 && 2 * n > lines);
        [4, 6, 12, 16, 25].into_iter().find(is_usual).map(Damage::OtherSize)
    }

    pub fn examine(&self, stream: &Stream, options: &Options) -> Result<Found, Cause> {
        let schema = Schema::bare();
        if let Answers::InColumn(wanted) = &options.answers {
            schema.find(wanted, "--answer-column")?;
            return Err(Cause::AnswerIsPuzzle);
        }
        let blank = self.blanks.iter().max_by_key(|&(_, count)| count).map(|(&blank, _)| blank);
        // Read with their labels, the rows have shown nothing true about blanks.
        let has_labels = self.labelled >= ENOUGH_LABELS;
        let classifier = Classifier::new(blank.filter(|_| !has_labels), has_labels);
        Ok(Found::new(stream, Layout::Grid(Grid::new(classifier)), schema, 0, 0))
    }
}
