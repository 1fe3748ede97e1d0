//! Thirty-two lanes from four portable vectors, so that tests reach that width on every CPU.

use std::array::from_fn;

use super::portable::{Portable, U16x8, U16x8Pair};
use super::{Backend, Block, LaneVector, Vector, bit_operators};

#[derive(Clone, Copy, Debug)]
pub struct Software;

impl From<Software> for Portable {
    fn from(_: Software) -> Self {
        Self
    }
}

impl Backend for Software {
    type Lanes = U16x8Quad;
    type Boxes = U16x8Pair;

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[derive(Clone, Copy)]
pub struct U16x8Quad([U16x8; 4]);

bit_operators!(
    U16x8Quad,
    |a, b| zip(a, b, |a, b| a & b),
    zip(a, b, |a, b| a | b),
    zip(a, b, |a, b| a ^ b)
);

// Inlined all over the kernel, this would only make the tests slow to build.
#[inline(never)]
fn zip<T>(a: [U16x8; 4], b: [U16x8; 4], operation: impl Fn(U16x8, U16x8) -> T) -> [T; 4] {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}

fn unzip(pairs: [[U16x8; 2]; 4]) -> [U16x8Quad; 2] {
    from_fn(|side| U16x8Quad(pairs.map(|pair| pair[side])))
}

impl Vector for U16x8Quad {
    type Cpu = Software;

    fn filled(self, value: u16) -> Self {
        Self([self.0[0].filled(value); 4])
    }

    fn without(self, other: Self) -> Self {
        Self(zip(self.0, other.0, U16x8::without))
    }

    fn wrapping_add(self, other: Self) -> Self {
        Self(zip(self.0, other.0, U16x8::wrapping_add))
    }

    fn saturating_sub(self, other: Self) -> Self {
        Self(zip(self.0, other.0, U16x8::saturating_sub))
    }

    fn min(self, other: Self) -> Self {
        Self(zip(self.0, other.0, U16x8::min))
    }

    fn where_zero(self, test: Self) -> Self {
        Self(zip(self.0, test.0, U16x8::where_zero))
    }

    fn where_nonzero(self, test: Self) -> Self {
        Self(zip(self.0, test.0, U16x8::where_nonzero))
    }

    fn zero_lanes(self) -> u32 {
        u32::from_le_bytes(self.0.map(|block| block.zero_lanes() as u8))
    }
}

impl LaneVector for U16x8Quad {
    const LANES: usize = 32;

    fn from_blocks(_: Software, block: impl Fn(usize) -> Block) -> Self {
        Self(from_fn(|index| U16x8::from_blocks(Portable, |_| block(index))))
    }

    fn block(self, index: usize) -> Block {
        self.0[index].block(0)
    }

    fn interleave(self, other: Self) -> [Self; 2] {
        unzip(zip(self.0, other.0, U16x8::interleave))
    }

    fn split_bytes(self) -> [Self; 2] {
        unzip(self.0.map(U16x8::split_bytes))
    }

    fn join_bytes(self, high: Self) -> Self {
        Self(zip(self.0, high.0, U16x8::join_bytes))
    }

    fn digit_to_bit(self) -> Self {
        Self(self.0.map(U16x8::digit_to_bit))
    }

    fn bit_to_digit(self) -> Self {
        Self(self.0.map(U16x8::bit_to_digit))
    }
}
