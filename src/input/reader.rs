//! An input whose layout is known, and its chunks.

use std::sync::Arc;

use super::detect::{Plan, detect};
use super::error::{InputError, InputErrorKind};
use super::format::reader::{Chunk, FormatReader, Request};
use super::options::{Answers, Options};
use super::pairs::{Pairing, with_answer_column};
use super::record::{BoardPlace, CellOrders, RowReader, RuleColumns, Schema, Selection};
use super::source::{Chunking, Content};
use crate::jobs::Jobs;
use crate::message::input_summary::{BoardSummary, InputSummary};

pub struct Reader<'a> {
    /// `None` if no rows are wanted.
    pub(super) format: Option<Box<dyn FormatReader + 'a>>,
    pub(super) row_reader: RowReader,
    /// The schema of the rows, if each is made of two boards.
    pub(super) paired: Option<Schema>,
    pub summary: InputSummary,
    /// What was skipped above the data.
    pub skipped_lines: u64,
    /// Whether the input says anything about its columns, which an empty one does not.
    pub has_columns: bool,
}

pub type Chunks<'a> = Box<dyn Iterator<Item = Result<Chunk, InputError>> + 'a>;

impl<'a> Reader<'a> {
    pub(super) fn new(
        name: &str,
        content: Content<'a>,
        options: &Options,
    ) -> Result<Self, InputErrorKind> {
        options.syntax.given.check_sizes()?;
        // A pair's answer is the next board, and a file of answers has its own columns.
        let has_other_answers = options.pairs || options.answer_file.is_some();
        let without_answers = Options { answers: Answers::Ignored, ..options.clone() };
        let Plan { format, mut schema, summary, skipped_lines, has_columns } =
            detect(content, if has_other_answers { &without_answers } else { options })?;
        let mut shared_rules = None;
        if !schema.rules.has_columns() && !options.is_answer_file {
            schema.rules = RuleColumns::new([], &options.rules);
            shared_rules = schema.rules.read(|_| None).read(schema.notation.shape())?.map(Arc::new);
        }
        let paired =
            options.pairs.then(|| with_answer_column(&schema, options.answers != Answers::Ignored));
        let summary = InputSummary { file: name.into(), pairs: options.pairs, ..summary };
        let summary = with_boards(summary, paired.as_ref().unwrap_or(&schema));
        let cell_orders = CellOrders::of(&schema, &options.syntax.given)?;
        let (rule_options, plain) =
            (options.rules.clone(), RowReader::new(name, schema, &options.syntax));
        let row_reader = RowReader { cell_orders, rule_options, shared_rules, ..plain };
        Ok(Self { format: Some(format), row_reader, paired, summary, skipped_lines, has_columns })
    }

    pub fn schema(&self) -> &Schema {
        self.paired.as_ref().unwrap_or(&self.row_reader.schema)
    }

    /// About how many bytes a row takes in the sample, if that is text.
    pub fn row_bytes(&self) -> usize {
        self.format.as_ref().map_or(0, |format| format.row_bytes())
    }

    /// The calling thread does any decoding that cannot be left to the chunks.
    pub fn into_chunks(self, selection: Selection, chunking: Chunking) -> Chunks<'a> {
        self.into_chunks_on(Jobs::default(), selection, chunking)
    }

    pub fn into_chunks_on(
        self,
        jobs: Jobs,
        mut selection: Selection,
        chunking: Chunking,
    ) -> Chunks<'a> {
        let pairing = self.paired.map(|schema| Pairing::new(&schema, &mut selection));
        let request = Request {
            reader: Arc::new(RowReader { selection, ..self.row_reader }),
            chunking,
            jobs,
        };
        let mut format = self.format;
        let chunks = std::iter::from_fn(move || {
            let chunk = format.as_mut()?.next_chunk(&request);
            chunk.map_err(|kind| kind.in_file(&request.reader.file)).transpose()
        });
        match pairing {
            Some(pairing) => Box::new(pairing.join(chunks)),
            None => Box::new(chunks),
        }
    }
}

/// Adds to `summary` which boards were found, and in which columns.
fn with_boards(summary: InputSummary, schema: &Schema) -> InputSummary {
    let name_of = |place: BoardPlace| match place.width {
        1 => schema.name(place.first).to_owned(),
        _ => format!("{}..{}", schema.name(place.first), schema.name(place.columns().end - 1)),
    };
    let has_names = schema.names.len() > 1 || summary.header || !schema.nested.is_empty();
    let notation = &schema.notation;
    InputSummary {
        boards: (!notation.is_classic()).then(|| BoardSummary {
            size: notation.size(),
            boxes: notation.shape().boxes(),
            symbols: notation.symbols(),
            pencil_marks: notation.kind.has_marks,
            has_regions: schema.rules.needed().contains(&"regions"),
        }),
        puzzle_column: has_names.then(|| name_of(schema.puzzle)),
        answer_column: schema.answer.map(name_of),
        rule_columns: schema
            .rules
            .columns
            .iter()
            .flatten()
            .map(|&it| schema.name(it).into())
            .collect(),
        had_answer_choice: schema.had_answer_choice,
        ..summary
    }
}
