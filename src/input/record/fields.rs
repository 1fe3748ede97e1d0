//! What every format with columns gives: records of fields.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::board::is_visible;
use crate::input::source::RawRecord;
use crate::message::text::decode;
use crate::rows::Damage;

#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// As the input has it, without the line end.
    pub text: &'a [u8],
    pub line: u64,
    /// More than one if a quoted field has line breaks.
    pub lines: u64,
    /// The fields, or why the text cannot be split into any.
    pub fields: Result<Fields<'a>, &'a Damage>,
}

impl<'a> Record<'a> {
    pub fn unsplit(raw: &RawRecord<'a>) -> Self {
        Self { text: raw.bytes, line: raw.line, lines: raw.lines, fields: Ok(Fields::default()) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Fields<'a> {
    pub bytes: &'a [u8],
    pub spans: &'a [FieldSpan],
}

#[derive(Clone, Default)]
pub struct FieldSpan {
    pub range: Range<usize>,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldKind {
    Text,
    /// A JSON value other than a string or null, as the input wrote it.
    Json,
    Null,
    /// The record lacks this key.
    #[default]
    Absent,
}

/// One field's text.
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub kind: FieldKind,
}

impl FieldSpan {
    #[inline]
    pub fn text(range: Range<usize>) -> Self {
        Self { range, kind: FieldKind::Text }
    }
}

impl<'a> Fields<'a> {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// A field that is neither null nor absent.
    #[inline]
    pub fn bytes(&self, column: usize) -> Option<&'a [u8]> {
        let span = self.spans.get(column)?;
        matches!(span.kind, FieldKind::Text | FieldKind::Json)
            .then(|| &self.bytes[span.range.clone()])
    }

    pub fn kind(&self, column: usize) -> FieldKind {
        self.spans.get(column).map_or(FieldKind::Absent, |span| span.kind)
    }

    /// A field's text, which is empty if there is none.
    pub fn text(&self, column: usize) -> Cow<'a, str> {
        decode(self.bytes(column).unwrap_or_default())
    }

    pub fn texts(self) -> impl DoubleEndedIterator<Item = Cow<'a, str>> + ExactSizeIterator {
        (0..self.len()).map(move |column| self.text(column))
    }

    /// The fields from `first` on as cells, up to the first that is absent.
    #[inline]
    pub fn cells(self, first: usize) -> impl Iterator<Item = &'a [u8]> {
        self.spans[first.min(self.len())..].iter().map_while(|span| match span.kind {
            FieldKind::Text | FieldKind::Json => Some(&self.bytes[span.range.clone()]),
            FieldKind::Null => Some(b"null"),
            FieldKind::Absent => None,
        })
    }

    /// The number of fields without the empty ones at the end.
    pub fn visible_len(&self) -> usize {
        self.texts().rposition(|text| is_visible(&text)).map_or(0, |last| last + 1)
    }

    /// The number of fields that are not empty.
    pub fn filled(&self) -> usize {
        self.texts().filter(|text| is_visible(text)).count()
    }
}

/// Fields that own their bytes.
#[derive(Clone, Default)]
pub struct FieldBuffer {
    bytes: Vec<u8>,
    spans: Vec<FieldSpan>,
    /// The columns that have been set, so that clearing a wide, sparse record is quick.
    used: Vec<usize>,
}

impl FieldBuffer {
    pub fn copy_of(fields: Fields) -> Self {
        let used = (0..fields.len()).collect();
        Self { bytes: fields.bytes.into(), spans: fields.spans.into(), used }
    }

    /// Makes every field absent.
    pub fn clear(&mut self) {
        self.bytes.clear();
        for column in self.used.drain(..) {
            self.spans[column] = FieldSpan::default();
        }
    }

    pub fn set(&mut self, column: usize, bytes: &[u8], kind: FieldKind) {
        if self.spans.len() <= column {
            self.spans.resize(column + 1, FieldSpan::default());
        }
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.spans[column] = FieldSpan { range: start..self.bytes.len(), kind };
        self.used.push(column);
    }

    pub fn set_field(&mut self, column: usize, field: &Field) {
        self.set(column, field.text.as_bytes(), field.kind);
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields { bytes: &self.bytes, spans: &self.spans }
    }
}
