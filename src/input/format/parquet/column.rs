//! Decodes one column of a Parquet file, a few rows at a time.

use std::sync::Arc;

use arrow_array::builder::StringViewBuilder;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, StringViewArray, new_empty_array};
use arrow_schema::{DataType, Fields};
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, RowGroups};
use parquet::arrow::{ProjectionMask, parquet_to_arrow_field_levels};
use parquet::column::page::{PageIterator, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};

use super::fault::{ColumnFault, without_panic};
use super::footer::{Footer, Span, schema_alone};
use super::hints::transpose;
use super::pages::Pages;
use crate::input::error::InputErrorKind;
use crate::rows::value::typed::{held_field, is_uuid};
use crate::rows::value::uuid_text;

/// How many rows are decoded at once. Any row of text or lists may be as long as the limit.
const BATCH_ROWS: usize = 64;
const BATCH_ROWS_OF_NUMBERS: usize = 2048;

pub struct ColumnReader {
    footer: Arc<Footer>,
    pub index: usize,
    batches: ParquetRecordBatchReader,
    /// The rows that have been decoded and not yet set aside.
    pending: ArrayRef,
    /// The rows that have been set aside for the next array.
    parts: Vec<ArrayRef>,
    /// Whether its values have any length, as text and lists do.
    pub may_be_long: bool,
    is_uuid: bool,
}

impl ColumnReader {
    pub fn new(footer: &Arc<Footer>, index: usize, span: &Span) -> Result<Self, InputErrorKind> {
        let column = &footer.columns[index];
        let open = || {
            let field = held_field(&*column.field.clone()?);
            let (kind, is_uuid) = (field.data_type(), is_uuid(&field));
            let may_be_long = !kind.is_primitive() && *kind != DataType::Boolean;
            let (schema, hint) = (schema_alone(&column.stored)?, Fields::from(vec![field]));
            let levels =
                parquet_to_arrow_field_levels(&schema, ProjectionMask::all(), Some(&hint))?;
            let footer = Arc::clone(footer);
            let pages = LeafPages { footer, leaf: column.leaves.start, span: span.clone() };
            let rows = if may_be_long { BATCH_ROWS } else { BATCH_ROWS_OF_NUMBERS };
            let batches =
                ParquetRecordBatchReader::try_new_with_row_groups(&levels, &pages, rows, None)?;
            let (pending, parts) = (new_empty_array(&DataType::Null), Vec::new());
            Ok(Self { footer: pages.footer, index, batches, pending, parts, may_be_long, is_uuid })
        };
        without_panic(open).map_err(|fault: ColumnFault| fault.in_column(column.name()))
    }

    pub fn error(&self, fault: ColumnFault) -> InputErrorKind {
        fault.in_column(self.footer.columns[self.index].name())
    }

    /// The next rows, of which there must be at least one.
    pub fn peek(&mut self) -> Result<&ArrayRef, InputErrorKind> {
        if self.pending.is_empty() {
            let array = self.decode()?;
            let array =
                array.ok_or_else(|| self.error(ColumnFault::damaged("rows are missing")))?;
            let transposed = self.footer.columns[self.index].transposed;
            // An array does not know that it holds UUIDs, so they travel as text.
            self.pending = match array.as_fixed_size_binary_opt() {
                Some(uuids) if self.is_uuid => Arc::new(StringViewArray::from_iter(
                    uuids.iter().map(|uuid| uuid.map(uuid_text)),
                )),
                _ => transposed.and_then(|side| transpose(&array, side)).unwrap_or(array),
            };
        }
        Ok(&self.pending)
    }

    /// Fails if there are more rows.
    pub fn check_end(&mut self) -> Result<(), InputErrorKind> {
        match self.pending.is_empty() && self.decode()?.is_none() {
            true => Ok(()),
            false => {
                Err(self.error(ColumnFault::damaged("a row group has more rows than it says")))
            }
        }
    }

    fn decode(&mut self) -> Result<Option<ArrayRef>, InputErrorKind> {
        let batch = without_panic(|| self.batches.next().transpose().map_err(ColumnFault::from));
        let batch = batch.map_err(|fault| self.error(fault))?;
        Ok(batch.and_then(|batch| batch.columns().first().cloned()).filter(|it| !it.is_empty()))
    }

    /// Keeps the next `rows` for [`Self::take`], so that [`Self::peek`] shows those after them.
    pub fn set_aside(&mut self, mut rows: usize) -> Result<(), InputErrorKind> {
        while rows > 0 {
            let taken = rows.min(self.peek()?.len());
            self.parts.push(self.pending.slice(0, taken));
            self.pending = self.pending.slice(taken, self.pending.len() - taken);
            rows -= taken;
        }
        Ok(())
    }

    /// The next `rows` in one array, starting with all that have been set aside.
    pub fn take(&mut self, rows: usize) -> Result<ArrayRef, InputErrorKind> {
        self.set_aside(rows - self.parts.iter().map(|part| part.len()).sum::<usize>())?;
        let parts = std::mem::take(&mut self.parts);
        // `concat` is built without optimisation, and puzzles are nearly always text.
        if parts.iter().all(|part| part.as_string_view_opt().is_some()) {
            let mut joined = StringViewBuilder::with_capacity(rows);
            parts.iter().for_each(|part| joined.append_array(part.as_string_view()));
            return Ok(Arc::new(joined.finish()));
        }
        let parts: Vec<&dyn Array> = parts.iter().map(AsRef::as_ref).collect();
        arrow_select::concat::concat(&parts).map_err(|error| self.error(error.into()))
    }
}

/// The checked pages of one leaf, for each row group in turn.
#[derive(Clone)]
struct LeafPages {
    footer: Arc<Footer>,
    leaf: usize,
    span: Span,
}

/// To the crate, the pages of a column's first leaf stand for a file that has only that column.
impl RowGroups for LeafPages {
    fn num_rows(&self) -> usize {
        self.footer.rows as usize
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>, ParquetError> {
        Ok(Box::new(Self { leaf: self.leaf + leaf, ..self.clone() }))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(self.footer.metadata.row_groups().iter())
    }

    fn metadata(&self) -> &ParquetMetaData {
        &self.footer.metadata
    }
}

impl PageIterator for LeafPages {}

impl Iterator for LeafPages {
    type Item = Result<Box<dyn PageReader>, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { footer, leaf, span } = self;
        let group = footer.metadata.row_groups().get(span.groups.next()?)?;
        let in_nanoseconds = footer.in_nanoseconds.contains(leaf);
        let pages = Pages::new(&footer.file, group, span.rows.start, *leaf, in_nanoseconds);
        span.rows.start += group.num_rows().cast_unsigned();
        Some(pages.map(|pages| Box::new(pages) as _))
    }
}
