//! The operations. Each is written once, on boards in memory, and knows no file, flag or container.
//!
//! An operation turns the input of one task into typed rows, and declares the columns that show
//! them. `stream` runs it from files to files, and `batch` on data in memory.

pub mod augment;
pub mod canonical;
pub mod check;
mod column;
pub mod count;
pub mod dedupe;
mod error;
pub mod explain;
pub mod generate;
mod group_by;
mod held;
pub mod in_order;
mod minimal;
mod operation;
pub mod rate;
mod seed;
pub mod select;
pub mod solve;
pub mod stats;
mod task;

pub use column::{Column, ResultRow};
pub use error::OperationError;
pub use group_by::GroupBy;
pub use held::HeldResults;
pub use operation::{Operation, Producer};
pub use seed::Seed;
pub use task::{Task, TaskResult, Workspace};
