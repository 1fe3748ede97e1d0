//! All that the readers make of some bytes, for tests and the fuzzer to compare.

use std::io::Read;

use crate::input::error::{InputError, InputErrorKind};
use crate::input::format::reader::Chunk;
use crate::input::options::Options;
use crate::input::reader::Reader;
use crate::input::record::Selection;
use crate::input::source::open::{Layer, unpack};
use crate::input::source::{Chunking, Content};
use crate::message::{Remediable, as_method};
use crate::rows::Rows;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub layout: String,
    /// The first fault about answers that are not scored.
    pub unscored: Option<String>,
    pub losses: usize,
    pub names: Vec<String>,
    pub rows: Vec<TranscriptRow>,
    pub skipped_lines: u64,
    /// What ended the reading early.
    pub error: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct TranscriptRow {
    pub number: u64,
    /// The puzzle with dots for blanks, or why there is none.
    pub puzzle: Result<String, String>,
    pub answer: Option<String>,
    pub fields: Vec<String>,
}

/// Reads `bytes` as if they arrived `arrival` at a time, in chunks of `chunk_size`.
pub fn transcript(
    bytes: &[u8],
    options: &Options,
    arrival: usize,
    chunk_size: usize,
) -> Transcript {
    let mut transcript = Transcript::default();
    let read = &mut |content: Content| {
        transcript.fill(Reader::new("input", content, options)?, chunk_size, 1)
    };
    let result = unpack(Layer::new(Trickle(bytes, arrival), false), options.unpacking(), read);
    transcript.error = result.err().map(|cause| worded(&cause.in_file("input")));
    transcript
}

/// Reads a regular file on `threads` threads. `change` is called once its layout is known.
#[cfg(test)]
pub fn transcript_of_file(
    path: &std::path::Path,
    options: &Options,
    chunk_size: usize,
    threads: usize,
    mut change: impl FnMut(),
) -> Transcript {
    use crate::input::source::open::open;
    use crate::input::{BytesRead, Input};

    let mut transcript = Transcript::default();
    let result = open(
        &Input::Path(path.into()),
        options.unpacking(),
        &BytesRead::default(),
        &mut |content| {
            let reader = Reader::new("input", content, options)?;
            change();
            transcript.fill(reader, chunk_size, threads)
        },
    );
    transcript.error = result.err().map(|cause| worded(&cause.in_file("input")));
    transcript
}

/// Parses `bytes` as a run would, and keeps nothing.
#[cfg(feature = "unstable-internals")]
pub fn count_rows(bytes: &[u8]) -> Result<usize, InputErrorKind> {
    let (options, mut rows, mut count) = (Options::default(), Rows::default(), 0);
    unpack(Layer::new(bytes, false), options.unpacking(), &mut |content| {
        let reader = Reader::new("input", content, &options)?;
        for chunk in reader.into_chunks(Selection::default(), Chunking::fixed(256 << 10)) {
            chunk.and_then(|chunk| chunk.parse(&mut rows)).map_err(|error| error.kind)?;
            count += rows.len();
        }
        Ok(())
    })?;
    Ok(count)
}

impl Transcript {
    fn fill(
        &mut self,
        reader: Reader,
        chunk_size: usize,
        threads: usize,
    ) -> Result<(), InputErrorKind> {
        self.names = reader.schema().names.clone();
        self.skipped_lines = reader.skipped_lines;
        self.layout = reader.summary.to_string();
        let columns = (0..self.names.len()).map(Some).collect();
        let mut chunks = reader.into_chunks(
            Selection { columns, ..Selection::default() },
            Chunking::fixed(chunk_size),
        );
        loop {
            let parsed = parse_at_once(chunks.by_ref().take(threads).collect());
            if parsed.is_empty() {
                return Ok(());
            }
            for (rows, result) in parsed {
                self.add(rows);
                result.map_err(|error| error.kind)?;
            }
        }
    }

    fn add(&mut self, mut rows: Rows) {
        let faults = rows.remarks.take_faults();
        let first =
            faults.iter().map(|it| it.worded(as_method)).find(|it| it.ends_with("not scored"));
        self.unscored = self.unscored.take().or(first);
        self.losses += rows.remarks.lost_lines.len();
        self.skipped_lines += rows.skipped_lines;
        self.rows.extend(rows.iter().map(|row| {
            TranscriptRow {
                number: row.line(),
                puzzle: row
                    .board()
                    .map(|board| match board.marks {
                        Some(marks) => marks.to_string(),
                        None => row.alphabet().with_blank(b'.').spell(board.cells),
                    })
                    .map_err(worded),
                answer: row.answer().and_then(|answer| {
                    Some(row.alphabet().with_blank(b'.').spell(answer.ok()?.cells))
                }),
                fields: (0..self.names.len())
                    .map(|slot| row.field(slot).into_text().into())
                    .collect(),
            }
        }));
    }
}

/// Each chunk gets a thread. The last starts first, so that most are ahead of their turn.
fn parse_at_once(chunks: Vec<Result<Chunk, InputError>>) -> Vec<(Rows, Result<u64, InputError>)> {
    let parse = |chunk: Result<Chunk, InputError>| {
        let mut rows = Rows::default();
        let result = chunk.and_then(|chunk| chunk.parse(&mut rows));
        (rows, result)
    };
    if chunks.len() == 1 {
        return chunks.into_iter().map(parse).collect();
    }
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            chunks.into_iter().rev().map(|it| scope.spawn(move || parse(it))).collect();
        threads.into_iter().rev().map(|it| it.join().expect("no reader panics")).collect()
    })
}

fn worded(fault: &impl Remediable) -> String {
    fault.message().worded(as_method)
}

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}
