//! Records that hold one puzzle each, in one field or in one for each cell.

mod plain;
pub mod split;

use self::plain::PlainRows;
use self::split::Splitter;
use crate::input::board::resembles_puzzle;
use crate::input::record::{Classifier, Fields, Record, RecordKind, RowReader, Section};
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
        let (mut splitter, plain) = (self.splitter(reader), PlainRows::new(self.dialect, reader));
        for raw in records {
            if plain.as_ref().is_some_and(|plain| plain.push(raw, rows)) {
                continue;
            }
            let record = splitter.split(raw);
            // With spaces between fields, the words after the last column are one remark. In
            // `P 3.4 P 2.0`, that would hide a second row.
            let may_hide_row = self.dialect == Dialect::Spaces && self.joins_rows(&record, reader);
            if raw.lines > 1
                || raw.bytes.starts_with(b"#")
                || may_hide_row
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
            _ => rows.skipped_lines += record.lines,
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
            last.len() > reader.notation().cells()
                && memchr::memchr3(b' ', b'\t', b'"', last).is_some()
        };
        if self.dialect != Dialect::Spaces || !record.fields.is_ok_and(has_remark) {
            return record.fields.is_ok_and(has_second_puzzle);
        }
        // The last column has taken all other words as a remark, so they are split again.
        let raw = RawRecord { bytes: record.text, line: 0, lines: 1, has_quotes: false };
        let mut splitter = Splitter::new(self.dialect, Splitter::MOST_FIELDS);
        splitter.split(raw).fields.is_ok_and(has_second_puzzle)
    }

    /// Two stray quotes make one well-formed field of all the rows between them: `P,"oops⏎P,x⏎P,y"`.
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
