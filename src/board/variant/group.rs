use crate::board::Shape;

/// Cells whose digits must differ.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub kind: GroupKind,
    pub cells: CellList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// A row, a column or a box.
    House,
    Region,
    Diagonal,
    Window,
    /// With what its digits add up to, if that is given.
    Cage(Option<u32>),
}

/// A few cells of a board with rules, each by its index in row order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellList {
    cells: [u8; Shape::MAX_VARIANT_SIZE],
    length: u8,
}

impl CellList {
    /// There must be room for it.
    #[inline]
    pub fn push(&mut self, cell: usize) {
        self.cells[usize::from(self.length)] = cell as u8;
        self.length += 1;
    }

    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = usize> + Clone {
        self.iter().map(|&cell| cell.into())
    }
}

impl std::ops::Deref for CellList {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.cells[..self.length.into()]
    }
}

impl FromIterator<usize> for CellList {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut list = Self::default();
        cells.into_iter().for_each(|cell| list.push(cell));
        list
    }
}
