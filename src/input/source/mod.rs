//! From files, pipes and archives to bytes, and from text to chunks of whole records.

mod block_records;
mod blocks;
mod chunking;
mod decompress;
mod file;
mod listing;
pub mod open;
mod origin;
mod record_end;
mod relay;
pub mod spool;
mod stream;
mod text_chunk;
mod zip;

pub use block_records::BlockRecords;
pub use blocks::Blocks;
pub use chunking::Chunking;
#[cfg(feature = "parquet")]
pub use file::FileAt;
pub use file::{BytesRead, FileBlock, TextFile};
pub use listing::{Listed, list};
pub use open::{Content, Unpacking};
pub use origin::{Input, NamedReader, ReaderError};
pub use record_end::{Dialect, Unfinished, count_line_ends, quoted_length, scan};
pub use relay::{Relay, Turn};
pub use spool::Spool;
pub use stream::TextStream;
pub use text_chunk::{RawRecord, TextChunk};
