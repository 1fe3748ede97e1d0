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
    /// Refuses a range that holds no rating. Only a board that is given, and not made, can need no
    /// step or a guess.
    pub fn validate(&self, are_given: bool) -> Result<(), OperationError> {
        let Some(ratings) = &self.ratings else { return Ok(()) };
        let holds_an_end = ratings.contains(&Rating::NONE) || ratings.contains(&Rating::GUESS);
        if has_a_step(ratings) || are_given && holds_an_end {
            return Ok(());
        }
        Err(OperationError::ImpossibleRatings(*ratings.start(), *ratings.end()))
    }

    /// Whether a puzzle with this rating could pass.
    pub fn allows(&self, rating: Rating) -> bool {
        let fits = |technique: &Technique| technique.ratings().contains(&rating);
        self.ratings.as_ref().is_none_or(|ratings| ratings.contains(&rating))
            && (self.levels.is_empty() || self.levels.contains(&rating.level()))
            && (self.techniques.is_empty() || self.techniques.iter().any(fits))
    }

    /// How far a puzzle must be rated. `None` if every puzzle passes.
    pub fn limit(&self) -> Option<Rating> {
        let of_ratings = self.ratings.as_ref().map(Rating::limit_for);
        let of_techniques = self.techniques.iter().map(|it| *it.ratings().end()).max();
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
