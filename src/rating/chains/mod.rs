//! Chains of implications.
//!
//! A *node* is a candidate that is on or off. A *group* is the candidates of one cell, or of one
//! digit in one house: exactly one of them is on. So a candidate that is on turns off the rest of
//! its four groups, and a group with one candidate left turns that on.
//!
//! A conclusion's *size* is the number of nodes behind it, summed over its branches. Within a
//! [`Family`] the smallest conclusion wins, and its size sets its rating.

mod branching;
mod groups;
mod patterns;
mod set;
mod simple;
mod trace;
mod words;

use self::branching::Branches;
use self::groups::Groups;
use self::simple::Links;
use self::trace::{Rules, Trace};
use super::Rating;
use super::grid::Grid;
use super::step::{Notes, Step};
use crate::sync::cancel::{Cancel, Cancelled};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Chains and cycles without branches.
    Simple,
    Nishio,
    Forcing,
    Dynamic,
    DynamicPlus,
}

/// The working memory of the searches.
#[derive(Default)]
pub struct Chains {
    groups: Groups,
    trace: Trace,
    /// Nearly every position fits the narrow sets, which are three times as fast.
    narrow_links: Links<4>,
    wide_links: Links<12>,
    branches: Branches,
}

impl Chains {
    pub fn find(
        &mut self,
        family: Family,
        grid: &Grid,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Option<Step>, Cancelled> {
        cancel.check()?;
        self.groups.index(grid);
        let (groups, trace) = (&self.groups, &mut self.trace);
        let rules = match family {
            Family::Simple if groups.len() <= 256 => {
                return Ok(self.narrow_links.find(groups, trace, notes));
            }
            Family::Simple => return Ok(self.wide_links.find(groups, trace, notes)),
            Family::Nishio => Rules::NISHIO,
            Family::Forcing => Rules::MIXED,
            Family::Dynamic => Rules::DYNAMIC,
            Family::DynamicPlus => Rules::DYNAMIC_PLUS,
        };
        Ok(self.branches.find(family, rules, groups, notes))
    }
}

/// A tenth more than `base` for each of 4, 6, 8, 12, 16, 24… that the size less two exceeds.
fn rating_for(base: u8, size: u32) -> Rating {
    let bounds = (1..).flat_map(|power| [2 << power, 3 << power]);
    Rating(base + bounds.take_while(|&bound: &u32| size > bound + 2).count() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_grows_with_the_logarithm_of_the_size() {
        let ratings = [6, 7, 8, 9, 10, 11, 14, 15, 98, 99].map(|size| rating_for(70, size).0);
        assert_eq!(ratings, [70, 71, 71, 72, 72, 73, 73, 74, 79, 80]);
    }
}
