//! Thirty-two lanes in a 512-bit register. The compiler fuses the logic into ternary instructions.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::{Avx2, U16x16};
use super::{Backend, Block, LaneVector, Vector, bit_operators, tables};

/// Proof that the CPU has AVX-512 F, BW and VL.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl From<Avx512> for Avx2 {
    #[inline(always)]
    fn from(cpu: Avx512) -> Self {
        cpu.0
    }
}

impl Backend for Avx512 {
    type Lanes = U16x32;
    type Boxes = U16x16;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists, so `detect` found these features.
        unsafe { enabled(work) }
    }
}

#[derive(Clone, Copy)]
pub struct U16x32(__m512i);

/// Calls AVX-512 intrinsics that touch no memory, where a `U16x32` or an `Avx512` is at hand.
macro_rules! avx512 {
    ($call:expr) => {{
        // SAFETY: such intrinsics need only the CPU features, which the value at hand proves.
        unsafe { $call }
    }};
}

bit_operators!(
    U16x32,
    |a, b| avx512!(_mm512_and_si512(a, b)),
    avx512!(_mm512_or_si512(a, b)),
    avx512!(_mm512_xor_si512(a, b))
);

impl U16x32 {
    /// Replaces each byte with the entry of `table` that it numbers.
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(avx512!(_mm512_shuffle_epi8(cast([table; 4]), self.0)))
    }
}

impl Vector for U16x32 {
    type Cpu = Avx512;

    #[inline(always)]
    fn filled(self, value: u16) -> Self {
        Self(avx512!(_mm512_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx512!(_mm512_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(avx512!(_mm512_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx512!(_mm512_min_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        Self(avx512!(_mm512_maskz_mov_epi16(test.zero_lanes(), self.0)))
    }

    #[inline(always)]
    fn where_nonzero(self, test: Self) -> Self {
        Self(avx512!(_mm512_maskz_mov_epi16(!test.zero_lanes(), self.0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        avx512!(_mm512_testn_epi16_mask(self.0, self.0))
    }
}

impl LaneVector for U16x32 {
    const LANES: usize = 32;

    #[inline(always)]
    fn from_blocks(_: Avx512, block: impl Fn(usize) -> Block) -> Self {
        let [a, b, c, d] = [cast(block(0)), cast(block(1)), cast(block(2)), cast(block(3))];
        let low = avx512!(_mm512_castsi256_si512(_mm256_set_m128i(b, a)));
        Self(avx512!(_mm512_inserti64x4::<1>(low, _mm256_set_m128i(d, c))))
    }

    #[inline(always)]
    fn block(self, index: usize) -> Block {
        cast(match index {
            0 => avx512!(_mm512_castsi512_si128(self.0)),
            1 => avx512!(_mm512_extracti32x4_epi32::<1>(self.0)),
            2 => avx512!(_mm512_extracti32x4_epi32::<2>(self.0)),
            _ => avx512!(_mm512_extracti32x4_epi32::<3>(self.0)),
        })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        avx512!([Self(_mm512_unpacklo_epi16(a, b)), Self(_mm512_unpackhi_epi16(a, b))])
    }

    #[inline(always)]
    fn split_bytes(self) -> [Self; 2] {
        [self & self.filled(0xff), Self(avx512!(_mm512_srli_epi16::<8>(self.0)))]
    }

    #[inline(always)]
    fn join_bytes(self, high: Self) -> Self {
        self | Self(avx512!(_mm512_slli_epi16::<8>(high.0)))
    }

    #[inline(always)]
    fn digit_to_bit(self) -> Self {
        // A shift by 16 or more gives zero, which is what a blank needs.
        let shift = self.wrapping_add(self.filled(u16::MAX));
        Self(avx512!(_mm512_sllv_epi16(self.filled(1).0, shift.0)))
    }

    #[inline(always)]
    fn bit_to_digit(self) -> Self {
        let hash = self.filled(tables::HASH).0;
        let index = Self(avx512!(_mm512_srli_epi16::<12>(_mm512_mullo_epi16(self.0, hash))));
        index.look_up(tables::DIGITS)
    }
}
