//! The order in which the techniques are tried.

use super::chains::Family;
use super::grid::Grid;
use super::step::{Notes, Step};
use super::{Rating, singles};

#[derive(Clone, Copy)]
pub enum Search {
    Pattern(fn(&Grid, &mut Notes) -> Option<Step>),
    Chains(Family),
}

/// Each search, after the least rating of its steps. Order outranks rating: a long chain is taken
/// before an aligned triple that would rate lower.
pub const ORDER: &[(Rating, Search)] = &[
    (Rating(23), Search::Pattern(singles::naked)),
    (Rating(65), Search::Chains(Family::Simple)),
    (Rating(75), Search::Chains(Family::Nishio)),
    (Rating(80), Search::Chains(Family::Forcing)),
    (Rating(85), Search::Chains(Family::Dynamic)),
    (Rating(90), Search::Chains(Family::DynamicPlus)),
];
