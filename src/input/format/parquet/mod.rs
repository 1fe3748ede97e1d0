//! Streams the selected columns of a Parquet file.

mod batches;
mod column;
mod decoder;
mod encoding;
mod fault;
mod footer;
mod hints;
mod pages;
mod sample;

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{DataType, Field, Fields};

use self::batches::Batches;
use self::decoder::Decoding;
use self::footer::{Column, Footer};
use self::sample::TextRows;
use super::reader::{Chunk, FormatReader, Request, no_such_block};
use crate::input::error::InputErrorKind;
use crate::input::source::{BytesRead, FileBlock};

pub struct Parquet {
    footer: Arc<Footer>,
    bytes_read: BytesRead,
    /// The row groups to read.
    groups: Range<usize>,
    /// They start with the first chunk, when it is known which columns are needed.
    batches: Option<Batches>,
}

impl Parquet {
    pub fn open(file: File, bytes_read: BytesRead) -> Result<Self, InputErrorKind> {
        let footer = Arc::new(Footer::read(file)?);
        Ok(Self { groups: 0..footer.metadata.num_row_groups(), footer, bytes_read, batches: None })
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
}

impl FormatReader for Parquet {
    fn next_chunk(&mut self, request: &Request) -> Result<Option<Chunk>, InputErrorKind> {
        let batches = self.batches.get_or_insert_with(|| {
            let plan = Decoding {
                footer: Arc::clone(&self.footer),
                columns: request.reader.fields_used(true),
                chunking: request.chunking.clone(),
                last_row: self.footer.rows_before(self.groups.end),
            };
            Batches::new(plan, self.groups.clone(), self.bytes_read.clone(), request.jobs.clone())
        });
        Ok(batches.next()?.map(|(batch, bytes)| {
            request.chunk(None, move |reader, rows| {
                batch.parse(reader, rows);
                Ok(bytes)
            })
        }))
    }

    /// Rows keep their numbers.
    fn narrow(&mut self, block: FileBlock, _: bool) -> Result<Option<[u64; 2]>, InputErrorKind> {
        self.groups = block.start as usize..block.end as usize;
        let groups = self.footer.metadata.row_groups().get(self.groups.clone());
        groups.map(|_| None).ok_or_else(no_such_block)
    }
}
