//! The puzzles of one round, and what is true of them.

use super::{BenchError, BenchObserver, BenchPlan};
use crate::board::Transform;
use crate::input::{self, BytesRead, Chunking, Input, Reader, Selection};
use crate::message::warnings::Warnings;
use crate::ops::Seed;
use crate::rows::Rows;
use crate::{Algorithm, Outcome, Puzzle, Solver, Status};

/// Fewer would be timed badly, and more would only take longer.
const USUAL_PUZZLES: std::ops::RangeInclusive<usize> = 20_000..=1_000_000;
/// A round is held in memory, at about 280 bytes a puzzle.
pub const MOST_PUZZLES: u64 = 10_000_000;

pub struct Workload {
    /// The file's puzzles, each with its status and solution by the one-puzzle solver.
    originals: Vec<(Puzzle, Status, Option<Puzzle>)>,
    pub puzzles: Vec<Puzzle>,
    /// For each of `puzzles` that has only one.
    pub solutions: Vec<Option<Puzzle>>,
    /// Where a run puts its results, so that it does not pay for fresh memory.
    pub outcomes: Vec<Outcome>,
    /// The puzzles as a file, once a peer has needed them.
    pub file: Option<tempfile::TempPath>,
}

impl Workload {
    pub fn load(
        input: &Input,
        plan: &BenchPlan,
        observer: &mut dyn BenchObserver,
    ) -> Result<Self, BenchError> {
        let wanted = plan.puzzles.map(|count| count as usize);
        let most = wanted.unwrap_or(*USUAL_PUZZLES.end());
        let (mut originals, mut rows, mut warnings) =
            (Vec::new(), Rows::default(), Warnings::default());
        let referee = Solver::new().algorithm(Algorithm::Single);
        input::read(input, &plan.reading, &BytesRead::default(), |reader: Reader| {
            let mut chunks = reader.into_chunks(Selection::default(), Chunking::fixed(64 << 10));
            while originals.len() < most
                && let Some(chunk) = chunks.next()
            {
                observer.check()?;
                chunk?.parse(&mut rows);
                warnings.append(std::mem::take(&mut rows.warnings));
                let judged = rows.puzzles().iter().zip(referee.solve_batch(rows.puzzles()));
                originals.extend(judged.map(|(&puzzle, outcome)| {
                    let only = outcome.solution().filter(|_| outcome.status() == Status::Unique);
                    (puzzle, outcome.status(), only.map(|solution| Puzzle(solution.0)))
                }));
            }
            Ok::<(), BenchError>(())
        })?;
        for message in warnings.take_messages().into_iter().chain(warnings.totals()) {
            observer.warn(&message.worded(crate::cli::as_flag));
        }
        originals.truncate(most);
        if originals.is_empty() {
            return Err(BenchError::NoPuzzles(input.name()));
        }
        // Whole copies of the file keep its mix of easy and hard.
        let count = wanted.unwrap_or(USUAL_PUZZLES.start().next_multiple_of(originals.len()));
        let (puzzles, outcomes) = (vec![Puzzle::EMPTY; count], vec![Outcome::PENDING; count]);
        Ok(Self { originals, puzzles, solutions: vec![None; count], outcomes, file: None })
    }

    /// Gives every puzzle a new random symmetry, so that no solver or branch predictor learns them.
    pub fn disguise(&mut self, seed: Seed, round: u32) {
        let mut rng = seed.rng(round.into());
        let slots = self.puzzles.iter_mut().zip(&mut self.solutions);
        for ((puzzle, solution), (original, _, only)) in slots.zip(self.originals.iter().cycle()) {
            let transform = Transform::random(&mut rng);
            (*puzzle, *solution) =
                (transform.apply(original), only.map(|only| transform.apply(&only)));
        }
        self.file = None;
    }

    pub fn status(&self, index: usize) -> Status {
        self.originals[index % self.originals.len()].1
    }
}
