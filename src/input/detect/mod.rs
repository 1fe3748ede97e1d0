//! Finds the layout of text, once for each file.
//!
//! Each format proposes a layout for a sample of the file, and reads the sample with it. The one
//! that finds boards in the most lines wins, so no single row decides. `docs/input.md` has the rules.

mod answers;
mod columns;
mod grid;
mod header;
mod json;
mod profile;
mod proposal;
mod sample;
mod table;
#[cfg(feature = "parquet")]
pub mod typed;

pub use proposal::{Detected, TextFormat};
use proposal::{Evidence, Proposal};
use sample::{Sample, Sampler};

use super::board_text::find::{BoardFinder, find_boards};
use super::error::InputErrorKind;
use super::format::json::document::Document;
use super::limits::{MAX_SAMPLE_LINES, SAMPLE_ROWS};
use super::options::{Layout, Options};
use super::source::stream::TextStream;
use crate::message::text::decode;

pub enum Detection {
    Rows(Box<Detected>),
    /// It starts at this offset in the stream's pending bytes.
    Document(Document, usize),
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
        let format = TextFormat::Lines(Box::new(BoardFinder::default()));
        return Ok(Detection::Rows(Box::new(Detected::without_columns(format, "text", options)?)));
    }
    let mut sampler = Sampler::new(matches!(origin, Origin::Text { may_stall: true }));
    loop {
        let growth = sampler.grow(stream);
        let sample = sampler.sample(stream, growth.is_err());
        let proposal = match origin {
            Origin::Text { .. } => {
                if let Some((document, start)) = json::document(&sample, stream.pending(), options)
                {
                    return Ok(Detection::Document(document, start));
                }
                best_proposal(&sample, options)
            }
            Origin::JsonValues => json::propose_values(&sample, options),
            Origin::Arrays(names) => table::propose_named(&sample, names, options),
        };
        if sample.is_last || is_settled(&proposal, &sample) {
            return match (proposal.detected, growth) {
                // The fault is met again, and reported, after the rows before it.
                (Ok(detected), _) if proposal.evidence.lines_with_boards > 0 => {
                    Ok(Detection::Rows(Box::new(detected)))
                }
                (_, Err(fault)) => Err(fault),
                (detected, Ok(())) => detected.map(Box::new).map(Detection::Rows),
            };
        }
    }
}

fn is_settled(proposal: &Proposal, sample: &Sample) -> bool {
    if proposal.lacks_named_column {
        return false;
    }
    proposal.evidence.rows_with_boards >= SAMPLE_ROWS
        || proposal.evidence.rows >= MAX_SAMPLE_LINES
        || sample.is_stalled && proposal.detected.as_ref().is_ok_and(|it| it.is_beyond_doubt)
}

fn best_proposal(sample: &Sample, options: &Options) -> Proposal {
    if let Some(lines) = json::propose_lines(sample, options) {
        return lines;
    }
    if options.layout == Some(Layout::Grid) {
        return grid::propose(sample, options).proposal;
    }
    let table = table::propose(sample, options);
    // Nine-line boards cannot explain more lines than all.
    let has_rival =
        options.layout.is_none() && table.evidence.rows_with_boards < table.evidence.rows;
    let is_empty_handed = table.evidence.rows_with_boards == 0;
    if has_rival || is_empty_handed && options.layout.is_none() {
        let grid = grid::propose(sample, options);
        if grid.proposal.evidence.lines_with_boards > table.evidence.lines_with_boards
            || is_empty_handed && grid.is_plausible
        {
            return grid.proposal;
        }
    }
    match why_no_boards(sample, &table.evidence, options) {
        Some(error) => Proposal { detected: Err(error), ..table },
        None => table,
    }
}

/// Why a sample without a sound board is not even a table of damaged rows, or of none.
fn why_no_boards(sample: &Sample, table: &Evidence, options: &Options) -> Option<InputErrorKind> {
    if table.rows_with_boards > 0 {
        return None;
    }
    if sample.bytes.contains(&0) {
        let remedy = "puzzles must be text, Parquet or NumPy arrays";
        return Some(InputErrorKind::Unsupported { what: "a binary file", remedy });
    }
    let has_words = || sample.bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 2;
    let is_text = |line: &&str| !super::classify::is_comment(line);
    let text = decode(sample.bytes).lines().filter(is_text).collect::<Vec<_>>().join("\n");
    if !options.syntax.extract && has_words() && find_boards(&text).next().is_some() {
        return Some(InputErrorKind::BoardsInText);
    }
    if table.damaged_rows > 0 {
        return None;
    }
    let is_vouched_for =
        options.layout.is_some() || options.no_header || options.puzzle_column.is_some();
    let is_prose = sample.content_lines().nth(1).is_some() && !table.has_known_name;
    grid::other_size(sample).or_else(|| {
        let lines = sample.lines().last().map_or(0, |last| last.line);
        (is_prose && !is_vouched_for).then_some(InputErrorKind::NoPuzzles(lines))
    })
}
