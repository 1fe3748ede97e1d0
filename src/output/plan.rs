//! What one output looks like.

use std::borrow::Cow;

use super::{ColumnId, Heading, Options};
use crate::board::Shape;
use crate::message::text::printable;
use crate::rows::buffers::BufferPool;

/// A batch for Parquet or NumPy costs time for each column, however few its rows. So the chunks of
/// input for a wide table grow with its columns.
const INPUT_BYTES_A_COLUMN: usize = 128;

pub const USUAL_COLUMNS: [ColumnId; 3] =
    [ColumnId::Result(0), ColumnId::Result(1), ColumnId::Result(2)];

/// Reads an input's board in any spelling, from its one field or from a field for each cell.
pub type BoardReader = Box<dyn Fn(&[Cow<str>]) -> Option<Vec<u8>> + Send + Sync>;

pub struct OutputPlan {
    pub options: Options,
    /// In a format that shows boards, the first is the board, and any others are its details.
    pub headings: Vec<Heading>,
    /// That of the first boards.
    pub shape: Shape,
    pub to_terminal: bool,
    /// The user has chosen the details, so they take the place of a drawing's caption.
    pub has_named_details: bool,
    pub read_board: Option<BoardReader>,
    /// Each heading's key, with the punctuation round it.
    pub(super) json_keys: Vec<String>,
    /// How many of the first columns are the usual ones.
    pub(super) usual_columns: usize,
    pub(super) pool: BufferPool,
    #[cfg(feature = "parquet")]
    pub(super) schema: arrow_schema::SchemaRef,
}

impl OutputPlan {
    pub fn new(options: Options, headings: Vec<Heading>, to_terminal: bool) -> Self {
        let key = |(index, heading): (usize, &Heading)| {
            format!(
                "{}{}:",
                if index == 0 { '{' } else { ',' },
                printable(&json_string(&heading.name))
            )
        };
        Self {
            json_keys: headings.iter().enumerate().map(key).collect(),
            usual_columns: headings
                .iter()
                .zip(USUAL_COLUMNS)
                .take_while(|(it, usual)| it.column == *usual)
                .count(),
            pool: BufferPool::default(),
            #[cfg(feature = "parquet")]
            schema: super::parquet::schema(&headings),
            options,
            headings,
            shape: Shape::CLASSIC,
            to_terminal,
            has_named_details: false,
            read_board: None,
        }
    }

    /// The least input whose rows are worth a chunk.
    pub fn least_input_bytes(&self) -> usize {
        if self.options.format.is_text() { 0 } else { INPUT_BYTES_A_COLUMN * self.headings.len() }
    }
}

pub fn json_string(text: &str) -> String {
    serde_json::to_string(text).expect("any text is a JSON string")
}
