//! Opens one input of any layout.

use std::io::{Cursor, Read};

use super::chunks::Chunks;
use super::detect::{Detected, Detection, Origin, TextFormat, detect, syntax_in_text};
use super::doubt::Advice;
use super::error::{InputError, InputErrorKind};
use super::format::json::document::{Document, on_one_line};
#[cfg(feature = "parquet")]
use super::format::parquet::Parquet;
use super::format::{candidates, numpy};
use super::limits::SAMPLE_ROWS;
use super::options::{Answers, Layout, Options};
use super::pairs;
use super::record::{BoardPlace, CellOrders, RowReader, Schema, Selection};
use super::source::{
    BytesRead, Chunking, Content, Dialect, Input, TextFile, TextStream, open, scan,
};
use crate::message::input_summary::{BoardSummary, InputSummary};

/// Opens `input`, detects its layout, and hands it to `consume`.
///
/// The reader is lent, not returned, because a member of an archive borrows from the archive.
pub fn read<E: From<InputError>>(
    input: &Input,
    options: &Options,
    bytes_read: &BytesRead,
    consume: impl FnOnce(Reader) -> Result<(), E>,
) -> Result<(), E> {
    let name = options.part.as_ref().map_or_else(|| input.name(), |part| part.name.clone());
    let (mut consume, mut consumed) = (Some(consume), Ok(()));
    let opened = open::open(input, options, bytes_read, &mut |content| {
        let (reader, consume) =
            (Reader::new(&name, content, options)?, consume.take().expect("one content"));
        consumed = match &options.part {
            Some(part) => part.narrow(reader, bytes_read).map_err(E::from).and_then(consume),
            None => consume(reader),
        };
        Ok(())
    });
    opened.map_err(|kind| kind.in_file(&name))?;
    consumed
}

/// An input whose layout is known.
pub struct Reader<'a> {
    pub(super) body: Body<'a>,
    pub(super) row_reader: RowReader,
    /// The schema of the rows, if each is made of two boards.
    pub(super) paired: Option<Schema>,
    pub summary: InputSummary,
    pub advice: Vec<Advice>,
    /// What was skipped above the data.
    pub skipped_lines: u64,
    /// Whether the input says anything about its columns, which an empty one does not.
    pub has_columns: bool,
}

pub(super) enum Body<'a> {
    Empty,
    Text {
        stream: TextStream<'a>,
        format: TextFormat,
        file: Option<TextFile>,
    },
    #[cfg(feature = "parquet")]
    Parquet(Box<Parquet>),
}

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
        let mut reader =
            Self::open(name, content, if has_other_answers { &without_answers } else { options })?;
        if options.pairs {
            let gives_answers = options.answers != Answers::Ignored;
            reader.paired = Some(pairs::with_answer_column(reader.schema(), gives_answers));
        }
        let orders = CellOrders::of(&reader.row_reader.schema, &options.syntax.given);
        reader.row_reader.schema.cell_orders = orders.map_err(InputErrorKind::Doubt)?;
        if let Some(doubt) = Advice::first_stop(&reader.advice) {
            return Err(InputErrorKind::Doubt(doubt));
        }
        let schema = reader.schema();
        let name_of = |place: BoardPlace| match place.width {
            1 => schema.name(place.first).to_owned(),
            _ => format!("{}..{}", schema.name(place.first), schema.name(place.columns().end - 1)),
        };
        let has_names =
            schema.names.len() > 1 || reader.summary.header || !schema.nested.is_empty();
        let notation = &schema.notation;
        let boards = (!notation.is_classic()).then(|| BoardSummary {
            size: notation.size(),
            boxes: notation.shape().boxes(),
            symbols: notation.symbols(),
            pencil_marks: notation.kind.has_marks,
        });
        reader.summary = InputSummary {
            boards,
            pairs: options.pairs,
            puzzle_column: has_names.then(|| name_of(schema.puzzle)),
            answer_column: schema.answer.map(name_of),
            had_answer_choice: schema.had_answer_choice,
            ..reader.summary.clone()
        };
        Ok(reader)
    }

    fn open(name: &str, content: Content<'a>, options: &Options) -> Result<Self, InputErrorKind> {
        let converted = |lines: Box<dyn Read + 'a>, origin: Origin, layout, options: &Options| {
            let mut reader = Self::from_text(name, lines, None, origin, options)?;
            (reader.summary.layout, reader.summary.separator) = (layout, None);
            Ok(reader)
        };
        match content {
            Content::Text { .. } if options.layout == Some(Layout::Parquet) => {
                Err(InputErrorKind::NotParquet)
            }
            Content::Text { bytes, file, may_stall } => {
                Self::from_text(name, bytes, file, Origin::Text { may_stall }, options)
            }
            Content::Arrays(arrays) => {
                let mut options = options.clone();
                let (names, lines) =
                    numpy::into_lines(arrays, options.token_offset, &mut options.syntax.given)?;
                converted(lines, Origin::Arrays(&names), "numpy", &options).map_err(|error| {
                    match error {
                        InputErrorKind::SeveralPuzzleColumns(names) => {
                            InputErrorKind::SeveralMembers(names)
                        }
                        other => other,
                    }
                })
            }
            Content::Boards(boards) => {
                let line = |board: String| format!("{}\n", serde_json::Value::from(board));
                let lines: String = boards.into_iter().map(line).collect();
                converted(Box::new(Cursor::new(lines)), Origin::JsonValues, "arguments", options)
            }
            #[cfg(feature = "parquet")]
            Content::Parquet(file, bytes_read) => {
                let parquet = Parquet::open(file, bytes_read)?;
                let (schema, advice) = super::detect::typed::schema(&parquet, options)?;
                let body = Body::Parquet(Box::new(parquet));
                Ok(Self { advice, ..Self::with_body(name, body, schema, "parquet", options) })
            }
        }
    }

    fn from_text(
        name: &str,
        bytes: Box<dyn Read + 'a>,
        file: Option<TextFile>,
        origin: Origin,
        options: &Options,
    ) -> Result<Self, InputErrorKind> {
        let mut stream = TextStream::new(bytes);
        let detected = match detect(&mut stream, options, origin)? {
            Detection::Rows(detected) => *detected,
            Detection::Candidates => {
                let (lines, origin) =
                    (candidates::into_lines(stream), Origin::Arrays(&["puzzle".into()]));
                let mut reader = Self::from_text(name, lines, None, origin, options)?;
                reader.summary.layout = "grid";
                return Ok(reader);
            }
            Detection::Document(document, start) => {
                stream.skip(start);
                let line = stream.line_at(0);
                // Only an object is searched for its boards.
                let syntax = match document {
                    Document::Object => {
                        syntax_in_text(&on_one_line(stream.pending()), &options.syntax)
                    }
                    _ => options.syntax.clone(),
                };
                let lines = document.into_lines(
                    stream.into_bytes(),
                    line,
                    &options.with_syntax(&syntax),
                )?;
                let mut reader = Self::from_text(name, lines, None, Origin::JsonValues, options)?;
                reader.summary.layout = "json";
                return Ok(reader);
            }
        };
        let Detected { format, layout, schema, start, advice, .. } = detected;
        let last = stream.pending()[..start.offset].last();
        let is_unended = last.is_some_and(|last| !matches!(last, b'\n' | b'\r'));
        stream.skip(start.offset);
        let skipped_lines = stream.line_at(0) - 1 + u64::from(is_unended) - start.header_lines;
        let separator = match &format {
            TextFormat::Table(table) if schema.names.len() > 1 => Some(match table.dialect {
                Dialect::Delimited(delimiter) => char::from(delimiter),
                Dialect::Spaces => ' ',
            }),
            _ => None,
        };
        let reader =
            Self::with_body(name, Body::Text { stream, format, file }, schema, layout, options);
        let summary = InputSummary { separator, header: start.header_lines > 0, ..reader.summary };
        Ok(Self { summary, advice, skipped_lines, has_columns: !start.is_empty, ..reader })
    }

    fn with_body(
        name: &str,
        body: Body<'a>,
        schema: Schema,
        layout: &'static str,
        options: &Options,
    ) -> Self {
        let (selection, syntax) =
            (Selection::default(), options.syntax.with_notation(schema.notation));
        Self {
            body,
            row_reader: RowReader { file: name.into(), schema, selection, syntax },
            paired: None,
            summary: InputSummary { file: name.into(), layout, ..InputSummary::default() },
            advice: Vec::new(),
            skipped_lines: 0,
            has_columns: true,
        }
    }

    pub fn schema(&self) -> &Schema {
        self.paired.as_ref().unwrap_or(&self.row_reader.schema)
    }

    /// About how many bytes a row takes in the sample, if that is text.
    pub fn row_bytes(&self) -> usize {
        let Body::Text { stream, format, .. } = &self.body else { return 0 };
        let (mut length, mut records) = (0, 0);
        while records < SAMPLE_ROWS
            && let Ok(extent) = scan(&stream.pending()[length..], format.quoting(), false)
        {
            (length, records) = (length + extent.next, records + 1);
        }
        let lines = if matches!(format, TextFormat::Lines(_)) {
            self.schema().notation.size() + 1
        } else {
            1
        };
        lines * length / records.max(1)
    }

    pub fn into_chunks(self, selection: Selection, chunking: Chunking) -> Chunks<'a> {
        Chunks::new(self, selection, chunking)
    }
}
