//! Columns of numbers. Their type is known only after the last row, so each is stored with a tag.

use crate::output::decimal;
use crate::rows::Value;

/// A tag, and eight bytes.
const STORED_BYTES: usize = 9;
const FLOAT_TAG: u8 = 1;

/// A longer run of digits is a board or a hash.
const LONGEST_FLOAT: usize = 40;

#[derive(Clone, Copy)]
pub enum Number {
    Flag(bool),
    Integer(i64),
    /// NaN stands for a missing value.
    Float(f64),
}

/// Each holds the values of those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NumberType {
    #[default]
    Flag,
    Integer,
    Float,
}

/// What the numbers so far need.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct NumbersSeen {
    pub number_type: NumberType,
    /// A float would round one of the integers.
    has_long_integer: bool,
}

impl Number {
    /// `None` if the value is text.
    pub fn of(value: Value) -> Option<Self> {
        match value {
            Value::Flag(flag) => Some(Self::Flag(flag)),
            Value::Number(number) => number.try_into().ok().map(Self::Integer),
            Value::Tenths(tenths) => Some(Self::Float(f64::from(tenths) / 10.0)),
            other => Self::parse(other.into_text().trim()),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        match text {
            "" | "NA" | "null" => Some(Self::Float(f64::NAN)),
            "true" | "True" | "TRUE" => Some(Self::Flag(true)),
            "false" | "False" | "FALSE" => Some(Self::Flag(false)),
            // `007` is a name, which a number would change.
            _ if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) => None,
            _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                text.parse().ok().map(Self::Integer)
            }
            _ if text.len() > LONGEST_FLOAT => None,
            _ => decimal::float(text, |float| float).map(Self::Float),
        }
    }

    pub fn is_gap(self) -> bool {
        matches!(self, Self::Float(float) if float.is_nan())
    }

    pub fn store(self, out: &mut Vec<u8>) {
        let (tag, bytes) = match self {
            Self::Flag(flag) => (0, i64::from(flag).to_le_bytes()),
            Self::Integer(integer) => (0, integer.to_le_bytes()),
            Self::Float(float) => (FLOAT_TAG, float.to_le_bytes()),
        };
        out.push(tag);
        out.extend_from_slice(&bytes);
    }
}

impl NumbersSeen {
    pub fn of(number: Number) -> Self {
        let (number_type, has_long_integer) = match number {
            Number::Flag(_) => (NumberType::Flag, false),
            Number::Integer(integer) => {
                (NumberType::Integer, integer.unsigned_abs() > 1 << f64::MANTISSA_DIGITS)
            }
            Number::Float(_) => (NumberType::Float, false),
        };
        Self { number_type, has_long_integer }
    }

    pub fn add(&mut self, number: Number) {
        self.merge(Self::of(number));
    }

    /// `None` if no type holds the numbers of both exactly.
    pub fn with(mut self, other: Self) -> Option<Self> {
        self.merge(other);
        (self.number_type != NumberType::Float || !self.has_long_integer).then_some(self)
    }

    fn merge(&mut self, other: Self) {
        self.number_type = self.number_type.max(other.number_type);
        self.has_long_integer |= other.has_long_integer;
    }
}

impl NumberType {
    /// As an array's header names it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Flag => "|b1",
            Self::Integer => "<i8",
            Self::Float => "<f8",
        }
    }

    /// Stored numbers as elements of this type.
    pub fn convert(self, stored: &[u8]) -> Vec<u8> {
        let mut out = Vec::with_capacity(stored.len());
        for &[tag, ref bytes @ ..] in stored.as_chunks::<STORED_BYTES>().0 {
            match self {
                Self::Flag => out.push(bytes[0]),
                Self::Float if tag != FLOAT_TAG => {
                    out.extend_from_slice(&(i64::from_le_bytes(*bytes) as f64).to_le_bytes());
                }
                Self::Integer | Self::Float => out.extend_from_slice(bytes),
            }
        }
        out
    }
}
