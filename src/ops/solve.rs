//! `solve`: one row with a verdict for each row of the input.

use std::path::Path;

use super::context::{ChunkContext, describe};
use super::minimal::are_minimal;
use super::{Error, Failure, Job, Observer, Settings, Unobserved};
use crate::board::Canonicaliser;
use crate::input::{Input, Rows, Schema};
use crate::output::{self, Column, Destination};
use crate::pipeline::default_threads;
use crate::rows::Value;
use crate::sync::cancel::{Cancel, Cancelled};
use crate::{Outcome, Puzzle, Report, Solver};

pub struct Solve(pub Solver);

impl Solve {
    pub const COLUMNS: [Column; 11] = {
        use Column::*;
        [Puzzle, Solution, Status, File, Line, Clues, Guesses, LatencyNs, Error, Minimal, Canonical]
    };
}

impl Job for Solve {
    const NAME: &'static str = "solve";
    const BOARD: Column = Column::Solution;

    fn columns(&self, _: &Schema) -> Vec<Column> {
        vec![Column::Puzzle, Column::Solution, Column::Status]
    }

    fn process(
        &self,
        rows: &mut Rows,
        outcomes: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure> {
        self.0.solve_into(rows.puzzles(), outcomes, desk.cancel)?;
        let if_shown = |column| if desk.plan.shows(column) { rows.puzzles() } else { &[] };
        let minimal = are_minimal(self.0, if_shown(Column::Minimal), desk.cancel)?;
        let canonical = canonical_forms(if_shown(Column::Canonical), desk.cancel)?;
        for row in rows.iter() {
            let outcome = row.pick(outcomes);
            desk.write(
                #[inline(always)]
                |column| match column {
                    Column::Minimal => row.pick(&minimal).copied().flatten().into(),
                    Column::Canonical => {
                        row.pick(&canonical).map_or(Value::Null, |form| Value::Board(&form.0, b'0'))
                    }
                    _ => describe(row, outcome, column),
                },
            )?;
        }
        Ok(())
    }

    fn solver(&self) -> Solver {
        self.0
    }
}

pub fn canonical_forms(puzzles: &[Puzzle], cancel: &Cancel) -> Result<Vec<Puzzle>, Cancelled> {
    let mut canonicaliser = Canonicaliser::default();
    puzzles.iter().map(|puzzle| cancel.check().map(|()| canonicaliser.canonical(puzzle))).collect()
}

/// Solves into the file `output`, in the format that its extension names.
pub fn solve_to_file(
    solver: Solver,
    settings: Settings,
    output: &Path,
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    let writing = output::Options {
        verbatim: settings.writing.verbatim,
        ..output::Options::for_path(Some(output), None)?
    };
    let destination = Destination::open(Some(output))?;
    output::refuse_overlaps(&[&destination], settings.inputs.iter().filter_map(Input::identity))?;
    super::run(Solve(solver), Settings { writing, ..settings }, destination, observer)
}

impl Solver {
    /// Streams the puzzles in `input` through `threads` threads, or through every core, and writes
    /// `puzzle,solution,status` for each to `output`, as `ninefold solve` does.
    ///
    /// The input's layout is detected from its content. The output's format and compression follow
    /// its extension, and it keeps its old content unless the whole run succeeds.
    ///
    /// ```no_run
    /// let report = ninefold::Solver::new().solve_file("puzzles.csv", "solutions.csv", None)?;
    /// println!("{} of {} are unique", report.count(ninefold::Status::Unique), report.puzzles());
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn solve_file(
        &self,
        input: impl AsRef<Path>,
        output: impl AsRef<Path>,
        threads: Option<usize>,
    ) -> Result<Report, Error> {
        let inputs = vec![Input::Path(input.as_ref().into())];
        let settings = Settings {
            inputs,
            threads: threads.unwrap_or_else(default_threads),
            ..Settings::default()
        };
        solve_to_file(*self, settings, output.as_ref(), &mut Unobserved)
            .map_err(|failure| Error(failure.into()))
    }
}
