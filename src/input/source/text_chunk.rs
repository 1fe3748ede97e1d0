//! Whole records of text, as a worker splits them.

use std::ops::Range;

use super::record_end::{Extent, scan};
use crate::rows::buffers::Buffer;

pub struct TextChunk {
    pub(super) buffer: Buffer,
    pub(super) range: Range<usize>,
    pub(super) quoting: Option<u8>,
    pub(super) has_quotes: bool,
    pub first_line: u64,
    pub(super) lines: u64,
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
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.range.clone()]
    }

    pub fn records(&self) -> impl Iterator<Item = RawRecord<'_>> {
        let (mut rest, mut line) = (self.bytes(), self.first_line);
        let next_extent =
            |rest| scan(rest, self.quoting, true).expect("a chunk holds whole records");
        let uniform = Some(next_extent(rest)).filter(|&first| {
            !self.has_quotes && !rest.is_empty() && is_uniform(rest, first, self.lines)
        });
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
