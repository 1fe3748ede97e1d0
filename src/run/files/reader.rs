//! The reader thread's part of a run: it fixes the output's columns, and starts the tasks.

use super::file_run::{FileRun, indices_of};
use super::plan::Plan;
use super::queue::Queue;
use super::resumption::Position;
use super::selection::{self, Alignment, Keep};
use super::settings::Settings;
use super::worker::Piece;
use crate::board::{CELLS, Rules, Shape};
use crate::input::{
    self, AnswerFile, Answers, BytesRead, Chunking, InputError, InputErrorKind, Reader, Schema,
    Selection,
};
use crate::message::text::listing;
use crate::ops::Column;
use crate::output::{ColumnId, Heading, RowEncoder};
use crate::report::RunCounts;
use crate::rows::{Loss, Place, Remarks, Rows};
use crate::run::failure::Failure;
use crate::run::runner::{Share, TaskNotes};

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
                pass_notes(Share { input, ..Share::default() }, Remarks::default(), queue)
            })
        })?;
    }
    if first.is_none() {
        let shape = run.runner.description.makes.or(reading.syntax.given.shape());
        let rules = &run.runner.description.rule_columns;
        begin(run, "", None, shape.unwrap_or_default(), rules, queue)?;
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
    let selection =
        reader.has_columns.then(|| select(run, &reader, has_answers, first, &mut remarks, queue));
    let selection = selection.transpose()?;
    let counts = RunCounts { skipped_lines: reader.skipped_lines, ..RunCounts::default() };
    let input = reader.has_columns.then(|| reader.summary.clone());
    if run.earlier().is_none_or(|earlier| index > earlier.position.input) {
        pass_notes(Share { input, counts, ..Share::default() }, remarks, queue)?;
    }

    let mut position = Position { input: index, chunk: 0 };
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
        pass_notes(Share::default(), remarks, queue)?;
    }
    Ok(())
}

/// The columns that the run needs of an input. The `first` that has any fixes those of the output.
fn select(
    run: &FileRun,
    reader: &Reader,
    has_answer_file: bool,
    first: &mut Option<Schema>,
    remarks: &mut Remarks,
    queue: &mut Queue,
) -> Result<Selection, Failure> {
    let (settings, description, name) =
        (&run.settings, &run.runner.description, &reader.summary.file);
    let (schema, is_first) = (reader.schema(), first.is_none());
    let first = first.get_or_insert_with(|| with_columns_of_all_files(schema, settings));
    let aligned = selection::align(&settings.keep, first, schema).map_err(|it| it.in_file(name))?;
    let Alignment { mut selection, missing, mut left_out } = aligned;
    selection::add_operands(&mut selection, description, first, schema)
        .map_err(|it| it.in_file(name))?;
    if is_first {
        // A later file may have answers where the first has none.
        let is_one_of_several = settings.inputs.len() > 1
            || settings.reading.part.as_ref().is_some_and(|it| it.has_other_files);
        let may_have_answers = is_one_of_several && settings.reading.answers != Answers::Ignored;
        let mut more = rule_columns_of_all_files(schema, run);
        if schema.answer.is_some() || has_answer_file || may_have_answers {
            more.extend(description.answer_columns);
        }
        begin(run, name, Some(first), schema.notation.shape(), &more, queue)?;
        let notes = description.notes_on_columns.iter().filter(|(column, _)| first.has(column));
        notes.for_each(|(_, note)| remarks.note(note.clone()));
    }

    selection.needs_unicode |= run.plan().needs_unicode();
    run.plan().check_rules(name, &schema.rules.needed())?;
    let unlike = run.plan().check_boards(name, &schema.notation, &first.notation)?;
    if let Some(note) = unlike.filter(|_| !run.is_discarded) {
        remarks.note(note);
    }
    if !missing.is_empty() {
        remarks.note(format!("{name} lacks {}, so its rows are blank there", listing(&missing)));
    }
    // The rules of a pipe that follows the first input come too late for the default columns.
    if has_default_table(run) && description.default_columns.contains(&"puzzle") {
        let is_written = |name: &str| run.plan().output.headings.iter().any(|it| it.name == name);
        left_out
            .extend(schema.rules.needed().into_iter().filter(|it| !is_written(it)).map(Into::into));
    }
    if !left_out.is_empty() {
        remarks.lose(Place { file: name, line: 0 }, &Loss::Columns(left_out));
    }
    Ok(selection)
}

/// If all columns are kept, adds those that only later files have.
fn with_columns_of_all_files(first: &Schema, settings: &Settings) -> Schema {
    let mut all = first.clone();
    if settings.keep == Keep::All {
        read_ahead(settings, |schema| {
            let aligned = selection::align(&Keep::All, &all, schema);
            for name in aligned.into_iter().flat_map(|it| it.left_out) {
                all.add_column_of(schema, name);
            }
        });
    }
    all
}

/// The columns that the rules of any input need, if the output has the default ones.
fn rule_columns_of_all_files(first: &Schema, run: &FileRun) -> Vec<&'static str> {
    let mut needed = first.rules.needed();
    if has_default_table(run) {
        read_ahead(&run.settings, |schema| needed.extend(schema.rules.needed()));
    }
    Rules::COLUMNS.into_iter().filter(|name| needed.contains(name)).collect()
}

fn has_default_table(run: &FileRun) -> bool {
    run.chosen_columns.is_none() && run.settings.writing.format.is_table() && !run.is_discarded
}

/// Visits the columns of each input but the first. A pipe cannot be read ahead.
fn read_ahead(settings: &Settings, mut visit: impl FnMut(&Schema)) {
    for input in settings.inputs.iter().skip(1).filter(|it| it.probe().is_ok_and(|it| it.is_some()))
    {
        // An error is met again, and reported, after the rows before it.
        _ = input::read(input, &settings.reading, &BytesRead::default(), |reader| {
            if reader.has_columns {
                visit(reader.schema());
            }
            Ok::<(), InputError>(())
        });
    }
}

/// Fixes the output's columns by the `first` input that has any, and sends its header. The default
/// ones are joined by `more`, of which the rules stand beside the puzzle.
fn begin(
    run: &FileRun,
    file: &str,
    first: Option<&Schema>,
    shape: Shape,
    more: &[&str],
    queue: &mut Queue,
) -> Result<(), Failure> {
    let (description, settings) = (&run.runner.description, &run.settings);
    let (rules, last): (Vec<&str>, _) = more.iter().partition(|it| Rules::COLUMNS.contains(it));
    let with_rules = |&name: &&'static str| {
        [name].into_iter().chain(rules.iter().copied().filter(move |_| name == "puzzle"))
    };
    let defaults = || {
        indices_of(description, description.default_columns.iter().flat_map(with_rules).chain(last))
    };
    let heading = |index: usize| {
        let Column { name, kind, numbered, .. } = description.columns[index];
        Heading { numbered: numbered(), ..Heading::new(ColumnId::Result(index), name.into(), kind) }
    };
    let results = run.chosen_columns.clone().map_or_else(defaults, Ok)?.into_iter().map(heading);
    let headings = selection::headings(results.collect(), &settings.keep, first);
    let mut headings = headings.map_err(|kind| kind.in_file(file))?;
    if let Some(first) =
        first.filter(|_| settings.writing.blank.is_some() && settings.keep == Keep::All)
    {
        selection::respell_puzzle(
            &mut headings,
            first,
            run.chosen_columns.as_ref().is_some_and(Vec::is_empty),
        )?;
    }
    let plan = Plan::new(description, headings, settings, first, shape, run.to_terminal);
    let output = &run.plan.get_or_init(|| plan).output;
    let header = |part| Ok((part, RowEncoder::header(output).map_err(|it| run.failure(part, it))?));
    let chunks = (0..run.output_names.len()).map(header).collect::<Result<_, Failure>>()?;
    Ok(queue.pass(Ok(Piece { chunks, ..Piece::default() }))?)
}

/// They count when the writer has come this far.
fn pass_notes(share: Share, remarks: Remarks, queue: &mut Queue) -> Result<(), Failure> {
    let notes = TaskNotes { remarks, share: Some(share.into()), ..TaskNotes::default() };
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
