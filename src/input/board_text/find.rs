//! Finds boards within other text, in one pass.
//!
//! A board is either cells that stand together, or rows with no line of prose between them:
//!
//! ```text
//! The answer is **483921657…695417382**.       Row 1: 4 8 3 9 2 1 6 5 7
//! grid = [[4, 8, 3, …], …]  # solved           | 2 | 9 | 6 | 7 | 3 | 4 | 5 | 8 | 2 | 1 |
//! ```

use std::ops::RangeInclusive;

use super::cell::{is_cell, is_separator, tokens};
use super::cell_buffer::CellBuffer;
use super::cell_run::CellRun;
use super::census::Census;
use super::leftover::Leftover;
use super::likeness::{count_characters, is_date, is_frame};
use super::markup::without_markup;
use super::notation::Notation;
use super::parse::{ParsedBoard, parse_board};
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

/// The last board that `is_attempt`, or else the last of all, unless what follows takes it back.
pub fn find_answer(
    text: &str,
    is_attempt: impl Fn(&FoundBoard) -> bool,
    notation: &Notation,
) -> Option<Result<CellBuffer, Damage>> {
    let finder =
        BoardFinder { leftovers: Some(Vec::new()), ..BoardFinder::new(notation) }.read(text);
    let (place, last) =
        finder.found.into_iter().enumerate().max_by_key(|(_, it)| is_attempt(it))?;
    let mut later = finder.leftovers.into_iter().flatten().filter(|&(before, _)| before > place);
    Some(last.board.and_then(|board| {
        let is_taken_back = later.any(|(_, leftover)| leftover.takes_back(board.view()));
        if is_taken_back { Err(Damage::LaterAttempt) } else { Ok(board.cells.digits) }
    }))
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
        if let Some(leftovers) = &mut self.leftovers {
            let digits = unused.iter().flat_map(|row| &row.cells).map(|row| row.digits.clone());
            let full = digits.filter(|digits| !digits.contains(&0)).collect();
            let found = Leftover::of_rows(full, unused.iter().any(|row| row.is_among_words));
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

/// Runs of this many cells are boards, sound or not: 60 to 100 for 9x9. Others are numbers or
/// decoration.
fn lengths_of_a_board(notation: &Notation) -> RangeInclusive<usize> {
    notation.cells() * 3 / 4..=(notation.cells() - 1) * 5 / 4
}

/// In characters: 5 to 12 for 9x9, and more where a cell may have two.
fn lengths_of_a_row(notation: &Notation) -> RangeInclusive<usize> {
    let size = notation.size();
    size / 2 + 1..=if size > 9 { 2 * size } else { size * 4 / 3 }
}

fn without_bullet(segment: &str) -> Option<&str> {
    segment.trim_start().strip_prefix(['-', '*']).filter(|it| it.starts_with(is_separator))
}

/// Whether the line is like `Row 1:`, with the row below it.
fn is_row_label(line: &str, notation: &Notation) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("row"))
        && words.next().is_some_and(|word| word.parse::<u8>().is_ok())
        && words.next().is_none()
        && count_characters(line, notation).symbols < *lengths_of_a_row(notation).start()
}

/// Whether the line has no other digits than the board's in their order, not even a row's number.
fn lists_the_digits(line: &str, notation: &Notation) -> bool {
    line.bytes()
        .filter(u8::is_ascii_digit)
        .eq((1..=notation.size()).flat_map(|it| it.to_string().into_bytes()))
        && line.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() > 1
}

/// Whether the line is like `Column 1: 4 9 2 …` or `C1: 4 9 2 …`.
fn lists_column_or_box(line: &str) -> bool {
    let label = line.split_once(':').or_else(|| line.split_once(char::is_numeric));
    let label = label.map_or("", |(label, _)| label);
    if matches!(label.trim_matches([' ', '-', '*']).as_bytes(), [b'C' | b'c' | b'B', b'1'..=b'9']) {
        return true;
    }
    let mut words = label.split(|c: char| !c.is_alphabetic());
    let is = |word: &str, units: &[&str]| units.iter().any(|unit| word.eq_ignore_ascii_case(unit));
    words.clone().any(|word| is(word, &["column", "col", "box", "block", "subgrid"]))
        && !words.any(|word| is(word, &["row"]))
}

/// Whether `text` is cells that stand together, but for a slip or two.
fn is_long_run(text: &str, notation: &Notation) -> bool {
    text.len() >= *lengths_of_a_board(notation).start()
        && !text.contains(is_separator)
        && count_characters(text, notation).strays <= 2
        && text.contains(|c: char| c.is_ascii_digit() || c == '.' || notation.is_clue(c))
}

/// The stretches of cells and separators in a line. A long run of cells is a stretch of its own.
fn segments<'a>(line: &'a str, notation: &Notation) -> Vec<&'a str> {
    let (mut segments, mut start, mut at) = (Vec::new(), 0, 0);
    let is_in_token = |c: char| notation.is_symbol(c) || c.is_alphanumeric();
    while let Some(next) = line[at..].chars().next() {
        let rest = &line[at..];
        let length = rest.find(|c| !is_in_token(c)).unwrap_or(rest.len()).max(next.len_utf8());
        let token = &rest[..length];
        let is_long = |run: &&str| run.len() >= *lengths_of_a_board(notation).start();
        let continues = is_separator(next) && next != ':'
            || token.chars().all(|c| notation.is_symbol(c)) && !is_long(&token)
            || is_in_token(next) && is_cell(token, notation);
        if !continues {
            segments.push(&line[start..at]);
            let runs = token.split(|c| !notation.is_symbol(c)).filter(is_long);
            match runs.clone().next() {
                None if is_long_run(token, notation) => segments.push(token),
                _ => segments.extend(runs),
            }
            start = at + length;
        }
        at += length;
    }
    segments.push(&line[start..]);
    segments.retain(|segment| segment.len() >= notation.size());
    segments
}

/// Reads a long run of cells, without the full stop or the emphasis that touches it.
fn board_in_run(run: &str, notation: &Notation) -> Result<ParsedBoard, Damage> {
    let is_clue = |c| notation.is_clue(c);
    let blank = run.trim_matches(|c| !is_clue(c)).chars().find(|&c| !is_clue(c));
    let trimmed =
        run.trim_matches(|c: char| !c.is_ascii_digit() && !is_clue(c) && Some(c) != blank);
    let readings = [Some(run), Some(trimmed), run.strip_suffix('.'), trimmed.strip_suffix('.')];
    let whole = readings.into_iter().flatten().find(|text| text.len() == notation.cells());
    let damage = Damage::Length { expected: notation.cells(), found: trimmed.len() };
    whole.map_or(Err(damage), |text| parse_board(text, notation))
}

/// The rows in a segment that holds whole rows and nothing else.
fn rows_in(segment: &str, notation: &Notation) -> Option<Vec<CellRun>> {
    let parts: Vec<&str> = tokens(segment).collect();
    let are_single = parts.iter().all(|part| is_cell(part, notation));
    let size = if are_single { 1 } else { parts[0].len() };
    // An address such as `10.0.0.12` has nine symbols too.
    let is_group = |part: &&str| part.len() == size && !(part.contains('.') && part.contains('0'));
    let widths = [notation.shape().box_columns(), notation.shape().box_rows(), notation.size()];
    let is_even = (are_single || widths.contains(&size) && parts.iter().all(is_group))
        && (parts.len() * size).is_multiple_of(notation.size())
        && has_lists_of_rows(&Census::of(segment, notation), size, notation);
    if parts.is_empty() || !is_even {
        return None;
    }
    parts
        .chunks(notation.size() / size)
        .map(|row| CellRun::row(&row.join(" "), notation).ok())
        .collect()
}

/// Lists of six are no rows of nine, even if their cells come out even.
fn has_lists_of_rows(census: &Census, cells_in_token: usize, notation: &Notation) -> bool {
    let (cells, size) = (census.list_length * cells_in_token, notation.size());
    census.are_lists_even && (cells.is_multiple_of(size) || size.is_multiple_of(cells))
}
