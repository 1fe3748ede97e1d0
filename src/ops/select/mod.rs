//! `select`: the rows that pass a filter, or the first or a sample of them, perhaps sorted or split into parts.

mod compare;
mod filter;
mod options;
mod sample;
mod sorted;
mod split;
mod work;

pub use options::Select;
pub use work::Selected;
#[cfg(feature = "cli")]
pub use {
    compare::{Condition, SortOrder},
    filter::Filter,
    options::Amount,
    split::Split,
    work::columns,
};
