//! The runner's own promises, with an operation that is slow, or fails, where a test wants it to.

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::pool::{MAX_THREADS, available_cores, thread_count};
use super::{Batch, Source, Stream};
use crate::lock::lock;
use crate::ops::{Description, OperationError, Task, Work};
use crate::rows::Rows;
use crate::{ErrorKind, Puzzle};

const ROWS: usize = 20_000;

/// Writes each row's line, after a pause that lets later tasks overtake it.
#[derive(Default)]
struct Echo {
    panics_at_task: Option<u64>,
    threads: Mutex<HashSet<ThreadId>>,
    rows_done: AtomicU64,
}

impl Work for Echo {
    fn describe(&self) -> Description {
        Description { default_columns: &["line"], ..Description::new("echo", "Echoed") }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        lock(&self.threads).insert(thread::current().id());
        thread::sleep(Duration::from_micros(300 * (3 - task.number % 4)));
        assert_ne!(Some(task.number), self.panics_at_task, "planned");
        self.rows_done.fetch_add(rows.len() as u64, Relaxed);
        task.emit_each(rows)
    }
}

fn source(rows: usize) -> Source {
    Source::reader("text", Cursor::new(format!("1{}\n", "0".repeat(80)).repeat(rows)))
}

fn lines_in(output: &[u8]) -> Vec<usize> {
    str::from_utf8(output).unwrap().lines().skip(1).map(|line| line.parse().unwrap()).collect()
}

fn in_memory(rows: usize, threads: usize, echo: Arc<Echo>) -> Result<Vec<u64>, ErrorKind> {
    let puzzles = vec![Puzzle::EMPTY; rows];
    let batch = Batch::new(&puzzles).threads(threads);
    let results = batch.run_work(echo, |row, positions| positions.extend(row.position()));
    results.map(|it| it.rows).map_err(|failure| failure.kind())
}

#[test]
fn rows_keep_their_order_on_any_threads() {
    for threads in [1, 2, 7, MAX_THREADS] {
        let mut output = Vec::new();
        let stream = Stream::to_writer(&mut output).threads(threads);
        stream.run_work(source(ROWS), Arc::new(Echo::default())).unwrap();
        assert_eq!(lines_in(&output), Vec::from_iter(1..=ROWS));
        assert_eq!(in_memory(ROWS, threads, Arc::default()), Ok(Vec::from_iter(0..ROWS as u64)));
    }
}

#[test]
fn the_workers_stay_near_a_writer_that_is_stuck() {
    struct Stuck(Arc<Echo>, Arc<AtomicU64>);

    impl std::io::Write for Stuck {
        fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
            thread::sleep(Duration::from_millis(300));
            self.1.store(self.0.rows_done.load(Relaxed), Relaxed);
            Err(std::io::ErrorKind::StorageFull.into())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let (echo, rows_done) = (Arc::<Echo>::default(), Arc::<AtomicU64>::default());
    let stream = Stream::to_writer(Stuck(echo.clone(), rows_done.clone())).threads(2);
    assert!(stream.run_work(source(10 * ROWS), echo).is_err());
    assert!(rows_done.load(Relaxed) < ROWS as u64);
}

#[test]
fn a_panic_is_an_error_that_follows_the_rows_before_it_and_spares_the_old_file() {
    let echo = || Arc::new(Echo { panics_at_task: Some(9), ..Echo::default() });
    let mut output = Vec::new();
    let failure = Stream::to_writer(&mut output).threads(3).run_work(source(ROWS), echo());
    assert!(failure.unwrap_err().to_string().contains("a bug in ninefold stopped the run"));
    let lines = lines_in(&output);
    assert!((1..ROWS).contains(&lines.len()) && lines.iter().copied().eq(1..=lines.len()));

    let old = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&old, "old").unwrap();
    assert!(Stream::to_path(&old).threads(3).run_work(source(ROWS), echo()).is_err());
    assert_eq!(std::fs::read(&old).unwrap(), b"old");

    assert_eq!(in_memory(ROWS, 3, echo()), Err(ErrorKind::Internal));
}

#[test]
fn a_few_puzzles_in_memory_stay_on_the_calling_thread_and_many_leave_it() {
    let stays = |rows| {
        let echo = Arc::<Echo>::default();
        in_memory(rows, 4, echo.clone()).unwrap();
        lock(&echo.threads).contains(&thread::current().id())
    };
    assert_eq!([20, ROWS].map(stays), [true, false]);
}

#[test]
fn a_pool_has_a_few_threads_for_each_core_at_most() {
    assert_eq!(thread_count(Some(3)).unwrap(), 3);
    assert!(thread_count(Some(MAX_THREADS)).unwrap() <= 4 * available_cores());
    assert!(thread_count(Some(0)).is_err() && thread_count(Some(MAX_THREADS + 1)).is_err());
}
