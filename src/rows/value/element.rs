//! Spells one element of an Arrow column as text or JSON.

use std::borrow::Cow;
use std::fmt::Write;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type, Float16Type, Float32Type,
    Float64Type, IntervalDayTimeType, IntervalYearMonthType,
};
use arrow_array::{
    Array, downcast_dictionary_array, downcast_integer_array, downcast_temporal_array,
};
use arrow_schema::{DataType, Field, IntervalUnit, TimeUnit};

use super::Value;
use super::typed::{bytes_at, is_uuid, items};

impl<'a> Value<'a> {
    /// An element of a typed column as null, text or JSON.
    pub fn from_arrow(array: &'a dyn Array, index: usize) -> Self {
        use DataType::*;

        if array.is_null(index) {
            return Self::Null;
        }
        if let Some(bytes) = bytes_at(array, index) {
            // Bytes are a number or a hash, unless they are plainly text.
            let text = crate::message::text::decode(bytes);
            let is_text = array.data_type().is_string()
                || text.as_bytes() == bytes && !text.contains(is_binary);
            return Self::Text(if is_text { text } else { hexadecimal(bytes).into() });
        }
        let json = |text: String| Self::Json(text.into());
        match array.data_type() {
            Boolean => Self::Flag(array.as_boolean().value(index)),
            Float16 => float(array.as_primitive::<Float16Type>().value(index).to_f32()),
            Float32 => float(array.as_primitive::<Float32Type>().value(index)),
            Float64 => float(array.as_primitive::<Float64Type>().value(index)),
            Decimal32(..) => json(array.as_primitive::<Decimal32Type>().value_as_string(index)),
            Decimal64(..) => json(array.as_primitive::<Decimal64Type>().value_as_string(index)),
            Decimal128(..) => json(array.as_primitive::<Decimal128Type>().value_as_string(index)),
            Decimal256(..) => json(array.as_primitive::<Decimal256Type>().value_as_string(index)),
            Duration(unit) => duration(array.to_data().buffer::<i64>(0)[index], *unit).into(),
            Interval(IntervalUnit::YearMonth) => {
                format!("P{}M", array.as_primitive::<IntervalYearMonthType>().value(index)).into()
            }
            Interval(IntervalUnit::DayTime) => {
                let span = array.as_primitive::<IntervalDayTimeType>().value(index);
                let seconds = seconds(span.milliseconds.into(), TimeUnit::Millisecond);
                format!("P{}DT{seconds}S", span.days).into()
            }
            List(_) | LargeList(_) | FixedSizeList(..) | Map(..) | Struct(_) => {
                json(nested(array, index))
            }
            _ => downcast_integer_array!(
                array => json(array.value(index).to_string()),
                Dictionary(..) => downcast_dictionary_array!(
                    array => array
                        .key(index)
                        .map_or(Self::Null, |key| Self::from_arrow(array.values(), key)),
                    _ => Self::Null,
                ),
                _ => moment(array, index),
            ),
        }
    }
}

/// Whether a character shows that bytes which happen to be UTF-8 are no text.
fn is_binary(character: char) -> bool {
    character.is_control() && !character.is_whitespace()
}

fn hexadecimal(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(2 * bytes.len());
    for byte in bytes {
        let _ = write!(text, "{byte:02x}");
    }
    text
}

/// The usual spelling of a UUID's 16 bytes.
pub fn uuid_text(bytes: &[u8]) -> String {
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hexadecimal(&bytes[part])).join("-")
}

/// JSON has no numbers for `NaN` and `inf`, so they are text.
fn float(number: impl ryu::Float + Into<f64>) -> Value<'static> {
    let text = ryu::Buffer::new().format(number).to_owned().into();
    if number.into().is_finite() { Value::Json(text) } else { Value::Text(text) }
}

/// How many decimal places of a second a unit has.
pub fn decimal_places(unit: TimeUnit) -> u32 {
    match unit {
        TimeUnit::Second => 0,
        TimeUnit::Millisecond => 3,
        TimeUnit::Microsecond => 6,
        TimeUnit::Nanosecond => 9,
    }
}

fn seconds(count: i64, unit: TimeUnit) -> String {
    let places = decimal_places(unit) as usize;
    let digits = format!("{:0>1$}", count.unsigned_abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let fraction = fraction.trim_end_matches('0');
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{whole}{point}{fraction}", if count < 0 { "-" } else { "" })
}

fn duration(count: i64, unit: TimeUnit) -> String {
    match count {
        0 => "P0D".into(),
        1.. => format!("PT{}S", seconds(count, unit)),
        _ => format!("-PT{}S", &seconds(count, unit)[1..]),
    }
}

/// A date or a time in ISO 8601, or the number that is stored if no calendar reaches that far.
///
/// Times with a zone are in UTC. Named zones would need a table that slows every start.
fn moment(array: &dyn Array, index: usize) -> Value<'static> {
    downcast_temporal_array!(
        array => {
            let text = match array.data_type() {
                DataType::Date32 => array.value_as_date(index).map(|date| date.to_string()),
                DataType::Time32(_) | DataType::Time64(_) => {
                    array.value_as_time(index).map(|time| time.to_string())
                }
                kind => {
                    let zone = if matches!(kind, DataType::Timestamp(_, Some(_))) { "Z" } else { "" };
                    array.value_as_datetime(index).map(|time| format!("{time:?}{zone}"))
                }
            };
            text.map_or_else(|| Value::Json(array.value(index).to_string().into()), Value::from)
        }
        // Parquet has no other types that hold values.
        _ => Value::Null,
    )
}

/// A list as a JSON array, and a struct or a map as an object.
fn nested(array: &dyn Array, index: usize) -> String {
    let member = |name: &str, json: Cow<str>| format!("{}:{json}", quoted(name));
    let object = |members: Vec<String>| format!("{{{}}}", members.join(","));
    match (array.data_type(), items(array, index..index + 1)) {
        (DataType::Map(..), Some((entries, range))) => {
            let (fields, columns) = (entries.as_struct().fields(), entries.as_struct().columns());
            let entry = |at| {
                let key = field_value(&fields[0], &columns[0], at).into_text();
                member(&key, json(field_value(&fields[1], &columns[1], at)))
            };
            object(range.map(entry).collect())
        }
        (
            DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _),
            Some((values, range)),
        ) => {
            let items: Vec<_> = range.map(|at| json(field_value(item, values, at))).collect();
            format!("[{}]", items.join(","))
        }
        _ => {
            let members = array.as_struct().fields().iter().zip(array.as_struct().columns());
            let members = members.map(|(field, column)| {
                member(field.name(), json(field_value(field, column, index)))
            });
            object(members.collect())
        }
    }
}

fn field_value<'a>(field: &Field, array: &'a dyn Array, index: usize) -> Value<'a> {
    match bytes_at(array, index) {
        Some(bytes) if is_uuid(field) => uuid_text(bytes).into(),
        _ => Value::from_arrow(array, index),
    }
}

fn json(value: Value<'_>) -> Cow<'_, str> {
    match value {
        Value::Null => "null".into(),
        Value::Text(text) => quoted(&text).into(),
        other => other.into_text(),
    }
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("any text is a JSON string")
}
