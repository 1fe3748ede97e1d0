//! The writer thread's part of a run: it puts the chunks into their outputs, in order.

use super::file_run::FileRun;
use super::worker::{Delivery, Piece};
use crate::jobs::Jobs;
use crate::lock::lock;
use crate::output::{Handle, Sink};
use crate::run::failure::Failure;

pub fn write(
    run: &FileRun,
    mut handles: Vec<Handle>,
    deliveries: impl Iterator<Item = Delivery>,
    jobs: &Jobs,
) -> Result<(), Failure> {
    let (runner, mut sinks) = (&run.runner, Vec::<Sink>::new());
    for delivery in deliveries {
        let Piece { chunks, input_bytes, notes } = delivery?;
        let (mut rows, mut escaped_cells, is_last) = (0, 0, notes.is_last);
        for (part, chunk) in chunks {
            rows += chunk.rows;
            escaped_cells += chunk.escaped_cells;
            let result = match sinks.get_mut(part) {
                Some(sink) => sink.write(chunk),
                None => {
                    let handle = std::mem::take(&mut handles[part]);
                    Sink::new(handle, &run.settings.writing, chunk, jobs).map(|it| sinks.push(it))
                }
            };
            result.map_err(|kind| run.failure(part, kind))?;
        }
        runner.note(notes);
        let ledger = &mut *lock(&runner.ledger);
        ledger.counts.input_bytes += input_bytes;
        ledger.counts.rows_written += rows;
        ledger.counts.escaped_cells += escaped_cells;
        ledger.timeline.add(runner.started.elapsed(), ledger.rows_done);
        if is_last {
            break;
        }
    }
    // The deliveries also end if the run is cancelled, and then the output must not look whole.
    runner.cancel.check()?;
    for (part, sink) in sinks.into_iter().enumerate() {
        let finished = sink.finish(&run.output_names[part]);
        let warnings = finished.map_err(|kind| run.failure(part, kind))?;
        lock(&runner.ledger).warnings.append(warnings);
    }
    Ok(())
}
