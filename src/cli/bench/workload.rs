//! The puzzles of one round, and what is true of them.

use std::path::Path;

use rand::RngExt;

use super::error::BenchError;
use super::observer::BenchObserver;
use super::plan::BenchPlan;
use super::process::write_puzzles;
use crate::board::{Board, BoardKind, BoardView, CELLS, GeneralTransform};
use crate::cancel::Cancel;
use crate::input::{self, BytesRead, Chunking, Input, Reader, Selection};
use crate::ops::Seed;
use crate::rows::Remarks;
use crate::rows::Rows;
use crate::{Algorithm, Outcome, Solver, Status};

/// Fewer would be timed badly, and more would only take longer.
const USUAL_PUZZLES: std::ops::RangeInclusive<usize> = 20_000..=1_000_000;
/// A round is held in memory, at about 500 bytes a 9x9 puzzle. Larger boards count for their cells.
pub const MOST_PUZZLES: u64 = 10_000_000;
/// Puzzles that take longer on average are few enough to time one by one.
const SLOW_NS: u64 = 200_000;
const USUAL_SLOW_PUZZLES: usize = 100;

/// How many 9x9 puzzles one board counts for.
fn weight(kind: BoardKind) -> usize {
    kind.shape.cells().div_ceil(CELLS)
}

/// The most puzzles in a run whose number the user has not chosen.
pub fn usual_most(kind: BoardKind) -> usize {
    USUAL_PUZZLES.end() / weight(kind)
}

pub struct Workload {
    /// The file's puzzles, each with its status and solution by the one-puzzle solver.
    originals: Vec<(Board, Status, Option<Board>)>,
    pub kind: BoardKind,
    /// Whether any is a variant.
    pub has_rules: bool,
    /// Whether the puzzles take so long that a run may finish only a few.
    pub is_slow: bool,
    pub seed: Seed,
    /// The puzzles in a run in memory.
    pub usual_count: usize,
    /// The round for which `puzzles` were drawn.
    round: Option<u32>,
    /// Which of the evenly spaced samples they are, if they are one. It is below the file's count.
    offset: usize,
    pub puzzles: Vec<Board>,
    /// For each of `puzzles` that has only one.
    pub solutions: Vec<Option<Board>>,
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
        let (mut originals, mut rows, mut remarks) =
            (Vec::new(), Rows::default(), Remarks::default());
        let (referee, cancel) =
            (Solver::new().algorithm(Algorithm::Single), Cancel::polling(observer.interrupt()));
        let (mut outcomes, mut total_ns) = (Vec::new(), 0);
        let most = |rows: &Rows| wanted.unwrap_or(usual_most(rows.boards().kind()));
        input::read(input, &plan.reading, &BytesRead::default(), |reader: Reader| {
            // Every board of a chunk is solved, wanted or not.
            let mut chunks = reader.into_chunks(Selection::default(), Chunking::fixed(4 << 10));
            while originals.len() < most(&rows)
                && let Some(chunk) = chunks.next()
            {
                observer.check()?;
                chunk?.parse(&mut rows)?;
                remarks.append(std::mem::take(&mut rows.remarks));
                let limit = MOST_PUZZLES / weight(rows.boards().kind()) as u64;
                if plan.puzzles > Some(limit) {
                    return Err(BenchError::TooManyPuzzles(limit, rows.boards().kind()));
                }
                referee.solve_boards(rows.boards(), &mut outcomes, &cancel)?;
                for (puzzle, outcome) in rows.boards().iter().zip(&outcomes) {
                    let only =
                        outcome.solution_digits().filter(|_| outcome.status() == Status::Unique);
                    let only = only.map(|digits| BoardView::new(puzzle.shape, digits).to_board());
                    originals.push((puzzle.to_board(), outcome.status(), only));
                    total_ns += outcome.latency_ns();
                }
            }
            Ok::<(), BenchError>(())
        })?;
        let kind = rows.boards().kind();
        let has_rules = originals.iter().any(|(puzzle, ..)| puzzle.view().rules.is_some());
        let may_be_slow = kind.shape.cells() > CELLS || kind.has_marks || has_rules;
        let is_slow = may_be_slow && total_ns > SLOW_NS * originals.len() as u64;
        for message in remarks.take_faults().into_iter().chain(remarks.totals()) {
            observer.warn(&message.worded(crate::cli::wording::as_flag));
        }
        originals.truncate(most(&rows));
        if originals.is_empty() {
            return Err(BenchError::NoPuzzles(input.name()));
        }
        // Whole copies of the file keep its mix of easy and hard.
        let least = if is_slow { USUAL_SLOW_PUZZLES } else { *USUAL_PUZZLES.start() };
        let usual_count = wanted.unwrap_or(least.next_multiple_of(originals.len()));
        Ok(Self {
            originals,
            kind,
            has_rules,
            is_slow,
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
    /// solver or branch predictor learns them. Variants stay as they are, since a symmetry would break their rules.
    pub fn draw(&mut self, count: usize, round: u32) {
        if (self.puzzles.len(), self.round) == (count, Some(round)) {
            return;
        }
        (self.round, self.file) = (Some(round), None);
        self.offset = self.seed.rng(!u64::from(round)).random_range(0..self.originals.len());
        self.puzzles.resize(count, self.originals[0].0.clone());
        self.solutions.resize(count, None);
        let mut rng = self.seed.rng(round.into());
        for index in 0..count {
            let transform = GeneralTransform::random(self.kind.shape, &mut rng);
            let (original, _, only) = self.original(index);
            let disguise =
                |it: &Board| if self.has_rules { it.clone() } else { transform.of_board(it) };
            let moved = (disguise(original), only.as_ref().map(disguise));
            (self.puzzles[index], self.solutions[index]) = moved;
        }
    }

    /// A sample is spread over the whole file, which may be sorted by difficulty.
    fn original(&self, index: usize) -> &(Board, Status, Option<Board>) {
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

    /// A puzzle like these that takes no solving.
    pub fn trivial_puzzle(&self) -> Board {
        let (BoardKind { shape, has_marks }, (first, _, solution)) =
            (self.kind, &self.originals[0]);
        if self.has_rules && !has_marks {
            return first.view().with_cells(solution.as_ref().unwrap_or(first).digits()).to_board();
        }
        // It is a full board but for its diagonal.
        let digit = |cell: usize| {
            let (row, column) = (cell / shape.size(), cell % shape.size());
            let shift = row * shape.box_columns() + row / shape.box_rows();
            if row == column { 0 } else { ((shift + column) % shape.size() + 1) as u8 }
        };
        match has_marks {
            true => Board::from_marks(|cell, mark| [0, mark].contains(&digit(cell))),
            false => {
                BoardView::new(shape, &Vec::from_iter((0..shape.cells()).map(digit))).to_board()
            }
        }
    }

    pub fn puzzles_in_file(&self) -> usize {
        self.originals.len()
    }

    /// The CRC-32 of the file's puzzles, however it spelled them.
    pub fn checksum(&self) -> u32 {
        let mut crc = flate2::Crc::new();
        for (puzzle, ..) in &self.originals {
            match puzzle.has_marks() {
                true => crc.update(puzzle.to_string().as_bytes()),
                false => crc.update(puzzle.digits()),
            }
            puzzle.rules().texts().iter().for_each(|text| crc.update(text.as_bytes()));
        }
        crc.sum()
    }

    pub fn file(&mut self) -> std::io::Result<&Path> {
        let file = self.file.take().map_or_else(|| write_puzzles(&self.puzzles), Ok)?;
        Ok(self.file.insert(file))
    }
}
