//! Fits a later file's column to the type that the first file gave it, without changing a value.
//!
//! Single values go by way of their text, so one rule serves every pair of types: the text must
//! spell a value of the new type exactly.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{
    Array, ArrayRef, BinaryViewArray, BooleanArray, FixedSizeBinaryArray, ListArray, MapArray,
    PrimitiveArray, StringViewArray, StructArray, downcast_integer, new_null_array,
};
use arrow_schema::{ArrowError, DataType, Field, Fields, TimeUnit};

use super::parse;
use crate::message::text::{excerpt, printable};
use crate::output::decimal;
use crate::rows::value::typed::{bytes_at, held_field, held_type, is_uuid};
use crate::rows::value::{Value, decimal_places};

/// What does not fit, such as "`1.9`".
pub struct Misfit(pub String);

impl Misfit {
    fn of(array: &dyn Array, index: usize) -> Self {
        let text = Value::from_arrow(array, index).into_text();
        Self(format!("`{}`", printable(&excerpt(&text, 40))))
    }

    fn of_first_value(array: &dyn Array) -> Self {
        Self::of(array, (0..array.len()).find(|&index| array.is_valid(index)).unwrap_or(0))
    }
}

/// Putting a nested array together fails only for a null where the first file allows none.
impl From<ArrowError> for Misfit {
    fn from(_: ArrowError) -> Self {
        Self("a null or a missing field".into())
    }
}

/// The values of `array` in the [held type](held_type) of `declared`.
pub fn convert(array: &ArrayRef, declared: &Field) -> Result<ArrayRef, Misfit> {
    use DataType::*;

    let held = held_type(declared.data_type());
    if array.logical_null_count() == array.len() {
        return Ok(new_null_array(&held, array.len()));
    }
    match (array.data_type(), declared.data_type()) {
        (List(_), FixedSizeList(item, length)) => {
            let list = array.as_list::<i32>();
            match (0..list.len()).find(|&at| list.is_valid(at) && list.value_length(at) != *length)
            {
                Some(index) => Err(Misfit::of(array, index)),
                None => lists(list, item),
            }
        }
        (List(_), List(item) | LargeList(item) | ListView(item) | LargeListView(item)) => {
            lists(array.as_list(), item)
        }
        (Struct(_), Struct(fields)) => Ok(Arc::new(structs(array.as_struct(), fields)?)),
        (Map(..), Map(entries, is_sorted)) => maps(array.as_map(), entries, *is_sorted),
        _ if declared.extension_type_name() == Some("arrow.json") => {
            let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
            let texts = parsed(array, |text| is_json(text).then(|| text.to_owned()))?;
            Ok(Arc::new(StringViewArray::from_iter(texts)))
        }
        (kind, _) if *kind == held => Ok(Arc::clone(array)),
        _ if is_uuid(declared) && array.data_type().is_string() => {
            fixed_binaries(parsed(array, parse::uuid)?, 16)
        }
        _ => single_values(array, &held),
    }
}

fn lists(list: &ListArray, item: &Field) -> Result<ArrayRef, Misfit> {
    let (values, nulls) = (convert(list.values(), item)?, list.nulls().cloned());
    Ok(Arc::new(ListArray::try_new(
        held_field(item).into(),
        list.offsets().clone(),
        values,
        nulls,
    )?))
}

fn structs(array: &StructArray, fields: &Fields) -> Result<StructArray, Misfit> {
    if let Some(extra) = array.fields().iter().find(|field| fields.find(field.name()).is_none()) {
        return Err(Misfit(format!("the field `{}`", printable(extra.name()))));
    }
    let column = |(index, field): (usize, &Arc<Field>)| {
        // Names may repeat, so the field in the same place comes first.
        let in_place = array.fields().get(index).filter(|it| it.name() == field.name());
        match in_place.map(|_| array.column(index)).or(array.column_by_name(field.name())) {
            Some(column) => convert(column, field),
            None => Ok(new_null_array(&held_type(field.data_type()), array.len())),
        }
    };
    let columns = fields.iter().enumerate().map(column).collect::<Result<_, _>>()?;
    let fields = fields.iter().map(|field| held_field(field)).collect();
    Ok(StructArray::try_new(fields, columns, array.nulls().cloned())?)
}

/// Writers differ in what they call keys and values, so those go by their places.
fn maps(map: &MapArray, entries: &Field, is_sorted: bool) -> Result<ArrayRef, Misfit> {
    let DataType::Struct(fields) = entries.data_type() else {
        return Err(Misfit::of_first_value(map));
    };
    let columns = map.entries().columns().iter().zip(fields);
    let columns =
        columns.map(|(column, field)| convert(column, field)).collect::<Result<_, _>>()?;
    let pairs =
        StructArray::try_new(fields.iter().map(|it| held_field(it)).collect(), columns, None)?;
    let (field, nulls) = (held_field(entries).into(), map.nulls().cloned());
    Ok(Arc::new(MapArray::try_new(field, map.offsets().clone(), pairs, nulls, is_sorted)?))
}

fn single_values(array: &ArrayRef, kind: &DataType) -> Result<ArrayRef, Misfit> {
    use DataType::*;
    type Half = <Float16Type as ArrowPrimitiveType>::Native;

    let bytes = |index| match (bytes_at(array, index), Value::from_arrow(array, index)) {
        (Some(bytes), _) => Some(bytes.to_vec()),
        (_, Value::Null) => None,
        (_, value) => Some(value.into_text().into_owned().into_bytes()),
    };
    let all_bytes = || (0..array.len()).map(bytes);
    macro_rules! integers {
        ($type:ty) => {
            primitives::<$type>(array, kind, |text| decimal::scaled(text, 0, u8::MAX)?.parse().ok())
        };
    }
    macro_rules! decimals {
        ($type:ty, $precision:expr, $scale:expr) => {
            primitives::<$type>(array, kind, |text| {
                decimal::scaled(text, (*$scale).into(), *$precision)?.parse().ok()
            })
        };
    }
    match kind {
        Utf8View => {
            let text = |(index, bytes): (usize, Option<Vec<u8>>)| {
                bytes.map(String::from_utf8).transpose().map_err(|_| Misfit::of(array, index))
            };
            Ok(Arc::new(all_bytes().enumerate().map(text).collect::<Result<StringViewArray, _>>()?))
        }
        BinaryView => Ok(Arc::new(BinaryViewArray::from_iter(all_bytes()))),
        FixedSizeBinary(length) => {
            match all_bytes().position(|it| it.is_some_and(|it| it.len() != *length as usize)) {
                Some(index) => Err(Misfit::of(array, index)),
                None => fixed_binaries(all_bytes().collect(), *length),
            }
        }
        Boolean => Ok(Arc::new(BooleanArray::from(parsed(array, parse::flag)?))),
        Float16 => primitives::<Float16Type>(array, kind, |it| decimal::float(it, Half::from_f64)),
        Float32 => primitives::<Float32Type>(array, kind, |it| decimal::float(it, |it| it as f32)),
        Float64 => primitives::<Float64Type>(array, kind, |it| decimal::float(it, |it| it)),
        Decimal32(precision, scale) => decimals!(Decimal32Type, precision, scale),
        Decimal64(precision, scale) => decimals!(Decimal64Type, precision, scale),
        Decimal128(precision, scale) => decimals!(Decimal128Type, precision, scale),
        Decimal256(precision, scale) => decimals!(Decimal256Type, precision, scale),
        Date32 => primitives::<Date32Type>(array, kind, parse::days),
        Time32(unit) => counts::<Int32Type>(array, kind, *unit, parse::time_of_day),
        Time64(unit) => counts::<Int64Type>(array, kind, *unit, parse::time_of_day),
        Duration(unit) => counts::<Int64Type>(array, kind, *unit, parse::duration),
        Date64 => {
            counts::<Int64Type>(array, kind, TimeUnit::Millisecond, |it| parse::moment(it, false))
        }
        Timestamp(unit, zone) => {
            counts::<Int64Type>(array, kind, *unit, |text| parse::moment(text, zone.is_some()))
        }
        _ => downcast_integer! {
            kind => (integers),
            _ => parsed(array, |_| None::<()>).map(|nulls| new_null_array(kind, nulls.len())),
        },
    }
}

/// Each value as `parse` reads its text. Empty text is a null, as it is in CSV.
fn parsed<T>(
    array: &dyn Array,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Vec<Option<T>>, Misfit> {
    let value = |index| match Value::from_arrow(array, index).into_text() {
        text if text.is_empty() => Ok(None),
        text => parse(&text).map(Some).ok_or_else(|| Misfit::of(array, index)),
    };
    (0..array.len()).map(value).collect()
}

fn primitives<T: ArrowPrimitiveType>(
    array: &dyn Array,
    kind: &DataType,
    parse: impl Fn(&str) -> Option<T::Native>,
) -> Result<ArrayRef, Misfit> {
    let values: PrimitiveArray<T> = parsed(array, parse)?.into_iter().collect();
    let data = values.into_data().into_builder().data_type(kind.clone()).build();
    Ok(arrow_array::make_array(data.expect("the type is stored as these numbers")))
}

/// Times as whole numbers of `unit`.
fn counts<T: ArrowPrimitiveType<Native: TryFrom<i128>>>(
    array: &dyn Array,
    kind: &DataType,
    unit: TimeUnit,
    nanoseconds: impl Fn(&str) -> Option<i128>,
) -> Result<ArrayRef, Misfit> {
    let step = 10_i128.pow(9 - decimal_places(unit));
    primitives::<T>(array, kind, |text| {
        (nanoseconds(text).filter(|count| count % step == 0)? / step).try_into().ok()
    })
}

fn fixed_binaries(values: Vec<Option<impl AsRef<[u8]>>>, length: i32) -> Result<ArrayRef, Misfit> {
    Ok(Arc::new(FixedSizeBinaryArray::try_from_sparse_iter_with_size(values.into_iter(), length)?))
}
