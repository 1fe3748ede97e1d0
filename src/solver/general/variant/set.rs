//! A set of cells or of constraints. A board with rules has up to 256 of each.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::board::{BitSet, CellList, bits};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Set([u64; 4]);

impl Set {
    pub const CAPACITY: usize = 256;

    pub fn of(cells: &CellList) -> Self {
        let mut set = Self::default();
        cells.indices().for_each(|cell| set.insert(cell));
        set
    }

    pub fn below(end: usize) -> Self {
        let word = |at: usize| (1_u128 << end.saturating_sub(64 * at).min(64)) - 1;
        Self(std::array::from_fn(|at| word(at) as u64))
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.insert_if(member, true);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, member: usize, condition: bool) {
        self.0[member / 64 % 4] |= u64::from(condition) << (member % 64);
    }

    /// This is quicker than [`bits`], which looks for the first word with a member each time.
    #[inline(always)]
    pub fn try_for_each<E>(self, mut visit: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        for (at, word) in self.0.into_iter().enumerate() {
            for place in bits(word) {
                visit(64 * at + place)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64 % 4] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64 % 4] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl BitSet for Set {
    #[inline(always)]
    fn pop_lowest(&mut self) -> Option<usize> {
        let mut words = self.0.iter_mut().enumerate();
        words.find_map(|(at, word)| Some(64 * at + word.pop_lowest()?))
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitOrAssign for Set {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Set {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
