//! All that each assumption might imply in a nested chain, without the order or the size of the links.
//!
//! That is far quicker to find than a trace, and shows which few traces are worth making. It also
//! carries over from step to step: what followed from an assumption still does with fewer candidates.

use super::forcing::Links;
use super::groups::{Groups, Node};
use super::nesting::Nesting;
use super::trace::Nodes;
use crate::board::CELLS;
use crate::cancel::Cancel;
use crate::rating::grid::{CellDigit, FIRST_COLUMN, HOUSES, members};
use crate::rating::position::{
    BOX, COLUMN, Contradiction, GROUPS, Position, ROW, house_group, is_single, occupant, seats_of,
};

/// What is left once a candidate is placed, and nothing more follows.
type Outcome = Result<Position, Contradiction>;

#[derive(Default)]
pub struct Bounds {
    /// The position of the latest search.
    base: Option<Position>,
    /// For each nesting, the latest outcome of each of the 729 candidates.
    known: [Vec<Option<Box<Outcome>>>; 4],
    closer: Closer,
}

/// Follows a position to its end.
#[derive(Default)]
struct Closer {
    groups: Groups,
    links: Links,
}

impl Bounds {
    /// For each node of a settled `position`, what it might imply. `None` allows a contradiction.
    pub fn of(
        &mut self,
        groups: &Groups,
        position: &Position,
        nesting: Nesting,
        cancel: &Cancel,
    ) -> Vec<Option<Nodes>> {
        // The outcomes hold for any position whose candidates are all among the last one's.
        let is_later = |base: &Position| missing(position, base).next().is_none();
        if !self.base.replace(position.clone()).as_ref().is_some_and(is_later) {
            self.known = Default::default();
        }
        let mut bounds = vec![None; 2 * groups.len()];
        for (number, entry) in groups.entries.iter().enumerate() {
            let outcome = self.outcome(position, entry.candidate, nesting, cancel);
            bounds[Node::new(number, true).index()] =
                outcome.as_ref().ok().map(|it| nodes_in(groups, it));
            if cancel.check().is_err() {
                // An outcome that was cut short must not be built on.
                self.base = None;
                return vec![Some(Nodes::EMPTY); bounds.len()];
            }
        }
        // Each rival that is on turns a candidate off, so it implies at least as much.
        for (number, entry) in groups.entries.iter().enumerate() {
            let rivals = entry.seats.iter().flat_map(|seat| groups.all_of(seat.group.into()));
            let implied = rivals
                .filter(|&it| it != number)
                .filter_map(|it| bounds[Node::new(it, true).index()]);
            bounds[Node::new(number, false).index()] = implied.reduce(|a, b| a & b);
        }
        bounds
    }

    fn outcome(
        &mut self,
        position: &Position,
        candidate: CellDigit,
        nesting: Nesting,
        cancel: &Cancel,
    ) -> &Outcome {
        let index = 9 * usize::from(candidate.cell) + usize::from(candidate.digit);
        let (weaker, known) = self.known.split_at_mut(nesting as usize);
        let start = match weaker.last().and_then(|it| it.get(index)?.as_deref()) {
            Some(Err(Contradiction)) => return &Err(Contradiction),
            Some(Ok(weaker)) => Some(weaker),
            None => None,
        };
        known[0].resize(9 * CELLS, None);
        let is_new = known[0][index].is_none();
        let outcome = known[0][index].get_or_insert_with(|| {
            let mut trial = position.clone();
            Box::new(trial.assume(candidate).map(|()| trial))
        });
        if let Ok(trial) = &mut **outcome {
            let gone = [position].into_iter().chain(start).flat_map(|later| missing(trial, later));
            let gone = Vec::from_iter(gone);
            if (is_new || !gone.is_empty())
                && trial
                    .deny(gone)
                    .and_then(|()| self.closer.close(trial, nesting, cancel))
                    .is_err()
            {
                **outcome = Err(Contradiction);
            }
        }
        outcome
    }
}

/// The candidates of `position` that `other` lacks.
fn missing(position: &Position, other: &Position) -> impl Iterator<Item = CellDigit> {
    let digits = |cell: usize| members(position.seats[cell] & !other.seats[cell]);
    (0..CELLS).flat_map(move |cell| digits(cell).map(move |digit| CellDigit::new(cell, digit)))
}

/// The nodes that hold in `outcome`.
fn nodes_in(groups: &Groups, outcome: &Position) -> Nodes {
    let mut nodes = Nodes::EMPTY;
    for (number, entry) in groups.entries.iter().enumerate() {
        if !outcome.is_open(entry.candidate) {
            nodes.insert(Node::new(number, outcome.has(entry.candidate)).index());
        }
    }
    nodes
}

impl Closer {
    /// Chains find all that pairs and X-wings do, and forcing chains all that locked candidates do.
    fn close(
        &mut self,
        position: &mut Position,
        nesting: Nesting,
        cancel: &Cancel,
    ) -> Result<(), Contradiction> {
        while cancel.check().is_ok() {
            let mut losers = locked_losers(position);
            if losers.is_empty() {
                self.groups.index_branch(&position.seats);
                let numbers = self.links.losers(&self.groups, nesting >= Nesting::Forcing);
                losers.extend(numbers.into_iter().map(|it| self.groups.entries[it].candidate));
            }
            if losers.is_empty() && nesting >= Nesting::Dynamic {
                losers = self.dynamic_losers(position, None, cancel);
            }
            if losers.is_empty() && nesting >= Nesting::Nested {
                losers = self.dynamic_losers(position, Some(Nesting::Simple), cancel);
            }
            if losers.is_empty() {
                break;
            }
            position.deny(losers)?;
        }
        Ok(())
    }

    /// The candidates that go in the trial of every candidate of some group.
    fn dynamic_losers(
        &mut self,
        position: &Position,
        nesting: Option<Nesting>,
        cancel: &Cancel,
    ) -> Vec<CellDigit> {
        let mut survivors = vec![[0; CELLS]; GROUPS];
        for candidate in position.open_candidates() {
            let mut trial = position.clone();
            if trial.assume(candidate).is_err()
                || nesting.is_some_and(|it| self.close(&mut trial, it, cancel).is_err())
            {
                continue;
            }
            for seat in seats_of(candidate) {
                let survivors = survivors[usize::from(seat.group)].iter_mut();
                survivors.zip(trial.seats).for_each(|(all, digits)| *all |= digits);
            }
        }
        let mut kept = position.clone();
        for (survivors, _) in
            survivors.iter().zip(position.seats).filter(|&(_, seats)| !is_single(seats))
        {
            kept.seats.iter_mut().zip(survivors).for_each(|(kept, digits)| *kept &= digits);
        }
        missing(position, &kept).collect()
    }
}

/// The candidates that a digit's places in a box rule out in a line, or those in a line in a box.
fn locked_losers(position: &Position) -> Vec<CellDigit> {
    let mut losers = Vec::new();
    for house in 0..HOUSES {
        for group in (0..9).map(|digit| house_group(house, digit)) {
            let seats = position.seats[group];
            // Two places make a chain, so only a triad with three is needed here.
            let crossing = match (seats, house < FIRST_COLUMN) {
                (0o007 | 0o070 | 0o700, true) => ROW,
                (0o111 | 0o222 | 0o444, true) => COLUMN,
                (0o007 | 0o070 | 0o700, false) => BOX,
                _ => continue,
            };
            let cover =
                seats_of(occupant(group, seats.trailing_zeros() as usize))[crossing].group.into();
            let is_outside =
                |it: &CellDigit| seats_of(*it).iter().all(|seat| usize::from(seat.group) != group);
            losers.extend(
                members(position.seats[cover]).map(|it| occupant(cover, it)).filter(is_outside),
            );
        }
    }
    losers
}
