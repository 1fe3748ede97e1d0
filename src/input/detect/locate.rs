//! Finds the records in a JSON document that is an object, by which of its entries hold boards.
//!
//! ```text
//! {"puzzle": P, "solution": S}                  the object is one record, and more may follow it
//! {"count": 2, "data": [{…}, {…}]}              a list of records, at any depth
//! {"a": {…}, "b": {…}}                          a map of records
//! {P: S, P: S}                                  a map from puzzles to answers
//! {"puzzle": [P, P], "solution": [S, S]}        columns, which may be maps too
//! {"columns": ["puzzle"], "data": [[P], [P]]}   rows and their names, as pandas writes them
//! ```

use std::io::{self, Read};

use crate::input::board::{Notation, ParsedBoard, resembles_puzzle};
use crate::input::error::InputErrorKind;
use crate::input::extract::holds_board;
use crate::input::format::json::document::{self, BY_ID, BY_PUZZLE};
use crate::input::format::json::scanner::{JsonItem, Position, Scanner};
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::{Answers, Options};
use crate::input::record::{Entries, column_names, json_field};
use crate::input::source::Spool;
use crate::message::text::{decode, excerpt};

const ITEMS_LOOKED_AT: usize = 16;
const BYTES_LOOKED_AT: usize = 64 << 10;
const MOST_LEVELS: usize = 8;

/// The records as JSON Lines, or `None` if the whole document is one.
type Records = Result<Option<Box<dyn Read>>, InputErrorKind>;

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
    pub document: Spool,
    pub options: &'a Options,
}

impl Locator<'_> {
    /// A line for each record of the document, which begins at `start`.
    pub fn records(&self, start: Position) -> Result<Box<dyn Read>, InputErrorKind> {
        let mut whole = self.scanner(start);
        let Some(records) = self.locate(start, 0)? else { return Ok(document::values(whole)) };
        // The records are only a part of the text, and nothing after the document may go unseen.
        whole.peek()?;
        whole.value(&mut Vec::new())?;
        whole.expect_end()?;
        Ok(records)
    }

    fn locate(&self, object: Position, level: usize) -> Records {
        // An object with more entries is a map of records. Two boards with a column for each cell take fewer.
        let most_entries = (3 * self.options.notation().cells()).max(256);
        let entries = self.entries(object, most_entries)?;
        let Some(records) = self.locate_among(&entries, object, level, most_entries)? else {
            return Ok(None);
        };
        // In `{"variant": "diagonal", "puzzles": [P, P]}`, the rule is in none of the records.
        let rules = &self.options.rules;
        let may_be_rule =
            |it: &&Entry| it.first_byte == b'"' && rules.part_in(&it.key, 0).is_some();
        for entry in entries.iter().filter(may_be_rule).filter(|_| rules.variant.is_none()) {
            let mut json = Vec::new();
            self.scanner(entry.start).value(&mut json)?;
            if rules.is_rule(&entry.key, &json_field(&decode(&json)).text) {
                return Err(InputErrorKind::RuleBesideRecords(excerpt(&entry.key, 60)));
            }
        }
        Ok(Some(records))
    }

    fn locate_among(
        &self,
        entries: &[Entry],
        object: Position,
        level: usize,
        most_entries: usize,
    ) -> Records {
        let items = |start, map| Ok(Some(document::items(self.scanner(start), Vec::new(), map)?));
        let puzzle_keys =
            entries.iter().filter(|it| resembles_puzzle(&it.key, self.options.notation()));
        if 2 * puzzle_keys.count() > entries.len() {
            return items(object, BY_PUZZLE);
        }
        let is_wanted = |entry: &&Entry| Some(&entry.key) == self.options.member.as_ref();
        let holders: Vec<&Entry> = match entries.iter().find(is_wanted) {
            Some(wanted) => vec![wanted],
            None => entries.iter().filter(|entry| entry.holds_boards).collect(),
        };
        let is_named_puzzle = |entry: &&Entry| {
            let is_asked_for = Some(&entry.key) == self.options.puzzle_column.as_ref();
            (column_names::suggests_puzzle(&entry.key) || is_asked_for)
                && (entry.board.is_some() || !entry.is_container())
        };
        if holders.is_empty() {
            return self.locate_cells(entries, most_entries);
        }
        if holders.iter().any(is_named_puzzle) || level == MOST_LEVELS {
            return Ok(None);
        }
        if entries.len() == most_entries && holders.len() > 1 {
            return items(object, BY_ID);
        }
        for holder in &holders {
            if self.is_column_of_puzzles(holder)? {
                return self.columns(entries, &holders, holder);
            }
        }
        let has_records = holders.iter().any(|entry| self.is_list_of_records(entry));
        let puzzles = holders.iter().flat_map(|it| &it.board).filter(|board| !board.is_full());
        match holders[..] {
            [only] if has_records || only.first_byte == b'[' && only.board.is_none() => {
                self.list(entries, only, has_records)
            }
            _ if has_records => Err(several_lists(&holders)),
            [only] if only.first_byte == b'{' => self.locate(only.start, level + 1),
            // `{"start": P, "end": S}` is one record, and `{"a": P, "b": P}` a map of two.
            _ if holders.len() == 1 || puzzles.count() == 1 => Ok(None),
            _ => items(object, BY_ID),
        }
    }

    /// Where no value holds a board, each cell may have a column of its own, `{"c0": [0, 2], …}`,
    /// or a key in each record of a list, `{"data": [{"c0": 0, …}]}`.
    fn locate_cells(&self, entries: &[Entry], most_entries: usize) -> Records {
        let containers: Vec<&Entry> = entries.iter().filter(|it| it.is_container()).collect();
        let cells = self.options.notation().cells();
        if (cells..most_entries).contains(&containers.len()) {
            return self.columns(entries, &[], containers[cells / 2]);
        }
        for list in containers.into_iter().filter(|entry| entry.first_byte == b'[') {
            if let Some(first) = self.entries(list.start, 1)?.first()
                && self.entries(first.start, cells)?.len() == cells
            {
                return self.list(entries, list, true);
            }
        }
        Ok(None)
    }

    /// In `{"puzzles": [P, P], "predictions": ["no"]}`, the model's list is too short to be a
    /// column. Leaving it out would score nothing, or the true solutions.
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

    /// Whether it is like `[P, P]` or `{"0": P, "1": P}`, and not like `{"start": P, "end": S}`.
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

    /// Whether it is like `[{"puzzle": P}, …]` or `[[7, P], …]`, and not like `[P, S]`.
    fn is_list_of_records(&self, entry: &Entry) -> bool {
        let is_record =
            |item: &Entry| item.holds_boards && item.is_container() && item.board.is_none();
        entry.first_byte == b'['
            && self.entries(entry.start, ITEMS_LOOKED_AT).is_ok_and(|it| it.iter().any(is_record))
    }

    /// The items of `list`. If they `are_records`, an entry `columns` names the values of each.
    fn list(&self, entries: &[Entry], list: &Entry, are_records: bool) -> Records {
        self.refuse_unread_answers(entries, |entry| entry.key == list.key)?;
        let is_header = |it: &&Entry| are_records && it.key == "columns" && it.first_byte == b'[';
        let mut names = Vec::new();
        if let Some(header) = entries.iter().find(is_header) {
            let (mut scanner, mut item) = (self.scanner(header.start), JsonItem::default());
            scanner.enter()?;
            while scanner.next_item(&mut item)?.is_some() && names.len() < MAX_COLUMNS {
                let name = json_field(&decode(&item.value)).text.into_owned();
                names.push(serde_json::Value::from(name).to_string().into_bytes());
            }
        }
        Ok(Some(document::items(self.scanner(list.start), names, BY_ID)?))
    }

    /// Makes a column of every list or map that is as long as `puzzles`.
    fn columns(&self, entries: &[Entry], holders: &[&Entry], puzzles: &Entry) -> Records {
        let (length, mut columns) = (self.length(puzzles.start)?, Vec::new());
        for entry in entries {
            let is_chosen = holders.iter().any(|holder| holder.key == entry.key);
            let fits = entry.first_byte == puzzles.first_byte
                && entry.board.is_none()
                && (entry.key == puzzles.key || self.length(entry.start)? == length);
            if is_chosen && !fits {
                return Err(several_lists(holders));
            } else if fits && (is_chosen || !entry.holds_boards) {
                columns.push((entry.json_key.clone(), self.scanner(entry.start)));
            }
        }
        self.refuse_unread_answers(entries, |it| {
            columns.iter().any(|(key, _)| *key == it.json_key)
        })?;
        Ok(Some(document::columns(columns)?))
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
            let (text, notation) =
                (self.options.syntax.with_known_blanks(&text), self.options.notation());
            entries.push(Entry {
                key: json_field(&decode(&item.key)).text.into(),
                json_key: item.key.clone(),
                start,
                first_byte: item.value[0],
                holds_boards: board.is_some()
                    || text.len() > notation.cells() && holds_board(&text, notation)
                    || holds_damaged_puzzles(&text, notation),
                board: board.filter(|board| !board.has_remark && !is_list_of_one),
            });
        }
        Ok(entries)
    }

    fn scanner(&self, start: Position) -> Scanner<impl io::BufRead + use<>> {
        Scanner::new(self.document.read_from(start.offset), start)
    }
}

impl Entry {
    fn is_container(&self) -> bool {
        matches!(self.first_byte, b'[' | b'{')
    }
}

/// Whether `json` is like `["..3.2.6…"]` with a cell missing, or like `[{"puzzle": null}]`. Such a
/// list must not be dropped in favour of a sound one beside it.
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
