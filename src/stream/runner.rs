//! Runs any job on the pipeline, from the input files to the report.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::selection;
use super::selection::Alignment;
use crate::Outcome;
use crate::input::{self, BytesRead, Chunk, Chunking, Reader, Rows, Schema};
use crate::message::input_summary::InputSummary;
use crate::message::text::listing;
use crate::message::warnings::Warnings;
use crate::ops::context::{ChunkContext, ChunkOutput};
use crate::ops::{Failure, Job, Keep, Observer, Progress, Settings};
use crate::output::{Destination, Handle, OutputErrorKind, OutputPlan, RowEncoder, Sink};
use crate::pipeline::{self, OrderedOutput, Stages, TaskHandle, TaskQueue};
use crate::report::{Report, Stats, Timeline};
use crate::sync::lock;

/// Runs `job` to its end, and only then puts the output in place.
///
/// If the observer cancels, the result is the report so far.
pub fn run<J: Job>(
    job: J,
    settings: Settings,
    mut destination: Destination,
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    let report = run_uncommitted(job, settings, &mut destination, observer)?;
    if !report.interrupted {
        destination.commit()?;
    }
    Ok(report)
}

/// Like [`run`], but leaves [`Destination::commit`] to a caller who has more that could fail.
pub fn run_uncommitted<J: Job>(
    job: J,
    mut settings: Settings,
    destination: &mut Destination,
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    let lengths = settings.inputs.iter().map(input::Input::probe).collect::<Result<Vec<_>, _>>()?;
    let total_bytes = lengths.into_iter().sum();
    if settings.writing.is_binary() && destination.is_terminal() {
        return Err(OutputErrorKind::BinaryToTerminal.in_file(destination.name()).into());
    }
    if let Some(warning) = &settings.writing.warning {
        observer.warn(warning);
    }
    settings.reading.other_columns.extend(settings.group_by.clone());
    if let Keep::Named(names) = &settings.keep {
        settings.reading.other_columns.extend_from_slice(names);
    }

    let threads = settings.threads;
    pipeline::check_thread_count(threads)?;
    let runner = Arc::new(Runner {
        job,
        settings,
        output_name: destination.name().to_owned(),
        to_terminal: destination.is_terminal(),
        handle: Mutex::new(destination.take_handle()),
        plan: OnceLock::new(),
        workers: (0..threads).map(|_| Worker::default()).collect(),
        bytes_read: BytesRead::default(),
        written: Mutex::default(),
        started: Instant::now(),
    });
    let mut watch = || {
        let (rows, messages) = {
            let mut written = lock(&runner.written);
            (written.rows_read, written.warnings.take_messages())
        };
        messages.iter().for_each(|message| observer.warn(&message.worded(crate::cli::as_flag)));
        let (bytes_read, elapsed) = (runner.bytes_read.get(), runner.started.elapsed());
        observer.tick(Progress { rows, bytes_read, total_bytes, elapsed })
    };
    let (result, cpu) = pipeline::run(Arc::clone(&runner), threads, &mut watch);
    // Ctrl-C also ends the program that feeds this one, which must not pass for the input's end.
    let result = watch().map_err(Failure::from).and(result);
    lock(&runner.written)
        .warnings
        .totals()
        .iter()
        .for_each(|total| observer.warn(&total.worded(crate::cli::as_flag)));
    let interrupted = match result {
        Ok(()) => false,
        Err(Failure::Interrupted) => true,
        Err(failure) => return Err(failure),
    };

    let empty = Report::new(J::NAME, runner.job.solver(), threads, runner.started.elapsed());
    let Written { mut stats, timeline, inputs, .. } = std::mem::take(&mut *lock(&runner.written));
    runner.workers.iter().for_each(|worker| stats.merge(&lock(&worker.stats)));
    Ok(Report {
        stats,
        inputs,
        findings: runner.job.findings(),
        cpu,
        timeline,
        interrupted,
        ..empty
    })
}

struct Runner<J> {
    job: J,
    settings: Settings,
    output_name: String,
    to_terminal: bool,
    handle: Mutex<Handle>,
    /// Set by the reader before the first task, since it depends on the first input's columns.
    plan: OnceLock<OutputPlan>,
    workers: Vec<Worker>,
    bytes_read: BytesRead,
    written: Mutex<Written>,
    started: Instant,
}

/// What one thread keeps from task to task.
#[derive(Default)]
struct Worker {
    scratch: Mutex<(Rows, Vec<Outcome>)>,
    /// Locked only briefly, so that a summary can be had in the middle of a long search.
    stats: Mutex<Stats>,
}

/// What has reached the output.
#[derive(Default)]
struct Written {
    rows_read: u64,
    inputs: Vec<InputSummary>,
    stats: Stats,
    timeline: Timeline,
    warnings: Warnings,
}

impl<J: Job> Stages for Runner<J> {
    type Task = Option<Chunk>;
    type Output = ChunkOutput;
    type Error = Failure;

    fn read(&self, feed: &mut TaskQueue<Self>) -> Result<(), Failure> {
        let mut first = None;
        for input in &self.settings.inputs {
            let cut = |reader: Reader| self.cut(reader, &mut first, feed);
            input::read(input, &self.settings.reading, &self.bytes_read, cut)?;
        }
        if first.is_none() {
            self.begin("", None, feed)?;
        }
        while self.job.wants_more() {
            feed.submit(None)?;
        }
        Ok(())
    }

    fn work(&self, chunk: Option<Chunk>, turn: &TaskHandle<Self>) -> Result<(), Failure> {
        // The tests of the real binary need a way to make a worker panic.
        debug_assert!(turn.number() == 0 || std::env::var_os("NINEFOLD_TEST_PANIC").is_none());

        let worker = &self.workers[turn.worker()];
        let (rows, outcomes) = &mut *lock(&worker.scratch);
        let input_bytes = chunk.as_ref().map_or(0, |chunk| chunk.bytes);
        match chunk {
            Some(chunk) => chunk.parse(rows),
            None => rows.reset(J::NAME),
        }
        let plan = self.plan.get().expect("the plan comes before the tasks");
        let finish = |sheet: RowEncoder| {
            (!sheet.is_empty())
                .then(|| sheet.finish())
                .transpose()
                .map_err(|cause| self.failure(cause))
        };
        let hand_in = |sheet: RowEncoder| {
            Ok(turn.emit(ChunkOutput { piece: finish(sheet)?, ..ChunkOutput::default() })?)
        };
        let mut desk = ChunkContext {
            plan,
            cancel: turn.cancel(),
            turn: turn.number(),
            sheet: RowEncoder::new(plan),
            hand_in: &hand_in,
        };
        let processed = self.job.process(rows, outcomes, &mut desk);

        // Rows that a failing job has finished are written all the same.
        let warnings = std::mem::take(&mut rows.warnings);
        turn.emit(ChunkOutput {
            piece: finish(desk.sheet)?,
            rows_read: rows.len() as u64,
            warnings,
        })?;
        processed?;

        let stats = &mut *lock(&worker.stats);
        stats.input_bytes += input_bytes;
        stats.skipped_lines += rows.skipped_lines;
        stats.record(outcomes, rows.file(), |index| rows.line_of_puzzle(index));
        stats.record_unsolved(rows.len() - outcomes.len(), rows.len() - rows.puzzles().len());
        Ok(())
    }

    fn write(&self, parcels: impl Iterator<Item = OrderedOutput<Self>>) -> Result<(), Failure> {
        let mut sink: Option<Sink> = None;
        for parcel in parcels {
            let ChunkOutput { piece, rows_read, warnings } = parcel?;
            let (rows, escaped_cells) =
                piece.as_ref().map_or((0, 0), |piece| (piece.rows, piece.escaped_cells));
            let result = match (&mut sink, piece) {
                (_, None) => Ok(()),
                (Some(sink), Some(piece)) => sink.write(piece),
                (None, Some(header)) => {
                    let handle = std::mem::take(&mut *lock(&self.handle));
                    Sink::new(handle, &self.settings.writing, header).map(|new| sink = Some(new))
                }
            };
            result.map_err(|cause| self.failure(cause))?;

            let written = &mut *lock(&self.written);
            written.stats.rows_written += rows;
            written.stats.escaped_cells += escaped_cells;
            written.warnings.append(warnings);
            written.rows_read += rows_read;
            written.timeline.add(self.started.elapsed(), written.rows_read);
        }
        sink.map_or(Ok(()), Sink::finish).map_err(|cause| self.failure(cause))
    }
}

impl<J: Job> Runner<J> {
    /// Submits one input. `first` is the schema of the first that had any columns.
    fn cut(
        &self,
        reader: Reader,
        first: &mut Option<Schema>,
        feed: &mut TaskQueue<Self>,
    ) -> Result<(), Failure> {
        let (name, schema) = (reader.summary.file.clone(), reader.schema());
        let mut parcel = ChunkOutput::default();
        let mut is_empty = true;
        {
            let written = &mut *lock(&self.written);
            written.stats.skipped_lines += reader.skipped_lines;
            written.inputs.extend(reader.has_columns.then(|| reader.summary.clone()));
        }
        if reader.has_columns {
            self.job.open(schema);
            let is_first = first.is_none();
            let first = first.get_or_insert_with(|| schema.clone());
            let Alignment { selection, missing, left_out } =
                selection::align(&self.settings, first, schema).map_err(|it| it.in_file(&name))?;
            if is_first {
                self.begin(&name, Some(schema), feed)?;
            }
            let warnings = &mut parcel.warnings;
            for advice in &reader.advice {
                warnings.add_once(advice.kind(), || {
                    crate::message::message![format!("{name}: ")]
                        .followed_by(crate::message::Remediable::message(advice))
                });
            }
            if !missing.is_empty() {
                warnings.add("files with other columns", || {
                    format!("{name}: it lacks {}, so its rows are blank there", listing(&missing))
                        .into()
                });
            }
            if !left_out.is_empty() {
                warnings.add("files with other columns", || {
                    let names = listing(&left_out);
                    format!("{name}: the output leaves out {names}, which the first file lacks")
                        .into()
                });
            }
            feed.pass(std::mem::take(&mut parcel))?;
            for chunk in reader.into_chunks(selection, self.chunking()) {
                feed.submit(Some(chunk?))?;
                is_empty = false;
            }
        }
        if is_empty {
            parcel
                .warnings
                .add("files without puzzles", || format!("{name}: it holds no puzzles").into());
            feed.pass(parcel)?;
        }
        Ok(())
    }

    fn chunking(&self) -> Chunking {
        // Pieces are compressed one by one, and such a file should not depend on the threads either.
        let threads = if self.settings.writing.is_binary() { 8 } else { self.settings.threads };
        Chunking { sizes: self.job.chunk_sizes(), threads }
    }

    /// Fixes the output's columns, and sends its header.
    fn begin(
        &self,
        name: &str,
        first: Option<&Schema>,
        feed: &mut TaskQueue<Self>,
    ) -> Result<(), Failure> {
        let settings = &self.settings;
        let own = settings
            .columns
            .clone()
            .unwrap_or_else(|| self.job.columns(first.unwrap_or(&Schema::bare())));
        let headings =
            selection::headings(own, settings, first).map_err(|cause| cause.in_file(name))?;
        let plan = self.plan.get_or_init(|| {
            OutputPlan::new(settings.writing.clone(), headings, J::BOARD, self.to_terminal)
        });
        let header = RowEncoder::header(plan).map_err(|cause| self.failure(cause))?;
        Ok(feed.pass(ChunkOutput { piece: Some(header), ..ChunkOutput::default() })?)
    }

    fn failure(&self, cause: OutputErrorKind) -> Failure {
        cause.in_file(&self.output_name).into()
    }
}
