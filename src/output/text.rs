//! Writes one row in each of the text formats.

use std::borrow::Cow;
use std::collections::HashMap;

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};

use super::escape::escape_formulas;
use super::plan::{USUAL_COLUMNS, json_string};
use super::quoting::Quoting;
use super::{ColumnId, Format, Heading, OutputPlan, Role, pretty};
use crate::board::{CELLS, PencilMarks, Shape};
use crate::message::text::printable;
use crate::rows::Value;

/// Rows as text, and how many of their cells were escaped.
pub struct TextEncoder<'a> {
    pub plan: &'a OutputPlan,
    pub out: &'a mut Vec<u8>,
    pub escaped_cells: &'a mut u64,
    /// It is made for the first field that is not plain.
    pub quoting: &'a mut Option<Box<Quoting>>,
}

impl TextEncoder<'_> {
    #[inline(always)]
    pub fn push_row<'v>(&mut self, value: impl Fn(ColumnId) -> Value<'v>) {
        match self.plan.options.format {
            Format::Csv => self.push_delimited(b',', value),
            Format::Tsv => self.push_delimited(b'\t', value),
            Format::Jsonl => {
                self.push_object(value);
                self.out.push(b'\n');
            }
            Format::Json => {
                self.push_separator();
                self.out.push(b'\n');
                self.push_object(value);
            }
            Format::Pretty => {
                self.push_separator();
                self.out.extend_from_slice(pretty::draw(self.plan, &value).as_bytes());
            }
            _ => self.push_board(value),
        }
    }

    pub fn push_header(&mut self) {
        let plan = self.plan;
        if plan.options.format == Format::Json {
            self.out.push(b'[');
        } else if matches!(plan.options.format, Format::Csv | Format::Tsv)
            && !plan.options.no_header
        {
            let headings: HashMap<_, _> = plan.headings.iter().map(|it| (it.column, it)).collect();
            self.push_row(|column| {
                let Heading { name, raw_name, .. } = headings[&column];
                raw_name.as_deref().map_or(Value::Text(name.into()), Value::Bytes)
            });
        }
    }

    #[inline(always)]
    fn push_delimited<'v>(&mut self, delimiter: u8, value: impl Fn(ColumnId) -> Value<'v>) {
        let start = self.out.len();
        let OutputPlan { headings, usual_columns, .. } = self.plan;
        // With constant indices, the compiler inlines the usual columns.
        if *usual_columns > 0 {
            self.push_cell(value(USUAL_COLUMNS[0]), delimiter);
        }
        if *usual_columns > 1 {
            self.push_cell(value(USUAL_COLUMNS[1]), delimiter);
        }
        if *usual_columns > 2 {
            self.push_cell(value(USUAL_COLUMNS[2]), delimiter);
        }
        for heading in &headings[*usual_columns..] {
            self.push_cell(value(heading.column), delimiter);
        }
        self.out.pop();
        if self.out.len() == start {
            // An empty line would be no row at all.
            self.out.extend_from_slice(b"\"\"");
        }
        self.out.push(b'\n');
    }

    #[inline(always)]
    fn push_cell(&mut self, value: Value, delimiter: u8) {
        match value {
            Value::Null => {}
            Value::Word(word) => self.out.extend_from_slice(word.as_bytes()),
            Value::Spelled(text) => push_spelled(self.out, text),
            Value::Board(cells, _, alphabet) => alphabet.spell_into(cells, self.out),
            Value::Number(number) => self.push_number(number),
            Value::Text(text) if is_plain(&text) => self.out.extend_from_slice(text.as_bytes()),
            other => self.push_field(other, delimiter),
        }
        self.out.push(delimiter);
    }

    #[inline(never)]
    fn push_field(&mut self, value: Value, delimiter: u8) {
        // To look for formulas in bytes, each stands for the character with its number.
        let (text, is_bytes) = match value {
            Value::Bytes(bytes) if !self.plan.to_terminal => (decode_latin1(bytes), true),
            other => (other.into_text(), false),
        };
        let escaped = match self.plan.options.verbatim {
            true => Cow::Borrowed(&*text),
            false => escape_formulas(&text, delimiter),
        };
        *self.escaped_cells += u64::from(escaped.len() > text.len());
        let shown = self.shown(&escaped);
        let bytes = if is_bytes { encode_latin1_lossy(&shown) } else { shown.as_bytes().into() };
        self.quoting.get_or_insert_with(|| Quoting::new(delimiter).into()).push(self.out, &bytes);
    }

    #[inline(never)]
    fn push_object<'v>(&mut self, value: impl Fn(ColumnId) -> Value<'v>) {
        for (heading, key) in self.plan.headings.iter().zip(&self.plan.json_keys) {
            self.out.extend_from_slice(key.as_bytes());
            self.push_json(value(heading.column));
        }
        self.out.push(b'}');
    }

    fn push_json(&mut self, value: Value) {
        match value {
            Value::Word(word) => self.push_quoted(word.as_bytes()),
            Value::Spelled(text) => self.push_quoted(text),
            Value::Board(cells, _, alphabet) => {
                self.out.push(b'"');
                alphabet.spell_into(cells, self.out);
                self.out.push(b'"');
            }
            Value::Null => self.out.extend_from_slice(b"null"),
            Value::Number(number) => self.push_number(number),
            Value::Text(text) => self.push_json(Value::Json(json_string(&text).into())),
            Value::Bytes(_) => self.push_json(Value::Text(value.into_text())),
            Value::Tenths(_) | Value::Flag(_) | Value::Json(_) => {
                let text = value.into_text();
                self.out.extend_from_slice(self.shown(&text).as_bytes());
            }
            #[cfg(feature = "parquet")]
            Value::Arrow(array, index) => self.push_json(Value::from_arrow(array, index)),
        }
    }

    #[inline(never)]
    fn push_board<'v>(&mut self, value: impl Fn(ColumnId) -> Value<'v>) {
        let format = self.plan.options.format;
        self.push_separator();
        let start = self.out.len();
        let size = match value(self.plan.headings[0].column) {
            Value::Board(cells, shape, alphabet)
                if format == Format::Grid && !alphabet.is_decimal(shape) =>
            {
                return self.push_numbers(cells, shape.size(), alphabet.character(0));
            }
            Value::Board(cells, shape, alphabet) => {
                alphabet.spell_into(cells, self.out);
                shape.size()
            }
            Value::Spelled(text) => {
                self.out.extend_from_slice(text);
                Shape::CLASSIC.size()
            }
            Value::Text(text)
                if format == Format::Lines
                    && PencilMarks::from_ascii(text.as_bytes()).is_some() =>
            {
                self.out.extend_from_slice(text.as_bytes());
                0
            }
            _ => {
                // A sound row may lack a board too, such as its answer.
                let is_sound = matches!(value(ColumnId::Role(Role::Verdict)), Value::Null);
                let is_named = self.plan.headings[0].column != ColumnId::Board;
                let word = if is_sound && is_named {
                    "missing".into()
                } else {
                    value(ColumnId::Status).into_text()
                };
                self.out.extend_from_slice(word.as_bytes());
                return self.out.push(b'\n');
            }
        };
        if format == Format::Lines {
            return self.out.push(b'\n');
        }
        let mut text = [0; Shape::MAX_SIZE * Shape::MAX_SIZE];
        text[..size * size].copy_from_slice(&self.out[start..]);
        self.out.truncate(start);
        for row in text.chunks(size).take(size) {
            if format == Format::Grid {
                self.out.extend(row.iter().flat_map(|&digit| [digit, b' ']));
                self.out.pop();
            } else {
                self.out.extend_from_slice(row);
            }
            self.out.push(b'\n');
        }
    }

    /// A line for each row, with its numbers in columns.
    fn push_numbers(&mut self, cells: &[u8], size: usize, blank: u8) {
        for row in cells.chunks(size) {
            for &digit in row {
                if size > 9 {
                    self.out.push(if digit > 9 { b'0' + digit / 10 } else { b' ' });
                }
                self.out.extend([if digit == 0 { blank } else { b'0' + digit % 10 }, b' ']);
            }
            self.out.pop();
            self.out.push(b'\n');
        }
    }

    /// The sink writes the separator before a chunk's first row.
    fn push_separator(&mut self) {
        if !self.out.is_empty() {
            self.out.extend_from_slice(self.plan.options.format.separator());
        }
    }

    /// For text that needs no escapes.
    fn push_quoted(&mut self, text: &[u8]) {
        self.out.push(b'"');
        self.out.extend_from_slice(text);
        self.out.push(b'"');
    }

    fn push_number(&mut self, number: u64) {
        self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    fn shown<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.plan.to_terminal { printable(text) } else { text.into() }
    }
}

/// In a function of its own this is always a copy of a known length. Among many other cases, the
/// compiler may take it for a rare one and call `memcpy`.
#[inline(never)]
fn push_spelled(out: &mut Vec<u8>, text: &[u8; CELLS]) {
    out.extend_from_slice(text);
}

/// Whether it is like a board, a number or a word, and so needs neither quotes nor escapes.
#[inline]
fn is_plain(text: &str) -> bool {
    // This does not stop early, so that it vectorises.
    let is_plain = |byte: u8| (b'.'..=b':').contains(&byte) | (b'A'..=b'z').contains(&byte);
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}
