//! What each column of a sample holds, in any format with columns.

use std::collections::{BTreeMap, HashMap};
use std::ops::Index;

use super::content::{Kind, board_in_field, board_in_text, boards_of_cells};
use crate::board::{RulePart, Rules};
use crate::input::board::{ParsedBoard, is_missing};
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::Options;
use crate::input::record::{
    BoardPlace, Entries, FIRST_NESTED, Fields, NestedColumn, RuleColumns, json_field, part_by_name,
    schema,
};
use crate::rows::Damage;

const MOST_LEVELS: usize = 8;
/// Of a longer list, only the first items are columns.
const MOST_ITEMS: usize = 32;
const RULES_LOOKED_AT: usize = 32;

pub struct Profile<'a> {
    /// Empty if the columns have none.
    pub names: &'a [String],
    pub width: usize,
    pub rows: usize,
    /// Every column, nested or not, and every run of columns that makes a board in some row.
    pub places: BTreeMap<BoardPlace, Values>,
    pub nested: Vec<NestedColumn>,
    pub rules: RuleColumns,
    /// Those of each row, by its line, if the rows have any.
    pub rules_by_line: BTreeMap<u64, Rules>,
    pub options: &'a Options,
    nested_numbers: HashMap<String, usize>,
    /// The text of each field with a rule, by its line and its column.
    rule_texts: HashMap<(u64, usize), String>,
}

/// What the rows hold in one place. Missing values are left out.
#[derive(Default)]
pub struct Values {
    pub kinds: Vec<Kind>,
    /// The sound boards and the damaged ones, with their lines.
    pub boards: Vec<(u64, ParsedBoard)>,
    pub damage: Vec<(u64, Damage)>,
    /// It is within a model's turn in a chat.
    pub is_in_reply: bool,
}

impl<'a> Profile<'a> {
    pub fn new(
        names: &'a [String],
        width: usize,
        rows: &[(u64, Fields)],
        options: &'a Options,
    ) -> Self {
        let places = (0..width).map(|it| (BoardPlace::field(it), Values::default())).collect();
        let (nested, rules, rules_by_line, nested_numbers, rule_texts) = Default::default();
        let mut profile = Self {
            names,
            width,
            rows: rows.len(),
            places,
            nested,
            rules,
            rules_by_line,
            rule_texts,
            options,
            nested_numbers,
        };
        for &(line, fields) in rows {
            for column in (0..fields.len()).filter(|&column| fields.bytes(column).is_some()) {
                profile.add_field(line, column, &fields.text(column));
            }
            for (place, board) in boards_of_cells(fields, options) {
                profile.places.entry(place).or_default().add_board(line, board);
            }
        }
        let columns = (0..width).chain((FIRST_NESTED..).take(profile.nested.len()));
        let parts = columns.filter_map(|column| Some((column, profile.rule_part(column)?)));
        profile.rules = RuleColumns::new(parts, &options.rules);
        for &(line, _) in
            rows.iter().take(if profile.rules.needed().is_empty() { 0 } else { RULES_LOOKED_AT })
        {
            let rules =
                profile.rules.read(|column| profile.rule_texts.get(&(line, column)).cloned());
            profile.rules_by_line.insert(line, rules);
        }
        profile
    }

    pub fn name(&self, column: usize) -> &str {
        match column.checked_sub(FIRST_NESTED) {
            Some(index) => &self.nested[index].name,
            None => self.names.get(column).map_or("", String::as_str),
        }
    }

    /// The column that a user means by `wanted`.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        schema::find(self.names, self.width, &self.nested, wanted)
    }

    /// The places, but for any that exists only by a slip. If one row has `{"puzzlr": P}`, that key
    /// has one board and `puzzle` lacks just that one, so it is a damaged row and no second column.
    pub fn usual_places(&self) -> impl Iterator<Item = BoardPlace> {
        let lacks_one = |it: &&Values| it.boards.len() + 1 == self.rows && self.rows > 2;
        let nearly_full: Vec<_> = self.places.values().filter(lacks_one).collect();
        let is_stray = move |place| match self[place].boards[..] {
            [(line, _)] => nearly_full.iter().any(|it| it.boards.iter().all(|(at, _)| *at != line)),
            _ => false,
        };
        self.places.keys().copied().filter(move |&place| !is_stray(place))
    }

    fn rule_part(&self, column: usize) -> Option<RulePart> {
        self.options.rules.part_in(self.name(column), column + 1)
    }

    fn values(&mut self, column: usize) -> &mut Values {
        self.places.entry(BoardPlace::field(column)).or_default()
    }

    fn add_field(&mut self, line: u64, column: usize, text: &str) {
        // Labels such as `111222333…` would pass for a board, even where the rules are ignored.
        if self.rule_part(column).or(part_by_name(self.name(column))).is_some() {
            self.values(column).kinds.push(Kind::Container);
            self.rule_texts.insert((line, column), text.into());
            return;
        }
        let (options, board) = (self.options, board_in_field(text, self.options));
        if let Some(Ok(board)) = board {
            return self.values(column).add_board(line, board);
        }
        if text.starts_with(['{', '[']) && self.add_parts(line, column, text) || is_missing(text) {
            return;
        }
        let values = self.values(column);
        let has_words = text.matches(char::is_alphabetic).nth(2).is_some();
        match (board_in_text(text, options), board) {
            (Some(board), _) if options.syntax.extract => values.add_board(line, board),
            (Some(board), _) if has_words => {
                values.kinds.push(if board.is_full() {
                    Kind::FullBoardInText
                } else {
                    Kind::PuzzleInText
                });
            }
            (_, Some(Err(damage))) => {
                values.kinds.push(Kind::DamagedBoard);
                values.damage.push((line, damage));
            }
            _ => values.kinds.push(Kind::without_board(text, options.notation())),
        }
    }

    /// Makes columns of the parts of `{"puzzle": P}` or `[P, S]`, and returns whether it did. A list of
    /// short items, such as `[0, 0, 3]`, is a damaged board or some other value, and stays whole.
    fn add_parts(&mut self, line: u64, column: usize, json: &str) -> bool {
        let outer = match (column.checked_sub(FIRST_NESTED), self.name(column)) {
            (Some(index), _) => self.nested[index].clone(),
            (None, "") => NestedColumn::root(column, schema::unnamed(column)),
            (None, name) => NestedColumn::root(column, name.into()),
        };
        let (Some(parts), is_list) = (Entries::parse(json), json.starts_with('[')) else {
            return false;
        };
        let cells = self.options.notation().cells();
        let is_large = |item: &str| {
            item.starts_with('{') || item.split_whitespace().map(str::len).sum::<usize>() >= cells
        };
        let is_asked_for = |name: &String| name.starts_with(&format!("{}.", outer.name));
        let has_parts = !is_list
            || parts.0.iter().any(|(_, item)| is_large(item))
            || self.options.named_columns().any(is_asked_for);
        if !has_parts || outer.path.len() == MOST_LEVELS {
            return false;
        }
        self.values(column).kinds.push(Kind::Container);
        let is_reply = self.values(column).is_in_reply || parts.is_reply();
        for (key, value) in parts.0.iter().take(if is_list { MOST_ITEMS } else { usize::MAX }) {
            if let Some(part) = self.number_of(outer.part(key)) {
                self.values(part).is_in_reply |= is_reply;
                self.add_field(line, part, &json_field(value).text);
            }
        }
        true
    }

    /// The number of a nested column, or `None` if it is new and there are too many.
    fn number_of(&mut self, column: NestedColumn) -> Option<usize> {
        let name = column.name.clone();
        if !self.nested_numbers.contains_key(&name) && self.nested.len() < MAX_COLUMNS {
            self.nested_numbers.insert(name.clone(), FIRST_NESTED + self.nested.len());
            self.nested.push(column);
        }
        self.nested_numbers.get(&name).copied()
    }
}

impl Index<BoardPlace> for Profile<'_> {
    type Output = Values;

    fn index(&self, place: BoardPlace) -> &Values {
        static NONE: Values =
            Values { kinds: vec![], boards: vec![], damage: vec![], is_in_reply: false };
        self.places.get(&place).unwrap_or(&NONE)
    }
}

impl Values {
    pub fn count(&self, kinds: &[Kind]) -> usize {
        self.kinds.iter().filter(|kind| kinds.contains(kind)).count()
    }

    pub fn has(&self, kinds: &[Kind]) -> bool {
        self.count(kinds) > 0
    }

    pub fn is_mostly(&self, kinds: &[Kind]) -> bool {
        2 * self.count(kinds) > self.kinds.len()
    }

    pub fn count_boards(&self, test: impl Fn(&ParsedBoard) -> bool) -> usize {
        self.boards.iter().filter(|(_, board)| test(board)).count()
    }

    pub fn median_clues(&self) -> Option<usize> {
        let mut clues: Vec<_> = self.boards.iter().map(|(_, it)| it.view().clue_count()).collect();
        clues.sort_unstable();
        clues.get(clues.len() / 2).copied()
    }

    fn add_board(&mut self, line: u64, board: ParsedBoard) {
        self.kinds.push(if board.is_full() { Kind::FullBoard } else { Kind::Puzzle });
        self.boards.push((line, board));
    }
}
