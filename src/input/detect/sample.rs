//! The first lines of an input, on which layouts are tried.

use crate::input::error::InputErrorKind;
use crate::input::limits::MAX_SAMPLE_BYTES;
use crate::input::record::{Classifier, Record, RecordKind, Section};
use crate::input::source::{RawRecord, TextStream, Unfinished, count_line_ends, scan};

/// Enough for a title, a header and a complete sample of rows.
const FIRST_LINES: usize = 128;

/// Every line of a sample takes memory, even an empty one.
const MOST_LINES: usize = 20_000;

pub struct Sample<'a> {
    /// Whole lines.
    pub bytes: &'a [u8],
    pub first_line: u64,
    /// It cannot grow: the input has ended or failed, or a limit is reached.
    pub is_last: bool,
    /// Another line has not arrived yet, and may be long in coming.
    pub is_stalled: bool,
    /// All that has been read: `bytes`, and any start of a further line.
    pub pending: &'a [u8],
    /// Why no more could be read. The reader meets that again, after the rows before it.
    pub error: Option<InputErrorKind>,
}

/// Takes ever more lines into the sample.
#[derive(Default)]
pub struct Sampler {
    /// The input is a pipe or a terminal.
    may_stall: bool,
    length: usize,
    /// The lines that are neither empty nor comments.
    content_lines: usize,
    lines: usize,
    is_at_end: bool,
}

impl Sampler {
    pub fn new(may_stall: bool) -> Self {
        Self { may_stall, ..Self::default() }
    }

    /// Doubles the sample, or adds as much as has arrived.
    pub fn grow<'a>(&mut self, stream: &'a mut TextStream) -> Sample<'a> {
        let error = self.add_lines(stream).err();
        Sample {
            bytes: &stream.pending()[..self.length],
            first_line: stream.line,
            is_last: self.is_at_end || error.is_some() || self.is_full(),
            is_stalled: self.is_stalled(stream),
            pending: stream.pending(),
            error,
        }
    }

    fn add_lines(&mut self, stream: &mut TextStream) -> Result<(), InputErrorKind> {
        let (before, wanted) = (self.content_lines, FIRST_LINES.max(2 * self.content_lines));
        while self.content_lines < wanted && !self.is_full() {
            if self.content_lines > before && self.is_stalled(stream) {
                break;
            }
            if self.content_lines == 0
                && (self.length > MAX_SAMPLE_BYTES / 4 || self.lines > MOST_LINES / 4)
            {
                // Any number of comments may come first, and none needs to be kept.
                stream.skip(std::mem::take(&mut self.length));
                self.lines = 0;
            }
            let Some(extent) = stream.record_at(self.length, None)? else {
                self.is_at_end = true;
                break;
            };
            let line = &stream.pending()[self.length..][..extent.length];
            if self.length == 0 && matches!(line.get(257..263), Some(b"ustar\0" | b"ustar ")) {
                let (what, remedy) = ("a tar archive", "unpack it first");
                return Err(InputErrorKind::Unsupported { what, remedy });
            }
            self.content_lines += usize::from(may_hold_data(line));
            self.length += extent.next;
            self.lines += 1;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.length >= MAX_SAMPLE_BYTES || self.lines >= MOST_LINES
    }

    fn is_stalled(&self, stream: &TextStream) -> bool {
        self.may_stall && !stream.has_line_at(self.length)
    }
}

/// `# A comment` holds none, but `#12,…` may be a row with an id.
fn may_hold_data(line: &[u8]) -> bool {
    !line.is_empty() && !line.starts_with(b"# ")
}

impl<'a> Sample<'a> {
    /// The records from `start` on. A quote that the sample does not close ends with its line.
    pub fn records_from(
        &self,
        start: usize,
        mut quoting: Option<u8>,
    ) -> impl Iterator<Item = RawRecord<'a>> + Clone + use<'a> {
        let (above, mut rest) = self.bytes.split_at(start);
        let mut line = self.first_line + count_line_ends(above);
        std::iter::from_fn(move || {
            rest.first()?;
            let extent = scan(rest, quoting, true).or_else(|unfinished| {
                // No later quote can be closed either, and looking again would take quadratic time.
                quoting = quoting.filter(|_| unfinished == Unfinished::StrayQuote);
                scan(rest, None, true)
            });
            let extent = extent.expect("a line has no quoting");
            let (lines, has_quotes) = (extent.lines, extent.has_quotes);
            let record = RawRecord { bytes: &rest[..extent.length], line, lines, has_quotes };
            (rest, line) = (&rest[extent.next..], line + lines);
            Some(record)
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = RawRecord<'a>> + Clone + use<'a> {
        self.records_from(0, None)
    }

    /// The lines that are neither empty nor comments.
    pub fn content_lines(&self) -> impl Iterator<Item = RawRecord<'a>> + Clone + use<'a> {
        self.lines().filter(|raw| {
            Classifier::default().classify(&Record::unsplit(raw), Section::Body) == RecordKind::Row
        })
    }

    /// Where one of its records starts, or else where it ends.
    pub fn offset_of(&self, record: Option<&[u8]>) -> usize {
        record.map_or(self.bytes.len(), |it| it.as_ptr().addr() - self.bytes.as_ptr().addr())
    }
}
