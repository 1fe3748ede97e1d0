//! A layout that has been tried on the sample, and how well it fits.

use super::evidence::Evidence;
use crate::input::doubt::Advice;
use crate::input::error::InputErrorKind;
use crate::input::format::json::lines::JsonLines;
use crate::input::format::lines::LineReader;
use crate::input::format::table::Table;
use crate::input::limits::{MAX_SAMPLE_LINES, SAMPLE_ROWS};
use crate::input::options::{Answers, Options};
use crate::input::record::{RowReader, Schema, Selection};
use crate::message::Setting;
use crate::rows::Rows;

pub struct Proposal {
    pub lines_with_boards: usize,
    pub has_enough_rows: bool,
    pub evidence: Evidence,
    /// An error here counts only if the proposal wins.
    pub detected: Result<Detected, InputErrorKind>,
}

pub fn are_enough(rows: usize, rows_with_boards: usize) -> bool {
    rows_with_boards >= SAMPLE_ROWS || rows >= MAX_SAMPLE_LINES
}

pub enum TextFormat {
    Table(Box<Table>),
    JsonLines(JsonLines),
    Lines(LineReader),
}

impl TextFormat {
    /// The byte after which a quote may open a field that spans lines.
    pub fn quoting(&self) -> Option<u8> {
        if let Self::Table(table) = self { table.dialect.quoting() } else { None }
    }
}

pub struct Detected {
    pub format: TextFormat,
    /// Its name in the report.
    pub layout: &'static str,
    pub schema: Schema,
    pub start: Start,
    pub advice: Vec<Advice>,
    /// More rows could hardly change it.
    pub is_beyond_doubt: bool,
}

/// Where the rows start in the sample.
#[derive(Clone, Copy, Default)]
pub struct Start {
    pub offset: usize,
    pub header_lines: u64,
    /// There is neither a header nor a row, and so nothing to know about columns.
    pub is_empty: bool,
}

impl Detected {
    pub fn new(format: TextFormat, layout: &'static str, schema: Schema, start: Start) -> Self {
        Self { format, layout, schema, start, advice: Vec::new(), is_beyond_doubt: false }
    }

    pub fn without_columns(
        reader: LineReader,
        layout: &'static str,
        options: &Options,
    ) -> Result<Self, InputErrorKind> {
        if let Answers::InColumn(wanted) = &options.answers {
            Schema::bare().find(wanted, Setting::AnswerColumn)?;
            return Err(InputErrorKind::AnswerIsPuzzle);
        }
        let schema = Schema { notation: *options.notation(), ..Schema::bare() };
        Ok(Self::new(TextFormat::Lines(reader), layout, schema, Start::default()))
    }

    /// Reads the sample with `parse`, as a worker would, and notes what its rows show.
    pub fn try_out(
        mut self,
        has_sure_columns: bool,
        options: &Options,
        parse: impl FnOnce(&RowReader, &mut Rows),
    ) -> Self {
        let reader = RowReader {
            file: String::new(),
            schema: Schema { answer: None, sampled: None, ..self.schema.clone() },
            selection: Selection::default(),
            syntax: options.syntax.clone(),
        };
        let mut rows = Rows::default();
        options.notation().reset(&mut rows, "");
        parse(&reader, &mut rows);
        let is_one_column = self.schema.names.len() == 1;
        if !options.pairs && Advice::has_pairs(rows.boards()) {
            self.advice.push(Advice::Pairs);
        }
        let lacks_answers = options.answers == Answers::Detected && self.schema.answer.is_none();
        if lacks_answers && !options.is_answer_file && Advice::alternates(rows.boards()) {
            self.advice.push(Advice::UnpairedAnswers);
        }
        if Advice::are_wrapped_marks(rows.boards()) {
            self.advice.push(Advice::WrappedMarks);
        }
        if is_one_column && self.layout == "table" && Advice::has_text_between_boards(&rows) {
            self.advice.push(Advice::TextBetweenBoards);
        }
        // Where there are columns to confuse, one damaged row needs more than one sound one.
        let (sound, damaged) = (rows.boards().len(), rows.len() - rows.boards().len());
        self.is_beyond_doubt = has_sure_columns && sound > if is_one_column { 0 } else { damaged };
        self
    }
}
