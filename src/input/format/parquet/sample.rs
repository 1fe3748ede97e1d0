//! The first rows of a Parquet file as text, for detection.

use arrow_schema::DataType;

use super::column::ColumnReader;
use super::fault::Fault;
use super::footer::{Column, Footer};
use crate::input::format::arrow::text_at;
use crate::input::{Cause, MAX_RECORD_BYTES};
use crate::value::typed::{held_type, text_bytes};

const SAMPLE_ROWS: usize = 100;
/// Shared by all cells, so that long text in many columns takes little memory.
const SAMPLE_BYTES: usize = 32 << 20;
/// Enough for a board however it is drawn.
const LEAST_CELL_BYTES: usize = 2 << 10;

pub struct Sample {
    pub names: Vec<String>,
    /// A cell that cannot be read, or is too long, is empty.
    pub rows: Vec<Vec<String>>,
    /// What went wrong in the first column that may hold boards and has such a cell.
    pub fault: Option<Cause>,
}

impl Sample {
    pub(super) fn read(footer: &Footer) -> Self {
        let names: Vec<String> = footer.columns.iter().map(|it| it.name().to_owned()).collect();
        let length = footer.rows.min(SAMPLE_ROWS as u64) as usize;
        let mut rows = vec![vec![String::new(); names.len()]; length];
        let cell_bytes = (SAMPLE_BYTES / (length * names.len()).max(1))
            .clamp(LEAST_CELL_BYTES, MAX_RECORD_BYTES);
        let mut first_fault = None;
        for (index, column) in footer.columns.iter().enumerate() {
            let cells = rows.iter_mut().map(|row| &mut row[index]);
            if let Err(fault) = fill(cells, footer, column, cell_bytes)
                && may_hold_boards(column, names.len())
            {
                first_fault.get_or_insert(fault.in_column(column.name()));
            }
        }
        Self { names, rows, fault: first_fault }
    }
}

fn fill<'a>(
    cells: impl Iterator<Item = &'a mut String>,
    footer: &Footer,
    column: &Column,
    cell_bytes: usize,
) -> Result<(), Fault> {
    let mut reader = ColumnReader::new(footer, column)?;
    let (mut result, mut parts) = (Ok(()), Vec::new());
    for (cell, row) in cells.zip(1..) {
        parts.clear();
        reader.take(1, &mut parts)?;
        match text_bytes(&parts[0], 0..1) {
            bytes if bytes <= cell_bytes => *cell = text_at(&parts[0], 0).into_owned(),
            bytes if bytes > MAX_RECORD_BYTES => result = result.and(Err(Fault::LongRow(row))),
            _ => {}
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
