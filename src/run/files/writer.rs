//! The writer's part of a run: it puts the chunks into their outputs, in order.

use std::sync::Arc;

use crossbeam_channel::Sender;

use super::file_run::FileRun;
use super::worker::{Delivery, Piece};
use crate::cancel::Cancelled;
use crate::jobs::Jobs;
use crate::lock::lock;
use crate::ops::GroupBy;
use crate::output::{Handle, Sink};
use crate::run::failure::{Failure, guarded};

pub struct Writer {
    run: Arc<FileRun>,
    handles: Vec<Handle>,
    sinks: Vec<Sink>,
    jobs: Jobs,
    /// Takes the result of the whole run, and is gone after that.
    result: Option<Sender<Result<(), Failure>>>,
}

impl Writer {
    pub fn new(
        run: Arc<FileRun>,
        handles: Vec<Handle>,
        jobs: Jobs,
        result: Sender<Result<(), Failure>>,
    ) -> Self {
        Self { run, handles, sinks: Vec::new(), jobs, result: Some(result) }
    }

    /// Writes the next delivery. An error means that the run has ended, and wants no more.
    pub fn take(&mut self, delivery: Delivery) -> Result<(), Cancelled> {
        let is_last = delivery.as_ref().is_ok_and(|piece| piece.notes.is_last);
        self.attempt(|writer| writer.write(delivery?))?;
        if is_last {
            self.end();
            return Err(Cancelled);
        }
        Ok(())
    }

    /// Finishes the outputs, unless the run has ended already.
    pub fn end(&mut self) {
        if self.attempt(Self::finish).is_ok() {
            self.report(Ok(()));
        }
    }

    /// Takes one step, and ends the run if that fails.
    fn attempt(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Cancelled> {
        self.result.as_ref().ok_or(Cancelled)?;
        let run = Arc::clone(&self.run);
        let result = run.runner.timed(|cpu| &mut cpu.writer, || guarded(|| step(self)));
        result.map_err(|failure| {
            self.report(Err(failure));
            Cancelled
        })
    }

    fn report(&mut self, result: Result<(), Failure>) {
        _ = self.result.take().map(|sender| sender.send(result));
    }

    fn write(
        &mut self,
        Piece { chunks, input_bytes, notes, completes }: Piece,
    ) -> Result<(), Failure> {
        let Self { run, handles, sinks, jobs, .. } = self;
        let runner = &run.runner;
        let (mut rows, mut escaped_cells) = (0, 0);
        for (part, chunk) in chunks {
            rows += chunk.rows;
            escaped_cells += chunk.escaped_cells;
            let result = match sinks.get_mut(part) {
                Some(sink) => sink.write(chunk),
                None => {
                    let handle = std::mem::take(&mut handles[part]);
                    let options = &run.settings.writing;
                    let sink = match run.earlier().zip(run.settings.resumption.as_ref()) {
                        Some((earlier, resumption)) => {
                            let has_rows = earlier.report.counts.rows_written > 0;
                            Sink::resumed(handle, &resumption.output, options, has_rows)
                        }
                        None => Sink::new(handle, options, chunk, jobs),
                    };
                    sink.map(|it| sinks.push(it))
                }
            };
            result.map_err(|kind| run.failure(part, kind))?;
        }
        let last_line = notes.last_line;
        runner.note(notes);
        let mut guard = lock(&runner.ledger);
        let ledger = &mut *guard;
        ledger.counts.input_bytes += input_bytes;
        ledger.counts.rows_written += rows;
        ledger.counts.escaped_cells += escaped_cells;
        ledger.timeline.add(runner.started.elapsed(), ledger.rows_done);
        // In a run that may be resumed each task sees only its own groups, so their limit is checked here.
        GroupBy::check_count(ledger.groups())?;
        drop(guard);
        if let Some((resumption, position)) = run.settings.resumption.as_ref().zip(completes) {
            let reached = resumption.reach(position, last_line, || runner.report_so_far());
            reached.map_err(|error| run.failure(0, error.into()))?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Failure> {
        let (run, runner) = (&self.run, &self.run.runner);
        // The deliveries also end if the run is cancelled, and then the output must not look whole.
        runner.cancel.check()?;
        for (part, sink) in self.sinks.drain(..).enumerate() {
            let finished = sink.finish(&run.output_names[part]);
            let remarks = finished.map_err(|kind| run.failure(part, kind))?;
            lock(&runner.ledger).remarks.append(remarks);
        }
        Ok(())
    }
}
