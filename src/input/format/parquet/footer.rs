//! What a Parquet file says about itself: its row groups, and its columns with their types.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, TimeUnit};
use parquet::arrow::parquet_to_arrow_schema;
use parquet::basic::Type as PhysicalType;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::fault::{ColumnFault, without_panic};
use super::hints::{take_transposition, with_zone, written_schema};
use super::pages::Pages;
use crate::input::error::InputErrorKind;
use crate::input::limits::{MAX_COLUMNS, MAX_RECORD_BYTES};
use crate::rows::value::pandas;
use crate::rows::value::typed::map_type;

/// Values are converted by recursion.
const DEEPEST_NESTING: usize = 100;

pub struct Footer {
    pub file: Arc<File>,
    pub length: u64,
    pub metadata: ParquetMetaData,
    pub rows: u64,
    pub columns: Vec<Column>,
    /// The leaves of INT96 times that are read to the nanosecond.
    pub in_nanoseconds: Vec<usize>,
}

/// Row groups that follow one another, and their rows, counted from 0.
#[derive(Clone)]
pub struct Span {
    pub groups: Range<usize>,
    pub rows: Range<u64>,
}

/// A column at the top of the schema.
pub struct Column {
    pub stored: TypePtr,
    /// Its leaves: the columns of single values in which Parquet stores a nested one.
    pub leaves: Range<usize>,
    pub field: Result<FieldRef, ColumnFault>,
    /// The side of its square tensors, if they are stored one column after another.
    pub transposed: Option<usize>,
}

impl Footer {
    pub fn read(file: File) -> Result<Self, InputErrorKind> {
        let metadata = without_panic(|| ParquetMetaDataReader::new().parse_and_finish(&file))?;
        let schema = metadata.file_metadata().schema_descr_ptr();
        if schema.root_schema().get_fields().len() > MAX_COLUMNS {
            return Err(InputErrorKind::TooManyColumns);
        }
        let damaged = |why: &str| ParquetError::General(why.to_owned());
        if schema.columns().iter().any(|leaf| leaf.path().parts().len() > DEEPEST_NESTING) {
            return Err(damaged("a column is nested too deeply").into());
        }
        let mut counts = metadata.row_groups().iter().map(|group| group.num_rows());
        let rows = counts
            .try_fold(0_u64, |sum, rows| sum.checked_add(rows.try_into().ok()?))
            .ok_or_else(|| damaged("a row group has an impossible number of rows"))?;

        // Arrow writers add their own types, such as time zones. If one of them is unknown, all
        // columns are read by their Parquet types alone.
        let arrow_types = metadata.file_metadata().key_value_metadata();
        let whole = without_panic(|| parquet_to_arrow_schema(&schema, arrow_types)).ok();
        let stored = schema.root_schema().get_fields();
        let whole = whole.map(|it| pandas::fields_of(&it)).filter(|it| it.len() == stored.len());
        let written = || Ok::<_, ParquetError>(arrow_types.and_then(|it| written_schema(it)));
        let as_written = without_panic(written).unwrap_or(None);

        let (length, file) = (file.metadata()?.len(), Arc::new(file));
        let is_int96 = |leaf: usize| schema.column(leaf).physical_type() == PhysicalType::INT96;
        // Damage is left for when the column is read, which it may never be.
        let starts_with_nanoseconds = |&leaf: &usize| {
            let read = |group| Pages::new(&file, group, 0, leaf, false)?.starts_with_nanoseconds();
            let first = metadata.row_groups().first().filter(|_| is_int96(leaf));
            first.is_some_and(|group| without_panic(|| read(group)).unwrap_or(false))
        };
        let in_nanoseconds =
            Vec::from_iter((0..schema.num_columns()).filter(starts_with_nanoseconds));

        let (mut columns, mut first_leaf) = (Vec::new(), 0);
        for (index, stored) in stored.iter().enumerate() {
            let leaves = (first_leaf..schema.num_columns())
                .take_while(|&leaf| schema.get_column_root_idx(leaf) == index);
            let leaves = first_leaf..first_leaf + leaves.count();
            first_leaf = leaves.end;
            let mut field = match &whole {
                Some(whole) => Ok(with_zone(whole[index].clone(), as_written.as_ref())),
                None => field_alone(stored),
            };
            if leaves.clone().any(|it| schema.column(it).type_length() > MAX_RECORD_BYTES as i32) {
                field = Err(ColumnFault::LongRow(1));
            }
            let transposed = field.as_mut().ok().and_then(take_transposition);
            let are_coarse = leaves.clone().map(|it| is_int96(it) && !in_nanoseconds.contains(&it));
            let field = field.map(|field| with_microseconds(field, are_coarse));
            columns.push(Column { stored: Arc::clone(stored), leaves, field, transposed });
        }
        Ok(Self { file, length, metadata, rows, columns, in_nanoseconds })
    }

    pub fn rows_before(&self, group: usize) -> u64 {
        self.metadata.row_groups()[..group].iter().map(|it| it.num_rows().cast_unsigned()).sum()
    }
}

/// Has the leaves for which `are_coarse` says so read in microseconds. Nanoseconds reach only from
/// 1677 to 2262, and the year 9999 often stands for "never".
fn with_microseconds(field: Field, mut are_coarse: impl Iterator<Item = bool>) -> FieldRef {
    let kind = map_type(field.data_type(), &mut |kind| {
        let is_coarse = !kind.is_nested() && are_coarse.next() == Some(true);
        match kind {
            DataType::Timestamp(TimeUnit::Nanosecond, zone) if is_coarse => {
                DataType::Timestamp(TimeUnit::Microsecond, zone)
            }
            other => other,
        }
    });
    Arc::new(field.with_data_type(kind))
}

impl Column {
    pub fn name(&self) -> &str {
        self.stored.name()
    }
}

/// The schema of a file with only this column, in which no other can get in its way.
pub fn schema_alone(stored: &TypePtr) -> Result<SchemaDescriptor, ParquetError> {
    let root = Type::group_type_builder("schema").with_fields(vec![Arc::clone(stored)]).build()?;
    Ok(SchemaDescriptor::new(Arc::new(root)))
}

fn field_alone(stored: &TypePtr) -> Result<Field, ColumnFault> {
    let schema = without_panic(|| parquet_to_arrow_schema(&schema_alone(stored)?, None))
        .map_err(|error| ColumnFault::Type(error.to_string()))?;
    let field =
        schema.fields().first().ok_or_else(|| ColumnFault::Type("it has no fields".into()))?;
    Ok(Field::clone(field))
}
