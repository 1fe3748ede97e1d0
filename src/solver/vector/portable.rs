//! The 128-bit vectors that every CPU has (SSE2, NEON), through the `wide` crate.

use bytemuck::cast;
use wide::{i16x8, u16x8, u64x2};

use super::{Backend, Block, BoxVector, LaneVector, Row, Vector, bit_operators};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Backend for Portable {
    type Lanes = U16x8;
    type Boxes = U16x8Pair;

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[derive(Clone, Copy)]
pub struct U16x8(u16x8);

bit_operators!(U16x8, |a, b| a & b, a | b, a ^ b);

impl U16x8 {
    #[inline(always)]
    pub fn from_halves(halves: [Row; 2]) -> Self {
        Self(cast(u64x2::from_array(halves)))
    }
}

impl Vector for U16x8 {
    type Cpu = Portable;

    #[inline(always)]
    fn filled(self, value: u16) -> Self {
        Self(u16x8::splat(value))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SSE2 has only the signed form.
        Self(cast(i16x8::min(cast(self.0), cast(other.0))))
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        Self(self.0 & test.0.simd_eq(u16x8::ZERO))
    }

    #[inline(always)]
    fn where_nonzero(self, test: Self) -> Self {
        self.without(Self(test.0.simd_eq(u16x8::ZERO)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0.simd_eq(u16x8::ZERO).to_bitmask()
    }

    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    #[inline(always)]
    fn pinned(self) -> Self {
        let mut value: std::arch::x86_64::__m128i = cast(self.0);
        // SAFETY: the assembly is only a comment.
        unsafe {
            std::arch::asm!("/* {0} */", inout(xmm_reg) value, options(nomem, nostack, preserves_flags));
        }
        Self(cast(value))
    }
}

impl LaneVector for U16x8 {
    const LANES: usize = 8;

    #[inline(always)]
    fn from_blocks(_: Portable, block: impl Fn(usize) -> Block) -> Self {
        Self(u16x8::from_array(block(0)))
    }

    #[inline(always)]
    fn block(self, _: usize) -> Block {
        self.0.to_array()
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(self.0.interleave_low(other.0)), Self(self.0.interleave_high(other.0))]
    }

    #[inline(always)]
    fn split_bytes(self) -> [Self; 2] {
        [self & self.filled(0xff), Self(self.0 >> 8)]
    }

    #[inline(always)]
    fn join_bytes(self, high: Self) -> Self {
        self | Self(high.0 << 8)
    }

    #[inline(always)]
    fn digit_to_bit(self) -> Self {
        // SSE2 cannot shift each lane by its own count, so multiply one factor for each bit of it.
        let mut power = self.filled(1).wrapping_add(self & self.filled(1)).0;
        for (bit, factor) in [(2, 4), (4, 16), (8, 256)] {
            let lowered = self.filled(factor - 1).where_zero(self & self.filled(bit));
            power *= u16x8::splat(factor) - lowered.0;
        }
        Self(power >> 1)
    }

    #[inline(always)]
    fn bit_to_digit(self) -> Self {
        // Each mask holds the bits whose digits have one binary place set.
        let mut digit = self.filled(0);
        for (place, mask) in [(1, 0x155), (2, 0x066), (4, 0x078), (8, 0x180)] {
            digit = digit | self.filled(place).where_zero(self.without(self.filled(mask)));
        }
        digit
    }
}

/// Sixteen lanes in two registers, since nine boxes do not fit in one.
#[derive(Clone, Copy)]
pub struct U16x8Pair([U16x8; 2]);

bit_operators!(
    U16x8Pair,
    |a, b| [a[0] & b[0], a[1] & b[1]],
    [a[0] | b[0], a[1] | b[1]],
    [a[0] ^ b[0], a[1] ^ b[1]]
);

impl U16x8Pair {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(U16x8, U16x8) -> U16x8) -> Self {
        Self([operation(self.0[0], other.0[0]), operation(self.0[1], other.0[1])])
    }

    /// Moves the first three lanes of each four down by one, wrapping round.
    #[inline(always)]
    fn rotated(self) -> Self {
        Self(self.0.map(|half| {
            let [a, b, c, d, e, f, g, h] = half.0.to_array();
            U16x8(u16x8::from_array([b, c, a, d, f, g, e, h]))
        }))
    }
}

impl Vector for U16x8Pair {
    type Cpu = Portable;

    #[inline(always)]
    fn filled(self, value: u16) -> Self {
        Self([self.0[0].filled(value); 2])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, U16x8::without)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, U16x8::wrapping_add)
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.zip(other, U16x8::saturating_sub)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, U16x8::min)
    }

    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        self.zip(test, U16x8::where_zero)
    }

    #[inline(always)]
    fn where_nonzero(self, test: Self) -> Self {
        self.zip(test, U16x8::where_nonzero)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0[0].zero_lanes() | self.0[1].zero_lanes() << 8
    }
}

impl BoxVector for U16x8Pair {
    #[inline(always)]
    fn from_rows(_: Portable, rows: [Row; 4]) -> Self {
        let [a, b, c, d] = rows;
        Self([U16x8::from_halves([a, b]), U16x8::from_halves([c, d])])
    }

    #[inline(always)]
    fn rows(self) -> [Row; 4] {
        let [upper, lower] = self.0.map(|half| cast::<_, u64x2>(half.0).to_array());
        [upper[0], upper[1], lower[0], lower[1]]
    }

    #[inline(always)]
    fn rotations_in_bands(self) -> [Self; 2] {
        [self.rotated(), self.rotated().rotated()]
    }

    #[inline(always)]
    fn rotations_in_stacks(self) -> [Self; 2] {
        let [upper, lower]: [u64x2; 2] = self.0.map(|half| cast(half.0));
        let swapped = upper.shuffle_consts::<1, 0>();
        let by_one = [swapped.interleave_low(lower), upper];
        let by_two = [lower.interleave_low(upper), swapped];
        [by_one, by_two].map(|halves| Self(halves.map(|half| U16x8(cast(half)))))
    }

    #[inline(always)]
    fn transposed(self) -> Self {
        let [upper, lower] = self.0[0].interleave(self.0[1]);
        Self(upper.interleave(lower))
    }
}
