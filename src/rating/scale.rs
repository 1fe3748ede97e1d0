//! Ratings, and the levels that group them.

use std::fmt;
use std::ops::RangeInclusive;

use crate::message::text::with_one_decimal;

/// A difficulty on Sudoku Explainer's scale, in whole tenths. It displays as, for instance, `7.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// That of a full board, which needs no step.
    pub(crate) const NONE: Self = Self(0);
    /// The highest below the last level. To rate up to it settles any puzzle's level.
    pub(crate) const FOR_LEVELS: Self = Self(89);
    /// That of a step for which no technique is enough.
    pub(crate) const GUESS: Self = Self(200);
    pub(crate) const MAX: Self = Self(u8::MAX);

    /// The lowest limit that settles whether a puzzle has one of these `ratings`.
    pub(crate) fn limit_for(ratings: &RangeInclusive<Self>) -> Self {
        match *ratings.end() {
            Self::MAX => Self(ratings.start().0.saturating_sub(1)),
            end => end,
        }
    }

    /// The rating with this many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Takes a number such as 7.2, as a user gives it.
    #[cfg(feature = "cli")]
    pub(crate) fn from_number(number: f64) -> Result<Self, String> {
        let tenths = (10.0 * number).round();
        // A 32-bit float is this close.
        let is_rating = (0.0..=250.0).contains(&tenths) && (10.0 * number - tenths).abs() < 1e-4;
        is_rating.then_some(Self(tenths as u8)).ok_or_else(|| {
            "expected a rating from 0 to 25 with at most one decimal, such as 7.2".into()
        })
    }

    /// 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that it falls in.
    pub fn level(self) -> Level {
        let holds = |level: &Level| level.ratings().contains(&self);
        Level::ALL.into_iter().find(holds).expect("the levels cover all ratings")
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&with_one_decimal(self.0))
    }
}

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Level {
    /// Below 1.5: hidden singles in boxes.
    Easy,
    /// Below 2.5: any singles, also those that a pair or a pointing digit reveals at once.
    Medium,
    /// Below 5.0: locked candidates, pairs, triples, wings and unique loops.
    Hard,
    /// Below 9.0: quads, jellyfish, aligned sets and chains.
    Expert,
    /// 9.0 and up.
    Extreme,
}

impl Level {
    pub(crate) const ALL: [Self; 5] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The name that flags and output files use, such as `easy`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The lowest limit that settles whether a puzzle has one of these `levels`.
    pub(crate) fn limit_for(levels: &[Self]) -> Option<Rating> {
        levels.iter().map(|level| Rating::limit_for(&level.ratings())).max()
    }

    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let (least, most) = match self {
            Self::Easy => (0, 14),
            Self::Medium => (15, 24),
            Self::Hard => (25, 49),
            Self::Expert => (50, 89),
            Self::Extreme => (90, u8::MAX),
        };
        Rating(least)..=Rating(most)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
