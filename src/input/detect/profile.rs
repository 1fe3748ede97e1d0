//! What each column of a sample holds, in any format with columns.

use std::collections::{BTreeMap, HashMap};

use crate::board::CELLS;
use crate::input::board_text::cell::{self, Blank, is_visible, is_visible_cell};
use crate::input::board_text::find::find_boards;
use crate::input::board_text::likeness::{FEWEST_DIGITS, is_missing, is_number, resembles_board};
use crate::input::board_text::parse::ParsedBoard;
use crate::input::limits::MAX_COLUMNS;
use crate::input::nested::{Entries, NestedColumn, json_field};
use crate::input::options::{Layout, Options};
use crate::input::record::{Fields, Record};
use crate::input::schema::{self, BoardPlace, FIRST_NESTED};
use crate::rows::Damage;

/// The most single-digit columns, such as an index or a rating, that may adjoin 81 cells.
const MOST_ADJOINING: usize = 8;
const MOST_LEVELS: usize = 8;
/// Of a longer list, only the first items are columns.
const MOST_ITEMS: usize = 32;
/// No board is shorter, not even one that a spreadsheet rounded.
const SHORTEST_BOARD: usize = 5;

pub struct Profile<'a> {
    pub names: &'a [String],
    pub rows: usize,
    pub rows_with_boards: usize,
    pub places: BTreeMap<BoardPlace, PlaceProfile>,
    pub nested: Vec<NestedColumn>,
    nested_numbers: HashMap<String, usize>,
    options: &'a Options,
}

/// How many rows hold what in one place.
#[derive(Default)]
pub struct PlaceProfile {
    pub with_blanks: usize,
    pub full: usize,
    pub without_clash: usize,
    pub with_gaps: usize,
    /// The clues of each of those boards.
    pub clues: Vec<usize>,
    pub blanks: BTreeMap<Blank, usize>,
    /// Meant as a board, but unreadable.
    pub damaged: usize,
    /// Of those, the ones that are rounded or of another size, with their lines.
    pub hopeless: Vec<(u64, Damage)>,
    /// Text with boards in it, and of that, text with a board that has blanks.
    pub boards_in_text: usize,
    pub puzzles_in_text: usize,
    /// Anything but a missing value.
    pub filled: usize,
    /// Numbers and truth values.
    pub numbers: usize,
    pub single_cells: usize,
    /// One short word or number, such as `easy`.
    pub labels: usize,
    /// A long word or many digits, which may be a board in a spelling that is not known.
    pub codes: usize,
    /// JSON whose parts are columns of their own.
    pub containers: usize,
    /// Its only board is missing from another place, as after a typo in a key.
    pub is_stray: bool,
    /// It is, or is within, a model's turn in a chat.
    pub is_in_reply: bool,
    lines_with_boards: Vec<u64>,
}

/// Where one record holds boards, by which dialects are compared.
#[derive(Default)]
pub struct RowContent {
    pub has_boards: bool,
    /// A board that has its field to itself.
    pub has_lone_board: bool,
    pub has_cells: bool,
    pub has_damaged_board: bool,
    /// The columns where boards start, sound or not, and where the last one ends.
    pub board_columns: Vec<usize>,
    pub board_columns_end: usize,
    pub sound_places: Vec<BoardPlace>,
    pub blank: Option<Blank>,
}

impl RowContent {
    pub fn of(fields: Fields, options: &Options) -> Self {
        let mut content = Self::default();
        let mut add = |place: BoardPlace, board: Option<ParsedBoard>| {
            content.has_boards |= board.is_some();
            content.has_lone_board |= board.is_some_and(|board| !board.has_remark);
            content.has_damaged_board |= board.is_none();
            content.has_cells |= place.width > 1;
            content.blank = content.blank.or(board.and_then(|board| board.cells.blank));
            content.board_columns.push(place.first);
            content.sound_places.extend(board.map(|_| place));
            content.board_columns_end = content.board_columns_end.max(place.columns().end);
        };
        for (column, text) in fields.texts().enumerate() {
            match FieldContent::of(&text, options) {
                FieldContent::Board(board) => add(BoardPlace::field(column), Some(board)),
                FieldContent::Damaged(_) => add(BoardPlace::field(column), None),
                FieldContent::Other if options.syntax.extract => {
                    if let Some(board) = find_boards(&text).next() {
                        add(BoardPlace::field(column), Some(board));
                    }
                }
                FieldContent::Other => {}
            }
        }
        for (place, board) in boards_of_cells(fields, options) {
            add(place, Some(board));
        }
        content
    }
}

enum FieldContent {
    Board(ParsedBoard),
    Damaged(Damage),
    Other,
}

impl FieldContent {
    fn of(text: &str, options: &Options) -> Self {
        if text.len() < SHORTEST_BOARD || options.layout == Some(Layout::Cells) {
            return Self::Other;
        }
        match options.syntax.board(text) {
            Ok(board) if !board.cells.is_doubtful() => Self::Board(board),
            Err(damage @ Damage::OtherSize(_)) => Self::Damaged(damage),
            Err(damage) if resembles_board(text) => Self::Damaged(damage),
            _ => Self::Other,
        }
    }
}

/// Every way in which a record's runs of single cells could be whole boards.
fn boards_of_cells(fields: Fields, options: &Options) -> Vec<(BoardPlace, ParsedBoard)> {
    let mut boards = Vec::new();
    if fields.len() < CELLS || options.layout == Some(Layout::Table) {
        return boards;
    }
    let cells: Vec<_> = fields.cells(0).collect();
    let is_cell = |text: &str| cell::from_field(&options.syntax.with_known_blanks(text)).is_some();
    let mut first = 0;
    for run in cells.split(|text| !is_cell(text)) {
        let (count, visible) = (run.len() / CELLS, run.iter().rposition(|it| is_visible(it)));
        if visible.is_some_and(|last| last < count * CELLS + MOST_ADJOINING) {
            let offsets = 0..=(run.len() % CELLS).min(MOST_ADJOINING);
            for start in offsets.flat_map(|offset| (0..count).map(move |it| offset + it * CELLS)) {
                let board = options.syntax.cells(run[start..].iter()).ok();
                let board = board.filter(|board| !board.cells.is_doubtful());
                boards.extend(board.map(|board| (BoardPlace::cells(first + start), board)));
            }
        }
        first += run.len() + 1;
    }
    boards
}

impl<'a> Profile<'a> {
    /// `names` may be empty.
    pub fn new(names: &'a [String], rows: &[Record], options: &'a Options) -> Self {
        let (places, nested, nested_numbers) = Default::default();
        let mut profile = Self {
            names,
            rows: rows.len(),
            rows_with_boards: 0,
            places,
            nested,
            nested_numbers,
            options,
        };
        for row in rows {
            let (fields, mut has_boards) = (row.fields.unwrap_or_default(), false);
            for column in (0..fields.len()).filter(|&column| fields.bytes(column).is_some()) {
                has_boards |= profile.add_field(row.line, column, &fields.text(column), 0);
            }
            for (place, board) in boards_of_cells(fields, options) {
                let found = profile.places.entry(place).or_default();
                found.add_board(row.line, &board);
                found.without_clash += usize::from(board.puzzle().clash().is_none());
                has_boards = true;
            }
            profile.rows_with_boards += usize::from(has_boards);
        }
        profile.mark_strays();
        profile
    }

    fn mark_strays(&mut self) {
        let lacks_one = |found: &&PlaceProfile| found.boards() + 1 == self.rows && self.rows > 2;
        let usual = self.places.values().filter(lacks_one);
        let usual: Vec<Vec<u64>> = usual.map(|found| found.lines_with_boards.clone()).collect();
        for found in self.places.values_mut() {
            found.is_stray = matches!(found.lines_with_boards[..], [only]
                if usual.iter().any(|lines| lines.binary_search(&only).is_err()));
        }
    }

    pub fn name(&self, column: usize) -> &str {
        match column.checked_sub(FIRST_NESTED) {
            Some(index) => &self.nested[index].name,
            None => self.names.get(column).map_or("", String::as_str),
        }
    }

    /// The column that a user means by `wanted`.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        schema::find(self.names, self.names.len(), &self.nested, wanted)
    }

    /// Returns whether it holds a board.
    fn add_field(&mut self, line: u64, column: usize, text: &str, level: usize) -> bool {
        let content = FieldContent::of(text, self.options);
        let is_board = matches!(content, FieldContent::Board(_));
        if !is_board
            && level < MOST_LEVELS
            && let Some(parts) = self.parts(column, text)
        {
            let found = self.places.entry(BoardPlace::field(column)).or_default();
            found.containers += 1;
            let is_reply = found.is_in_reply || parts.is_reply();
            let mut has_boards = false;
            for (key, value) in parts.0 {
                if let Some(nested) = self.nested_column(column, &key) {
                    self.places.entry(BoardPlace::field(nested)).or_default().is_in_reply |=
                        is_reply;
                    has_boards |=
                        self.add_field(line, nested, &json_field(value.get()).text, level + 1);
                }
            }
            return has_boards;
        }
        let syntax = &self.options.syntax;
        let found = self.places.entry(BoardPlace::field(column)).or_default();
        found.filled += usize::from(!is_missing(text));
        if let FieldContent::Board(board) = &content {
            found.add_board(line, board);
            return true;
        }
        let within: Vec<_> = find_boards(&syntax.with_known_blanks(text)).collect();
        let has_words = text.matches(char::is_alphabetic).nth(2).is_some();
        match (content, within.iter().rfind(|board| !board.is_full()).or(within.last())) {
            (_, Some(board)) if syntax.extract => found.add_board(line, board),
            (_, Some(board)) if has_words => {
                found.boards_in_text += 1;
                found.puzzles_in_text += usize::from(!board.is_full());
            }
            (FieldContent::Damaged(damage), _) => found.add_damaged(line, damage),
            _ => found.add_other(text),
        }
        syntax.extract && !within.is_empty()
    }

    /// The parts of an object, or of a list that is no attempt at a board.
    fn parts<'t>(&self, column: usize, text: &'t str) -> Option<Entries<'t>> {
        if !text.starts_with(['{', '[']) {
            return None;
        }
        let mut parts = Entries::parse(text).ok()?;
        let is_large =
            |json: &str| json.bytes().filter(|it| !it.is_ascii_whitespace()).count() >= CELLS;
        let prefix = format!("{}.", self.path_name(column));
        let has_parts = text.starts_with('{')
            || parts.0.iter().any(|(_, item)| item.get().starts_with('{') || is_large(item.get()))
            || self.options.named_columns().any(|name| name.starts_with(&prefix));
        if text.starts_with('[') {
            parts.0.truncate(MOST_ITEMS);
        }
        has_parts.then_some(parts)
    }

    fn path_name(&self, column: usize) -> String {
        Some(self.name(column))
            .filter(|it| !it.is_empty())
            .map_or_else(|| schema::unnamed(column), Into::into)
    }

    /// The number of the column that is `key` within `column`, unless there are too many.
    fn nested_column(&mut self, column: usize, key: &str) -> Option<usize> {
        let name = format!("{}.{key}", self.path_name(column));
        if let Some(&number) = self.nested_numbers.get(&name) {
            return Some(number);
        }
        let outer = column.checked_sub(FIRST_NESTED).map(|index| &self.nested[index]);
        let (parent, mut path) =
            outer.map_or((column, Vec::new()), |it| (it.parent, it.path.clone()));
        path.push(key.into());
        let number =
            Some(FIRST_NESTED + self.nested.len()).filter(|_| self.nested.len() < MAX_COLUMNS)?;
        self.nested_numbers.insert(name.clone(), number);
        self.nested.push(NestedColumn { name, parent, path });
        Some(number)
    }
}

impl PlaceProfile {
    pub fn boards(&self) -> usize {
        self.with_blanks + self.full
    }

    pub fn median_clues(&self) -> Option<usize> {
        let mut clues = self.clues.clone();
        clues.sort_unstable();
        clues.get(clues.len() / 2).copied()
    }

    pub fn usual_blank(&self) -> Option<Blank> {
        self.blanks.iter().max_by_key(|&(_, count)| count).map(|(&blank, _)| blank)
    }

    /// Whether most of its values are numbers or truth values.
    pub fn is_numeric(&self) -> bool {
        2 * self.numbers > self.filled
    }

    fn add_board(&mut self, line: u64, board: &ParsedBoard) {
        self.lines_with_boards.push(line);
        self.with_blanks += usize::from(!board.is_full());
        self.with_gaps += usize::from(board.cells.has_gaps);
        self.full += usize::from(board.is_full());
        self.clues.push(board.puzzle().clue_count());
        if let Some(blank) = board.cells.blank {
            *self.blanks.entry(blank).or_default() += 1;
        }
    }

    fn add_damaged(&mut self, line: u64, damage: Damage) {
        self.damaged += 1;
        if matches!(damage, Damage::Rounded(_) | Damage::OtherSize(_)) {
            self.hopeless.push((line, damage));
        }
    }

    fn add_other(&mut self, text: &str) {
        let text = text.trim();
        let is_truth_value = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
        let is_short = text.len() < 24 && !is_missing(text);
        self.numbers += usize::from(is_short && is_number(text) || is_truth_value);
        self.single_cells += usize::from(is_visible_cell(text));
        self.labels += usize::from(is_short && !text.contains(char::is_whitespace));
        let is_long_word = text.len() >= FEWEST_DIGITS && !text.contains(char::is_whitespace);
        self.codes += usize::from(is_long_word || text.matches(char::is_numeric).count() >= 24);
    }
}
