//! Finds the layout of text, once for each file.
//!
//! Each format proposes a layout for a sample of the file, and reads the sample with it. The one
//! that finds boards in the most lines wins, so no single row decides. See `docs/detection.md`.

mod columns;
mod content;
mod grid;
mod header;
mod json;
mod profile;
mod proposal;
mod refusal;
mod sample;
mod table;
#[cfg(feature = "parquet")]
pub mod typed;

use proposal::Proposal;
pub use proposal::{Detected, TextFormat};
use sample::{Sample, Sampler};

use super::error::InputErrorKind;
use super::format::json::document::Document;
use super::format::text::LineReader;
use super::options::{Layout, Options};
use super::source::stream::TextStream;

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
        let detected =
            Detected::without_columns(LineReader::Text(Box::default()), "text", options)?;
        return Ok(Detection::Rows(Box::new(detected)));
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

fn best_proposal(sample: &Sample, options: &Options) -> Proposal {
    if let Some(lines) = json::propose_lines(sample, options) {
        return lines;
    }
    let table = table::propose(sample, options);
    let has_room =
        table.lines_with_boards == 0 || table.lines_with_boards + 9 <= sample.lines().count();
    let is_asked_for = options.layout == Some(Layout::Grid);
    let grid = (is_asked_for || has_room && options.layout.is_none())
        .then(|| grid::propose(sample, options));
    let wins = |grid: &Proposal| {
        is_asked_for
            || table.lines_with_boards == 0
            || grid.lines_with_boards > table.lines_with_boards
    };
    grid.flatten().filter(wins).unwrap_or(table)
}
