//! What a run tells people.

pub mod input_summary;
mod setting;
pub mod text;

pub(crate) use setting::message;
pub use setting::{Message, MessagePart, Remediable, Setting, Wording, as_method};
