//! Builds typed columns on the workers, and encodes them as Parquet on the writer.

mod convert;
mod parse;

use std::io;
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Int64Builder, StringViewBuilder, UInt32Builder};
use arrow_array::{Array, ArrayRef, RecordBatch, UInt32Array, new_null_array};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowWriter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;

use self::convert::{Misfit, convert};
use super::{ColumnId, Handle, Heading, OutputErrorKind};
use crate::board::spell;
use crate::message::text::{listing, printable};
use crate::rows::value::typed::{held_field, map_type, text_bytes};
use crate::rows::{Value, ValueKind};

/// The writer holds one row group in memory.
const ROW_GROUP_BYTES: usize = 16 << 20;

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
            ValueKind::Flag => DataType::Boolean,
            ValueKind::Board | ValueKind::Word | ValueKind::Text => DataType::Utf8,
        };
        field
            .as_deref()
            .map_or(Field::new("", made, true), kept_field)
            .with_name(name)
            .with_nullable(true)
    };
    Arc::new(Schema::new(headings.iter().map(field).collect::<Vec<_>>()))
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

pub struct Columns {
    builders: Vec<Builder>,
    rows: usize,
    bytes: usize,
}

/// A column takes its form from its first value, and is converted to its type at the end.
enum Builder {
    Nulls(usize),
    Text(StringViewBuilder),
    Number(Int64Builder),
    Flag(BooleanBuilder),
    /// Elements of one input column.
    Taken(ArrayRef, UInt32Builder),
}

impl Columns {
    pub fn new(schema: &Schema) -> Self {
        Self {
            builders: schema.fields().iter().map(|_| Builder::Nulls(0)).collect(),
            rows: 0,
            bytes: 0,
        }
    }

    /// Roughly how much has been added.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push<'v>(&mut self, headings: &[Heading], value: &dyn Fn(ColumnId) -> Value<'v>) {
        self.rows += 1;
        for (builder, heading) in self.builders.iter_mut().zip(headings) {
            self.bytes += 8 + builder.push(value(heading.column));
        }
    }

    /// A batch without rows has the declared types, which is what [`Writer::new`] needs.
    pub fn finish(self, declared: &SchemaRef) -> Result<RecordBatch, OutputErrorKind> {
        if self.rows == 0 {
            return Ok(RecordBatch::new_empty(Arc::clone(declared)));
        }
        let failure = |error: ArrowError| OutputErrorKind::Parquet(error.into());
        let mut arrays = Vec::new();
        for (builder, field) in self.builders.into_iter().zip(declared.fields()) {
            let array = convert(&builder.finish().map_err(failure)?, field);
            arrays.push(array.map_err(|Misfit(value)| {
                OutputErrorKind::Parquet(TypeError { field: Arc::clone(field), value }.into())
            })?);
        }
        RecordBatch::try_new(held_schema(declared), arrays).map_err(failure)
    }
}

impl Builder {
    /// Returns the length of any text.
    fn push(&mut self, value: Value) -> usize {
        if let Self::Nulls(nulls) = *self {
            *self = match &value {
                Value::Null => Self::Nulls(0),
                Value::Number(_) => Self::Number(Int64Builder::new()),
                Value::Flag(_) => Self::Flag(BooleanBuilder::new()),
                Value::Arrow(array, _) => Self::Taken(Arc::clone(array), UInt32Builder::new()),
                _ => Self::Text(StringViewBuilder::new()),
            };
            self.push_nulls(nulls);
        }
        let ascii = |builder: &mut StringViewBuilder, text: &[u8]| {
            builder.append_value(str::from_utf8(text).expect("boards are spelled in ASCII"));
            text.len()
        };
        match (&mut *self, value) {
            (_, Value::Null) => self.push_nulls(1),
            (Self::Number(numbers), Value::Number(n)) => numbers.append_value(n.cast_signed()),
            (Self::Flag(flags), Value::Flag(flag)) => flags.append_value(flag),
            (Self::Taken(taken, indices), Value::Arrow(array, index)) => {
                assert!(Arc::ptr_eq(taken, array), "a batch's rows come from one chunk");
                indices.append_value(index as u32);
                return text_bytes(array, index..index + 1);
            }
            (Self::Text(texts), Value::Spelled(text)) => return ascii(texts, text),
            (Self::Text(texts), Value::Board(cells, blank)) => {
                return ascii(texts, &spell(cells, blank));
            }
            (Self::Text(texts), value) => {
                let text = value.into_text();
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
            Self::Flag(flags) => flags.append_nulls(count),
            Self::Taken(_, indices) => indices.append_nulls(count),
        }
    }

    fn finish(self) -> Result<ArrayRef, ArrowError> {
        Ok(match self {
            Self::Nulls(nulls) => new_null_array(&DataType::Null, nulls),
            Self::Text(mut texts) => Arc::new(texts.finish()),
            Self::Number(mut numbers) => Arc::new(numbers.finish()),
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

pub struct Writer(ArrowWriter<Handle>);

impl Writer {
    pub fn new(handle: Handle, declared: SchemaRef) -> Result<Self, OutputErrorKind> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_max_row_group_bytes(Some(ROW_GROUP_BYTES));
        // Boards do not repeat, so a dictionary of them is wasted work.
        for column in ["puzzle", "solution", "canonical"] {
            properties = properties.set_column_dictionary_enabled(column.into(), false);
        }
        let mut properties = properties.build();
        add_encoded_arrow_schema_to_metadata(&declared, &mut properties);
        let options =
            ArrowWriterOptions::new().with_properties(properties).with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(handle, held_schema(&declared), options);
        writer.map(Self).map_err(cause)
    }

    pub fn write(&mut self, batch: &RecordBatch) -> Result<(), OutputErrorKind> {
        self.0.write(batch).map_err(cause)
    }

    pub fn finish(mut self) -> Result<Handle, OutputErrorKind> {
        self.0.finish().map_err(cause)?;
        Ok(std::mem::take(self.0.inner_mut()))
    }
}

/// Unwraps an I/O error, so that a closed pipe is recognised.
fn cause(error: ParquetError) -> OutputErrorKind {
    match error {
        ParquetError::External(inner) => inner
            .downcast::<io::Error>()
            .map_or_else(OutputErrorKind::Parquet, |error| OutputErrorKind::Write(*error)),
        other => OutputErrorKind::Parquet(other.into()),
    }
}
