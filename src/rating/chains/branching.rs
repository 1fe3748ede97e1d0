//! Dynamic chains: conclusions from a contradiction, or from what all of a set of cases imply.

use super::cases::{self, Argument, Conclusion};
use super::groups::{Groups, Node};
use super::trace::{InnerSearch, Nodes, Rules, Trace, Until};
use crate::rating::grid::Nine;

/// The trace of each node, and room to count ancestors.
#[derive(Default)]
pub struct Branches {
    traces: Vec<Trace>,
    ancestors: Vec<Node>,
}

/// What a search for nested chains has besides. Its traces are dear, so it makes only those that
/// might lead to a conclusion.
pub struct Nested<'a> {
    pub inner: InnerSearch<'a>,
    /// For each node, all that it might imply, or `None` if it might meet a contradiction.
    pub bounds: &'a [Option<Nodes>],
}

/// The search of one position.
struct BranchSearch<'a, 'b> {
    groups: &'a Groups,
    rules: Rules,
    nested: Option<Nested<'b>>,
    traces: &'a mut [Trace],
    traced: Nodes,
    ancestors: &'a mut Vec<Node>,
    /// The smallest conclusion, or the smallest for each node.
    best: Vec<Option<Conclusion>>,
}

impl Branches {
    /// The smallest contradiction within one of these digits.
    pub fn nishio(&mut self, groups: &Groups, digits: Nine) -> Option<Conclusion> {
        let mut search = self.search(groups, Rules::NISHIO, None, 1);
        let is_wanted =
            |it: &Node| digits >> groups.entries[it.candidate()].candidate.digit & 1 == 1;
        for assumed in denied(groups).filter(is_wanted) {
            search.try_contradiction(assumed);
        }
        search.best.remove(0)
    }

    pub fn smallest(
        &mut self,
        groups: &Groups,
        rules: Rules,
        nested: Option<Nested>,
    ) -> Option<Conclusion> {
        self.search(groups, rules, nested, 1).run(denied(groups)).remove(0)
    }

    /// The smallest conclusion for each node that has one, in a branch.
    pub fn all(
        &mut self,
        groups: &Groups,
        rules: Rules,
        nested: Option<Nested>,
    ) -> Vec<Conclusion> {
        let nodes = (0..2 * groups.len() as u16).map(|index| Node(index).opposite());
        let best = self.search(groups, rules, nested, 2 * groups.len()).run(nodes);
        best.into_iter().flatten().collect()
    }

    /// Traces the cases of a conclusion that another search has found.
    pub fn retrace(&mut self, groups: &Groups, rules: Rules, conclusion: &Conclusion) {
        let mut search = self.search(groups, rules, None, 1);
        conclusion.branches.iter().for_each(|&(case, _)| search.trace(case));
    }

    /// The trace of a case of the latest conclusions.
    pub fn trace_of(&self, case: Node) -> &Trace {
        &self.traces[case.index()]
    }

    fn search<'a, 'b>(
        &'a mut self,
        groups: &'a Groups,
        rules: Rules,
        nested: Option<Nested<'b>>,
        conclusions: usize,
    ) -> BranchSearch<'a, 'b> {
        if self.traces.len() < 2 * groups.len() {
            self.traces.resize_with(2 * groups.len(), Trace::default);
        }
        let Self { traces, ancestors } = self;
        let best = (0..conclusions).map(|_| None).collect();
        BranchSearch { groups, rules, nested, traces, traced: Nodes::EMPTY, ancestors, best }
    }
}

/// The nodes that the solution denies. No other can lead to a contradiction.
fn denied(groups: &Groups) -> impl Iterator<Item = Node> {
    groups.entries.iter().enumerate().map(|(number, entry)| Node::new(number, !entry.is_true))
}

impl BranchSearch<'_, '_> {
    fn run(mut self, suspects: impl Iterator<Item = Node>) -> Vec<Option<Conclusion>> {
        let groups = self.groups;
        for assumed in suspects {
            if self.bound(assumed).is_none() {
                self.try_contradiction(assumed);
            }
        }
        for (candidate, entry) in groups.entries.iter().enumerate() {
            if !groups.has_partner(entry.seats[0]) {
                let cases = [true, false].map(|is_on| Node::new(candidate, is_on));
                self.try_all(Argument::EitherWay, cases.into_iter());
            }
            for (argument, group) in cases::groups_tried_at(groups, entry) {
                self.try_all(argument, groups.all_of(group).map(|it| Node::new(it, true)));
            }
        }
        self.best
    }

    fn bound(&self, assumed: Node) -> Option<Nodes> {
        self.nested.as_ref()?.bounds[assumed.index()]
    }

    fn trace(&mut self, assumed: Node) {
        let depth = if let [Some(best)] = &self.best[..] { best.size - 1 } else { u32::MAX };
        let until = Until { contradiction: true, depth };
        let inner = self.nested.as_mut().map(|it| &mut *it.inner as InnerSearch);
        self.traces[assumed.index()].run_nested(self.groups, assumed, self.rules, until, inner);
        self.traced.insert(assumed.index());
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
        let is_traced = |search: &Self, case: Node| search.traced.contains(case.index());
        let at_most = |case: Node| match is_traced(self, case) {
            true => Some(self.traces[case.index()].reached),
            false => self.bound(case),
        };
        let mut common = cases.clone().filter_map(at_most).fold(Nodes::FULL, |a, b| a & b);
        for case in cases.clone() {
            if common.is_empty() {
                return;
            }
            if !is_traced(self, case) {
                if self.nested.is_some() && !self.might_win(argument, cases.clone(), common) {
                    return;
                }
                self.trace(case);
                common = common & self.traces[case.index()].reached;
            }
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

    /// Whether the cases that have been traced leave any of the `common` nodes small enough.
    fn might_win(
        &mut self,
        argument: Argument,
        cases: impl Iterator<Item = Node> + Clone,
        common: Nodes,
    ) -> bool {
        let traced = self.traced;
        let traced = cases.filter(|case| traced.contains(case.index()));
        let mut might_win = traced.clone().count() == 0;
        common.for_each(|index| {
            let node = Node(index as u16);
            might_win = might_win
                || self.size(argument, traced.clone().map(|case| (case, node)), node).is_some();
        });
        might_win
    }

    fn offer(
        &mut self,
        argument: Argument,
        branches: impl Iterator<Item = (Node, Node)> + Clone,
        proved: Node,
    ) {
        if let Some(size) = self.size(argument, branches.clone(), proved) {
            let slot = self.slot(proved);
            self.best[slot] =
                Some(Conclusion { size, argument, branches: branches.collect(), proved });
        }
    }

    fn slot(&self, proved: Node) -> usize {
        if self.best.len() == 1 { 0 } else { proved.index() }
    }

    /// The size of a conclusion, if it would be the best so far.
    fn size(
        &mut self,
        argument: Argument,
        branches: impl Iterator<Item = (Node, Node)> + Clone,
        proved: Node,
    ) -> Option<u32> {
        let too_large = self.best[self.slot(proved)]
            .as_ref()
            .map_or(u32::MAX, |best| best.size + u32::from(argument < best.argument));
        let depth = |(assumed, node): (Node, Node)| self.traces[assumed.index()].depth(node);
        // Depths are known and are no more than sizes, so most offers end here.
        let (mut size, mut counted) = (branches.clone().map(depth).sum::<u32>(), Vec::new());
        for branch @ (assumed, node) in branches {
            if size >= too_large {
                return None;
            }
            size -= depth(branch);
            let trace = &self.traces[assumed.index()];
            trace.ancestors(self.groups, node, too_large - size, self.ancestors);
            size += self.ancestors.len() as u32;
            let may_be_nested = self.ancestors.iter().filter(|_| self.nested.is_some());
            for chain in may_be_nested.filter_map(|&node| trace.inner_chain(node)) {
                if !counted.contains(&chain.identity) {
                    counted.push(chain.identity);
                    size += chain.size;
                }
            }
        }
        (size < too_large).then_some(size)
    }
}
