//! The shapes and sizes of Arrow columns.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, UInt64Array, make_array};
use arrow_schema::{DataType, Field};

/// The type in which values are held between reading and writing: one for each kind of value.
///
/// Text is held as views, so that a value that repeats is not copied for each row. There are no
/// dictionaries, whose keys would have to be merged across row groups and files.
pub fn held_type(declared: &DataType) -> DataType {
    use DataType::*;

    map_type(declared, &mut |kind| match kind {
        Utf8 | LargeUtf8 => Utf8View,
        Binary | LargeBinary => BinaryView,
        Dictionary(_, values) => held_type(&values),
        LargeList(item) | FixedSizeList(item, _) | ListView(item) | LargeListView(item) => {
            List(item)
        }
        other => other,
    })
}

pub fn held_field(declared: &Field) -> Field {
    declared.clone().with_data_type(held_type(declared.data_type()))
}

/// Applies `change` to every type within `kind`, in order, and then to `kind` itself.
pub fn map_type(kind: &DataType, change: &mut dyn FnMut(DataType) -> DataType) -> DataType {
    use DataType::*;

    let mut inner = |field: &Arc<Field>| {
        Arc::new(Field::clone(field).with_data_type(map_type(field.data_type(), change)))
    };
    let kind = match kind {
        List(item) => List(inner(item)),
        LargeList(item) => LargeList(inner(item)),
        ListView(item) => ListView(inner(item)),
        LargeListView(item) => LargeListView(inner(item)),
        FixedSizeList(item, length) => FixedSizeList(inner(item), *length),
        Map(entries, is_sorted) => Map(inner(entries), *is_sorted),
        Struct(fields) => Struct(fields.iter().map(inner).collect()),
        other => other.clone(),
    };
    change(kind)
}

/// These elements of an array of a [held type](held_type), in memory of their own.
pub fn copy_of_elements(array: &ArrayRef, indices: &[usize]) -> ArrayRef {
    let indices = UInt64Array::from_iter_values(indices.iter().map(|&index| index as u64));
    let taken = arrow_select::take::take(array, &indices, None);
    with_own_text(taken.expect("distinct elements take no more room than the whole"))
}

/// A view keeps alive all the text that it was read with.
fn with_own_text(array: ArrayRef) -> ArrayRef {
    match array.data_type() {
        DataType::Utf8View => Arc::new(array.as_string_view().gc()),
        DataType::BinaryView => Arc::new(array.as_binary_view().gc()),
        _ => {
            let data = array.to_data();
            let children = data.child_data().iter().cloned().map(make_array);
            let children = children.map(|child| with_own_text(child).to_data()).collect();
            make_array(
                data.into_builder().child_data(children).build().expect("the shapes are the same"),
            )
        }
    }
}

pub fn is_uuid(field: &Field) -> bool {
    field.extension_type_name() == Some("arrow.uuid")
        && *field.data_type() == DataType::FixedSizeBinary(16)
}

/// The bytes of an element of any type of text or binary, unless it is null.
#[inline]
pub fn bytes_at(array: &dyn Array, index: usize) -> Option<&[u8]> {
    let bytes = match array.data_type() {
        DataType::Utf8View => array.as_string_view().value(index).as_bytes(),
        DataType::Utf8 => array.as_string::<i32>().value(index).as_bytes(),
        DataType::LargeUtf8 => array.as_string::<i64>().value(index).as_bytes(),
        DataType::BinaryView => array.as_binary_view().value(index),
        DataType::Binary => array.as_binary::<i32>().value(index),
        DataType::LargeBinary => array.as_binary::<i64>().value(index),
        DataType::FixedSizeBinary(_) => array.as_fixed_size_binary().value(index),
        _ => return None,
    };
    array.is_valid(index).then_some(bytes)
}

/// The array below a list or a map, and the part of it that belongs to `rows`.
#[inline]
pub fn items(array: &dyn Array, rows: Range<usize>) -> Option<(&dyn Array, Range<usize>)> {
    let Range { start, end } = rows;
    Some(match array.data_type() {
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            (list.values(), list.offsets()[start] as usize..list.offsets()[end] as usize)
        }
        DataType::LargeList(_) => {
            let list = array.as_list::<i64>();
            (list.values(), list.offsets()[start] as usize..list.offsets()[end] as usize)
        }
        DataType::FixedSizeList(_, length) => {
            (array.as_fixed_size_list().values(), start * *length as usize..end * *length as usize)
        }
        DataType::Map(..) => {
            let map = array.as_map();
            (map.entries(), map.offsets()[start] as usize..map.offsets()[end] as usize)
        }
        _ => return None,
    })
}

/// The least that a value takes as text: a character and a separator.
pub const LEAST_VALUE_BYTES: usize = 2;

/// About the least that `rows` of an array of a [held type](held_type) would take as text.
pub fn text_bytes(array: &dyn Array, rows: Range<usize>) -> usize {
    // The low 32 bits of a view are its length.
    let lengths = |views: &[u128]| views.iter().map(|&view| view as u32 as usize).sum();
    match array.data_type() {
        DataType::Utf8View => lengths(&array.as_string_view().views()[rows]),
        DataType::BinaryView => lengths(&array.as_binary_view().views()[rows]),
        DataType::FixedSizeBinary(length) => rows.len() * *length as usize,
        DataType::Struct(_) => {
            array.as_struct().columns().iter().map(|field| text_bytes(field, rows.clone())).sum()
        }
        _ => match items(array, rows.clone()) {
            Some((values, items)) => text_bytes(values, items.clone()).max(items.len()),
            None => rows.len() * LEAST_VALUE_BYTES,
        },
    }
}
