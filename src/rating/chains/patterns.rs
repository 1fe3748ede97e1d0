//! The patterns that a stalled branch tries: locked candidates, pairs and X-wings.
//!
//! Each is one or two *base* groups whose remaining candidates all lie in as many *cover* groups.
//! The covers then have no room for any other candidate.

use std::ops::Range;

use super::groups::{Groups, Node};
use crate::board::CELLS;
use crate::rating::Technique;
use crate::rating::grid::{FIRST_COLUMN, FIRST_ROW, HOUSES, Nine};
use crate::rating::position::{BOX, CELL, COLUMN, GROUPS, ROW, house_group, is_single};

const BOXES: Range<usize> = house_group(0, 0)..house_group(FIRST_COLUMN, 0);
const COLUMNS: Range<usize> = BOXES.end..house_group(FIRST_ROW, 0);
const ROWS: Range<usize> = COLUMNS.end..house_group(HOUSES, 0);

/// Where to look for bases, and the seat of their covers.
type Direction = (Range<usize>, usize);

const SEARCHES: [(Technique, &[Direction]); 4] = [
    (Technique::Pointing, &[(BOXES, COLUMN), (BOXES, ROW), (COLUMNS, BOX), (ROWS, BOX)]),
    (Technique::HiddenPair, &[(BOXES, CELL), (COLUMNS, CELL), (ROWS, CELL)]),
    (Technique::NakedPair, &[(0..CELLS, BOX), (0..CELLS, COLUMN), (0..CELLS, ROW)]),
    (Technique::XWing, &[(COLUMNS, ROW), (ROWS, COLUMN)]),
];

/// What a pattern needs to be off.
#[derive(Clone, Copy)]
pub struct Premises {
    pub technique: Technique,
    /// Each base group, with the seats outside the covers.
    pub bases: [(usize, Nine); 2],
}

impl Premises {
    pub fn off(self, groups: &Groups) -> impl Iterator<Item = Node> {
        let candidates =
            self.bases.into_iter().flat_map(|(group, seats)| groups.occupants(group, seats));
        candidates.map(|candidate| Node::new(candidate, false))
    }
}

/// Offers each pattern with the candidates that it turns off, until a kind of them has been taken.
pub fn find(
    groups: &Groups,
    left: &[Nine; GROUPS],
    take: &mut dyn FnMut(Premises, &[usize]) -> bool,
) {
    let (mut pairs, mut losers) = (Vec::new(), Vec::new());
    for (technique, directions) in SEARCHES {
        let mut is_taken = false;
        for (bases, seat) in directions {
            let group_of = |candidate: usize, seat: usize| {
                usize::from(groups.entries[candidate].seats[seat].group)
            };
            let mut offer = |bases: [usize; 2], covers: &[usize]| {
                let is_in_base = |candidate: usize| {
                    (0..4).any(|seat| bases.contains(&group_of(candidate, seat)))
                };
                losers.clear();
                for &cover in covers {
                    losers
                        .extend(groups.occupants(cover, left[cover]).filter(|&it| !is_in_base(it)));
                }
                if !losers.is_empty() {
                    let outside = |base: usize| {
                        let others = groups
                            .all_of(base)
                            .filter(|&it| !covers.contains(&group_of(it, *seat)));
                        let seats = others.flat_map(|it| groups.entries[it].seats);
                        (
                            base,
                            seats.filter(|it| usize::from(it.group) == base).map(|it| it.bit).sum(),
                        )
                    };
                    is_taken |= take(Premises { technique, bases: bases.map(outside) }, &losers);
                }
            };
            pairs.clear();
            for base in bases.clone().filter(|&base| left[base] & left[base].wrapping_sub(1) != 0) {
                let mut covers = groups.occupants(base, left[base]).map(|it| group_of(it, *seat));
                if technique == Technique::Pointing {
                    let first = covers.next().expect("the base has two candidates");
                    if left[base] != groups.seats[base] && covers.all(|cover| cover == first) {
                        offer([base; 2], &[first]);
                    }
                } else if is_single(left[base] & (left[base] - 1)) {
                    let covers =
                        [(); 2].map(|()| covers.next().expect("the base has two candidates"));
                    for &(other, _) in pairs.iter().filter(|(_, same)| *same == covers) {
                        offer([other, base], &covers);
                    }
                    pairs.push((base, covers));
                }
            }
        }
        if is_taken {
            return;
        }
    }
}
