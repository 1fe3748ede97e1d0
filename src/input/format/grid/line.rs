//! What one line of a file of nine-line boards may be.

use crate::input::Damage;
use crate::input::board_text::cells::{self, Blank, Reading, Spelled, is_separator, is_symbol};
use crate::input::board_text::likeness::{self, is_date, is_frame};
use crate::input::format::table::is_comment;

pub enum Kind {
    Row(Reading<9>),
    /// A row or not, such as `---------` where blanks are dashes, or the columns' numbers on top.
    Doubtful(Reading<9>),
    /// Not a row, though it may have been meant as one.
    Other {
        resemblance: Resemblance,
        damage: Damage,
        text: String,
    },
    /// An empty line, a frame or a comment.
    Break,
    /// A board on one line.
    Whole(Box<Spelled>),
}

/// How much a line is like a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resemblance {
    /// A title.
    None,
    /// A count or a board's number, or what is left of a row.
    Slight,
    Close,
}

/// Sorts lines by the ways in which the file has written blanks so far.
pub struct Classifier {
    blanks: Vec<Blank>,
    rows_seen: bool,
    /// Each row starts with its own number or letter.
    has_labels: bool,
}

impl Classifier {
    pub fn new(blank: Option<Blank>, has_labels: bool) -> Self {
        Self { blanks: blank.into_iter().collect(), rows_seen: false, has_labels }
    }

    pub fn classify(&mut self, line: &str) -> Kind {
        let is_ruler = || cells::cells(line).is_ok_and(|row| counts_columns(&row));
        let unlabelled = split_label(line).filter(|_| self.has_labels && !is_ruler());
        let line = unlabelled.map_or(line, |(_, row)| row);
        let damage = match cells::cells::<9>(line) {
            Ok(row) => match self.classify_row(row) {
                Some(kind) => return kind,
                None => Damage::Length { expected: 9, found: line.matches(is_symbol).count() },
            },
            Err(_) if is_comment(line) || is_frame(line) => return Kind::Break,
            Err(damage) => damage,
        };
        match cells::board(line, false) {
            Ok(board) if !board.reading.is_doubtful() => Kind::Whole(Box::new(board)),
            _ => {
                Kind::Other { resemblance: resemblance(line), damage, text: line.trim().to_owned() }
            }
        }
    }

    /// `None` if its blanks are only the gaps in a short row.
    fn classify_row(&mut self, row: Reading<9>) -> Option<Kind> {
        let is_usual = row.blank.is_none_or(|blank| self.blanks.contains(&blank));
        let may_be_usual = is_usual || self.blanks.is_empty();
        if row.is_doubtful() {
            return Some(if may_be_usual { Kind::Doubtful(row) } else { Kind::Break });
        }
        if !std::mem::replace(&mut self.rows_seen, true) && counts_columns(&row) {
            return Some(Kind::Doubtful(row));
        }
        let invisible = |blank: &Blank| !matches!(blank, Blank::Symbol(_));
        if row.has_invisible_blanks() && !may_be_usual && !self.blanks.iter().any(invisible) {
            return None;
        }
        self.blanks.extend(row.blank.filter(|_| !is_usual));
        Some(Kind::Row(row))
    }
}

fn counts_columns(row: &Reading<9>) -> bool {
    [0, 1].into_iter().any(|first| row.digits.into_iter().eq(first..first + 9))
}

/// The digit or letter that starts a line, and what follows its separator.
pub fn split_label(line: &str) -> Option<(u8, &str)> {
    let line = line.trim_start();
    let (label, row) = line.split_once([',', ';', '\t', ' ', '|', ':'])?;
    let &[label] = label.trim_matches('"').as_bytes() else { return None };
    label.is_ascii_alphanumeric().then_some((label, row))
}

fn resemblance(line: &str) -> Resemblance {
    let (symbols, strays) = likeness::symbols_and_strays(line);
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    match (symbols, strays) {
        _ if is_date(line) => Resemblance::None,
        _ if likeness::holds_puzzle(line)
            || strays > 2 && likeness::has_unknown_blanks(line, 9) =>
        {
            Resemblance::Close
        }
        (..=6, 0) if line.split(is_separator).all(|word| word.is_empty() || is_number(word)) => {
            Resemblance::Slight
        }
        (3.., 0) | (8.., 1) | (7.., 2) => Resemblance::Close,
        _ if symbols >= 9 * strays => Resemblance::Close,
        _ => Resemblance::None,
    }
}
