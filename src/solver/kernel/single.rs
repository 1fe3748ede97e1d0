//! The search of one puzzle that has the whole vector to itself.

use super::context::Context;
use super::propagate::propagate;
use super::rule::Triads;
use super::search::{KernelSearch, Next};
use super::state::{State, in_two_or_more};
use super::{boxes, count, score};
use crate::board::PencilMarks;
use crate::cancel::Cancelled;
use crate::solver::vector::{Backend, BoxVector};

/// Runs `search` on from `state` to its end. `found` gets each solution with its number,
/// until a count has become long.
#[inline(never)]
pub(super) fn finish<B: Backend>(
    cpu: B,
    state: State,
    marks: Option<&PencilMarks>,
    search: &mut KernelSearch,
    context: &Context,
    found: &mut dyn FnMut(&State, u64),
) -> Result<(), Cancelled> {
    // The loop is compiled twice, so that puzzles without marks pay nothing for them.
    let rest_of_count = match marks {
        None => cpu.run(
            #[inline(always)]
            || search_on::<B>(cpu, state, None, search, context, found),
        ),
        Some(marks) => cpu.run(
            #[inline(always)]
            || {
                search_on(
                    cpu,
                    state,
                    Some(&boxes::marks(cpu.into(), marks)),
                    search,
                    context,
                    found,
                )
            },
        ),
    }?;
    rest_of_count.map_or(Ok(()), |untried| {
        count::finish(cpu, untried, marks.copied(), &mut search.counts, context)
    })
}

/// Returns what is left to search, if it turns out to be a long count.
#[inline(always)]
fn search_on<B: Backend>(
    cpu: B,
    mut state: State,
    marks: Option<&[[B::Boxes; 3]; 3]>,
    search: &mut KernelSearch,
    context: &Context,
    found: &mut dyn FnMut(&State, u64),
) -> Result<Option<Vec<State>>, Cancelled> {
    let Context { goal, cancel, .. } = context;
    loop {
        cancel.check()?;
        let next = match propagate(cpu.into(), &mut state, marks) {
            None => search.backtrack(&mut state),
            Some(triads) if is_solved(triads) => search.accept(&mut state, goal, &mut *found),
            Some(_) if search.is_long_count(goal) => return Ok(Some(search.take_untried(state))),
            Some(triads) if search.counts.count_guess(goal) => {
                let scores =
                    if search.wants_scores() { Some(score::of_boxes(triads)) } else { None };
                search.guess(&mut state, scores);
                Next::Propagate
            }
            Some(_) => Next::Finish,
        };
        if next == Next::Finish {
            return Ok(None);
        }
    }
}

/// Whether no digit has two rows or two columns in any box.
#[inline(always)]
fn is_solved<V: BoxVector>(Triads { rows, columns }: Triads<V>) -> bool {
    (in_two_or_more(rows) | in_two_or_more(columns)).zero_lanes() & V::BOXES == V::BOXES
}
