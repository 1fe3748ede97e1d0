//! Vectors of 16-bit lanes, with only the operations that the kernel needs.
//!
//! A vector can be made only from its `Cpu` token, and a token only by a successful check of the
//! CPU. So holding a vector proves that its instructions exist, and every operation is safe.
//!
//! Everything here is `#[inline(always)]`: an intrinsic becomes one instruction only once it has
//! been inlined into the `#[target_feature]` function behind [`Backend::run`].

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub(super) mod avx512;
pub(super) mod portable;
#[cfg(test)]
pub(super) mod software;

use std::ops::{BitAnd, BitOr, BitXor};

/// Eight lanes. Shuffles are cheap only within such a block.
pub(super) type Block = [u16; 8];

/// Four lanes, as they lie in memory.
pub(super) type Row = u64;

/// The most lanes that any back end has.
pub(super) const MAX_LANES: usize = 32;

/// An instruction set that this CPU is known to have.
pub(super) trait Backend: Copy + Send + Sync + 'static {
    type Lanes: LaneVector<Cpu = Self>;
    type Boxes: BoxVector<Cpu: From<Self>>;

    /// Runs `work`, which must be `#[inline(always)]`, compiled for this instruction set.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Arithmetic on each lane by itself.
pub(super) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Cpu: Copy;

    /// A vector of this type with `value` in every lane.
    fn filled(self, value: u16) -> Self;
    /// `self & !other`
    fn without(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// The lesser of two lanes, both below 2¹⁵.
    fn min(self, other: Self) -> Self;
    /// `self` in the lanes where `test` is zero, and zero in the others.
    fn where_zero(self, test: Self) -> Self;
    /// `self` in the lanes where `test`, which is below 2¹⁵, is not zero, and zero in the others.
    fn where_nonzero(self, test: Self) -> Self;
    /// One bit a lane, set where the lane is zero.
    fn zero_lanes(self) -> u32;

    /// `self`, worked out by this point. The compiler likes to put off a chain of `|` to its end,
    /// which on a CPU with 16 registers spills every operand.
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }
}

/// A vector that holds one puzzle in each lane.
pub(super) trait LaneVector: Vector {
    const LANES: usize;

    /// Joins `LANES / 8` blocks.
    fn from_blocks(cpu: Self::Cpu, block: impl Fn(usize) -> Block) -> Self;
    fn block(self, index: usize) -> Block;
    /// Within each block, alternates the lanes of `self` and `other`: first halves, then second.
    fn interleave(self, other: Self) -> [Self; 2];
    /// Splits each lane into its low and its high byte.
    fn split_bytes(self) -> [Self; 2];
    /// The inverse of [`Self::split_bytes`].
    fn join_bytes(self, high: Self) -> Self;
    /// Turns digit `d` into `1 << (d - 1)`, and 0 into 0.
    fn digit_to_bit(self) -> Self;
    /// Turns `1 << (d - 1)` into digit `d`.
    fn bit_to_digit(self) -> Self;
}

/// A vector that holds one box of a puzzle in each lane. The dotted lanes are never read.
///
/// ```text
/// lanes 0-3    box 0  box 1  box 2  ·
/// lanes 4-7    box 3  box 4  box 5  ·
/// lanes 8-11   box 6  box 7  box 8  ·
/// lanes 12-15    ·      ·      ·    ·
/// ```
pub(super) trait BoxVector: Vector {
    /// The bits of [`Vector::zero_lanes`] that stand for boxes.
    const BOXES: u32 = 0x0777;

    fn from_rows(cpu: Self::Cpu, rows: [Row; 4]) -> Self;
    fn rows(self) -> [Row; 4];
    /// Each box takes the value of the box one, then two, to its right, wrapping round.
    fn rotations_in_bands(self) -> [Self; 2];
    /// Each box takes the value of the box one, then two, below it, wrapping round.
    fn rotations_in_stacks(self) -> [Self; 2];
    /// Swaps the rows of boxes with the columns.
    fn transposed(self) -> Self;
}

/// Implements `&`, `|` and `^` for a vector type from a closure-like expression for each.
macro_rules! bit_operators {
    ($vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@one $vector, BitAnd, bitand, |$a, $b| $and);
        bit_operators!(@one $vector, BitOr, bitor, |$a, $b| $or);
        bit_operators!(@one $vector, BitXor, bitxor, |$a, $b| $xor);
    };
    (@one $vector:ty, $trait:ident, $method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl std::ops::$trait for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
}
use bit_operators;

/// Byte-shuffle tables and constants that the x86 back ends share.
#[cfg(target_arch = "x86_64")]
mod tables {
    /// `(digit + CARRY) & INDEX` leaves `digit + 7` in the low byte, which wraps to 0 for nine, and
    /// carries 1 into the high byte for nine alone. Both bytes then index `BITS`.
    pub const CARRY: u16 = 247;
    pub const INDEX: u16 = 0x010f;
    pub const BITS: [u8; 16] = [0, 1, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

    /// A de Bruijn sequence: the top four bits of `bit * HASH` differ for every bit. They index
    /// `DIGITS`, whose first entry is 0 so that the lane's high byte stays empty.
    pub const HASH: u16 = 0x135e;
    pub const DIGITS: [u8; 16] = {
        let mut digits = [0; 16];
        let mut digit = 1;
        while digit <= 9 {
            digits[(HASH << (digit - 1) >> 12) as usize] = digit;
            digit += 1;
        }
        assert!(digits[0] == 0);
        digits
    };
}
