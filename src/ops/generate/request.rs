//! What puzzles to make.

use std::ops::RangeInclusive;

use rand::Rng;

use super::symmetry::Symmetry;
use crate::board::CELLS;
use crate::message::Setting;
use crate::ops::error::{FEWEST_CLUES, OperationError};
use crate::ops::seed::Seed;
use crate::rating::{Level, Rating, has_a_step};

#[derive(Clone, Debug)]
pub struct Request {
    pub count: u64,
    pub seed: Seed,
    pub clues: RangeInclusive<usize>,
    pub symmetry: Symmetry,
    pub min_guesses: u64,
    pub ratings: Option<RangeInclusive<Rating>>,
    /// How many candidates in a row may fail.
    pub max_attempts: u64,
}

impl Request {
    pub const DEFAULT_ATTEMPTS: u64 = 500_000;

    /// Asks for any puzzles.
    pub fn new(count: u64, seed: Seed) -> Self {
        let (clues, symmetry) = (FEWEST_CLUES..=CELLS, Symmetry::None);
        Self {
            count,
            seed,
            clues,
            symmetry,
            min_guesses: 0,
            ratings: None,
            max_attempts: Self::DEFAULT_ATTEMPTS,
        }
    }

    pub fn validate(&self) -> Result<(), OperationError> {
        let (fewest, most) = (*self.clues.start(), *self.clues.end());
        if fewest > most {
            return Err(OperationError::BackwardsClues(fewest, most));
        }
        let mut possible = fewest.max(FEWEST_CLUES)..=most.min(CELLS);
        if possible.is_empty() {
            return Err(OperationError::ImpossibleClues(fewest, most));
        }
        if !possible.any(|clues| self.symmetry.allows(clues)) {
            return Err(OperationError::ImpossibleSymmetry(fewest, most));
        }
        match &self.ratings {
            Some(ratings) if !has_a_step(ratings) => {
                Err(OperationError::ImpossibleRatings(*ratings.start(), *ratings.end()))
            }
            _ => Ok(()),
        }
    }

    /// The setting that asks for these ratings.
    pub(super) fn difficulty_setting(&self) -> Option<Setting> {
        let ratings = self.ratings.as_ref()?;
        let is_level = Level::ALL.iter().any(|level| level.ratings() == *ratings);
        Some(if is_level { Setting::Level } else { Setting::Rating })
    }

    /// Each range of ratings has candidates of its own, so that sets of several levels share no
    /// solutions.
    pub(super) fn seed_of_candidates(&self) -> Seed {
        let Some(ratings) = &self.ratings else { return self.seed };
        let range = u16::from_le_bytes([ratings.start().tenths(), ratings.end().tenths()]);
        Seed(self.seed.rng(range.into()).next_u64())
    }
}
