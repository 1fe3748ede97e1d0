//! The reader thread's part of a run: it opens the inputs in turn, and starts a task for each chunk.

use super::columns;
use super::file_run::FileRun;
use super::queue::Queue;
use super::resume::ChunkPosition;
use super::settings::Settings;
use super::worker::Piece;
use crate::board::CELLS;
use crate::input::{self, AnswerFile, Chunking, InputErrorKind, Reader, Schema};
use crate::report::RunCounts;
use crate::rows::{Remarks, Rows};
use crate::run::failure::Failure;
use crate::run::runner::{PartialReport, TaskNotes};

pub fn read(run: &FileRun, queue: &mut Queue) -> Result<(), Failure> {
    // The schema of the first input that has any columns.
    let mut first = None;
    let Settings { inputs, reading, .. } = &run.settings;
    if let Some((leading, others)) = inputs.split_first() {
        // The first puzzles tell the size of the answers.
        input::read(leading, reading, &run.bytes_read, |reader| {
            let notation = reader.schema().notation;
            input::with_answer_file(reading, &notation, |mut answers| {
                read_input(run, 0, reader, answers.as_deref_mut(), &mut first, queue)?;
                for (index, input) in (1..).zip(others) {
                    let is_done = run.earlier().is_some_and(|it| index < it.position.input);
                    if is_done && first.is_some() && answers.is_none() {
                        run.bytes_read.add(input.probe()?.unwrap_or(0));
                        continue;
                    }
                    input::read(input, reading, &run.bytes_read, |reader| {
                        read_input(run, index, reader, answers.as_deref_mut(), &mut first, queue)
                    })?;
                }
                let input = answers.map(|file| file.summary.clone());
                pass_notes(
                    PartialReport { input, ..PartialReport::default() },
                    Remarks::default(),
                    queue,
                )
            })
        })?;
    }
    if first.is_none() {
        let shape = run.runner.description.makes.or(reading.syntax.given.shape());
        let rules = &run.runner.description.rule_columns;
        columns::begin(run, "", None, shape.unwrap_or_default(), rules, queue)?;
    }
    run.plan().check_rules("each puzzle", &run.runner.description.rule_columns)?;
    queue.start_extra_tasks()
}

fn read_input(
    run: &FileRun,
    index: usize,
    reader: Reader,
    mut answers: Option<&mut AnswerFile>,
    first: &mut Option<Schema>,
    queue: &mut Queue,
) -> Result<(), Failure> {
    let (name, mut remarks) = (reader.summary.file.clone(), Remarks::default());
    let has_answers = answers.is_some();
    let selection = reader
        .has_columns
        .then(|| columns::choose(run, &reader, has_answers, first, &mut remarks, queue));
    let selection = selection.transpose()?;
    let counts = RunCounts { skipped_lines: reader.skipped_lines, ..RunCounts::default() };
    let input = reader.has_columns.then(|| reader.summary.clone());
    if run.earlier().is_none_or(|earlier| index > earlier.position.input) {
        pass_notes(PartialReport { input, counts, ..PartialReport::default() }, remarks, queue)?;
    }

    let mut position = ChunkPosition { input: index, chunk: 0 };
    if let Some(selection) = selection {
        let chunking = chunking(run, reader.row_bytes(), reader.schema());
        let (task_bytes, mut done) = (*chunking.sizes.start(), Rows::default());
        for chunk in reader.into_chunks_on(queue.jobs.clone(), selection, chunking) {
            position.chunk += 1;
            let chunk = match &mut answers {
                None => Some(chunk?),
                Some(answers) => answers.join(chunk?)?,
            };
            match (chunk, run.earlier().filter(|earlier| position <= earlier.position)) {
                (None, _) => {}
                (Some(chunk), None) => queue.start(chunk, position, task_bytes)?,
                // A chunk that is done is still parsed, since the next may start within its last row.
                (Some(chunk), Some(earlier)) => {
                    run.runner.cancel.check()?;
                    chunk.parse(&mut done)?;
                    if position == earlier.position && done.last_line() != earlier.last_line {
                        return Err(InputErrorKind::Changed.in_file(&name).into());
                    }
                }
            }
        }
    }
    if position.chunk == 0 {
        let mut remarks = Remarks::default();
        remarks.note(format!("{name} holds no puzzles"));
        pass_notes(PartialReport::default(), remarks, queue)?;
    }
    Ok(())
}

/// They count when the writer has come this far.
fn pass_notes(
    partial_report: PartialReport,
    remarks: Remarks,
    queue: &mut Queue,
) -> Result<(), Failure> {
    let notes =
        TaskNotes { remarks, partial_report: Some(partial_report.into()), ..TaskNotes::default() };
    Ok(queue.pass(Ok(Piece { notes, ..Piece::default() }))?)
}

fn chunking(run: &FileRun, row_bytes: usize, Schema { notation, rules, .. }: &Schema) -> Chunking {
    let cost = run.runner.description.cost.with(run.plan().facts);
    let rows = cost.on(notation.kind, !rules.needed().is_empty()).rows_in_a_task();
    // Chunks are compressed one by one, and such a file should not depend on the threads either.
    // Nor should the chunks that a checkpoint counts.
    let is_fixed = run.settings.writing.is_binary() || run.settings.resumption.is_some();
    let threads = if is_fixed { 8 } else { run.runner.threads };
    // Chunks that are shorter than a row would leave most tasks without one.
    let least = row_bytes.max(run.plan().output.least_input_bytes());
    let line_bytes = notation.characters().max(CELLS) + 1;
    let bytes = |rows: &usize| (line_bytes * rows).max(least);
    Chunking { sizes: bytes(rows.start())..=bytes(rows.end()), threads }
}
