//! Finds bytes that stand close together, such as the commas between 81 cells.
//!
//! `memchr` starts a new search for each. This compares 64 bytes at once, and then walks the bits.

use wide::u8x16;

/// Up to 64 bytes. A mask has a bit for each, with the first byte's lowest.
pub struct ByteWindow {
    parts: [u8x16; 4],
    /// A short window is read together with the bytes before it, whose bits are shifted out.
    shift: usize,
}

impl ByteWindow {
    pub const LENGTH: usize = 64;

    /// The window at `start`, which is within `bytes`.
    #[inline(always)]
    pub fn at(bytes: &[u8], start: usize) -> Self {
        let end = bytes.len().min(start + Self::LENGTH);
        let window = bytes[..end].last_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; Self::LENGTH];
            padded[Self::LENGTH - end..].copy_from_slice(bytes);
            padded
        });
        Self { parts: bytemuck::cast(window), shift: start + Self::LENGTH - end }
    }

    #[inline(always)]
    pub fn all(&self) -> u64 {
        u64::MAX >> self.shift
    }

    #[inline(always)]
    pub fn among<const N: usize>(&self, wanted: [u8; N]) -> u64 {
        self.mask(|part| {
            wanted.iter().fold(u8x16::ZERO, |hits, &byte| hits | part.simd_eq(u8x16::splat(byte)))
        })
    }

    #[inline(always)]
    pub fn digits(&self) -> u64 {
        self.mask(|part| part.max(u8x16::splat(b'0')).min(u8x16::splat(b'9')).simd_eq(part))
    }

    #[inline(always)]
    fn mask(&self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let mut mask = 0;
        for (index, &part) in self.parts.iter().enumerate() {
            mask |= u64::from(test(part).to_bitmask()) << (16 * index);
        }
        mask >> self.shift
    }
}

/// The places of a mask's set bits.
#[inline(always)]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The places in `bytes` that hold one of the `wanted`.
#[inline(always)]
pub fn positions<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> impl Iterator<Item = usize> {
    let (mut end, mut found) = (0, ones(0));
    std::iter::from_fn(
        #[inline(always)]
        move || {
            loop {
                match found.next() {
                    Some(bit) => return Some(end - ByteWindow::LENGTH + bit),
                    None if end >= bytes.len() => return None,
                    None => found = ones(ByteWindow::at(bytes, end).among(wanted)),
                }
                end += ByteWindow::LENGTH;
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn it_finds_what_memchr_finds(text in "[a,;\0]{0,200}|a{0,200},a{0,70}") {
            let bytes = text.as_bytes();
            prop_assert!(positions(bytes, [b',', 0]).eq(memchr::memchr2_iter(b',', 0, bytes)));
        }
    }
}
