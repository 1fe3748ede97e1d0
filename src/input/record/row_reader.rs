//! From a record's fields to a row, for every format with columns.

use super::fields::{FieldKind, Fields, Record};
use super::schema::{BoardPlace, Schema, Selection, unnamed};
use super::strays::{self, SampledColumns, could_hold_answers};
use crate::board::BoardView;
use crate::input::board::{Blank, CellBuffer, Notation, ParsedBoard, is_visible, is_visible_cell};
use crate::input::syntax::BoardSyntax;
use crate::rows::{Damage, Rows};

/// What all chunks of one input share.
pub struct RowReader {
    pub file: String,
    pub schema: Schema,
    pub selection: Selection,
    pub syntax: BoardSyntax,
}

impl RowReader {
    #[inline]
    pub fn notation(&self) -> &Notation {
        &self.syntax.notation
    }

    /// Every column that is used, in no order.
    #[cfg(feature = "parquet")]
    pub fn needed_fields(&self) -> impl Iterator<Item = usize> {
        let selected = self.selection.columns.iter().flatten();
        self.fields_to_read().into_iter().chain(selected.map(|&column| self.schema.root(column)))
    }

    /// The fields that hold boards, or nested columns that are selected.
    #[cfg(feature = "parquet")]
    pub fn fields_to_read(&self) -> Vec<usize> {
        let Schema { puzzle, answer, other_boards, .. } = &self.schema;
        let witnesses = other_boards.iter().filter(|_| self.schema.has_positional_puzzle());
        let boards = [puzzle].into_iter().chain(answer).chain(witnesses);
        let selected = self.selection.columns.iter().flatten().copied();
        let nested = selected.filter(|&column| self.schema.nested(column).is_some());
        let columns = boards.flat_map(|place| place.columns()).chain(nested);
        let roots: std::collections::BTreeSet<_> = columns.map(|it| self.schema.root(it)).collect();
        roots.into_iter().collect()
    }

    /// Whether this field of a record holds the puzzle, the answer or a selected column.
    pub fn uses(&self, field: usize) -> bool {
        let boards = self.schema.answer.iter().chain([&self.schema.puzzle]);
        let selected = self.selection.columns.iter().flatten().copied();
        boards
            .flat_map(|place| place.columns())
            .chain(selected)
            .any(|it| self.schema.root(it) == field)
    }

    /// Whether a row needs more than its puzzle.
    pub fn has_companions(&self) -> bool {
        self.schema.answer.is_some() || !self.selection.columns.is_empty()
    }

    /// Whether a record is a puzzle and its answer, and nothing else is needed of it.
    pub fn reads_plain_pairs(&self) -> bool {
        let Schema { puzzle, answer, names, nested, usual, .. } = &self.schema;
        (*puzzle, *answer) == (BoardPlace::field(0), Some(BoardPlace::field(1)))
            && (names.len(), usual.fields) == (2, Some(2))
            && nested.is_empty()
            && self.selection.columns.is_empty()
    }

    /// Adds a row if its puzzle has its plainest spelling, and stands where it should.
    #[inline]
    pub fn push_plain(&self, record: &Record, rows: &mut Rows) -> bool {
        let Ok(fields) = record.fields else { return false };
        let is_pushed = self.has_usual_width(fields)
            && fields.bytes(self.schema.puzzle.first).is_some_and(|text| {
                self.schema.puzzle.width == 1 && self.notation().push_plain(record.line, text, rows)
            });
        if is_pushed {
            self.finish_row(fields, record.line, rows);
        }
        is_pushed
    }

    /// Adds a row, sound or not.
    pub fn push(&self, record: &Record, rows: &mut Rows) {
        let fields = match record.fields {
            Ok(fields) => fields,
            Err(damage) => {
                return self.push_bare(record.line, Err(damage.clone()), record.text, rows);
            }
        };
        match self.puzzle(fields) {
            Ok(board) => board.push(record.line, self.notation(), rows),
            Err(damage) => {
                let field = self.schema.field(fields, self.schema.puzzle.first);
                let is_whole = self.schema.puzzle.width > 1
                    || matches!(damage, Damage::ShortRow(_) | Damage::Shifted { .. });
                let text = field.as_ref().map_or("", |field| &field.text).as_bytes();
                rows.push_damaged(record.line, damage, if is_whole { record.text } else { text });
            }
        }
        self.finish_row(fields, record.line, rows);
    }

    #[inline]
    fn finish_row(&self, fields: Fields, line: u64, rows: &mut Rows) {
        if self.has_companions() {
            self.push_companions(fields, line, rows);
        }
        if let Some(sampled) = &self.schema.sampled
            && (fields.len() > self.schema.names.len()
                || !self.schema.nested.is_empty()
                || !sampled.empty.is_empty())
            && let Some(name) = self.late_answers(sampled, fields)
        {
            strays::warn(&name, line, rows);
        }
    }

    /// The name of a field or a nested value that the sample lacks, if it could hold answers.
    fn late_answers(&self, sampled: &SampledColumns, fields: Fields) -> Option<String> {
        (0..fields.len()).find_map(|column| match self.schema.names.get(column) {
            Some(name) if sampled.is_container(name) => {
                sampled.new_answers_in(name, &fields.text(column), self.notation())
            }
            Some(name) if sampled.empty.binary_search(&column).is_ok() => {
                could_hold_answers(name, &fields.text(column), self.notation())
                    .then(|| name.clone())
            }
            None if could_hold_answers("", &fields.text(column), self.notation()) => {
                Some(unnamed(column))
            }
            _ => None,
        })
    }

    /// Adds a row that has no fields. Its `text` stands in the puzzle's column, so as not to be lost.
    pub fn push_bare(
        &self,
        line: u64,
        board: Result<ParsedBoard, Damage>,
        text: &[u8],
        rows: &mut Rows,
    ) {
        match &board {
            Ok(board) => board.push(line, self.notation(), rows),
            Err(damage) => rows.push_damaged(line, damage.clone(), text),
        }
        if self.schema.answer.is_some() {
            rows.push_answer(Err(Damage::Null));
        }
        for (slot, column) in self.selection.columns.iter().enumerate() {
            if *column == Some(self.schema.root(self.schema.puzzle.first)) {
                let spelled =
                    board.is_ok().then(|| rows.row(rows.len() - 1).text().into_text().into_owned());
                rows.push_field(slot, spelled.as_ref().map_or(text, |it| it.as_bytes()), false);
            }
        }
    }

    pub fn puzzle(&self, fields: Fields) -> Result<ParsedBoard, Damage> {
        let Schema { puzzle: place, usual, .. } = &self.schema;
        let board = self.read(fields, *place, BoardSyntax::puzzle, Ok)?;
        if board.cells.is_doubtful() {
            let is_usual = match usual.blank {
                Some(_) => board.cells.blank == usual.blank,
                None => matches!(board.cells.blank, Some(Blank::Symbol(_))),
            };
            if !is_usual {
                return Err(Damage::Rule);
            }
        }
        if board.cells.has_gaps && !usual.has_gaps {
            return Err(Damage::Gap);
        }
        if self.has_usual_width(fields) && !self.schema.has_positional_puzzle() {
            return Ok(board);
        }
        let is_in_place = match place.width {
            1 => {
                board.view().clue_count() < usual.puzzle_clues_below
                    || self.are_boards_in_place(fields)
            }
            _ => self.are_cells_in_place(fields, *place, usual.digits_follow),
        };
        if is_in_place { Ok(board) } else { Err(self.shifted(fields)) }
    }

    fn answer(
        &self,
        fields: Fields,
        place: BoardPlace,
        puzzle: Option<BoardView>,
    ) -> Result<CellBuffer, Damage> {
        let plain = fields.bytes(place.first).and_then(|text| self.syntax.plain_answer(text));
        let from_field = |syntax: &BoardSyntax, text: &str| syntax.answer_to(puzzle, text);
        let other = || self.read(fields, place, from_field, ParsedBoard::into_answer);
        let answer = plain.map_or_else(other, Ok)?;
        let is_in_place = self.has_usual_width(fields)
            || self.are_boards_in_place(fields)
                && (place.width == 1 || self.are_cells_in_place(fields, place, false));
        if is_in_place { Ok(answer) } else { Err(self.shifted(fields)) }
    }

    fn read<T>(
        &self,
        fields: Fields,
        place: BoardPlace,
        from_field: impl Fn(&BoardSyntax, &str) -> Result<T, Damage>,
        from_cells: fn(ParsedBoard) -> Result<T, Damage>,
    ) -> Result<T, Damage> {
        let is_positional = self.schema.usual.fields.is_some();
        match self.schema.field(fields, place.first) {
            None if is_positional && self.schema.root(place.first) >= fields.len() => {
                Err(Damage::ShortRow(fields.len()))
            }
            _ if place.width > 1 => {
                self.syntax.cells(fields.cells(place.first)).and_then(from_cells)
            }
            Some(field) if field.kind != FieldKind::Null => from_field(&self.syntax, &field.text),
            _ => Err(Damage::Null),
        }
    }

    #[inline]
    fn has_usual_width(&self, fields: Fields) -> bool {
        self.schema.usual.fields.is_none_or(|usual| fields.len() == usual)
    }

    /// A lost or an extra field moves boards out of their columns, so this shows that none has moved.
    fn are_boards_in_place(&self, fields: Fields) -> bool {
        let holds_board = |&place: &BoardPlace| {
            self.read(fields, place, BoardSyntax::answer, |board| Ok(board.cells.digits)).is_ok()
        };
        self.schema.other_boards.iter().all(holds_board)
    }

    /// With a field for each cell, one too many or too few shifts the board. So only padding or
    /// other text after it may differ.
    fn are_cells_in_place(&self, fields: Fields, place: BoardPlace, digits_follow: bool) -> bool {
        let usual = self.schema.usual.fields.unwrap_or(0);
        let is_padded = fields.len() > usual && fields.visible_len() <= usual;
        let ends_cleanly =
            !digits_follow && !is_visible_cell(&fields.text(place.columns().end), self.notation());
        let has_gap = place.columns().any(|column| fields.bytes(column) == Some(b""));
        let blanks_are_gaps = self.schema.usual.blank == Some(Blank::EmptyField);
        // A writer may leave out the empty fields that follow the board.
        let is_trimmed = blanks_are_gaps && place.first == 0 && fields.len() == place.width;
        (is_padded || ends_cleanly) && !has_gap || is_trimmed && !digits_follow
    }

    fn shifted(&self, fields: Fields) -> Damage {
        match self.schema.usual.fields.filter(|&usual| usual != fields.len()) {
            Some(expected) => Damage::Shifted { expected, found: fields.len() },
            None => Damage::ShiftedInList,
        }
    }

    /// Gives the latest row its answer and its selected fields.
    fn push_companions(&self, fields: Fields, line: u64, rows: &mut Rows) {
        if let Some(place) = self.schema.answer {
            let latest = rows.boards().len().checked_sub(1).map(|last| rows.boards().get(last));
            let answer = self.answer(fields, place, latest);
            rows.push_answer_digits(answer.as_deref());
        }
        for (slot, column) in self.selection.columns.iter().enumerate() {
            let Some(column) = *column else { continue };
            if let Some(bytes) = fields.bytes(column) {
                rows.push_field(slot, bytes, fields.kind(column) == FieldKind::Json);
            } else if let Some(field) = self.schema.field(fields, column)
                && field.kind != FieldKind::Null
            {
                rows.push_field(slot, field.text.as_bytes(), field.kind == FieldKind::Json);
            }
        }
        let mut extra = fields.texts().skip(self.schema.names.len());
        if !self.selection.columns.is_empty() && extra.any(|text| is_visible(&text)) {
            rows.note_extra_field(line, "a field", self.selection.is_everything);
        }
    }
}
