//! The reader thread's part of a run: it fixes the output's columns, and submits the tasks.

use super::failure::Failure;
use super::runner::Runner;
use super::selection::{self, Alignment};
use super::settings::Settings;
use super::view;
use super::writer::TaskOutput;
use crate::board::CELLS;
use crate::input::{self, AnswerFile, Answers, Chunking, Notation, Reader, Schema, Workers};
use crate::lock::lock;
use crate::message::text::listing;
use crate::message::warnings::Warnings;
use crate::message::{Message, Remediable, message};
use crate::ops::{Operation, Producer};
use crate::pipeline::TaskQueue;
use crate::rows::Rows;

pub fn ask_for_more<O: Producer>(
    runner: &Runner<O>,
    queue: &mut TaskQueue<Runner<O>>,
) -> Result<(), Failure> {
    runner.begin("", None, runner.operation.shape(), false, queue)?;
    while runner.operation.wants_more() {
        queue.submit(Box::new(|()| Ok(0)))?;
    }
    Ok(())
}

pub fn read_inputs<O: Operation<Input = Rows>>(
    runner: &Runner<O>,
    queue: &mut TaskQueue<Runner<O>>,
) -> Result<(), Failure> {
    // The schema of the first input that has any columns.
    let mut first = None;
    let Settings { inputs, reading, .. } = &runner.settings;
    if let Some((leading, others)) = inputs.split_first() {
        // The first puzzles tell the size of the answers.
        input::read(leading, reading, &runner.bytes_read, |reader| {
            let notation = reader.schema().notation;
            input::with_answer_file(reading, &notation, |mut answers| {
                submit_input(runner, reader, answers.as_deref_mut(), &mut first, queue)?;
                for input in others {
                    input::read(input, reading, &runner.bytes_read, |reader| {
                        submit_input(runner, reader, answers.as_deref_mut(), &mut first, queue)
                    })?;
                }
                lock(&runner.written).inputs.extend(answers.map(|file| file.summary.clone()));
                Ok::<(), Failure>(())
            })
        })?;
    }
    if first.is_none() {
        runner.begin("", None, reading.syntax.given.shape().unwrap_or_default(), false, queue)?;
    }
    Ok(queue.pass(TaskOutput { is_last: true, ..TaskOutput::default() })?)
}

fn submit_input<O: Operation<Input = Rows>>(
    runner: &Runner<O>,
    reader: Reader,
    mut answers: Option<&mut AnswerFile>,
    first: &mut Option<Schema>,
    queue: &mut TaskQueue<Runner<O>>,
) -> Result<(), Failure> {
    let (settings, name) = (&runner.settings, reader.summary.file.clone());
    let about_file = |message: Message| message![format!("{name}: ")].followed_by(message);
    lock(&runner.written).stats.skipped_lines += reader.skipped_lines;
    let mut is_empty = true;
    if reader.has_columns {
        lock(&runner.written).inputs.push(reader.summary.clone());
        let (schema, is_first) = (reader.schema(), first.is_none());
        let first = first.get_or_insert_with(|| schema.clone());
        let aligned = selection::align(&settings.keep, runner.operation.group_by(), first, schema);
        let Alignment { selection, missing, left_out } = aligned.map_err(|it| it.in_file(&name))?;
        if is_first {
            // A later file may have answers where the first has none.
            let may_have_answers =
                settings.inputs.len() > 1 && settings.reading.answers != Answers::Ignored;
            runner.begin(
                &name,
                Some(schema),
                schema.notation.shape(),
                schema.answer.is_some() || answers.is_some() || may_have_answers,
                queue,
            )?;
        }

        let mut warnings = Warnings::default();
        let unlike = view::check_boards(runner.plan(), &name, &schema.notation, &first.notation)?;
        if let Some(message) = unlike.filter(|_| !runner.is_discarded) {
            warnings.add("files with other boards", || message);
        }
        for advice in &reader.advice {
            warnings.add_once(advice.kind(), || about_file(advice.message()));
        }
        if !missing.is_empty() {
            let text = format!("it lacks {}, so its rows are blank there", listing(&missing));
            warnings.add("files with other columns", || about_file(text.into()));
        }
        if !left_out.is_empty() {
            let text =
                format!("the output leaves out {}, which the first file lacks", listing(&left_out));
            warnings.add("files with other columns", || about_file(text.into()));
        }
        queue.pass(TaskOutput { warnings, ..TaskOutput::default() })?;

        let chunking = chunking(runner, reader.row_bytes(), &reader.schema().notation);
        let workers = Workers { count: runner.threads, jobs: queue.jobs() };
        for chunk in reader.into_chunks(selection, chunking).with_workers(workers) {
            let chunk = chunk?;
            is_empty = false;
            if let Some(answers) = &mut answers {
                let Some((joined, bytes)) = answers.join(chunk)? else { continue };
                queue.submit(Box::new(move |rows| {
                    *rows = joined;
                    Ok(bytes)
                }))?;
            } else {
                queue.submit(Box::new(|rows| chunk.parse(rows)))?;
            }
        }
    }
    if is_empty {
        let mut warnings = Warnings::default();
        input::warn_of_no_puzzles(&name, &mut warnings);
        queue.pass(TaskOutput { warnings, ..TaskOutput::default() })?;
    }
    Ok(())
}

fn chunking<O: Operation>(runner: &Runner<O>, row_bytes: usize, notation: &Notation) -> Chunking {
    let rows = runner.operation.row_cost().on(notation.kind).rows_in_a_task();
    // Chunks are compressed one by one, and such a file should not depend on the threads either.
    let threads = if runner.settings.writing.is_binary() { 8 } else { runner.threads };
    // Chunks that are shorter than a row would leave most tasks without one.
    let least = row_bytes.max(runner.plan().0.least_input_bytes());
    let line_bytes = notation.characters().max(CELLS) + 1;
    let bytes = |rows: &usize| (line_bytes * rows).max(least);
    Chunking { sizes: bytes(rows.start())..=bytes(rows.end()), threads }
}
