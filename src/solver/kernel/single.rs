//! One box in each lane, so that all nine boxes of one puzzle apply the rule at once.

use super::boxes::{self, Paths};
use super::rule::{self, Triads};
use super::score;
use super::search::{KernelSearch, Next};
use super::state::{ALL, State};
use crate::board::PencilMarks;
use crate::cancel::{Cancel, Cancelled};
use crate::solver::outcome::Goal;
use crate::solver::vector::{Backend, BoxVector};

/// Runs `search` on from `state` to its end. `found` gets each solution with its number.
#[inline(never)]
pub(super) fn finish<B: Backend>(
    cpu: B,
    state: State,
    marks: Option<&PencilMarks>,
    search: &mut KernelSearch,
    goal: &Goal,
    cancel: &Cancel,
    found: &mut dyn FnMut(&State, u64),
) -> Result<(), Cancelled> {
    // The loop is compiled twice, so that puzzles without marks pay nothing for them.
    match marks {
        None => cpu.run(
            #[inline(always)]
            || search_on::<B>(cpu, state, None, search, goal, cancel, found),
        ),
        Some(marks) => cpu.run(
            #[inline(always)]
            || {
                search_on(
                    cpu,
                    state,
                    Some(&boxes::marks(cpu.into(), marks)),
                    search,
                    goal,
                    cancel,
                    found,
                )
            },
        ),
    }
}

#[inline(always)]
fn search_on<B: Backend>(
    cpu: B,
    mut state: State,
    marks: Option<&[[B::Boxes; 3]; 3]>,
    search: &mut KernelSearch,
    goal: &Goal,
    cancel: &Cancel,
    found: &mut dyn FnMut(&State, u64),
) -> Result<(), Cancelled> {
    loop {
        cancel.check()?;
        let next = match propagate(cpu.into(), &mut state, marks) {
            None => search.backtrack(&mut state),
            Some(triads) if is_solved(triads) => search.accept(&mut state, goal, &mut *found),
            Some(triads) if search.counts.count_guess(goal) => {
                let scores =
                    if search.wants_scores() { Some(score::of_boxes(triads)) } else { None };
                search.guess(&mut state, scores);
                Next::Propagate
            }
            Some(_) => Next::Finish,
        };
        if next == Next::Finish {
            return Ok(());
        }
    }
}

/// Whether no digit has two rows or two columns in any box.
#[inline(always)]
fn is_solved<V: BoxVector>(triads: Triads<V>) -> bool {
    let Triads { rows: [a, b, c], columns: [d, e, f] } = triads;
    ((a & b) | (c & (a | b)) | (d & e) | (f & (d | e))).zero_lanes() & V::BOXES == V::BOXES
}

/// Brings `state` to rest and returns its triads, unless it meets a contradiction.
#[inline(always)]
fn propagate<V: BoxVector>(
    cpu: V::Cpu,
    state: &mut State,
    marks: Option<&[[V; 3]; 3]>,
) -> Option<Triads<V>> {
    let mut bands = Paths::<V, false>::load(cpu, state);
    let mut stacks = Paths::<V, true>::load(cpu, state);
    let minus_one = std::hint::black_box(bands.triads()[0].filled(u16::MAX));
    loop {
        let triads = Triads { rows: bands.triads(), columns: stacks.triads() };
        let (kept, least_cell) = rule::narrow_within(triads, marks, minus_one);
        let Triads { rows: [a, b, c], columns: [d, e, f] } = triads;
        let with_a_path = (a | b | c) & (d | e | f);
        let alive = least_cell.where_zero(with_a_path ^ with_a_path.filled(ALL));
        if alive.zero_lanes() & V::BOXES != 0 {
            return None;
        }
        let closed = bands.keep(kept.rows) | stacks.keep(kept.columns);
        if closed.zero_lanes() & V::BOXES == V::BOXES {
            bands.store(state);
            stacks.store(state);
            return Some(triads);
        }
    }
}
