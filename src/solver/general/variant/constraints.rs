//! What the search must obey: the groups of the rules, and what follows from them.

use crate::board::{CellList, Group, GroupKind, WideSet};

/// Of cells or of constraints. A board with rules has up to 256 of each.
pub type Set = WideSet<4>;

#[derive(Clone, Copy)]
pub struct Constraint {
    pub cells: CellList,
    pub requirement: Requirement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    /// Each digit comes once.
    House,
    /// The digits differ, and add up to this.
    Cage(i32),
    /// The digits of the first `added` cells, less those of the others, make `total`. They may repeat.
    Balance { added: usize, total: i32 },
}

#[derive(Default)]
pub struct Constraints {
    pub all: Vec<Constraint>,
    /// For each cell, the constraints that have it.
    pub of_cell: Vec<Set>,
    /// For each cell, those whose digits differ from its own.
    pub peers: Vec<Set>,
}

impl Constraints {
    pub fn reset(&mut self, cells: usize, groups: &[Group]) {
        self.all.clear();
        for sets in [&mut self.of_cell, &mut self.peers] {
            sets.clear();
            sets.resize(cells, Set::default());
        }
        for group @ &Group { kind, cells } in groups {
            let members = Set::from_iter(cells.indices());
            cells.indices().for_each(|cell| self.peers[cell] |= members);
            match (kind, sum_of(group)) {
                // The search fills in a cage of one cell before it starts.
                (_, Some(sum)) if cells.len() > 1 => self.add(cells, Requirement::Cage(sum)),
                (GroupKind::Cage(_), _) => {}
                _ => self.add(cells, Requirement::House),
            }
        }
        self.peers.iter_mut().enumerate().for_each(|(cell, peers)| peers.remove(cell));
    }

    /// The rules themselves always have room. What follows from them is left out if there is none.
    pub fn add(&mut self, cells: CellList, requirement: Requirement) {
        if self.all.len() < Set::CAPACITY {
            cells.indices().for_each(|cell| self.of_cell[cell].insert(self.all.len()));
            self.all.push(Constraint { cells, requirement });
        }
    }

    /// Whether it makes this requirement of just these cells. Those of a balance must be in the same order.
    pub fn has(&self, cells: &CellList, requirement: Requirement) -> bool {
        let shared =
            cells.indices().fold(Set::below(self.all.len()), |all, it| all & self.of_cell[it]);
        crate::board::bits(shared).map(|index| &self.all[index]).any(|other| {
            let is_cage =
                matches!(requirement, Requirement::Cage(_)) && other.cells.len() == cells.len();
            other.requirement == requirement && (is_cage || other.cells == *cells)
        })
    }

    pub fn all_differ(&self, cells: &CellList) -> bool {
        cells.indices().enumerate().all(|(place, cell)| {
            cells.indices().take(place).all(|earlier| self.peers[cell].contains(earlier))
        })
    }
}

/// A sum that no cage can reach is cut down to another such, so that adding sums cannot overflow.
pub fn sum_of(group: &Group) -> Option<i32> {
    if let GroupKind::Cage(Some(sum)) = group.kind { Some(sum.min(1000) as i32) } else { None }
}
