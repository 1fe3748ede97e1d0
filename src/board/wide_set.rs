//! Sets of numbers that are too many for the bits of one integer.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use super::bits::{BitSet, bits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WideSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> WideSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);
    pub const CAPACITY: usize = 64 * WORDS;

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
        self.0[member / 64 % WORDS] |= u64::from(condition) << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64 % WORDS] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % WORDS] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    /// Visits the members, from the lowest.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.into_iter().enumerate() {
            bits(word).for_each(|place| visit(64 * index + place));
        }
    }

    /// This is quicker than [`bits`], which looks for the first word with a member each time.
    #[inline(always)]
    pub fn try_for_each<E>(self, mut visit: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        for (index, word) in self.0.into_iter().enumerate() {
            for place in bits(word) {
                visit(64 * index + place)?;
            }
        }
        Ok(())
    }
}

impl<const WORDS: usize> BitSet for WideSet<WORDS> {
    #[inline(always)]
    fn pop_lowest(&mut self) -> Option<usize> {
        let mut words = self.0.iter_mut().enumerate();
        words.find_map(|(index, word)| Some(64 * index + word.pop_lowest()?))
    }
}

impl<const WORDS: usize> FromIterator<usize> for WideSet<WORDS> {
    fn from_iter<T: IntoIterator<Item = usize>>(members: T) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<const WORDS: usize> Default for WideSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitAnd for WideSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for WideSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> BitOrAssign for WideSet<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for WideSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
