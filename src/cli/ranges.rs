//! Ranges of clues and of ratings, as flags take them.

use std::ops::RangeInclusive;

use super::flags::rating;
use crate::rating::Rating;

/// `24`, `22..25`, `..23` or `30..`.
pub fn clues(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = ends(text);
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let ends = end(fewest, 0).zip(end(most, usize::MAX)).filter(|(fewest, most)| fewest <= most);
    ends.map(|(fewest, most)| fewest..=most)
        .ok_or_else(|| "expected a number, or a rising range such as 22..25".into())
}

/// `7.2`, `2.6..4.4`, `..3` or `8..`.
pub fn ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { rating(text) };
    let (least, most) = ends(text);
    let range = end(least, Rating::NONE)?..=end(most, Rating::MAX)?;
    Some(range)
        .filter(|it| !it.is_empty())
        .ok_or_else(|| "expected a rising range such as 2.6..4.4".into())
}

fn ends(range: &str) -> (&str, &str) {
    range.split_once("..=").or(range.split_once("..")).unwrap_or((range, range))
}
