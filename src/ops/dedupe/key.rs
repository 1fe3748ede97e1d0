//! Boards packed into few bytes: 34 for a 9x9, and 418 for a 25x25.

use crate::board::{BoardKind, BoardList, BoardView, Canonicaliser, Shape};
use crate::cancel::{Cancel, Cancelled};

/// Equal for two boards just if they are.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub kind: BoardKind,
    pub has_rules: bool,
    /// Their number depends only on the kind, and on which variants the board is.
    pub bytes: &'a [u8],
}

/// The keys of many boards of one kind.
pub struct Keys {
    kind: BoardKind,
    count: usize,
    bytes: Vec<u8>,
    /// The longer keys of the boards with rules, up to the last of those.
    with_rules: Vec<Option<Vec<u8>>>,
}

impl Keys {
    pub fn new<'a>(kind: BoardKind, boards: impl Iterator<Item = BoardView<'a>>) -> Self {
        let mut keys = Self::with_room(kind, boards.size_hint().0);
        boards.for_each(|board| keys.push(board));
        keys
    }

    /// Keys that are equal just if their boards are equivalent. The boards must have canonical forms.
    pub fn of_classes(boards: &BoardList, cancel: &Cancel) -> Result<Self, Cancelled> {
        let mut keys = Self::with_room(boards.kind(), boards.len());
        let mut canonicaliser = Canonicaliser::default();
        for board in boards.iter() {
            cancel.check()?;
            keys.push(canonicaliser.representative(board).view());
        }
        Ok(keys)
    }

    fn with_room(kind: BoardKind, boards: usize) -> Self {
        Self {
            kind,
            count: 0,
            bytes: Vec::with_capacity(boards * kind.shape.cells()),
            with_rules: Vec::new(),
        }
    }

    #[inline]
    fn push(&mut self, board: BoardView) {
        let start = self.bytes.len();
        match (board.marks, board.classic_cells()) {
            (Some(marks), _) => self.bytes.extend_from_slice(bytemuck::cast_slice(&marks.0)),
            // The same, with constants that the compiler can use.
            (None, Some(cells)) => pack(Shape::CLASSIC, cells, &mut self.bytes),
            (None, None) => pack(board.shape, board.cells, &mut self.bytes),
        }
        if let Some(rules) = board.rules {
            let mut key = self.bytes[start..].to_vec();
            rules.push_key(&mut key);
            self.with_rules.resize(self.count, None);
            self.with_rules.push(Some(key));
        }
        self.count += 1;
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = Key<'_>> {
        let width = self.bytes.len().checked_div(self.count).unwrap_or(1);
        self.bytes.chunks_exact(width).enumerate().map(|(index, bytes)| {
            let longer = self.with_rules.get(index).and_then(Option::as_deref);
            Key { kind: self.kind, has_rules: longer.is_some(), bytes: longer.unwrap_or(bytes) }
        })
    }
}

/// Three cells make one number, which on a 9x9 takes ten bits. Each four of those take whole bytes.
#[inline(always)]
fn pack(shape: Shape, cells: &[u8], bytes: &mut Vec<u8>) {
    let (dozens, rest) = cells.as_chunks::<12>();
    for dozen in dozens {
        pack_dozen(shape, dozen, bytes);
    }
    pack_dozen(shape, rest, bytes);
}

#[inline(always)]
fn pack_dozen(shape: Shape, cells: &[u8], bytes: &mut Vec<u8>) {
    let base = shape.size() as u64 + 1;
    let width = (base.pow(3) - 1).ilog2() as usize + 1;
    let number = |cells: &[u8]| cells.iter().fold(0, |sum, &digit| base * sum + u64::from(digit));
    let (triples, rest) = cells.as_chunks::<3>();
    let bits = triples.iter().fold(number(rest), |bits, triple| bits << width | number(triple));
    bytes.extend_from_slice(&bits.to_le_bytes()[..(cells.len().div_ceil(3) * width).div_ceil(8)]);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::all_shapes;

    #[test]
    fn a_change_of_any_cell_changes_the_key() {
        for shape in all_shapes() {
            let largest = shape.size() as u8;
            let mut boards = vec![vec![largest; shape.cells()]];
            for (cell, digit) in (0..shape.cells()).flat_map(|it| [(it, 0), (it, largest - 1)]) {
                boards.push(boards[0].clone());
                boards.last_mut().unwrap()[cell] = digit;
            }
            let views = boards.iter().map(|cells| BoardView::new(shape, cells));
            let keys = Keys::new(BoardKind::of(shape), views);
            assert_eq!(HashSet::<_>::from_iter(keys.iter().map(|it| it.bytes)).len(), boards.len());
        }
    }
}
