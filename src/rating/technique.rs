//! The names of the techniques.

use std::fmt;
use std::ops::RangeInclusive;

use super::Rating;

/// A way to make progress. They are listed from the easiest. A *house* is a row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// The last empty cell of a house.
    LastCell,
    /// A digit's only place in a house.
    HiddenSingle,
    /// Pointing that at once gives a hidden single.
    DirectPointing,
    /// A hidden pair that at once gives a hidden single.
    DirectHiddenPair,
    /// A cell's only candidate.
    NakedSingle,
    /// A hidden triple that at once gives a hidden single.
    DirectHiddenTriple,
    /// A digit's places in a box lie in one line.
    Pointing,
    /// A digit's places in a line lie in one box.
    Claiming,
    /// Two cells of a house hold only two digits.
    NakedPair,
    /// A digit's places in two lines lie in two crossing lines.
    XWing,
    /// Two digits have only two cells of a house.
    HiddenPair,
    /// Three cells of a house hold only three digits.
    NakedTriple,
    /// An X-wing of three lines.
    Swordfish,
    /// Three digits have only three cells of a house.
    HiddenTriple,
    /// Either digit of a cell puts a third digit in one of two others.
    XyWing,
    /// An XY-wing whose middle cell holds that digit too.
    XyzWing,
    /// A rectangle or longer loop that would allow two solutions.
    UniqueLoop,
    /// Four cells of a house hold only four digits.
    NakedQuad,
    /// An X-wing of four lines.
    Jellyfish,
    /// Four digits have only four cells of a house.
    HiddenQuad,
    /// A bivalue universal grave: two candidates in every cell would allow two solutions.
    Bug,
    /// Every way to fill two cells with a candidate fails.
    AlignedPair,
    /// A chain that returns to its start.
    Cycle,
    /// An assumption implies its opposite.
    Chain,
    /// Every way to fill three cells with a candidate fails.
    AlignedTriple,
    /// An assumption leaves its digit no way to be placed.
    Nishio,
    /// Every candidate of a cell, or every place in a house, implies the same.
    ForcingChain,
    /// Chains that build on their own eliminations.
    DynamicChain,
    /// Dynamic chains that also use locked candidates, pairs and X-wings.
    DynamicChainPlus,
    /// Dynamic chains whose branches go on with chains of their own.
    NestedChain,
    /// No technique helps, so a cell of the solution is revealed. No known puzzle of clues needs it.
    Guess,
}

impl Technique {
    /// In the order of their numbers in arrays, which users rely on.
    pub(crate) fn names() -> Vec<&'static str> {
        Self::ALL.map(Self::name).into()
    }

    pub(crate) const ALL: [Self; 31] = [
        Self::LastCell,
        Self::HiddenSingle,
        Self::DirectPointing,
        Self::DirectHiddenPair,
        Self::NakedSingle,
        Self::DirectHiddenTriple,
        Self::Pointing,
        Self::Claiming,
        Self::NakedPair,
        Self::XWing,
        Self::HiddenPair,
        Self::NakedTriple,
        Self::Swordfish,
        Self::HiddenTriple,
        Self::XyWing,
        Self::XyzWing,
        Self::UniqueLoop,
        Self::NakedQuad,
        Self::Jellyfish,
        Self::HiddenQuad,
        Self::Bug,
        Self::AlignedPair,
        Self::Cycle,
        Self::Chain,
        Self::AlignedTriple,
        Self::Nishio,
        Self::ForcingChain,
        Self::DynamicChain,
        Self::DynamicChainPlus,
        Self::NestedChain,
        Self::Guess,
    ];

    /// All but a guess.
    #[cfg(feature = "cli")]
    pub(crate) const IN_PUZZLES: &[Self] = Self::ALL.split_at(Self::Guess as usize).0;

    /// The ratings that its steps can have.
    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let only = |tenths| (tenths, tenths);
        let (least, most) = match self {
            Self::LastCell => only(10),
            Self::HiddenSingle => (12, 15),
            Self::DirectPointing => (17, 19),
            Self::DirectHiddenPair => only(20),
            Self::NakedSingle => only(23),
            Self::DirectHiddenTriple => only(25),
            Self::Pointing => only(26),
            Self::Claiming => only(28),
            Self::NakedPair => only(30),
            Self::XWing => only(32),
            Self::HiddenPair => only(34),
            Self::NakedTriple => only(36),
            Self::Swordfish => only(38),
            Self::HiddenTriple => only(40),
            Self::XyWing => only(42),
            Self::XyzWing => only(44),
            Self::UniqueLoop => (45, 56),
            Self::NakedQuad => only(50),
            Self::Jellyfish => only(52),
            Self::HiddenQuad => only(54),
            Self::Bug => (56, 62),
            Self::AlignedPair => only(62),
            Self::Cycle | Self::Chain => (65, 81),
            Self::AlignedTriple => only(75),
            Self::Nishio => (75, 89),
            Self::ForcingChain => (80, 99),
            Self::DynamicChain => (85, 109),
            Self::DynamicChainPlus => (90, 114),
            Self::NestedChain => (95, Rating::GUESS.0),
            Self::Guess => only(Rating::GUESS.0),
        };
        Rating(least)..=Rating(most)
    }

    /// The name that output files use, such as `hidden_single`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LastCell => "last_cell",
            Self::HiddenSingle => "hidden_single",
            Self::DirectPointing => "direct_pointing",
            Self::DirectHiddenPair => "direct_hidden_pair",
            Self::NakedSingle => "naked_single",
            Self::DirectHiddenTriple => "direct_hidden_triple",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::NakedPair => "naked_pair",
            Self::XWing => "x_wing",
            Self::HiddenPair => "hidden_pair",
            Self::NakedTriple => "naked_triple",
            Self::Swordfish => "swordfish",
            Self::HiddenTriple => "hidden_triple",
            Self::XyWing => "xy_wing",
            Self::XyzWing => "xyz_wing",
            Self::UniqueLoop => "unique_loop",
            Self::NakedQuad => "naked_quad",
            Self::Jellyfish => "jellyfish",
            Self::HiddenQuad => "hidden_quad",
            Self::Bug => "bug",
            Self::AlignedPair => "aligned_pair",
            Self::Cycle => "cycle",
            Self::Chain => "chain",
            Self::AlignedTriple => "aligned_triple",
            Self::Nishio => "nishio",
            Self::ForcingChain => "forcing_chain",
            Self::DynamicChain => "dynamic_chain",
            Self::DynamicChainPlus => "dynamic_chain_plus",
            Self::NestedChain => "nested_chain",
            Self::Guess => "guess",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
