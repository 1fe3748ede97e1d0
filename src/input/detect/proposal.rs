//! A layout that has been tried on the sample, and how well it fits.

use super::evidence::Evidence;
use crate::board::{BoardKind, BoardList, CELLS};
use crate::input::doubt::Doubt;
use crate::input::error::InputErrorKind;
use crate::input::format::lines::{LineReader, SharedLineReader};
use crate::input::format::text::TextFormat;
use crate::input::limits::{MAX_SAMPLE_LINES, SAMPLE_ROWS};
use crate::input::options::{Answers, Options};
use crate::input::record::{RowReader, Schema};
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

pub struct Detected {
    pub format: TextFormat,
    /// Its name in the report.
    pub layout: &'static str,
    pub schema: Schema,
    /// Where the rows start in the sample.
    pub offset: usize,
    pub header_lines: u64,
    /// There is a header or a row, and so something to know about columns.
    pub has_columns: bool,
    /// More rows could hardly change it.
    pub is_beyond_doubt: bool,
}

impl Detected {
    pub fn new(format: TextFormat, layout: &'static str, schema: Schema) -> Self {
        let (offset, header_lines) = (0, 0);
        Self {
            format,
            layout,
            schema,
            offset,
            header_lines,
            has_columns: true,
            is_beyond_doubt: false,
        }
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
        Ok(Self::new(TextFormat::Lines(SharedLineReader::new(reader)), layout, schema))
    }

    /// Reads the sample with `parse`, as a worker would. Fails if its rows could mean something else.
    pub fn try_out(
        mut self,
        has_sure_columns: bool,
        options: &Options,
        parse: impl FnOnce(&RowReader, &mut Rows),
    ) -> Result<Self, InputErrorKind> {
        let schema = Schema { answer: None, sampled: None, ..self.schema.clone() };
        let reader = RowReader::new("", schema, &options.syntax);
        let mut rows = Rows::default();
        options.notation().reset(&mut rows, "");
        parse(&reader, &mut rows);
        let is_one_column = self.schema.names.len() == 1;
        let may_be_pairs = !options.pairs && options.layout.is_none() && !options.is_answer_file;
        let seeks_answers = options.answers == Answers::Detected && self.schema.answer.is_none();
        if may_be_pairs && alternate(rows.boards(), seeks_answers) {
            return Err(Doubt::Pairs { layout: self.layout }.into());
        } else if are_wrapped_marks(rows.boards()) {
            return Err(Doubt::WrappedMarks.into());
        }
        // Of `,P,S` and `P,S`, either row may be the damaged one. So where there are several
        // columns, the sound rows must outnumber the others.
        let (sound, damaged) = (rows.boards().len(), rows.len() - rows.boards().len());
        self.is_beyond_doubt = has_sure_columns && sound > if is_one_column { 0 } else { damaged };
        Ok(self)
    }
}

/// Whether most puzzles are followed by their solutions, or with `may_be_wrong` by any full board.
fn alternate(boards: &BoardList, may_be_wrong: bool) -> bool {
    let is_pair = |&second: &usize| {
        let (puzzle, next) = (boards.get(second - 1), boards.get(second).cells);
        puzzle.cells.contains(&0)
            && !next.contains(&0)
            && (may_be_wrong || puzzle.is_solved_by(next))
    };
    5 * (1..boards.len()).filter(is_pair).count() > 2 * boards.len()
}

/// Whether the boards are like `1.34..7.9...4..7.9…`, with each digit only in its own column. They
/// are then no puzzles, but the 729 characters of pencil marks, wrapped after every 81 or every 9.
fn are_wrapped_marks(boards: &BoardList) -> bool {
    let is_in_place =
        |(cell, &digit): (usize, &u8)| digit == 0 || usize::from(digit) == cell % 9 + 1;
    boards.kind() == BoardKind::CLASSIC
        && boards.len() > 1
        && boards.iter().all(|board| board.cells.iter().enumerate().all(is_in_place))
        && boards.iter().all(|board| (9..CELLS).contains(&board.clue_count()))
}
