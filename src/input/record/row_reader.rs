//! From a record's fields to a row, for every format with columns.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cell_order::CellOrders;
use super::fields::{FieldKind, Fields, Record};
use super::rule_columns::RuleOptions;
use super::schema::{BoardPlace, FIRST_NESTED, Schema, Selection};
use super::unread::check_fields;
use crate::board::{BoardView, RuleSet, Rules};
use crate::input::board::{
    Blank, CellBuffer, Notation, ParsedBoard, is_visible_cell, resembles_cells,
};
use crate::input::error::InputErrorKind;
use crate::input::syntax::BoardSyntax;
use crate::rows::{Damage, Rows};

/// What all chunks of one input share.
#[derive(Clone)]
pub struct RowReader {
    pub file: String,
    pub schema: Schema,
    pub selection: Selection,
    pub syntax: BoardSyntax,
    pub cell_orders: CellOrders,
    pub rule_options: RuleOptions,
    /// The rules of every row, where no column has any.
    pub shared_rules: Option<Arc<RuleSet>>,
}

impl RowReader {
    /// One that selects no columns, and takes cells in the order in which they stand.
    pub fn new(file: &str, schema: Schema, syntax: &BoardSyntax) -> Self {
        let (file, syntax) = (file.into(), syntax.with_notation(schema.notation));
        let (selection, cell_orders, rule_options, shared_rules) = Default::default();
        Self { file, schema, selection, syntax, cell_orders, rule_options, shared_rules }
    }

    #[inline]
    pub fn notation(&self) -> &Notation {
        &self.syntax.notation
    }

    /// The fields that must be parsed, and `with_kept` also those that are only carried through.
    pub fn fields_used(&self, with_kept: bool) -> Vec<usize> {
        let Schema { puzzle, answer, other_boards, .. } = &self.schema;
        // Where the puzzle is an item of a list, the other boards show that no item has moved.
        let witnesses = other_boards.iter().filter(|_| self.schema.has_positional_puzzle());
        let boards =
            [puzzle].into_iter().chain(answer).chain(witnesses).flat_map(|it| it.columns());
        let selected = self.selection.columns.iter().flatten().copied();
        let rules = self.schema.rules.columns.into_iter().flatten();
        let columns =
            boards.chain(rules).chain(selected.filter(|&it| with_kept || it >= FIRST_NESTED));
        Vec::from_iter(BTreeSet::from_iter(columns.map(|it| self.schema.root(it))))
    }

    /// Adds a row of a format that has no text of its own.
    pub fn push_typed(&self, fields: Fields, line: u64, rows: &mut Rows) {
        let record = Record { text: b"", line, lines: 1, fields: Ok(fields) };
        if !self.push_plain(&record, rows) {
            self.push(&record, rows);
        }
    }

    /// Adds a row if its puzzle has its plainest spelling, and stands where it should.
    #[inline]
    pub fn push_plain(&self, record: &Record, rows: &mut Rows) -> bool {
        let Ok(fields) = record.fields else { return false };
        let is_pushed = self.has_usual_width(fields)
            && !self.schema.rules.has_columns()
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
        let text_of = |column| Some(self.schema.field(fields, column)?.text.into_owned());
        let rules = self.schema.rules.has_columns().then(|| self.schema.rules.read(text_of));
        let with_rules = |board| match &rules {
            Some(rules) => Ok((board, self.rule_set(rules, fields)?)),
            None => Ok((board, None)),
        };
        match self.puzzle(fields).and_then(with_rules) {
            Ok((board, rules)) => {
                board.push(record.line, self.notation(), rows);
                rules.into_iter().for_each(|rules| rows.give_rules(rules));
            }
            Err(damage) => {
                let first = self.schema.puzzle.first;
                let field = self.schema.field(fields, first).map(|it| it.text).unwrap_or_default();
                // The row shows its puzzle's field, or the whole record if no one field is to blame.
                let is_whole = self.schema.puzzle.width > 1
                    || matches!(damage, Damage::ShortRow(_) | Damage::Shifted { .. });
                let own = fields.bytes(first).unwrap_or(field.as_bytes());
                let text = if is_whole { record.text } else { own };
                // Among boards on lines of their own, `Puzzle 1` is likelier a title than a damaged board.
                let is_words = matches!(damage, Damage::Cell { index: 0, .. })
                    && self.schema.usual.fields == Some(1)
                    && record.text.contains(&b' ')
                    && !resembles_cells(&field, self.notation());
                rows.push_damaged(record.line, if is_words { Damage::Words } else { damage }, text);
                rules.into_iter().for_each(|rules| rows.keep_unread_rules(rules));
            }
        }
        self.finish_row(fields, record.line, rows);
    }

    /// A row with a field too few may have lost a rule, and would then get another solution.
    fn rule_set(&self, rules: &Rules, fields: Fields) -> Result<Option<RuleSet>, Damage> {
        let fits = |usual| (fields.visible_len()..=fields.len()).contains(&usual);
        if !self.has_usual_width(fields) && !self.schema.usual.fields.is_some_and(fits) {
            return Err(self.shifted(fields));
        }
        rules.read(self.notation().shape()).map_err(Damage::Rules)
    }

    /// What is left to do for a chunk when all its rows have been added.
    pub fn finish(&self, rows: &mut Rows) -> Result<(), InputErrorKind> {
        rows.reorder_cells(self.cell_orders.puzzle.as_deref(), self.cell_orders.answer.as_deref());
        self.shared_rules.iter().for_each(|rules| rows.give_all_rules(rules));
        rows.operands.clone_from(&self.selection.operands);
        if !self.selection.needs_unicode {
            return Ok(());
        }
        let mut names = self.selection.columns.iter().flatten().map(|&it| self.schema.name(it));
        let has_raw_name = !self.schema.raw_names.is_empty()
            && names.any(|it| self.schema.raw_names.contains_key(it));
        let in_row = || rows.first_not_in_utf8().map(|row| (row.index(), row.line()));
        let Some((index, line)) = has_raw_name.then_some((0, 1)).or_else(in_row) else {
            return Ok(());
        };
        rows.truncate(index);
        Err(InputErrorKind::NotUtf8 { line })
    }

    #[inline]
    fn finish_row(&self, fields: Fields, line: u64, rows: &mut Rows) {
        let Schema { answer, names, nested, sampled, .. } = &self.schema;
        if answer.is_some() || !self.selection.columns.is_empty() {
            self.push_companions(fields, rows);
        }
        if fields.len() > names.len()
            || !nested.is_empty()
            || sampled.as_ref().is_some_and(|it| !it.is_complete())
        {
            check_fields(&self.schema, &self.selection, fields, line, rows);
        }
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
        // 81 dashes are a board without clues only if the other puzzles write their blanks so.
        let has_usual_blank = match usual.blank {
            Some(_) => board.cells.blank == usual.blank,
            None => board.cells.blank.is_some_and(Blank::is_symbol),
        };
        if !has_usual_blank && board.cells.may_be_frame() {
            return Err(Damage::Rule);
        }
        if board.cells.has_gaps && !usual.has_gaps {
            return Err(Damage::Gap);
        }
        if self.has_usual_width(fields) && !self.schema.has_positional_puzzle() {
            return Ok(board);
        }
        // In a row with a field too few, the solution may stand in the puzzle's column. A board
        // with as few clues as a puzzle cannot be that one.
        let is_sparse = board.view().clue_count() < usual.puzzle_clues_below;
        let is_in_place = match place.width {
            1 => is_sparse || self.are_boards_in_place(fields),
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

    /// Whether each of the other columns of boards holds one. A lost or an extra field would have
    /// moved some of them.
    fn are_boards_in_place(&self, fields: Fields) -> bool {
        let holds_board = |&place: &BoardPlace| {
            self.read(fields, place, BoardSyntax::answer, |board| Ok(board.cells.digits)).is_ok()
        };
        self.schema.other_boards.iter().all(holds_board)
    }

    /// With a field for each cell, one too many or too few shifts every cell after it. So a row of
    /// an unusual width is read only if the difference lies after the board: in empty fields, or in
    /// text that is no cell.
    fn are_cells_in_place(&self, fields: Fields, place: BoardPlace, digits_follow: bool) -> bool {
        let usual = self.schema.usual.fields.unwrap_or(0);
        let is_padded = fields.len() > usual && fields.visible_len() <= usual;
        let ends_cleanly =
            !digits_follow && !is_visible_cell(&fields.text(place.columns().end), self.notation());
        let has_gap = place.columns().any(|column| fields.bytes(column) == Some(b""));
        (is_padded || ends_cleanly) && !has_gap
    }

    fn shifted(&self, fields: Fields) -> Damage {
        match self.schema.usual.fields.filter(|&usual| usual != fields.len()) {
            Some(expected) => Damage::Shifted { expected, found: fields.len() },
            None => Damage::ShiftedInList,
        }
    }

    /// Gives the latest row its answer and its selected fields.
    fn push_companions(&self, fields: Fields, rows: &mut Rows) {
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
    }
}
