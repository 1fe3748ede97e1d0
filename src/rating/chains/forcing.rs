//! Forcing chains: every candidate of a cell or a house implies one node, by a simple chain.
//!
//! A branch has no side branches, so its size is a distance, which sets of candidates give in bulk.

use std::ops::Range;

use super::cases::{self, Argument, Conclusion};
use super::groups::{Groups, Node};
use crate::board::WideSet;
use crate::rating::position::GROUPS;

/// The candidates that are off, and those that are on.
type Nodes<const WORDS: usize> = [WideSet<WORDS>; 2];

/// What each candidate implies by simple chains.
#[derive(Default)]
pub struct Links {
    /// Nearly every position fits the narrow sets, which are three times as fast.
    narrow: Forcing<4>,
    wide: Forcing<12>,
}

impl Links {
    /// Offers each forcing chain in scan order: its size, its argument, its group and what it proves.
    pub fn forcing_chains(
        &mut self,
        groups: &Groups,
        offer: impl FnMut(u32, Argument, usize, Node),
    ) {
        match groups.len() {
            ..=256 => self.narrow.index(groups).forcing_chains(groups, offer),
            _ => self.wide.index(groups).forcing_chains(groups, offer),
        }
    }

    /// The first of the smallest forcing chains.
    pub fn smallest_forcing_chain(&mut self, groups: &Groups) -> Option<Conclusion> {
        let mut best: Option<Conclusion> = None;
        self.forcing_chains(groups, |size, argument, group, proved| {
            if best.as_ref().is_none_or(|it| (size, argument) < (it.size, it.argument)) {
                best = Some(Conclusion::of_group(groups, size, argument, group, proved));
            }
        });
        best
    }

    /// The candidates that a simple chain removes or, `with_forcing`, any forcing chain.
    pub fn losers(&mut self, groups: &Groups, with_forcing: bool) -> Vec<usize> {
        match groups.len() {
            ..=256 => self.narrow.index(groups).losers(groups, with_forcing),
            _ => self.wide.index(groups).losers(groups, with_forcing),
        }
    }
}

#[derive(Default)]
struct Forcing<const WORDS: usize> {
    in_group: Vec<WideSet<WORDS>>,
    /// What each candidate turns off when it is on.
    weak: Vec<WideSet<WORDS>>,
    /// What it turns on when it is off.
    strong: Vec<WideSet<WORDS>>,
    /// What it turns on, in two links, when it is on.
    next: Vec<WideSet<WORDS>>,
    /// What a candidate implies after each further two links.
    levels: Vec<Nodes<WORDS>>,
    /// Each candidate's part of `levels`.
    levels_of: Vec<Range<usize>>,
}

impl<const WORDS: usize> Forcing<WORDS> {
    fn index(&mut self, groups: &Groups) -> &Self {
        self.link(groups);
        self.follow();
        self
    }

    fn implied(&self, case: usize) -> Nodes<WORDS> {
        self.levels[self.levels_of[case].end - 1]
    }

    fn losers(&self, groups: &Groups, with_forcing: bool) -> Vec<usize> {
        let mut lost = WideSet::<WORDS>::EMPTY;
        for candidate in (0..groups.len()).filter(|&it| self.implied(it)[0].contains(it)) {
            lost.insert(candidate);
        }
        for group in (0..GROUPS).filter(|_| with_forcing) {
            let off = groups.all_of(group).map(|case| self.implied(case)[0]);
            lost |= off.reduce(|a, b| a & b).unwrap_or_default();
        }
        let mut losers = Vec::new();
        lost.for_each(|loser| losers.push(loser));
        losers
    }

    fn forcing_chains(&self, groups: &Groups, mut offer: impl FnMut(u32, Argument, usize, Node)) {
        // The scale's own quirk: no house starts in a cell with two candidates.
        let starts = groups.entries.iter().filter(|entry| !groups.has_partner(entry.seats[0]));
        for (argument, group) in starts.flat_map(|entry| cases::groups_tried_at(groups, entry)) {
            let cases = groups.all_of(group);
            let implied = cases.clone().map(|case| self.implied(case));
            let common = implied.reduce(|a, b| [a[0] & b[0], a[1] & b[1]]).unwrap_or_default();
            for is_on in [true, false] {
                common[usize::from(is_on)].for_each(|candidate| {
                    let proved = Node::new(candidate, is_on);
                    let size = cases.clone().map(|case| self.size(case, proved)).sum();
                    offer(size, argument, group, proved);
                });
            }
        }
    }

    fn link(&mut self, groups: &Groups) {
        self.in_group.clear();
        self.in_group.resize(GROUPS, WideSet::EMPTY);
        for (candidate, entry) in groups.entries.iter().enumerate() {
            for seat in entry.seats {
                self.in_group[usize::from(seat.group)].insert(candidate);
            }
        }
        self.weak.clear();
        self.strong.clear();
        let mut with_a_partner = WideSet::<WORDS>::EMPTY;
        for (candidate, entry) in groups.entries.iter().enumerate() {
            let (mut weak, mut strong) = (WideSet::EMPTY, WideSet::EMPTY);
            for seat in entry.seats {
                let group = self.in_group[usize::from(seat.group)];
                weak |= group;
                strong |= std::hint::select_unpredictable(
                    groups.has_partner(seat),
                    group,
                    WideSet::EMPTY,
                );
            }
            weak.remove(candidate);
            strong.remove(candidate);
            if !strong.is_empty() {
                with_a_partner.insert(candidate);
            }
            self.weak.push(weak);
            self.strong.push(strong);
        }
        self.next.clear();
        self.next.extend(self.weak.iter().map(|&weak| {
            let mut next = WideSet::EMPTY;
            (weak & with_a_partner).for_each(|off| next |= self.strong[off]);
            next
        }));
    }

    /// A breadth-first search from each candidate.
    fn follow(&mut self) {
        self.levels.clear();
        self.levels_of.clear();
        for candidate in 0..self.weak.len() {
            let (start, mut newest) = (self.levels.len(), WideSet::EMPTY);
            let (mut off, mut on) = (WideSet::EMPTY, WideSet::EMPTY);
            newest.insert(candidate);
            while !newest.is_empty() {
                let mut next = WideSet::EMPTY;
                on |= newest;
                newest.for_each(|it| {
                    off |= self.weak[it];
                    next |= self.next[it];
                });
                self.levels.push([off, on]);
                newest = next.without(on);
            }
            self.levels_of.push(start..self.levels.len());
        }
    }

    /// The nodes from `case` to `node`, which it must imply.
    fn size(&self, case: usize, node: Node) -> u32 {
        let levels = self.levels[self.levels_of[case].clone()].iter();
        let before = levels.filter(|it| !it[usize::from(node.is_on())].contains(node.candidate()));
        2 * before.count() as u32 + 2 - u32::from(node.is_on())
    }
}
