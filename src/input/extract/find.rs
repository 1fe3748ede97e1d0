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
    CellRun, Notation, ParsedBoard, count_characters, is_cell, is_date, is_frame, is_separator,
    tokens,
};
use crate::rows::Damage;

/// Fewer rows are a remark about some rows, and no damaged board.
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
    /// If they are wanted, each with the number of boards that were found before it.
    leftovers: Option<Vec<(usize, Leftover)>>,
    /// The rows since the last line of prose.
    rows: Vec<FoundRow>,
    /// The cells of a list that has one on each line.
    lone_cells: Vec<String>,
    line: u64,
    is_after_empty_line: bool,
}

/// What the words of a line say about the rows in it.
#[derive(Clone, Copy)]
struct LineWords {
    has_any: bool,
    /// As in `Column 1: 4 9 2 …` or `Each row has 1, 2, 3, …`, with which a reply checks its answer.
    list_no_row: bool,
}

#[derive(Clone, PartialEq)]
struct FoundRow {
    cells: Result<CellRun, Damage>,
    line: u64,
    is_among_words: bool,
    /// A number before its cells was taken for its label.
    is_numbered: bool,
    is_after_empty_line: bool,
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

    /// Without the board that it has begun.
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
            match CellRun::row(line, &self.notation) {
                // An indented cell that ends a list would pass for a short row with spaces for blanks.
                Ok(_)
                    if !self.lone_cells.is_empty()
                        && line.trim().len() == 1
                        && is_cell(line.trim(), &self.notation) =>
                {
                    self.add_lone_cell(line.trim());
                }
                Ok(row) => _ = self.add_row(Ok(row), false),
                Err(damage) => {
                    self.add_other_line(&without_markup(line, self.notation.size()), damage)
                }
            }
        }
    }

    /// Makes boards of the rows so far.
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
            let certain: Vec<_> = part.iter().filter(|row| !row.is_doubtful()).collect();
            let bare_rows = certain.iter().filter(|row| row.cells.is_ok() && !row.is_among_words);
            if self.add_whole_boards(part) {
                unused.clear();
            } else if bare_rows.count() >= FEWEST_ROWS {
                self.add_board(&certain);
                unused.clear();
            } else {
                unused.extend(part.iter().filter(|row| !row.is_ruler()));
            }
        }
        if let Some(leftovers) = self.leftovers.as_mut().filter(|_| !unused.is_empty()) {
            let sound = unused.iter().flat_map(|row| &row.cells).map(|row| row.digits.clone());
            let are_among_words = unused.iter().any(|row| row.is_among_words);
            let mut found = vec![Leftover::Rows { rows: sound.collect(), are_among_words }];
            if unused.iter().filter(|row| row.cells.is_err()).count() >= self.notation.size() {
                found.push(Leftover::Attempt);
            }
            leftovers.extend(found.into_iter().map(|it| (self.found.len(), it)));
        }
    }

    /// Notes cells that are no whole board by themselves, if they start like one.
    fn note_leftover(&mut self, segment: &str, holds_rows: bool) {
        let Some(leftover) =
            self.leftovers.as_ref().and_then(|_| Leftover::of_cells(segment, &self.notation))
        else {
            return;
        };
        // The rows above come before it, unless its own may complete them.
        if !holds_rows || self.rows.len().is_multiple_of(self.notation.size()) {
            self.end_board();
        }
        self.leftovers.get_or_insert_default().push((self.found.len(), leftover));
    }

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
        let counts = count_characters(line, notation);
        let has_any = line.contains(|c: char| c.is_alphabetic() && !notation.is_symbol(c));
        let names_digits = has_any && !self.rows.is_empty() && lists_the_digits(line, notation);
        let words = LineWords { has_any, list_no_row: names_digits || lists_column_or_box(line) };
        let mut has_rows = false;
        for segment in segments(line, notation) {
            has_rows |= self.add_segment(segment, words);
        }
        if has_rows {
            return;
        }
        let is_like_a_row =
            counts.strays <= 1 && lengths_of_a_row(notation).contains(&counts.symbols);
        if is_like_a_row && !words.list_no_row && !is_date(line) {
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

    /// Returns whether the segment held rows.
    fn add_segment(&mut self, segment: &str, words: LineWords) -> bool {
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
        } else if words.list_no_row {
            return false;
        } else {
            self.note_leftover(segment, true);
        }
        for row in rows {
            self.add_row(Ok(row), words.has_any).is_numbered = is_numbered;
        }
        if is_whole {
            self.end_board();
        }
        true
    }

    /// What follows the number that the next row would have.
    fn without_number<'a>(&self, segment: &'a str) -> Option<&'a str> {
        let (label, rest) = segment.trim_start_matches(is_separator).split_once(is_separator)?;
        let is_row = |row: &&FoundRow| !row.is_doubtful() && !row.is_ruler();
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
        self.rows.push(FoundRow {
            cells,
            line: self.line,
            is_among_words,
            is_numbered: false,
            is_after_empty_line,
        });
        self.rows.last_mut().expect("one was just added")
    }

    /// Adds boards and returns `true`, if the rows come out even. Doubtful rows, and then the
    /// numbers over the columns, count only if they are needed.
    fn add_whole_boards(&mut self, rows: &[FoundRow]) -> bool {
        let certain: Vec<_> = rows.iter().filter(|row| !row.is_doubtful()).collect();
        let blank = certain.iter().find_map(|row| row.cells.as_ref().ok()?.blank);
        let is_usual = |row: &&FoundRow| row.cells.as_ref().is_ok_and(|row| row.blank == blank);
        let all: Vec<_> = rows.iter().filter(|row| !row.is_doubtful() || is_usual(row)).collect();
        let ruler = usize::from(certain.first().is_some_and(|first| first.is_ruler()));
        let size = self.notation.size();
        let is_even = |rows: &&[&FoundRow]| {
            rows.len().is_multiple_of(size) && rows.iter().any(|row| row.cells.is_ok())
        };
        let readings = [&certain[ruler..], &all[ruler..], &certain[..], &all[..]];
        let Some(rows) = readings.into_iter().find(is_even) else { return false };
        rows.chunks(size).for_each(|rows| self.add_board(rows));
        true
    }

    fn add_board(&mut self, rows: &[&FoundRow]) {
        // A reply may check its rows by sorting each.
        if rows.iter().all(|row| row.is_ruler() && row.is_among_words) {
            return;
        }
        let sound: Result<Vec<_>, _> = rows.iter().map(|row| row.cells.as_ref()).collect();
        let (notation, size) = (&self.notation, self.notation.size());
        let board = match rows.iter().filter(|row| row.is_numbered).count() {
            // Where most rows have no label, that number is a cell too many.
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
    fn is_doubtful(&self) -> bool {
        self.cells.as_ref().is_ok_and(CellRun::is_doubtful)
    }

    fn is_ruler(&self) -> bool {
        self.cells.as_ref().is_ok_and(CellRun::is_ruler)
    }
}

pub fn spelled_row(row: &CellRun, notation: &Notation) -> String {
    notation.alphabet.with_blank(b'.').spell(&row.digits)
}
