//! What each operation can be told, and what it gives for a row.

mod augment;
mod check;
mod count;
mod dedupe;
mod explain;
mod generate;
mod minimize;
mod rate;
mod sealed;
mod select;
mod solve;
mod stats;

pub use augment::{Augment, Augmented};
pub use check::{Check, Checked};
pub use count::{Count, Counted};
pub use dedupe::{Canonical, Compared, Dedupe};
pub use explain::{Candidate, Explain, Explained, Step};
pub use generate::{Generate, Generated};
pub use minimize::{Minimize, Minimized};
pub use rate::{Rate, Rated};
pub use sealed::{OneResultEach, Operation, Sealed};
pub use select::{Select, Selected};
pub use solve::Solved;
pub use stats::{Statistic, Stats};
