//! What a run that may be resumed knows of earlier ones, and leaves for later ones.

use std::fs::File;
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::lock::lock;
use crate::report::Report;

/// A run that is killed loses about this much work, and that of the tasks in hand.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(1);

/// One chunk of the input. Such a run cuts its files in the same places on any number of threads.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChunkPosition {
    pub input: usize,
    pub chunk: usize,
}

/// A point up to which the output is whole. Its `report` is that of the rows so far.
#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint<R> {
    /// The last chunk that is done.
    pub position: ChunkPosition,
    /// The line of its last row, which shows that the files have been cut as before.
    pub last_line: u64,
    pub output_bytes: u64,
    pub report: R,
}

pub struct Resumption {
    /// Where an earlier run has got to.
    pub earlier: Option<Checkpoint<Report>>,
    pub output: File,
    /// When the writer last made a checkpoint, and that checkpoint until it is taken.
    latest: Mutex<(Instant, Option<Checkpoint<Report>>)>,
}

impl Resumption {
    pub fn new(earlier: Option<Checkpoint<Report>>, output: File) -> Self {
        Self { earlier, output, latest: Mutex::new((Instant::now(), None)) }
    }

    /// The writer calls this after each chunk. It is left to another thread to wait for the disk.
    pub fn reach(
        &self,
        position: ChunkPosition,
        last_line: u64,
        report: impl FnOnce() -> Report,
    ) -> io::Result<()> {
        if lock(&self.latest).0.elapsed() >= BETWEEN_CHECKPOINTS {
            let output_bytes = self.output.metadata()?.len();
            let checkpoint = Checkpoint { position, last_line, output_bytes, report: report() };
            *lock(&self.latest) = (Instant::now(), Some(checkpoint));
        }
        Ok(())
    }

    pub fn take_checkpoint(&self) -> Option<Checkpoint<Report>> {
        let checkpoint = lock(&self.latest).1.take()?;
        Some(Checkpoint { report: self.with_earlier(checkpoint.report), ..checkpoint })
    }

    /// The report of all runs, of which this is the last.
    pub fn with_earlier(&self, report: Report) -> Report {
        let Some(mut all) = self.earlier.as_ref().map(|it| it.report.clone()) else {
            return report;
        };
        all.append(report);
        all
    }
}
