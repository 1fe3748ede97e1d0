//! A set of digits in each lane of 32 bytes.
//!
//! They are plain arrays, so the compiler uses the vectors of the function that they end up in.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::transpose::LaneDigits;
use crate::board::Digits;

pub trait Sets:
    'static
    + Copy
    + Default
    + PartialEq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const LANES: usize;

    fn filled(digits: Digits) -> Self;
    /// A blank may hold `all` digits.
    fn of_clues(clues: &LaneDigits, all: Digits) -> Self;
    /// Gives each lane its lowest digit.
    fn store_lowest(self, digits: &mut LaneDigits);
    fn get(&self, lane: usize) -> Digits;
    fn without_lowest(self) -> Self;
    /// All ones in the lanes that are empty.
    fn where_empty(self) -> Self;
}

macro_rules! sets {
    ($name:ident([$integer:ty; $lanes:literal])) => {
        #[derive(Clone, Copy, Default, PartialEq)]
        #[repr(align(32))]
        pub struct $name([$integer; $lanes]);

        impl $name {
            #[inline(always)]
            fn zip(mut self, other: Self, join: impl Fn($integer, $integer) -> $integer) -> Self {
                for lane in 0..$lanes {
                    self.0[lane] = join(self.0[lane], other.0[lane]);
                }
                self
            }
        }

        impl Sets for $name {
            const LANES: usize = $lanes;

            #[inline(always)]
            fn filled(digits: Digits) -> Self {
                Self([digits as $integer; $lanes])
            }

            #[inline(always)]
            fn of_clues(clues: &LaneDigits, all: Digits) -> Self {
                let mut sets = Self::filled(all);
                for lane in 0..$lanes {
                    let only = <$integer>::wrapping_shl(1, clues[lane].wrapping_sub(1).into());
                    sets.0[lane] = if clues[lane] == 0 { all as $integer } else { only };
                }
                sets
            }

            #[inline(always)]
            fn store_lowest(self, digits: &mut LaneDigits) {
                for lane in 0..$lanes {
                    digits[lane] = self.0[lane].trailing_zeros() as u8 + 1;
                }
            }

            #[inline(always)]
            fn get(&self, lane: usize) -> Digits {
                self.0[lane % $lanes].into()
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.zip(Self::filled(1), <$integer>::wrapping_sub)
            }

            #[inline(always)]
            fn where_empty(self) -> Self {
                self.zip(self, |set, _| if set == 0 { !0 } else { 0 })
            }
        }

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::filled(!0)
            }
        }

        sets!($name: BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
    };
    ($name:ident: $($operator:ident::$method:ident),*) => {$(
        impl $operator for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $operator::$method)
            }
        }
    )*};
}
sets!(U8x32([u8; 32]));
sets!(U16x16([u16; 16]));
sets!(U32x8([u32; 8]));
