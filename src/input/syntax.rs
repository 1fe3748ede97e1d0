//! The parser and the finder, as the user's options and detection set them.

use std::borrow::Cow;

use super::board::{CellBuffer, CellRun, GivenNotation, Notation, ParsedBoard, parse_board};
use super::extract::{
    answer_in, find_all, find_boards, holds_board, marked_answer, puzzle_in, without_thinking,
};
use crate::board::{BoardView, Puzzle};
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
    pub given: GivenNotation,
    /// That of 9x9, until detection or [`Self::fitted_to`] has chosen one.
    pub notation: Notation,
}

impl BoardSyntax {
    pub fn with_notation(&self, notation: Notation) -> Self {
        Self { notation, ..self.clone() }
    }

    /// The field's board. Within text, that is the last with blanks, sound or not.
    pub fn puzzle(&self, field: &str) -> Result<ParsedBoard, Damage> {
        let (field, notation) = (self.with_known_blanks(field), &self.notation);
        match self.parse(&field) {
            Ok(board) if notation.kind.has_marks && board.marks.is_none() => Err(Damage::NoMarks),
            Err(damage) if self.extract && !notation.kind.has_marks => puzzle_in(&field, notation)
                .unwrap_or_else(|| match explain_absence(&field, damage) {
                    Damage::NoBoardInText => Err(Damage::NoPuzzleInText),
                    other => Err(other),
                }),
            // In a field like `9 9⏎0 0 3 …`, the size above the rows is not two cells too many. The
            // message names the flag that finds the board.
            Err(_) if field.contains('\n') && find_boards(&field, notation).count() == 1 => {
                Err(Damage::BoardInText)
            }
            parsed => parsed,
        }
    }

    /// [`Self::answer_to`] a puzzle that is not known.
    pub fn answer(&self, field: &str) -> Result<CellBuffer, Damage> {
        self.answer_to(None, field)
    }

    /// The field's board, or the one in its text that answers `puzzle`.
    pub fn answer_to(&self, puzzle: Option<BoardView>, field: &str) -> Result<CellBuffer, Damage> {
        let (field, notation) = (self.with_known_blanks(field), &self.notation);
        let parsed = self.parse(&field).and_then(ParsedBoard::into_answer);
        if let Err(damage) = &parsed
            && let Some(numbers) = self.tokens(&field)
        {
            return Err(damage.clone().with_tokens(&numbers, notation.size()));
        }
        match parsed {
            Err(damage) if self.extract => {
                let has_board = |text: &str| {
                    !find_all(text, notation).is_empty() || self.without_spaces(text).is_ok()
                };
                let said = without_thinking(&field);
                if let Some(marked) = marked_answer(&said, has_board) {
                    let answer = self.answer_to(puzzle, marked);
                    return answer.or_else(|damage| self.without_spaces(marked).or(Err(damage)));
                }
                answer_in(&said, puzzle, notation)
                    .unwrap_or_else(|| Err(explain_absence(&field, damage)))
            }
            Err(_) if holds_board(&field, notation) => Err(Damage::BoardInText),
            parsed => parsed,
        }
    }

    /// The items of a list that has a whole number or a symbol for each cell, as an array's row has.
    /// Any number that fits no byte is 255.
    fn tokens(&self, field: &str) -> Option<Vec<u8>> {
        let number = |item: &str| match (item.as_bytes(), item.strip_prefix("token_")) {
            (&[symbol], _) if self.notation.is_symbol(symbol.into()) => {
                Some(self.notation.digit(symbol))
            }
            (_, Some(_)) => Some(u8::MAX),
            (_, None) => item.parse::<i64>().ok().map(|it| it.try_into().unwrap_or(u8::MAX)),
        };
        let items = field.split(['[', ']', ',', ' ']).filter(|item| !item.is_empty());
        let numbers: Vec<u8> = items.map(number).collect::<Option<_>>()?;
        let is_bad = |&number: &u8| usize::from(number) > self.notation.size();
        (numbers.len() == self.notation.cells() && numbers.iter().any(is_bad)).then_some(numbers)
    }

    /// The answer that `text` is if white space does not matter, as where a long line was wrapped.
    fn without_spaces(&self, text: &str) -> Result<CellBuffer, Damage> {
        parse_board(&String::from_iter(text.split_whitespace()), &self.notation)?.into_answer()
    }

    /// An answer in its plainest spelling, as nearly all are.
    #[inline]
    pub fn plain_answer(&self, text: &[u8]) -> Option<CellBuffer> {
        match self.notation.is_classic() {
            true => Puzzle::from_ascii(text).map(|board| board.0[..].into()),
            false => self.notation.read_plain(text),
        }
    }

    /// The board of a field that holds nothing else.
    pub fn board(&self, field: &str) -> Result<ParsedBoard, Damage> {
        self.parse(&self.with_known_blanks(field))
    }

    /// The board of a field for each cell.
    pub fn cells(&self, fields: impl Iterator<Item: AsRef<[u8]>>) -> Result<ParsedBoard, Damage> {
        let (notation, count) = (&self.notation, self.notation.cells());
        let cells = match self.blanks.is_empty() {
            true => CellRun::from_fields(fields, count, notation),
            false => CellRun::from_fields(
                fields.map(|field| self.with_known_blanks(&decode(field.as_ref())).into_owned()),
                count,
                notation,
            ),
        };
        cells.map(|cells| ParsedBoard::new(cells, notation))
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
        match parse_board(field, &self.notation) {
            Err(Damage::DroppedZeros { .. }) if self.pad_zeros => {
                let (digits, count) =
                    (field.replace(|c: char| !c.is_ascii_digit(), ""), self.notation.cells());
                parse_board(&format!("{digits:0>count$}"), &self.notation)
            }
            parsed => parsed,
        }
    }
}

/// For `I give up`, says that the text has no board, and not that cell 1 is `I`.
fn explain_absence(field: &str, damage: Damage) -> Damage {
    match damage {
        Damage::Cell { .. } | Damage::ForeignDigit { .. }
            if field.trim().contains(char::is_whitespace) =>
        {
            Damage::NoBoardInText
        }
        other => other,
    }
}
