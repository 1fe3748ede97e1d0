//! One puzzle's paths, with one box in each lane.

use super::rule::Triads;
use super::state::{FIRST_RISING, FIRST_STACK, State};
use super::three;
use crate::board::PencilMarks;
use crate::solver::vector::BoxVector;

/// The digits that may enter the triads of every box.
#[inline(always)]
pub fn triads<V: BoxVector>(cpu: V::Cpu, state: &State) -> Triads<V> {
    let (bands, stacks) = (Paths::<V, false>::load(cpu, state), Paths::<V, true>::load(cpu, state));
    Triads { rows: bands.triads(), columns: stacks.triads() }
}

/// The pencil marks of every box, by the row and the column within it.
#[inline(always)]
pub fn marks<V: BoxVector>(cpu: V::Cpu, marks: &PencilMarks) -> [[V; 3]; 3] {
    three!(|row| three!(|column| {
        let [a, b, c] = three!(|band| {
            let [a, b, c] = three!(|stack| marks.0[9 * (3 * band + row) + 3 * stack + column]);
            bytemuck::cast([a, b, c, 0])
        });
        V::from_rows(cpu, [a, b, c, 0])
    }))
}

/// The paths of the three bands, or of the three stacks. A box's lane holds the two paths of its
/// chute whose first line runs through that box.
pub struct Paths<V, const STACKS: bool> {
    falling: V,
    rising: V,
}

impl<V: BoxVector, const STACKS: bool> Paths<V, STACKS> {
    const FIRST_CHUTE: usize = if STACKS { FIRST_STACK } else { 0 };

    /// A state keeps each chute's paths in a row, and a stack's belong in a column.
    #[inline(always)]
    fn turned(paths: V) -> V {
        if STACKS { paths.transposed() } else { paths }
    }

    #[inline(always)]
    fn rotations(paths: V) -> [V; 2] {
        if STACKS { paths.rotations_in_stacks() } else { paths.rotations_in_bands() }
    }

    #[inline(always)]
    pub fn load(cpu: V::Cpu, state: &State) -> Self {
        let [a, b, c] = three!(|chute| state.row(Self::FIRST_CHUTE + chute, 0));
        let [d, e, f] = three!(|chute| state.row(Self::FIRST_CHUTE + chute, FIRST_RISING));
        let (falling, rising) = (V::from_rows(cpu, [a, b, c, 0]), V::from_rows(cpu, [d, e, f, 0]));
        Self { falling: Self::turned(falling), rising: Self::turned(rising) }
    }

    /// Each row spills a word into the next, so the bands must be stored before the stacks.
    #[inline(always)]
    pub fn store(&self, state: &mut State) {
        let (falling, rising) =
            (Self::turned(self.falling).rows(), Self::turned(self.rising).rows());
        for chute in 0..3 {
            state.set_row(Self::FIRST_CHUTE + chute, 0, falling[chute]);
            state.set_row(Self::FIRST_CHUTE + chute, FIRST_RISING, rising[chute]);
        }
    }

    /// The digits that may enter each of the three triads of every box.
    #[inline(always)]
    pub fn triads(&self) -> [V; 3] {
        let (falling, rising) = (Self::rotations(self.falling), Self::rotations(self.rising));
        [self.falling | self.rising, falling[1] | rising[0], falling[0] | rising[1]]
    }

    /// Closes the paths through triads that did not keep a digit, and returns what it closed.
    #[inline(always)]
    pub fn keep(&mut self, [first, second, third]: [V; 3]) -> V {
        let (second, third) = (Self::rotations(second), Self::rotations(third));
        let falling = self.falling & first & second[0] & third[1];
        let rising = self.rising & first & second[1] & third[0];
        let closed = (self.falling ^ falling) | (self.rising ^ rising);
        *self = Self { falling, rising };
        closed
    }
}
