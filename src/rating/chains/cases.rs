//! Arguments with several branches, and the order in which groups are tried as their cases.

use super::groups::{Entry, Groups, Node};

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

impl Conclusion {
    /// Every candidate of `group` implies `proved`.
    pub fn of_group(
        groups: &Groups,
        size: u32,
        argument: Argument,
        group: usize,
        proved: Node,
    ) -> Self {
        let branches = groups.all_of(group).map(|case| (Node::new(case, true), proved)).collect();
        Self { size, argument, branches, proved }
    }

    /// The cell or the house whose candidates are its cases, if they are.
    pub fn group(&self, groups: &Groups) -> Option<usize> {
        let cases = self.branches.iter().map(|(case, _)| case.candidate());
        let seats = groups.entries[self.branches[0].0.candidate()].seats;
        seats
            .iter()
            .map(|seat| usize::from(seat.group))
            .find(|&it| groups.all_of(it).eq(cases.clone()))
    }
}

/// A house is tried at its first candidate, and a cell at its last.
pub fn groups_tried_at(groups: &Groups, entry: &Entry) -> impl Iterator<Item = (Argument, usize)> {
    let [cell, houses @ ..] = entry.seats;
    let all_seats = |group: u16| groups.seats[usize::from(group)];
    let houses = houses.into_iter().filter(move |it| all_seats(it.group) & (it.bit - 1) == 0);
    let cell = Some(cell).filter(|it| all_seats(it.group) < 2 * it.bit);
    let houses = houses.map(|it| (Argument::House, it.group.into()));
    houses.chain(cell.map(|it| (Argument::Cell, it.group.into())))
}
