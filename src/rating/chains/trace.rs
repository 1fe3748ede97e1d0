//! Everything that follows from one assumption, breadth-first. A node keeps its first derivation.

use super::groups::{Groups, Node};
use super::patterns::{self, Premises};
use crate::board::WideSet;
use crate::rating::Technique;
use crate::rating::grid::{CellDigit, Nine};
use crate::rating::position::{GROUPS, is_single};

/// Enough for both nodes of all 729 candidates.
pub type Nodes = WideSet<24>;

/// Which implications count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    /// Whether the candidates of a cell bear on each other.
    pub within_cells: bool,
    /// Whether the last place in a house turns on.
    pub by_houses: bool,
    /// Whether a candidate that is off leaves its groups, which may then imply more.
    pub is_dynamic: bool,
    pub with_patterns: bool,
}

impl Rules {
    pub const MIXED: Self =
        Self { within_cells: true, by_houses: true, is_dynamic: false, with_patterns: false };
    pub const ONE_DIGIT: Self = Self { within_cells: false, ..Self::MIXED };
    pub const TWO_CANDIDATE_CELLS: Self = Self { by_houses: false, ..Self::MIXED };
    pub const NISHIO: Self = Self { is_dynamic: true, ..Self::ONE_DIGIT };
    pub const DYNAMIC: Self = Self { is_dynamic: true, ..Self::MIXED };
    pub const DYNAMIC_PLUS: Self = Self { with_patterns: true, ..Self::DYNAMIC };

    /// Those of a candidate's seats through which it turns others off.
    #[inline]
    pub fn weak_seats(self) -> std::ops::Range<usize> {
        usize::from(!self.within_cells)..4
    }

    /// Those through which it turns another on.
    #[inline]
    pub fn strong_seats(self) -> std::ops::Range<usize> {
        usize::from(!self.within_cells)..if self.by_houses { 4 } else { 1 }
    }
}

/// Why a node holds.
#[derive(Clone, Copy, Default)]
pub enum Implication {
    #[default]
    Assumed,
    /// It is off, since this node is on.
    Sees(Node),
    /// It is on, since the rest of this group is off.
    Last(u16),
    /// It is off because of the pattern with this index.
    Pattern(u16),
    /// It is off because of the inner chain with this index.
    Inner(u16),
}

/// A chain within a branch, as far as the outer chain needs to know it.
pub struct InnerChain {
    pub technique: Technique,
    pub size: u32,
    /// A hash of its nodes. A chain that two branches share counts once.
    pub identity: u64,
    /// The groups that it needs to be as small as the branch has made them.
    pub groups: Vec<u16>,
    pub losers: Vec<CellDigit>,
}

/// Gives the chains of a stalled branch, from the easiest, given the seats that are left in it.
pub type InnerSearch<'a> = &'a mut dyn FnMut(&[Nine; GROUPS]) -> Vec<InnerChain>;

#[derive(Clone, Copy, Default)]
struct Derivation {
    cause: Implication,
    /// The nodes on one way back to the assumption, so no more than its size.
    depth: u8,
}

/// When to stop, short of the end.
#[derive(Clone, Copy)]
pub struct Until {
    pub contradiction: bool,
    pub depth: u32,
}

#[derive(Default)]
pub struct Trace {
    pub reached: Nodes,
    /// The node that contradicts an earlier one, if that ended the trace. Its cause is known, but
    /// it does not count as reached.
    pub contradiction: Option<Node>,
    /// The candidates that are on, in order.
    pub on: Vec<u16>,
    pub patterns: Vec<Premises>,
    /// Each with the nodes that it rests on.
    pub inner_chains: Vec<(InnerChain, Vec<Node>)>,
    off: Vec<u16>,
    derivations: Vec<Derivation>,
}

impl Trace {
    #[inline]
    pub fn run(&mut self, groups: &Groups, assumed: Node, rules: Rules, until: Until) {
        self.run_nested(groups, assumed, rules, until, None);
    }

    /// Like [`Self::run`], and turns to the `inner` search whenever no pattern helps.
    pub fn run_nested(
        &mut self,
        groups: &Groups,
        assumed: Node,
        rules: Rules,
        until: Until,
        mut inner: Option<InnerSearch>,
    ) {
        (self.reached, self.contradiction) = (Nodes::EMPTY, None);
        self.on.clear();
        self.off.clear();
        self.patterns.clear();
        self.inner_chains.clear();
        if self.derivations.len() < 2 * groups.len() {
            self.derivations.resize(2 * groups.len(), Derivation::default());
        }
        // The seats of the candidates that are not off, and of those that have not yet left.
        let (mut unreached, mut left) = (groups.seats, groups.seats);
        self.add(
            groups,
            assumed,
            Derivation { cause: Implication::Assumed, depth: 1 },
            &mut unreached,
        );
        let (mut next_on, mut next_off) = (0, 0);
        loop {
            while let Some(&candidate) = self.on.get(next_on) {
                next_on += 1;
                let node = Node::new(candidate.into(), true);
                let derivation = self.following(node, Implication::Sees(node));
                for seat in &groups.entries[node.candidate()].seats[rules.weak_seats()] {
                    let group = usize::from(seat.group);
                    for other in groups.occupants(group, unreached[group] & !seat.bit) {
                        let off = Node::new(other, false);
                        if until.contradiction && self.reached.contains(off.opposite().index()) {
                            return self.contradict(off, derivation);
                        }
                        self.add(groups, off, derivation, &mut unreached);
                    }
                }
            }
            if next_off == self.off.len() && rules.with_patterns {
                self.add_patterns(groups, &left, &mut unreached);
                if let Some(inner) = inner.as_mut().filter(|_| next_off == self.off.len()) {
                    self.add_inner_chains(groups, inner(&left), &left, &mut unreached);
                }
            }
            let Some(&candidate) = self.off.get(next_off) else { return };
            next_off += 1;
            let node = Node::new(candidate.into(), false);
            // A pattern's depth says little, so the queue is in order of depth only without them.
            if self.depth(node) >= until.depth && !rules.with_patterns {
                return;
            }
            for seat in &groups.entries[node.candidate()].seats[rules.strong_seats()] {
                let group = usize::from(seat.group);
                let others = left[group] ^ seat.bit;
                if rules.is_dynamic {
                    left[group] = others;
                }
                if is_single(others) {
                    let on = Node::new(groups.occupant(group, others), true);
                    let derivation = self.following(node, Implication::Last(seat.group));
                    if until.contradiction && self.reached.contains(on.opposite().index()) {
                        return self.contradict(on, derivation);
                    }
                    if !self.reached.contains(on.index()) {
                        self.add(groups, on, derivation, &mut unreached);
                    }
                }
            }
        }
    }

    #[inline]
    fn following(&self, node: Node, cause: Implication) -> Derivation {
        Derivation { cause, depth: self.derivations[node.index()].depth.saturating_add(1) }
    }

    #[inline]
    fn add(
        &mut self,
        groups: &Groups,
        node: Node,
        how: Derivation,
        unreached: &mut [Nine; GROUPS],
    ) {
        self.reached.insert(node.index());
        self.derivations[node.index()] = how;
        if node.is_on() {
            self.on.push(node.candidate() as u16);
        } else {
            self.off.push(node.candidate() as u16);
            for seat in groups.entries[node.candidate()].seats {
                unreached[usize::from(seat.group)] &= !seat.bit;
            }
        }
    }

    fn contradict(&mut self, node: Node, how: Derivation) {
        self.derivations[node.index()] = how;
        self.contradiction = Some(node);
    }

    #[cold]
    fn add_patterns(
        &mut self,
        groups: &Groups,
        left: &[Nine; GROUPS],
        unreached: &mut [Nine; GROUPS],
    ) {
        patterns::find(groups, left, &mut |premises, losers| {
            let depth = premises.off(groups).map(|off| self.derivations[off.index()].depth).max();
            // A pattern that owes nothing to the assumption is no part of a chain.
            let Some(depth) = depth else { return false };
            let cause = Implication::Pattern(self.patterns.len() as u16);
            self.patterns.push(premises);
            for &loser in losers {
                let off = Node::new(loser, false);
                if !self.reached.contains(off.index()) {
                    self.add(
                        groups,
                        off,
                        Derivation { cause, depth: depth.saturating_add(1) },
                        unreached,
                    );
                }
            }
            true
        });
    }

    #[cold]
    fn add_inner_chains(
        &mut self,
        groups: &Groups,
        chains: Vec<InnerChain>,
        left: &[Nine; GROUPS],
        unreached: &mut [Nine; GROUPS],
    ) {
        for chain in chains {
            let gone = |&group: &u16| {
                let group = usize::from(group);
                groups.occupants(group, groups.seats[group] & !left[group])
            };
            let parents =
                Vec::from_iter(chain.groups.iter().flat_map(gone).map(|it| Node::new(it, false)));
            let Some(depth) = parents.iter().map(|it| self.derivations[it.index()].depth).max()
            else {
                continue;
            };
            let cause = Implication::Inner(self.inner_chains.len() as u16);
            for off in chain.losers.iter().map(|&loser| Node::new(groups.number(loser), false)) {
                if !self.reached.contains(off.index()) {
                    self.add(
                        groups,
                        off,
                        Derivation { cause, depth: depth.saturating_add(1) },
                        unreached,
                    );
                }
            }
            self.inner_chains.push((chain, parents));
        }
    }

    /// The inner chain that `node` follows from directly, if any.
    #[inline]
    pub fn inner_chain(&self, node: Node) -> Option<&InnerChain> {
        let Implication::Inner(index) = self.cause(node) else { return None };
        Some(&self.inner_chains[usize::from(index)].0)
    }

    #[inline]
    pub fn depth(&self, node: Node) -> u32 {
        self.derivations[node.index()].depth.into()
    }

    pub fn cause(&self, node: Node) -> Implication {
        self.derivations[node.index()].cause
    }

    /// Visits the nodes that `node` follows from directly.
    #[inline]
    pub fn for_each_parent(&self, groups: &Groups, node: Node, mut visit: impl FnMut(Node)) {
        match self.cause(node) {
            Implication::Assumed => {}
            Implication::Sees(parent) => visit(parent),
            Implication::Last(group) => {
                for other in groups.all_of(group.into()).filter(|&it| it != node.candidate()) {
                    visit(Node::new(other, false));
                }
            }
            Implication::Pattern(index) => {
                self.patterns[usize::from(index)].off(groups).for_each(visit)
            }
            Implication::Inner(index) => {
                self.inner_chains[usize::from(index)].1.iter().copied().for_each(visit)
            }
        }
    }

    /// Lists `node` and all that it rests on, or at least `enough` of them.
    pub fn ancestors(&self, groups: &Groups, node: Node, enough: u32, list: &mut Vec<Node>) {
        let mut seen = Nodes::EMPTY;
        list.clear();
        list.push(node);
        let mut next = 0;
        while next < list.len() && list.len() < enough as usize {
            self.for_each_parent(groups, list[next], |parent| {
                if !seen.contains(parent.index()) {
                    seen.insert(parent.index());
                    list.push(parent);
                }
            });
            next += 1;
        }
    }
}
