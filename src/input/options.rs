//! What is known about an input beforehand.

use encoding_rs::Encoding;
use serde::Deserialize;

use super::board::{GivenNotation, Notation};
use super::error::InputErrorKind;
use super::record::RuleOptions;
use super::source::{FileBlock, Input, Unpacking};
use super::syntax::BoardSyntax;
use crate::board::Shape;
use crate::message::Setting;

/// How an input holds its boards, for a user to choose where detection cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// One puzzle in one field of each line
    Table,
    /// One puzzle in a field for each cell
    Cells,
    /// One puzzle with a line for each row
    Grid,
    /// One JSON object a line
    Jsonl,
    /// One JSON document
    Json,
    /// Apache Parquet
    Parquet,
    /// Every board anywhere in the text
    Text,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub layout: Option<Layout>,
    pub puzzle_column: Option<String>,
    pub delimiter: Option<u8>,
    pub no_header: bool,
    pub syntax: BoardSyntax,
    /// Boards alternate: a puzzle, then its answer.
    pub pairs: bool,
    pub encoding: Option<&'static Encoding>,
    /// In arrays, the number that stands for a blank. Digit `d` is `d` more.
    pub token_offset: Option<i64>,
    /// The file to take from a zip archive, or the list to take from a JSON document.
    pub member: Option<String>,
    pub rules: RuleOptions,
    pub answers: Answers,
    /// Where [`Self::answers`] are looked for, if not beside the puzzles.
    pub answer_file: Option<Input>,
    /// This input is such a file. Its answers stand where puzzles would, and no record is skipped.
    pub is_answer_file: bool,
    /// Other columns that will be used. Where rows differ, detection reads on to find them.
    pub other_columns: Vec<String>,
    /// The share of the input that one task of a cluster takes.
    pub part: Option<Part>,
}

/// One task's share of a dataset on a cluster.
#[derive(Clone, Debug, Deserialize)]
pub struct Part {
    /// The name in messages and columns, since the file that is opened may be a copy.
    pub name: String,
    pub action: PartAction,
    /// Whether the dataset has other files, which may have answers where this one has none.
    #[serde(default)]
    pub has_other_files: bool,
    /// Without one, the whole file is meant.
    pub block: Option<FileBlock>,
}

/// All but `Read` give no rows, and put a `Survey` in the input's summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PartAction {
    Read,
    /// Finds where the rows start.
    Locate,
    /// Counts rows and lines. A block's last record is followed past `end`, to where it ends.
    Measure,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    #[default]
    Ignored,
    Detected,
    InColumn(String),
}

impl Options {
    /// Every column that the user has named.
    pub(super) fn named_columns(&self) -> impl Iterator<Item = &String> {
        let answers = if let Answers::InColumn(name) = &self.answers { Some(name) } else { None };
        let rules = self.rules.named().map(|(_, name, _)| name);
        self.other_columns.iter().chain(answers).chain(rules).chain(&self.puzzle_column)
    }

    pub(super) fn unpacking(&self) -> Unpacking<'_> {
        Unpacking { member: self.member.as_deref(), encoding: self.encoding }
    }

    pub(super) fn notation(&self) -> &Notation {
        &self.syntax.notation
    }

    pub(super) fn with_notation(&self, notation: Notation) -> Self {
        Self { syntax: self.syntax.with_notation(notation), ..self.clone() }
    }

    /// Whether detection may propose `layout`.
    pub(super) fn allows(&self, layout: Layout) -> bool {
        self.layout.is_none_or(|chosen| chosen == layout)
    }
}

impl GivenNotation {
    /// Fails if the size, the boxes and the symbols that are given belong to different boards.
    pub fn check_sizes(&self) -> Result<(), InputErrorKind> {
        let sizes = [
            (Setting::Size, self.size),
            (Setting::Boxes, self.boxes.map(Shape::size)),
            (Setting::Symbols, self.symbols.as_ref().map(String::len)),
        ];
        let sizes: Vec<_> = sizes.into_iter().filter_map(|(name, it)| Some((name, it?))).collect();
        match sizes.windows(2).find(|pair| pair[0].1 != pair[1].1) {
            Some(pair) => Err(InputErrorKind::SizesDiffer(pair[0], pair[1])),
            None => Ok(()),
        }
    }
}
