//! How one input was read.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct InputSummary {
    pub file: String,
    pub layout: Cow<'static, str>,
    pub separator: Option<char>,
    pub header: bool,
    pub pairs: bool,
    pub puzzle_column: Option<String>,
    pub answer_column: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rule_columns: Vec<String>,
    /// Absent for 9x9 puzzles in `1-9`.
    #[serde(flatten)]
    pub boards: Option<BoardSummary>,
    /// Detection looked for answers, and passed over columns of text.
    #[serde(skip)]
    pub had_answer_choice: bool,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub survey: Option<Survey>,
    /// The names of all columns, which only a survey asks for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardSummary {
    pub size: usize,
    /// Rows by columns, such as `2x3`.
    #[serde(rename = "box")]
    pub boxes: String,
    pub symbols: String,
    pub pencil_marks: bool,
    /// They take the place of the boxes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_regions: bool,
}

/// What a cluster asks of a file before it shares out the rows. Places are offsets in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Survey {
    /// Where the rows start, and how far detection has read.
    Top { start: u64, first_line: u64, sample_end: u64 },
    /// What a block holds, and where the next one starts.
    Size { rows: u64, lines: u64, end: u64 },
}

/// All but the file, as in "table, comma-separated, with a header, puzzles in `quizzes`".
impl fmt::Display for InputSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match &*self.layout {
            "table" if self.separator.is_none() => "one board a line",
            "table" => "a table",
            "cells" => "a table with a column for each cell",
            "grid" if self.boards.is_some() => "boards with a line for each row",
            "grid" => "boards on nine lines",
            "jsonl" => "JSON Lines",
            "json" => "a JSON document",
            "parquet" => "Parquet",
            "numpy" => "NumPy",
            "text" => "text with boards in it",
            _ => "one board each",
        })?;
        match self.separator {
            Some(',') => formatter.write_str(", comma-separated")?,
            Some('\t') => formatter.write_str(", tab-separated")?,
            Some(' ') => formatter.write_str(", space-separated")?,
            Some(other) => write!(formatter, ", separated by `{other}`")?,
            None => {}
        }
        if self.header || self.separator.is_some() {
            formatter.write_str(if self.header {
                ", with a header"
            } else {
                ", without a header"
            })?;
        }
        match &self.boards {
            Some(boards) if boards.pencil_marks => formatter.write_str("; pencil marks")?,
            Some(BoardSummary { size, symbols, has_regions: true, .. }) => {
                write!(formatter, "; {size}x{size} with the digits {symbols}")?;
            }
            Some(BoardSummary { size, boxes, symbols, .. }) => {
                write!(
                    formatter,
                    "; {size}x{size} with boxes of {boxes} and the digits {symbols}"
                )?;
            }
            None => {}
        }
        if self.pairs {
            return formatter.write_str("; puzzles and answers alternate");
        }
        if let Some(column) = &self.puzzle_column {
            write!(formatter, "; puzzles in `{column}`")?;
        }
        if !self.rule_columns.is_empty() {
            write!(formatter, ", rules in `{}`", self.rule_columns.join("`, `"))?;
        }
        match &self.answer_column {
            Some(column) => write!(formatter, ", answers in `{column}`"),
            None => Ok(()),
        }
    }
}
