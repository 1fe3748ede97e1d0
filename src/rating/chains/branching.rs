//! Dynamic chains: conclusions from a contradiction, or from what all of a set of cases imply.

use super::cases::{self, Argument, Conclusion};
use super::groups::{Groups, Node};
use super::trace::{Nodes, Rules, Trace, Until};
use crate::rating::grid::Nine;

/// The trace of each node, and room to count ancestors.
#[derive(Default)]
pub struct Branches {
    traces: Vec<Trace>,
    ancestors: Vec<Node>,
}

/// The search of one position.
struct BranchSearch<'a> {
    groups: &'a Groups,
    rules: Rules,
    traces: &'a mut [Trace],
    ancestors: &'a mut Vec<Node>,
    best: Option<Conclusion>,
}

impl Branches {
    /// The smallest contradiction within one of these digits.
    pub fn nishio(&mut self, groups: &Groups, digits: Nine) -> Option<Conclusion> {
        let mut search = self.search(groups, Rules::NISHIO);
        let is_wanted =
            |it: &Node| digits >> groups.entries[it.candidate()].candidate.digit & 1 == 1;
        for assumed in denied(groups).filter(is_wanted) {
            search.try_contradiction(assumed);
        }
        search.best
    }

    pub fn dynamic(&mut self, groups: &Groups, rules: Rules) -> Option<Conclusion> {
        let mut search = self.search(groups, rules);
        for assumed in denied(groups) {
            search.try_contradiction(assumed);
        }
        for assumed in denied(groups) {
            search.trace(assumed.opposite());
        }
        for (candidate, entry) in groups.entries.iter().enumerate() {
            if !groups.has_partner(entry.seats[0]) {
                let cases = [true, false].map(|is_on| Node::new(candidate, is_on));
                search.try_all(Argument::EitherWay, cases.into_iter());
            }
            for (argument, group) in cases::groups_tried_at(groups, entry) {
                search.try_all(argument, groups.all_of(group).map(|it| Node::new(it, true)));
            }
        }
        search.best
    }

    fn search<'a>(&'a mut self, groups: &'a Groups, rules: Rules) -> BranchSearch<'a> {
        if self.traces.len() < 2 * groups.len() {
            self.traces.resize_with(2 * groups.len(), Trace::default);
        }
        BranchSearch {
            groups,
            rules,
            traces: &mut self.traces,
            ancestors: &mut self.ancestors,
            best: None,
        }
    }
}

/// The nodes that the solution denies. No other can lead to a contradiction.
fn denied(groups: &Groups) -> impl Iterator<Item = Node> {
    groups.entries.iter().enumerate().map(|(number, entry)| Node::new(number, !entry.is_true))
}

impl BranchSearch<'_> {
    fn trace(&mut self, assumed: Node) {
        let depth = self.best.as_ref().map_or(u32::MAX, |best| best.size - 1);
        let until = Until { contradiction: true, depth };
        self.traces[assumed.index()].run(self.groups, assumed, self.rules, until);
    }

    fn try_contradiction(&mut self, assumed: Node) {
        self.trace(assumed);
        if let Some(node) = self.traces[assumed.index()].contradiction {
            let branches = [node, node.opposite()].map(|node| (assumed, node));
            self.offer(Argument::Contradiction, branches.into_iter(), assumed.opposite());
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
