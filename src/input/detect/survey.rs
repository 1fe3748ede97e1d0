//! Counts where boards stand in the first rows of any input with columns.

use std::collections::BTreeMap;

use crate::board::{CELLS, Puzzle};
use crate::input::board_text::cells::{self, Blank, Reading};
use crate::input::board_text::likeness;
use crate::input::schema::Place;
use crate::input::{Damage, Family, Options};

/// The most single-digit columns, such as an index or a rating, that may adjoin 81 cells.
const MOST_ADJOINING: usize = 8;

const MOST_CLUES_IF_SPARSE: usize = 60;

pub struct Survey<'a> {
    pub(super) options: &'a Options,
    pub(super) tallies: BTreeMap<Place, Tally>,
    /// Each row's number of fields, without empty ones at the end.
    pub(super) widths: Vec<usize>,
    /// For each column, how many rows hold a number there, and how many a single cell.
    pub(super) numbers: Vec<usize>,
    single_cells: Vec<usize>,
}

/// How many rows hold what in one place.
#[derive(Default)]
pub(super) struct Tally {
    pub with_blanks: usize,
    /// With so many blanks that it can hardly be an attempt at an answer.
    pub sparse: usize,
    pub full: usize,
    pub without_clash: usize,
    pub with_remark: usize,
    /// Meant as a board, but unreadable.
    pub damaged: usize,
    /// Rounded or of another size: the first such row, and how many there are.
    pub hopeless: Option<(u64, Damage)>,
    pub hopeless_rows: usize,
    pub blank: Option<Blank>,
}

impl Tally {
    pub fn boards(&self) -> usize {
        self.with_blanks + self.full
    }

    fn add(&mut self, reading: &Reading<CELLS>) {
        self.with_blanks += usize::from(reading.blank.is_some());
        self.sparse += usize::from(Puzzle(reading.digits).clue_count() <= MOST_CLUES_IF_SPARSE);
        self.full += usize::from(reading.blank.is_none());
        self.without_clash += usize::from(Puzzle(reading.digits).clash().is_none());
        self.blank = self.blank.or(reading.blank);
    }
}

impl<'a> Survey<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (widths, numbers, single_cells) = (Vec::new(), Vec::new(), Vec::new());
        Self { options, tallies: BTreeMap::new(), widths, numbers, single_cells }
    }

    pub fn add(&mut self, line: u64, fields: &[impl AsRef<str>]) {
        let fields: Vec<&str> = fields.iter().map(AsRef::as_ref).collect();
        self.widths.push(span(&fields));
        for counts in [&mut self.numbers, &mut self.single_cells] {
            counts.resize(counts.len().max(fields.len()), 0);
        }
        for (column, field) in fields.iter().enumerate() {
            self.numbers[column] += usize::from(is_number(field) && field.len() < 20);
            self.single_cells[column] += usize::from(cells::is_visible_cell(field));
            if field.len() >= 5 && self.options.family != Some(Family::Cells) {
                self.add_field(line, column, field);
            }
        }
        if self.options.family != Some(Family::Table) {
            let mut first = 0;
            for run in fields.split(|field| cells::cell(field).is_none()) {
                self.add_run_of_cells(first, run);
                first += run.len() + 1;
            }
        }
    }

    fn add_field(&mut self, line: u64, column: usize, field: &str) {
        match cells::board(field, self.options.pad_zeros) {
            Ok(board) if !board.reading.is_doubtful() => {
                let tally = self.tallies.entry(Place::field(column)).or_default();
                tally.add(&board.reading);
                tally.with_remark += usize::from(board.has_remark);
            }
            Err(damage) if is_attempt(field, &damage) => {
                let tally = self.tallies.entry(Place::field(column)).or_default();
                tally.damaged += 1;
                if matches!(damage, Damage::Rounded(_) | Damage::OtherSize(_)) {
                    tally.hopeless_rows += 1;
                    tally.hopeless.get_or_insert((line, damage));
                }
            }
            _ => {}
        }
    }

    /// Notes every way in which a run of single cells could hold whole boards.
    fn add_run_of_cells(&mut self, first: usize, run: &[&str]) {
        let boards = run.len() / CELLS;
        if boards == 0 || span(run).saturating_sub(boards * CELLS) > MOST_ADJOINING {
            return;
        }
        for offset in 0..=(run.len() % CELLS).min(MOST_ADJOINING) {
            for start in (0..boards).map(|board| offset + board * CELLS) {
                match cells::from_fields(run[start..].iter()) {
                    Ok(reading) if !reading.is_doubtful() => {
                        self.tallies.entry(Place::cells(first + start)).or_default().add(&reading);
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn rows(&self) -> usize {
        self.widths.len()
    }

    /// How many boards stand alone in their fields, how many there are in all, and damaged ones.
    pub fn evidence(&self) -> (usize, usize, usize) {
        let sum = |count: fn(&Tally) -> usize| self.tallies.values().map(count).sum::<usize>();
        let boards = sum(Tally::boards);
        (boards - sum(|tally| tally.with_remark), boards, sum(|tally| tally.damaged))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.tallies.keys().copied()
    }

    pub fn blank_at(&self, place: Place) -> Option<Blank> {
        self.tallies.get(&place)?.blank
    }

    /// Whether most rows hold a single cell in `column`.
    pub fn has_single_cells(&self, column: usize) -> bool {
        self.single_cells.get(column).is_some_and(|&count| 2 * count > self.rows())
    }
}

/// The number of fields without the empty ones at the end.
pub fn span(fields: &[impl AsRef<str>]) -> usize {
    fields.iter().rposition(|field| cells::is_visible(field.as_ref())).map_or(0, |last| last + 1)
}

pub fn is_number(field: &str) -> bool {
    field.trim().parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether a field that is no board was surely meant as one.
fn is_attempt(field: &str, damage: &Damage) -> bool {
    let (symbols, strays) = likeness::symbols_and_strays(field);
    let is_one_long_word =
        field.len().abs_diff(CELLS) <= 2 && field.chars().all(char::is_alphanumeric);
    matches!(damage, Damage::Rounded(_) | Damage::OtherSize(_))
        || symbols > CELLS / 2 && symbols >= 4 * strays && !likeness::is_frame(field)
        || is_one_long_word
        || likeness::has_unknown_blanks(field, CELLS)
}
