//! From values to files: row formats, compression, and a file that appears whole or not at all.
//!
//! A [`RowEncoder`] turns rows into [`EncodedChunk`]s on a worker, and a [`Sink`] writes them in order.

mod arrays;
mod book;
mod decimal;
mod destination;
mod encoder;
mod error;
mod escape;
mod format;
mod gzip;
mod handle;
mod heading;
mod options;
mod outline;
#[cfg(feature = "parquet")]
mod parquet;
mod partial;
mod parts;
mod plan;
mod pretty;
mod quoting;
mod replacement;
mod sink;
mod spool;
mod text;
mod text_writer;
mod walls;
mod write_back;

pub use destination::{Destination, refuse_overlaps};
pub use encoder::{EncodedChunk, RowEncoder};
pub use error::{INPUT_NAME, OutputError, OutputErrorKind, PART_NAME};
pub use format::{Compression, Format};
pub use handle::Handle;
pub use heading::{ColumnId, Heading, Role};
pub use options::Options;
pub use partial::{PartialFile, hidden_name};
pub use parts::{commit_all, paths_of_parts};
pub use plan::OutputPlan;
pub use sink::Sink;
