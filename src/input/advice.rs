//! What a sample shows that an option would read better.

use crate::board::Puzzle;
use crate::message::warnings::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Advice {
    #[error(
        "puzzles and their solutions alternate, and each is a row; --pairs reads them as pairs"
    )]
    Pairs,
    #[error("lines of text stand between the boards; --from text reads the boards alone")]
    TextBetweenBoards,
    #[error("the text is not UTF-8, and is read as Latin-1; --encoding names another code page")]
    Encoding,
}

impl Advice {
    /// A run gives each kind of advice once.
    pub fn kind(self) -> Kind {
        match self {
            Self::Pairs => "files of pairs",
            Self::TextBetweenBoards => "files with text between boards",
            Self::Encoding => "files that are not UTF-8",
        }
    }

    /// Whether most puzzles among `boards` are followed by their solutions.
    pub(super) fn has_pairs(boards: &[Puzzle]) -> bool {
        let is_pair = |pair: &&[Puzzle]| pair[0] != pair[1] && pair[0].is_solved_by(&pair[1].0);
        4 * boards.windows(2).filter(is_pair).count() > boards.len()
    }
}
