//! What a run would drop, though its row is sound.

use super::damage::{Damage, Kind};
use crate::message::text::listing;
use crate::message::{Message, Remediable, Setting, message};

#[derive(Debug, thiserror::Error)]
pub enum Loss {
    #[error("{0} holds a board, which is not read")]
    Board(String),
    #[error("this line is skipped, though it holds a board")]
    SkippedBoard,
    #[error("this row of candidates is skipped; a grid of them needs a file of its own")]
    Candidates,
    #[error("{0} could hold answers, but the first rows lack it, so it is not scored")]
    Answers(String),
    #[error("the row has {0}, which the first rows lack, so the kept columns leave it out")]
    Value(String),
    #[error("the row has more fields than the first rows, so its columns may be shifted")]
    Shift,
    #[error("the key {0} comes twice, and only its last value is read")]
    RepeatedKey(String),
    #[error("the output leaves out {}, which the first file lacks", listing(.0))]
    Columns(Vec<String>),
    #[error("the answer is left out: {0}")]
    UnreadableAnswer(Damage),
    #[error("the guesses ran out before it was known {0}")]
    OutOfGuesses(&'static str),
}

impl Loss {
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Board(_) | Self::SkippedBoard | Self::Candidates => "boards that are not read",
            Self::Answers(_) => "rows with answers that are not scored",
            Self::Value(_) | Self::Shift => "rows with extra fields",
            Self::RepeatedKey(_) => "rows with a key twice",
            Self::Columns(_) => "files with other columns",
            Self::UnreadableAnswer(_) => "unreadable answers",
            Self::OutOfGuesses(_) => "puzzles on which the guesses ran out",
        }
    }
}

impl Remediable for Loss {
    fn remedy(&self) -> Option<Message> {
        match self {
            Self::Board(_) | Self::SkippedBoard => {
                Some(message![Setting::Layout.to("text"), " reads every board"])
            }
            Self::UnreadableAnswer(damage) => damage.remedy(),
            _ => None,
        }
    }
}
