//! The order in which the techniques are tried.

use std::ops::RangeInclusive;

use super::chains::{ChainKind, Nesting};
use super::changes::Changes;
use super::deduction::{Deduction, Notes};
use super::grid::Grid;
use super::{Rating, aligned, bivalue_grave, fish, locked, loops, singles, subsets, wings};

#[derive(Clone, Copy)]
pub enum Finder {
    Pattern(fn(&Grid, &mut Notes) -> Option<Deduction>),
    /// A pattern within one house or one digit, which can be new only where something has changed.
    Local(fn(&Grid, Changes, &mut Notes) -> Option<Deduction>),
    Chains(ChainKind),
}

/// Each search, after the least rating of its steps. Order outranks rating: a long chain is taken
/// before an aligned triple that would rate lower.
pub const ORDER: &[(Rating, Finder)] = &[
    (Rating(10), Finder::Pattern(singles::last_cell)),
    (Rating(12), Finder::Pattern(singles::hidden_in_box)),
    (Rating(15), Finder::Pattern(singles::hidden_in_line)),
    (Rating(17), Finder::Local(locked::direct)),
    (Rating(20), Finder::Local(subsets::direct::<2>)),
    (Rating(23), Finder::Pattern(singles::naked)),
    (Rating(25), Finder::Local(subsets::direct::<3>)),
    (Rating(26), Finder::Local(locked::find)),
    (Rating(30), Finder::Local(subsets::naked::<2>)),
    (Rating(32), Finder::Local(fish::find::<2>)),
    (Rating(34), Finder::Local(subsets::hidden::<2>)),
    (Rating(36), Finder::Local(subsets::naked::<3>)),
    (Rating(38), Finder::Local(fish::find::<3>)),
    (Rating(40), Finder::Local(subsets::hidden::<3>)),
    (Rating(42), Finder::Pattern(wings::xy)),
    (Rating(44), Finder::Pattern(wings::xyz)),
    (Rating(45), Finder::Pattern(loops::find)),
    (Rating(50), Finder::Local(subsets::naked::<4>)),
    (Rating(52), Finder::Local(fish::find::<4>)),
    (Rating(54), Finder::Local(subsets::hidden::<4>)),
    (Rating(56), Finder::Pattern(bivalue_grave::find)),
    (Rating(62), Finder::Pattern(aligned::pair)),
    (Rating(65), Finder::Chains(ChainKind::Simple)),
    (Rating(75), Finder::Pattern(aligned::triple)),
    (Rating(75), Finder::Chains(ChainKind::Nishio)),
    (Rating(80), Finder::Chains(ChainKind::Forcing)),
    (Rating(85), Finder::Chains(ChainKind::Dynamic)),
    (Rating(90), Finder::Chains(ChainKind::DynamicPlus)),
    (Rating(95), Finder::Chains(ChainKind::Nested(Nesting::Simple))),
    (Rating(100), Finder::Chains(ChainKind::Nested(Nesting::Forcing))),
    (Rating(105), Finder::Chains(ChainKind::Nested(Nesting::Dynamic))),
    (Rating(110), Finder::Chains(ChainKind::Nested(Nesting::Nested))),
];

/// Whether any step can have one of these ratings.
pub fn has_a_step(ratings: &RangeInclusive<Rating>) -> bool {
    // Claiming shares its search with pointing. From unique loops on, steps vary in their length.
    // No puzzle is known above 11.9, but the scale allows a little more.
    let others = [28].into_iter().chain(45..=62).chain(65..=129).map(Rating);
    ORDER.iter().map(|&(least, _)| least).chain(others).any(|rating| ratings.contains(&rating))
}
