//! What a sample shows that an option would read better.

use crate::board::Puzzle;
use crate::message::warnings::{Kind, NotUtf8};
use crate::message::{Message, Remediable, Setting, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Advice {
    #[error("puzzles and their solutions alternate, and each is a row")]
    Pairs,
    #[error("lines of text stand between the boards")]
    TextBetweenBoards,
    #[error("{NotUtf8}")]
    Encoding,
}

impl Remediable for Advice {
    fn remedy(&self) -> Option<Message> {
        match self {
            Self::Pairs => Some(message![Setting::Pairs, " reads them as pairs"]),
            Self::TextBetweenBoards => {
                Some(message![Setting::Layout.to("text"), " reads the boards alone"])
            }
            Self::Encoding => NotUtf8.remedy(),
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
        }
    }

    /// Whether most puzzles among `boards` are followed by their solutions.
    pub(super) fn has_pairs(boards: &[Puzzle]) -> bool {
        let is_pair = |pair: &&[Puzzle]| pair[0] != pair[1] && pair[0].is_solved_by(&pair[1].0);
        4 * boards.windows(2).filter(is_pair).count() > boards.len()
    }
}
