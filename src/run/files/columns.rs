//! Fixes the output's columns by the first input, and finds them in each later one.

use super::file_run::{FileRun, indices_of};
use super::plan::Plan;
use super::queue::Queue;
use super::selection::{self, Alignment, Keep};
use super::settings::Settings;
use super::worker::Piece;
use crate::board::{Rules, Shape};
use crate::input::{self, Answers, BytesRead, InputError, Reader, Schema, Selection};
use crate::message::text::listing;
use crate::ops::Column;
use crate::output::{ColumnId, Heading, RowEncoder};
use crate::rows::{Loss, Place, Remarks};
use crate::run::failure::Failure;

/// The columns that the run needs of an input. The `first` that has any fixes those of the output.
pub fn choose(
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
pub fn begin(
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
