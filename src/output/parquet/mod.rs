//! Builds batches of typed columns from rows, which a [`ParquetWriter`] makes into a Parquet file.

mod board_pages;
mod column;
mod convert;
mod digit_compressor;
mod parse;
mod writer;

use std::sync::Arc;

use arrow_array::builder::{
    BooleanBuilder, Float64Builder, Int64Builder, StringViewBuilder, UInt32Builder,
};
use arrow_array::{Array, ArrayRef, RecordBatch, UInt32Array, new_null_array};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use arrow_select::concat::concat;

use self::convert::{Misfit, convert};
pub use self::writer::ParquetWriter;
use super::{ColumnId, Heading, OutputErrorKind};
use crate::message::text::{listing, printable};
use crate::rows::value::pandas;
use crate::rows::value::typed::{held_field, map_type, text_bytes};
use crate::rows::{Value, ValueKind};

#[derive(Debug, thiserror::Error)]
#[error(
    "column {} has the type {} from the first file, which cannot hold {value} unchanged; give the \
     column one type in all files, or write CSV or JSON Lines",
    listing([field.name()]),
    printable(&field.data_type().to_string())
)]
struct TypeError {
    field: Arc<Field>,
    value: String,
}

/// The types that the file declares. Its values are written from their held types.
pub fn schema(headings: &[Heading]) -> SchemaRef {
    let field = |Heading { name, kind, field, .. }: &Heading| {
        let made = match kind {
            ValueKind::Number => DataType::Int64,
            ValueKind::Tenths => DataType::Float64,
            ValueKind::Flag => DataType::Boolean,
            ValueKind::Board | ValueKind::Word | ValueKind::Text => DataType::Utf8,
        };
        field
            .as_deref()
            .map_or(Field::new("", made, true), kept_field)
            .with_name(name)
            .with_nullable(true)
    };
    Arc::new(pandas::schema_of(headings.iter().map(field).collect()))
}

/// Categories from several row groups or files may outgrow their keys, and have no common order.
fn kept_field(field: &Field) -> Field {
    let kind = map_type(field.data_type(), &mut |kind| match kind {
        DataType::Dictionary(_, values) => DataType::Dictionary(DataType::Int32.into(), values),
        other => other,
    });
    match kind {
        // Polars lists an enum's values in the metadata, and a later file may have others.
        DataType::Dictionary(..) => Field::new(field.name(), kind, true),
        _ => field.clone().with_data_type(kind),
    }
}

fn held_schema(declared: &Schema) -> SchemaRef {
    Arc::new(Schema::new(declared.fields().iter().map(|it| held_field(it)).collect::<Vec<_>>()))
}

pub struct ParquetBatch {
    pub columns: RecordBatch,
    /// Roughly its size.
    bytes: usize,
}

pub struct ParquetColumns {
    /// For each column. Sorted rows stem from many chunks, and each run of those has a builder.
    builders: Vec<Vec<Builder>>,
    rows: usize,
    bytes: usize,
    /// Room for one board's text.
    spelled: Vec<u8>,
}

/// A column takes its form from its first value, and is converted to its type at the end.
enum Builder {
    Nulls(usize),
    Text(StringViewBuilder),
    Number(Int64Builder),
    Tenths(Float64Builder),
    Flag(BooleanBuilder),
    /// Elements of one input column.
    Taken(ArrayRef, UInt32Builder),
}

impl ParquetColumns {
    pub fn new(schema: &Schema) -> Self {
        Self {
            builders: schema.fields().iter().map(|_| vec![Builder::Nulls(0)]).collect(),
            rows: 0,
            bytes: 0,
            spelled: Vec::new(),
        }
    }

    /// Roughly how much has been added.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push<'v>(&mut self, headings: &[Heading], value: &dyn Fn(ColumnId) -> Value<'v>) {
        self.rows += 1;
        for (builders, heading) in self.builders.iter_mut().zip(headings) {
            let value = &mut value(heading.column);
            if builders.last().is_some_and(|last| !last.takes(value)) {
                builders.push(Builder::Nulls(0));
            }
            let builder = builders.last_mut().expect("each column has one");
            self.bytes += 8 + builder.push(value, &mut self.spelled);
        }
    }

    /// A batch without rows has the declared types, which is what [`ParquetWriter::new`] needs.
    pub fn finish(self, declared: &SchemaRef) -> Result<ParquetBatch, OutputErrorKind> {
        if self.rows == 0 {
            return Ok(ParquetBatch {
                columns: RecordBatch::new_empty(Arc::clone(declared)),
                bytes: 0,
            });
        }
        let failure = |error: ArrowError| OutputErrorKind::Parquet(error.into());
        let mut arrays = Vec::new();
        for (builders, field) in self.builders.into_iter().zip(declared.fields()) {
            let finish = |builder: Builder| {
                convert(&builder.finish().map_err(failure)?, field).map_err(|Misfit(value)| {
                    OutputErrorKind::Parquet(TypeError { field: Arc::clone(field), value }.into())
                })
            };
            let runs = builders.into_iter().map(finish).collect::<Result<Vec<_>, _>>()?;
            arrays.push(concat(&Vec::from_iter(runs.iter().map(|it| &**it))).map_err(failure)?);
        }
        let columns = RecordBatch::try_new(held_schema(declared), arrays).map_err(failure)?;
        Ok(ParquetBatch { columns, bytes: self.bytes })
    }
}

impl Builder {
    /// Elements of an input column go only with others of the same array.
    #[inline]
    fn takes(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Nulls(_), _) | (_, Value::Null) => true,
            (Self::Taken(taken, _), Value::Arrow(array, _)) => Arc::ptr_eq(taken, array),
            (builder, value) => {
                !matches!(builder, Self::Taken(..)) && !matches!(value, Value::Arrow(..))
            }
        }
    }

    /// Returns the length of any text. Moving `value` in would cost more than all the rest.
    fn push(&mut self, value: &mut Value, spelled: &mut Vec<u8>) -> usize {
        if let Self::Nulls(nulls) = *self {
            // A builder's usual room for 1,024 rows is too much for each column of a wide table.
            *self = match &*value {
                Value::Null => Self::Nulls(0),
                Value::Number(_) => Self::Number(Int64Builder::with_capacity(0)),
                Value::Tenths(_) => Self::Tenths(Float64Builder::with_capacity(0)),
                Value::Flag(_) => Self::Flag(BooleanBuilder::with_capacity(0)),
                Value::Arrow(array, _) => {
                    Self::Taken(Arc::clone(array), UInt32Builder::with_capacity(0))
                }
                _ => Self::Text(StringViewBuilder::with_capacity(0)),
            };
            self.push_nulls(nulls);
        }
        let ascii = |builder: &mut StringViewBuilder, text: &[u8]| {
            builder.append_value(str::from_utf8(text).expect("boards are spelled in ASCII"));
            text.len()
        };
        match (&mut *self, &*value) {
            (_, Value::Null) => self.push_nulls(1),
            (Self::Number(numbers), Value::Number(n)) => numbers.append_value(n.cast_signed()),
            (Self::Tenths(numbers), &Value::Tenths(n)) => numbers.append_value(f64::from(n) / 10.0),
            (Self::Flag(flags), Value::Flag(flag)) => flags.append_value(*flag),
            (Self::Taken(_, indices), &Value::Arrow(array, index)) => {
                indices.append_value(index as u32);
                return text_bytes(array, index..index + 1);
            }
            (Self::Text(texts), &Value::Spelled(text)) => return ascii(texts, text),
            (Self::Text(texts), &Value::Board(cells, _, alphabet)) => {
                spelled.clear();
                alphabet.spell_into(cells, spelled);
                return ascii(texts, spelled);
            }
            (Self::Text(texts), Value::Word(word)) => {
                texts.append_value(word);
                return word.len();
            }
            (Self::Text(texts), _) => {
                let text = std::mem::replace(value, Value::Null).into_text();
                texts.append_value(&text);
                return text.len();
            }
            _ => unreachable!("a column's values are of one kind"),
        }
        0
    }

    fn push_nulls(&mut self, count: usize) {
        match self {
            Self::Nulls(nulls) => *nulls += count,
            Self::Text(texts) => texts.extend(std::iter::repeat_n(None::<&str>, count)),
            Self::Number(numbers) => numbers.append_nulls(count),
            Self::Tenths(numbers) => numbers.append_nulls(count),
            Self::Flag(flags) => flags.append_nulls(count),
            Self::Taken(_, indices) => indices.append_nulls(count),
        }
    }

    fn finish(self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Self::Nulls(nulls) => new_null_array(&DataType::Null, nulls),
            Self::Text(mut texts) => Arc::new(texts.finish()),
            Self::Number(mut numbers) => Arc::new(numbers.finish()),
            Self::Tenths(mut numbers) => Arc::new(numbers.finish()),
            Self::Flag(mut flags) => Arc::new(flags.finish()),
            Self::Taken(array, mut indices) => take(&array, &indices.finish())?,
        })
    }
}

/// Most operations keep every row once and in order, which needs no copy.
fn take(array: &ArrayRef, indices: &UInt32Array) -> Result<ArrayRef, ArrowError> {
    let is_range = indices.null_count() == 0 && indices.values().is_sorted_by(|a, b| a + 1 == *b);
    match indices.values().first() {
        Some(&first) if is_range => Ok(array.slice(first as usize, indices.len())),
        _ => arrow_select::take::take(array, indices, None),
    }
}
