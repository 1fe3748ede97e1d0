//! Finds boards within other text, in one pass.
//!
//! A board is either cells that stand together, or rows with no line of prose between them:
//!
//! ```text
//! The answer is **483921657…695417382**.       Row 1: 4 8 3 9 2 1 6 5 7
//! grid = [[4, 8, 3, …], …]  # solved           | 2 | 9 | 6 | 7 | 3 | 4 | 5 | 8 | 2 | 1 |
//! ```

use super::leftover::Leftover;
use super::markup::without_markup;
use super::segment::{
    board_in_run, is_long_run, is_row_label, lengths_of_a_board, lengths_of_a_row,
    lists_column_or_box, lists_the_digits, rows_in, segments, without_bullet,
};
use crate::input::board::{
    CellRun, Notation, ParsedBoard, Tally, is_cell, is_date, is_frame, is_separator, tokens,
};
use crate::rows::Damage;

/// One or two rows in a text only talk about a board. With this many, they are a damaged one.
const FEWEST_ROWS: usize = 3;
/// Keeps memory flat where rows follow one another without end.
const MOST_PENDING_BOARDS: usize = 100;

/// A board, sound or not, and the line where it starts.
#[derive(Clone, PartialEq)]
pub struct FoundBoard {
    pub line: u64,
    pub board: Result<ParsedBoard, Damage>,
    /// What stands there, if it is damaged.
    pub text: String,
}

impl FoundBoard {
    pub fn has_blanks(&self, notation: &Notation) -> bool {
        let is_blank = |c| notation.is_blank(c);
        self.board.as_ref().map_or_else(
            |_| self.text.trim_end_matches('.').trim_matches('*').contains(is_blank),
            |board| !board.is_full(),
        )
    }

    pub fn clues(&self, notation: &Notation) -> usize {
        let in_text = |_| self.text.matches(|c| notation.is_clue(c)).count();
        self.board.as_ref().map_or_else(in_text, |board| board.view().clue_count())
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct BoardFinder {
    notation: Notation,
    pub found: Vec<FoundBoard>,
    /// The cells that made no board, if they are wanted, each with the number of boards before it.
    leftovers: Option<Vec<(usize, Leftover)>>,
    /// The rows since the last line of prose.
    rows: Vec<FoundRow>,
    /// The cells of a list that has one on each line.
    lone_cells: Vec<String>,
    line: u64,
    is_after_empty_line: bool,
}

#[derive(Clone, PartialEq)]
struct FoundRow {
    cells: Result<CellRun, Damage>,
    line: u64,
    is_among_words: bool,
    /// A number before its cells was taken for its label.
    is_numbered: bool,
    is_after_empty_line: bool,
    /// How many rows its line holds.
    abreast: usize,
}

/// The sound boards in `text`.
pub fn find_boards(
    text: &str,
    notation: &Notation,
) -> impl DoubleEndedIterator<Item = ParsedBoard> + use<> {
    find_all(text, notation).into_iter().filter_map(|found| found.board.ok())
}

/// The boards in `text`, sound or not.
pub fn find_all(text: &str, notation: &Notation) -> Vec<FoundBoard> {
    BoardFinder::new(notation).read(text).found
}

pub fn holds_board(text: &str, notation: &Notation) -> bool {
    find_boards(text, notation).next().is_some()
}

/// The boards in `text`, and the cells that make none, each with the number of boards before it.
pub fn find_with_leftovers(
    text: &str,
    notation: &Notation,
) -> (Vec<FoundBoard>, Vec<(usize, Leftover)>) {
    let finder =
        BoardFinder { leftovers: Some(Vec::new()), ..BoardFinder::new(notation) }.read(text);
    (finder.found, finder.leftovers.unwrap_or_default())
}

impl BoardFinder {
    pub fn new(notation: &Notation) -> Self {
        Self { notation: *notation, ..Self::default() }
    }

    /// A finder for the same text that has not begun a board.
    pub fn between_boards(&self) -> Self {
        Self::new(&self.notation)
    }

    fn read(mut self, text: &str) -> Self {
        if text.len() >= self.notation.cells() {
            text.lines().for_each(|line| self.add_line(0, line));
            self.end_board();
        }
        self
    }

    pub fn add_line(&mut self, number: u64, line: &str) {
        self.line = number;
        // A log or a JSON string spells out its line breaks.
        for line in line.split("\\n") {
            // The last cell of an indented list, `        7`, would pass for a row whose blanks are spaces.
            let is_lone_cell = || line.trim().len() == 1 && is_cell(line.trim(), &self.notation);
            match CellRun::row(line, &self.notation) {
                Ok(_) if !self.lone_cells.is_empty() && is_lone_cell() => {
                    self.add_lone_cell(line.trim())
                }
                Ok(row) => _ = self.add_row(Ok(row), false),
                Err(damage) => {
                    self.add_other_line(&without_markup(line, self.notation.size()), damage)
                }
            }
        }
    }

    /// Makes boards of the rows so far. If they do not come out even, as when a remark such as
    /// `Row 1: 4 8 3 …` follows a board, they are cut at each empty line and wherever bare rows
    /// meet rows among words. Each part is then a board, a damaged one, or a leftover.
    pub fn end_board(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        if self.add_whole_boards(&rows) {
            return;
        }
        let belong_together = |above: &FoundRow, below: &FoundRow| {
            !below.is_after_empty_line && above.is_among_words == below.is_among_words
        };
        let mut unused = Vec::new();
        for part in rows.chunk_by(belong_together) {
            let certain: Vec<_> = part.iter().filter(|row| !row.may_be_frame()).collect();
            let bare_rows = certain.iter().filter(|row| row.cells.is_ok() && !row.is_among_words);
            if self.add_whole_boards(part) {
                unused.clear();
            } else if bare_rows.count() >= FEWEST_ROWS {
                self.add_board(&certain);
                unused.clear();
            } else {
                unused.extend(part.iter().filter(|row| !row.is_counting()));
            }
        }
        if let Some(leftovers) = self.leftovers.as_mut().filter(|_| !unused.is_empty()) {
            let rows =
                unused.iter().flat_map(|row| &row.cells).map(|row| row.digits.clone()).collect();
            let are_among_words = unused.iter().any(|row| row.is_among_words);
            leftovers.push((self.found.len(), Leftover::Rows { rows, are_among_words }));
            if unused.iter().filter(|row| row.cells.is_err()).count() >= self.notation.size() {
                leftovers.push((self.found.len(), Leftover::Attempt));
            }
        }
    }

    /// Notes cells that are no whole board by themselves, if they start like one.
    fn note_leftover(&mut self, segment: &str, holds_rows: bool) {
        let leftover =
            self.leftovers.as_ref().and_then(|_| Leftover::of_cells(segment, &self.notation));
        let Some(leftover) = leftover else { return };
        // The board above must be counted first, unless this segment has the rows that it still lacks.
        if !holds_rows || self.rows.len().is_multiple_of(self.notation.size()) {
            self.end_board();
        }
        self.leftovers.get_or_insert_default().push((self.found.len(), leftover));
    }

    /// Adds a line that is not just one row, with the `damage` that it has as a row.
    fn add_other_line(&mut self, line: &str, damage: Damage) {
        if line.trim().is_empty() {
            self.is_after_empty_line = true;
            if self.rows.len().is_multiple_of(self.notation.size()) {
                self.end_board();
            }
            return;
        }
        let notation = &{ self.notation };
        let mut words = tokens(line);
        if let (Some(only), None) = (words.next(), words.next())
            && is_cell(only, notation)
        {
            return self.add_lone_cell(only);
        }
        if is_frame(line) && CellRun::row(line, notation).is_err() || is_row_label(line, notation) {
            return;
        }
        let Tally { symbols, strays, .. } = Tally::of(line, notation);
        let has_words = line.contains(|c: char| c.is_alphabetic() && !notation.is_symbol(c));
        // A reply checks its answer with `Column 1: 4 9 2 …` or `Each row has 1, 2, 3, …`. Those
        // cells are no rows.
        let is_check = lists_column_or_box(line)
            || has_words && !self.rows.is_empty() && lists_the_digits(line, notation);
        let mut has_rows = false;
        for segment in segments(line, notation) {
            has_rows |= self.add_segment(segment, has_words, is_check);
        }
        if has_rows {
            return;
        }
        let is_like_a_row = strays <= 1 && lengths_of_a_row(notation).contains(&symbols);
        if is_like_a_row && !is_check && !is_date(line) {
            self.add_row(Err(damage), false);
        } else {
            self.lone_cells.clear();
            self.end_board();
        }
    }

    fn add_lone_cell(&mut self, cell: &str) {
        self.lone_cells.push(cell.into());
        if self.lone_cells.len() == self.notation.size() {
            let row =
                CellRun::from_fields(self.lone_cells.iter(), self.notation.size(), &self.notation);
            self.add_row(row, false);
        }
    }

    /// Adds a stretch of cells, and returns whether it held rows.
    fn add_segment(&mut self, segment: &str, is_among_words: bool, is_check: bool) -> bool {
        let notation = &{ self.notation };
        if is_long_run(segment, notation) {
            self.end_board();
            let board = board_in_run(segment, notation);
            if board.is_ok() || lengths_of_a_board(notation).contains(&segment.len()) {
                let text = if board.is_err() { segment.into() } else { String::new() };
                self.found.push(FoundBoard { line: self.line, board, text });
            } else {
                self.note_leftover(segment, false);
            }
            return false;
        }
        // A row may stand in a list, after a bullet or its number, or before a sentence's full stop.
        let list = segment.find('[').zip(segment.rfind(']')).and_then(|(a, b)| segment.get(a..=b));
        let without_full_stop =
            segment.trim_end().strip_suffix('.').filter(|it| !it.ends_with(' '));
        let readings = [Some(segment), list, without_bullet(segment), without_full_stop];
        let plain = readings.into_iter().flatten().find_map(|text| rows_in(text, notation));
        let is_numbered = plain.is_none();
        let numbered = || {
            let rest = self.without_number(segment)?;
            rows_in(rest, notation).or_else(|| rows_in(without_bullet(rest)?, notation))
        };
        let Some(rows) = plain.or_else(numbered) else {
            self.note_leftover(segment, false);
            return false;
        };
        let is_whole = rows.len().is_multiple_of(notation.size());
        if is_whole {
            self.end_board();
        } else if is_check {
            return false;
        } else {
            self.note_leftover(segment, true);
        }
        let abreast = rows.len();
        for row in rows {
            let added = self.add_row(Ok(row), is_among_words);
            (added.is_numbered, added.abreast) = (is_numbered, abreast);
        }
        if is_whole {
            self.end_board();
        }
        true
    }

    /// Takes the `3.` off `3. 251876493`, if that is about the number that the next row would have.
    fn without_number<'a>(&self, segment: &'a str) -> Option<&'a str> {
        let (label, rest) = segment.trim_start_matches(is_separator).split_once(is_separator)?;
        let is_row = |row: &&FoundRow| !row.may_be_frame() && !row.is_counting();
        let before = self.rows.iter().filter(is_row).count() % self.notation.size();
        let number = label.trim_end_matches('.').parse::<usize>();
        let is_next = number.is_ok_and(|number| (before..=before + 2).contains(&number));
        is_next.then_some(rest)
    }

    fn add_row(&mut self, cells: Result<CellRun, Damage>, is_among_words: bool) -> &mut FoundRow {
        if self.rows.len() == MOST_PENDING_BOARDS * self.notation.size() {
            self.end_board();
        }
        self.lone_cells.clear();
        let is_after_empty_line = std::mem::take(&mut self.is_after_empty_line);
        let line = self.line;
        self.rows.push(FoundRow {
            cells,
            line,
            is_among_words,
            is_numbered: false,
            is_after_empty_line,
            abreast: 1,
        });
        self.rows.last_mut().expect("one was just added")
    }

    /// Adds boards and returns `true`, if the rows come out even.
    ///
    /// `---------` may be a frame or a row of blanks, and a first `1 2 3 …` the numbers above the
    /// columns or a row. Each is taken as a row only if the rows do not come out even without it.
    fn add_whole_boards(&mut self, rows: &[FoundRow]) -> bool {
        let certain: Vec<_> = rows.iter().filter(|row| !row.may_be_frame()).collect();
        let blank = certain.iter().find_map(|row| row.cells.as_ref().ok()?.blank);
        let is_usual = |row: &&FoundRow| row.cells.as_ref().is_ok_and(|row| row.blank == blank);
        let all: Vec<_> = rows.iter().filter(|row| !row.may_be_frame() || is_usual(row)).collect();
        let numbers = usize::from(certain.first().is_some_and(|first| first.is_counting()));
        let size = self.notation.size();
        let is_even = |rows: &&[&FoundRow]| {
            rows.len().is_multiple_of(size) && rows.iter().any(|row| row.cells.is_ok())
        };
        let readings = [&certain[numbers..], &all[numbers..], &certain[..], &all[..]];
        let Some(rows) = readings.into_iter().find(is_even) else { return false };
        // Nine lines with two rows each are two boards side by side. With three, each line is a band.
        let abreast = rows[0].abreast;
        let are_beside = rows.len().is_multiple_of(size * abreast)
            && !size.is_multiple_of(abreast)
            && rows.iter().all(|it| it.abreast == abreast);
        let step = if are_beside { abreast } else { 1 };
        for lines in rows.chunks(size * step) {
            for first in 0..step {
                self.add_board(&Vec::from_iter(lines[first..].iter().copied().step_by(step)));
            }
        }
        true
    }

    fn add_board(&mut self, rows: &[&FoundRow]) {
        // Nine lines like `Row 1: 1,2,3,4,5,6,7,8,9` are a reply that checks its rows by sorting them.
        if rows.iter().all(|row| row.is_counting() && row.is_among_words) {
            return;
        }
        let sound: Result<Vec<_>, _> = rows.iter().map(|row| row.cells.as_ref()).collect();
        let (notation, size) = (&self.notation, self.notation.size());
        let board = match rows.iter().filter(|row| row.is_numbered).count() {
            // Where few rows start with their number, `4 5 4 8 1 3 2 9 7 6` has a cell too many.
            numbered if (1..=size / 2).contains(&numbered) => {
                Err(Damage::Length { expected: size, found: size + 1 })
            }
            _ => sound.map_err(Damage::clone).and_then(|rows| CellRun::from_rows(rows, notation)),
        };
        let board = board.map(|cells| ParsedBoard::in_rows(cells, notation));
        let readable = rows.iter().filter(|_| board.is_err()).flat_map(|row| &row.cells);
        let text = readable.map(|row| spelled_row(row, notation)).collect::<Vec<_>>().join(" ");
        self.found.push(FoundBoard { line: rows[0].line, board, text });
    }
}

impl FoundRow {
    fn may_be_frame(&self) -> bool {
        self.cells.as_ref().is_ok_and(CellRun::may_be_frame)
    }

    fn is_counting(&self) -> bool {
        self.cells.as_ref().is_ok_and(CellRun::is_counting)
    }
}

pub fn spelled_row(row: &CellRun, notation: &Notation) -> String {
    notation.alphabet.with_blank(b'.').spell(&row.digits)
}
