//! The puzzles of one round, and what is true of them.

use std::path::Path;

use rand::RngExt;

use super::process::write_puzzles;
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
    pub seed: Seed,
    /// The puzzles in a run in memory.
    pub usual_count: usize,
    /// The round for which `puzzles` were drawn.
    round: Option<u32>,
    /// Which of the evenly spaced samples they are, if they are one. It is below the file's count.
    offset: usize,
    pub puzzles: Vec<Puzzle>,
    /// For each of `puzzles` that has only one.
    pub solutions: Vec<Option<Puzzle>>,
    /// Where a run puts its results, so that it does not pay for fresh memory.
    pub outcomes: Vec<Outcome>,
    /// The puzzles as a file, once a peer has needed them.
    file: Option<tempfile::TempPath>,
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
                chunk?.parse(&mut rows)?;
                warnings.append(std::mem::take(&mut rows.warnings));
                let judged = rows
                    .boards()
                    .puzzles()
                    .iter()
                    .zip(referee.solve_batch(rows.boards().puzzles()));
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
        let usual_count = wanted.unwrap_or(USUAL_PUZZLES.start().next_multiple_of(originals.len()));
        Ok(Self {
            originals,
            seed: plan.seed,
            usual_count,
            round: None,
            offset: 0,
            puzzles: Vec::new(),
            solutions: Vec::new(),
            outcomes: vec![Outcome::PENDING; usual_count],
            file: None,
        })
    }

    /// Takes `count` puzzles, and gives each a random symmetry that is new in each round, so that no
    /// solver or branch predictor learns them.
    pub fn draw(&mut self, count: usize, round: u32) {
        if (self.puzzles.len(), self.round) == (count, Some(round)) {
            return;
        }
        (self.round, self.file) = (Some(round), None);
        self.offset = self.seed.rng(!u64::from(round)).random_range(0..self.originals.len());
        self.puzzles.resize(count, Puzzle::EMPTY);
        self.solutions.resize(count, None);
        let mut rng = self.seed.rng(round.into());
        for index in 0..count {
            let ((original, _, only), transform) =
                (*self.original(index), Transform::random(&mut rng));
            self.puzzles[index] = transform.apply(&original);
            self.solutions[index] = only.map(|only| transform.apply(&only));
        }
    }

    /// A sample is spread over the whole file, which may be sorted by difficulty.
    fn original(&self, index: usize) -> &(Puzzle, Status, Option<Puzzle>) {
        let (all, drawn) = (self.originals.len() as u64, self.puzzles.len() as u64);
        let at = match self.is_sample() {
            true => (index as u64 * all + self.offset as u64) / drawn,
            false => index as u64 % all,
        };
        &self.originals[at as usize]
    }

    /// Whether fewer puzzles were drawn than the file has.
    pub fn is_sample(&self) -> bool {
        self.puzzles.len() < self.originals.len()
    }

    pub fn status(&self, index: usize) -> Status {
        self.original(index).1
    }

    pub fn puzzles_in_file(&self) -> usize {
        self.originals.len()
    }

    /// The CRC-32 of the file's puzzles, however it spelled them.
    pub fn checksum(&self) -> u32 {
        let mut crc = flate2::Crc::new();
        for (puzzle, ..) in &self.originals {
            crc.update(&puzzle.0);
        }
        crc.sum()
    }

    pub fn file(&mut self) -> std::io::Result<&Path> {
        let file = self.file.take().map_or_else(|| write_puzzles(&self.puzzles), Ok)?;
        Ok(self.file.insert(file))
    }
}
