//! One cell of a table, on its way from the input or a job to the output.

use std::borrow::Cow;

use crate::board::{CELLS, Cells, spell};

pub enum Value<'a> {
    Null,
    /// A word of our own, which needs no escaping.
    Word(&'static str),
    /// A board in `0-9` and `.`.
    Spelled(&'a [u8; CELLS]),
    /// A board, and the character for its blanks.
    Board(&'a Cells, u8),
    Number(u64),
    Flag(bool),
    /// Text that may have come from a user, and so may hold anything.
    Text(Cow<'a, str>),
    /// A JSON value other than a string or null, as the input wrote it.
    Json(Cow<'a, str>),
    /// An element of a typed column.
    #[cfg(feature = "parquet")]
    Arrow(&'a arrow_array::ArrayRef, usize),
}

impl<'a> Value<'a> {
    /// The value as a CSV field would hold it, before quoting.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Null => "".into(),
            Self::Word(word) => word.into(),
            Self::Spelled(text) => String::from_utf8_lossy(text),
            Self::Board(cells, blank) => spell(cells, blank).map(char::from).into_iter().collect(),
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => if flag { "true" } else { "false" }.into(),
            Self::Text(text) | Self::Json(text) => text,
            #[cfg(feature = "parquet")]
            Self::Arrow(array, index) => Self::from_arrow(array, index).into_text(),
        }
    }

    /// An element of a typed column as null, text or JSON.
    #[cfg(feature = "parquet")]
    pub fn from_arrow(array: &'a dyn arrow_array::Array, index: usize) -> Self {
        use arrow_array::cast::AsArray;
        use arrow_cast::display::{ArrayFormatter, FormatOptions};
        use arrow_schema::DataType;

        match array.data_type() {
            DataType::Null => Self::Null,
            _ if array.is_null(index) => Self::Null,
            DataType::Utf8 => Self::Text(array.as_string::<i32>().value(index).into()),
            DataType::Binary => {
                Self::Text(crate::text::decode(array.as_binary::<i32>().value(index)))
            }
            DataType::Dictionary(..) => {
                let dictionary = arrow_array::Array::slice(array, index, 1);
                let key = dictionary.as_any_dictionary().normalized_keys()[0];
                Self::from_arrow(array.as_any_dictionary().values(), key)
            }
            kind if in_utc(kind) != *kind => {
                let one = arrow_cast::cast(&array.slice(index, 1), &in_utc(kind));
                let text = one.map(|one| Value::from_arrow(&one, 0).into_text().into_owned());
                text.unwrap_or_else(|error| error.to_string()).into()
            }
            kind => {
                let options = FormatOptions::new().with_null("null");
                let formatter = ArrayFormatter::try_new(array, &options);
                let text = formatter.map_or_else(|e| e.to_string(), |f| f.value(index).to_string());
                let typed = kind.is_numeric() || kind.is_nested() || *kind == DataType::Boolean;
                if typed && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok() {
                    Self::Json(text.into())
                } else {
                    Self::Text(text.into())
                }
            }
        }
    }
}

/// The type with its times in UTC. Named zones would need a table that slows every start.
#[cfg(feature = "parquet")]
fn in_utc(kind: &arrow_schema::DataType) -> arrow_schema::DataType {
    use arrow_schema::{DataType, FieldRef};

    let inner = |field: &FieldRef| {
        FieldRef::new((**field).clone().with_data_type(in_utc(field.data_type())))
    };
    match kind {
        DataType::Timestamp(unit, Some(_)) => DataType::Timestamp(*unit, Some("+00:00".into())),
        DataType::List(item) => DataType::List(inner(item)),
        DataType::LargeList(item) => DataType::LargeList(inner(item)),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(inner).collect()),
        other => other.clone(),
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl From<u64> for Value<'_> {
    #[inline]
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value<'_> {
    #[inline]
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a crate::Solution> for Value<'a> {
    #[inline]
    fn from(solution: &'a crate::Solution) -> Self {
        Self::Board(solution.digits(), b'0')
    }
}
