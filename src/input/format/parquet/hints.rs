//! What Arrow writers note about a column's type, where the `parquet` crate does not apply it.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, ListArray, UInt32Array};
use arrow_schema::extension::EXTENSION_TYPE_METADATA_KEY;
use arrow_schema::{DataType, Field, Schema};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::file::metadata::KeyValue;
use serde_json::Value;

/// The schema that the writer had in memory.
pub fn written_schema(metadata: &[KeyValue]) -> Option<Schema> {
    let entry = metadata.iter().find(|it| it.key == parquet::arrow::ARROW_SCHEMA_META_KEY)?;
    let bytes = BASE64_STANDARD.decode(entry.value.as_ref()?).ok()?;
    arrow_ipc::convert::try_schema_from_ipc_buffer(&bytes).ok()
}

/// Parquet has no times in seconds, so they are stored in milliseconds, and then lose their zone.
pub fn with_zone(field: Field, written: Option<&Schema>) -> Field {
    let written = written.and_then(|it| it.field_with_name(field.name()).ok());
    match (field.data_type().clone(), written.map(Field::data_type)) {
        (DataType::Timestamp(unit, Some(_)), Some(DataType::Timestamp(_, zone @ Some(_)))) => {
            field.with_data_type(DataType::Timestamp(unit, zone.clone()))
        }
        _ => field,
    }
}

/// A tensor that was made from a transposed NumPy view has a `permutation`. If it is square, this
/// takes that note off `field` and returns its side, for [`transpose`] to put its cells in order.
pub fn take_transposition(field: &mut Field) -> Option<usize> {
    field.extension_type_name().filter(|&name| name == "arrow.fixed_shape_tensor")?;
    let note: Value = serde_json::from_str(field.extension_type_metadata()?).ok()?;
    let numbers = |key: &str| serde_json::from_value::<Vec<usize>>(note[key].clone()).ok();
    let (shape, permutation) = (numbers("shape")?, numbers("permutation")?);
    let lengths = permutation.iter().map(|&axis| shape.get(axis)).collect::<Option<Vec<_>>>()?;
    // An axis of length 1, such as a channel, may stand anywhere.
    let axes = Vec::from_iter(permutation.into_iter().filter(|&axis| shape[axis] != 1));
    let side =
        matches!(axes[..], [a, b] if a > b && shape[a] == shape[b]).then(|| shape[axes[0]])?;
    let note = serde_json::json!({ "shape": lengths }).to_string();
    field.metadata_mut().insert(EXTENSION_TYPE_METADATA_KEY, note);
    Some(side)
}

pub fn transpose(array: &ArrayRef, side: usize) -> Option<ArrayRef> {
    let (item, offsets, values, nulls) = array.as_list_opt::<i32>()?.clone().into_parts();
    let mut order = Vec::from_iter(0..values.len() as u32);
    for ends in offsets
        .windows(2)
        .filter(|ends| Some((ends[1] - ends[0]) as usize) == side.checked_mul(side))
    {
        for (cell, place) in order[ends[0] as usize..ends[1] as usize].iter_mut().enumerate() {
            *place = ends[0] as u32 + (cell % side * side + cell / side) as u32;
        }
    }
    let values = arrow_select::take::take(&values, &UInt32Array::from(order), None).ok()?;
    Some(Arc::new(ListArray::new(item, offsets, values, nulls)))
}
