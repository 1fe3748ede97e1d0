//! One puzzle's depth-first search: what is left to try.

use std::ops::RangeInclusive;

use super::guess::Guess;
use super::score::Scores;
use super::state::State;
use crate::board::{PencilMarks, Puzzle};
use crate::solver::outcome::{Goal, SearchCounts};

/// With fewer clues a board has many solutions or none, and with more it needs few guesses.
const CLUES_FOR_SCORES: RangeInclusive<usize> = 17..=28;

/// Few proper puzzles need more. On a sparse board, scores can lead the search round and round a
/// chute that has no solution, which the tightest chute does not.
const MAX_SCORED_GUESSES: u64 = 128;

/// Until then a count runs faster in a lane, where it finds its solutions one by one.
const GUESSES_OF_A_LONG_COUNT: u64 = 1024;

#[derive(Default)]
pub struct KernelSearch {
    untried: Vec<State>,
    pub counts: SearchCounts,
    /// A chute to solve before any other.
    pub first_chute: Option<usize>,
    /// The chute of the latest guess.
    previous_chute: usize,
    /// How many of the first guesses go by scores.
    scored_guesses: u64,
}

/// What to do after a step of the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Propagate,
    Finish,
}

impl KernelSearch {
    #[inline(always)]
    pub fn restart(&mut self) {
        self.untried.clear();
        self.counts = SearchCounts::default();
    }

    /// Decides how to guess. Scores know nothing of pencil marks, and would double their guesses.
    #[inline(always)]
    pub fn plan(&mut self, puzzle: &Puzzle, marks: Option<&PencilMarks>, goal: &Goal) {
        let may_be_hard =
            marks.is_none() && !goal.is_trial && CLUES_FOR_SCORES.contains(&puzzle.clue_count());
        self.scored_guesses = if may_be_hard { MAX_SCORED_GUESSES } else { 0 };
        self.previous_chute = 0;
    }

    /// Goes on from a solved state, which `found` gets with the number of solutions so far.
    #[inline(always)]
    pub fn accept(
        &mut self,
        state: &mut State,
        goal: &Goal,
        found: impl FnOnce(&State, u64),
    ) -> Next {
        self.counts.solutions += 1;
        found(state, self.counts.solutions);
        if self.counts.solutions >= goal.solutions { Next::Finish } else { self.backtrack(state) }
    }

    /// Whether the guess that has just been counted is worth the cost of scores.
    ///
    /// They shorten the search of a proper puzzle, which meets many dead ends. A count of many
    /// solutions meets few.
    #[inline(always)]
    pub fn wants_scores(&self) -> bool {
        self.counts.guesses <= self.scored_guesses && self.counts.solutions < 2
    }

    /// Goes on from a state that has come to rest unsolved. The caller has counted the guess.
    #[inline(always)]
    pub fn guess(&mut self, state: &mut State, scores: Option<Scores>) {
        branch(self.choose(state, scores), state, &mut self.untried);
    }

    /// Whether it is time for [`count`](super::count) to take over.
    #[inline(always)]
    pub fn is_long_count(&self, goal: &Goal) -> bool {
        self.counts.guesses >= GUESSES_OF_A_LONG_COUNT && self.counts.solutions >= 2 && !goal.lists
    }

    /// All that is left to search, if `state` is where the search stands.
    pub fn take_untried(&mut self, state: State) -> Vec<State> {
        self.untried.push(state);
        std::mem::take(&mut self.untried)
    }

    /// Like [`Self::guess`], but leaves the first branch untried too, for [`Self::backtrack`].
    #[inline(always)]
    pub fn guess_later(&mut self, state: &State, scores: Scores) {
        let guess = self.choose(state, Some(scores));
        let [first, other] = guess.branches(state);
        self.untried.extend(std::iter::repeat_n(state, 2));
        let [below, top] = self.untried.last_chunk_mut().expect("just added");
        (below.chutes[guess.chute], top.chutes[guess.chute]) = (other, first);
    }

    #[inline(always)]
    fn choose(&mut self, state: &State, scores: Option<Scores>) -> Guess {
        let guess = match scores.and_then(
            #[inline(always)]
            |scores| Guess::best(scores, self.previous_chute),
        ) {
            Some(best) => best,
            None => Guess::tightest(state, self.first_chute),
        };
        self.previous_chute = guess.chute;
        guess
    }

    /// Replaces a dead end with the latest branch that is still untried.
    #[inline(always)]
    pub fn backtrack(&mut self, state: &mut State) -> Next {
        let Some(branch) = self.untried.pop() else { return Next::Finish };
        *state = branch;
        Next::Propagate
    }
}

/// Leaves `state` in the first branch of `guess`, and adds the other branch to `untried`.
#[inline(always)]
pub fn branch(guess: Guess, state: &mut State, untried: &mut Vec<State>) {
    let [first, other] = guess.branches(state);
    untried.extend_from_slice(std::slice::from_ref(state));
    untried.last_mut().expect("just added").chutes[guess.chute] = other;
    state.chutes[guess.chute] = first;
}
