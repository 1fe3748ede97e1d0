//! Where to guess.

use wide::i16x8;

use super::score::{POINT, Scores};
use super::state::{Chute, ChuteSet, Digits, State, count_paths};

/// A guess tries the first path of one digit through one chute, and then its others.
#[derive(Clone, Copy)]
pub struct Guess {
    pub chute: usize,
    pub digit: Digits,
}

impl Guess {
    /// The guess with the highest score, unless none has a point. A tie goes to `previous_chute`.
    #[inline(always)]
    pub fn best(scores: Scores, previous_chute: usize) -> Option<Self> {
        const CHUTES: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        // The spare bit breaks the tie, and the lowest bit of the winner is its lowest digit.
        let is_previous = CHUTES.simd_eq(i16x8::splat(previous_chute as i16));
        let ranks =
            bytemuck::cast::<_, i16x8>(scores) | is_previous & i16x8::splat(POINT as i16 / 2);
        let best = ranks.reduce_max();
        let chute = ranks.simd_eq(i16x8::splat(best)).to_bitmask().trailing_zeros() as usize;
        (best >= POINT as i16).then_some(Self { chute, digit: (best & -best) as Digits })
    }

    /// The digit with the fewest paths in `first_chute` or, once that is solved, in the unsolved
    /// chute with the fewest open paths.
    #[inline(always)]
    pub fn tightest(state: &State, first_chute: Option<usize>) -> Self {
        let chute = match first_chute {
            Some(first) if count_paths(&state.chutes[first]) > 9 => first,
            _ => tightest_chute(state, ChuteSet::MAX),
        };
        Self { chute, digit: tightest_digit(&state.chutes[chute]) }
    }

    /// Like [`Self::tightest`], in one of these `chutes`, none of which is solved.
    #[inline(always)]
    pub fn tightest_among(state: &State, chutes: ChuteSet) -> Self {
        let chute = tightest_chute(state, chutes);
        Self { chute, digit: tightest_digit(&state.chutes[chute]) }
    }

    /// Its chute's paths in the first branch, and in the other.
    #[inline(always)]
    pub fn branches(self, state: &State) -> [Chute<Digits>; 2] {
        let pack = |[a, b, c]: [u32; 3]| u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64;
        let unpack = |paths: u128| {
            bytemuck::cast([paths as u32, (paths >> 32) as u32, (paths >> 64) as u32])
        };
        let paths = pack(bytemuck::cast(state.chutes[self.chute]));
        let of_digit = paths & pack([u32::from(self.digit) * 0x1_0001; 3]);
        let first = of_digit & of_digit.wrapping_neg();
        [unpack(paths ^ of_digit ^ first), unpack(paths ^ first)]
    }
}

#[inline(always)]
fn tightest_chute(state: &State, among: ChuteSet) -> usize {
    // A solved chute has nine, so subtracting ten wraps its count to the largest value. The low
    // three bits hold the index, so that `min` chooses without a branch.
    let mut best = u32::MAX;
    for (index, chute) in state.chutes.iter().enumerate() {
        let paths = if among >> index & 1 == 1 { count_paths(chute) } else { 9 };
        best = best.min(paths.wrapping_sub(10) << 3 | index as u32);
    }
    best as usize & 7
}

/// The lowest digit with two paths; failing that with three; failing that with more.
#[inline(always)]
fn tightest_digit(paths: &Chute<Digits>) -> Digits {
    let (mut one, mut two, mut three, mut four) = (0, 0, 0, 0);
    for &digits in paths {
        four |= three & digits;
        three |= two & digits;
        two |= one & digits;
        one |= digits;
    }
    let ranked = u64::from(two & !three) | u64::from(two & !four) << 16 | u64::from(two) << 32;
    1 << (ranked.trailing_zeros() % 16)
}
