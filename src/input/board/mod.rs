//! One parser, from the text of a field to a board.
//!
//! Each file builds on those before it: `cell_buffer`, `notation`, `cell`, `tally`, `likeness`,
//! `cell_run`, `parse`.

mod cell;
mod cell_buffer;
mod cell_run;
mod likeness;
mod notation;
mod parse;
mod tally;

pub use cell::{
    Blank, is_bar, is_cell, is_padding, is_separator, is_visible, is_visible_cell, tokens,
};
pub use cell_buffer::CellBuffer;
pub use cell_run::{CellRun, is_counting, may_be_frame};
pub use likeness::{
    WideCells, count_wide_cells, holds_puzzle, is_date, is_frame, is_missing, is_number,
    is_spreadsheet_error, other_size, resembles_board, resembles_cells, resembles_puzzle,
    unknown_blank,
};
pub use notation::{BLANKS, FROM_ONE, FROM_ZERO, GivenNotation, LETTERS, Notation};
pub use parse::{ParsedBoard, parse_board};
pub use tally::Tally;
