//! The parser and the finder, as the user's options set them.

use std::borrow::Cow;

use super::cell_run::CellRun;
use super::find::{FoundBoard, find_all, find_answer, find_boards};
use super::likeness::MOST_CLUES;
use super::parse::{ParsedBoard, parse_board, parse_with_zeros_restored};
use crate::board::Puzzle;
use crate::message::text::decode;
use crate::rows::Damage;

/// How the fields of an input write their boards.
#[derive(Clone, Debug, Default)]
pub struct BoardSyntax {
    /// More characters that are blanks.
    pub blanks: String,
    /// Restore the leading zeros of boards that were saved as numbers.
    pub pad_zeros: bool,
    /// A field may hold its board within other text.
    pub extract: bool,
}

impl BoardSyntax {
    /// The field's board. Within text, that is the last with blanks, sound or not.
    pub fn puzzle(&self, field: &str) -> Result<ParsedBoard, Damage> {
        let field = self.with_known_blanks(field);
        match self.parse(&field) {
            Err(damage) if self.extract => {
                let last = find_all(&field).into_iter().rfind(FoundBoard::has_blanks);
                last.map_or_else(|| Err(explain_absence(&field, damage)), |found| found.board)
            }
            parsed => parsed,
        }
    }

    /// [`Self::answer_to`] a puzzle that is not known.
    pub fn answer(&self, field: &str) -> Result<Puzzle, Damage> {
        self.answer_to(None, field)
    }

    /// The field's board. Within text, that is the last, sound or not. But a reply may repeat the
    /// `puzzle` after its answer, so a board with no more clues counts only if there is no other.
    pub fn answer_to(&self, puzzle: Option<&Puzzle>, field: &str) -> Result<Puzzle, Damage> {
        let field = self.with_known_blanks(field);
        match self.parse(&field).and_then(|board| board.as_answer()) {
            Err(damage) if self.extract => {
                let given = puzzle.map_or(MOST_CLUES, Puzzle::clue_count);
                let is_attempt = |found: &FoundBoard| !found.has_blanks() || found.clues() > given;
                find_answer(&field, is_attempt)
                    .unwrap_or_else(|| Err(explain_absence(&field, damage)))
            }
            Err(_) if find_boards(&field).next().is_some() => Err(Damage::BoardInText),
            parsed => parsed,
        }
    }

    /// The board of a field that holds nothing else.
    pub fn board(&self, field: &str) -> Result<ParsedBoard, Damage> {
        self.parse(&self.with_known_blanks(field))
    }

    /// The board of 81 fields.
    pub fn cells(&self, fields: impl Iterator<Item: AsRef<[u8]>>) -> Result<ParsedBoard, Damage> {
        let cells = match self.blanks.is_empty() {
            true => CellRun::from_fields(fields),
            false => CellRun::from_fields(
                fields.map(|field| self.with_known_blanks(&decode(field.as_ref())).into_owned()),
            ),
        };
        cells.map(Into::into)
    }

    /// `text` with the user's blanks replaced by one that needs no option.
    pub fn with_known_blanks<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let is_blank = |c| self.blanks.contains(c);
        match !self.blanks.is_empty() && text.contains(is_blank) {
            true => text.replace(is_blank, "_").into(),
            false => text.into(),
        }
    }

    fn parse(&self, field: &str) -> Result<ParsedBoard, Damage> {
        match parse_board(field) {
            Err(Damage::DroppedZeros(_)) if self.pad_zeros => parse_with_zeros_restored(field),
            parsed => parsed,
        }
    }
}

/// In prose, the first letter is not what is wrong.
fn explain_absence(field: &str, damage: Damage) -> Damage {
    match damage {
        Damage::Cell { .. } if field.trim().contains(char::is_whitespace) => Damage::NoBoardInText,
        other => other,
    }
}
