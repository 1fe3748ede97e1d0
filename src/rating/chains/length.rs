//! What a chain's length adds to its rating.

use crate::rating::Rating;

/// A tenth more than `base` for each of 4, 6, 8, 12, 16, 24… that the size less two exceeds.
pub fn rating_for(base: u8, size: u32) -> Rating {
    let bounds = (1..).flat_map(|power| [2 << power, 3 << power]);
    Rating(base + bounds.take_while(|&bound: &u32| size > bound + 2).count() as u8)
}
