//! Chains of implications.
//!
//! A *node* is a candidate that is on or off. A candidate that is on turns off the rest of its four
//! [groups](super::position), and a group with one candidate left turns that on.
//!
//! A conclusion's *size* is the number of nodes behind it, summed over its branches. Within a
//! [`ChainKind`] the smallest conclusion wins, and its size sets its rating. In a *nested* chain, a
//! branch that stalls goes on with *inner* chains, whose sizes count too.

mod bounds;
mod branching;
mod cases;
mod forcing;
mod groups;
mod inner;
mod length;
mod nesting;
mod patterns;
mod simple;
mod spread;
#[cfg(test)]
mod tests;
mod trace;
mod words;

use self::branching::Branches;
use self::forcing::Links;
use self::groups::Groups;
use self::inner::NestedSearch;
use self::length::rating_for;
pub use self::nesting::Nesting;
use self::spread::Consequences;
use self::trace::{Rules, Trace};
use super::Technique;
use super::changes::Changes;
use super::deduction::{Deduction, Notes};
use super::grid::Grid;
use super::position::Position;
use crate::cancel::{Cancel, Cancelled};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainKind {
    /// Chains and cycles without branches.
    Simple,
    Nishio,
    Forcing,
    Dynamic,
    DynamicPlus,
    Nested(Nesting),
}

/// The working memory of the searches.
#[derive(Default)]
pub struct Chains {
    groups: Groups,
    trace: Trace,
    spread: Consequences,
    links: Links,
    nested: NestedSearch,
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
                return Ok(simple::find(
                    groups,
                    &mut self.spread,
                    &mut self.links,
                    &mut self.trace,
                    notes,
                ));
            }
            ChainKind::Nishio => (Technique::Nishio, 75, Rules::NISHIO),
            ChainKind::Forcing => (Technique::ForcingChain, 80, Rules::MIXED),
            ChainKind::Dynamic => (Technique::DynamicChain, 85, Rules::DYNAMIC),
            ChainKind::DynamicPlus => (Technique::DynamicChainPlus, 90, Rules::DYNAMIC_PLUS),
            ChainKind::Nested(it) => {
                (Technique::NestedChain, 95 + 5 * it as u8, Rules::DYNAMIC_PLUS)
            }
        };
        let best = match family {
            ChainKind::Nishio => branches.nishio(groups, changes.digits()),
            ChainKind::Forcing => self.links.smallest_forcing_chain(groups),
            ChainKind::Nested(nesting) => {
                let position = &Position::of(grid);
                self.nested.lend(groups, position, nesting, cancel, |nested| {
                    branches.smallest(groups, rules, Some(nested))
                })
            }
            _ => branches.smallest(groups, rules, None),
        };
        cancel.check()?;
        Ok(best.map(|best| {
            notes.write(|| {
                if family == ChainKind::Forcing {
                    branches.retrace(groups, rules, &best);
                }
                words::branches(groups, branches, &best)
            });
            Deduction {
                technique,
                rating: rating_for(base, best.size),
                effect: groups.effect(best.proved),
            }
        }))
    }
}
