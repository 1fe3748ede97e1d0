//! Finds bytes that stand close together, such as the commas between 81 cells.
//!
//! `memchr` starts a new search for each. This compares 64 bytes at once, and then walks the bits.

use wide::u8x16;

const BLOCK: usize = 64;

/// The places in `bytes` that hold one of the `wanted`.
#[inline(always)]
pub fn positions<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> impl Iterator<Item = usize> {
    let (mut end, mut found) = (0, 0_u64);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while found == 0 {
                if end >= bytes.len() {
                    return None;
                }
                found = found_from(bytes, end, wanted);
                end += BLOCK;
            }
            let position = end - BLOCK + found.trailing_zeros() as usize;
            found &= found - 1;
            Some(position)
        },
    )
}

/// A bit for each byte of the block at `start`, which may be short but not empty.
#[inline(always)]
fn found_from<const N: usize>(bytes: &[u8], start: usize, wanted: [u8; N]) -> u64 {
    let end = bytes.len().min(start + BLOCK);
    let mut padded;
    // A short block is read together with the bytes before it, which are then shifted out.
    let block = match bytes[..end].last_chunk::<BLOCK>() {
        Some(block) => block,
        None => {
            padded = [0; BLOCK];
            padded[BLOCK - end..].copy_from_slice(bytes);
            &padded
        }
    };
    let mut found = 0;
    for (index, &part) in block.as_chunks().0.iter().enumerate() {
        let part = u8x16::from_array(part);
        let hits =
            wanted.iter().fold(u8x16::ZERO, |hits, &byte| hits | part.simd_eq(u8x16::splat(byte)));
        found |= u64::from(hits.to_bitmask()) << (16 * index);
    }
    found >> (start + BLOCK - end)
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
