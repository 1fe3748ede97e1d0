//! `ninefold._native`: the operations, for the Python package.
//!
//! ```text
//! operations ──> call ──> memory: boards ──> MemoryRun ───> columns ──> results
//!                  └────> files ───────────> files::run ──────────────────┘
//! ```
//!
//! The package takes the caller's container apart, and puts the results into one of its kind.

mod boards;
mod call;
mod columns;
mod files;
mod memory;
mod merge;
mod messages;
mod operations;
mod results;
mod rules;
mod select;
mod signals;
mod spelling;
mod wanted;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::merge::merge_reports;
    #[pymodule_export]
    use super::operations::{
        augment, backtrack, canonical, check, count, dedupe, depth, explain, generate, rate, solve,
        stats,
    };
    #[pymodule_export]
    use super::results::Results;
    #[pymodule_export]
    use super::select::select;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>, program: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments, program))
}
