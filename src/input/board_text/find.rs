//! Finds boards within other text, in one pass.
//!
//! A board is either 81 cells that stand together, or nine rows with no line of prose between them:
//!
//! ```text
//! The answer is **483921657…695417382**.       Row 1: 4 8 3 9 2 1 6 5 7
//! grid = [[4, 8, 3, …], …]  # solved           | 2 | 9 | 6 | 7 | 3 | 4 | 5 | 8 | 2 | 1 |
//! ```

use super::cell::{self, is_separator, is_symbol, tokens};
use super::cell_run::{BoardRow, CellRun};
use super::census::Census;
use super::leftover::Leftover;
use super::likeness::{count_characters, is_date, is_frame};
use super::markup::without_markup;
use super::parse::{ParsedBoard, parse_board};
use crate::board::{CELLS, Puzzle, spell_cell};
use crate::rows::Damage;

/// Runs of this many cells are boards, sound or not. Others are numbers or decoration.
const LENGTHS_OF_A_BOARD: std::ops::RangeInclusive<usize> = 60..=100;
const LENGTHS_OF_A_ROW: std::ops::RangeInclusive<usize> = 5..=12;
/// Fewer rows are a remark about some rows, and no damaged board.
const FEWEST_ROWS: usize = 3;
/// Keeps memory flat where rows follow one another without end.
const MOST_PENDING_ROWS: usize = 900;

/// A board, sound or not, and the line where it starts.
#[derive(Clone, PartialEq)]
pub struct FoundBoard {
    pub line: u64,
    pub board: Result<ParsedBoard, Damage>,
    /// What stands there, if it is damaged.
    pub text: String,
}

impl FoundBoard {
    pub fn has_blanks(&self) -> bool {
        let is_blank = |c| is_symbol(c) && !matches!(c, '1'..='9');
        self.board.as_ref().map_or_else(
            |_| self.text.trim_end_matches('.').trim_matches('*').contains(is_blank),
            |board| !board.is_full(),
        )
    }

    pub fn clues(&self) -> usize {
        let in_text = |_| self.text.matches(|c| matches!(c, '1'..='9')).count();
        self.board.as_ref().map_or_else(in_text, |board| board.puzzle().clue_count())
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct BoardFinder {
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
    cells: Result<BoardRow, Damage>,
    line: u64,
    is_among_words: bool,
    /// A number before its cells was taken for its label.
    is_numbered: bool,
    is_after_empty_line: bool,
}

/// The sound boards in `text`.
pub fn find_boards(text: &str) -> impl DoubleEndedIterator<Item = ParsedBoard> + use<> {
    find_all(text).into_iter().filter_map(|found| found.board.ok())
}

/// The boards in `text`, sound or not.
pub fn find_all(text: &str) -> Vec<FoundBoard> {
    BoardFinder::default().read(text).found
}

/// The last board that `is_attempt`, or else the last of all, unless what follows takes it back.
pub fn find_answer(
    text: &str,
    is_attempt: impl Fn(&FoundBoard) -> bool,
) -> Option<Result<Puzzle, Damage>> {
    let finder = BoardFinder { leftovers: Some(Vec::new()), ..BoardFinder::default() }.read(text);
    let (place, last) =
        finder.found.into_iter().enumerate().max_by_key(|(_, it)| is_attempt(it))?;
    let mut later = finder.leftovers.into_iter().flatten().filter(|&(before, _)| before > place);
    Some(last.board.map(|board| board.puzzle()).and_then(|board| {
        let is_taken_back = later.any(|(_, leftover)| leftover.takes_back(&board));
        if is_taken_back { Err(Damage::LaterAttempt) } else { Ok(board) }
    }))
}

impl BoardFinder {
    fn read(mut self, text: &str) -> Self {
        if text.len() >= CELLS {
            text.lines().for_each(|line| self.add_line(0, line));
            self.end_board();
        }
        self
    }

    pub fn add_line(&mut self, number: u64, line: &str) {
        self.line = number;
        // A log or a JSON string spells out its line breaks.
        for line in line.split("\\n") {
            match BoardRow::parse(line) {
                Ok(row) => _ = self.add_row(Ok(row), false),
                Err(damage) => self.add_other_line(&without_markup(line), damage),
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
            let digits = unused.iter().flat_map(|row| &row.cells).map(|row| row.digits);
            let full = digits.filter(|digits| !digits.contains(&0)).collect();
            let found = Leftover::of_rows(full, unused.iter().any(|row| row.is_among_words));
            leftovers.extend(found.into_iter().map(|it| (self.found.len(), it)));
        }
    }

    /// Notes cells that are no whole board by themselves, if they start like one.
    fn note_leftover(&mut self, segment: &str, holds_rows: bool) {
        let Some(leftover) = self.leftovers.as_ref().and_then(|_| Leftover::of_cells(segment))
        else {
            return;
        };
        // The rows above come before it, unless its own may complete them.
        if !holds_rows || self.rows.len().is_multiple_of(9) {
            self.end_board();
        }
        self.leftovers.get_or_insert_default().push((self.found.len(), leftover));
    }

    fn add_other_line(&mut self, line: &str, damage: Damage) {
        if line.trim().is_empty() {
            self.is_after_empty_line = true;
            if self.rows.len().is_multiple_of(9) {
                self.end_board();
            }
            return;
        }
        let mut words = tokens(line);
        if let (Some(only), None) = (words.next(), words.next())
            && cell::from_field(only).is_some()
        {
            return self.add_lone_cell(only);
        }
        if is_frame(line) && BoardRow::parse(line).is_err() || is_row_label(line) {
            return;
        }
        let counts = count_characters(line);
        let has_any = line.contains(|c: char| c.is_alphabetic() && !is_symbol(c));
        let names_digits = has_any && !self.rows.is_empty() && lists_the_digits(line);
        let words = LineWords { has_any, list_no_row: names_digits || lists_column_or_box(line) };
        let mut has_rows = false;
        for segment in segments(line) {
            has_rows |= self.add_segment(segment, words);
        }
        if has_rows {
            return;
        }
        let is_like_a_row = counts.strays <= 1 && LENGTHS_OF_A_ROW.contains(&counts.symbols);
        if is_like_a_row && !words.list_no_row && !is_date(line) {
            self.add_row(Err(damage), false);
        } else {
            self.lone_cells.clear();
            self.end_board();
        }
    }

    fn add_lone_cell(&mut self, cell: &str) {
        self.lone_cells.push(cell.into());
        if self.lone_cells.len() == 9 {
            self.add_row(BoardRow::from_fields(self.lone_cells.iter()), false);
        }
    }

    /// Returns whether the segment held rows.
    fn add_segment(&mut self, segment: &str, words: LineWords) -> bool {
        if is_long_run(segment) {
            self.end_board();
            let board = board_in_run(segment);
            if board.is_ok() || LENGTHS_OF_A_BOARD.contains(&segment.len()) {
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
        let plain = readings.into_iter().flatten().find_map(rows_in);
        let is_numbered = plain.is_none();
        let numbered = || {
            let rest = self.without_number(segment)?;
            rows_in(rest).or_else(|| rows_in(without_bullet(rest)?))
        };
        let Some(rows) = plain.or_else(numbered) else {
            self.note_leftover(segment, false);
            return false;
        };
        let is_whole = rows.len().is_multiple_of(9);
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
        let before = self.rows.iter().filter(is_row).count() % 9;
        let number = label.trim_end_matches('.').parse::<usize>();
        let is_next = number.is_ok_and(|number| (before..=before + 2).contains(&number));
        is_next.then_some(rest)
    }

    fn add_row(&mut self, cells: Result<BoardRow, Damage>, is_among_words: bool) -> &mut FoundRow {
        if self.rows.len() == MOST_PENDING_ROWS {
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
        let is_even = |rows: &&[&FoundRow]| {
            rows.len().is_multiple_of(9) && rows.iter().any(|row| row.cells.is_ok())
        };
        let readings = [&certain[ruler..], &all[ruler..], &certain[..], &all[..]];
        let Some(rows) = readings.into_iter().find(is_even) else { return false };
        rows.chunks(9).for_each(|rows| self.add_board(rows));
        true
    }

    fn add_board(&mut self, rows: &[&FoundRow]) {
        // A reply may check its rows by sorting each.
        if rows.iter().all(|row| row.is_ruler() && row.is_among_words) {
            return;
        }
        let sound: Result<Vec<_>, _> = rows.iter().map(|row| row.cells.as_ref()).collect();
        let board = match rows.iter().filter(|row| row.is_numbered).count() {
            // Where most rows have no label, that number is a tenth cell.
            1..=4 => Err(Damage::Length { expected: 9, found: 10 }),
            _ => sound.map_err(Damage::clone).and_then(CellRun::from_rows).map(Into::into),
        };
        let readable = rows.iter().filter(|_| board.is_err()).flat_map(|row| &row.cells);
        let text = readable.map(spelled_row).collect::<Vec<_>>().join(" ");
        self.found.push(FoundBoard { line: rows[0].line, board, text });
    }
}

impl FoundRow {
    fn is_doubtful(&self) -> bool {
        self.cells.as_ref().is_ok_and(BoardRow::is_doubtful)
    }

    fn is_ruler(&self) -> bool {
        self.cells.as_ref().is_ok_and(BoardRow::is_ruler)
    }
}

pub fn spelled_row(row: &BoardRow) -> String {
    row.digits.iter().map(|&digit| char::from(spell_cell(digit, b'.'))).collect()
}

fn without_bullet(segment: &str) -> Option<&str> {
    segment.trim_start().strip_prefix(['-', '*']).filter(|it| it.starts_with(is_separator))
}

/// Whether the line is like `Row 1:`, with the row below it.
fn is_row_label(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("row"))
        && words.next().is_some_and(|word| word.parse::<u8>().is_ok())
        && words.next().is_none()
        && count_characters(line).symbols < *LENGTHS_OF_A_ROW.start()
}

/// Whether the line has no other digits than 1 to 9 in their order, not even a row's number.
fn lists_the_digits(line: &str) -> bool {
    line.bytes().filter(u8::is_ascii_digit).eq(b'1'..=b'9')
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
fn is_long_run(text: &str) -> bool {
    text.len() >= *LENGTHS_OF_A_BOARD.start()
        && !text.contains(is_separator)
        && count_characters(text).strays <= 2
        && text.contains(|c: char| c.is_ascii_digit() || c == '.')
}

/// The stretches of cells and separators in a line. A long run of cells is a stretch of its own.
fn segments(line: &str) -> Vec<&str> {
    let (mut segments, mut start, mut at) = (Vec::new(), 0, 0);
    let is_in_token = |c: char| is_symbol(c) || c.is_alphanumeric();
    while let Some(next) = line[at..].chars().next() {
        let rest = &line[at..];
        let length = rest.find(|c| !is_in_token(c)).unwrap_or(rest.len()).max(next.len_utf8());
        let token = &rest[..length];
        let is_long = |run: &&str| run.len() >= *LENGTHS_OF_A_BOARD.start();
        let continues = is_separator(next) && next != ':'
            || token.chars().all(is_symbol) && !is_long(&token)
            || is_in_token(next) && cell::from_field(token).is_some();
        if !continues {
            segments.push(&line[start..at]);
            let runs = token.split(|c| !is_symbol(c)).filter(is_long);
            match runs.clone().next() {
                None if is_long_run(token) => segments.push(token),
                _ => segments.extend(runs),
            }
            start = at + length;
        }
        at += length;
    }
    segments.push(&line[start..]);
    segments.retain(|segment| segment.len() >= 9);
    segments
}

/// Reads a long run of cells, without the full stop or the emphasis that touches it.
fn board_in_run(run: &str) -> Result<ParsedBoard, Damage> {
    let is_clue = |c| matches!(c, '1'..='9');
    let blank = run.trim_matches(|c| !is_clue(c)).chars().find(|&c| !is_clue(c));
    let trimmed = run.trim_matches(|c: char| !c.is_ascii_digit() && Some(c) != blank);
    let readings = [Some(run), Some(trimmed), run.strip_suffix('.'), trimmed.strip_suffix('.')];
    let whole = readings.into_iter().flatten().find(|text| text.len() == CELLS);
    whole.map_or(Err(Damage::Length { expected: CELLS, found: trimmed.len() }), parse_board)
}

/// The rows in a segment that holds whole rows and nothing else.
fn rows_in(segment: &str) -> Option<Vec<BoardRow>> {
    let parts: Vec<&str> = tokens(segment).collect();
    let are_single = parts.iter().all(|part| cell::from_field(part).is_some());
    let size = if are_single { 1 } else { parts[0].len() };
    // An address such as `10.0.0.12` has nine symbols too.
    let is_group = |part: &&str| part.len() == size && !(part.contains('.') && part.contains('0'));
    let is_even = (are_single || [3, 9].contains(&size) && parts.iter().all(is_group))
        && (parts.len() * size).is_multiple_of(9)
        && Census::of(segment).are_lists_even;
    if parts.is_empty() || !is_even {
        return None;
    }
    parts.chunks(9 / size).map(|row| BoardRow::parse(&row.join(" ")).ok()).collect()
}
