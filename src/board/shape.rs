//! The size of a board, and how its boxes lie.

use std::fmt;

/// The shape of a board, which is that of its boxes. It displays as, for instance, `6x6`.
///
/// ```
/// use ninefold::Shape;
///
/// assert_eq!(Shape::of_size(6), Shape::with_boxes(2, 3));
/// assert_eq!(Shape::of_size(7), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// A set of digits: bit `d - 1` stands for `d`.
pub(crate) type Digits = u32;

impl Shape {
    /// 9x9, with boxes of 3x3.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };
    pub(crate) const MAX_SIZE: usize = 25;
    pub(crate) const MAX_VARIANT_SIZE: usize = 16;

    /// The usual shape with so many rows: its boxes are as near square as can be, and wider than
    /// tall. There is none above 25, or for a prime.
    pub fn of_size(size: usize) -> Option<Self> {
        let rows =
            (2..=size.min(Self::MAX_SIZE).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
        Self::with_boxes(rows, size / rows)
    }

    /// Like [`Self::of_size`], but 5, 7, 11 and 13 have a shape too. It has no boxes, so it is only for
    /// puzzles with [regions](crate::Rules).
    pub fn for_regions(size: usize) -> Option<Self> {
        Self::of_size(size)
            .or((4..=Self::MAX_VARIANT_SIZE).contains(&size).then(|| Self::without_boxes(size)))
    }

    /// A shape for jigsaws, whose boxes are whole rows and so add no rule.
    pub(crate) fn without_boxes(size: usize) -> Self {
        Self { box_rows: 1, box_columns: size as u8 }
    }

    /// The shape whose boxes have so many rows and columns: at least 2 of each, and 25 cells at most.
    pub fn with_boxes(rows: usize, columns: usize) -> Option<Self> {
        let fits = rows >= 2 && columns >= 2 && rows.saturating_mul(columns) <= Self::MAX_SIZE;
        fits.then_some(Self { box_rows: rows as u8, box_columns: columns as u8 })
    }

    /// The usual shape with so many cells in all.
    pub(crate) fn of_cells(cells: usize) -> Option<Self> {
        Self::of_size(cells.isqrt()).filter(|shape| shape.cells() == cells)
    }

    /// The number of rows, of columns, and of digits.
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The rows of one box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The columns of one box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    pub(crate) const fn cells(self) -> usize {
        self.size() * self.size()
    }

    /// For instance `2x3`.
    pub(crate) fn boxes(self) -> String {
        format!("{}x{}", self.box_rows(), self.box_columns())
    }

    pub(crate) const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// Only then does transposing keep the shape.
    pub(crate) const fn has_square_boxes(self) -> bool {
        self.box_rows == self.box_columns
    }

    pub(crate) const fn all_digits(self) -> Digits {
        (1 << self.size()) - 1
    }

    /// A cell's row, column and box, numbered together from 0.
    pub(crate) const fn houses_of(self, cell: usize) -> [usize; 3] {
        let (size, row, column) = (self.size(), cell / self.size(), cell % self.size());
        let first_box_of_band = row - row % self.box_rows();
        [row, size + column, 2 * size + first_box_of_band + column / self.box_columns()]
    }

    /// The cell at one of the places of a house, which are in row order.
    pub(crate) const fn cell_at(self, house: usize, place: usize) -> usize {
        let (size, number) = (self.size(), house % self.size());
        let (rows, columns) = (self.box_rows(), self.box_columns());
        match house / size {
            0 => number * size + place,
            1 => place * size + number,
            _ => {
                let (top, left) = (number - number % rows, number % rows * columns);
                (top + place / columns) * size + left + place % columns
            }
        }
    }

    /// The cells that share a side with this one.
    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (size, column) = (self.size(), cell % self.size());
        let sides = [
            cell.checked_sub(size),
            (column > 0).then(|| cell - 1),
            (column + 1 < size).then_some(cell + 1),
            (cell + size < self.cells()).then_some(cell + size),
        ];
        sides.into_iter().flatten()
    }

    /// The cells that can be reached from `start` through neighbours with its label.
    pub(crate) fn patch_at<T: PartialEq>(self, start: usize, labels: &[T]) -> Vec<usize> {
        let (mut patch, mut next) = (vec![start], 0);
        while let Some(&cell) = patch.get(next) {
            for other in self.neighbours(cell).filter(|&other| labels[other] == labels[start]) {
                patch.extend((!patch.contains(&other)).then_some(other));
            }
            next += 1;
        }
        patch
    }

    /// For instance `r1c2`.
    pub(crate) fn cell_name(self, cell: usize) -> String {
        let mut name = String::new();
        self.push_cell_name(cell, &mut name);
        name
    }

    /// Adds [`Self::cell_name`] to `text`, for where a row names dozens.
    pub(crate) fn push_cell_name(self, cell: usize, text: &mut String) {
        for (letter, index) in [('r', cell / self.size()), ('c', cell % self.size())] {
            text.push(letter);
            text.push_str(itoa::Buffer::new().format(index as u8 + 1));
        }
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{0}x{0}", self.size()))
    }
}

/// Every shape, with its boxes lying either way.
#[cfg(test)]
pub(crate) fn all_shapes() -> impl Iterator<Item = Shape> {
    (2..=12).flat_map(|rows| (2..=12).filter_map(move |columns| Shape::with_boxes(rows, columns)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_near_square_and_wider_than_tall() {
        let boxes = |size| Shape::of_size(size).map(|it| (it.box_rows(), it.box_columns()));
        let expected = [Some((2, 2)), Some((2, 4)), Some((3, 4)), Some((4, 6)), None, None, None];
        assert_eq!([4, 8, 12, 24, 3, 11, 26].map(boxes), expected);
    }

    #[test]
    fn each_cell_stands_once_in_each_of_its_houses() {
        for shape in all_shapes() {
            for cell in 0..shape.cells() {
                for house in shape.houses_of(cell) {
                    let places = (0..shape.size()).filter(|&at| shape.cell_at(house, at) == cell);
                    assert_eq!(places.count(), 1, "{shape:?}");
                }
            }
        }
    }
}
