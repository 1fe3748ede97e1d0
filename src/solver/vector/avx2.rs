//! Sixteen lanes in a 256-bit register.

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Backend, Block, BoxVector, LaneVector, Row, Vector, bit_operators, tables};

/// Proof that the CPU has AVX2, and the scalar bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

impl Backend for Avx2 {
    type Lanes = U16x16;
    type Boxes = U16x16;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found these features.
        unsafe { enabled(work) }
    }
}

#[derive(Clone, Copy)]
pub struct U16x16(__m256i);

/// Calls AVX2 intrinsics that touch no memory, where a `U16x16` or an `Avx2` is at hand.
macro_rules! avx2 {
    ($call:expr) => {{
        // SAFETY: such intrinsics need only the CPU feature, which the value at hand proves.
        unsafe { $call }
    }};
}

bit_operators!(
    U16x16,
    |a, b| avx2!(_mm256_and_si256(a, b)),
    avx2!(_mm256_or_si256(a, b)),
    avx2!(_mm256_xor_si256(a, b))
);

impl U16x16 {
    /// Replaces each byte with the entry of `table` that it numbers.
    #[inline(always)]
    pub fn look_up(self, table: [u8; 16]) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(cast([table; 2]), self.0)))
    }
}

impl Vector for U16x16 {
    type Cpu = Avx2;

    #[inline(always)]
    fn filled(self, value: u16) -> Self {
        Self(avx2!(_mm256_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self & Self(avx2!(_mm256_cmpeq_epi16(test.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn where_nonzero(self, test: Self) -> Self {
        Self(avx2!(_mm256_sign_epi16(self.0, test.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let [low, high]: [__m128i; 2] = cast(self.filled(u16::MAX).where_zero(self).0);
        avx2!(_mm_movemask_epi8(_mm_packs_epi16(low, high))) as u32
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn pin(mut value: __m256i) -> __m256i {
            // SAFETY: the assembly is only a comment.
            unsafe {
                asm!("/* {0} */", inout(ymm_reg) value, options(nomem, nostack, preserves_flags));
            }
            value
        }
        Self(avx2!(pin(self.0)))
    }
}

impl LaneVector for U16x16 {
    const LANES: usize = 16;

    #[inline(always)]
    fn from_blocks(_: Avx2, block: impl Fn(usize) -> Block) -> Self {
        let (low, high) = (cast(block(0)), cast(block(1)));
        Self(avx2!(_mm256_set_m128i(high, low)))
    }

    #[inline(always)]
    fn block(self, index: usize) -> Block {
        cast(match index {
            0 => avx2!(_mm256_castsi256_si128(self.0)),
            _ => avx2!(_mm256_extracti128_si256::<1>(self.0)),
        })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        avx2!([Self(_mm256_unpacklo_epi16(a, b)), Self(_mm256_unpackhi_epi16(a, b))])
    }

    #[inline(always)]
    fn split_bytes(self) -> [Self; 2] {
        [self & self.filled(0xff), Self(avx2!(_mm256_srli_epi16::<8>(self.0)))]
    }

    #[inline(always)]
    fn join_bytes(self, high: Self) -> Self {
        self | Self(avx2!(_mm256_slli_epi16::<8>(high.0)))
    }

    #[inline(always)]
    fn digit_to_bit(self) -> Self {
        let index = self.wrapping_add(self.filled(tables::CARRY)) & self.filled(tables::INDEX);
        index.look_up(tables::BITS)
    }

    #[inline(always)]
    fn bit_to_digit(self) -> Self {
        let hash = self.filled(tables::HASH).0;
        let index = Self(avx2!(_mm256_srli_epi16::<12>(_mm256_mullo_epi16(self.0, hash))));
        index.look_up(tables::DIGITS)
    }
}

impl BoxVector for U16x16 {
    #[inline(always)]
    fn from_rows(_: Avx2, rows: [Row; 4]) -> Self {
        Self(cast(rows))
    }

    #[inline(always)]
    fn rows(self) -> [Row; 4] {
        cast(self.0)
    }

    #[inline(always)]
    fn rotations_in_bands(self) -> [Self; 2] {
        const BY_ONE: [u8; 16] = [2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15];
        const BY_TWO: [u8; 16] = [4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15];
        avx2!([
            Self(_mm256_shuffle_epi8(self.0, cast([BY_ONE; 2]))),
            Self(_mm256_shuffle_epi8(self.0, cast([BY_TWO; 2]))),
        ])
    }

    #[inline(always)]
    fn rotations_in_stacks(self) -> [Self; 2] {
        avx2!([
            Self(_mm256_permute4x64_epi64::<0b11_00_10_01>(self.0)),
            Self(_mm256_permute4x64_epi64::<0b11_01_00_10>(self.0)),
        ])
    }

    #[inline(always)]
    fn transposed(self) -> Self {
        const PAIRS: [u32; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
        const COLUMNS: [u8; 16] = [0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15];
        let pairs = avx2!(_mm256_permutevar8x32_epi32(self.0, cast(PAIRS)));
        Self(avx2!(_mm256_shuffle_epi8(pairs, cast([COLUMNS; 2]))))
    }
}
