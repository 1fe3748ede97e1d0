//! Boards as text.

pub mod cells;
pub mod likeness;
