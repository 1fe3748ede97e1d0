//! What each operation can be told, and what it gives for a row.

mod augment;
mod check;
mod count;
mod dedupe;
mod generate;
mod sealed;

pub use augment::{Augment, Augmented};
pub use check::{Check, Checked};
pub use count::{Count, Counted};
pub use dedupe::{Canonical, Compared, Dedupe};
pub use generate::{Generate, Generated};
pub use sealed::{Operation, Sealed};
