//! What puzzles to make.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::{Rng, RngExt};

use super::symmetry::Symmetry;
use crate::board::{Alphabet, Puzzle, Rules, Shape, Variant};
use crate::message::Setting;
use crate::ops::difficulty_filter::DifficultyFilter;
use crate::ops::error::OperationError;
use crate::ops::seed::Seed;
use crate::rating::{Rating, Technique};

/// Minimal 9x9 puzzles with more clues than this are too rare to be found by chance.
const MOST_CLUES_IF_MINIMAL: usize = 28;
const FEWEST_CLUES_BY_CHANCE: usize = 20;
const HIGHEST_BY_CHANCE: Rating = Rating(92);
/// Above 9x9, the proof that a clue can go grows exponentially as the clues get fewer.
const GUESSES_IN_A_TRIAL: u64 = 200;

#[derive(Clone, Debug)]
pub struct Request {
    pub count: u64,
    pub seed: Seed,
    pub shape: Shape,
    pub variants: Vec<Variant>,
    /// How the columns spell the boards.
    pub alphabet: Alphabet,
    /// Its ends may lie beyond what the shape allows.
    pub clues: RangeInclusive<usize>,
    pub symmetry: Symmetry,
    pub min_guesses: u64,
    pub difficulty: DifficultyFilter,
    pub depth: Option<u8>,
    /// The puzzles whose neighbours it is to search.
    pub near: Option<Arc<[Puzzle]>>,
    /// How many candidates in a row may fail. The default depends on the shape.
    pub max_attempts: Option<u64>,
}

impl Request {
    pub const ANY_CLUES: RangeInclusive<usize> = 0..=usize::MAX;

    /// Asks for any 9x9 puzzles.
    pub fn new(count: u64, seed: Seed) -> Self {
        Self {
            count,
            seed,
            shape: Shape::CLASSIC,
            variants: Vec::new(),
            alphabet: Alphabet::USUAL,
            clues: Self::ANY_CLUES,
            symmetry: Symmetry::None,
            min_guesses: 0,
            difficulty: DifficultyFilter::default(),
            depth: None,
            near: None,
            max_attempts: None,
        }
    }

    pub fn validate(&self) -> Result<(), OperationError> {
        let (shape, wanted) = (self.shape, self.clues.clone());
        Variant::check_all(&self.variants, shape)?;
        if wanted.is_empty() {
            return Err(OperationError::BackwardsClues(*wanted.start(), *wanted.end()));
        }
        let possible = self.possible_clues();
        if possible.is_empty() {
            let fewest = self.fewest_clues();
            return Err(OperationError::ImpossibleClues { wanted, shape, fewest });
        }
        if !self.symmetry.clue_counts(shape)[possible].contains(&true) {
            return Err(OperationError::ImpossibleSymmetry(wanted));
        }
        let is_rated = self.difficulty.limit().is_some() || self.depth.is_some();
        if !self.is_classic() && (is_rated || self.near.is_some()) {
            return Err(self.refusal(if is_rated {
                "rating is"
            } else {
                "a search near puzzles is"
            }));
        }
        self.difficulty.validate(false)?;
        // Singles rate up to 2.3, and the easiest step that is no single 1.7. One trial does what
        // pairs and X-wings do.
        let tenths = match self.depth {
            None => 0..=u8::MAX,
            Some(0) => 0..=23,
            Some(1) => 17..=u8::MAX,
            Some(2 | 3) => 36..=u8::MAX,
            Some(depth) => return Err(OperationError::UnknownDepth(depth)),
        };
        let is_possible = tenths.map(Rating).any(|rating| self.difficulty.allows(rating));
        if is_possible { Ok(()) } else { Err(OperationError::ExclusiveFilters) }
    }

    pub(super) fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && self.variants.is_empty()
    }

    /// The error for work that is only for classic 9x9 puzzles. `what` is like `rating is`.
    fn refusal(&self, what: &'static str) -> OperationError {
        let (limit, kind) = match self.variants.first() {
            Some(variant) => ("classic puzzles", format!("{variant} puzzles")),
            None => ("9x9 boards", self.shape.to_string()),
        };
        OperationError::OtherShape { what, limit, kind }
    }

    /// The names of the columns that hold its puzzles' rules.
    pub fn rule_columns(&self) -> Vec<&'static str> {
        let columns = |variant: Variant| match variant {
            Variant::Diagonal | Variant::Windoku => &["variant"][..],
            Variant::Jigsaw => &["regions"],
            Variant::Killer => &["cages", "sums"],
        };
        let is_needed = |name: &&str| self.variants.iter().any(|&it| columns(it).contains(name));
        Rules::COLUMNS.into_iter().filter(is_needed).collect()
    }

    /// Whether it asks for puzzles that are harder than all but one in a million random ones.
    pub(super) fn wants_hard_puzzles(&self) -> bool {
        let DifficultyFilter { ratings, techniques, .. } = &self.difficulty;
        self.depth.is_some_and(|depth| depth >= 2)
            || ratings.as_ref().is_some_and(|it| *it.start() > HIGHEST_BY_CHANCE)
            || techniques.iter().min().is_some_and(|&it| it >= Technique::DynamicChainPlus)
    }

    /// Whether random puzzles would hardly ever do, so that it must search near the best of them.
    pub(super) fn needs_search(&self) -> bool {
        let is_sparse = self.is_classic() && *self.clues.end() < FEWEST_CLUES_BY_CHANCE;
        self.near.is_some() || self.wants_hard_puzzles() || is_sparse
    }

    fn possible_clues(&self) -> RangeInclusive<usize> {
        self.fewest_clues().max(*self.clues.start())..=self.shape.cells().min(*self.clues.end())
    }

    /// How many clues one candidate may lose. Where the range of clues has a lower end that minimal
    /// puzzles may miss, it stops at a number drawn from the range.
    pub(super) fn most_to_remove(&self, rng: &mut impl Rng) -> usize {
        let highest_start_if_minimal =
            if self.is_classic() { MOST_CLUES_IF_MINIMAL } else { self.fewest_clues() };
        let stops = *self.clues.start() > highest_start_if_minimal;
        self.shape.cells() - if stops { rng.random_range(self.possible_clues()) } else { 0 }
    }

    /// A clue stays if the puzzle without it takes more guesses than this.
    pub(super) fn guesses_in_a_trial(&self) -> Option<u64> {
        // A puzzle takes as many as its last trial did, so this must leave room for `min_guesses`.
        let needed = self.min_guesses.saturating_mul(4);
        if !self.variants.is_empty() && *self.clues.end() == usize::MAX {
            // A minimal jigsaw has about a dozen clues, and nobody could solve it by hand.
            return Some(needed);
        }
        let is_slow =
            self.shape.size() > Shape::CLASSIC.size() || self.variants.contains(&Variant::Killer);
        is_slow.then_some(needed.max(GUESSES_IN_A_TRIAL))
    }

    /// Fewer where a candidate takes longer, so that a hopeless request still ends soon.
    pub(super) fn attempts(&self) -> u64 {
        self.max_attempts.unwrap_or(match self.shape.size() {
            ..=9 if !self.variants.is_empty() => 20_000,
            4 | 9 => 500_000,
            ..9 => 50_000,
            10..=12 => 2_000,
            13..=16 => 200,
            _ => 50,
        })
    }

    /// The setting that asks for this difficulty.
    pub(super) fn difficulty_setting(&self) -> Option<Setting> {
        let DifficultyFilter { ratings, levels, techniques } = &self.difficulty;
        let settings = [
            (ratings.is_some(), Setting::Rating),
            (!techniques.is_empty(), Setting::Technique),
            (self.depth.is_some(), Setting::Depth),
            (!levels.is_empty(), Setting::Level),
        ];
        settings.into_iter().find_map(|(is_given, setting)| is_given.then_some(setting))
    }

    /// Each request has candidates of its own, so that a test set shares no solutions with a training
    /// set of the same seed. The count is left out, so that a larger set starts with a smaller one.
    pub(super) fn seed_of_candidates(&self) -> Seed {
        let (shape, clues) = (self.shape, self.possible_clues());
        let sizes = [shape.box_rows(), shape.box_columns(), *clues.start(), *clues.end()];
        let DifficultyFilter { ratings, levels, techniques } = &self.difficulty;
        let (levels, techniques) = (BTreeSet::from_iter(levels), BTreeSet::from_iter(techniques));
        let ranges = ratings.iter().cloned().chain(levels.iter().map(|level| level.ratings()));
        let ratings = ranges.flat_map(|it| [it.start().tenths(), it.end().tenths()]).map(u64::from);
        // Ratings are below 256, so these cannot be taken for them or for each other.
        let techniques = techniques.iter().map(|&&it| 256 + it as u64);
        let depth = self.depth.map(|depth| 512 + u64::from(depth));
        let variants = BTreeSet::from_iter(self.variants.iter().map(|&it| 1024 + it as u64));
        let others = [self.symmetry as u64, self.min_guesses]
            .into_iter()
            .chain(ratings)
            .chain(techniques)
            .chain(depth)
            .chain(variants);
        let numbers = sizes.map(|it| it as u64).into_iter().chain(others);
        Seed(self.seed.draw_for(&Vec::from_iter(numbers.flat_map(u64::to_le_bytes))))
    }

    /// No puzzle with fewer clues has one solution.
    fn fewest_clues(&self) -> usize {
        match (self.shape.size(), self.variants.is_empty()) {
            _ if self.variants.contains(&Variant::Killer) => 0,
            // Known from exhaustive searches; for 9x9, that of McGuire, Tugemann and Civario (2012).
            (4, true) => 4,
            (6, true) => 8,
            (9, true) => 17,
            // Two digits without a clue could change places.
            (size, _) => size - 1,
        }
    }
}
