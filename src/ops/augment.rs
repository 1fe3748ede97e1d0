//! `augment`: random equivalent copies of each puzzle and its answer.

use std::sync::Arc;

use rand::Rng;

use super::column::Column;
use super::error::{OperationError, check_clues, check_no_rules};
use super::fact_columns::{self, with_facts};
use super::in_order::InOrder;
use super::operation::{Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::seed::Seed;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, BoardList, BoardView, GeneralTransform, Puzzle, Transform};
use crate::cancel::Cancelled;
use crate::report::Findings;
use crate::rows::{Loss, Row, Rows, ValueKind};
use crate::solver::{Outcome, Rearranger, Status};

/// Enough to fill the solver's lanes, if a column needs it, and few enough to stay in the cache.
const COPIES_AT_ONCE: usize = 128;

/// Makes random equivalent copies of puzzles, and gives their answers the same transforms.
///
/// In a batch, row `i` becomes the results from `i * copies` on, or from `i * (copies + 1)` with
/// [`Self::include_original`].
///
/// ```
/// use ninefold::{Augment, Puzzle};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let copies = Augment::new(3).seed(1).one(&puzzle, None);
/// assert!(copies.iter().all(|copy| copy.puzzle.canonical() == puzzle.canonical()));
///
/// let all = Augment::new(3).seed(1).include_original(true).one(&puzzle, None);
/// assert_eq!((all[0].puzzle, &all[1..]), (puzzle, &copies[..]));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Augment {
    pub(crate) copies: u64,
    pub(crate) includes_original: bool,
    pub(crate) seed: Option<u64>,
    /// The number of the first row, where the input is a part of a larger dataset.
    pub(crate) first_row: u64,
}

/// One copy that [`Augment`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Augmented<B = Puzzle> {
    /// The transformed puzzle.
    pub puzzle: B,
    /// The transformed answer, if one was given.
    pub answer: Option<B>,
}

impl Augment {
    /// Makes this many copies of each row, with a fresh seed for each run.
    pub fn new(copies: u64) -> Self {
        Self { copies, includes_original: false, seed: None, first_row: 0 }
    }

    /// Fixes the copies, for any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Puts each row's own puzzle and answer before its copies, which stay the same.
    pub fn include_original(self, include: bool) -> Self {
        Self { includes_original: include, ..self }
    }

    /// The copies of one puzzle, which are those of the first row of a batch.
    pub fn one(&self, puzzle: &Puzzle, answer: Option<&Puzzle>) -> Vec<Augmented> {
        run_one(self, puzzle, answer)
    }
}

impl<B: AnyBoard> Operation<B> for Augment {
    type Output = Augmented<B>;

    fn collect(row: &ResultRow, results: &mut Vec<Augmented<B>>) {
        let answer = answer(row).map(|cells| row.to_board(cells));
        results.extend(puzzle(row).map(|cells| Augmented { puzzle: row.to_board(cells), answer }));
    }
}

/// The facts are those of the copy, and its `solution` is the transformed answer.
pub fn columns() -> Vec<Column> {
    with_facts(&[
        Column::new("puzzle", ValueKind::Board, |row| match puzzle(row) {
            None => fact_columns::puzzle(row),
            copy => row.as_puzzle(copy),
        }),
        Column::new("solution", ValueKind::Board, |row| row.as_puzzle(answer(row))),
    ])
}

#[inline(always)]
fn puzzle<'a>(row: &ResultRow<'a>) -> Option<&'a [u8]> {
    Some(row.detail::<Copies>().puzzles.get(row.board?).cells)
}

#[inline(always)]
fn answer<'a>(row: &ResultRow<'a>) -> Option<&'a [u8]> {
    row.input?.answer()?.ok()?;
    Some(row.detail::<Copies>().answers.get(row.board?).cells)
}

/// Copies that wait to be emitted. A puzzle without an answer stands in for one.
struct Copies {
    puzzles: BoardList,
    answers: BoardList,
}

impl Copies {
    #[inline(always)]
    fn push(&mut self, [puzzle, answer]: [BoardView; 2]) {
        self.puzzles.push(puzzle);
        self.answers.push(answer);
    }

    /// Adds a random transform of a puzzle and its answer.
    #[inline(always)]
    fn draw(&mut self, originals: [BoardView; 2], rearranger: Rearranger, rng: &mut impl Rng) {
        if let [Some(puzzle), Some(answer)] = originals.map(BoardView::classic_cells) {
            let copies = rearranger.apply(&Transform::random(rng), [puzzle, answer]);
            return self.push(copies.each_ref().map(Puzzle::view));
        }
        let transform = GeneralTransform::random(originals[0].shape, rng);
        for (list, original) in [&mut self.puzzles, &mut self.answers].into_iter().zip(originals) {
            list.push_read(|cells| {
                transform.apply(original.cells, cells);
                true
            });
        }
    }

    /// Emits and forgets them. `inputs` has the row of each, and the malformed rows among those.
    fn emit(&mut self, inputs: &mut Vec<Row>, task: &mut Task) -> Result<(), Cancelled> {
        let indices = self.puzzles.indices();
        let unfinished = task.fill_columns_of(&self.puzzles, &indices)?;
        let mut indices = indices.into_iter();
        for input in inputs.drain(..) {
            let copy = input.board_index().and_then(|_| indices.next());
            // The report has no status for a copy, so one that was given up would go unnoticed.
            let status = copy.and_then(|it| task.facts.outcomes().get(it)).map(Outcome::status);
            if status == Some(Status::GaveUp) || copy.is_some_and(|it| unfinished.contains(&it)) {
                task.remarks.lose(input.place(), &Loss::OutOfGuesses("what a copy's columns hold"));
            }
            task.emit_for(Some(input), copy, self)?;
        }
        task.facts.clear();
        self.puzzles.reset(self.puzzles.kind());
        self.answers.reset(self.answers.kind());
        task.cancel.check()
    }
}

impl Start for Augment {
    fn start(&self) -> Arc<dyn Work> {
        let (seed, rows_so_far) = (Seed::or_fresh(self.seed), InOrder::new(self.first_row));
        Arc::new(AugmentWork { augment: *self, seed, rows_so_far })
    }
}

/// A row's copies depend on the seed and the row's number alone.
struct AugmentWork {
    augment: Augment,
    seed: Seed,
    rows_so_far: InOrder<u64>,
}

impl Work for AugmentWork {
    fn describe(&self) -> Description {
        Description {
            columns: columns(),
            answer_columns: &["solution"],
            draws_verdicts: false,
            cost: RowCost::steady(self.augment.copies),
            uses_answers: true,
            ..Description::new("augment", "Augmented")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        check_no_rules(rows, "`augment` is")?;
        check_clues(rows, "`augment` is")?;
        task.check_columns(rows)?;
        let count = rows.len() as u64;
        let first =
            task.in_order(&self.rows_so_far, |so_far| std::mem::replace(so_far, *so_far + count))?;
        let (rearranger, empty) = (Rearranger::new(), BoardList::new(rows.boards().kind()));
        let (mut copies, mut inputs) = (Copies { puzzles: empty.clone(), answers: empty }, vec![]);
        for (row, number) in rows.iter().zip(first..) {
            let Ok(puzzle) = row.board() else {
                inputs.push(row);
                continue;
            };
            if let Some(Err(damage)) = row.answer()
                && !damage.is_absence()
            {
                task.remarks.lose(row.place(), &Loss::UnreadableAnswer(damage.clone()));
            }
            let originals = [puzzle, row.answer().and_then(Result::ok).unwrap_or(puzzle)];
            if self.augment.includes_original {
                copies.push(originals);
                inputs.push(row);
            }
            let mut rng = self.seed.rng(number);
            for _ in 0..self.augment.copies {
                copies.draw(originals, rearranger, &mut rng);
                inputs.push(row);
                if inputs.len() >= COPIES_AT_ONCE {
                    copies.emit(&mut inputs, task)?;
                }
            }
        }
        Ok(copies.emit(&mut inputs, task)?)
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(Augment { seed: Some(self.seed.0), ..self.augment }))
    }

    fn findings(&self) -> Findings {
        Findings {
            figures: vec![("copies", self.augment.copies)],
            seed: Some(self.seed.0),
            ..Findings::default()
        }
    }
}
