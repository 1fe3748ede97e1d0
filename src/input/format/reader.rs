//! What the reader of every format does: it cuts its input into chunks, for workers to parse.

use std::io;
use std::sync::Arc;

use crate::input::error::{InputError, InputErrorKind};
use crate::input::record::RowReader;
use crate::input::source::{Chunking, FileBlock};
use crate::jobs::Jobs;
use crate::rows::Rows;

/// It runs on the reader thread, and leaves all that it can to the chunks.
pub trait FormatReader {
    fn next_chunk(&mut self, request: &Request) -> Result<Option<Chunk>, InputErrorKind>;

    /// About how many bytes a row takes, if the format is text.
    fn row_bytes(&self) -> usize {
        0
    }

    /// All rows as one block, if the input is text that a cluster can cut into blocks.
    fn as_block(&self) -> Option<FileBlock> {
        None
    }

    /// Leaves out all rows but those of `block`. With `to_record_end`, text is read on to the end of
    /// the block's last record, and the result says where that is and how many lines lie before it.
    fn narrow(
        &mut self,
        _block: FileBlock,
        _to_record_end: bool,
    ) -> Result<Option<[u64; 2]>, InputErrorKind> {
        Err(no_such_block())
    }
}

pub fn no_such_block() -> InputErrorKind {
    io::Error::other("it has no such block; has it changed?").into()
}

/// What a run asks of a reader.
pub struct Request {
    pub reader: Arc<RowReader>,
    pub chunking: Chunking,
    #[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet has jobs"))]
    pub jobs: Jobs,
}

/// One task's share of an input. It may have no rows.
pub struct Chunk {
    /// Its bytes, if they are known and have not been parsed.
    pub length: Option<usize>,
    parse: Box<Parse>,
}

type Parse = dyn FnOnce(&mut Rows) -> Result<u64, InputError> + Send;

impl Request {
    /// A chunk whose `parse` adds its rows, and returns how many bytes of input they stand for.
    pub fn chunk(
        &self,
        length: Option<usize>,
        parse: impl FnOnce(&RowReader, &mut Rows) -> Result<u64, InputErrorKind> + Send + 'static,
    ) -> Chunk {
        let reader = Arc::clone(&self.reader);
        let parse = move |rows: &mut Rows| {
            reader.notation().reset(rows, &reader.file);
            let parsed = parse(&reader, rows);
            reader.finish(rows).and(parsed).map_err(|kind| kind.in_file(&reader.file))
        };
        Chunk { length, parse: Box::new(parse) }
    }
}

impl Chunk {
    /// One that the reader thread had to parse itself.
    pub fn parsed(parsed: Rows, result: Result<u64, InputError>) -> Self {
        let parse = move |rows: &mut Rows| {
            *rows = parsed;
            result
        };
        Self { length: None, parse: Box::new(parse) }
    }

    /// Replaces what `rows` holds, and returns how many bytes of input that stands for. After an
    /// error, `rows` holds those before it. It may wait until the chunk before has been started.
    pub fn parse(self, rows: &mut Rows) -> Result<u64, InputError> {
        (self.parse)(rows)
    }
}
