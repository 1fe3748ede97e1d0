use super::{CellList, Group, GroupKind, Variant};
use crate::board::Shape;

/// The rules of one board, which fit its shape.
///
/// Regions and cages are numbered in the order of their first cells, so equal rules compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet {
    pub diagonal: bool,
    pub windoku: bool,
    /// For each cell. It is empty if the board has boxes.
    pub regions: Vec<u8>,
    /// For each cell. It is empty if there are no cages.
    pub cages: Vec<Option<u8>>,
    /// For each cage, with 0 for one that has none.
    pub sums: Vec<u32>,
}

impl RuleSet {
    pub fn has(&self, variant: Variant) -> bool {
        match variant {
            Variant::Diagonal => self.diagonal,
            Variant::Windoku => self.windoku,
            Variant::Jigsaw => !self.regions.is_empty(),
            Variant::Killer => !self.sums.is_empty(),
        }
    }

    /// The rows, the columns, the boxes or regions, any diagonals and windows, and then the cages.
    pub fn groups(&self, shape: Shape) -> Vec<Group> {
        let size = shape.size();
        let mut groups = Vec::with_capacity(4 * size + self.sums.len());
        let mut add = |kind, cells| groups.push(Group { kind, cells });
        let line = |first, step| CellList::from_iter((0..size).map(|place| first + place * step));
        (0..size).for_each(|row| add(GroupKind::House, line(row * size, 1)));
        (0..size).for_each(|column| add(GroupKind::House, line(column, size)));
        if self.regions.is_empty() {
            for top in (0..size).step_by(shape.box_rows()) {
                for left in (0..size).step_by(shape.box_columns()) {
                    add(GroupKind::House, box_at(shape, top, left));
                }
            }
        }
        for cells in members(self.regions.iter().copied().map(Some)) {
            add(GroupKind::Region, cells);
        }
        if self.diagonal {
            add(GroupKind::Diagonal, line(0, size + 1));
            add(GroupKind::Diagonal, line(size - 1, size - 1));
        }
        if self.windoku {
            let starts = (1..size - 1).step_by(shape.box_rows() + 1);
            for top in starts.clone() {
                starts.clone().for_each(|left| add(GroupKind::Window, box_at(shape, top, left)));
            }
        }
        for (cells, &sum) in members(self.cages.iter().copied()).into_iter().zip(&self.sums) {
            add(GroupKind::Cage((sum != 0).then_some(sum)), cells);
        }
        groups
    }

    /// Adds bytes that are equal for two boards of one shape just if their rules are.
    pub fn push_key(&self, bytes: &mut Vec<u8>) {
        bytes.push(Variant::ALL.iter().fold(0, |set, &it| set << 1 | u8::from(self.has(it))));
        bytes.extend_from_slice(&self.regions);
        // Each cell gets its cage's number and sum, so that all keys of one kind are equally long.
        for cage in &self.cages {
            bytes.extend([u8::from(cage.is_some()), cage.unwrap_or(0)]);
            bytes.extend(cage.map_or(0, |cage| self.sums[usize::from(cage)]).to_le_bytes());
        }
    }
}

fn box_at(shape: Shape, top: usize, left: usize) -> CellList {
    let starts = (top..top + shape.box_rows()).map(|row| row * shape.size() + left);
    starts.flat_map(|start| start..start + shape.box_columns()).collect()
}

/// The cells that have each number.
fn members(numbers: impl Iterator<Item = Option<u8>>) -> Vec<CellList> {
    let mut lists = Vec::new();
    for (cell, number) in numbers.enumerate() {
        let Some(number) = number.map(usize::from) else { continue };
        if number == lists.len() {
            lists.push(CellList::default());
        }
        lists[number].push(cell);
    }
    lists
}
