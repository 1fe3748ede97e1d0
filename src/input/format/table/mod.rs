//! Records that hold one puzzle each, in one field or in one for each cell.

mod plain;
pub mod split;

use self::plain::PlainCells;
use self::split::Splitter;
use crate::board::{CELLS, Puzzle};
use crate::input::board::resembles_puzzle;
use crate::input::record::{
    BoardPlace, Classifier, Fields, Record, RecordKind, RowReader, Section,
};
use crate::input::source::{Dialect, RawRecord};
use crate::rows::{Damage, Rows};

#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub dialect: Dialect,
    pub classifier: Classifier,
}

impl Table {
    pub fn parse<'a>(
        &self,
        records: impl Iterator<Item = RawRecord<'a>>,
        reader: &RowReader,
        rows: &mut Rows,
    ) {
        let schema = &reader.schema;
        let mut splitter = self.splitter(reader);

        // Most files start each line with a plain puzzle, and nothing else in it is needed.
        let (notation, is_classic) = (reader.notation(), reader.notation().is_classic());
        let leads = schema.puzzle == BoardPlace::field(0) && !reader.has_companions();
        let delimiter = self.dialect.quoting().filter(|_| leads && is_classic);
        let other_delimiter =
            self.dialect.quoting().filter(|_| leads && !is_classic && !notation.kind.has_marks);
        let pair_delimiter =
            self.dialect.quoting().filter(|_| is_classic && reader.reads_plain_pairs());
        let plain_cells = PlainCells::new(self.dialect, reader);
        let clues_below = schema.usual.puzzle_clues_below;
        // A shorter line has no room for a second puzzle.
        let others = if schema.usual.fields == Some(1) { 0 } else { schema.other_boards.len() };
        let two_rows = 2 * notation.characters() + notation.cells() * others;

        for raw in records {
            let is_short = raw.bytes.len() < two_rows;
            if let (Some(delimiter), Some((text, rest))) =
                (delimiter, raw.bytes.split_first_chunk())
                && is_short
                && raw.lines == 1
                && rest.first().is_none_or(|&next| next == delimiter)
                && let Some(puzzle) = Puzzle::from_ascii(text as &[u8; CELLS])
                && puzzle.clue_count() < clues_below
            {
                rows.push_puzzle(raw.line, &puzzle, text);
                continue;
            }
            if let (Some(delimiter), Some((text, [separator, answer @ ..]))) =
                (pair_delimiter, raw.bytes.split_first_chunk())
                && *separator == delimiter
                && let Some(puzzle) = Puzzle::from_ascii(text as &[u8; CELLS])
                && let Some(answer) = Puzzle::from_ascii(answer)
            {
                rows.push_puzzle(raw.line, &puzzle, text);
                rows.push_answer(Ok(answer));
                continue;
            }
            if let Some(delimiter) = other_delimiter
                && let Some((text, rest)) = raw.bytes.split_at_checked(notation.cells())
                && is_short
                && raw.lines == 1
                && rest.first().is_none_or(|&next| next == delimiter)
                && notation.count_plain_clues(text) < clues_below
                && notation.push_plain(raw.line, text, rows)
            {
                continue;
            }
            if plain_cells.as_ref().is_some_and(|cells| cells.push(raw, rows)) {
                continue;
            }
            let record = splitter.split(raw);
            let is_plain = raw.lines == 1 && !raw.bytes.starts_with(b"#");
            if !is_plain
                || !is_short && self.joins_rows(&record, reader)
                || !reader.push_plain(&record, rows)
            {
                self.push_unusual(&record, reader, rows);
            }
        }
    }

    fn splitter(&self, reader: &RowReader) -> Splitter {
        Splitter::new(self.dialect, reader.schema.names.len().max(2))
    }

    #[inline(never)]
    fn push_unusual(&self, record: &Record, reader: &RowReader, rows: &mut Rows) {
        match self.classifier.classify(record, Section::Body) {
            RecordKind::Row if record.lines > 1 && self.hides_rows(record, reader) => {
                reader.push(&Record { fields: Err(&Damage::HiddenRows), ..*record }, rows);
            }
            RecordKind::Row if self.joins_rows(record, reader) => {
                reader.push(&Record { fields: Err(&Damage::JoinedRows), ..*record }, rows);
            }
            RecordKind::Row => reader.push(record, rows),
            RecordKind::Empty if reader.schema.skips_nothing => {
                reader.push(&Record { fields: Err(&Damage::Empty), ..*record }, rows);
            }
            _ if reader.schema.skips_nothing => reader.push(record, rows),
            kind => {
                rows.skipped_lines += record.lines;
                let has_puzzle = || record.fields.is_ok_and(|fields| reader.puzzle(fields).is_ok());
                if kind == RecordKind::Comment && reader.schema.puzzle.first > 0 && has_puzzle() {
                    let message = "this line is skipped as a comment, though it holds a puzzle";
                    rows.warn(record.line, "comments that may be rows", message);
                }
            }
        }
    }

    /// A lost line break makes one field of a row's last and the next row's first: `P,SP,S`.
    fn joins_rows(&self, record: &Record, reader: &RowReader) -> bool {
        let (puzzle, usual) = (reader.schema.puzzle, reader.schema.usual);
        let Some(width) = usual.fields else { return false };
        let has_second_puzzle = |fields: Fields| {
            let mut rest = fields.texts().skip((puzzle.first + width - 1).max(1));
            fields.len() > width.max(usual.named_fields)
                && match puzzle.width {
                    1 => rest.any(|text| resembles_puzzle(&text, reader.notation())),
                    _ => fields.visible_len() > width + puzzle.width / 2,
                }
        };
        let has_remark = |fields: Fields| {
            let last = fields.bytes(fields.len().saturating_sub(1)).unwrap_or_default();
            memchr::memchr3(b' ', b'\t', b'"', last).is_some()
        };
        if self.dialect != Dialect::Spaces || !record.fields.is_ok_and(has_remark) {
            return record.fields.is_ok_and(has_second_puzzle);
        }
        // The last column has taken all other words as a remark.
        let raw = RawRecord { bytes: record.text, line: 0, lines: 1, has_quotes: false };
        Splitter::new(self.dialect, Splitter::MOST_FIELDS)
            .split(raw)
            .fields
            .is_ok_and(has_second_puzzle)
    }

    /// Two stray quotes make a well-formed field of all the rows between them.
    #[cold]
    fn hides_rows(&self, record: &Record, reader: &RowReader) -> bool {
        let mut splitter = self.splitter(reader);
        let usual = reader.schema.usual.fields.filter(|&fields| fields > 1);
        let is_row = |bytes: &&[u8]| {
            let line = splitter.split(RawRecord { bytes, line: 0, lines: 1, has_quotes: false });
            let is_puzzle = |fields| {
                reader.puzzle(fields).is_ok_and(|board| !board.is_full() && !board.has_remark)
            };
            line.fields.is_ok_and(|fields| Some(fields.len()) == usual && is_puzzle(fields))
        };
        record.text.split(|byte| matches!(byte, b'\n' | b'\r')).filter(is_row).count() > 1
    }
}
