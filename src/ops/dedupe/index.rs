//! An exact set of boards that remembers where each first stood, in under 64 bytes a board.
//!
//! An entry takes 42 bytes, in blocks that never move. The table holds only their numbers, at 5
//! bytes a slot: up to 12 bytes a board, and 18 while it grows.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::Puzzle;
use crate::ops::OperationError;

const BLOCK: usize = 1 << 14;

/// A board with three cells in every ten bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u8; 34]);

impl Key {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut bytes = [0; 35];
        for (packed, cells) in bytes.chunks_exact_mut(5).zip(puzzle.0.chunks(12)) {
            let triple =
                |cells: &[u8]| cells.iter().fold(0, |sum, &digit| 10 * sum + u64::from(digit));
            let bits = cells.chunks_exact(3).fold(0, |bits, cells| bits << 10 | triple(cells));
            packed.copy_from_slice(&bits.to_le_bytes()[..5]);
        }
        // The last group has only nine cells, and so leaves its top byte empty.
        let [key @ .., _] = bytes;
        Self(key)
    }
}

#[derive(Default)]
pub struct Index {
    blocks: Vec<Vec<(Key, [u8; 8])>>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Index {
    const CAPACITY: usize = u32::MAX as usize;

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn check_room_for(&self, boards: usize) -> Result<(), OperationError> {
        let has_room = self.len() + boards <= Self::CAPACITY;
        if has_room { Ok(()) } else { Err(OperationError::TooManyPuzzles(Self::CAPACITY)) }
    }

    /// Adds those of the boards that it does not hold, without their places.
    pub fn add_all(&mut self, keys: Vec<Key>) -> Result<(), OperationError> {
        self.check_room_for(keys.len())?;
        for key in keys {
            if self.find(&key).is_none() {
                self.insert(key, 0);
            }
        }
        Ok(())
    }

    /// Where the board first stood.
    pub fn find(&self, key: &Key) -> Option<u64> {
        let number = self
            .table
            .find(self.hasher.hash_one(key), |&number| entry(&self.blocks, number).0 == *key)?;
        Some(u64::from_le_bytes(entry(&self.blocks, *number).1))
    }

    /// Adds a board that it does not hold. There must be room for it.
    pub fn insert(&mut self, key: Key, position: u64) {
        let Self { blocks, table, hasher } = self;
        let number = table.len();
        if number % BLOCK == 0 {
            blocks.push(Vec::with_capacity(BLOCK));
        }
        blocks[number / BLOCK].push((key, position.to_le_bytes()));
        let hash = |&number: &u32| hasher.hash_one(entry(blocks, number).0);
        table.insert_unique(hash(&(number as u32)), number as u32, hash);
    }
}

fn entry(blocks: &[Vec<(Key, [u8; 8])>], number: u32) -> &(Key, [u8; 8]) {
    &blocks[number as usize / BLOCK][number as usize % BLOCK]
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let mut index = Index::default();
        for (board, position) in boards.iter().zip(0..) {
            assert_eq!(index.find(&Key::new(board)), None, "{board}");
            index.insert(Key::new(board), position);
        }
        assert!(boards.iter().zip(0..).all(|(board, at)| index.find(&Key::new(board)) == Some(at)));
        let growing = index.table.allocation_size() * 3 / 2;
        assert!(size_of::<(Key, [u8; 8])>() + growing / index.len() < 64);
    }
}
