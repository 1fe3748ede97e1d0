//! One puzzle's depth-first search: where to guess, and what is left to try.

use super::state::{Chute, Digits, State};
use crate::solver::outcome::{Goal, SearchCounts};

#[derive(Default)]
pub struct Search {
    untried: Vec<State>,
    pub counts: SearchCounts,
    /// A chute to solve before any other.
    pub first_chute: Option<usize>,
}

/// What to do after a step of the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Propagate,
    Finish,
}

impl Search {
    #[inline(always)]
    pub fn restart(&mut self) {
        self.untried.clear();
        self.counts = SearchCounts::default();
    }

    /// Goes on from a state that has come to rest without a contradiction.
    ///
    /// If it is solved, `found` gets it with the number of solutions so far.
    #[inline(always)]
    pub fn advance(
        &mut self,
        state: &mut State,
        goal: &Goal,
        found: impl FnOnce(&State, u64),
    ) -> Next {
        let Some(chute) = tightest_chute(state) else {
            self.counts.solutions += 1;
            found(state, self.counts.solutions);
            let enough = self.counts.solutions >= goal.solutions;
            return if enough { Next::Finish } else { self.backtrack(state) };
        };
        if !self.counts.count_guess(goal) {
            return Next::Finish;
        }
        let chute =
            self.first_chute.filter(|&first| open_paths(&state.chutes[first]) > 9).unwrap_or(chute);
        let paths = state.chutes[chute];
        let digit = tightest_digit(&paths);
        let chosen = first_path(&paths, digit);

        self.untried.push(*state);
        self.untried.last_mut().expect("just pushed").chutes[chute][chosen] &= !digit;
        state.chutes[chute] = paths.map(|digits| digits & !digit);
        state.chutes[chute][chosen] |= digit;
        Next::Propagate
    }

    /// Replaces a dead end with the latest branch that is still untried.
    #[inline(always)]
    pub fn backtrack(&mut self, state: &mut State) -> Next {
        let Some(branch) = self.untried.pop() else { return Next::Finish };
        *state = branch;
        Next::Propagate
    }
}

/// The unsolved chute with the fewest open paths.
#[inline(always)]
fn tightest_chute(state: &State) -> Option<usize> {
    // A solved chute has nine, so subtracting ten wraps its count to the largest value. The low
    // three bits hold the index, so that `min` chooses without a branch.
    let mut best = u32::MAX;
    for (index, chute) in state.chutes.iter().enumerate() {
        best = best.min(open_paths(chute).wrapping_sub(10) << 3 | index as u32);
    }
    (best.cast_signed() >= 0).then_some(best as usize & 7)
}

#[inline(always)]
fn open_paths(chute: &Chute<Digits>) -> u32 {
    let [a, b, c]: [u32; 3] = bytemuck::cast(*chute);
    (u64::from(a) | u64::from(b) << 32).count_ones() + c.count_ones()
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

/// The first path that is open to `digit`.
#[inline(always)]
fn first_path(paths: &Chute<Digits>, digit: Digits) -> usize {
    let pack = |paths: &[Digits]| {
        paths.iter().rev().fold(0, |packed, &digits| packed << 16 | u64::from(digits))
    };
    let packed = u128::from(pack(&paths[..4])) | u128::from(pack(&paths[4..])) << 64;
    let in_every_word = u128::from(digit) * (u128::MAX / 0xffff);
    (packed & in_every_word).trailing_zeros() as usize / 16
}
