//! From files, pipes and archives to bytes, and from text to chunks of whole records.

pub mod blocks;
mod decompress;
pub mod file;
pub mod open;
pub mod record_end;
pub mod relay;
pub mod seam;
pub mod spool;
pub mod stream;
pub mod text_chunk;
mod zip;

pub use open::BytesRead;
