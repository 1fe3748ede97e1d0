//! Chains and cycles without branches.
//!
//! A [`Consequences`] finds the shortest quickly, and a [`Trace`] then gives its links. Every cycle has a
//! direction in which all its nodes are true, so only true candidates are tried as starts.

use std::ops::RangeInclusive;

use super::forcing::Links;
use super::groups::{Groups, Node};
use super::length::rating_for;
use super::spread::Consequences;
use super::trace::{Rules, Trace, Until};
use super::words;
use crate::rating::deduction::{Deduction, Effect, Notes};
use crate::rating::grid::{CellSet, PEERS};
use crate::rating::{Rating, Technique};

/// The kinds, in the order that settles a tie, with the base ratings of a cycle and of a chain.
const KINDS: [(Rules, u8, Option<u8>); 3] = [
    (Rules::ONE_DIGIT, 65, Some(66)),
    (Rules::TWO_CANDIDATE_CELLS, 65, None),
    (Rules::MIXED, 70, Some(70)),
];

const ANY_SIZE: u32 = 2 * 81;

/// The least wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub rating: Rating,
    pub size: u32,
    kind: usize,
    /// The first candidate in scan order from which it can be found.
    start: usize,
}

pub enum ChainOrCycle {
    /// This assumption implies its opposite.
    Chain(Node),
    Cycle {
        nodes: Vec<Node>,
        losers: [CellSet; 9],
    },
}

pub fn find(
    groups: &Groups,
    spread: &mut Consequences,
    links: &mut Links,
    trace: &mut Trace,
    notes: &mut Notes,
) -> Option<Deduction> {
    let mut best = Best(None);
    if Consequences::can_hold(groups) {
        best = shortest(groups, spread, trace);
    } else {
        for_each(groups, links, trace, &mut |rank, shape, _| best.offer(rank, shape));
    }
    best.0.map(|(rank, shape)| deduction(groups, rank, shape, trace, notes))
}

/// Visits the shortest chains of each kind for every candidate that one removes, and the cycles
/// that remove any. The trace holds the links. It needs no solution, so it serves in a branch.
pub fn for_each(
    groups: &Groups,
    links: &mut Links,
    trace: &mut Trace,
    visit: &mut dyn FnMut(Rank, ChainOrCycle, &Trace),
) {
    let (losers, mut is_lost) = (links.losers(groups, false), vec![false; groups.len()]);
    if losers.is_empty() {
        return;
    }
    losers.into_iter().for_each(|loser| is_lost[loser] = true);
    let nodes = (0..2 * groups.len() as u16).map(|index| Node(index).opposite());
    let assumptions =
        Vec::from_iter(nodes.filter(|it| groups.losers(it.opposite()).all(|loser| is_lost[loser])));
    for (kind, (rules, cycle_base, chain_base)) in KINDS.into_iter().enumerate() {
        cycles(groups, 0..groups.len(), rules, 4..=ANY_SIZE, trace, &mut |nodes, losers, trace| {
            // A false start can lead through one candidate both on and off, which is no cycle.
            if nodes.iter().all(|node| !nodes.contains(&node.opposite())) {
                let (rank, cycle) = cycle(cycle_base, kind, nodes, losers);
                visit(rank, cycle, trace);
            }
            ANY_SIZE
        });
        let Some(base) = chain_base else { continue };
        for &assumed in &assumptions {
            trace.run(groups, assumed, rules, Until { contradiction: false, depth: ANY_SIZE });
            if trace.reached.contains(assumed.opposite().index()) {
                let rank =
                    Rank::new(base, trace.depth(assumed.opposite()), kind, assumed.candidate());
                visit(rank, ChainOrCycle::Chain(assumed), trace);
            }
        }
    }
}

fn cycle(base: u8, kind: usize, nodes: &[Node], losers: [CellSet; 9]) -> (Rank, ChainOrCycle) {
    let start = nodes.iter().map(|node| node.candidate()).min().unwrap_or(0);
    let rank = Rank::new(base, nodes.len() as u32, kind, start);
    (rank, ChainOrCycle::Cycle { nodes: nodes.to_vec(), losers })
}

fn shortest(groups: &Groups, spread: &mut Consequences, trace: &mut Trace) -> Best {
    spread.index(groups);
    let mut best = Best(None);
    for (kind, (rules, cycle_base, chain_base)) in KINDS.into_iter().enumerate() {
        let longest = best.longest_rival(cycle_base);
        if longest == 0 {
            break;
        }
        // What a cycle removes, a chain of at most two more nodes removes too.
        spread.follow(rules, longest + 2);
        let Some((size, assumed)) = spread.shortest_chain(longest + 2) else { continue };
        if let Some(base) = chain_base {
            best.offer(
                Rank::new(base, size, kind, assumed.candidate()),
                ChainOrCycle::Chain(assumed),
            );
        }
        let sizes = size - 2..=best.longest_rival(cycle_base);
        if sizes.is_empty() {
            continue;
        }
        cycles(
            groups,
            spread.cycle_starts(*sizes.end()),
            rules,
            sizes,
            trace,
            &mut |nodes, losers, _| {
                let (rank, cycle) = cycle(cycle_base, kind, nodes, losers);
                best.offer(rank, cycle);
                rank.size
            },
        );
    }
    best
}

fn deduction(
    groups: &Groups,
    Rank { rating, size, kind, .. }: Rank,
    shape: ChainOrCycle,
    trace: &mut Trace,
    notes: &mut Notes,
) -> Deduction {
    match shape {
        ChainOrCycle::Chain(assumed) => {
            notes.write(|| {
                trace.run(
                    groups,
                    assumed,
                    KINDS[kind].0,
                    Until { contradiction: false, depth: size },
                );
                words::chain(groups, trace, assumed)
            });
            Deduction {
                technique: Technique::Chain,
                rating,
                effect: groups.effect(assumed.opposite()),
            }
        }
        ChainOrCycle::Cycle { nodes, losers } => {
            notes.write(|| words::cycle(groups, &nodes, &losers));
            Deduction { technique: Technique::Cycle, rating, effect: Effect::Eliminate(losers) }
        }
    }
}

/// Takes a cycle's nodes, what it removes and its trace, and returns the largest size still wanted.
type CycleVisitor<'a> = &'a mut dyn FnMut(&[Node], [CellSet; 9], &Trace) -> u32;

/// Hands `found` the cycles through these `starts` that remove something.
fn cycles(
    groups: &Groups,
    starts: impl Iterator<Item = usize>,
    rules: Rules,
    sizes: RangeInclusive<u32>,
    trace: &mut Trace,
    found: CycleVisitor,
) {
    let ((shortest, mut longest), mut nodes) = (sizes.into_inner(), Vec::new());
    let partners_of = |candidate: usize| {
        let seats = &groups.entries[candidate].seats[rules.strong_seats()];
        seats.iter().filter_map(|&seat| groups.partner(seat))
    };
    let sees = |a: usize, b: usize| {
        let [a, b] = [a, b].map(|it| groups.entries[it].seats);
        rules.weak_seats().any(|seat| a[seat].group == b[seat].group)
    };
    let mut partners = Vec::new();
    for start in starts {
        partners.clear();
        partners.extend(partners_of(start));
        if partners.is_empty() {
            continue;
        }
        partners.sort_unstable();
        trace.run(
            groups,
            Node::new(start, true),
            rules,
            Until { contradiction: false, depth: longest },
        );
        for last in trace.on.iter().skip(1).map(|&on| usize::from(on)) {
            // The last candidate to be on sees a partner of the start, and is not its partner too.
            let seen = partners.iter().copied().filter(|&partner| sees(last, partner));
            let size = trace.depth(Node::new(last, true)) + 1;
            if size < shortest || seen.clone().all(|it| partners_of(last).any(|own| own == it)) {
                continue;
            }
            for off in seen.map(|partner| Node::new(partner, false)) {
                trace.ancestors(groups, Node::new(last, true), u32::MAX, &mut nodes);
                if size <= longest && !nodes.contains(&off) {
                    nodes.reverse();
                    nodes.push(off);
                    let losers = losers(groups, &nodes);
                    if losers != [0; 9] {
                        longest = found(&nodes, losers, trace);
                    }
                }
            }
        }
    }
}

impl Rank {
    fn new(base: u8, size: u32, kind: usize, start: usize) -> Self {
        Self { rating: rating_for(base, size), size, kind, start }
    }
}

struct Best(Option<(Rank, ChainOrCycle)>);

impl Best {
    fn offer(&mut self, rank: Rank, shape: ChainOrCycle) {
        if self.0.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.0 = Some((rank, shape));
        }
    }

    /// The greatest size at which something with this base rating might still win.
    fn longest_rival(&self, base: u8) -> u32 {
        let Some((best, _)) = &self.0 else { return ANY_SIZE };
        let might_win = |&size: &u32| (rating_for(base, size), size) <= (best.rating, best.size);
        (4..=ANY_SIZE).step_by(2).take_while(might_win).last().unwrap_or(0)
    }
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
