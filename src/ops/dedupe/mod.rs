//! `dedupe`: drops rows whose puzzle is equivalent to an earlier one, or to one in other files.

mod index;

use std::sync::Arc;

use index::{Index, Key};

use super::context::{ChunkContext, describe};
use super::solve::canonical_forms;
use super::{Failure, Job, USUAL_CHUNKS};
use crate::Outcome;
use crate::input::{ChunkSizes, Rows, Schema};
use crate::output::Column;
use crate::report::Findings;
use crate::rows::Value;
use crate::sync::in_order::InOrder;

pub struct Dedupe {
    /// Compare boards as they are, not their canonical forms.
    exact: bool,
    writes: Writes,
    /// Whether the rows are added to what has been seen, or only looked up.
    learns: bool,
    seen: Arc<InOrder<Seen>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writes {
    Kept,
    Dropped,
    Nothing,
}

/// What the chunks so far have held. A position counts the lines of all files as one.
#[derive(Default)]
struct Seen {
    index: Index,
    /// Each file's name, and the position of its line 0.
    files: Vec<(Arc<str>, u64)>,
    last_position: u64,
    kept: u64,
    dropped: u64,
}

/// The file and line of an equivalent puzzle.
type Match = (Arc<str>, u64);

impl Dedupe {
    pub const COLUMNS: [Column; 8] = {
        use Column::*;
        [Puzzle, File, Line, Clues, Error, Canonical, MatchFile, MatchLine]
    };

    pub fn new(exact: bool, writes: Writes) -> Self {
        Self { exact, writes, learns: true, seen: Arc::default() }
    }

    /// A job that reads the files to compare with, and a way to make the main job once it has run.
    pub fn against(exact: bool, writes: Writes) -> (Self, impl FnOnce() -> Self) {
        let learner = Self::new(exact, Writes::Nothing);
        let learned = Arc::clone(&learner.seen);
        (learner, move || {
            let seen = Seen { kept: 0, dropped: 0, ..learned.peek(std::mem::take) };
            Self { exact, writes, learns: false, seen: Arc::new(InOrder::new(seen)) }
        })
    }
}

impl Seen {
    /// The match, if any, of each readable row.
    fn match_all(
        &mut self,
        rows: &Rows,
        keys: Vec<Key>,
        learns: bool,
    ) -> Result<Vec<Option<Match>>, Failure> {
        if self.index.len() + keys.len() > Index::CAPACITY {
            return Err(Failure::TooMany { what: "distinct puzzles", limit: Index::CAPACITY });
        }
        let mut matches = Vec::with_capacity(keys.len());
        for (row, key) in rows.iter().filter(|row| row.puzzle().is_ok()).zip(keys) {
            let found = self.index.find(&key);
            if found.is_none() && learns {
                let position = self.position(row.file(), row.line());
                self.index.insert(key, position);
            }
            matches.push(found.map(|position| self.locate(position)));
        }
        let dropped = matches.iter().flatten().count() as u64;
        self.dropped += dropped;
        self.kept += rows.len() as u64 - dropped;
        Ok(matches)
    }

    fn position(&mut self, file: &str, line: u64) -> u64 {
        let start = self
            .files
            .last()
            .filter(|(name, start)| **name == *file && start + line > self.last_position);
        let start = start.map(|&(_, start)| start).unwrap_or_else(|| {
            self.files.push((file.into(), self.last_position));
            self.last_position
        });
        self.last_position = start + line;
        self.last_position
    }

    fn locate(&self, position: u64) -> Match {
        let (name, start) =
            &self.files[self.files.partition_point(|&(_, start)| start < position) - 1];
        (Arc::clone(name), position - start)
    }
}

impl Job for Dedupe {
    const NAME: &'static str = "dedupe";
    const BOARD: Column = Column::Puzzle;

    fn columns(&self, _: &Schema) -> Vec<Column> {
        match self.writes {
            Writes::Dropped => vec![
                Column::File,
                Column::Line,
                Column::Puzzle,
                Column::MatchFile,
                Column::MatchLine,
            ],
            Writes::Kept | Writes::Nothing => vec![Column::Puzzle],
        }
    }

    fn process(
        &self,
        rows: &mut Rows,
        _: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure> {
        let needs_forms = !self.exact || desk.plan.shows(Column::Canonical);
        let forms = canonical_forms(if needs_forms { rows.puzzles() } else { &[] }, desk.cancel)?;
        let keys = if self.exact { rows.puzzles() } else { &forms }.iter().map(Key::new).collect();
        let matches =
            desk.in_order(&self.seen, |seen| seen.match_all(rows, keys, self.learns))??;

        for row in rows.iter() {
            let found = row.pick(&matches).and_then(Option::as_ref);
            if self.writes != if found.is_some() { Writes::Dropped } else { Writes::Kept } {
                continue;
            }
            desk.write(|column| match (column, found) {
                (Column::Canonical, _) => {
                    row.pick(&forms).map_or(Value::Null, |form| Value::Board(&form.0, b'0'))
                }
                (Column::MatchFile, Some((file, _))) => Value::Text((**file).into()),
                (Column::MatchLine, Some(&(_, line))) => line.into(),
                _ => describe(row, None, column),
            })?;
        }
        Ok(())
    }

    /// A canonical form takes much longer than a solution, and chunks wait for one another here.
    fn chunk_sizes(&self) -> ChunkSizes {
        if self.exact { USUAL_CHUNKS } else { 1 << 10..=32 << 10 }
    }

    fn findings(&self) -> Findings {
        let figures = self.seen.peek(|seen| vec![("kept", seen.kept), ("dropped", seen.dropped)]);
        Findings { figures, audit: None }
    }
}
