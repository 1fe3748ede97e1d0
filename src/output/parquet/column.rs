//! Encodes one column of one row group, on any thread.

use std::io::Write;

use arrow_array::ArrayRef;
use arrow_array::cast::AsArray;
use arrow_schema::Field;
use bytes::Bytes;
use parquet::arrow::arrow_writer::{ArrowColumnChunk, ArrowColumnWriter, compute_leaves};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::writer::SerializedRowGroupWriter;
use parquet::schema::types::ColumnDescPtr;

use super::board_pages::{BoardPages, holds_boards};
use crate::rows::buffers::BufferPool;

pub enum ColumnEncoder {
    Boards(Box<BoardPages>),
    /// The library's writers, one for each leaf.
    General(Vec<ArrowColumnWriter>),
}

pub enum EncodedColumn {
    Boards(Bytes, Box<ColumnCloseResult>),
    General(Vec<ArrowColumnChunk>),
}

impl ColumnEncoder {
    /// Chooses by `sample`, the column's first values. Either choice can hold any later value.
    pub fn new(
        sample: &ArrayRef,
        leaves: Vec<(ColumnDescPtr, ArrowColumnWriter)>,
        buffers: &BufferPool,
    ) -> Result<Self> {
        Ok(match &leaves[..] {
            [(leaf, _)] if sample.as_string_view_opt().is_some_and(holds_boards) => {
                Self::Boards(Box::new(BoardPages::new(leaf.clone(), buffers.take_empty())?))
            }
            _ => Self::General(leaves.into_iter().map(|(_, writer)| writer).collect()),
        })
    }

    pub fn write(&mut self, field: &Field, array: &ArrayRef) -> Result<()> {
        match self {
            Self::Boards(pages) => pages.write(array.as_string_view()),
            Self::General(writers) => {
                for (writer, leaf) in writers.iter_mut().zip(compute_leaves(field, array)?) {
                    writer.write(&leaf)?;
                }
                Ok(())
            }
        }
    }

    /// About what it would take in the file.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Boards(pages) => pages.bytes(),
            Self::General(writers) => writers.iter().map(|it| it.get_estimated_total_bytes()).sum(),
        }
    }

    pub fn close(self) -> Result<EncodedColumn> {
        Ok(match self {
            Self::Boards(pages) => {
                let (bytes, summary) = pages.close()?;
                EncodedColumn::Boards(bytes, Box::new(summary))
            }
            Self::General(writers) => EncodedColumn::General(
                writers.into_iter().map(ArrowColumnWriter::close).collect::<Result<_>>()?,
            ),
        })
    }
}

impl EncodedColumn {
    pub fn append_to(self, group: &mut SerializedRowGroupWriter<impl Write + Send>) -> Result<()> {
        match self {
            Self::Boards(bytes, summary) => group.append_column(&bytes, *summary),
            Self::General(leaves) => {
                leaves.into_iter().try_for_each(|leaf| leaf.append_to_row_group(group))
            }
        }
    }
}
