//! Text as a CSV or TSV field.

use csv_core::{Writer, WriterBuilder};

/// Quotes fields one at a time, so that boards, words and numbers need not pass through it.
pub struct Quoting(Writer);

impl Quoting {
    pub fn new(delimiter: u8) -> Self {
        Self(WriterBuilder::new().delimiter(delimiter).build())
    }

    /// Appends `text`, with quotes if it needs them.
    pub fn push(&self, out: &mut Vec<u8>, text: &str) {
        let (bytes, quote) = (text.as_bytes(), self.0.get_quote());
        // A line that starts with `#` would be read back as a comment.
        if !self.0.should_quote(bytes) && !text.starts_with('#') {
            return out.extend_from_slice(bytes);
        }
        out.push(quote);
        let start = out.len();
        out.resize(start + 2 * bytes.len(), 0);
        let (_, _, written) = csv_core::quote(bytes, &mut out[start..], quote, quote, true);
        out.truncate(start + written);
        out.push(quote);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_csv_crate_reads_back_any_field(text in "[a#,\"\r\n é]{0,12}") {
            let mut out = Vec::new();
            Quoting::new(b',').push(&mut out, &text);
            out.extend_from_slice(b",end\n");
            let mut reader = csv::ReaderBuilder::new().has_headers(false).comment(Some(b'#')).from_reader(&out[..]);
            prop_assert_eq!(reader.records().next().unwrap().unwrap(), vec![&text, "end"]);
        }
    }
}
