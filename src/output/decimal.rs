//! Reads numbers from text, and gives `None` where a digit would be lost.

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
#[cfg(feature = "parquet")]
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
    (is_same(&format!("{wide:e}")) || is_same(&format!("{wide:.places$e}"))).then_some(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(feature = "parquet")]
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
}
