//! A batch Sudoku engine.
//!
//! A [`Solver`] takes one [`Puzzle`], a batch of them, or a whole file, and proves by default that
//! each solution is the only one.
//!
//! ```
//! use ninefold::{Puzzle, Solver, Status};
//!
//! let puzzles: Vec<Puzzle> = [
//!     "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..",
//!     "77...............................................................................",
//! ]
//! .iter()
//! .map(|text| text.parse())
//! .collect::<Result<_, _>>()?;
//!
//! let outcomes = Solver::new().solve_batch(&puzzles);
//! assert_eq!(outcomes[0].status(), Status::Unique);
//! assert!(outcomes[0].solution().unwrap().to_string().starts_with("483921657"));
//! assert_eq!(outcomes[1].status(), Status::Invalid);
//! # Ok::<(), ninefold::ParsePuzzleError>(())
//! ```
//!
//! [`Solver::solve_file`] streams a dataset through every core and returns a [`Report`].
//!
//! # Features
//!
//! - `cli` (default): the `ninefold` command.
//! - `parquet` (default): Parquet input and output.
//!
//! With `default-features = false`, the dependencies of neither are built.

// Without the command, much that only it calls is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod bench;
mod board;
/// The command line, for the binary and the Python package. It is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod input;
mod message;
mod ops;
mod output;
mod pipeline;
#[cfg(feature = "python")]
mod python;
mod report;
mod rows;
mod solver;
mod stream;
mod sync;
#[cfg(any(test, feature = "unstable-internals"))]
mod testing;

pub use board::{Clash, ParsePuzzleError, Puzzle, Solution};
pub use ops::Error;
pub use report::Report;
pub use solver::{Algorithm, Isa, Outcome, Solver, Status, UnsupportedIsa};
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub use testing::internals;
