//! The workers' and the writer's parts of a run, and the report that it ends with.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::failure::Failure;
use super::selection::{self, Keep};
use super::settings::{Observer, Progress, Settings};
use crate::input::{Answers, BytesRead, Input, InputError, Schema};
use crate::message::Message;
use crate::message::input_summary::InputSummary;
use crate::message::warnings::Warnings;
use crate::ops::{Column, Operation, ResultRow, Task, TaskResult, Workspace};
use crate::output::{
    ColumnId, Destination, EncodedChunk, Handle, Heading, OutputErrorKind, OutputPlan, RowEncoder,
    Sink,
};
use crate::pipeline::{self, OrderedOutput, Stages, TaskHandle, TaskQueue, default_threads};
use crate::report::{Report, Stats, Timeline};
use crate::rows::Value;
use crate::sync::cancel::Cancelled;
use crate::sync::jobs::Jobs;
use crate::sync::lock;

/// Submits the tasks.
type SubmitTasks<O> = fn(&Runner<O>, &mut TaskQueue<Runner<O>>) -> Result<(), Failure>;

pub struct Runner<O: Operation> {
    pub operation: Arc<O>,
    pub settings: Settings,
    pub threads: usize,
    pub bytes_read: BytesRead,
    pub written: Mutex<Written>,
    submit_tasks: SubmitTasks<O>,
    /// The indices of the operation's columns, unless they are its default ones.
    chosen_columns: Option<Vec<usize>>,
    output_name: String,
    to_terminal: bool,
    handle: Mutex<Handle>,
    /// Set by the reader before the first task, since it depends on the first input's columns. With
    /// it go the names of the operation's columns that it shows.
    plan: OnceLock<(OutputPlan, Vec<&'static str>)>,
    workspaces: Vec<Workspace<O>>,
    started: Instant,
}

/// What has reached the output.
#[derive(Default)]
pub struct Written {
    pub inputs: Vec<InputSummary>,
    pub stats: Stats,
    rows_read: u64,
    timeline: Timeline,
    warnings: Warnings,
}

/// Rows for the writer, with what the observer should learn once they are written.
#[derive(Default)]
pub struct TaskOutput {
    pub chunk: Option<EncodedChunk>,
    pub rows_read: u64,
    pub warnings: Warnings,
}

impl<O: Operation> Runner<O> {
    pub fn new(
        operation: Arc<O>,
        mut settings: Settings,
        destination: &mut Destination,
        submit_tasks: SubmitTasks<O>,
    ) -> Result<Arc<Self>, Failure> {
        if settings.writing.is_binary() && destination.is_terminal() {
            return Err(OutputErrorKind::BinaryToTerminal.in_file(destination.name()).into());
        }
        let threads = settings.threads.unwrap_or_else(default_threads);
        pipeline::check_thread_count(threads)?;

        let mut chosen_columns =
            Some(indices_of::<O>(&settings.columns)?).filter(|it| !it.is_empty());
        let names_columns = chosen_columns.is_some() || settings.keep.has_names();
        if operation.repeats_input() && !names_columns && !settings.writing.format.shows_boards() {
            (chosen_columns, settings.keep) = (Some(Vec::new()), Keep::All);
        }
        if !O::USES_ANSWERS {
            settings.reading.answers = Answers::Ignored;
        }
        let other_columns = &mut settings.reading.other_columns;
        other_columns.extend(operation.group_by().map(|by| by.0.clone()));
        if let Keep::Named(names) = &settings.keep {
            other_columns.extend_from_slice(names);
        }
        Ok(Arc::new(Self {
            operation,
            settings,
            threads,
            bytes_read: BytesRead::default(),
            written: Mutex::default(),
            submit_tasks,
            chosen_columns,
            output_name: destination.name().to_owned(),
            to_terminal: destination.is_terminal(),
            handle: Mutex::new(destination.take_handle()),
            plan: OnceLock::new(),
            workspaces: (0..threads).map(|_| Workspace::default()).collect(),
            started: Instant::now(),
        }))
    }

    pub fn run(self: Arc<Self>, observer: &mut dyn Observer) -> Result<Report, Failure> {
        let lengths =
            self.settings.inputs.iter().map(Input::probe).collect::<Result<Vec<_>, _>>()?;
        let total_bytes = lengths.into_iter().sum();
        let mut warnings = Vec::new();
        let mut warn = |messages: Vec<Message>, observer: &mut dyn Observer| {
            for message in messages {
                let text = message.worded(self.settings.wording);
                observer.warn(&text);
                warnings.push(text);
            }
        };
        warn(self.settings.warnings(), observer);
        let mut watch = || {
            let (rows, messages) = {
                let mut written = lock(&self.written);
                (written.rows_read, written.warnings.take_messages())
            };
            warn(messages, observer);
            let (bytes_read, elapsed) = (self.bytes_read.get(), self.started.elapsed());
            observer.tick(Progress { rows, bytes_read, total_bytes, elapsed })
        };
        let (result, cpu) = pipeline::run(Arc::clone(&self), self.threads, &mut watch);
        // Ctrl-C also ends the program that feeds this one, which must not pass for the input's end.
        let result = watch().map_err(Failure::from).and(result);
        let totals = lock(&self.written).warnings.totals();
        warn(totals, observer);
        let interrupted = match result {
            Err(failure) if !failure.is_cancellation() => return Err(failure),
            finished => finished.is_err(),
        };

        let Written { mut stats, timeline, inputs, .. } = std::mem::take(&mut *lock(&self.written));
        for workspace in &self.workspaces {
            stats.merge(&lock(&workspace.stats));
        }
        let findings = self.operation.findings();
        let empty =
            Report::new(O::TITLE, self.operation.solver(), self.threads, self.started.elapsed());
        Ok(Report { stats, inputs, findings, cpu, timeline, warnings, interrupted, ..empty })
    }

    /// Fixes the output's columns by the `first` input that has any, and sends its header.
    pub fn begin(
        &self,
        file: &str,
        first: Option<&Schema>,
        has_answers: bool,
        queue: &mut TaskQueue<Self>,
    ) -> Result<(), Failure> {
        let defaults = self.operation.default_columns(has_answers).iter().map(|column| column.name);
        let own = self.chosen_columns.clone().map_or_else(|| indices_of::<O>(defaults), Ok)?;
        let heading = |&index: &usize| {
            let Column { name, kind, .. } = O::COLUMNS[index];
            Heading::new(ColumnId::Own(index), name.into(), kind)
        };
        let headings =
            selection::headings(own.iter().map(heading).collect(), &self.settings.keep, first);
        let headings = headings.map_err(|kind| kind.in_file(file))?;
        let shown = match self.settings.writing.format.shows_boards() {
            true => vec![O::BOARD.name],
            false => own.iter().map(|&index| O::COLUMNS[index].name).collect(),
        };
        let plan = OutputPlan::new(self.settings.writing.clone(), headings, self.to_terminal);
        let (plan, _) = self.plan.get_or_init(|| (plan, shown));
        let header = RowEncoder::header(plan).map_err(|kind| self.failure(kind))?;
        Ok(queue.pass(TaskOutput { chunk: Some(header), ..TaskOutput::default() })?)
    }

    /// The least input that is worth a task, as far as the output is concerned.
    pub fn least_chunk_bytes(&self) -> usize {
        self.plan.get().map_or(0, |(plan, _)| plan.least_input_bytes())
    }

    fn finish(&self, encoder: RowEncoder) -> Result<Option<EncodedChunk>, Failure> {
        let chunk = (!encoder.is_empty()).then(|| encoder.finish());
        chunk.transpose().map_err(|kind| self.failure(kind))
    }

    /// Hands a full encoder's rows to the writer, and replaces it with an empty one.
    #[cold]
    fn flush<'a>(
        &self,
        encoder: &mut RowEncoder<'a>,
        plan: &'a OutputPlan,
        task: &TaskHandle<Self>,
    ) -> Result<(), Failure> {
        let chunk = self.finish(std::mem::replace(encoder, RowEncoder::new(plan)))?;
        Ok(task.emit(TaskOutput { chunk, ..TaskOutput::default() })?)
    }

    fn failure(&self, kind: OutputErrorKind) -> Failure {
        kind.in_file(&self.output_name).into()
    }
}

/// The places of these columns among the operation's, without repeats.
fn indices_of<O: Operation>(
    names: impl IntoIterator<Item: AsRef<str>>,
) -> Result<Vec<usize>, Failure> {
    let mut indices = Vec::new();
    for name in names {
        let known = || O::COLUMNS.iter().map(|column| column.name);
        let index = known().position(|known| known == name.as_ref()).ok_or_else(|| {
            Failure::UnknownColumn { wanted: name.as_ref().into(), names: known().collect() }
        })?;
        if !indices.contains(&index) {
            indices.push(index);
        }
    }
    Ok(indices)
}

#[inline(always)]
fn value_of<O: Operation>(row: ResultRow<O::Own>, column: ColumnId) -> Value {
    match column {
        ColumnId::Own(index) => (O::COLUMNS[index].value)(row),
        ColumnId::Kept(slot) => row.input.map_or(Value::Null, |input| input.field(slot)),
        ColumnId::Board => (O::BOARD.value)(row),
        ColumnId::Decoration(part) => O::decoration(row, part),
        ColumnId::Status => Value::Word(row.status().name()),
    }
}

impl<O: Operation> Stages for Runner<O> {
    /// Puts a task's input in place, and returns how many bytes of a file that stands for. After an
    /// error, the input holds the rows before it.
    type Task = Box<dyn FnOnce(&mut O::Input) -> Result<u64, InputError> + Send>;
    type Output = TaskOutput;
    type Error = Failure;

    fn read(&self, queue: &mut TaskQueue<Self>) -> Result<(), Failure> {
        (self.submit_tasks)(self, queue)
    }

    fn work(&self, load: Self::Task, handle: &TaskHandle<Self>) -> Result<(), Failure> {
        // The tests of the real binary need a way to make a worker panic.
        debug_assert!(handle.number() == 0 || std::env::var_os("NINEFOLD_TEST_PANIC").is_none());

        let (plan, columns) = self.plan.get().expect("the plan comes before the tasks");
        let (operation, wording) = (&*self.operation, self.settings.wording);
        let task = Task { operation, number: handle.number(), cancel: handle.cancel(), columns };
        let workspace = &self.workspaces[handle.worker()];
        let (mut encoder, mut flushed, mut input_bytes) = (RowEncoder::new(plan), Ok(()), Ok(0));
        let TaskResult { rows, warnings, result } = workspace.run(
            task,
            &mut encoder,
            |_, input| input_bytes = load(input),
            #[inline(always)]
            |encoder, input, outcome, own| {
                if !operation.is_written(own) {
                    return Ok(());
                }
                if encoder.is_full() {
                    flushed = self.flush(encoder, plan, handle);
                    flushed.as_ref().map_err(|_| Cancelled)?;
                }
                let row = ResultRow { input, outcome, own, wording };
                encoder.push(
                    #[inline(always)]
                    |column| value_of::<O>(row, column),
                );
                Ok(())
            },
        );
        flushed?;
        // Rows that a failing operation has finished are written all the same.
        handle.emit(TaskOutput { chunk: self.finish(encoder)?, rows_read: rows, warnings })?;
        result?;
        lock(&workspace.stats).input_bytes += input_bytes?;
        Ok(())
    }

    fn write(
        &self,
        outputs: impl Iterator<Item = OrderedOutput<Self>>,
        jobs: Jobs,
    ) -> Result<(), Failure> {
        let mut sink: Option<Sink> = None;
        for output in outputs {
            let TaskOutput { chunk, rows_read, warnings } = output?;
            let (rows, escaped_cells) =
                chunk.as_ref().map_or((0, 0), |it| (it.rows, it.escaped_cells));
            let result = match (&mut sink, chunk) {
                (_, None) => Ok(()),
                (Some(sink), Some(chunk)) => sink.write(chunk),
                (None, Some(header)) => {
                    let handle = std::mem::take(&mut *lock(&self.handle));
                    Sink::new(handle, &self.settings.writing, header, &jobs)
                        .map(|new| sink = Some(new))
                }
            };
            result.map_err(|kind| self.failure(kind))?;

            let written = &mut *lock(&self.written);
            written.stats.rows_written += rows;
            written.stats.escaped_cells += escaped_cells;
            written.warnings.append(warnings);
            written.rows_read += rows_read;
            written.timeline.add(self.started.elapsed(), written.rows_read);
        }
        sink.map_or(Ok(()), Sink::finish).map_err(|kind| self.failure(kind))
    }
}
