//! Joins chunks into one file.

use std::io::Write;

use super::encoder::ChunkContent;
use super::{EncodedChunk, Handle, Options, OutputErrorKind};
use crate::sync::jobs::Jobs;

pub struct Sink {
    out: Out,
    /// What goes between the rows of one chunk and those of the next.
    separator: Vec<u8>,
    footer: Vec<u8>,
    has_rows: bool,
}

enum Out {
    Plain(Handle),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Writer>),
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
        let encoded = |text: &[u8]| {
            let mut bytes = Vec::new();
            match options.compression {
                Some(compression) if !text.is_empty() => compression.compress(text, &mut bytes)?,
                _ => bytes.extend_from_slice(text),
            }
            Ok::<_, OutputErrorKind>(bytes)
        };
        let (separator, footer) =
            (encoded(options.format.separator())?, encoded(options.format.footer())?);
        let out = match header.content {
            ChunkContent::Bytes(bytes) => {
                handle.write_all(&bytes)?;
                Out::Plain(handle)
            }
            #[cfg(feature = "parquet")]
            ChunkContent::Batch(empty) => {
                let declared = empty.columns.schema_ref();
                Out::Parquet(Box::new(super::parquet::Writer::new(handle, declared, jobs.clone())?))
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
            #[cfg(feature = "parquet")]
            (Out::Parquet(writer), ChunkContent::Batch(batch)) => Ok(writer.write(batch)?),
            #[cfg(feature = "parquet")]
            _ => unreachable!("one plan makes all chunks"),
        }
    }

    pub fn finish(self) -> Result<(), OutputErrorKind> {
        match self.out {
            Out::Plain(handle) => Ok(handle.finish_with(&self.footer)?),
            #[cfg(feature = "parquet")]
            Out::Parquet(writer) => Ok(writer.finish()?.finish()?),
        }
    }
}
