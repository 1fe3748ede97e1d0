//! What a sample leaves in doubt, or shows that an option would read better.

use crate::board::{BoardKind, BoardList, CELLS, Shape};
use crate::message::warnings::{Kind, NotUtf8, Warnings};
use crate::message::{Message, Remediable, Setting, message};
use crate::rows::{Damage, Rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Advice {
    #[error("puzzles and their solutions alternate, and each is a row")]
    Pairs,
    #[error("lines of text stand between the boards")]
    TextBetweenBoards,
    #[error("{NotUtf8}")]
    Encoding,
    #[error(
        "the numbers in the names of the cells' columns do not tell their order; name them like `r1c1`"
    )]
    CellOrder,
    #[error("puzzles and full boards alternate, so the second may be answers")]
    UnpairedAnswers,
    #[error(
        "these look like pencil marks on several lines; join each board's 729 characters into one"
    )]
    WrappedMarks,
    #[error("the rows could be {0}x{0} boards, or 9x9 boards that are cut short")]
    Size(usize),
    #[error(
        "the digits could run from 1 to G or from 0 to F, since the first boards have neither a G nor a 0"
    )]
    Hexadecimal,
    #[error("the first boards could have boxes of {} or of {}", chosen.boxes(), other.boxes())]
    Boxes { chosen: Shape, other: Shape },
}

impl Remediable for Advice {
    fn remedy(&self) -> Option<Message> {
        match self {
            Self::Pairs | Self::UnpairedAnswers => {
                Some(message![Setting::Pairs, " reads them as pairs"])
            }
            Self::TextBetweenBoards => {
                Some(message![Setting::Layout.to("text"), " reads the boards alone"])
            }
            Self::Encoding => NotUtf8.remedy(),
            Self::CellOrder | Self::WrappedMarks => None,
            Self::Size(size) => {
                Some(message![Setting::Size.to(size), " or ", Setting::Size.to(9), " says which"])
            }
            Self::Hexadecimal => {
                let [zero, one] =
                    ["0123456789ABCDEF", "123456789ABCDEFG"].map(|it| Setting::Symbols.to(it));
                Some(message![zero, " or ", one, " says which"])
            }
            Self::Boxes { chosen, other } => {
                let [chosen, other] = [chosen, other].map(|&it| Setting::Boxes.to(it.boxes()));
                Some(message![chosen, " or ", other, " says which"])
            }
        }
    }
}

impl Advice {
    /// The kind of its warning, which a run gives once. With `None` it is no warning: the input has
    /// two readings with different results, so the run stops.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Pairs => Some("files of pairs"),
            Self::TextBetweenBoards => Some("files with text between boards"),
            Self::Encoding => Some(NotUtf8::KIND),
            Self::Size(_) => Some("files whose size is in doubt"),
            Self::Hexadecimal
            | Self::Boxes { .. }
            | Self::CellOrder
            | Self::UnpairedAnswers
            | Self::WrappedMarks => None,
        }
    }

    /// The first that stops a run.
    pub fn first_stop(all: &[Self]) -> Option<Self> {
        all.iter().copied().find(|advice| advice.kind().is_none())
    }

    /// Whether most puzzles among `boards` are followed by a full board, and the other way round.
    pub fn alternates(boards: &BoardList) -> bool {
        let is_full = |index: usize| !boards.get(index).cells.contains(&0);
        let pairs = (1..boards.len()).filter(|&at| is_full(at) && !is_full(at - 1)).count();
        5 * pairs > 2 * boards.len()
    }

    /// Whether boards such as `1.34..7.9...4..7.9…` have each digit only in its own column.
    pub fn are_wrapped_marks(boards: &BoardList) -> bool {
        let is_in_place =
            |(cell, &digit): (usize, &u8)| digit == 0 || usize::from(digit) == cell % 9 + 1;
        boards.kind() == BoardKind::CLASSIC
            && boards.len() > 1
            && boards.iter().all(|board| board.cells.iter().enumerate().all(is_in_place))
            && boards.iter().all(|board| (9..CELLS).contains(&board.clue_count()))
    }

    /// Whether a third of the rows are words, such as the titles of boards.
    pub fn has_text_between_boards(rows: &Rows) -> bool {
        let is_text = |damage: &Damage| matches!(damage, Damage::Cell { index: 0, .. });
        let texts = rows.iter().filter(|row| row.board().is_err_and(is_text)).count();
        texts > 1 && 3 * texts >= rows.len() && rows.boards().len() > 0
    }

    /// Whether most puzzles among `boards` are followed by their solutions.
    pub fn has_pairs(boards: &BoardList) -> bool {
        let is_pair = |&second: &usize| {
            let (puzzle, next) = (boards.get(second - 1), boards.get(second).cells);
            puzzle.cells != next && puzzle.is_solved_by(next)
        };
        4 * (1..boards.len()).filter(is_pair).count() > boards.len()
    }
}

pub fn warn_of_no_puzzles(file: &str, warnings: &mut Warnings) {
    warnings.add("files without puzzles", || message![format!("{file}: it holds no puzzles")]);
}
