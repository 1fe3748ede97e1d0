//! Chains and cycles without branches.
//!
//! Sets of candidates find the shortest quickly, and a [`Trace`] then gives its links. Only an
//! assumption that the solution denies can imply its opposite. Every cycle has a direction in which
//! all its nodes are true, so only true candidates are tried as starts.

use std::ops::RangeInclusive;

use super::groups::{GROUPS, Groups, Node};
use super::set::Set;
use super::trace::{Rules, Trace, Until};
use super::{rating_for, words};
use crate::rating::grid::{CellSet, PEERS};
use crate::rating::step::{Effect, Notes, Step};
use crate::rating::{Rating, Technique};

/// The kinds, in the order that settles a tie, with the base ratings of a cycle and of a chain.
const KINDS: [(Rules, u8, Option<u8>); 3] = [
    (Rules::ONE_DIGIT, 65, Some(66)),
    (Rules::TWO_CANDIDATE_CELLS, 65, None),
    (Rules::MIXED, 70, Some(70)),
];

/// The links of one kind, for each candidate.
#[derive(Default)]
pub struct Links<const WORDS: usize> {
    in_group: Vec<Set<WORDS>>,
    /// What it turns off when it is on.
    weak: Vec<Set<WORDS>>,
    /// What it turns on when it is off.
    strong: Vec<Set<WORDS>>,
    /// What it turns on, in two links, when it is on.
    next: Vec<Set<WORDS>>,
}

/// The least wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: Rating,
    size: u32,
    kind: usize,
    /// The first candidate in scan order from which it can be found.
    start: usize,
}

enum Shape {
    /// This assumption implies its opposite.
    Chain(Node),
    Cycle {
        nodes: Vec<Node>,
        losers: [CellSet; 9],
    },
}

impl<const WORDS: usize> Links<WORDS> {
    pub fn find(&mut self, groups: &Groups, trace: &mut Trace, notes: &mut Notes) -> Option<Step> {
        self.in_group.clear();
        self.in_group.resize(GROUPS, Set::EMPTY);
        for (candidate, entry) in groups.entries.iter().enumerate() {
            for seat in entry.seats {
                self.in_group[usize::from(seat.group)].insert(candidate);
            }
        }
        let mut best = Best(None);
        for (kind, (rules, cycle_base, chain_base)) in KINDS.into_iter().enumerate() {
            let longest = best.longest_rival(cycle_base);
            if longest == 0 {
                break;
            }
            self.link(groups, rules);
            // What a cycle removes, a chain of at most two more nodes removes too.
            let Some((size, assumed)) = self.shortest_chain(groups, longest + 2) else { continue };
            if let Some(base) = chain_base {
                best.offer(Rank::new(base, size, kind, assumed.candidate()), Shape::Chain(assumed));
            }
            let sizes = size - 2..=best.longest_rival(cycle_base);
            self.cycles(groups, rules, sizes, trace, &mut |nodes, losers| {
                let start = nodes.iter().map(|node| node.candidate()).min().unwrap_or(0);
                let rank = Rank::new(cycle_base, nodes.len() as u32, kind, start);
                best.offer(rank, Shape::Cycle { nodes: nodes.to_vec(), losers });
            });
        }
        let (Rank { rating, size, kind, .. }, shape) = best.0?;
        Some(match shape {
            Shape::Chain(assumed) => {
                notes.write(|| {
                    trace.run(
                        groups,
                        assumed,
                        KINDS[kind].0,
                        Until { contradiction: false, depth: size },
                    );
                    words::chain(groups, trace, assumed)
                });
                Step {
                    technique: Technique::Chain,
                    rating,
                    effect: groups.effect(assumed.opposite()),
                }
            }
            Shape::Cycle { nodes, losers } => {
                notes.write(|| words::cycle(groups, &nodes, &losers));
                Step { technique: Technique::Cycle, rating, effect: Effect::Eliminate(losers) }
            }
        })
    }

    fn link(&mut self, groups: &Groups, rules: Rules) {
        for sets in [&mut self.weak, &mut self.strong, &mut self.next] {
            sets.clear();
            sets.resize(groups.len(), Set::EMPTY);
        }
        let mut with_a_partner = Set::<WORDS>::EMPTY;
        for (candidate, entry) in groups.entries.iter().enumerate() {
            let (mut weak, mut strong) = (Set::EMPTY, Set::EMPTY);
            for index in rules.weak_seats() {
                let seat = entry.seats[index];
                let group = self.in_group[usize::from(seat.group)];
                weak |= group;
                let is_strong =
                    groups.partner(seat).is_some() & rules.strong_seats().contains(&index);
                strong |= std::hint::select_unpredictable(is_strong, group, Set::EMPTY);
            }
            weak.remove(candidate);
            strong.remove(candidate);
            if !strong.is_empty() {
                with_a_partner.insert(candidate);
            }
            (self.weak[candidate], self.strong[candidate]) = (weak, strong);
        }
        for (next, &weak) in self.next.iter_mut().zip(&self.weak) {
            *next = union_over(weak & with_a_partner, &self.strong);
        }
    }

    /// The size and the assumption of the first of the shortest chains, up to `longest`.
    fn shortest_chain(&self, groups: &Groups, mut longest: u32) -> Option<(u32, Node)> {
        let mut best = None;
        for (candidate, entry) in groups.entries.iter().enumerate() {
            let (mut goal, mut first, mut first_size) =
                (self.weak[candidate], self.next[candidate], 4);
            if entry.is_true {
                (goal, first, first_size) = (Set::EMPTY, self.strong[candidate], 2);
                goal.insert(candidate);
            }
            if let Some(size) = self.reach(first, first_size, goal, longest) {
                best = Some((size, Node::new(candidate, !entry.is_true)));
                longest = size - 2;
            }
        }
        best
    }

    /// The size, up to `longest`, at which a candidate of `goal` turns on. Those of `first` have
    /// the given size, and each step adds two.
    #[inline]
    fn reach(
        &self,
        first: Set<WORDS>,
        mut size: u32,
        goal: Set<WORDS>,
        longest: u32,
    ) -> Option<u32> {
        let (mut newest, mut seen) = (first, first);
        while (newest & goal).is_empty() {
            size += 2;
            if size > longest || newest.is_empty() {
                return None;
            }
            newest = union_over(newest, &self.next).without(seen);
            seen |= newest;
        }
        (size <= longest).then_some(size)
    }

    /// Hands `found` the nodes of the shortest cycles that remove something, and what they remove.
    fn cycles(
        &self,
        groups: &Groups,
        rules: Rules,
        sizes: RangeInclusive<u32>,
        trace: &mut Trace,
        found: &mut dyn FnMut(&[Node], [CellSet; 9]),
    ) {
        let ((shortest, mut longest), mut nodes) = (sizes.into_inner(), Vec::new());
        if longest < shortest {
            return;
        }
        for (start, _) in groups.entries.iter().enumerate().filter(|(_, entry)| entry.is_true) {
            // The last candidate to be on sees a partner of the start, and is not its partner too.
            let mut last = Set::EMPTY;
            self.strong[start]
                .for_each(|partner| last |= self.weak[partner].without(self.strong[partner]));
            last.remove(start);
            if last.is_empty() || self.reach(self.next[start], 4, last, longest).is_none() {
                continue;
            }
            trace.run(
                groups,
                Node::new(start, true),
                rules,
                Until { contradiction: false, depth: longest },
            );
            for on in trace.on.iter().map(|&on| Node::new(on.into(), true)) {
                let size = trace.depth(on) + 1;
                if size < shortest || !last.contains(on.candidate()) {
                    continue;
                }
                (self.weak[on.candidate()] & self.strong[start]).for_each(|partner| {
                    let off = Node::new(partner, false);
                    trace.ancestors(groups, on, u32::MAX, &mut nodes);
                    if size <= longest && !nodes.contains(&off) {
                        nodes.reverse();
                        nodes.push(off);
                        let losers = losers(groups, &nodes);
                        if losers != [0; 9] {
                            found(&nodes, losers);
                            longest = size;
                        }
                    }
                });
            }
        }
    }
}

impl Rank {
    fn new(base: u8, size: u32, kind: usize, start: usize) -> Self {
        Self { rating: rating_for(base, size), size, kind, start }
    }
}

struct Best(Option<(Rank, Shape)>);

impl Best {
    fn offer(&mut self, rank: Rank, shape: Shape) {
        if self.0.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.0 = Some((rank, shape));
        }
    }

    /// The greatest size at which something with this base rating might still win.
    fn longest_rival(&self, base: u8) -> u32 {
        const ANY: u32 = 2 * 81;
        let Some((best, _)) = &self.0 else { return ANY };
        let might_win = |&size: &u32| (rating_for(base, size), size) <= (best.rating, best.size);
        (4..=ANY).step_by(2).take_while(might_win).last().unwrap_or(0)
    }
}

#[inline]
fn union_over<const WORDS: usize>(members: Set<WORDS>, sets: &[Set<WORDS>]) -> Set<WORDS> {
    let mut union = Set::EMPTY;
    members.for_each(|member| union |= sets[member]);
    union
}

/// The candidates outside a cycle that see both an on and an off node of their digit.
fn losers(groups: &Groups, nodes: &[Node]) -> [CellSet; 9] {
    let (mut seen_by, mut inside): (_, CellSet) = ([[0; 2]; 9], 0);
    for node in nodes {
        let candidate = groups.entries[node.candidate()].candidate;
        seen_by[usize::from(candidate.digit)][usize::from(node.is_on())] |=
            PEERS[usize::from(candidate.cell)];
        inside |= 1 << candidate.cell;
    }
    std::array::from_fn(|digit| {
        seen_by[digit][0] & seen_by[digit][1] & groups.homes[digit] & !inside
    })
}
