//! Reads typed values from text, and gives `None` where anything would be lost.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

const NANOSECONDS_A_SECOND: i128 = 1_000_000_000;

/// `digits` times ten to the `exponent`, with no zeros at either end of the digits.
#[derive(PartialEq)]
struct Decimal {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        // `007` is a code, and would not be the same as the number 7.
        let is_code = whole.len() > 1 && whole.starts_with('0');
        if all.is_empty() || is_code || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let leading = all.trim_end_matches('0');
        let exponent =
            i64::from(exponent.parse::<i32>().ok()?) + whole.len() as i64 - leading.len() as i64;
        Some(match leading.trim_start_matches('0') {
            "" => Self { is_negative: false, digits: String::new(), exponent: 0 },
            digits => Self { is_negative: text.starts_with('-'), digits: digits.into(), exponent },
        })
    }
}

/// The number times ten to the `scale`, if that is whole and has at most `precision` digits.
pub fn scaled(text: &str, scale: i64, precision: u8) -> Option<String> {
    let Decimal { is_negative, digits, exponent } = Decimal::parse(text)?;
    if digits.is_empty() {
        return Some("0".into());
    }
    let zeros = usize::try_from(exponent + scale).ok()?;
    let sign = if is_negative { "-" } else { "" };
    (digits.len() + zeros <= precision.into()).then(|| [sign, &digits, &"0".repeat(zeros)].concat())
}

/// The nearest float, if it agrees with the text in every digit that the text has.
pub fn float<T: Copy + Into<f64>>(text: &str, narrow: fn(f64) -> T) -> Option<T> {
    let nearest = narrow(text.parse().ok()?);
    if !text.contains(|character: char| character.is_ascii_digit()) {
        // `NaN` and `inf`.
        return Some(nearest);
    }
    let given = Decimal::parse(text)?;
    let places = given.digits.len().saturating_sub(1).min(u8::MAX.into());
    let is_same = |shown: &str| Decimal::parse(shown).is_some_and(|shown| shown == given);
    let wide: f64 = nearest.into();
    (is_same(ryu::Buffer::new().format(wide)) || is_same(&format!("{wide:.places$e}")))
        .then_some(nearest)
}

pub fn flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "on" | "1" => Some(true),
        "false" | "f" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

pub fn uuid(text: &str) -> Option<[u8; 16]> {
    let digits = text.replace('-', "");
    let is_uuid = digits.len() == 32 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u128::from_str_radix(&digits, 16).ok().filter(|_| is_uuid).map(u128::to_be_bytes)
}

/// Nanoseconds since 1970. Without a zone a time is not the same moment as with one.
pub fn moment(text: &str, has_zone: bool) -> Option<i128> {
    let text = text.replacen(' ', "T", 1);
    let time = if has_zone {
        text.parse::<DateTime<FixedOffset>>().ok()?.to_utc()
    } else {
        let midnight = |_| text.parse::<NaiveDate>().map(NaiveDateTime::from);
        text.parse::<NaiveDateTime>().or_else(midnight).ok()?.and_utc()
    };
    Some(i128::from(time.timestamp()) * NANOSECONDS_A_SECOND + i128::from(time.nanosecond()))
}

/// Days since 1970.
pub fn days(text: &str) -> Option<i32> {
    const DAY: i128 = 86_400 * NANOSECONDS_A_SECOND;
    (moment(text, false).filter(|moment| moment % DAY == 0)? / DAY).try_into().ok()
}

/// Nanoseconds since midnight.
pub fn time_of_day(text: &str) -> Option<i128> {
    let time = text.parse::<NaiveTime>().ok()?;
    let seconds = i128::from(time.num_seconds_from_midnight());
    Some(seconds * NANOSECONDS_A_SECOND + i128::from(time.nanosecond()))
}

/// The nanoseconds in a duration such as `PT1.5S`.
pub fn duration(text: &str) -> Option<i128> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let seconds = if text == "P0D" { "0" } else { text.strip_prefix("PT")?.strip_suffix('S')? };
    Some(sign * scaled(seconds, 9, 30)?.parse::<i128>().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_scaled_only_if_no_digit_is_lost() {
        for (text, expected) in [("2.0", "200"), ("-1.5e1", "-1500"), ("0.01", "1"), ("-0.0", "0")]
        {
            assert_eq!(scaled(text, 2, 4).as_deref(), Some(expected));
        }
        for text in ["0.001", "100", "007", "1e999999999", "NaN", ".", "1_0"] {
            assert_eq!(scaled(text, 2, 4), None, "{text}");
        }
    }

    #[test]
    fn a_float_must_keep_every_digit() {
        let single = |text| float(text, |number| number as f32);
        assert_eq!([single("0.1"), single("-inf")], [Some(0.1), Some(f32::NEG_INFINITY)]);
        assert_eq!(["16777217", "0.123456789012", "1e60", "1e-60"].map(single), [None; 4]);
        assert_eq!(float("9007199254740993", |number| number), None);
    }

    #[test]
    fn times_keep_their_zone_and_their_hours() {
        assert_eq!(moment("1970-01-01 01:00:01+01:00", true), Some(NANOSECONDS_A_SECOND));
        assert_eq!(moment("1970-01-01T00:00:01Z", false), None);
        assert_eq!(moment("1970-01-01T00:00:01", true), None);
        assert_eq!([days("1969-12-31"), days("1970-01-02T12:00:00")], [Some(-1), None]);
        assert_eq!(duration("-PT1.5S"), Some(-1_500_000_000));
    }
}
