//! The chains within a stalled branch. All that one search finds are applied, from the easiest.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::bounds::Bounds;
use super::branching::{Branches, Nested};
use super::cases::Conclusion;
use super::forcing::Links;
use super::groups::{Groups, Node};
use super::nesting::Nesting;
use super::simple::{self, ChainOrCycle};
use super::trace::{Implication, InnerChain, Rules, Trace};
use crate::cancel::Cancel;
use crate::rating::Technique;
use crate::rating::grid::{CellDigit, Nine, cells_in};
use crate::rating::position::{GROUPS, Position};

/// The working memory for the nested chains of one position.
#[derive(Default)]
pub struct NestedSearch {
    bounds: Bounds,
    inner: Option<Box<InnerMemory>>,
}

#[derive(Default)]
struct InnerMemory {
    groups: Groups,
    links: Links,
    trace: Trace,
    branches: Branches,
    deeper: NestedSearch,
}

impl NestedSearch {
    /// Lends `search` what it needs for nested chains in a settled `position`. After a cancellation
    /// its result means nothing.
    pub fn lend<T>(
        &mut self,
        groups: &Groups,
        position: &Position,
        nesting: Nesting,
        cancel: &Cancel,
        search: impl FnOnce(Nested) -> T,
    ) -> T {
        let bounds = &self.bounds.of(groups, position, nesting, cancel);
        let memory = self.inner.get_or_insert_default();
        search(Nested { bounds, inner: &mut |left| memory.chains(left, nesting, cancel) })
    }
}

impl InnerMemory {
    fn chains(
        &mut self,
        left: &[Nine; GROUPS],
        nesting: Nesting,
        cancel: &Cancel,
    ) -> Vec<InnerChain> {
        if cancel.check().is_err() {
            return Vec::new();
        }
        self.groups.index_branch(left);
        let mut chains = if nesting < Nesting::Dynamic { self.simple() } else { self.dynamic() };
        if chains.is_empty() && nesting == Nesting::Forcing {
            chains = self.forcing();
        }
        if chains.is_empty() && nesting == Nesting::Nested {
            chains = self.nested(&Position { seats: *left }, cancel);
        }
        chains
    }

    fn simple(&mut self) -> Vec<InnerChain> {
        let groups = &self.groups;
        let (mut best, mut chains, mut nodes) = (vec![None; groups.len()], Vec::new(), Vec::new());
        simple::for_each(groups, &mut self.links, &mut self.trace, &mut |rank, shape, trace| {
            let losers = match &shape {
                ChainOrCycle::Chain(assumed) => Vec::from_iter(groups.losers(assumed.opposite())),
                ChainOrCycle::Cycle { losers, .. } => {
                    let of_digit = |digit: usize| {
                        cells_in(losers[digit])
                            .map(move |cell| groups.number(CellDigit::new(cell, digit)))
                    };
                    (0..9).flat_map(of_digit).collect()
                }
            };
            let mut is_best = false;
            for &loser in &losers {
                if best[loser].is_none_or(|best| rank < best) {
                    (best[loser], is_best) = (Some(rank), true);
                }
            }
            if !is_best {
                return;
            }
            let mut summary = Summary::new(groups);
            let technique = match shape {
                ChainOrCycle::Chain(assumed) => {
                    trace.ancestors(groups, assumed.opposite(), u32::MAX, &mut nodes);
                    summary.add(trace, &nodes);
                    Technique::Chain
                }
                ChainOrCycle::Cycle { nodes, .. } => {
                    // A cycle is read in both directions, so it needs the groups of all its links.
                    let (last, others) = nodes.split_last().expect("a cycle has nodes");
                    summary.add(trace, others);
                    let seats = |node: &Node| groups.entries[node.candidate()].seats;
                    let closing = seats(last)
                        .into_iter()
                        .find(|&it| groups.partner(it) == Some(nodes[0].candidate()));
                    summary.used.extend(closing.map(|seat| seat.group));
                    for [on, off] in nodes.as_chunks().0 {
                        let shared =
                            seats(on).into_iter().zip(seats(off)).find(|(a, b)| a.group == b.group);
                        summary.used.extend(shared.map(|(seat, _)| seat.group));
                    }
                    Technique::Cycle
                }
            };
            chains.push((rank, summary.finish(technique, rank.size, losers.into_iter())));
        });
        chains.sort_by_key(|&(rank, _)| rank);
        chains.into_iter().map(|(_, chain)| chain).collect()
    }

    fn forcing(&mut self) -> Vec<InnerChain> {
        let groups = &self.groups;
        let mut best: Vec<Option<Conclusion>> = (0..2 * groups.len()).map(|_| None).collect();
        self.links.forcing_chains(groups, |size, argument, group, proved| {
            let best = &mut best[proved.index()];
            if best.as_ref().is_none_or(|it| (size, argument) < (it.size, it.argument)) {
                *best = Some(Conclusion::of_group(groups, size, argument, group, proved));
            }
        });
        self.summaries(best.into_iter().flatten().collect(), Technique::ForcingChain)
    }

    fn dynamic(&mut self) -> Vec<InnerChain> {
        let conclusions = self.branches.all(&self.groups, Rules::DYNAMIC, None);
        self.summaries(conclusions, Technique::DynamicChain)
    }

    fn nested(&mut self, position: &Position, cancel: &Cancel) -> Vec<InnerChain> {
        let Self { groups, branches, deeper, .. } = self;
        let all = |nested: Nested| branches.all(groups, Rules::DYNAMIC_PLUS, Some(nested));
        let conclusions = deeper.lend(groups, position, Nesting::Simple, cancel, all);
        self.summaries(conclusions, Technique::NestedChain)
    }

    fn summaries(
        &mut self,
        mut conclusions: Vec<Conclusion>,
        technique: Technique,
    ) -> Vec<InnerChain> {
        let groups = &self.groups;
        conclusions.sort_by_key(|it| (it.size, it.argument, it.branches[0].0.candidate()));
        let (mut is_lost, mut chains, mut nodes) =
            (vec![false; groups.len()], Vec::new(), Vec::new());
        for conclusion in conclusions {
            let losers = groups.losers(conclusion.proved);
            if losers.clone().all(|loser| is_lost[loser]) {
                continue;
            }
            losers.clone().for_each(|loser| is_lost[loser] = true);
            if technique == Technique::ForcingChain {
                self.branches.retrace(groups, Rules::MIXED, &conclusion);
            }
            let mut summary = Summary::new(groups);
            summary.used.extend(conclusion.group(groups).map(|group| group as u16));
            for &(case, end) in &conclusion.branches {
                let trace = self.branches.trace_of(case);
                trace.ancestors(groups, end, u32::MAX, &mut nodes);
                summary.add(trace, &nodes);
            }
            chains.push(summary.finish(technique, conclusion.size, losers));
        }
        chains
    }
}

/// Gathers an [`InnerChain`] from its branches.
struct Summary<'a> {
    groups: &'a Groups,
    used: Vec<u16>,
    hasher: DefaultHasher,
}

impl<'a> Summary<'a> {
    fn new(groups: &'a Groups) -> Self {
        Self { groups, used: Vec::new(), hasher: DefaultHasher::new() }
    }

    fn add(&mut self, trace: &Trace, nodes: &[Node]) {
        for &node in nodes {
            let CellDigit { cell, digit } = self.groups.entries[node.candidate()].candidate;
            u32::from_le_bytes([cell, digit, node.is_on().into(), 0]).hash(&mut self.hasher);
            if let Implication::Last(group) = trace.cause(node) {
                self.used.push(group);
            }
        }
    }

    fn finish(
        self,
        technique: Technique,
        size: u32,
        losers: impl Iterator<Item = usize>,
    ) -> InnerChain {
        let losers = losers.map(|loser| self.groups.entries[loser].candidate).collect();
        InnerChain { technique, size, identity: self.hasher.finish(), groups: self.used, losers }
    }
}
