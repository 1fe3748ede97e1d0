//! From files, pipes and archives to bytes, and from text to chunks of whole records.

mod decompress;
pub mod open;
pub mod record_end;
pub mod spool;
pub mod stream;
pub mod text_chunk;
mod zip;

pub use open::BytesRead;
