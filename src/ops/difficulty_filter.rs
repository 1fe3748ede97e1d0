//! Which puzzles are of a wanted difficulty. Each is rated only as far as it takes to tell.

use std::ops::RangeInclusive;

use super::error::OperationError;
use crate::rating::{Difficulty, Level, Rating, Technique, has_a_step};

/// An empty list, like `None`, lets every puzzle pass.
#[derive(Clone, Debug, Default)]
pub struct DifficultyFilter {
    pub ratings: Option<RangeInclusive<Rating>>,
    pub levels: Vec<Level>,
    /// Those that the hardest step may use.
    pub techniques: Vec<Technique>,
}

impl DifficultyFilter {
    /// Refuses a range that holds no rating. Only a full board has 0.0.
    pub fn validate(&self, takes_full_boards: bool) -> Result<(), OperationError> {
        let is_possible = |it: &RangeInclusive<Rating>| {
            has_a_step(it) || takes_full_boards && it.contains(&Rating::NONE)
        };
        match self.ratings.as_ref().filter(|ratings| !is_possible(ratings)) {
            Some(ratings) => {
                Err(OperationError::ImpossibleRatings(*ratings.start(), *ratings.end()))
            }
            None => Ok(()),
        }
    }

    /// How far a puzzle must be rated. `None` if every puzzle passes.
    pub fn limit(&self) -> Option<Rating> {
        let of_ratings = self.ratings.as_ref().map(Rating::limit_for);
        let of_techniques = self.techniques.iter().map(|it| it.highest_rating()).max();
        let most = of_ratings.max(Level::limit_for(&self.levels)).max(of_techniques)?;
        Some(self.ratings.as_ref().map_or(most, |ratings| most.min(*ratings.end())))
    }

    pub fn admits(&self, found: Difficulty) -> bool {
        let technique = found.technique.filter(|_| !found.capped);
        self.ratings.as_ref().is_none_or(|ratings| found.is_within(ratings))
            && (self.levels.is_empty() || found.level().is_some_and(|it| self.levels.contains(&it)))
            && (self.techniques.is_empty()
                || technique.is_some_and(|it| self.techniques.contains(&it)))
    }
}
