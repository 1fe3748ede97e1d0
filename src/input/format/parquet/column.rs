//! Decodes one column of a Parquet file, a few rows at a time.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, StringViewArray, new_empty_array};
use arrow_schema::{DataType, Fields};
use parquet::arrow::arrow_reader::{ParquetRecordBatchReader, RowGroups};
use parquet::arrow::{ProjectionMask, parquet_to_arrow_field_levels};
use parquet::column::page::{PageIterator, PageReader};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};

use super::fault::{ColumnFault, without_panic};
use super::footer::{Column, Footer, Span, schema_alone};
use super::hints::transpose;
use super::pages::{FirstFault, Pages};
use crate::rows::value::typed::{held_field, is_uuid};
use crate::rows::value::uuid_text;

/// How many rows are decoded at once. Any row of text or lists may be as long as the limit.
const BATCH_ROWS: usize = 64;
const BATCH_ROWS_OF_NUMBERS: usize = 2048;

pub struct ColumnReader {
    batches: ParquetRecordBatchReader,
    /// The rows that have been decoded and not yet taken.
    pending: ArrayRef,
    /// Whether its values have any length, as text and lists do.
    pub may_be_long: bool,
    is_uuid: bool,
    transposed: Option<usize>,
    fault: FirstFault,
}

impl ColumnReader {
    pub fn new(footer: &Footer, column: &Column, span: &Span) -> Result<Self, ColumnFault> {
        let field = held_field(&*column.field.clone()?);
        let kind = field.data_type();
        let may_be_long = !kind.is_primitive() && *kind != DataType::Boolean;
        let (is_uuid, fault) = (is_uuid(&field), FirstFault::default());
        let batches = without_panic(|| {
            let (schema, hint) = (schema_alone(&column.stored)?, Fields::from(vec![field]));
            let levels =
                parquet_to_arrow_field_levels(&schema, ProjectionMask::all(), Some(&hint))?;
            let groups = Groups { footer, column, span, fault: &fault };
            let rows = if may_be_long { BATCH_ROWS } else { BATCH_ROWS_OF_NUMBERS };
            ParquetRecordBatchReader::try_new_with_row_groups(&levels, &groups, rows, None)
        })?;
        Ok(Self {
            batches,
            pending: new_empty_array(&DataType::Null),
            may_be_long,
            is_uuid,
            transposed: column.transposed,
            fault,
        })
    }

    /// The next rows, of which there must be at least one.
    pub fn peek(&mut self) -> Result<&ArrayRef, ColumnFault> {
        if self.pending.is_empty() {
            let array = self.decode()?;
            let array = array.ok_or_else(|| ColumnFault::damaged("rows are missing"))?;
            // An array does not know that it holds UUIDs, so they travel as text.
            self.pending = match array.as_fixed_size_binary_opt() {
                Some(uuids) if self.is_uuid => Arc::new(StringViewArray::from_iter(
                    uuids.iter().map(|uuid| uuid.map(uuid_text)),
                )),
                _ => self.transposed.and_then(|side| transpose(&array, side)).unwrap_or(array),
            };
        }
        Ok(&self.pending)
    }

    /// Fails if there are more rows.
    pub fn check_end(&mut self) -> Result<(), ColumnFault> {
        match self.pending.is_empty() && self.decode()?.is_none() {
            true => Ok(()),
            false => Err(ColumnFault::damaged("a row group has more rows than it says")),
        }
    }

    fn decode(&mut self) -> Result<Option<ArrayRef>, ColumnFault> {
        let batch = without_panic(|| self.batches.next().transpose().map_err(ColumnFault::from))
            .map_err(|fault| self.fault.get().unwrap_or(fault))?;
        let array = batch.and_then(|batch| batch.columns().first().cloned());
        Ok(array.filter(|array| !array.is_empty()))
    }

    /// Moves the next `rows` to the end of `parts`.
    pub fn take(&mut self, mut rows: usize, parts: &mut Vec<ArrayRef>) -> Result<(), ColumnFault> {
        while rows > 0 {
            let pending = self.peek()?;
            let taken = rows.min(pending.len());
            parts.push(pending.slice(0, taken));
            self.pending = pending.slice(taken, pending.len() - taken);
            rows -= taken;
        }
        Ok(())
    }
}

/// Gives the crate checked pages, as if the file had only one column.
struct Groups<'a> {
    footer: &'a Footer,
    column: &'a Column,
    span: &'a Span,
    fault: &'a FirstFault,
}

impl RowGroups for Groups<'_> {
    fn num_rows(&self) -> usize {
        self.footer.rows as usize
    }

    fn column_chunks(&self, leaf: usize) -> Result<Box<dyn PageIterator>, ParquetError> {
        let leaf = self.column.leaves.start + leaf;
        Ok(Box::new(LeafPages {
            file: Arc::clone(&self.footer.file),
            metadata: Arc::clone(&self.footer.metadata),
            leaf,
            in_nanoseconds: self.column.in_nanoseconds.contains(&leaf),
            groups: self.span.groups.clone(),
            rows_before: self.span.rows.start,
            fault: self.fault.clone(),
        }))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(self.footer.metadata.row_groups().iter())
    }

    fn metadata(&self) -> &ParquetMetaData {
        &self.footer.metadata
    }
}

/// The pages of one leaf, for each row group in turn.
struct LeafPages {
    file: Arc<File>,
    metadata: Arc<ParquetMetaData>,
    leaf: usize,
    in_nanoseconds: bool,
    groups: Range<usize>,
    rows_before: u64,
    fault: FirstFault,
}

impl PageIterator for LeafPages {}

impl Iterator for LeafPages {
    type Item = Result<Box<dyn PageReader>, ParquetError>;

    fn next(&mut self) -> Option<Self::Item> {
        let group = self.metadata.row_groups().get(self.groups.next()?)?;
        let pages = Pages::new(&self.file, group, self.rows_before, self.leaf, &self.fault);
        self.rows_before += group.num_rows().cast_unsigned();
        Some(pages.map(|mut pages| {
            pages.in_nanoseconds = self.in_nanoseconds;
            Box::new(pages) as _
        }))
    }
}
