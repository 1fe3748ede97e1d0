//! Whole records on their way to a worker, which counts their lines so that the reader need not.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::record_end::{Extent, count_line_ends, scan};
use crate::sync::buffers::Buffer;

/// The number of a line.
pub enum LineNumber {
    Known(u64),
    /// The worker that has the chunk before will set it. That is the first thing that it does.
    Promised(Arc<OnceLock<u64>>),
}

impl LineNumber {
    pub fn get(&self) -> u64 {
        match self {
            Self::Known(number) => *number,
            Self::Promised(number) => *number.wait(),
        }
    }
}

pub struct TextChunk {
    buffer: Buffer,
    range: Range<usize>,
    quoting: Option<u8>,
    has_quotes: bool,
    first_line: LineNumber,
    next_line: Arc<OnceLock<u64>>,
}

/// A record that has not been split.
#[derive(Clone, Copy)]
pub struct RawRecord<'a> {
    /// Without the line end.
    pub bytes: &'a [u8],
    pub line: u64,
    pub lines: u64,
    pub has_quotes: bool,
}

impl TextChunk {
    /// `line` is that of its start, and becomes that of its end.
    pub fn new(
        buffer: Buffer,
        range: Range<usize>,
        quoting: Option<u8>,
        has_quotes: bool,
        line: &mut LineNumber,
    ) -> Self {
        let next_line = Arc::default();
        let first_line = std::mem::replace(line, LineNumber::Promised(Arc::clone(&next_line)));
        Self { buffer, range, quoting, has_quotes, first_line, next_line }
    }

    /// It waits until this has been called on the chunk before.
    pub fn records(&self) -> impl Iterator<Item = RawRecord<'_>> {
        let mut rest = &self.buffer[self.range.clone()];
        let lines = count_line_ends(rest);
        let mut line = self.first_line.get();
        let _ = self.next_line.set(line + lines);

        let next_extent =
            |rest| scan(rest, self.quoting, true).expect("a chunk holds whole records");
        let uniform = Some(next_extent(rest))
            .filter(|&first| !self.has_quotes && is_uniform(rest, first, lines));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let extent =
                    (!rest.is_empty()).then(|| uniform.unwrap_or_else(|| next_extent(rest)))?;
                let Extent { length, next, lines, has_quotes } = extent;
                let record = RawRecord { bytes: &rest[..length], line, lines, has_quotes };
                (rest, line) = (&rest[next..], line + lines);
                Some(record)
            },
        )
    }
}

impl Drop for TextChunk {
    /// If a run fails before this chunk is parsed, the next must not wait for ever.
    fn drop(&mut self) {
        let _ = self.next_line.set(0);
    }
}

/// Whether all `lines` are as long as the `first`, as in most datasets, so that none needs a search.
fn is_uniform(bytes: &[u8], first: Extent, lines: u64) -> bool {
    // With the count of line ends right and one in each expected place, there can be no other.
    let ends_alike = |line: &[u8]| match (first.next - first.length, line) {
        (1, [.., before, b'\n']) => *before != b'\r',
        (2, [.., b'\r', b'\n']) => true,
        _ => false,
    };
    bytes.len() as u64 == lines * first.next as u64
        && bytes.chunks_exact(first.next).all(ends_alike)
}
