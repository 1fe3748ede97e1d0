//! What one line of a file of grids may be.

use crate::input::board::{
    Blank, CellRun, Notation, ParsedBoard, Tally, holds_puzzle, is_date, is_frame, is_number,
    is_separator, parse_board, unknown_blank,
};
use crate::input::record::is_comment;
use crate::rows::Damage;

/// A shorter number, such as `17` after an empty line, is taken for a board's number in any file.
const DIGITS_OF_A_CUT_ROW: usize = 3;

#[derive(Clone, PartialEq)]
pub enum LineKind {
    Row(CellRun),
    /// A row or not, such as `---------` where blanks are dashes, or the columns' numbers on top.
    Doubtful(CellRun),
    /// Not a row, though it may have been meant as one.
    Other {
        likeness: RowLikeness,
        damage: Damage,
        text: String,
    },
    /// An empty line, a frame or a comment.
    Break,
    /// A board on one line.
    Whole(Box<ParsedBoard>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowLikeness {
    Title,
    /// A count or a board's number, or what is left of a row.
    Number,
    DamagedRow,
}

/// Says what each line is. That depends on what the sample showed, and on how the rows so far have
/// written their blanks: `---------` may be a row only where `-` is one.
#[derive(Clone, Default, PartialEq)]
pub struct LineClassifier {
    pub notation: Notation,
    pub blanks: Vec<Blank>,
    /// Each row starts with its own number or letter.
    pub has_labels: bool,
    /// The sample has hardly any numbers between its boards, so a line like `1204` is a row cut short.
    pub lacks_numbers: bool,
    /// Empty fields are blanks even beside a symbol for them. Otherwise they are lost cells.
    pub has_gaps: bool,
    pub first_row: Option<CellRun>,
    pub is_after_row: bool,
}

impl LineKind {
    pub fn row(&self) -> Option<&CellRun> {
        match self {
            Self::Row(row) | Self::Doubtful(row) => Some(row),
            _ => None,
        }
    }
}

impl LineClassifier {
    pub fn new(notation: Notation) -> Self {
        Self { notation, ..Self::default() }
    }

    pub fn classify(&mut self, line: &str) -> LineKind {
        let kind = self.kind_of(line);
        self.is_after_row = matches!(kind, LineKind::Row(_));
        kind
    }

    fn kind_of(&mut self, line: &str) -> LineKind {
        let (notation, size) = (&self.notation, self.notation.size());
        let is_counting = || CellRun::row(line, notation).is_ok_and(|row| row.is_counting());
        let unlabelled =
            self.has_labels.then(|| split_label(line)).flatten().filter(|_| !is_counting());
        let line = unlabelled.map_or(line, |(_, row)| row);
        let row = CellRun::row(line, notation).or_else(|damage| {
            // A row may end in a remark, such as the board's number.
            let cells =
                line.split_once(" #").and_then(|(cells, _)| CellRun::row(cells, notation).ok());
            cells.filter(|row| !row.has_invisible_blanks()).ok_or(damage)
        });
        let damage = match row {
            // `.---.---.` has nine symbols too, but it is the top of a frame.
            Ok(row) if row.is_blank() && line.contains('.') && is_frame(line) => {
                return LineKind::Break;
            }
            Ok(row) if row.has_gaps && !self.has_gaps => Damage::Gap,
            Ok(row) => match self.classify_row(row) {
                Some(kind) => return kind,
                None => Damage::Length {
                    expected: size,
                    found: line.matches(|c| self.notation.is_symbol(c)).count(),
                },
            },
            Err(_) if is_comment(line) || is_frame(line) => return LineKind::Break,
            Err(damage) => damage,
        };
        match parse_board(line, &self.notation) {
            Ok(board) if !board.cells.may_be_frame() => LineKind::Whole(Box::new(board)),
            _ => {
                LineKind::Other { likeness: self.likeness(line), damage, text: line.trim().into() }
            }
        }
    }

    /// `None` for `4 8 3    ` in a file whose blanks are zeros: that is a short row, padded with spaces.
    fn classify_row(&mut self, row: CellRun) -> Option<LineKind> {
        let is_usual = row.blank.is_none_or(|blank| self.blanks.contains(&blank));
        let may_be_usual = is_usual || self.blanks.is_empty();
        if row.may_be_frame() {
            return Some(if may_be_usual { LineKind::Doubtful(row) } else { LineKind::Break });
        }
        // If the file's first row is `1 2 3 …`, it may be the numbers above the columns. Then every
        // later line like it may be so too.
        if self.first_row.get_or_insert_with(|| row.clone()).digits == row.digits
            && row.is_counting()
        {
            return Some(LineKind::Doubtful(row));
        }
        let has_invisible_blanks = self.blanks.iter().any(|blank| blank.is_invisible());
        if row.has_invisible_blanks() && !may_be_usual && !has_invisible_blanks {
            return None;
        }
        self.blanks.extend(row.blank.filter(|_| !is_usual));
        Some(LineKind::Row(row))
    }

    /// What a line that is no sound row was meant to be.
    fn likeness(&self, line: &str) -> RowLikeness {
        let Tally { symbols, strays, .. } = Tally::of(line, &self.notation);
        let size = self.notation.size();
        let is_numbers = line.split(is_separator).all(|word| word.is_empty() || is_number(word));
        let is_out_of_place = self.lacks_numbers && self.first_row.is_some();
        // On a large board, the letters of `Game 1` are all symbols.
        let is_word = |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
        let is_caption = size > 9 && symbols <= size / 2 && line.split(is_separator).any(is_word);
        match (symbols, strays) {
            _ if is_date(line) || is_caption => RowLikeness::Title,
            _ if holds_puzzle(line, &self.notation)
                || strays > 2 && unknown_blank(line, size, &self.notation).is_some() =>
            {
                RowLikeness::DamagedRow
            }
            (DIGITS_OF_A_CUT_ROW.., 0) if is_out_of_place => RowLikeness::DamagedRow,
            // Even one digit right below a row is damage: 82 cells, wrapped after every nine, end so.
            (1.., 0) if is_out_of_place && self.is_after_row => RowLikeness::DamagedRow,
            (..=6, 0) if is_numbers && symbols < size => RowLikeness::Number,
            (3.., 0..=2) if strays == 0 || symbols + strays >= size => RowLikeness::DamagedRow,
            _ if symbols >= 9 * strays => RowLikeness::DamagedRow,
            _ => RowLikeness::Title,
        }
    }
}

/// `120456` over `304560` are the rows of a cut or a smaller board, and not two titles.
pub fn mark_stacked_numbers(above: &mut LineKind, below: &mut LineKind, notation: &Notation) {
    let length = |kind: &LineKind| match kind {
        LineKind::Other { likeness: RowLikeness::Title, .. } => None,
        LineKind::Other { text, .. } => Some(Tally::of(text, notation).symbols),
        _ => None,
    };
    if length(above) == length(below) && length(below) >= Some(DIGITS_OF_A_CUT_ROW) {
        for kind in [above, below] {
            if let LineKind::Other { likeness, .. } = kind {
                *likeness = RowLikeness::DamagedRow;
            }
        }
    }
}

/// The number or letter that starts a line, and what follows its separator.
pub fn split_label(line: &str) -> Option<(u64, &str)> {
    let line = line.trim_start();
    let (label, row) = line.split_once([',', ';', '\t', ' ', '|', ':'])?;
    let label = label.trim_matches('"');
    match label.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some((letter.into(), row)),
        _ => Some((label.parse::<u32>().ok()?.into(), row)),
    }
}
