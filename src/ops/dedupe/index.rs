//! An exact set of boards that remembers where each first stood, in under 64 bytes for a 9x9.
//!
//! An entry is a key and 8 bytes, in blocks that never move. A table holds only their numbers, at 5
//! bytes a slot: up to 12 bytes a board, and 18 while it grows.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::key::{Key, Keys};
use crate::board::{BoardKind, CanonicalForm};
use crate::ops::error::OperationError;

/// The entries in a block.
const BLOCK: usize = 1 << 14;
const POSITION_BYTES: usize = size_of::<u64>();

#[derive(Default)]
pub struct Index {
    /// One for each kind and length of key, so that boards of different shapes never match.
    sets: Vec<KeySet>,
    hasher: DefaultHashBuilder,
}

struct KeySet {
    kind: BoardKind,
    has_rules: bool,
    entries: Entries,
    table: HashTable<u32>,
}

struct Entries {
    key_bytes: usize,
    blocks: Vec<Vec<u8>>,
}

impl Index {
    const CAPACITY: usize = u32::MAX as usize;

    pub fn len(&self) -> usize {
        self.sets.iter().map(|set| set.table.len()).sum()
    }

    /// How many of its boards have no canonical form.
    pub fn count_without_class(&self) -> usize {
        let has_none = |set: &&KeySet| set.has_rules || !CanonicalForm::exists_for(set.kind);
        self.sets.iter().filter(has_none).map(|set| set.table.len()).sum()
    }

    pub fn checksum(&self) -> u32 {
        let mut crc = flate2::Crc::new();
        self.sets.iter().flat_map(|set| &set.entries.blocks).for_each(|block| crc.update(block));
        crc.sum()
    }

    pub fn check_room_for(&self, boards: usize) -> Result<(), OperationError> {
        let has_room = self.len() + boards <= Self::CAPACITY;
        if has_room { Ok(()) } else { Err(OperationError::TooManyPuzzles(Self::CAPACITY)) }
    }

    /// Adds those of the boards that it does not hold, without their places.
    pub fn add_all(&mut self, keys: &Keys) -> Result<(), OperationError> {
        self.check_room_for(keys.len())?;
        for key in keys.iter() {
            if self.find(key).is_none() {
                self.insert(key, 0);
            }
        }
        Ok(())
    }

    /// Where the board first stood.
    pub fn find(&self, key: Key) -> Option<u64> {
        let KeySet { entries, table, .. } = self.sets.iter().find(|set| set.is_for(key))?;
        let number =
            table.find(self.hasher.hash_one(key.bytes), |&it| entries.key(it) == key.bytes)?;
        Some(entries.position(*number))
    }

    /// Adds a board that it does not hold. There must be room for it.
    pub fn insert(&mut self, key: Key, position: u64) {
        let at = self.sets.iter().position(|set| set.is_for(key)).unwrap_or_else(|| {
            let entries = Entries { key_bytes: key.bytes.len(), blocks: Vec::new() };
            self.sets.push(KeySet {
                kind: key.kind,
                has_rules: key.has_rules,
                entries,
                table: HashTable::new(),
            });
            self.sets.len() - 1
        });
        let KeySet { entries, table, .. } = &mut self.sets[at];
        let number = table.len();
        if number % BLOCK == 0 {
            entries.blocks.push(Vec::with_capacity(BLOCK * entries.width()));
        }
        let block = &mut entries.blocks[number / BLOCK];
        block.extend_from_slice(key.bytes);
        block.extend_from_slice(&position.to_le_bytes());
        let hash = |&number: &u32| self.hasher.hash_one(entries.key(number));
        table.insert_unique(self.hasher.hash_one(key.bytes), number as u32, hash);
    }
}

impl KeySet {
    #[inline]
    fn is_for(&self, key: Key) -> bool {
        self.kind == key.kind && self.entries.key_bytes == key.bytes.len()
    }
}

impl Entries {
    fn width(&self) -> usize {
        self.key_bytes + POSITION_BYTES
    }

    /// The bytes from the start of an entry on.
    #[inline]
    fn at(&self, number: u32) -> &[u8] {
        &self.blocks[number as usize / BLOCK][number as usize % BLOCK * self.width()..]
    }

    #[inline]
    fn key(&self, number: u32) -> &[u8] {
        &self.at(number)[..self.key_bytes]
    }

    fn position(&self, number: u32) -> u64 {
        let bytes = self.at(number)[self.key_bytes..].first_chunk();
        u64::from_le_bytes(*bytes.expect("a position follows each key"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{BoardView, Puzzle, Shape};

    #[test]
    fn boards_that_differ_in_two_cells_are_all_kept_apart_in_little_memory() {
        let mut boards = std::collections::BTreeSet::new();
        for (first, second, digit) in
            (0..81).flat_map(|a| (0..81).flat_map(move |b| (0..=9).map(move |d| (a, b, d))))
        {
            let mut puzzle = Puzzle::EMPTY;
            (puzzle.0[first], puzzle.0[second]) = (9, digit);
            boards.insert(puzzle);
        }
        let keys = Keys::new(BoardKind::CLASSIC, boards.iter().map(Puzzle::view));
        let mut index = Index::default();
        for (key, position) in keys.iter().zip(0..) {
            assert_eq!(index.find(key), None, "board {position}");
            index.insert(key, position);
        }
        assert!(keys.iter().zip(0..).all(|(key, at)| index.find(key) == Some(at)));
        let KeySet { entries, table, .. } = &index.sets[0];
        let growing = table.allocation_size() * 3 / 2;
        assert!(entries.width() + growing / index.len() < 64);
    }

    #[test]
    fn the_same_cells_in_other_boxes_are_another_board() {
        let mut index = Index::default();
        for (rows, columns) in [(2, 3), (3, 2), (2, 3)] {
            let shape = Shape::with_boxes(rows, columns).unwrap();
            let board = BoardView::new(shape, &[0; 36]);
            index.add_all(&Keys::new(BoardKind::of(shape), [board].into_iter())).unwrap();
        }
        assert_eq!(index.len(), 2);
    }
}
