//! The workers' part of a run, and the report that it ends with.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::failure::Failure;
use super::selection::{self, Keep};
use super::settings::{Observer, Progress, Settings};
use super::view;
use super::writer::{self, TaskOutput, Written};
use crate::board::Shape;
use crate::cancel::Cancelled;
use crate::input::{Answers, BytesRead, Input, InputError, Schema};
use crate::jobs::Jobs;
use crate::lock::lock;
use crate::message::Message;
use crate::ops::{Column, Operation, ResultRow, Task, TaskResult, Workspace};
use crate::output::{
    ColumnId, Destination, Handle, Heading, OutputErrorKind, OutputPlan, RowEncoder,
};
use crate::pipeline::{self, OrderedOutput, Stages, TaskHandle, TaskQueue, default_threads};
use crate::report::Report;
use crate::rows::{Value, ValueKind};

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
    pub(super) output_names: Vec<String>,
    to_terminal: bool,
    pub(super) is_discarded: bool,
    pub(super) handles: Mutex<Vec<Handle>>,
    /// Set by the reader before the first task, since it depends on the first input's columns. With
    /// it go the names of the operation's columns that it shows.
    plan: OnceLock<(OutputPlan, Vec<&'static str>)>,
    workspaces: Vec<Workspace<O>>,
    pub(super) started: Instant,
}

impl<O: Operation> Runner<O> {
    pub fn new(
        operation: Arc<O>,
        mut settings: Settings,
        destinations: &mut [Destination],
        submit_tasks: SubmitTasks<O>,
    ) -> Result<Arc<Self>, Failure> {
        let terminal = destinations.iter().find(|it| it.is_terminal());
        if let Some(terminal) = terminal.filter(|_| settings.writing.is_binary()) {
            return Err(OutputErrorKind::BinaryToTerminal.in_file(terminal.name()).into());
        }
        let (to_terminal, is_discarded) = (terminal.is_some(), destinations[0].is_nowhere());
        let is_table = settings.writing.format.is_table();
        let shows_parts = is_table && settings.columns.iter().any(|name| name == "split");
        if operation.parts().len() > destinations.len() && !shows_parts && !is_discarded {
            return Err(Failure::UnnamedParts);
        }
        if !is_table && O::BOARD.kind != ValueKind::Board {
            return Err(Failure::OnlyTables(O::TITLE.command));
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
            output_names: destinations.iter().map(|it| it.name().to_owned()).collect(),
            to_terminal,
            is_discarded,
            handles: Mutex::new(destinations.iter_mut().map(Destination::take_handle).collect()),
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
        warn(view::warnings(&*self.operation, &self.settings), observer);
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

        let findings = self.operation.findings();
        if !interrupted {
            warn(findings.warnings.iter().cloned().map(Message::from).collect(), observer);
        }
        let Written { mut stats, timeline, inputs, .. } = std::mem::take(&mut *lock(&self.written));
        for workspace in &self.workspaces {
            stats.merge(&lock(&workspace.stats));
        }
        let empty =
            Report::new(O::TITLE, self.operation.solver(), self.threads, self.started.elapsed());
        Ok(Report { stats, inputs, findings, cpu, timeline, warnings, interrupted, ..empty })
    }

    /// Fixes the output's columns by the `first` input that has any, and sends its header.
    pub fn begin(
        &self,
        file: &str,
        first: Option<&Schema>,
        shape: Shape,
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
        let plan = || view::plan::<O>(headings, &self.settings, first, shape, self.to_terminal);
        let (plan, _) = self.plan.get_or_init(plan);
        let header =
            |part| Ok((part, RowEncoder::header(plan).map_err(|it| self.failure(part, it))?));
        let chunks = (0..self.output_names.len()).map(header).collect::<Result<_, Failure>>()?;
        Ok(queue.pass(TaskOutput { chunks, ..TaskOutput::default() })?)
    }

    /// The output, and the names of the operation's columns that it shows.
    pub(super) fn plan(&self) -> &(OutputPlan, Vec<&'static str>) {
        self.plan.get().expect("the plan comes before the rows")
    }

    /// One for each output.
    pub(super) fn encoders(&self) -> Vec<RowEncoder<'_>> {
        let (plan, _) = self.plan();
        self.output_names.iter().map(|_| RowEncoder::new(plan)).collect()
    }

    /// Adds a row to its output's encoder, and tells whether that is now full.
    #[inline(always)]
    pub(super) fn encode(encoders: &mut [RowEncoder], row: ResultRow<O::Own>) -> bool {
        // Parts that share an output are told apart by a column.
        let encoder = &mut encoders[O::part_of(row.own).min(encoders.len() - 1)];
        encoder.push(
            #[inline(always)]
            |column| value_of::<O>(row, column),
        );
        encoder.is_full()
    }

    pub(super) fn finish(&self, encoders: Vec<RowEncoder>) -> Result<TaskOutput, Failure> {
        let with_rows = encoders.into_iter().enumerate().filter(|(_, it)| !it.is_empty());
        let finish = |(part, encoder): (usize, RowEncoder)| {
            Ok((part, encoder.finish().map_err(|kind| self.failure(part, kind))?))
        };
        let chunks = with_rows.map(finish).collect::<Result<_, Failure>>()?;
        Ok(TaskOutput { chunks, ..TaskOutput::default() })
    }

    /// Hands the encoders' rows to the writer, and replaces them with empty ones.
    #[cold]
    fn flush<'a>(
        &'a self,
        encoders: &mut Vec<RowEncoder<'a>>,
        task: &TaskHandle<Self>,
    ) -> Result<(), Failure> {
        Ok(task.emit(self.finish(std::mem::replace(encoders, self.encoders()))?)?)
    }

    pub(super) fn failure(&self, part: usize, kind: OutputErrorKind) -> Failure {
        kind.in_file(&self.output_names[part]).into()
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
        ColumnId::Role(role) => view::value_in_role::<O>(row, role),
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

        let (_, columns) = self.plan();
        let (operation, wording) = (&*self.operation, self.settings.wording);
        let task = Task { operation, number: handle.number(), cancel: handle.cancel(), columns };
        let workspace = &self.workspaces[handle.worker()];
        let (mut encoders, mut flushed, mut input_bytes) = (self.encoders(), Ok(()), Ok(0));
        let TaskResult { rows, warnings, is_last, result } = workspace.run(
            task,
            &mut encoders,
            |_, input| input_bytes = load(input),
            #[inline(always)]
            |encoders, input, outcome, own| {
                let row = ResultRow { input, outcome, own, wording };
                if operation.is_written(own) && Self::encode(encoders, row) {
                    flushed = self.flush(encoders, handle);
                    flushed.as_ref().map_err(|_| Cancelled)?;
                }
                Ok(())
            },
        );
        flushed?;
        lock(&workspace.stats).input_bytes += input_bytes.as_ref().unwrap_or(&0);
        // Rows that a failing operation has finished are written all the same.
        handle.emit(TaskOutput { rows_read: rows, warnings, is_last, ..self.finish(encoders)? })?;
        result?;
        Ok(input_bytes.map(drop)?)
    }

    fn write(
        &self,
        outputs: impl Iterator<Item = OrderedOutput<Self>>,
        jobs: Jobs,
    ) -> Result<(), Failure> {
        writer::write(self, outputs, &jobs)
    }
}
