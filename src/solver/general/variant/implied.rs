//! Sums that follow from the cages, since each house of a 9x9 board adds up to 45.
//!
//! ```text
//! A A A B B B C C D      If the cages A, B and C add up to 40, the last cell of the row holds 5.
//!                 D      So the other cell of D holds D's sum less 5.
//! ```
//!
//! An *area* is some houses that share no cell. Of each cage that crosses its edge, the cells on
//! either side are enough to say what the area's sum demands. That helps if they are few.

use super::constraints::{Constraints, Requirement, Set, sum_of};
use crate::board::{CellList, Group, RuleSet, bits};

pub struct ImpliedSums<'a> {
    size: usize,
    /// The rows, the columns, the boxes or regions, and any others.
    houses: &'a [Group],
    cages: &'a [Group],
    cage_of: &'a [Option<u8>],
}

struct Area {
    cells: Set,
    /// For each cage, how many of its cells are in the area.
    inside: [u8; Set::CAPACITY],
    /// The cages with cells on both sides of its edge.
    crossing: Set,
    /// Its cells that count towards no cage's sum.
    uncaged: Vec<usize>,
    /// What its cells add up to, but for those of the cages that it holds whole.
    rest: i32,
}

impl<'a> ImpliedSums<'a> {
    /// `groups` are those of the `rules`, which must have cages.
    pub fn new(size: usize, rules: &'a RuleSet, groups: &'a [Group]) -> Self {
        let (houses, cages) = groups.split_at(groups.len() - rules.sums.len());
        Self { size, houses, cages, cage_of: &rules.cages }
    }

    /// Those that a person would use, and that finish most published puzzles without a guess: of each
    /// house, and of all rows or columns up to each one.
    pub fn add_easy(&self, constraints: &mut Constraints) {
        const MOST_CELLS: usize = 3;
        for (first, house) in self.houses.iter().enumerate() {
            let is_first_line = first == 0 || first == self.size;
            let later = &self.houses[first + 1..][..if is_first_line { self.size - 2 } else { 0 }];
            self.add_growing([house].into_iter().chain(later), MOST_CELLS, constraints);
        }
    }

    /// Those of any run of rows or columns, and of any two boxes that a cage joins.
    pub fn add_all(&self, constraints: &mut Constraints) {
        const MOST_CELLS: usize = 6;
        let (lines, others) = self.houses.split_at(2 * self.size);
        for lines in lines.chunks(self.size) {
            for first in 0..self.size {
                self.add_growing(&lines[first..], MOST_CELLS, constraints);
            }
        }
        for (first, house) in others.iter().enumerate() {
            self.add_growing([house], MOST_CELLS, constraints);
            let has_cage = |cage: Option<u8>| {
                cage.is_some() && house.cells.indices().any(|it| self.cage_of[it] == cage)
            };
            for other in others[..self.size].iter().skip(first + 1) {
                if other.cells.indices().any(|cell| has_cage(self.cage_of[cell])) {
                    self.add_growing([house, other], MOST_CELLS, constraints);
                }
            }
        }
    }

    /// Adds the sums of the first house, then those of the first two, and so on.
    fn add_growing(
        &self,
        houses: impl IntoIterator<Item = &'a Group>,
        most_cells: usize,
        constraints: &mut Constraints,
    ) {
        let (cells, crossing, uncaged) = Default::default();
        let mut area = Area { cells, inside: [0; _], crossing, uncaged, rest: 0 };
        for house in houses {
            self.grow(&mut area, house);
            self.add_sums(&area, most_cells, constraints);
        }
    }

    fn grow(&self, area: &mut Area, house: &Group) {
        area.rest += (self.size * (self.size + 1) / 2) as i32;
        for cell in house.cells.indices() {
            area.cells.insert(cell);
            let with_sum = |cage| Some((cage, sum_of(&self.cages[cage])?));
            let Some((cage, sum)) = self.cage_of[cell].map(usize::from).and_then(with_sum) else {
                area.uncaged.push(cell);
                continue;
            };
            area.inside[cage] += 1;
            let is_whole = usize::from(area.inside[cage]) == self.cages[cage].cells.len();
            area.crossing.remove(cage);
            area.crossing.insert_if(cage, !is_whole);
            area.rest -= if is_whole { sum } else { 0 };
        }
    }

    /// Takes the inner side of every crossing cage, then the outer, and then whichever is smaller.
    fn add_sums(&self, area: &Area, most_cells: usize, constraints: &mut Constraints) {
        let sides = |cage: usize| {
            let inside = usize::from(area.inside[cage]);
            (inside, self.cages[cage].cells.len() - inside)
        };
        let [mut inner, mut outer, mut least] = [area.uncaged.len(); 3];
        for (inside, outside) in bits(area.crossing).map(sides) {
            (inner, outer, least) = (inner + inside, outer + outside, least + inside.min(outside));
        }
        if inner <= most_cells {
            self.add_sum(area, &|_| true, constraints);
        }
        if outer <= most_cells {
            self.add_sum(area, &|_| false, constraints);
        }
        if least <= most_cells && least < inner.min(outer) {
            self.add_sum(area, &|cage| sides(cage).0 <= sides(cage).1, constraints);
        }
    }

    fn add_sum(
        &self,
        area: &Area,
        takes_inside: &dyn Fn(usize) -> bool,
        constraints: &mut Constraints,
    ) {
        let mut added = CellList::from_iter(area.uncaged.iter().copied());
        let (mut subtracted, mut total) = (CellList::default(), area.rest);
        for cage in bits(area.crossing) {
            let (group, is_inside) = (&self.cages[cage], takes_inside(cage));
            let side = group.cells.indices().filter(|&cell| area.cells.contains(cell) == is_inside);
            if is_inside {
                side.for_each(|cell| added.push(cell));
            } else {
                // The cells inside add up to the cage's sum, less those outside.
                side.for_each(|cell| subtracted.push(cell));
                total -= sum_of(group).expect("only cages with sums cross");
            }
        }
        if added.is_empty() {
            (added, subtracted, total) = (subtracted, added, -total);
        }
        let cells = CellList::from_iter(added.indices().chain(subtracted.indices()));
        let requirement = match subtracted.is_empty() && constraints.all_differ(&cells) {
            true => Requirement::Cage(total),
            false => Requirement::Balance { added: added.len(), total },
        };
        if (!cells.is_empty() || total != 0) && !constraints.has(&cells, requirement) {
            constraints.add(cells, requirement);
        }
    }
}
