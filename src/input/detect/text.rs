//! Finds the layout of text.
//!
//! Each format proposes a layout for a sample of the file, and reads the sample with it. The one
//! that finds boards in the most lines wins, so no single row decides.

use super::document::{Document, find_document};
use super::notation::{self, syntax_in_text};
use super::proposal::{Detected, Proposal};
use super::sample::{Sample, Sampler};
use super::{grid, json, table};
use crate::input::board::Notation;
use crate::input::error::InputErrorKind;
use crate::input::extract::BoardFinder;
use crate::input::format::candidates::{Candidates, are_candidates};
use crate::input::format::lines::LineReader;
use crate::input::options::{Layout, Options};
use crate::input::source::TextStream;
use crate::input::syntax::BoardSyntax;

pub enum Detection {
    Rows(Box<Detected>),
    /// It starts at this offset in the stream's pending bytes.
    Document(Document, usize),
}

/// Takes ever more of `stream` into the sample, until that settles the layout.
///
/// If the input `may_stall`, as a pipe does, a first row that is beyond doubt is enough. Text that
/// `is_converted` has a line for each value of a JSON document.
pub fn detect_text(
    stream: &mut TextStream,
    options: &Options,
    may_stall: bool,
    is_converted: bool,
) -> Result<Detection, InputErrorKind> {
    let mut sampler = Sampler::new(may_stall);
    let of_lines = |reader, layout, syntax: &BoardSyntax| {
        Ok(Detection::Rows(
            Detected::without_columns(reader, layout, &options.with_syntax(syntax))?.into(),
        ))
    };
    if options.layout == Some(Layout::Text) && !is_converted {
        let mut syntax = options.syntax.clone();
        // Any text has runs of 16 or 36 digits, so only a size that is given is looked for.
        if syntax.given.shape().is_some() {
            // A fault is met again, and reported, after the rows before it.
            _ = sampler.grow(stream);
            syntax = syntax_in_text(sampler.sample(stream, false).bytes, &syntax);
        }
        return of_lines(
            LineReader::Text(BoardFinder::new(&syntax.notation).into()),
            "text",
            &syntax,
        );
    }
    let may_be_9x9 = options.syntax.given.shape().is_none_or(|shape| shape.size() == 9);
    loop {
        let growth = sampler.grow(stream);
        let sample = sampler.sample(stream, growth.is_err());
        if !is_converted {
            if let Some((document, start)) = find_document(&sample, stream.pending(), options) {
                return Ok(Detection::Document(document, start));
            }
            if options.allows(Layout::Grid)
                && may_be_9x9
                && are_candidates(sample.lines().map(|it| it.bytes))
            {
                let syntax = options.syntax.with_notation(Notation::PENCIL_MARKS);
                return of_lines(LineReader::Candidates(Candidates::default()), "grid", &syntax);
            }
        }
        let choice = notation::choose(&options.syntax, sample.bytes, &mut |syntax| {
            let propose = if is_converted { json::propose_values } else { best_proposal };
            let mut proposal = propose(&sample, &options.with_syntax(syntax));
            let evidence = std::mem::take(&mut proposal.evidence);
            (proposal, evidence)
        });
        let Proposal { detected, has_enough_rows, lines_with_boards, .. } = choice.reading;
        // An indented JSON document looks like a table until it has all arrived.
        let opens_document = matches!(sample.bytes, [b'[' | b'{', b'\n' | b'\r' | b'{', ..]);
        let is_beyond_doubt =
            detected.as_ref().is_ok_and(|it| it.is_beyond_doubt && it.doubt.is_none())
                && choice.is_sure
                && !opens_document;
        if sample.is_last || has_enough_rows || sample.is_stalled && is_beyond_doubt {
            // If there are rows before a fault, it is met again, and reported, after them.
            if detected.is_err() || lines_with_boards == 0 {
                growth?;
            }
            let mut detected = detected?;
            detected.schema.notation = choice.notation;
            let doubt = detected.doubt.or(choice.doubt);
            return doubt.map_or(Ok(Detection::Rows(detected.into())), |it| Err(it.into()));
        }
    }
}

fn best_proposal(sample: &Sample, options: &Options) -> Proposal {
    if let Some(lines) = json::propose_lines(sample, options) {
        return lines;
    }
    let table = table::propose(sample, options);
    let has_room = table.lines_with_boards == 0
        || table.lines_with_boards + options.notation().size() <= sample.lines().count();
    let is_asked_for = options.layout == Some(Layout::Grid);
    let grid = (is_asked_for
        || has_room && options.layout.is_none() && !options.notation().kind.has_marks)
        .then(|| grid::propose(sample, options));
    let wins = |grid: &Proposal| {
        is_asked_for
            || table.lines_with_boards == 0
            || grid.lines_with_boards > table.lines_with_boards
    };
    grid.flatten().filter(wins).unwrap_or(table)
}
