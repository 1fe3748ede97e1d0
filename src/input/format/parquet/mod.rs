//! Streams the selected columns of a Parquet file.

mod batches;
mod column;
mod decoder;
mod encoding;
mod fault;
mod footer;
mod pages;
mod sample;

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{DataType, Field, Fields};

pub use self::batches::Batches;
use self::decoder::Plan;
use self::footer::{Column, Footer};
use self::sample::TextRows;
use crate::input::error::InputErrorKind;
use crate::input::record::RowReader;
use crate::input::source::{BytesRead, Chunking};

pub struct Parquet {
    footer: Footer,
    bytes_read: BytesRead,
    /// The row groups to read.
    groups: Range<usize>,
}

impl Parquet {
    pub fn open(file: File, bytes_read: BytesRead) -> Result<Self, InputErrorKind> {
        let footer = Footer::read(file)?;
        Ok(Self { groups: 0..footer.metadata.num_row_groups(), footer, bytes_read })
    }

    /// Leaves out all other row groups, if the file has these. Rows keep their numbers.
    pub fn narrow(&mut self, groups: Range<usize>) -> Option<()> {
        self.footer.metadata.row_groups().get(groups.clone())?;
        self.groups = groups;
        Some(())
    }

    pub fn sample(&self) -> TextRows {
        TextRows::read(&self.footer)
    }

    /// A column of a type that cannot be read has a stand-in here, and fails if it is selected.
    pub fn types(&self) -> Fields {
        let field = |column: &Column| {
            let stand_in = |_| Arc::new(Field::new(column.name(), DataType::Null, true));
            column.field.clone().unwrap_or_else(stand_in)
        };
        self.footer.columns.iter().map(field).collect()
    }

    /// The columns that `reader` needs.
    pub fn into_batches(self, reader: &RowReader, chunking: Chunking) -> Batches {
        let mut columns: Vec<_> = reader.needed_fields().collect();
        columns.sort_unstable();
        columns.dedup();
        let (width, last_row) =
            (reader.schema.names.len(), self.footer.rows_before(self.groups.end));
        let plan = Plan { footer: self.footer, columns, width, chunking, last_row };
        Batches::new(plan, self.groups, self.bytes_read)
    }
}
