//! The rest of a long count, on any number of threads.
//!
//! The untried branches are shared out among *parts*, which each go on for a few guesses in every
//! *round*. Between rounds the counts are added up, and large parts are split. None of that depends
//! on the threads, so neither does the outcome.

use super::boxes;
use super::context::Context;
use super::guess::Guess;
use super::product::{fillings, tangled_chutes};
use super::propagate::propagate;
use super::search::branch;
use super::state::State;
use crate::board::PencilMarks;
use crate::cancel::Cancelled;
use crate::solver::outcome::SearchCounts;
use crate::solver::vector::Backend;

/// What a part does in one round, which takes about 50 µs.
const GUESSES_A_ROUND: u64 = 256;

/// There is one part for each so many guesses so far. So the round that reaches the limit, most of
/// which is wasted, adds at most an eighth to the time.
const GUESSES_FOR_A_PART: u64 = 8 * GUESSES_A_ROUND;
const MOST_PARTS: u64 = 1024;

/// Fewer parts end sooner than another thread wakes up.
const PARTS_TO_SHARE: usize = 4;

/// The states that it has yet to search, from the largest branch to the smallest.
type Part = Vec<State>;

/// Adds the solutions of the `untried` states to `counts`.
#[cold]
pub fn finish<B: Backend>(
    cpu: B,
    untried: Vec<State>,
    marks: Option<PencilMarks>,
    counts: &mut SearchCounts,
    context: &Context,
) -> Result<(), Cancelled> {
    let (Context { goal, cancel, helpers }, mut parts) = (context, vec![untried]);
    while !parts.is_empty() && counts.solutions < goal.solutions && !counts.gave_up {
        cancel.check()?;
        split(&mut parts, (counts.guesses / GUESSES_FOR_A_PART).min(MOST_PARTS) as usize);
        let solutions_left = goal.solutions - counts.solutions;
        let round =
            move |mut part: Part| (run_round(cpu, &mut part, marks.as_ref(), solutions_left), part);
        let ended = match helpers.filter(|_| parts.len() >= PARTS_TO_SHARE) {
            Some(helpers) => helpers.map(std::mem::take(&mut parts), round),
            None => parts.drain(..).map(round).collect(),
        };
        for (found, part) in ended {
            counts.solutions = goal.solutions.min(counts.solutions.saturating_add(found.solutions));
            counts.guesses += found.guesses;
            parts.extend((!part.is_empty()).then_some(part));
        }
        // A round can pass the budget. No result may, so the count gives up even if it has ended.
        counts.gave_up = counts.guesses > goal.max_guesses;
        counts.guesses = counts.guesses.min(goal.max_guesses);
    }
    Ok(())
}

/// Makes new parts of the largest branches of others, until there are `most`.
fn split(parts: &mut Vec<Part>, most: usize) {
    for index in 0..parts.len() {
        if parts.len() < most && parts[index].len() > 1 {
            let largest = parts[index].remove(0);
            parts.push(vec![largest]);
        }
    }
}

/// One round of a part. It guesses only in tangled chutes, and multiplies once there are none.
fn run_round<B: Backend>(
    cpu: B,
    part: &mut Part,
    marks: Option<&PencilMarks>,
    solutions_left: u64,
) -> SearchCounts {
    match marks {
        None => cpu.run(
            #[inline(always)]
            || search::<B>(cpu, part, None, solutions_left),
        ),
        Some(marks) => cpu.run(
            #[inline(always)]
            || search(cpu, part, Some(&boxes::marks(cpu.into(), marks)), solutions_left),
        ),
    }
}

#[inline(always)]
fn search<B: Backend>(
    cpu: B,
    part: &mut Part,
    marks: Option<&[[B::Boxes; 3]; 3]>,
    solutions_left: u64,
) -> SearchCounts {
    let mut found = SearchCounts::default();
    while found.guesses < GUESSES_A_ROUND && found.solutions < solutions_left {
        let Some(mut state) = part.pop() else { break };
        while let Some(triads) = propagate(cpu.into(), &mut state, marks) {
            let tangled = tangled_chutes(triads);
            if tangled != 0 {
                found.guesses += 1;
                branch(Guess::tightest_among(&state, tangled), &mut state, part);
                continue;
            }
            let mut solutions = 1;
            for chute in 0..6 {
                let ways = fillings(&state, chute);
                // A search would take this many guesses to list them. Counting those keeps
                // rounds short, and lets a budget bound the time.
                found.guesses += ways.saturating_sub(1);
                solutions *= ways;
            }
            found.solutions = found.solutions.saturating_add(solutions);
            break;
        }
    }
    found
}
