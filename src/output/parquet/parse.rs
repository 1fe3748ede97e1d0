//! Reads typed values from text, and gives `None` where anything would be lost.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use crate::output::decimal::scaled;

const NANOSECONDS_A_SECOND: i128 = 1_000_000_000;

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
    fn times_keep_their_zone_and_their_hours() {
        assert_eq!(moment("1970-01-01 01:00:01+01:00", true), Some(NANOSECONDS_A_SECOND));
        assert_eq!(moment("1970-01-01T00:00:01Z", false), None);
        assert_eq!(moment("1970-01-01T00:00:01", true), None);
        assert_eq!([days("1969-12-31"), days("1970-01-02T12:00:00")], [Some(-1), None]);
        assert_eq!(duration("-PT1.5S"), Some(-1_500_000_000));
    }
}
