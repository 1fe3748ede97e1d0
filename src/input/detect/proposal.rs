//! A layout that has been tried on the sample, and how well it fits.

use crate::input::advice::Advice;
use crate::input::error::InputErrorKind;
use crate::input::format::json::lines::JsonLines;
use crate::input::format::table::Table;
use crate::input::format::text::LineReader;
use crate::input::options::{Answers, Options};
use crate::input::row_reader::RowReader;
use crate::input::schema::{Schema, Selection};
use crate::message::Setting;
use crate::rows::Rows;

pub struct Proposal {
    pub evidence: Evidence,
    /// An error here counts only if the proposal wins.
    pub detected: Result<Detected, InputErrorKind>,
    /// The user has named a column that later rows may have.
    pub lacks_named_column: bool,
}

/// What a layout finds in the sample.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// The records that are neither empty nor comments.
    pub rows: usize,
    pub rows_with_boards: usize,
    pub lines_with_boards: u64,
    /// Of those, the lines in which a board has a field to itself.
    pub lines_with_lone_boards: u64,
    /// Rows with something that was meant as a board, and no sound one.
    pub damaged_rows: usize,
    pub has_known_name: bool,
}

pub enum TextFormat {
    Table(Table),
    JsonLines(JsonLines),
    Lines(Box<dyn LineReader>),
}

pub struct Detected {
    pub format: TextFormat,
    /// Its name in the report.
    pub layout: &'static str,
    pub schema: Schema,
    /// Where the rows start in the sample.
    pub data_start: usize,
    pub header_lines: u64,
    /// Whether there is a header or a row, and so anything to know about columns.
    pub has_columns: bool,
    pub advice: Vec<Advice>,
    /// More rows could hardly change it.
    pub is_beyond_doubt: bool,
}

impl Detected {
    pub fn new(format: TextFormat, layout: &'static str, schema: Schema) -> Self {
        Self {
            format,
            layout,
            schema,
            data_start: 0,
            header_lines: 0,
            has_columns: true,
            advice: Vec::new(),
            is_beyond_doubt: false,
        }
    }

    pub fn without_columns(
        format: TextFormat,
        layout: &'static str,
        options: &Options,
    ) -> Result<Self, InputErrorKind> {
        let schema = Schema::bare();
        if let Answers::InColumn(wanted) = &options.answers {
            schema.find(wanted, Setting::AnswerColumn)?;
            return Err(InputErrorKind::AnswerIsPuzzle);
        }
        Ok(Self::new(format, layout, schema))
    }

    /// Reads the sample with `parse`, as a worker would, and notes what its rows show.
    pub fn try_out(
        &mut self,
        options: &Options,
        parse: impl FnOnce(&RowReader, &mut Rows),
    ) -> Rows {
        let reader = RowReader {
            file: String::new(),
            schema: Schema { answer: None, ..self.schema.clone() },
            selection: Selection::default(),
            syntax: options.syntax.clone(),
        };
        let mut rows = Rows::default();
        parse(&reader, &mut rows);
        if !options.pairs && Advice::has_pairs(rows.puzzles()) {
            self.advice.push(Advice::Pairs);
        }
        // Where there are columns to confuse, one damaged row needs more than one sound one.
        let (sound, damaged) = (rows.puzzles().len(), rows.len() - rows.puzzles().len());
        self.is_beyond_doubt = sound > if self.schema.names.len() > 1 { damaged } else { 0 };
        rows
    }
}
