//! Finds the layout of text, once for each file.
//!
//! Each format proposes a layout for a sample of the file, and reads the sample with it. The one
//! that finds boards in the most lines wins, so no single row decides. See `docs/detection.md`.

mod columns;
mod content;
mod evidence;
mod grid;
mod header;
mod json;
pub mod locate;
mod notation;
mod profile;
mod proposal;
mod refusal;
mod sample;
mod sizes;
mod table;
#[cfg(feature = "parquet")]
pub mod typed;

use super::error::InputErrorKind;
use super::extract::{BoardFinder, find_all};
use super::format::candidates::are_candidates;
use super::format::json::document::Document;
use super::format::lines::LineReader;
use super::options::{Layout, Options};
use super::source::TextStream;
use super::syntax::BoardSyntax;
use evidence::Evidence;
use proposal::Proposal;
pub use proposal::{Detected, TextFormat};
use sample::{Sample, Sampler};

pub enum Detection {
    Rows(Box<Detected>),
    /// It starts at this offset in the stream's pending bytes.
    Document(Document, usize),
    Candidates,
}

/// What is known about text that was made from another format.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// The input itself is text. If it may stall, a first row that is beyond doubt ends the sample.
    Text {
        may_stall: bool,
    },
    JsonValues,
    /// Arrays with these names.
    Arrays(&'a [String]),
}

pub fn detect(
    stream: &mut TextStream,
    options: &Options,
    origin: Origin,
) -> Result<Detection, InputErrorKind> {
    if options.layout == Some(Layout::Text) && matches!(origin, Origin::Text { .. }) {
        let mut options = options.clone();
        // Any text has runs of 16 or 36 digits, so only a size that is given is looked for.
        if options.syntax.given.shape().is_some() {
            let mut sampler = Sampler::new(matches!(origin, Origin::Text { may_stall: true }));
            // A fault is met again, and reported, after the rows before it.
            _ = sampler.grow(stream);
            options.syntax = syntax_in_text(sampler.sample(stream, false).bytes, &options.syntax);
        }
        let finder = LineReader::Text(Box::new(BoardFinder::new(options.notation())));
        let detected = Detected::without_columns(finder, "text", &options)?;
        return Ok(Detection::Rows(Box::new(detected)));
    }
    let mut sampler = Sampler::new(matches!(origin, Origin::Text { may_stall: true }));
    loop {
        let growth = sampler.grow(stream);
        let sample = sampler.sample(stream, growth.is_err());
        if matches!(origin, Origin::Text { .. })
            && let Some((document, start)) = json::document(&sample, stream.pending(), options)
        {
            return Ok(Detection::Document(document, start));
        }
        if matches!(origin, Origin::Text { .. })
            && options.allows(Layout::Grid)
            && options.syntax.given.shape().is_none_or(|shape| shape.size() == 9)
            && are_candidates(sample.lines().map(|line| line.bytes))
        {
            return Ok(Detection::Candidates);
        }
        if matches!(origin, Origin::Text { .. }) && json::has_lists_of_records(&sample, options) {
            let (what, remedy) = (
                "a JSON list of records on each line",
                "put each record on a line of its own, as `jq -c '.[]'` does",
            );
            return Err(InputErrorKind::Unsupported { what, remedy });
        }
        let choice = notation::choose(&options.syntax, sample.bytes, &mut |syntax| {
            let options = &options.with_syntax(syntax);
            let mut proposal = match origin {
                Origin::Text { .. } => best_proposal(&sample, options),
                Origin::JsonValues => json::propose_values(&sample, options),
                Origin::Arrays(names) => table::propose_named(&sample, names, options),
            };
            let evidence = std::mem::take(&mut proposal.evidence);
            (proposal, evidence)
        });
        let mut proposal = choice.reading;
        if let Ok(detected) = &mut proposal.detected {
            detected.schema.notation = choice.notation;
            detected.advice.extend(choice.doubts);
            // An indented JSON document looks like a table until it has all arrived.
            let opens_document = matches!(sample.bytes, [b'[' | b'{', b'\n' | b'\r', ..]);
            detected.is_beyond_doubt &= choice.is_sure && !opens_document;
        }
        let is_beyond_doubt = proposal.detected.as_ref().is_ok_and(|it| it.is_beyond_doubt);
        if sample.is_last || proposal.has_enough_rows || sample.is_stalled && is_beyond_doubt {
            // If there are rows before a fault, it is met again, and reported, after them.
            if proposal.detected.is_err() || proposal.lines_with_boards == 0 {
                growth?;
            }
            return proposal.detected.map(Box::new).map(Detection::Rows);
        }
    }
}

/// `syntax` in the notation of the boards that stand anywhere in `text`.
pub fn syntax_in_text(text: &[u8], syntax: &BoardSyntax) -> BoardSyntax {
    let choice = notation::choose(syntax, text, &mut |syntax| {
        let found = find_all(&syntax.with_known_blanks(&sizes::start_of(text)), &syntax.notation);
        let rows = found.len();
        ((), Evidence::of_column(rows, found.into_iter().filter_map(|it| it.board.ok()).collect()))
    });
    syntax.with_notation(choice.notation)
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
