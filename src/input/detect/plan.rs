//! How one input will be read, whatever it holds.

use std::io::{Cursor, Read};

use super::proposal::Detected;
use super::text::{Detection, detect_text};
#[cfg(feature = "parquet")]
use super::typed::parquet_schema;
use super::typed::typed_schema;
use crate::input::error::InputErrorKind;
use crate::input::format::numpy::Arrays;
#[cfg(feature = "parquet")]
use crate::input::format::parquet::Parquet;
use crate::input::format::reader::FormatReader;
use crate::input::format::text::{TextFormat, TextReader};
use crate::input::options::{Layout, Options};
use crate::input::record::Schema;
use crate::input::source::{Content, TextFile, TextStream};
use crate::message::input_summary::InputSummary;

pub struct Plan<'a> {
    pub format: Box<dyn FormatReader + 'a>,
    pub schema: Schema,
    /// The layout, without the names of the file and its columns.
    pub summary: InputSummary,
    /// What was skipped above the data.
    pub skipped_lines: u64,
    /// Whether the input says anything about its columns, which an empty one does not.
    pub has_columns: bool,
}

impl<'a> Plan<'a> {
    pub fn detect(content: Content<'a>, options: &Options) -> Result<Self, InputErrorKind> {
        match content {
            Content::Text { .. } if options.layout == Some(Layout::Parquet) => {
                Err(InputErrorKind::NotParquet)
            }
            Content::Text { bytes, file, may_stall } => {
                Self::of_text(bytes, file, options, may_stall, false)
            }
            Content::Boards(boards) => {
                let line = |board: String| format!("{}\n", serde_json::Value::from(board));
                let lines = Cursor::new(String::from_iter(boards.into_iter().map(line)));
                let options = Options { layout: Some(Layout::Json), ..options.clone() };
                let plan = Self::of_text(Box::new(lines), None, &options, false, true)?;
                Ok(Self { summary: InputSummary { layout: "arguments", ..plan.summary }, ..plan })
            }
            Content::Arrays(sources) => {
                let mut options = options.clone();
                let arrays =
                    Arrays::open(sources, options.token_offset, &mut options.syntax.given)?;
                let schema =
                    typed_schema(&arrays.names, &arrays.sample(), &options).map_err(|error| {
                        match error {
                            InputErrorKind::SeveralPuzzleColumns(names) => {
                                InputErrorKind::SeveralMembers(names)
                            }
                            other => other,
                        }
                    })?;
                Ok(Self::new(arrays, schema, "numpy"))
            }
            #[cfg(feature = "parquet")]
            Content::Parquet(file, bytes_read) => {
                let parquet = Parquet::open(file, bytes_read)?;
                let schema = parquet_schema(&parquet, options)?;
                Ok(Self::new(parquet, schema, "parquet"))
            }
        }
    }

    fn new(format: impl FormatReader + 'a, schema: Schema, layout: &'static str) -> Self {
        let summary = InputSummary { layout, ..InputSummary::default() };
        Self { format: Box::new(format), schema, summary, skipped_lines: 0, has_columns: true }
    }

    fn of_text(
        bytes: Box<dyn Read + 'a>,
        file: Option<TextFile>,
        options: &Options,
        may_stall: bool,
        is_converted: bool,
    ) -> Result<Self, InputErrorKind> {
        let mut stream = TextStream::new(bytes, 1);
        let Detected { format, layout, schema, start, .. } =
            match detect_text(&mut stream, options, may_stall, is_converted)? {
                Detection::Rows(detected) => *detected,
                Detection::Document(document, start) => {
                    stream.skip(start);
                    return Self::of_text(
                        document.into_lines(stream, options)?,
                        None,
                        options,
                        false,
                        true,
                    );
                }
            };
        let is_unended = stream.pending()[..start.offset]
            .last()
            .is_some_and(|last| !matches!(last, b'\n' | b'\r'));
        stream.skip(start.offset);
        let skipped_lines = stream.line - 1 + u64::from(is_unended) - start.header_lines;
        let separator = match &format {
            TextFormat::Table(table) if schema.names.len() > 1 => {
                Some(table.dialect.quoting().unwrap_or(b' ').into())
            }
            _ => None,
        };
        let plan = Self::new(
            TextReader::new(format, stream, file, schema.notation.size()),
            schema,
            layout,
        );
        let summary = InputSummary { separator, header: start.header_lines > 0, ..plan.summary };
        Ok(Self { summary, skipped_lines, has_columns: !start.is_empty, ..plan })
    }
}
