use std::hash::{BuildHasher, RandomState};

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The source of all randomness in a run.
#[derive(Clone, Copy, Debug)]
pub struct Seed(pub u64);

impl Seed {
    /// The given seed, or a fresh one that is short enough for JSON to hold exactly.
    pub fn or_fresh(seed: Option<u64>) -> Self {
        Self(seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16))
    }

    /// A number that depends on the seed and these bytes alone, on every machine.
    pub fn draw_for(self, bytes: &[u8]) -> u64 {
        let mix = |state: u64| SplitMix64::seed_from_u64(state).next_u64();
        let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        bytes.chunks(8).fold(mix(self.0), |state, bytes| mix(state ^ word(bytes)))
    }

    /// Each item has numbers of its own, so that it does not matter which thread takes it.
    pub fn rng(self, item: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(
            SplitMix64::seed_from_u64(self.0).next_u64().wrapping_add(item),
        )
    }
}
