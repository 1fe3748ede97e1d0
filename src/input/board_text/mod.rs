//! Boards as text: one parser from a field to a board, and one finder of boards within other text.
//!
//! Each file builds on those before it: `cell_buffer`, `notation`, `cell`, `census`, `likeness`,
//! `cell_run`, `parse`, `markup`, `leftover`, `segment`, `find`, `reply`, `syntax`.

pub mod cell;
pub mod cell_buffer;
pub mod cell_run;
pub mod census;
pub mod find;
mod leftover;
pub mod likeness;
mod markup;
pub mod notation;
pub mod parse;
mod reply;
mod segment;
pub mod syntax;
