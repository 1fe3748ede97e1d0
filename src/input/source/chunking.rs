//! How large the next chunk should be.

use std::ops::RangeInclusive;

/// Fresh memory costs more than a short file gains from large chunks.
const LARGEST_IN_SHORT_FILES: u64 = 64 << 10;
const CHUNKS_IN_LONG_FILES: u64 = 128;

#[derive(Clone)]
pub struct Chunking {
    /// The bytes of input in a chunk.
    pub sizes: RangeInclusive<usize>,
    /// How many threads share the chunks.
    pub threads: usize,
}

impl Chunking {
    pub fn fixed(size: usize) -> Self {
        Self { sizes: size..=size, threads: 1 }
    }

    /// [`Self::size`] in rows, for a format that counts them, if each would take so many bytes as text.
    pub fn rows(&self, taken: u64, all: u64, row_bytes: u64) -> u64 {
        let size = self.size(taken.saturating_mul(row_bytes), Some(all.saturating_mul(row_bytes)));
        (size as u64 / row_bytes).max(1)
    }

    /// Lanes run empty at the end of each chunk, so large ones are best. But they shrink towards the
    /// end of a file, so that all threads finish together. Where that end is unknown they grow from
    /// the start, so that a short input of hard puzzles still uses every core.
    pub fn size(&self, position: u64, length: Option<u64>) -> usize {
        let to_share = length.map_or(position, |length| length.saturating_sub(position));
        let share = if self.threads == 1 { u64::MAX } else { to_share / (2 * self.threads as u64) };
        let affordable =
            (length.unwrap_or(position) / CHUNKS_IN_LONG_FILES).max(LARGEST_IN_SHORT_FILES);
        share.min(affordable).clamp(*self.sizes.start() as u64, *self.sizes.end() as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_input_is_shared_and_a_long_one_gets_large_chunks() {
        let chunking = Chunking { sizes: 1000..=200_000, threads: 8 };
        for length in [Some(30_000), None] {
            assert!((0..30_000).all(|position| chunking.size(position, length) <= 30_000 / 16));
        }
        assert_eq!(chunking.size(1 << 30, Some(1 << 31)), 200_000);
        assert_eq!(chunking.size(1 << 30, None), 200_000);
    }
}
