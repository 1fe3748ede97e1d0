use crate::input::format::records::{Dialect, Extent, Splitter, scan};
use crate::input::source::stream::Stream;
use crate::input::{Cause, MAX_COLUMNS};
use crate::text::decode;

/// A record near the top of the input, decoded and split.
pub struct Record {
    /// Where it starts and where the next does, in the stream's pending bytes.
    pub start: usize,
    pub next: usize,
    pub lines: u64,
    pub text: String,
    pub fields: Vec<String>,
}

impl Record {
    /// Waits for the record at `start`. There is none at the end, or if it is ill-formed: that is
    /// reported when the rows before it have been written.
    pub fn at(
        stream: &mut Stream,
        start: usize,
        splitter: &mut Splitter,
    ) -> Result<Option<Self>, Cause> {
        match stream.record_at(start, splitter.dialect().quoting()) {
            Ok(extent) => extent
                .map(|extent| Self::new(stream.pending(), start, extent, splitter))
                .transpose(),
            Err(Cause::UnclosedQuote { .. } | Cause::LongRecord { .. }) => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    /// All records in `bytes`. A title may hold a stray quote, and is then one line.
    pub fn all(bytes: &[u8], dialect: Dialect) -> Result<Vec<Self>, Cause> {
        let (mut records, mut start) = (Vec::new(), 0);
        let mut splitter = Splitter::new(dialect, Splitter::ALL);
        while start < bytes.len() {
            let rest = &bytes[start..];
            let extent = scan(rest, dialect.quoting(), true).or_else(|_| scan(rest, None, true));
            let extent = extent.expect("a line has no quoting");
            if extent.length > 0 {
                records.push(Self::new(bytes, start, extent, &mut splitter)?);
            }
            start += extent.next;
        }
        Ok(records)
    }

    fn new(
        bytes: &[u8],
        start: usize,
        extent: Extent,
        splitter: &mut Splitter,
    ) -> Result<Self, Cause> {
        let record = &bytes[start..start + extent.length];
        let fields = splitter.split(record, extent.has_quotes, Splitter::ALL);
        let fields: Vec<String> = fields.texts(0).map(String::from).collect();
        if super::survey::span(&fields) > MAX_COLUMNS && splitter.dialect() != Dialect::Spaces {
            return Err(Cause::TooManyColumns);
        }
        Ok(Self {
            start,
            next: start + extent.next,
            lines: extent.lines,
            text: decode(record).into(),
            fields,
        })
    }
}
