//! Numbers as people read them.

use crate::message::text::grouped;

/// A number with three significant digits, or with all of a longer whole part.
pub fn rounded(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        ..0.9995 => format!("{number:.3}"),
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        _ => grouped(number.round() as u64),
    }
}

/// Such as `4.76 M`.
pub fn scaled(number: f64) -> String {
    match number {
        ..9_999.5 => rounded(number),
        ..999_500.0 => format!("{} k", rounded(number / 1e3)),
        _ => format!("{} M", rounded(number / 1e6)),
    }
}

/// The unit that suits a time, and its length in nanoseconds.
pub fn time_unit(nanoseconds: f64) -> (&'static str, f64) {
    match nanoseconds {
        ..999.5 => ("ns", 1.0),
        ..999.5e3 => ("µs", 1e3),
        ..999.5e6 => ("ms", 1e6),
        _ => ("s", 1e9),
    }
}

/// Such as `1.25 µs`.
pub fn time(nanoseconds: f64) -> String {
    let (unit, length) = time_unit(nanoseconds);
    format!("{} {unit}", rounded(nanoseconds / length))
}

/// A round time such as `20 µs`, for the edge of a bin or a mark on an axis.
pub fn round_time(nanoseconds: f64) -> String {
    let (unit, length) = time_unit(nanoseconds);
    format!("{} {unit}", (nanoseconds / length * 100.0).round() / 100.0)
}

/// A share that shows 0% or 100% only if it is exactly that.
pub fn percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if whole == 0 => "-".into(),
        _ if part == 0 => "0%".into(),
        _ if part == whole => "100%".into(),
        ..0.01 => "<0.01%".into(),
        99.99.. => ">99.99%".into(),
        share => format!("{share:.2}%"),
    }
}
