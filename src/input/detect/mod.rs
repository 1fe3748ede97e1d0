//! Tries the readers on the start of an input, and gives a plan for all of it.
//!
//! Nothing that reads imports this module.

mod columns;
mod content;
mod document;
mod evidence;
mod grid;
mod header;
mod json;
mod locate;
mod notation;
mod plan;
mod profile;
mod proposal;
mod refusal;
mod sample;
mod sizes;
mod table;
mod text;
mod typed;

pub use self::plan::Plan;
use super::error::InputErrorKind;
use super::options::{Layout, Options};
use super::source::{Content, TextStream};

pub fn detect<'a>(content: Content<'a>, options: &Options) -> Result<Plan<'a>, InputErrorKind> {
    match content {
        Content::Text { .. } if options.layout == Some(Layout::Parquet) => {
            Err(InputErrorKind::NotParquet)
        }
        Content::Text { bytes, file, may_stall } => {
            text::detect(TextStream::new(bytes, 1), file, may_stall, options)
        }
        Content::Boards(boards) => text::detect_arguments(boards, options),
        Content::Arrays(sources) => typed::detect_arrays(sources, options.clone()),
        #[cfg(feature = "parquet")]
        Content::Parquet(file, bytes_read) => typed::detect_parquet(file, bytes_read, options),
    }
}
