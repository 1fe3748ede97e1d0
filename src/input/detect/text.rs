//! Finds the layout of text.
//!
//! Each format proposes a layout for a sample of the file, and reads the sample with it. The one
//! that finds boards in the most lines wins, so no single row decides.

use std::io::{Cursor, Read};

use super::document::find_document;
use super::notation::{self, notation_in_text};
use super::plan::Plan;
use super::proposal::{Detected, Proposal};
use super::sample::{Sample, Sampler};
use super::{grid, json, table};
use crate::input::board::Notation;
use crate::input::error::InputErrorKind;
use crate::input::extract::BoardFinder;
use crate::input::format::candidates::{Candidates, are_candidates};
use crate::input::format::lines::LineReader;
use crate::input::format::text::{TextFormat, TextReader};
use crate::input::options::{Layout, Options};
use crate::input::source::{TextFile, TextStream};

/// Takes ever more of `stream` into the sample, until that settles the layout.
///
/// If the input `may_stall`, as a pipe does, a first row that is beyond doubt is enough.
pub fn detect<'a>(
    mut stream: TextStream<'a>,
    file: Option<TextFile>,
    may_stall: bool,
    options: &Options,
) -> Result<Plan<'a>, InputErrorKind> {
    let mut sampler = Sampler::new(may_stall);
    if options.layout == Some(Layout::Text) {
        let mut notation = *options.notation();
        // Any text has runs of 16 or 36 digits, so only a size that is given is looked for.
        if options.syntax.given.shape().is_some() {
            notation = notation_in_text(sampler.grow(&mut stream).bytes, &options.syntax);
        }
        let reader = LineReader::Text(BoardFinder::new(&notation).into());
        let detected = Detected::without_columns(reader, "text", &options.with_notation(notation))?;
        return Ok(plan(detected, stream, file));
    }
    let may_be_marks = options.allows(Layout::Grid)
        && options.syntax.given.shape().is_none_or(|shape| shape.size() == 9);
    loop {
        let sample = sampler.grow(&mut stream);
        if let Some((document, start)) = find_document(&sample, options) {
            stream.skip(start);
            return detect_values(document.into_lines(stream, options)?, options);
        }
        if may_be_marks && are_candidates(sample.lines().map(|it| it.bytes)) {
            let reader = LineReader::Candidates(Candidates::default());
            let options = options.with_notation(Notation::PENCIL_MARKS);
            return Ok(plan(Detected::without_columns(reader, "grid", &options)?, stream, file));
        }
        if let Some(detected) = settle(sample, best_proposal, options)? {
            return Ok(plan(detected, stream, file));
        }
    }
}

/// Boards that were given one by one are read as the strings of a JSON list.
pub fn detect_arguments<'a>(
    boards: Vec<String>,
    options: &Options,
) -> Result<Plan<'a>, InputErrorKind> {
    let line = |board: String| format!("{}\n", serde_json::Value::from(board));
    let lines = Cursor::new(String::from_iter(boards.into_iter().map(line)));
    let options = Options { layout: Some(Layout::Json), ..options.clone() };
    let mut plan = detect_values(Box::new(lines), &options)?;
    plan.summary.layout = "arguments".into();
    Ok(plan)
}

/// For text that has a line for each record of a JSON document.
fn detect_values<'a>(
    lines: Box<dyn Read + 'a>,
    options: &Options,
) -> Result<Plan<'a>, InputErrorKind> {
    let (mut stream, mut sampler) = (TextStream::new(lines, 1), Sampler::new(false));
    loop {
        if let Some(detected) = settle(sampler.grow(&mut stream), json::propose_values, options)? {
            return Ok(plan(detected, stream, None));
        }
    }
}

/// The layout in the best notation, or `None` if the sample must grow first.
fn settle(
    sample: Sample,
    propose: fn(&Sample, &Options) -> Proposal,
    options: &Options,
) -> Result<Option<Detected>, InputErrorKind> {
    let choice = notation::choose(&options.syntax, sample.bytes, &mut |notation| {
        let mut proposal = propose(&sample, &options.with_notation(notation));
        let evidence = std::mem::take(&mut proposal.evidence);
        (proposal, evidence)
    });
    let Proposal { detected, has_enough_rows, lines_with_boards, .. } = choice.reading;
    // An indented JSON document looks like a table until it has all arrived.
    let opens_document = matches!(sample.bytes, [b'[' | b'{', b'\n' | b'\r' | b'{', ..]);
    let is_sure =
        choice.is_sure && !opens_document && detected.as_ref().is_ok_and(|it| it.is_beyond_doubt);
    if !(sample.is_last || has_enough_rows || sample.is_stalled && is_sure) {
        return Ok(None);
    }
    if let Some(error) = sample.error.filter(|_| detected.is_err() || lines_with_boards == 0) {
        return Err(error);
    }
    let mut detected = detected?;
    detected.schema.notation = choice.notation;
    choice.doubt.map_or(Ok(Some(detected)), |doubt| Err(doubt.into()))
}

fn plan(detected: Detected, mut stream: TextStream, file: Option<TextFile>) -> Plan {
    let Detected { format, layout, schema, offset, header_lines, has_columns, .. } = detected;
    // A file of nothing but a header may lack its last line end.
    let is_unended = !matches!(stream.pending()[..offset], [] | [.., b'\n' | b'\r']);
    stream.skip(offset);
    let skipped_lines = stream.line - 1 + u64::from(is_unended) - header_lines;
    let has_separator = matches!(format, TextFormat::Table(_)) && schema.names.len() > 1;
    let separator = has_separator.then(|| format.quoting().unwrap_or(b' ').into());
    let reader = TextReader::new(format, stream, file, schema.notation.size());
    let mut plan = Plan { skipped_lines, has_columns, ..Plan::new(reader, schema, layout) };
    (plan.summary.separator, plan.summary.header) = (separator, header_lines > 0);
    plan
}

fn best_proposal(sample: &Sample, options: &Options) -> Proposal {
    if let Some(lines) = json::propose_lines(sample, options) {
        return lines;
    }
    let table = table::propose(sample, options);
    // A grid is worth a trial only if the table leaves enough lines over for one board.
    let has_room = table.lines_with_boards == 0
        || table.lines_with_boards + options.notation().size() <= sample.lines().count();
    let may_be_grid = has_room && options.layout.is_none() && !options.notation().kind.has_marks;
    let is_asked_for = options.layout == Some(Layout::Grid);
    let grid = (is_asked_for || may_be_grid).then(|| grid::propose(sample, options)).flatten();
    let to_beat = if is_asked_for { 0 } else { table.lines_with_boards };
    grid.filter(|grid| to_beat == 0 || grid.lines_with_boards > to_beat).unwrap_or(table)
}
