//! A shape's houses as tables, so that no search divides.

use crate::board::Shape;

pub struct Geometry {
    pub shape: Shape,
    /// The cells of one house after another.
    pub houses: Vec<u16>,
    /// Each cell's row, column and box, each with the cell's place in it.
    pub houses_of: Vec<[(u8, u8); 3]>,
}

impl Geometry {
    pub fn new(shape: Shape) -> Self {
        let (size, mut houses) = (shape.size(), Vec::new());
        let mut houses_of = vec![[(0, 0); 3]; shape.cells()];
        for house in 0..3 * size {
            for place in 0..size {
                let cell = shape.cell_at(house, place);
                houses.push(cell as u16);
                houses_of[cell][house / size] = (house as u8, place as u8);
            }
        }
        Self { shape, houses, houses_of }
    }
}
