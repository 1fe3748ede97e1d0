//! The Rust library: the public face of the operations and of their two runners.
//!
//! All that this module exports is a promise, so it wraps the types below instead of showing them.

mod batch;
mod error;
mod forward;
mod operations;
mod source;
mod stream;

pub use batch::{Batch, Results};
pub use error::{Error, ErrorKind};
pub use operations::{
    Augment, Augmented, Candidate, Canonical, Check, Checked, Compared, Count, Counted, Dedupe,
    Explain, Explained, Generate, Generated, Minimize, Minimized, Operation, Rate, Rated, Select,
    Selected, Solved, Statistic, Stats, Step,
};
pub use source::Source;
pub use stream::Stream;
