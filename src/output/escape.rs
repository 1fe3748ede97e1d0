//! Keeping text from the input as text, whatever opens the output.

use crate::input;

/// Whether a spreadsheet would evaluate `text`. A plain number or a puzzle can do no harm.
pub fn is_formula(text: &str) -> bool {
    let is_number = || text.trim().parse::<f64>().is_ok_and(f64::is_finite);
    let is_puzzle = || text.len() == 81 && input::board(text, false).is_ok();
    let is_marked =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    is_marked && !is_number() && !is_puzzle()
}

/// Appends a CSV field, with quotes if it needs them.
pub fn push_field(out: &mut Vec<u8>, prefix: &str, text: &str, delimiter: u8) {
    let is_special = |byte| matches!(byte, b'"' | b'\n' | b'\r') | (byte == delimiter);
    // A line that starts with `#` would be read back as a comment.
    if !text.bytes().fold(text.starts_with('#'), |any, byte| any | is_special(byte)) {
        out.extend_from_slice(prefix.as_bytes());
        return out.extend_from_slice(text.as_bytes());
    }
    out.push(b'"');
    out.extend_from_slice(prefix.as_bytes());
    for part in text.split_inclusive('"') {
        out.extend_from_slice(part.as_bytes());
        out.extend(part.ends_with('"').then_some(b'"'));
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn formulas_are_told_from_numbers_and_puzzles() {
        for formula in ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "\t=1", " =1", "-inf"] {
            assert!(is_formula(formula), "{formula:?}");
        }
        for harmless in ["-12", "+1.5e3", "a=b", "", &format!("--3{}", "-".repeat(78))] {
            assert!(!is_formula(harmless), "{harmless:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_csv_crate_reads_back_any_field(text in "[a#,\"\r\n é]{0,12}") {
            let mut out = Vec::new();
            push_field(&mut out, "", &text, b',');
            out.extend_from_slice(b",end\n");
            let mut reader = csv::ReaderBuilder::new().has_headers(false).comment(Some(b'#')).from_reader(&out[..]);
            prop_assert_eq!(reader.records().next().unwrap().unwrap(), vec![&text, "end"]);
        }
    }
}
