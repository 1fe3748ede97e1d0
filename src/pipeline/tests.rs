use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::ops::in_order::InOrder;

#[derive(Debug, PartialEq)]
enum Fault {
    Cancelled,
    Broke(String),
    Planned,
}

impl From<Cancelled> for Fault {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<PipelineError> for Fault {
    fn from(error: PipelineError) -> Self {
        Self::Broke(error.to_string())
    }
}

/// Task `n` emits `n` five times, after a pause that makes later tasks overtake it.
#[derive(Default)]
struct Echo {
    tasks: u64,
    reader_fails: bool,
    panic_at: Option<u64>,
    job_panics_at: Option<u64>,
    passed: InOrder<Vec<u64>>,
    submitted: AtomicU64,
    greatest_lead: AtomicU64,
    last_worker: AtomicU64,
    written: Mutex<Vec<u64>>,
}

impl Stages for Echo {
    type Task = u64;
    type Output = u64;
    type Error = Fault;

    fn read(&self, queue: &mut TaskQueue<Self>) -> Result<(), Fault> {
        for task in 0..self.tasks {
            queue.submit(task)?;
            self.submitted.store(task, Ordering::Relaxed);
        }
        if self.reader_fails { Err(Fault::Planned) } else { Ok(()) }
    }

    fn work(&self, task: u64, handle: &TaskHandle<Self>) -> Result<(), Fault> {
        thread::sleep(Duration::from_micros(300 * (3 - task % 4)));
        self.last_worker.fetch_max(handle.worker() as u64, Ordering::Relaxed);
        assert_ne!(Some(task), self.panic_at, "planned");
        self.passed.pass(handle.number(), handle.cancel(), |passed| passed.push(task))?;
        Ok((0..5).try_for_each(|_| handle.emit(task))?)
    }

    fn write(
        &self,
        outputs: impl Iterator<Item = OrderedOutput<Self>>,
        jobs: Jobs,
    ) -> Result<(), Fault> {
        for output in outputs {
            let (output, panics_at) = (output?, self.job_panics_at);
            // Every worker may be waiting for room by now.
            let job = jobs.start(move || {
                assert_ne!(Some(output), panics_at, "planned");
                output
            });
            let output = job.wait();
            let lead = self.submitted.load(Ordering::Relaxed).saturating_sub(output);
            self.greatest_lead.fetch_max(lead, Ordering::Relaxed);
            lock(&self.written).push(output);
        }
        Ok(())
    }
}

fn outcome(echo: Echo, threads: usize) -> (Result<(), Fault>, Arc<Echo>) {
    let echo = Arc::new(echo);
    (run(Arc::clone(&echo), threads, || Ok(())).0, echo)
}

fn pieces_of(tasks: u64) -> Vec<u64> {
    (0..tasks).flat_map(|task| [task; 5]).collect()
}

#[test]
fn pieces_and_turns_keep_their_order_and_the_reader_stays_near() {
    for threads in [1, 2, 7] {
        let (result, echo) = outcome(Echo { tasks: 100, ..Echo::default() }, threads);
        assert_eq!(result, Ok(()));
        assert_eq!(*lock(&echo.written), pieces_of(100));
        echo.passed.peek(|passed| assert_eq!(*passed, Vec::from_iter(0..100)));
        assert!(echo.greatest_lead.load(Ordering::Relaxed) <= 2 * threads as u64 + 2);
    }
}

#[test]
fn all_that_came_before_a_reader_error_is_written() {
    let (result, echo) = outcome(Echo { tasks: 20, reader_fails: true, ..Echo::default() }, 3);
    assert_eq!(result, Err(Fault::Planned));
    assert_eq!(*lock(&echo.written), pieces_of(20));
}

#[test]
fn a_panic_becomes_an_error_in_its_place() {
    let (result, echo) = outcome(Echo { tasks: 50, panic_at: Some(9), ..Echo::default() }, 3);
    assert!(matches!(result, Err(Fault::Broke(message)) if message.contains("planned")));
    assert_eq!(*lock(&echo.written), pieces_of(9));
}

#[test]
fn a_panic_in_a_job_ends_the_writer() {
    let (result, echo) = outcome(Echo { tasks: 50, job_panics_at: Some(9), ..Echo::default() }, 3);
    assert!(matches!(result, Err(Fault::Broke(message)) if message.contains("planned")));
    assert_eq!(*lock(&echo.written), pieces_of(9));
}

#[test]
fn no_more_workers_start_than_there_are_tasks() {
    let (result, echo) = outcome(Echo { tasks: 3, ..Echo::default() }, MAX_THREADS);
    assert_eq!(result, Ok(()));
    assert!(echo.last_worker.load(Ordering::Relaxed) < 3);
}

#[test]
fn the_watcher_ends_an_endless_run() {
    let echo = Arc::new(Echo { tasks: u64::MAX, ..Echo::default() });
    assert_eq!(run(echo, 2, || Err(Cancelled)).0, Err(Fault::Cancelled));
}
