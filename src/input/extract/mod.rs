//! Boards within other text, such as a prompt, a model's reply or a log.
//!
//! `find` finds every board in a text, and `reply` says which of them is the puzzle or the answer.

mod find;
mod leftover;
mod markup;
mod reply;
mod segment;

pub use find::{BoardFinder, FoundBoard, find_all, find_boards, holds_board, spelled_row};
pub use reply::{answer_in, marked_answer, puzzle_in, without_thinking};
