//! A batch Sudoku engine.
//!
//! A [`Solver`] takes one [`Puzzle`] or many, and proves by default that each solution is the only
//! one.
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
//! Every operation works on a [`Batch`] in memory, and on a [`Stream`] from files or readers. Those
//! use every core, and give a [`Report`].
//!
//! | operation | for one board | gives |
//! |---|---|---|
//! | [`Solver`] | [`Solver::solve`] | [`Outcome`] |
//! | [`Check`] | [`Check::one`] | [`Checked`] |
//! | [`Count`] | [`Count::one`] | [`Counted`] |
//! | [`Rate`] | [`Rate::one`] | [`Rated`] |
//! | [`Explain`] | [`Explain::one`] | [`Explained`] |
//! | [`Backtrack`] | [`Backtrack::one`] | [`Backtracked`] |
//! | [`Minimize`] | [`Minimize::one`] | [`Minimized`] |
//! | [`Augment`] | [`Augment::one`] | [`Augmented`] |
//! | [`Dedupe`] | [`Dedupe::one`] | [`Compared`] |
//! | [`Depth`] | [`Depth::one`] | `Option<u8>` |
//! | [`Canonical`] | [`Puzzle::canonical`] | [`Puzzle`] |
//! | [`Select`] | | [`Selected`] |
//! | [`Stats`] | | [`Statistic`] |
//! | [`Generate`], through [`Generate::batch`] and [`Stream::generate`] | [`Generate::one`] | [`Generated`] |
//!
//! # Other sizes
//!
//! A [`Board`] has any [`Shape`] from 4x4 to 25x25, and may hold pencil marks or have [`Rules`]. The same operations run
//! on one through [`Board::run`], and on many through [`Batch::boards`], and their results then hold
//! boards too. [`Generate::shape`] makes them, and a [`Stream`] detects the size of its input.
//!
//! # Features
//!
//! - `cli` (default): the `ninefold` command.
//! - `parquet` (default): Parquet input and output.
//!
//! With `default-features = false`, the dependencies of neither are built.

mod board;
mod cancel;
/// The command line, for the binary and the Python package. It is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod input;
mod jobs;
mod lock;
mod message;
mod ops;
mod output;
#[cfg(feature = "python")]
mod python;
mod rating;
mod report;
mod rows;
mod run;
mod solver;
#[cfg(any(test, feature = "unstable-internals"))]
mod testing;

pub use board::{
    AnyBoard, Board, Clash, ParseBoardError, ParsePuzzleError, Puzzle, RuleError, Rules, Shape,
    Solution, Variant,
};
pub use error::{Error, ErrorKind};
pub use input::Layout;
pub use ops::Operation;
pub use ops::augment::{Augment, Augmented};
pub use ops::backtrack::{Backtrack, Backtracked};
pub use ops::canonical::Canonical;
pub use ops::check::{Check, Checked};
pub use ops::count::{Count, Counted};
pub use ops::dedupe::{Compared, Dedupe};
pub use ops::depth::Depth;
pub use ops::explain::{Explain, Explained};
pub use ops::generate::{Generate, Generated, Symmetry};
pub use ops::minimize::{Minimize, Minimized};
pub use ops::rate::{Rate, Rated};
pub use ops::select::{Select, Selected};
pub use ops::solve::Solved;
pub use ops::stats::{Statistic, Stats};
pub use output::Format;
pub use rating::{Candidate, Difficulty, Level, Rating, Step, Technique};
pub use report::{Mistake, Problem, Report};
pub use run::{Batch, Progress, Results, Source, Stream};
pub use solver::{Action, Algorithm, Isa, Move, Outcome, Solver, Status, UnsupportedIsa};
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub use testing::internals;
