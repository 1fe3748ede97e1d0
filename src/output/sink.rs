//! Joins chunks into one file.

use std::fs::File;
use std::io::{self, Write};

use super::encoder::ChunkContent;
use super::gzip::GzipWriter;
use super::text_writer::TextWriter;
use super::{EncodedChunk, Format, Handle, Options, OutputErrorKind, arrays, book};
use crate::jobs::Jobs;
use crate::rows::Remarks;

pub struct Sink {
    out: Out,
    format: Format,
    has_rows: bool,
}

enum Out {
    Text(TextWriter),
    Arrays(arrays::ArrayWriter),
    Book(book::BookWriter),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::ParquetWriter>),
}

impl Sink {
    /// Starts the file with the chunk from [`RowEncoder::header`](super::RowEncoder::header).
    pub fn new(
        handle: Handle,
        options: &Options,
        header: EncodedChunk,
        jobs: &Jobs,
    ) -> Result<Self, OutputErrorKind> {
        let out = match header.content {
            text @ (ChunkContent::Bytes(_) | ChunkContent::Deflated(_)) => {
                let mut writer = TextWriter::new(handle, options.compression, jobs.workers)?;
                write_text(&mut writer, text)?;
                Out::Text(writer)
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
        Ok(Self { out, format: options.format, has_rows: false })
    }

    /// Goes on with the text, plain or in gzip, that has been `written` behind this handle.
    pub fn resumed(
        handle: Handle,
        written: &File,
        options: &Options,
        has_rows: bool,
    ) -> Result<Self, OutputErrorKind> {
        let writer = match options.compression {
            Some(_) => TextWriter::Gzip(GzipWriter::resumed(handle, written)?),
            None => TextWriter::Plain(handle),
        };
        Ok(Self { out: Out::Text(writer), format: options.format, has_rows })
    }

    /// Writes a chunk that has rows.
    pub fn write(&mut self, chunk: EncodedChunk) -> Result<(), OutputErrorKind> {
        match (&mut self.out, chunk.content) {
            (Out::Text(writer), text) => {
                if std::mem::replace(&mut self.has_rows, true) {
                    writer.write_all(self.format.separator())?;
                }
                Ok(write_text(writer, text)?)
            }
            (Out::Arrays(writer), ChunkContent::Arrays(columns)) => writer.write(columns),
            (Out::Book(writer), ChunkContent::Book(entries)) => Ok(writer.write(entries)?),
            #[cfg(feature = "parquet")]
            (Out::Parquet(writer), ChunkContent::Batch(batch)) => Ok(writer.write(batch)?),
            _ => unreachable!("one plan makes all chunks"),
        }
    }

    /// The notes say what the file of this `name` could not hold.
    pub fn finish(self, name: &str) -> Result<Remarks, OutputErrorKind> {
        let mut remarks = Remarks::default();
        let handle = match self.out {
            Out::Text(mut writer) => {
                writer.write_all(self.format.footer())?;
                writer.finish()?
            }
            Out::Arrays(writer) => writer.finish(name, &mut remarks)?,
            Out::Book(writer) => writer.finish()?,
            #[cfg(feature = "parquet")]
            Out::Parquet(writer) => writer.finish()?,
        };
        handle.finish()?;
        Ok(remarks)
    }
}

fn write_text(writer: &mut TextWriter, chunk: ChunkContent) -> io::Result<()> {
    match (writer, chunk) {
        (TextWriter::Gzip(writer), ChunkContent::Deflated(chunk)) => writer.write(&chunk),
        (writer, ChunkContent::Bytes(bytes)) => {
            writer.write_all(&bytes).and_then(|()| writer.flush())
        }
        _ => unreachable!("one plan makes all chunks"),
    }
}
