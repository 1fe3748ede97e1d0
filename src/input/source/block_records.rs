//! A worker's part in reading text: it makes whole records of a block that was cut anywhere.
//!
//! ```text
//!   block before           | this block                                | block after
//!   … record ⏎ unfinished  | its end ⏎ record ⏎ record ⏎ unfinished    | …
//!              └ carry-over ┘          └──── guess ────┘ └ carry-over ┘
//! ```
//!
//! Each worker waits for the carry-over from the one before, so little may happen between taking one
//! and passing the next. It first finds the records after the block's first line end, on the guess
//! that one ends there. Only a quoted line break makes that wrong, and then it scans the block again.

use std::io;

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::record_end::{count_line_ends, next_record, scan};
use super::relay::Turn;
use super::text_chunk::TextChunk;
use crate::input::error::InputErrorKind;
use crate::input::limits::MAX_RECORD_BYTES;
use crate::rows::buffers::{Buffer, BufferPool};

/// The room before a block's bytes, in which the unfinished record of the block before usually fits.
pub const HEADROOM: usize = 4 << 10;

/// What a block leaves to the next.
pub struct CarryOver {
    /// The start of a record.
    pub unfinished: Vec<u8>,
    /// The line on which that starts.
    pub line: u64,
    /// The block ended with a CR, and an LF that comes next belongs to it.
    pub awaits_line_feed: bool,
}

pub struct Block {
    pub length: usize,
    /// Gives its bytes. Those of a regular file are read only then, by the worker.
    pub(super) load: Box<dyn FnOnce() -> LoadedBlock + Send>,
    pub(super) quoting: Option<u8>,
    pub(super) turn: Turn<CarryOver>,
}

pub struct LoadedBlock {
    /// The bytes follow [`HEADROOM`].
    pub buffer: Buffer,
    pub length: usize,
    pub is_last: bool,
    /// Why no more could be read.
    pub failure: Option<io::Error>,
}

impl LoadedBlock {
    pub fn with_room_for(size: usize, pool: &BufferPool) -> Self {
        let mut buffer = pool.take();
        if buffer.len() < HEADROOM + size {
            buffer.resize(HEADROOM + size, 0);
        }
        Self { buffer, length: 0, is_last: false, failure: None }
    }
}

/// The records that end in a block.
pub struct BlockRecords {
    pub text: TextChunk,
    /// The length of the block.
    pub bytes: u64,
    /// Whether the text has ended, or why it cannot be read on.
    pub is_last: Result<bool, InputErrorKind>,
}

impl Block {
    /// It waits until this has been called on the block before. `None` if the text ended there.
    pub fn into_records(self) -> Option<BlockRecords> {
        let Self { load, quoting, turn, .. } = self;
        let LoadedBlock { mut buffer, length, is_last, failure } = load();
        let block = &buffer[HEADROOM..][..length];
        let guess = Guess::new(block, quoting);

        let mut carried = turn.take()?;
        let first_line = carried.line;
        let awaited = usize::from(carried.awaits_line_feed && block.starts_with(b"\n"));
        let (mut start, mut end) = (HEADROOM + awaited, HEADROOM + length);
        let (mut whole, mut fault) = (WholeRecords::default(), None);
        if guess.is_none() && !is_last && carried.unfinished.len() + length <= MAX_RECORD_BYTES {
            // Scanning a long line again for each of its blocks would take quadratic time.
            carried.unfinished.extend_from_slice(block);
            carried.awaits_line_feed = false;
        } else {
            if let Some(room) = start.checked_sub(carried.unfinished.len()) {
                buffer[room..start].copy_from_slice(&carried.unfinished);
                start = room;
            } else {
                buffer.truncate(end);
                buffer.splice(..start, carried.unfinished.iter().copied());
                (start, end) = (0, buffer.len());
            }
            let text = &buffer[start..end];
            fault = whole.find(text, quoting, is_last, guess, first_line).err();
            text[whole.length..].clone_into(&mut carried.unfinished);
            carried.line += whole.lines;
            carried.awaits_line_feed = carried.unfinished.is_empty() && text.ends_with(b"\r");
        }

        let is_last = fault.or(failure.map(Into::into)).map_or(Ok(is_last), Err);
        if matches!(is_last, Ok(false)) {
            turn.pass(carried);
        }
        let WholeRecords { lines, has_quotes, .. } = whole;
        let range = start..start + whole.length;
        let text = TextChunk { buffer, range, quoting, has_quotes, first_line, lines };
        Some(BlockRecords { text, bytes: length as u64, is_last })
    }
}

/// Records that follow one another.
#[derive(Clone, Copy, Default)]
struct WholeRecords {
    length: usize,
    lines: u64,
    has_quotes: bool,
}

/// The records after a block's first line end, if a record ends there.
#[derive(Clone, Copy)]
struct Guess {
    /// How many bytes of the block follow that line end.
    bytes_left: usize,
    records: WholeRecords,
}

impl Guess {
    /// `None` if the block has no line end.
    fn new(block: &[u8], quoting: Option<u8>) -> Option<Self> {
        let rest = &block[scan(block, None, false).ok()?.next..];
        let lines = &rest[..memrchr2(b'\n', b'\r', rest).map_or(0, |at| at + 1)];
        let mut records = WholeRecords { length: lines.len(), lines: 0, has_quotes: false };
        if memchr2(b'"', b'\r', lines).is_none() {
            records.lines = memchr_iter(b'\n', lines).count() as u64;
        } else if memchr(b'"', lines).is_none() {
            records.lines = count_line_ends(lines);
        } else {
            records.length = 0;
            while let Ok(extent) = scan(&lines[records.length..], quoting, false) {
                records.add(extent.next, extent.lines, extent.has_quotes);
            }
        }
        Some(Self { bytes_left: rest.len(), records })
    }
}

impl WholeRecords {
    /// Adds the records of `text`, which starts with one, up to the first that is faulty.
    fn find(
        &mut self,
        text: &[u8],
        quoting: Option<u8>,
        is_last: bool,
        mut guess: Option<Guess>,
        first_line: u64,
    ) -> Result<(), InputErrorKind> {
        loop {
            if let Some(right) = guess.take_if(|it| it.bytes_left == text.len() - self.length) {
                self.add(right.records.length, right.records.lines, right.records.has_quotes);
            }
            let line = || first_line + self.lines;
            match next_record(&text[self.length..], quoting, is_last, line)? {
                Some(extent) => self.add(extent.next, extent.lines, extent.has_quotes),
                None => return Ok(()),
            }
        }
    }

    fn add(&mut self, length: usize, lines: u64, has_quotes: bool) {
        self.length += length;
        self.lines += lines;
        self.has_quotes |= has_quotes;
    }
}
