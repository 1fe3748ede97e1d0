//! The first rows of a Parquet file as text, for detection.

use std::sync::Arc;

use arrow_schema::DataType;

use super::column::ColumnReader;
use super::fault::ColumnFault;
use super::footer::{Column, Footer, Span};
use crate::input::error::InputErrorKind;
use crate::input::format::arrow::set_field;
use crate::input::limits::{MAX_RECORD_BYTES, SAMPLE_ROWS};
use crate::input::record::FieldBuffer;
use crate::rows::value::typed::{held_type, text_bytes};

/// Shared by all cells, so that long text in many columns takes little memory.
const SAMPLE_BYTES: usize = 32 << 20;
/// Enough for a board however it is drawn.
const LEAST_CELL_BYTES: usize = 4 << 10;

pub struct TextRows {
    pub names: Vec<String>,
    /// A cell that cannot be read, or is too long, is absent.
    pub rows: Vec<FieldBuffer>,
    /// What went wrong in the first column that may hold boards and has such a cell.
    pub fault: Option<InputErrorKind>,
}

impl TextRows {
    pub(super) fn read(footer: &Arc<Footer>) -> Self {
        let names: Vec<String> = footer.columns.iter().map(|it| it.name().to_owned()).collect();
        let length = footer.rows.min(SAMPLE_ROWS as u64) as usize;
        let mut rows = vec![FieldBuffer::default(); length];
        let cell_bytes = (SAMPLE_BYTES / (length * names.len()).max(1))
            .clamp(LEAST_CELL_BYTES, MAX_RECORD_BYTES);
        let mut first_fault = None;
        for (index, column) in footer.columns.iter().enumerate() {
            if let Err(fault) = fill(&mut rows, footer, index, cell_bytes)
                && may_hold_boards(column, names.len())
            {
                first_fault.get_or_insert(fault);
            }
        }
        Self { names, rows, fault: first_fault }
    }
}

/// Sets one column of `rows`, as far as it can be read.
fn fill(
    rows: &mut [FieldBuffer],
    footer: &Arc<Footer>,
    column: usize,
    cell_bytes: usize,
) -> Result<(), InputErrorKind> {
    let all = Span { groups: 0..footer.metadata.num_row_groups(), rows: 0..footer.rows };
    let (mut reader, mut result) = (ColumnReader::new(footer, column, &all)?, Ok(()));
    for (fields, row) in rows.iter_mut().zip(1..) {
        let value = reader.take(1)?;
        let bytes = text_bytes(&value, 0..1);
        if bytes <= cell_bytes {
            set_field(fields, column, &value, 0);
        } else if bytes > MAX_RECORD_BYTES {
            result = result.and(Err(reader.error(ColumnFault::LongRow(row))));
        }
    }
    result
}

fn may_hold_boards(column: &Column, columns: usize) -> bool {
    column.field.as_ref().is_ok_and(|field| match held_type(field.data_type()) {
        DataType::Utf8View | DataType::BinaryView | DataType::FixedSizeBinary(_) => true,
        DataType::List(_) => true,
        kind => kind.is_numeric() && columns >= crate::board::CELLS,
    })
}
