//! Text as a CSV or TSV field, which the `csv` crate writes.

use std::cell::RefCell;
use std::io::{self, Write};

/// Takes fields one at a time, so that boards, words and numbers need not pass through it.
pub struct Quoting(csv::Writer<Written>);

/// A `csv::Writer` gives only shared access to what it writes to.
#[derive(Default)]
struct Written(RefCell<Vec<u8>>);

impl Quoting {
    pub fn new(delimiter: u8) -> Self {
        // Without quotes, a line that starts with `#` would be read back as a comment.
        let mut builder = csv::WriterBuilder::new();
        Self(builder.delimiter(delimiter).comment(Some(b'#')).from_writer(Written::default()))
    }

    /// Appends `field`, with quotes if it needs them.
    pub fn push(&mut self, out: &mut Vec<u8>, field: &[u8]) {
        if field.is_empty() {
            return;
        }
        self.0.write_record([field]).and_then(|()| Ok(self.0.flush()?)).expect("memory takes all");
        out.append(&mut self.0.get_ref().0.borrow_mut());
        // That was a record of one field, and this is its line end.
        out.pop();
    }
}

impl Write for Written {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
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
            Quoting::new(b',').push(&mut out, text.as_bytes());
            out.extend_from_slice(b",end\n");
            let mut reader = csv::ReaderBuilder::new().has_headers(false).comment(Some(b'#')).from_reader(&out[..]);
            prop_assert_eq!(reader.records().next().unwrap().unwrap(), vec![&text, "end"]);
        }
    }
}
