//! Runs an operation from files to files, in flat memory.
//!
//! ```text
//! reader ── chunks ──> the pool ── encoded rows, one channel for each chunk ──┐
//!    │                    ^──────────────────── jobs ──────────────────── writer
//!    └────────── those channels, in order, in a bounded queue ────────────────┘
//! ```
//!
//! Tasks start in order and the writer drains the oldest, so a worker that waits for room always
//! waits for a task that is running. Errors travel in the same order as rows, so all that came
//! before one is written. The reader and the writer block on I/O, and so have threads of their own.
//! The calling thread only watches, which lets it answer Ctrl-C whatever the others are blocked on.

mod columns;
mod file_run;
mod outputs;
mod plan;
mod queue;
mod reader;
mod resume;
mod selection;
mod settings;
mod worker;
mod writer;

use std::sync::Arc;

use crossbeam_channel::{RecvTimeoutError, bounded};

use self::file_run::FileRun;
pub use self::outputs::Outputs;
use self::queue::Queue;
pub use self::selection::Keep;
pub use self::settings::Settings;
use super::failure::{Failure, guarded};
use super::observer::{Observer, Progress};
use super::pool::spawn_thread;
use crate::cancel::{Cancelled, RaiseOnDrop, TICK};
use crate::input::Input;
use crate::lock::lock;
use crate::ops::Work;
use crate::output::Destination;
use crate::report::Report;

/// Runs `work` on the inputs of `settings`. If the observer cancels, the report says so.
///
/// There is one destination, or one for each of the operation's parts. To commit them is left to the
/// caller, who may have more to do that could fail. After an error it returns at once, because a
/// thread that is blocked on a pipe cannot be joined.
fn run(
    work: Arc<dyn Work>,
    settings: Settings,
    destinations: &mut [Destination],
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    let run = Arc::new(FileRun::new(work, settings, destinations)?);
    let (runner, settings) = (&run.runner, &run.settings);
    let lengths = settings.inputs.iter().map(Input::probe).collect::<Result<Vec<_>, _>>()?;
    let total_bytes = lengths.into_iter().sum();
    plan::note_unused_settings(&runner.description, settings, &mut lock(&runner.ledger).remarks);

    // The threads stop however this function ends, even if the observer panics.
    let stop = RaiseOnDrop(&runner.cancel);
    let (finish, finished) = bounded(1);
    let handles = destinations.iter_mut().map(Destination::take_handle).collect();
    let shared = Arc::clone(&run);
    spawn_thread("reader", move || {
        let mut queue = Queue::new(Arc::clone(&shared), handles, finish);
        let read = || guarded(|| reader::read(&shared, &mut queue));
        if let Err(failure) = shared.runner.timed(|cpu| &mut cpu.reader, read) {
            _ = queue.pass(Err(failure));
        }
        queue.close();
    })?;

    let mut watch = || {
        runner.show_warnings(Vec::new(), observer);
        let (rows, bytes_read) = (lock(&runner.ledger).rows_done, run.bytes_read.get());
        observer.tick(Progress { rows, bytes_read, total_bytes, elapsed: runner.started.elapsed() })
    };
    let result = loop {
        let ended = finished.recv_timeout(TICK);
        // This comes first even at the end: Ctrl-C also ends the program that feeds this one, which
        // must not pass for the end of the input.
        match (watch(), ended) {
            (Ok(()), Err(RecvTimeoutError::Timeout)) => {}
            (Ok(()), Ok(Err(Failure::Output(error))))
                if settings.ends_at_closed_pipe && error.is_closed_pipe() =>
            {
                break Err(Cancelled.into());
            }
            (Ok(()), Ok(result)) => break result,
            (Ok(()), Err(lost)) => break Err(Failure::Panic(lost.to_string())),
            (Err(Cancelled), _) => break Err(Cancelled.into()),
        }
    };
    drop(stop);
    runner.report(result, runner.started.elapsed(), observer)
}
