//! Chains of implications.
//!
//! A *node* is a candidate that is on or off. A *group* is the candidates of one cell, or of one
//! digit in one house: exactly one of them is on. So a candidate that is on turns off the rest of
//! its four groups, and a group with one candidate left turns that on.
//!
//! A conclusion's *size* is the number of nodes behind it, summed over its branches. Within a
//! [`ChainKind`] the smallest conclusion wins, and its size sets its rating.

mod branching;
mod cases;
mod forcing;
mod groups;
mod length;
mod patterns;
mod set;
mod simple;
mod spread;
#[cfg(test)]
mod tests;
mod trace;
mod words;

use self::branching::Branches;
use self::forcing::Forcing;
use self::groups::Groups;
use self::length::rating_for;
use self::spread::Consequences;
use self::trace::{Rules, Trace};
use super::Technique;
use super::changes::Changes;
use super::deduction::{Deduction, Notes};
use super::grid::Grid;
use crate::cancel::{Cancel, Cancelled};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainKind {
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
    spread: Consequences,
    /// Nearly every position fits the narrow sets, which are three times as fast.
    narrow_forcing: Forcing<4>,
    wide_forcing: Forcing<12>,
    branches: Branches,
}

impl Chains {
    pub fn find(
        &mut self,
        family: ChainKind,
        grid: &Grid,
        changes: Changes,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Option<Deduction>, Cancelled> {
        cancel.check()?;
        self.groups.index(grid);
        let (groups, branches) = (&self.groups, &mut self.branches);
        let (technique, base, rules) = match family {
            ChainKind::Simple => {
                return Ok(simple::find(groups, &mut self.spread, &mut self.trace, notes));
            }
            ChainKind::Nishio => (Technique::Nishio, 75, Rules::NISHIO),
            ChainKind::Forcing => (Technique::ForcingChain, 80, Rules::MIXED),
            ChainKind::Dynamic => (Technique::DynamicChain, 85, Rules::DYNAMIC),
            ChainKind::DynamicPlus => (Technique::DynamicChainPlus, 90, Rules::DYNAMIC_PLUS),
        };
        let best = match family {
            ChainKind::Nishio => branches.nishio(groups, changes.digits()),
            ChainKind::Forcing if groups.len() <= 256 => self.narrow_forcing.find(groups),
            ChainKind::Forcing => self.wide_forcing.find(groups),
            _ => branches.dynamic(groups, rules),
        };
        Ok(best.map(|best| {
            notes.write(|| words::branches(groups, rules, &mut self.trace, &best));
            Deduction {
                technique,
                rating: rating_for(base, best.size),
                effect: groups.effect(best.proved),
            }
        }))
    }
}
