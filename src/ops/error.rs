//! Why an operation stops.

use crate::board::{BoardKind, CELLS, Puzzle};
use crate::message::text::{counted, grouped};
use crate::message::{Message, Remediable, Setting, message};
use crate::rating::Rating;
use crate::rows::Rows;
use crate::sync::cancel::Cancelled;

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
pub const FEWEST_CLUES: usize = 17;

#[derive(Debug, thiserror::Error)]
pub enum OperationError {
    #[error("interrupted")]
    Cancelled,
    #[error("there are more groups than the limit of {}", grouped(*.0 as u64))]
    TooManyGroups(usize),
    #[error("there are more distinct puzzles than the limit of {}", grouped(*.0 as u64))]
    TooManyPuzzles(usize),
    #[error(
        "no puzzle has {0} to {1} clues and one solution: that takes from {FEWEST_CLUES} to {CELLS}"
    )]
    ImpossibleClues(usize, usize),
    #[error("the range of clues from {0} to {1} is backwards")]
    BackwardsClues(usize, usize),
    #[error("no pattern with this symmetry has {0} to {1} clues")]
    ImpossibleSymmetry(usize, usize),
    #[error(
        "gave up after {}, because {} in a row failed",
        counted(*made, "puzzle"),
        counted(*attempts, "candidate")
    )]
    NothingFound { made: u64, attempts: u64, difficulty: Option<Setting> },
    #[error("no puzzle has a rating from {0} {end}", end = up_to(*.1))]
    ImpossibleRatings(Rating, Rating),
    #[error("{what} only for {limit}, and {file} holds {kind}")]
    OtherBoards { what: &'static str, limit: &'static str, file: String, kind: BoardKind },
    #[error("{0}")]
    BadSplit(&'static str),
}

impl OperationError {
    /// `what` is a phrase such as `rating is`, and `limit` names the boards that it is for.
    pub fn other_boards(what: &'static str, limit: &'static str, rows: &Rows) -> Self {
        let file = if rows.file().is_empty() { "the input" } else { rows.file() };
        Self::OtherBoards { what, limit, file: file.into(), kind: rows.boards().kind() }
    }
}

/// The rows' puzzles, for work that is only for plain 9x9 ones. `what` is a phrase such as `rating is`.
pub fn classic_puzzles<'a>(
    rows: &'a Rows,
    what: &'static str,
) -> Result<&'a [Puzzle], OperationError> {
    match rows.boards().kind() {
        BoardKind::CLASSIC => Ok(rows.boards().puzzles()),
        _ => Err(OperationError::other_boards(what, "9x9 boards of clues", rows)),
    }
}

fn up_to(most: Rating) -> String {
    if most == Rating::MAX { "up".into() } else { format!("to {most}") }
}

impl From<Cancelled> for OperationError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Remediable for OperationError {
    fn remedy(&self) -> Option<Message> {
        use Setting::{By, Clues, MaxAttempts, MinGuesses};

        match self {
            Self::TooManyGroups(_) => Some(message![By, " needs a column with fewer values"]),
            Self::ImpossibleSymmetry(..) => Some(message!["widen ", Clues]),
            Self::NothingFound { difficulty: Some(setting), .. } => Some(message![
                "such puzzles are too rare; relax ",
                *setting,
                ", ",
                Clues,
                " or ",
                MinGuesses,
                ", or raise ",
                MaxAttempts
            ]),
            Self::NothingFound { .. } => {
                Some(message!["widen ", Clues, ", lower ", MinGuesses, " or raise ", MaxAttempts])
            }
            Self::BadSplit(_) => {
                Some(message![Setting::Split, " takes parts such as train=80 and test=20"])
            }
            Self::Cancelled
            | Self::OtherBoards { .. }
            | Self::TooManyPuzzles(_)
            | Self::ImpossibleClues(..)
            | Self::ImpossibleRatings(..)
            | Self::BackwardsClues(..) => None,
        }
    }
}
