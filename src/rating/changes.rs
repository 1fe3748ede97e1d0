//! The houses and digits that have lost candidates, so that a search can skip the others.

use std::ops::BitOrAssign;

use super::grid::{ALL, HOUSES, HOUSES_OF, Nine};

/// A bit for each house, and above those one for each digit.
#[derive(Clone, Copy, Default)]
pub struct Changes(u64);

impl Changes {
    pub const ALL: Self = Self(u64::MAX);

    /// What the loss of one candidate changes.
    #[inline]
    pub fn of(cell: usize, digit: usize) -> Self {
        Self(HOUSES_OF[cell].iter().fold(1 << (HOUSES + digit), |all, (house, _)| all | 1 << house))
    }

    pub fn houses(self) -> u32 {
        self.0 as u32 & ((1 << HOUSES) - 1)
    }

    pub fn digits(self) -> Nine {
        (self.0 >> HOUSES) as Nine & ALL
    }
}

impl BitOrAssign for Changes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
