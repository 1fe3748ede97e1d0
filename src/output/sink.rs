//! Joins chunks into one file.

use std::io::Write;

use super::encoder::ChunkContent;
use super::format::encoded;
use super::{EncodedChunk, Handle, Options, OutputErrorKind, arrays, book};
use crate::jobs::Jobs;
use crate::message::warnings::Warnings;

pub struct Sink {
    out: Out,
    /// What goes between the rows of one chunk and those of the next.
    separator: Vec<u8>,
    footer: Vec<u8>,
    has_rows: bool,
}

enum Out {
    Plain(Handle),
    Arrays(arrays::ArrayWriter),
    Book(book::BookWriter),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::ParquetWriter>),
}

impl Sink {
    /// Starts the file with the chunk from [`RowEncoder::header`](super::RowEncoder::header).
    pub fn new(
        mut handle: Handle,
        options: &Options,
        header: EncodedChunk,
        #[cfg_attr(not(feature = "parquet"), expect(unused, reason = "text needs none"))]
        jobs: &Jobs,
    ) -> Result<Self, OutputErrorKind> {
        let separator = encoded(options.format.separator(), options.compression)?;
        let footer = encoded(options.format.footer(), options.compression)?;
        let out = match header.content {
            ChunkContent::Bytes(bytes) => {
                handle.write_all(&bytes)?;
                Out::Plain(handle)
            }
            ChunkContent::Arrays(empty) => {
                Out::Arrays(arrays::ArrayWriter::new(handle, options, empty)?)
            }
            ChunkContent::Book(_) => Out::Book(book::BookWriter::new(handle, options)?),
            #[cfg(feature = "parquet")]
            ChunkContent::Batch(empty) => {
                let declared = empty.columns.schema_ref();
                Out::Parquet(Box::new(super::parquet::ParquetWriter::new(
                    handle,
                    declared,
                    jobs.clone(),
                )?))
            }
        };
        Ok(Self { out, separator, footer, has_rows: false })
    }

    /// Writes a chunk that has rows.
    pub fn write(&mut self, chunk: EncodedChunk) -> Result<(), OutputErrorKind> {
        match (&mut self.out, chunk.content) {
            (Out::Plain(handle), ChunkContent::Bytes(bytes)) => {
                if std::mem::replace(&mut self.has_rows, true) {
                    handle.write_all(&self.separator)?;
                }
                handle.write_all(&bytes)?;
                Ok(handle.flush()?)
            }
            (Out::Arrays(writer), ChunkContent::Arrays(columns)) => writer.write(columns),
            (Out::Book(writer), ChunkContent::Book(entries)) => Ok(writer.write(entries)?),
            #[cfg(feature = "parquet")]
            (Out::Parquet(writer), ChunkContent::Batch(batch)) => Ok(writer.write(batch)?),
            _ => unreachable!("one plan makes all chunks"),
        }
    }

    /// The warnings say what the file of this `name` could not hold.
    pub fn finish(self, name: &str) -> Result<Warnings, OutputErrorKind> {
        let mut warnings = Warnings::default();
        let handle = match self.out {
            Out::Plain(handle) => handle,
            Out::Arrays(writer) => writer.finish(name, &mut warnings)?,
            Out::Book(writer) => writer.finish()?,
            #[cfg(feature = "parquet")]
            Out::Parquet(writer) => writer.finish()?,
        };
        handle.finish_with(&self.footer)?;
        Ok(warnings)
    }
}
