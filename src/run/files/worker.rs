//! A worker's part in a run: it loads a chunk, and encodes its results for the writer.

use super::file_run::FileRun;
use super::plan::Plan;
use super::resume::ChunkPosition;
use crate::cancel::Cancelled;
use crate::input::{Chunk, InputError};
use crate::jobs::Jobs;
use crate::ops::{Demand, ResultRow, ResultSink};
use crate::output::{EncodedChunk, RowEncoder};
use crate::rows::Rows;
use crate::run::failure::{Failure, guarded};
use crate::run::runner::{TaskId, TaskIo, TaskNotes};

/// What reaches the writer, in the order of the input.
pub type Delivery = Result<Piece, Failure>;

/// Some rows for the writer, with what the observer should learn once they are written.
#[derive(Default)]
pub struct Piece {
    /// Each with the index of its output. The first for an output is its header.
    pub chunks: Vec<(usize, EncodedChunk)>,
    pub input_bytes: u64,
    pub notes: TaskNotes,
    /// The chunk of input whose rows are whole with these.
    pub completes: Option<ChunkPosition>,
}

/// Takes a task's deliveries, until the run ends.
pub type Outlet<'a> = &'a mut dyn FnMut(Delivery) -> Result<(), Cancelled>;

/// Runs a task, and delivers its rows in as many pieces as it takes to keep each small.
pub fn run_task(
    run: &FileRun,
    id: TaskId,
    worker: usize,
    helpers: &Jobs,
    input: Option<(Chunk, ChunkPosition)>,
    out: Outlet,
) {
    let task = || guarded(|| deliver_rows(run, id, worker, helpers, input, out));
    if let Err(failure) = run.runner.timed(|cpu| &mut cpu.workers, task) {
        _ = out(Err(failure));
    }
}

fn deliver_rows(
    run: &FileRun,
    id: TaskId,
    worker: usize,
    helpers: &Jobs,
    input: Option<(Chunk, ChunkPosition)>,
    out: Outlet,
) -> Result<(), Failure> {
    let (plan, (input, position)) = (run.plan(), input.unzip());
    let mut chunk = FileChunk {
        plan,
        run,
        input,
        input_bytes: Ok(0),
        encoders: encoders(run),
        out,
        flushed: Ok(()),
    };
    let (blank, new_lines) =
        (run.settings.writing.blank, run.settings.writing.lines(plan.output.shape));
    let demand = Demand {
        every_row: false,
        blank,
        new_lines,
        ..Demand::new(plan.facts, run.runner.wording)
    };
    let (mut notes, result) = run.runner.run_task(id, worker, demand, helpers, &mut chunk);
    let FileChunk { input_bytes, encoders, out, flushed, .. } = chunk;
    flushed?;
    // The rows that a failing operation has finished are written all the same.
    notes.is_last &= result.is_ok();
    let bytes = *input_bytes.as_ref().unwrap_or(&0);
    let completes = position.filter(|_| result.is_ok() && input_bytes.is_ok());
    let piece = Piece { notes, completes, input_bytes: bytes, ..finish(run, encoders)? };
    out(Ok(piece))?;
    result?;
    Ok(input_bytes.map(drop)?)
}

struct FileChunk<'a> {
    run: &'a FileRun,
    /// Saves looking it up for each row.
    plan: &'a Plan,
    input: Option<Chunk>,
    input_bytes: Result<u64, InputError>,
    /// One for each output.
    encoders: Vec<RowEncoder<'a>>,
    out: Outlet<'a>,
    /// Why an earlier piece could not be sent.
    flushed: Result<(), Failure>,
}

impl TaskIo for FileChunk<'_> {
    fn load(&mut self, rows: &mut Rows) {
        self.input_bytes = self.input.take().expect("only a task with input loads").parse(rows);
    }
}

impl ResultSink for FileChunk<'_> {
    fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled> {
        // Parts that share an output are told apart by a column.
        let part =
            if self.encoders.len() == 1 { 0 } else { (self.run.runner.description.part_of)(row) };
        let (encoder, plan) = (&mut self.encoders[part], self.plan);
        encoder.push(
            #[inline(always)]
            |column| plan.value(row, column),
        );
        if encoder.is_full() { self.flush() } else { Ok(()) }
    }
}

impl FileChunk<'_> {
    /// Hands the encoders' rows to the writer, and replaces them with empty ones.
    #[cold]
    fn flush(&mut self) -> Result<(), Cancelled> {
        let full = std::mem::replace(&mut self.encoders, encoders(self.run));
        self.flushed = finish(self.run, full).and_then(|piece| Ok((self.out)(Ok(piece))?));
        self.flushed.as_ref().map(drop).map_err(|_| Cancelled)
    }
}

fn encoders(run: &FileRun) -> Vec<RowEncoder<'_>> {
    run.output_names.iter().map(|_| RowEncoder::new(&run.plan().output)).collect()
}

fn finish(run: &FileRun, encoders: Vec<RowEncoder>) -> Result<Piece, Failure> {
    let with_rows = encoders.into_iter().enumerate().filter(|(_, it)| !it.is_empty());
    let finish = |(part, encoder): (usize, RowEncoder)| {
        Ok((part, encoder.finish().map_err(|kind| run.failure(part, kind))?))
    };
    let chunks = with_rows.map(finish).collect::<Result<_, Failure>>()?;
    Ok(Piece { chunks, ..Piece::default() })
}
