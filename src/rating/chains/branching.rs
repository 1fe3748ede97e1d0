//! Conclusions that rest on several branches: a contradiction, or what all of a set of cases imply.

use super::groups::{Groups, Node};
use super::trace::{Nodes, Rules, Trace, Until};
use super::{Family, rating_for, words};
use crate::rating::Technique;
use crate::rating::step::{Notes, Step};

/// The trace of each node, and room to count ancestors.
#[derive(Default)]
pub struct Branches {
    traces: Vec<Trace>,
    ancestors: Vec<Node>,
}

/// The kinds of argument, in the order that settles a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    /// A candidate is on or off.
    EitherWay,
    Cell,
    House,
    Contradiction,
}

pub struct Conclusion {
    pub size: u32,
    pub argument: Argument,
    /// Each branch's assumption, and the node that it reaches.
    pub branches: Vec<(Node, Node)>,
    pub proved: Node,
}

/// The search of one position.
struct Search<'a> {
    groups: &'a Groups,
    traces: &'a mut [Trace],
    ancestors: &'a mut Vec<Node>,
    best: Option<Conclusion>,
}

impl Branches {
    pub fn find(
        &mut self,
        family: Family,
        rules: Rules,
        groups: &Groups,
        notes: &mut Notes,
    ) -> Option<Step> {
        if self.traces.len() < 2 * groups.len() {
            self.traces.resize_with(2 * groups.len(), Trace::default);
        }
        let mut search =
            Search { groups, traces: &mut self.traces, ancestors: &mut self.ancestors, best: None };
        let denied = (0..groups.len()).map(|it| Node::new(it, !groups.entries[it].is_true));
        for assumed in denied.clone().filter(|it| it.is_on() || rules.is_dynamic) {
            search.trace(assumed, rules);
            search.try_contradiction(assumed);
        }
        if family != Family::Nishio {
            for assumed in denied.map(Node::opposite).filter(|it| it.is_on() || rules.is_dynamic) {
                search.trace(assumed, rules);
            }
            search.try_cases(rules);
        }
        let best = search.best?;
        notes.write(|| words::branches(groups, &self.traces, &best));
        let (technique, base) = match family {
            Family::Nishio => (Technique::Nishio, 75),
            Family::Simple | Family::Forcing => (Technique::ForcingChain, 80),
            Family::Dynamic => (Technique::DynamicChain, 85),
            Family::DynamicPlus => (Technique::DynamicChainPlus, 90),
        };
        Some(Step {
            technique,
            rating: rating_for(base, best.size),
            effect: groups.effect(best.proved),
        })
    }
}

impl Search<'_> {
    fn trace(&mut self, assumed: Node, rules: Rules) {
        let depth = self.best.as_ref().map_or(u32::MAX, |best| best.size - 1);
        let until = Until { contradiction: true, depth };
        self.traces[assumed.index()].run(self.groups, assumed, rules, until);
    }

    fn try_contradiction(&mut self, assumed: Node) {
        if let Some(node) = self.traces[assumed.index()].contradiction {
            let branches = [node, node.opposite()].map(|node| (assumed, node));
            self.offer(Argument::Contradiction, branches.into_iter(), assumed.opposite());
        }
    }

    fn try_cases(&mut self, rules: Rules) {
        let groups = self.groups;
        for (candidate, entry) in groups.entries.iter().enumerate() {
            let [cell, houses @ ..] = entry.seats;
            let has_two = groups.partner(cell).is_some();
            if rules.is_dynamic && !has_two {
                self.try_all(
                    Argument::EitherWay,
                    [true, false].map(|is_on| Node::new(candidate, is_on)).into_iter(),
                );
            }
            let on = |group: u16| groups.all_of(group.into()).map(|it| Node::new(it, true));
            // The scale's own quirk: without dynamic chains, no house starts in such a cell.
            if rules.is_dynamic || !has_two {
                for house in houses {
                    if groups.seats[usize::from(house.group)] & (house.bit - 1) == 0 {
                        self.try_all(Argument::House, on(house.group));
                    }
                }
                if groups.seats[usize::from(cell.group)] < 2 * cell.bit {
                    self.try_all(Argument::Cell, on(cell.group));
                }
            }
        }
    }

    /// Offers each node that all of these cases reach.
    fn try_all(&mut self, argument: Argument, cases: impl Iterator<Item = Node> + Clone) {
        let reached = cases.clone().map(|case| self.traces[case.index()].reached);
        let common = reached.reduce(|a, b| a & b).unwrap_or(Nodes::EMPTY);
        if common.is_empty() {
            return;
        }
        for is_on in [true, false] {
            common.for_each(|index| {
                let node = Node(index as u16);
                if node.is_on() == is_on {
                    self.offer(argument, cases.clone().map(|case| (case, node)), node);
                }
            });
        }
    }

    fn offer(
        &mut self,
        argument: Argument,
        branches: impl Iterator<Item = (Node, Node)> + Clone,
        proved: Node,
    ) {
        let too_large = self
            .best
            .as_ref()
            .map_or(u32::MAX, |best| best.size + u32::from(argument < best.argument));
        let depth = |(assumed, node): (Node, Node)| self.traces[assumed.index()].depth(node);
        // Depths are known and are no more than sizes, so most offers end here.
        let mut size: u32 = branches.clone().map(depth).sum();
        for branch @ (assumed, node) in branches.clone() {
            if size >= too_large {
                return;
            }
            size -= depth(branch);
            self.traces[assumed.index()].ancestors(
                self.groups,
                node,
                too_large - size,
                self.ancestors,
            );
            size += self.ancestors.len() as u32;
        }
        if size < too_large {
            self.best = Some(Conclusion { size, argument, branches: branches.collect(), proved });
        }
    }
}
