//! Boards within other text, such as a prompt, a model's reply or a log.
//!
//! `find` finds every board in a text, and `reply` says which of them is the puzzle or the answer.

mod find;
mod leftover;
mod markup;
mod reply;
mod segment;

pub use find::{
    BoardFinder, FoundBoard, find_all, find_answer, find_boards, find_puzzle, spelled_row,
};
pub use reply::marked_answer;
