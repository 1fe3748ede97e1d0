//! What a run tells people.

pub mod input_summary;
pub mod text;
pub mod warnings;
