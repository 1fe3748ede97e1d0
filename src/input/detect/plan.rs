//! How one input will be read, whatever it holds.

use crate::input::format::reader::FormatReader;
use crate::input::record::Schema;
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
    pub fn new(format: impl FormatReader + 'a, schema: Schema, layout: &'static str) -> Self {
        let summary = InputSummary { layout: layout.into(), ..InputSummary::default() };
        Self { format: Box::new(format), schema, summary, skipped_lines: 0, has_columns: true }
    }
}
