//! Finds the records in a JSON document that is an object, by which of its entries hold boards.

use std::io;

use crate::input::board::{Notation, ParsedBoard, resembles_puzzle};
use crate::input::error::InputErrorKind;
use crate::input::extract::find_boards;
use crate::input::format::json::document::RecordsPlace;
use crate::input::format::json::scanner::{JsonItem, Position, Scanner};
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::{Answers, Options};
use crate::input::record::{Entries, column_names, json_field};
use crate::input::source::Spool;
use crate::message::text::{decode, excerpt};

const ITEMS_LOOKED_AT: usize = 16;
const BYTES_LOOKED_AT: usize = 64 << 10;
const MOST_LEVELS: usize = 8;

struct Entry {
    json_key: Vec<u8>,
    key: String,
    start: Position,
    first_byte: u8,
    /// The value itself is a board.
    board: Option<ParsedBoard>,
    holds_boards: bool,
}

pub struct Locator<'a> {
    pub document: &'a Spool,
    pub options: &'a Options,
}

impl Locator<'_> {
    pub fn locate(&self, object: Position, level: usize) -> Result<RecordsPlace, InputErrorKind> {
        let entries = self.entries(object, self.most_entries())?;
        if 2 * entries
            .iter()
            .filter(|entry| resembles_puzzle(&entry.key, self.options.notation()))
            .count()
            > entries.len()
        {
            return Ok(RecordsPlace::ByPuzzle(object));
        }
        let is_wanted = |entry: &&Entry| Some(&entry.key) == self.options.member.as_ref();
        let holders: Vec<&Entry> = match entries.iter().find(is_wanted) {
            Some(wanted) => vec![wanted],
            None => entries.iter().filter(|entry| entry.holds_boards).collect(),
        };
        if holders.is_empty() {
            return self.locate_cells(&entries);
        }
        let is_puzzle =
            |entry: &&&Entry| entry.board.as_ref().is_some_and(|board| !board.is_full());
        let is_named = |entry: &&Entry| {
            let is_asked_for = Some(&entry.key) == self.options.puzzle_column.as_ref();
            (column_names::suggests_puzzle(&entry.key) || is_asked_for)
                && (entry.board.is_some() || !entry.is_container())
        };
        if holders.iter().any(is_named) || level == MOST_LEVELS {
            return Ok(RecordsPlace::Whole);
        }
        if entries.len() == self.most_entries() && holders.len() > 1 {
            return Ok(RecordsPlace::List(object));
        }
        for holder in &holders {
            if self.is_column_of_puzzles(holder)? {
                return self.columns(&entries, &holders, holder);
            }
        }
        let lists = holders.iter().filter(|entry| self.is_list_of_records(entry));
        match (&holders[..], &lists.collect::<Vec<_>>()[..]) {
            ([_], [list]) => self.list(&entries, list),
            (_, [_, ..]) => Err(several_lists(&holders)),
            ([only], _) if only.first_byte == b'[' && only.board.is_none() => {
                self.refuse_unread_answers(&entries, |entry| entry.key == only.key)?;
                Ok(RecordsPlace::List(only.start))
            }
            ([only], _) if only.first_byte == b'{' => self.locate(only.start, level + 1),
            ([_], _) => Ok(RecordsPlace::Whole),
            _ if holders.iter().filter(is_puzzle).count() == 1 => Ok(RecordsPlace::Whole),
            _ => Ok(RecordsPlace::List(object)),
        }
    }

    /// An object with more is a map of records. Two boards with a column for each cell take fewer.
    fn most_entries(&self) -> usize {
        (3 * self.options.notation().cells()).max(256)
    }

    /// Where no value holds a board, each cell may have a column or a key of its own.
    fn locate_cells(&self, entries: &[Entry]) -> Result<RecordsPlace, InputErrorKind> {
        let containers: Vec<&Entry> = entries.iter().filter(|it| it.is_container()).collect();
        let cells = self.options.notation().cells();
        if (cells..self.most_entries()).contains(&containers.len()) {
            return self.columns(entries, &[], containers[cells / 2]);
        }
        for list in containers.into_iter().filter(|entry| entry.first_byte == b'[') {
            if let Some(first) = self.entries(list.start, 1)?.first()
                && self.entries(first.start, cells)?.len() == cells
            {
                return self.list(entries, list);
            }
        }
        Ok(RecordsPlace::Whole)
    }

    /// A model's list must not be left out for being too short, or for having no boards.
    fn refuse_unread_answers(
        &self,
        entries: &[Entry],
        is_read: impl Fn(&Entry) -> bool,
    ) -> Result<(), InputErrorKind> {
        let seeks_answers =
            self.options.answers == Answers::Detected && self.options.member.is_none();
        let is_unread =
            |it: &&Entry| it.is_container() && column_names::is_answer(&it.key) && !is_read(it);
        match entries.iter().find(is_unread) {
            Some(entry) if seeks_answers => {
                Err(InputErrorKind::UnalignedAnswers(excerpt(&entry.key, 60)))
            }
            _ => Ok(()),
        }
    }

    /// Whether it is `["<puzzle>", "<puzzle>"]` or `{"0": …}`, and not `{"start": …, "end": …}`.
    fn is_column_of_puzzles(&self, entry: &Entry) -> io::Result<bool> {
        if entry.board.is_some() {
            return Ok(false);
        }
        let items = self.entries(entry.start, ITEMS_LOOKED_AT)?;
        let is_named = column_names::suggests_puzzle(&entry.key);
        let is_text = |item: &&Entry| item.holds_boards && !item.is_container() && is_named;
        let boards = || items.iter().filter_map(|item| item.board.as_ref());
        let puzzles = boards().filter(|board| !board.is_full()).count();
        let is_numbered = items.iter().all(|item| item.key.is_empty() || item.key == "0");
        let is_uniform = 4 * (boards().count() - puzzles) < items.len()
            && (items.len() > 1 || is_numbered)
            && !items.iter().any(|item| column_names::is_known(&item.key));
        Ok(is_uniform && 2 * puzzles.max(items.iter().filter(is_text).count()) > items.len())
    }

    /// Whether it is a list of objects or of rows, and not of a puzzle and its solution.
    fn is_list_of_records(&self, entry: &Entry) -> bool {
        let is_record =
            |item: &Entry| item.holds_boards && item.is_container() && item.board.is_none();
        entry.first_byte == b'['
            && self.entries(entry.start, ITEMS_LOOKED_AT).is_ok_and(|it| it.iter().any(is_record))
    }

    fn list(&self, entries: &[Entry], list: &Entry) -> Result<RecordsPlace, InputErrorKind> {
        self.refuse_unread_answers(entries, |entry| entry.key == list.key)?;
        let header =
            entries.iter().find(|entry| entry.key == "columns" && entry.first_byte == b'[');
        let Some(header) = header else { return Ok(RecordsPlace::List(list.start)) };
        let (mut scanner, mut item) = (self.scanner(header.start), JsonItem::default());
        let mut names = Vec::new();
        scanner.enter()?;
        while scanner.next_item(&mut item)?.is_some() && names.len() < MAX_COLUMNS {
            let name = json_field(&decode(&item.value)).text.into_owned();
            names.push(serde_json::Value::from(name).to_string().into_bytes());
        }
        Ok(RecordsPlace::Rows { names, rows: list.start })
    }

    /// Every list or map that is as long as `puzzles`.
    fn columns(
        &self,
        entries: &[Entry],
        holders: &[&Entry],
        puzzles: &Entry,
    ) -> Result<RecordsPlace, InputErrorKind> {
        let (length, mut columns) = (self.length(puzzles.start)?, Vec::new());
        for entry in entries {
            let is_chosen = holders.iter().any(|holder| holder.key == entry.key);
            let fits = entry.first_byte == puzzles.first_byte
                && entry.board.is_none()
                && (entry.key == puzzles.key || self.length(entry.start)? == length);
            match (fits, is_chosen) {
                (false, true) => return Err(several_lists(holders)),
                (true, _) if is_chosen || !entry.holds_boards => {
                    columns.push((entry.json_key.clone(), entry.start));
                }
                _ => {}
            }
        }
        self.refuse_unread_answers(entries, |entry| {
            columns.iter().any(|(key, _)| *key == entry.json_key)
        })?;
        Ok(RecordsPlace::Columns(columns))
    }

    fn length(&self, container: Position) -> io::Result<u64> {
        let (mut scanner, mut item, mut length) = (self.scanner(container), JsonItem::default(), 0);
        scanner.enter()?;
        while scanner.next_item(&mut item)?.is_some() {
            length += 1;
        }
        Ok(length)
    }

    /// The first entries of a list or an object. Any other value has none.
    fn entries(&self, container: Position, most: usize) -> io::Result<Vec<Entry>> {
        let (mut scanner, mut item) = (self.scanner(container), JsonItem::default());
        let mut entries = Vec::new();
        let is_container = scanner.enter()?;
        while is_container
            && entries.len() < most
            && let Some(start) = scanner.next_item(&mut item)?
        {
            let text = decode(&item.value[..item.value.len().min(BYTES_LOOKED_AT)]);
            let board = self.options.syntax.board(&json_field(&text).text).ok();
            let is_list_of_one = Entries::parse(&text).is_some_and(|items| items.0.len() == 1);
            let text = self.options.syntax.with_known_blanks(&text);
            entries.push(Entry {
                key: json_field(&decode(&item.key)).text.into(),
                json_key: item.key.clone(),
                start,
                first_byte: item.value[0],
                holds_boards: board.is_some()
                    || text.len() > self.options.notation().cells()
                        && find_boards(&text, self.options.notation()).next().is_some()
                    || holds_damaged_puzzles(&text, self.options.notation()),
                board: board.filter(|board| !board.has_remark && !is_list_of_one),
            });
        }
        Ok(entries)
    }

    fn scanner(&self, start: Position) -> Scanner<impl io::BufRead> {
        Scanner::new(self.document.read_from(start.offset), start)
    }
}

impl Entry {
    fn is_container(&self) -> bool {
        matches!(self.first_byte, b'[' | b'{')
    }
}

/// Whether a string in `json` was meant as a puzzle, or it is a list of records with a key for one.
fn holds_damaged_puzzles(json: &str, notation: &Notation) -> bool {
    let strings = || json.split('"').skip(1).step_by(2);
    strings().any(|text| resembles_puzzle(text, notation))
        || json.starts_with("[{")
            && json.split("\":").any(|before| {
                before.rsplit_once('"').is_some_and(|(_, key)| column_names::is_puzzle(key))
            })
}

fn several_lists(holders: &[&Entry]) -> InputErrorKind {
    InputErrorKind::SeveralLists(holders.iter().map(|entry| entry.key.clone()).collect())
}
