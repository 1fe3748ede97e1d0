//! The columns of one input.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::fields::{Field, FieldKind, Fields};
use super::late_answers::SampledColumns;
use super::nested::NestedColumn;
use super::rule_columns::RuleColumns;
use crate::input::board::{Blank, Notation};
use crate::input::error::InputErrorKind;
use crate::input::limits::MAX_COLUMNS;
use crate::message::Setting;
use crate::rows::Operands;

/// The number of the first nested column. No record has so many fields.
pub const FIRST_NESTED: usize = 2 * MAX_COLUMNS;

/// The columns that hold a board: one, or one for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardPlace {
    pub first: usize,
    pub width: usize,
}

impl BoardPlace {
    pub fn field(first: usize) -> Self {
        Self { first, width: 1 }
    }

    pub fn cells(first: usize, notation: &Notation) -> Self {
        Self { first, width: notation.cells() }
    }

    pub fn columns(self) -> Range<usize> {
        self.first..self.first + self.width
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first < other.columns().end && other.first < self.columns().end
    }
}

#[derive(Clone, Debug)]
pub struct Schema {
    /// No two are the same.
    pub names: Vec<String>,
    /// For each name that is not UTF-8, and so is spelled like `R\xe4tsel`, its bytes.
    pub raw_names: HashMap<String, Vec<u8>>,
    pub notation: Notation,
    /// Numbered from [`FIRST_NESTED`].
    pub nested: Vec<NestedColumn>,
    pub puzzle: BoardPlace,
    pub answer: Option<BoardPlace>,
    pub rules: RuleColumns,
    /// Every place besides the puzzles' that holds boards.
    pub other_boards: Vec<BoardPlace>,
    /// Detection looked for answers, and passed over columns of text.
    pub had_answer_choice: bool,
    /// Set if detection looked for answers, which later rows may have in other columns.
    pub sampled: Option<SampledColumns>,
    pub usual: UsualRow,
    /// Empty lines and comments are rows too, since each stands for an answer.
    pub skips_nothing: bool,
    /// The columns' types, if the input has any.
    #[cfg(feature = "parquet")]
    pub types: Option<arrow_schema::Fields>,
}

/// What the rows of the sample are like, by which an odd one is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct UsualRow {
    /// The number of fields, if they go by position.
    pub fields: Option<usize>,
    /// The number of columns that a header names.
    pub named_fields: usize,
    /// How the puzzles write a blank. It tells an empty board from a ruled or an empty line.
    pub blank: Option<Blank>,
    /// Empty fields are blanks even beside a symbol for them. Otherwise they are lost cells.
    pub has_gaps: bool,
    /// A column of single digits follows the cells, and would hide that one of them is missing.
    pub digits_follow: bool,
    /// A board with fewer clues than this is a puzzle, and cannot have slipped in from another column.
    pub puzzle_clues_below: usize,
}

/// The columns that a run needs besides the puzzle and the answer.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// For each slot of [`Row::field`](crate::rows::Row::field), its column if this input has it.
    pub columns: Vec<Option<usize>>,
    pub operands: Operands,
    /// All columns are wanted, so a field beyond them is a loss.
    pub is_everything: bool,
    /// The fields will be used as text, so bytes that are not UTF-8 cannot be passed on.
    pub needs_unicode: bool,
}

impl Schema {
    /// A schema of at least `width` columns, with names for those that `header` does not name.
    pub fn new(header: &[String], width: usize, puzzle: BoardPlace) -> Self {
        let mut taken = HashSet::new();
        let name = |column: usize| {
            let mut name = match header.get(column) {
                // pandas leaves its index without a name.
                Some(name) if !name.is_empty() || column == 0 => name.clone(),
                _ if puzzle == BoardPlace::field(column) => "puzzle".into(),
                _ => unnamed(column),
            };
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", column + 1);
            }
            name
        };
        Self {
            names: (0..width).map(name).collect(),
            raw_names: HashMap::new(),
            notation: Notation::CLASSIC,
            nested: Vec::new(),
            puzzle,
            answer: None,
            rules: RuleColumns::default(),
            other_boards: Vec::new(),
            had_answer_choice: false,
            sampled: None,
            usual: UsualRow::default(),
            skips_nothing: false,
            #[cfg(feature = "parquet")]
            types: None,
        }
    }

    /// The schema of a file that holds nothing but puzzles.
    pub fn bare() -> Self {
        Self::new(&[], 1, BoardPlace::field(0))
    }

    /// Adds the column that `other` has under this `name`.
    pub fn add_column_of(&mut self, other: &Self, name: String) {
        #[cfg(feature = "parquet")]
        if let Some(types) = self.types.as_mut().filter(|it| it.len() == self.names.len())
            && let Some((_, field)) = other.types.as_ref().and_then(|it| it.find(&name))
        {
            let field = std::sync::Arc::new(field.as_ref().clone().with_nullable(true));
            *types = types.iter().cloned().chain([field]).collect();
        }
        self.raw_names.extend(other.raw_names.get(&name).map(|it| (name.clone(), it.clone())));
        self.names.push(name);
    }

    pub fn name(&self, column: usize) -> &str {
        self.nested(column).map_or_else(|| &self.names[column], |nested| &nested.name)
    }

    /// The column that a user means by `wanted`, in a `setting`.
    pub fn find(&self, wanted: &str, setting: Setting) -> Result<usize, InputErrorKind> {
        find(&self.names, self.names.len(), &self.nested, wanted)
            .ok_or_else(|| unknown(&self.names, wanted, setting))
    }

    pub fn has(&self, wanted: &str) -> bool {
        find(&self.names, self.names.len(), &self.nested, wanted).is_some()
    }

    /// The puzzles' place, the answers' and any other that holds boards.
    pub fn board_places(&self) -> impl Iterator<Item = BoardPlace> {
        [self.puzzle].into_iter().chain(self.answer).chain(self.other_boards.iter().copied())
    }

    /// Where the answers are, or else the one other place that holds boards.
    pub fn likely_answer(&self) -> Option<BoardPlace> {
        self.answer.or(self.other_boards.first().copied().filter(|_| self.other_boards.len() == 1))
    }

    /// `messages.1.content` is the reply, not the puzzle, in a chat that lacks its first message.
    pub fn has_positional_puzzle(&self) -> bool {
        self.nested(self.puzzle.first).is_some_and(NestedColumn::is_positional)
    }

    /// The field of a record that holds `column`: itself, unless it is nested.
    pub fn root(&self, column: usize) -> usize {
        self.nested(column).map_or(column, |nested| nested.parent)
    }

    pub fn nested(&self, column: usize) -> Option<&NestedColumn> {
        self.nested.get(column.checked_sub(FIRST_NESTED)?)
    }

    /// A record's field in any column, unless it is absent.
    pub fn field<'a>(&self, fields: Fields<'a>, column: usize) -> Option<Field<'a>> {
        match (self.nested(column), fields.kind(column)) {
            (Some(nested), _) => nested.field(fields),
            (None, FieldKind::Absent) => None,
            (None, kind) => Some(Field { text: fields.text(column), kind }),
        }
    }
}

pub fn unnamed(column: usize) -> String {
    format!("column_{}", column + 1)
}

/// Looks a column up by its number from 1, then by its name, then in any letter case.
pub fn find(
    names: &[String],
    width: usize,
    nested: &[NestedColumn],
    wanted: &str,
) -> Option<usize> {
    let all = || {
        let paths = nested.iter().map(|nested| &nested.name);
        (0..).zip(names).chain((FIRST_NESTED..).zip(paths))
    };
    // A header may itself be numbers, and `N` must count from 1 all the same.
    if let Ok(number @ 1..) = wanted.parse::<usize>()
        && number <= width
    {
        return Some(number - 1);
    }
    let exact = all().find(|(_, name)| *name == wanted);
    let found = exact.or_else(|| all().find(|(_, it)| it.to_lowercase() == wanted.to_lowercase()));
    found.map(|(column, _)| column)
}

pub fn unknown(names: &[String], wanted: &str, setting: Setting) -> InputErrorKind {
    InputErrorKind::UnknownColumn { setting, wanted: wanted.to_owned(), names: names.to_vec() }
}
