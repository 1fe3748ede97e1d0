//! `augment`: random equivalent copies of each puzzle and its answer.

use super::context::{ChunkContext, describe};
use super::{Failure, Job, Seed, USUAL_CHUNKS};
use crate::board::Transform;
use crate::input::{ChunkSizes, Rows, Schema};
use crate::output::Column;
use crate::report::Findings;
use crate::rows::Value;
use crate::solver::Rearranger;
use crate::sync::in_order::InOrder;
use crate::{Outcome, Puzzle};

pub struct Augment {
    copies: u64,
    seed: Seed,
    rows_so_far: InOrder<u64>,
}

impl Augment {
    pub const COLUMNS: [Column; 6] = {
        use Column::*;
        [Puzzle, Solution, File, Line, Clues, Error]
    };

    pub fn new(copies: u64, seed: Seed) -> Self {
        Self { copies, seed, rows_so_far: InOrder::new(0) }
    }
}

/// The transforms for the row with this number. They depend on nothing else but the seed.
pub fn transforms(seed: Seed, row: u64) -> impl Iterator<Item = Transform> {
    let mut rng = seed.rng(row);
    std::iter::repeat_with(move || Transform::random(&mut rng))
}

impl Job for Augment {
    const NAME: &'static str = "augment";
    const BOARD: Column = Column::Puzzle;

    fn columns(&self, schema: &Schema) -> Vec<Column> {
        [Column::Puzzle].into_iter().chain(schema.answer.map(|_| Column::Solution)).collect()
    }

    fn process(
        &self,
        rows: &mut Rows,
        _: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure> {
        let count = rows.len() as u64;
        let first =
            desk.in_order(&self.rows_so_far, |so_far| std::mem::replace(so_far, *so_far + count))?;
        let (rearranger, mut unreadable) = (Rearranger::new(), Vec::new());
        for (row, number) in rows.iter().zip(first..) {
            let Ok(puzzle) = row.puzzle() else {
                desk.write(|column| describe(row, None, column))?;
                continue;
            };
            if let Some(Err(damage)) =
                row.answer().filter(|it| it.as_ref().is_err_and(|damage| !damage.is_absence()))
            {
                unreadable.push((row.line(), damage.clone()));
            }
            let (answer, blank) =
                (row.answer().and_then(|answer| answer.as_ref().ok()), row.blank());
            for (_, transform) in (0..self.copies).zip(transforms(self.seed, number)) {
                let [puzzle, moved] =
                    rearranger.apply(&transform, [puzzle, answer.unwrap_or(&Puzzle::EMPTY)]);
                desk.write(
                    #[inline(always)]
                    |column| match column {
                        Column::Puzzle => Value::Board(&puzzle.0, blank),
                        Column::Solution if answer.is_some() => Value::Board(&moved.0, blank),
                        _ => describe(row, None, column),
                    },
                )?;
            }
        }
        for (line, damage) in unreadable {
            rows.warn(line, "unreadable answers", &format!("the answer is left out: {damage}"));
        }
        Ok(())
    }

    /// The output of a chunk should be of the usual size.
    fn chunk_sizes(&self) -> ChunkSizes {
        let shrunk = |size: usize| (size as u64 / self.copies.max(1)).max(1) as usize;
        shrunk(*USUAL_CHUNKS.start())..=shrunk(*USUAL_CHUNKS.end())
    }

    fn findings(&self) -> Findings {
        Findings { figures: vec![("copies", self.copies), ("seed", self.seed.0)], audit: None }
    }
}
