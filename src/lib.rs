//! A batch Sudoku engine.

mod board;
mod cancel;
mod solver;

pub use board::{Clash, ParsePuzzleError, Puzzle, Solution};
pub use solver::{Algorithm, Isa, Outcome, Solver, Status, UnsupportedIsa};
