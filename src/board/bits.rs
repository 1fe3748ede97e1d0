//! Sets of small numbers, as the bits of an integer.

pub trait BitSet: Copy {
    /// Removes the lowest member, and returns it.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! bit_sets {
    ($($integer:ty),*) => {$(
        impl BitSet for $integer {
            #[inline(always)]
            fn pop_lowest(&mut self) -> Option<usize> {
                let lowest = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(lowest)
            }
        }
    )*};
}
bit_sets!(u8, u16, u32, u64, u128);

/// The members of a set, from the lowest.
#[inline(always)]
pub fn bits(mut set: impl BitSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || set.pop_lowest())
}
