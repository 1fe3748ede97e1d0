//! What a sample shows that an option would read better.

use crate::board::{BoardList, Shape};
use crate::message::warnings::Warnings;
use crate::message::warnings::{Kind, NotUtf8};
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
        "the columns are read as they stand, row by row, but the numbers in their names do not \
         rise; if they are in another order, sort them first"
    )]
    CellOrder,
    #[error("the rows could be {0}x{0} boards, or 9x9 boards that are cut short")]
    Size(usize),
    #[error("the digits are read as 1 to G, but the first boards have neither a G nor a 0")]
    Hexadecimal,
    #[error("the boxes are read as {}, but the first boards could have boxes of {} too", chosen.boxes(), other.boxes())]
    Boxes { chosen: Shape, other: Shape },
}

impl Remediable for Advice {
    fn remedy(&self) -> Option<Message> {
        match self {
            Self::Pairs => Some(message![Setting::Pairs, " reads them as pairs"]),
            Self::TextBetweenBoards => {
                Some(message![Setting::Layout.to("text"), " reads the boards alone"])
            }
            Self::Encoding => NotUtf8.remedy(),
            Self::CellOrder => None,
            Self::Size(size) => {
                Some(message![Setting::Size.to(size), " or ", Setting::Size.to(9), " says which"])
            }
            Self::Hexadecimal => {
                Some(message![Setting::Symbols.to("0123456789ABCDEF"), " reads them from 0"])
            }
            Self::Boxes { chosen, other } => {
                let [chosen, other] = [chosen, other].map(|&it| Setting::Boxes.to(it.boxes()));
                Some(message![chosen, " or ", other, " says which"])
            }
        }
    }
}

impl Advice {
    /// A run gives each kind of advice once.
    pub fn kind(self) -> Kind {
        match self {
            Self::Pairs => "files of pairs",
            Self::TextBetweenBoards => "files with text between boards",
            Self::Encoding => NotUtf8::KIND,
            Self::Size(_) => "files whose size is in doubt",
            Self::Hexadecimal => "files whose digits are in doubt",
            Self::Boxes { .. } => "files whose boxes are in doubt",
            Self::CellOrder => "files with columns out of order",
        }
    }

    /// Warns of names like `c1,c10,c2` or `r9c1,r1c2`, but not of `A9,B1`.
    pub(super) fn for_cell_names(names: &[String]) -> Option<Self> {
        let numbers = |name: &String| -> Vec<u64> {
            name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
        };
        let with_letter =
            |name: &String| (name.split(char::is_numeric).next().map(String::from), numbers(name));
        let rise = names.is_sorted_by_key(numbers) || names.is_sorted_by_key(with_letter);
        (!rise).then_some(Self::CellOrder)
    }

    /// Whether a third of the rows are words, such as the titles of boards.
    pub(super) fn has_text_between_boards(rows: &Rows) -> bool {
        let is_text = |damage: &Damage| matches!(damage, Damage::Cell { index: 0, .. });
        let texts = rows.iter().filter(|row| row.board().is_err_and(is_text)).count();
        texts > 1 && 3 * texts >= rows.len() && rows.boards().len() > 0
    }

    /// Whether most puzzles among `boards` are followed by their solutions.
    pub(super) fn has_pairs(boards: &BoardList) -> bool {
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
