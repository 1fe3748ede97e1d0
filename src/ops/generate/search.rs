//! A search among the neighbours of puzzles, for a request that random ones hardly ever meet.
//!
//! A *pool* holds the most promising puzzles that were met lately. Each task takes its parents from
//! the pool as it was [`LAG`] tasks earlier, so that many can run at once, and adds its best children.
//! Tasks do that in their order, so nothing depends on the threads.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::candidates::{Candidates, random_puzzles};
use super::neighbours::neighbours;
use super::request::Request;
use crate::board::{BoardKind, BoardList, Canonicaliser, Puzzle, Shape, Solution};
use crate::cancel::{Cancel, Cancelled};
use crate::ops::dedupe::{Index, Keys};
use crate::ops::error::OperationError;
use crate::ops::in_order::InOrder;
use crate::rating::resistance;
use crate::solver::Solver;

/// The most that one task makes. It counts as this many attempts, however few it tests.
pub const CANDIDATES: u64 = 256;
const PARENTS: usize = 16;
/// This is also the most tasks that can run at once.
const LAG: u64 = 16;
const POOL_SIZE: usize = 256;
/// The tasks after which a puzzle leaves the pool, since its neighbours have been tried by then.
const LIFETIME: u64 = 64;

pub struct Search {
    /// The given puzzles, which stay parents throughout.
    given: Vec<Puzzle>,
    given_classes: HashSet<Puzzle>,
    state: InOrder<State>,
}

#[derive(Default)]
struct State {
    /// The pool after each of the latest tasks, from the newest.
    pools: VecDeque<Arc<[Member]>>,
    /// The classes of the puzzles that have met the request.
    known: Index,
}

#[derive(Clone, Copy)]
struct Member {
    puzzle: Puzzle,
    /// The same for all of its class.
    class: Puzzle,
    promise: Promise,
    task: u64,
}

/// The greatest is the best parent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Promise {
    /// How far its number of clues is from the range.
    clues_off: Reverse<usize>,
    fits: bool,
    resistance: u32,
}

impl Search {
    pub fn new(request: &Request, solver: Solver) -> Result<Self, OperationError> {
        let near = request.near.as_deref().unwrap_or_default();
        let (orbits, mut canonicaliser) =
            (request.symmetry.orbits(Shape::CLASSIC), Canonicaliser::default());
        let (mut given, mut given_classes) = (Vec::new(), HashSet::new());
        for batch in near.chunks(4096) {
            for (&puzzle, outcome) in batch.iter().zip(solver.solve_batch(batch)) {
                given_classes.insert(class_of(&puzzle, &mut canonicaliser));
                given.extend(outcome.solution().map(|it| made_symmetric(puzzle, it, &orbits)));
            }
        }
        if given.is_empty() && request.near.is_some() {
            return Err(OperationError::NothingNear);
        }
        Ok(Self { given, given_classes, state: InOrder::default() })
    }

    /// The candidates of one task. Those that it has `found` are equivalent to no earlier ones.
    /// Every task must call this, even if they are no longer wanted, since later ones wait for its pool.
    pub fn candidates(
        &self,
        request: &Request,
        solver: Solver,
        task: u64,
        is_wanted: bool,
        cancel: &Cancel,
    ) -> Result<Candidates, OperationError> {
        let pool = self.pool_for(task, cancel)?;
        let mut children = if is_wanted {
            self.children(request, solver, task, &pool, cancel)?
        } else {
            Vec::new()
        };
        children.sort_by_key(|it| Reverse(it.promise));
        let mut boards = BoardList::new(BoardKind::CLASSIC);
        let worth_testing = children.iter().take(most_to_test(request, task, &pool));
        worth_testing.for_each(|it| boards.push(it.puzzle.view()));
        let mut tested = Candidates::test(request, solver, &boards, task * CANDIDATES, cancel)?;
        self.state.pass(task, cancel, |state| state.add(task, children, &mut tested))??;
        Ok(tested)
    }

    fn pool_for(&self, task: u64, cancel: &Cancel) -> Result<Arc<[Member]>, Cancelled> {
        let Some(source) = task.checked_sub(LAG) else { return Ok(Arc::default()) };
        self.state.after(source, cancel, |state, latest| {
            Arc::clone(&state.pools[(latest - source) as usize])
        })
    }

    /// New puzzles that are equivalent to no given one, to none in the `pool`, nor to each other.
    fn children(
        &self,
        request: &Request,
        solver: Solver,
        task: u64,
        pool: &[Member],
        cancel: &Cancel,
    ) -> Result<Vec<Member>, Cancelled> {
        let numbers = task * CANDIDATES..(task + 1) * CANDIDATES;
        let rng = &mut request.seed_of_candidates().rng(numbers.start);
        let parents = Vec::from_iter((0..PARENTS).filter_map(|_| self.parent(pool, rng)));
        let boards = match parents[..] {
            [] => random_puzzles(request, solver, numbers, cancel)?,
            _ => neighbours(request, solver, &parents, CANDIDATES as usize, rng, cancel)?,
        };
        let (mut outcomes, mut canonicaliser) = (Vec::new(), Canonicaliser::default());
        solver.solve_boards(&boards, &mut outcomes, cancel)?;
        let mut children: Vec<Member> = Vec::new();
        for (&puzzle, outcome) in boards.puzzles().iter().zip(&outcomes) {
            let class = class_of(&puzzle, &mut canonicaliser);
            if self.given_classes.contains(&class)
                || pool.iter().chain(&children).any(|it| it.class == class)
            {
                continue;
            }
            let solution = outcome.only_solution().filter(|_| request.wants_hard_puzzles());
            let clues = puzzle.clue_count();
            let promise = Promise {
                clues_off: Reverse(
                    clues.abs_diff(clues.clamp(*request.clues.start(), *request.clues.end())),
                ),
                fits: false,
                resistance: solution.map_or(0, |solution| resistance(puzzle.view(), solution)),
            };
            children.push(Member { puzzle, class, promise, task });
        }
        Ok(children)
    }

    /// Half are given puzzles, if there are any. In the pool, the best have the best chance.
    fn parent(&self, pool: &[Member], rng: &mut impl Rng) -> Option<Puzzle> {
        let given = self.given.choose(rng).copied();
        let draw: f64 = rng.random();
        let rank = (draw * draw * pool.len() as f64) as usize;
        let member = pool.get(rank).map(|member| member.puzzle);
        if rng.random() { given.or(member) } else { member.or(given) }
    }
}

/// To rate a hard puzzle takes as long as several tasks. So only the most promising are rated, and
/// until some have met the request, only now and then.
fn most_to_test(request: &Request, task: u64, pool: &[Member]) -> usize {
    if !request.wants_hard_puzzles() || request.difficulty.limit().is_none() {
        return usize::MAX;
    }
    if pool.iter().any(|it| it.promise.fits) { 4 } else { task.is_multiple_of(4).into() }
}

fn class_of(puzzle: &Puzzle, canonicaliser: &mut Canonicaliser) -> Puzzle {
    Puzzle(*canonicaliser.representative(puzzle.view()).view().classic_cells().expect("it is 9x9"))
}

/// Fills each orbit that has a clue.
fn made_symmetric(mut puzzle: Puzzle, solution: &Solution, orbits: &[Vec<usize>]) -> Puzzle {
    for orbit in orbits {
        if orbit.iter().any(|&cell| puzzle.0[cell] != 0) {
            orbit.iter().for_each(|&cell| puzzle.0[cell] = solution.0[cell]);
        }
    }
    puzzle
}

impl State {
    /// Drops what `tested` has found before, and makes the next pool.
    fn add(
        &mut self,
        task: u64,
        mut children: Vec<Member>,
        tested: &mut Candidates,
    ) -> Result<(), OperationError> {
        self.known.check_room_for(tested.found.len())?;
        let classes = Keys::new(BoardKind::CLASSIC, children.iter().map(|it| it.class.view()));
        let classes = Vec::from_iter(classes.iter());
        let is_new = Vec::from_iter(classes.iter().map(|&class| self.known.find(class).is_none()));
        tested.found.retain(|fitting| {
            let child = (fitting.number - task * CANDIDATES) as usize;
            if is_new[child] {
                self.known.insert(classes[child], 0);
                children[child].promise.fits = true;
            }
            is_new[child]
        });

        let old = self.pools.front().cloned().unwrap_or_default();
        let is_in_pool = |child: &Member| old.iter().any(|it| it.class == child.class);
        let new = children
            .into_iter()
            .zip(is_new)
            .filter(|(child, is_new)| *is_new && !is_in_pool(child));
        let young = old.iter().copied().filter(|it| it.task + LIFETIME > task);
        let mut pool = Vec::from_iter(new.map(|(child, _)| child).chain(young));
        pool.sort_by_key(|it| Reverse(it.promise));
        pool.truncate(POOL_SIZE);
        self.pools.push_front(pool.into());
        self.pools.truncate(LAG as usize);
        Ok(())
    }
}
