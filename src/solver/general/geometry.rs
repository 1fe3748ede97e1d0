//! A board's houses as tables, so that no search divides.

use crate::board::{RuleSet, Shape};

/// A house, and a cell's place in it.
pub type Membership = (u8, u8);

pub struct Geometry {
    pub shape: Shape,
    /// The cells of one house after another.
    pub houses: Vec<u16>,
    /// Each cell's row, its column, and its box or region.
    pub houses_of: Vec<[Membership; 3]>,
    /// Each cell's diagonals and windows. It is empty if the board has none.
    pub further_houses_of: Vec<Vec<Membership>>,
}

impl Geometry {
    pub fn new(shape: Shape) -> Self {
        let cells = |house| (0..shape.size()).map(move |place| shape.cell_at(house, place) as u16);
        Self::of_houses(shape, (0..3 * shape.size()).flat_map(cells).collect())
    }

    /// The `rules` must have no cages.
    pub fn of_variant(shape: Shape, rules: &RuleSet) -> Self {
        let groups = rules.groups(shape);
        let cells = groups.iter().flat_map(|group| &*group.cells);
        Self::of_houses(shape, cells.map(|&cell| u16::from(cell)).collect())
    }

    fn of_houses(shape: Shape, houses: Vec<u16>) -> Self {
        let (mut houses_of, mut further_houses_of) = (vec![[(0, 0); 3]; shape.cells()], Vec::new());
        for (house, cells) in (0..).zip(houses.chunks(shape.size())) {
            let family = usize::from(house) / shape.size();
            for (place, &cell) in (0..).zip(cells) {
                if let Some(membership) = houses_of[usize::from(cell)].get_mut(family) {
                    *membership = (house, place);
                } else {
                    further_houses_of.resize(shape.cells(), Vec::new());
                    further_houses_of[usize::from(cell)].push((house, place));
                }
            }
        }
        Self { shape, houses, houses_of, further_houses_of }
    }
}
