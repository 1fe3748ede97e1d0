//! What each command does to a chunk, and the runner that all of them share.

pub mod augment;
pub mod check;
pub mod context;
pub mod count;
pub mod dedupe;
pub mod generate;
mod minimal;
mod seed;
pub mod solve;

pub use crate::stream::failure::{Error, Failure};
pub use crate::stream::runner::{run, run_uncommitted};
pub use crate::stream::selection::Keep;
use context::ChunkContext;
pub use seed::Seed;

use crate::input::{self, ChunkSizes, Input, Rows, Schema};
use crate::output::{self, Column};
use crate::report::Findings;
use crate::sync::cancel::Cancelled;
use crate::{Outcome, Solver};

/// Large enough for lanes to stay full, and small enough to stay in a core's own cache.
const USUAL_CHUNKS: ChunkSizes = 4 << 10..=256 << 10;

/// Down to one row, where one row is much work.
const SLOW_CHUNKS: ChunkSizes = 1..=4 << 10;

/// One command's work on rows.
pub trait Job: Send + Sync + 'static {
    const NAME: &'static str;
    /// The column that `lines` and `grid` show.
    const BOARD: Column;

    /// The columns to write unless others are asked for.
    fn columns(&self, schema: &Schema) -> Vec<Column>;

    /// Writes the output for `rows`. A job that solves them leaves their `outcomes` for the report.
    fn process(
        &self,
        rows: &mut Rows,
        outcomes: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure>;

    /// Learns of each input before its rows come.
    fn open(&self, _: &Schema) {}

    fn solver(&self) -> Solver {
        Solver::new()
    }

    fn chunk_sizes(&self) -> ChunkSizes {
        if self.solver().is_slow() { SLOW_CHUNKS } else { USUAL_CHUNKS }
    }

    /// A job without input is called with no rows for as long as this holds.
    fn wants_more(&self) -> bool {
        false
    }

    fn findings(&self) -> Findings {
        Findings::default()
    }
}

/// What all commands can be told.
#[derive(Clone, Default)]
pub struct Settings {
    pub inputs: Vec<Input>,
    pub reading: input::Options,
    pub writing: output::Options,
    pub columns: Option<Vec<Column>>,
    pub keep: Keep,
    /// A column that the job itself reads, from slot 0.
    pub group_by: Option<String>,
    pub threads: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub rows: u64,
    pub bytes_read: u64,
    /// Known if all inputs are regular files.
    pub total_bytes: Option<u64>,
    pub elapsed: std::time::Duration,
}

/// Follows a run from the calling thread.
pub trait Observer {
    fn warn(&mut self, message: &str);
    /// Called every few hundredths of a second, and once more before the output is put in place.
    fn tick(&mut self, progress: Progress) -> Result<(), Cancelled>;
}

/// For callers who go by the report and the output alone.
pub struct Unobserved;

impl Observer for Unobserved {
    fn warn(&mut self, _: &str) {}

    fn tick(&mut self, _: Progress) -> Result<(), Cancelled> {
        Ok(())
    }
}
