//! What the fields of one record hold.

use crate::input::board::{
    Notation, ParsedBoard, is_cell, is_number, is_visible, is_visible_cell, resembles_board,
};
use crate::input::extract::find_boards;
use crate::input::options::{Layout, Options};
use crate::input::record::{BoardPlace, Fields};
use crate::message::text::decode;
use crate::rows::Damage;

/// The most single-digit columns, such as an index or a rating, that may adjoin a board's cells.
pub const MOST_ADJOINING: usize = 8;
/// No board is shorter, not even one that a spreadsheet rounded.
const SHORTEST_BOARD: usize = 5;
const LONGEST_WORD: usize = 23;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Puzzle,
    FullBoard,
    DamagedBoard,
    PuzzleInText,
    FullBoardInText,
    /// JSON whose parts are columns of their own.
    Container,
    Digit,
    /// Any other number, or a truth value.
    Number,
    Word,
    /// A long word or many digits, which may be a board in a spelling that is not known.
    Code,
    Text,
}

impl Kind {
    pub const NOT_TEXT: &[Self] = &[Self::Digit, Self::Number, Self::Container];

    pub fn without_board(text: &str, notation: &Notation) -> Self {
        let (text, is_one_word) = (text.trim(), !text.trim().contains(char::is_whitespace));
        match text {
            _ if is_visible_cell(text, notation) && is_number(text) => Self::Digit,
            _ if text.len() <= LONGEST_WORD && is_number(text) => Self::Number,
            "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Self::Number,
            _ if is_one_word && text.len() <= LONGEST_WORD => Self::Word,
            _ if is_one_word && text.len() >= notation.fewest_digits() => Self::Code,
            _ if text.matches(char::is_numeric).count() > LONGEST_WORD => Self::Code,
            _ => Self::Text,
        }
    }
}

/// The board, sound or not, that the field was meant to be.
pub fn board_in_field(text: &str, options: &Options) -> Option<Result<ParsedBoard, Damage>> {
    if text.len() < SHORTEST_BOARD || options.layout == Some(Layout::Cells) {
        return None;
    }
    Some(options.syntax.board(text)).filter(|board| match board {
        Ok(board) => !board.cells.may_be_frame(),
        Err(damage) => {
            matches!(damage, Damage::OtherSize { .. }) || resembles_board(text, options.notation())
        }
    })
}

/// The last board with blanks, or else the last.
pub fn board_in_text(text: &str, options: &Options) -> Option<ParsedBoard> {
    find_boards(&options.syntax.with_known_blanks(text), options.notation())
        .max_by_key(|board| !board.is_full())
}

/// Every way in which a record's fields of single cells could be whole boards.
///
/// `7,0,0,3,…` with 82 fields gives two, since the index may stand before the cells or after them.
pub fn boards_of_cells(fields: Fields, options: &Options) -> Vec<(BoardPlace, ParsedBoard)> {
    let (mut boards, notation) = (Vec::new(), options.notation());
    let area = notation.cells();
    if fields.len() < area || notation.kind.has_marks || options.layout == Some(Layout::Table) {
        return boards;
    }
    let cells: Vec<_> = fields.cells(0).map(decode).collect();
    let is_cell = |text: &str| is_cell(&options.syntax.with_known_blanks(text), notation);
    let mut first = 0;
    for run in cells.split(|text| !is_cell(text)) {
        let (count, visible) = (run.len() / area, run.iter().rposition(|it| is_visible(it)));
        if visible.is_some_and(|last| last < count * area + MOST_ADJOINING) {
            let offsets = first..=first + (run.len() % area).min(MOST_ADJOINING);
            for start in offsets.flat_map(|offset| (0..count).map(move |it| offset + it * area)) {
                let board = options.syntax.cells(fields.cells(start)).ok();
                let board = board.filter(|board| !board.cells.may_be_frame());
                boards.extend(board.map(|board| (BoardPlace::cells(start, notation), board)));
            }
        }
        first += run.len() + 1;
    }
    boards
}
