//! The operations. Each is written once, on boards in memory, and knows no file, flag or container.
//!
//! An operation's file has three parts:
//!
//! - its options and its result for a row, which are the public API;
//! - the columns that only it has, beside the facts about a puzzle that all offer;
//! - its [`Work`], which holds the state of one run and turns each chunk of rows into results.

pub mod augment;
pub mod backtrack;
pub mod canonical;
pub mod check;
mod column;
pub mod count;
pub mod dedupe;
pub mod depth;
mod difficulty_counts;
pub mod difficulty_filter;
mod error;
pub mod explain;
pub mod fact_columns;
mod facts;
pub mod generate;
mod group_by;
mod in_order;
mod judge;
mod minimal;
pub mod minimize;
mod operation;
pub mod rate;
mod result_row;
mod seed;
pub mod select;
pub mod solve;
pub mod stats;
mod task;
mod work;

pub use column::Column;
pub use error::OperationError;
pub use facts::{Fact, FactSet, Facts};
pub use group_by::GroupBy;
#[cfg(any(test, feature = "cli"))]
pub use operation::Start;
pub use operation::{OneResultEach, Operation, Repeatable};
pub use result_row::ResultRow;
pub use seed::Seed;
pub use task::{Demand, ResultSink, Task};
pub use work::{Description, Work};
