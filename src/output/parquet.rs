//! Builds typed columns on the workers, and encodes them as Parquet on the writer.

use std::io;
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, Int64Builder, StringBuilder, UInt32Builder};
use arrow_array::{ArrayRef, RecordBatch, new_null_array};
use arrow_cast::CastOptions;
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;

use super::{Cause, Column, Handle, Heading};
use crate::board::spell;
use crate::value::Value;

/// The writer holds one row group in memory.
const ROW_GROUP_BYTES: usize = 16 << 20;

pub fn schema(headings: &[Heading]) -> SchemaRef {
    let field = |Heading { column, name, field }: &Heading| {
        let made = match column {
            Column::Line | Column::MatchLine | Column::Clues => DataType::Int64,
            Column::Guesses | Column::LatencyNs | Column::Count => DataType::Int64,
            Column::Minimal | Column::LimitReached => DataType::Boolean,
            _ => DataType::Utf8,
        };
        field
            .as_deref()
            .map_or(Field::new("", made, true), Field::clone)
            .with_name(name)
            .with_nullable(true)
    };
    Arc::new(Schema::new(headings.iter().map(field).collect::<Vec<_>>()))
}

pub struct Columns {
    builders: Vec<Builder>,
    rows: usize,
    bytes: usize,
}

/// A column takes its form from its first value, and is cast to its type at the end.
enum Builder {
    Nulls(usize),
    Text(StringBuilder),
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

    pub fn push<'v>(&mut self, headings: &[Heading], value: &dyn Fn(Column) -> Value<'v>) {
        self.rows += 1;
        for (builder, heading) in self.builders.iter_mut().zip(headings) {
            self.bytes += 8 + builder.push(value(heading.column));
        }
    }

    pub fn finish(self, schema: &SchemaRef) -> Result<RecordBatch, Cause> {
        let finish = |(builder, field): (Builder, &Arc<Field>)| builder.finish(field.data_type());
        let arrays =
            self.builders.into_iter().zip(schema.fields()).map(finish).collect::<Result<_, _>>();
        let batch = arrays.and_then(|arrays| RecordBatch::try_new(Arc::clone(schema), arrays));
        batch.map_err(|error| Cause::Parquet(error.into()))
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
                _ => Self::Text(StringBuilder::new()),
            };
            self.push_nulls(nulls);
        }
        let ascii = |builder: &mut StringBuilder, text: &[u8]| {
            builder.append_value(str::from_utf8(text).expect("boards are spelled in ASCII"));
            text.len()
        };
        match (&mut *self, value) {
            (_, Value::Null) => self.push_nulls(1),
            (Self::Number(numbers), Value::Number(n)) => numbers.append_value(n.cast_signed()),
            (Self::Flag(flags), Value::Flag(flag)) => flags.append_value(flag),
            (Self::Taken(_, indices), Value::Arrow(_, index)) => indices.append_value(index as u32),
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
            Self::Text(texts) => texts.append_nulls(count),
            Self::Number(numbers) => numbers.append_nulls(count),
            Self::Flag(flags) => flags.append_nulls(count),
            Self::Taken(_, indices) => indices.append_nulls(count),
        }
    }

    fn finish(self, data_type: &DataType) -> Result<ArrayRef, ArrowError> {
        let array: ArrayRef = match self {
            Self::Nulls(nulls) => new_null_array(data_type, nulls),
            Self::Text(mut texts) => Arc::new(texts.finish()),
            Self::Number(mut numbers) => Arc::new(numbers.finish()),
            Self::Flag(mut flags) => Arc::new(flags.finish()),
            Self::Taken(array, mut indices) => {
                arrow_select::take::take(&array, &indices.finish(), None)?
            }
        };
        // A later file's column may have another type. It must fit, or values would turn into nulls.
        arrow_cast::cast_with_options(
            &array,
            data_type,
            &CastOptions { safe: false, ..CastOptions::default() },
        )
    }
}

pub struct Writer(ArrowWriter<Handle>);

impl Writer {
    pub fn new(handle: Handle, schema: SchemaRef) -> Result<Self, Cause> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_max_row_group_bytes(Some(ROW_GROUP_BYTES));
        // Boards do not repeat, so a dictionary of them is wasted work.
        for column in [Column::Puzzle, Column::Solution, Column::Canonical] {
            properties = properties.set_column_dictionary_enabled(column.name().into(), false);
        }
        ArrowWriter::try_new(handle, schema, Some(properties.build())).map(Self).map_err(cause)
    }

    pub fn write(&mut self, batch: &RecordBatch) -> Result<(), Cause> {
        self.0.write(batch).map_err(cause)
    }

    pub fn finish(mut self) -> Result<Handle, Cause> {
        self.0.finish().map_err(cause)?;
        Ok(std::mem::take(self.0.inner_mut()))
    }
}

/// Uncovers a failed write, so that a closed pipe is known for what it is.
fn cause(error: ParquetError) -> Cause {
    match error {
        ParquetError::External(inner) => {
            inner.downcast::<io::Error>().map_or_else(Cause::Parquet, |error| Cause::Write(*error))
        }
        other => Cause::Parquet(other.into()),
    }
}
