//! Where records end. Text is cut there, so that each worker can split its own records into fields.

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::input::error::InputErrorKind;
use crate::input::limits::MAX_RECORD_BYTES;

/// What separates fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// One character, with CSV's quoting.
    Delimited(u8),
    /// Runs of spaces and tabs. No field spans lines.
    Spaces,
}

impl Dialect {
    /// The byte after which a quote may open a field that spans lines.
    pub fn quoting(self) -> Option<u8> {
        match self {
            Self::Delimited(delimiter) => Some(delimiter),
            Self::Spaces => None,
        }
    }
}

/// The size of the first record in some bytes.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Without the line end.
    pub length: usize,
    /// With the line end.
    pub next: usize,
    pub lines: u64,
    pub has_quotes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Line,
    Quote,
    /// A field spans lines up to a quote that does not end it, so its opening quote was a stray one.
    StrayQuote,
}

/// Like [`scan`], within the limit. `None` if there is no record, or it takes more bytes to tell.
pub fn next_record(
    bytes: &[u8],
    quoting: Option<u8>,
    complete: bool,
    line: impl FnOnce() -> u64,
) -> Result<Option<Extent>, InputErrorKind> {
    // Looking no further than the limit makes the verdict independent of what has arrived.
    let within = &bytes[..bytes.len().min(MAX_RECORD_BYTES + 2)];
    let complete = complete || within.len() == MAX_RECORD_BYTES + 2;
    match scan(within, quoting, complete) {
        Ok(extent) if extent.length <= MAX_RECORD_BYTES => Ok((extent.next > 0).then_some(extent)),
        Ok(_) => Err(InputErrorKind::LongRecord { line: line() }),
        Err(Unfinished::Line | Unfinished::Quote) if !complete => Ok(None),
        Err(_) => Err(InputErrorKind::UnclosedQuote { line: line() }),
    }
}

/// Finds the end of the record that starts `bytes`. If `complete`, no more bytes will follow.
#[inline]
pub fn scan(bytes: &[u8], quoting: Option<u8>, complete: bool) -> Result<Extent, Unfinished> {
    // A comment is one line, whatever it quotes. `#12` is an id.
    let is_comment = matches!(bytes, [b'#', next, ..] if !next.is_ascii_digit());
    let quoting = quoting.filter(|_| !is_comment);
    let (mut at, mut lines, mut has_quotes) = (0, 1, false);
    loop {
        let Some(offset) = memchr3(b'\n', b'\r', b'"', &bytes[at..]) else {
            let whole = Extent { length: bytes.len(), next: bytes.len(), lines, has_quotes };
            return if complete { Ok(whole) } else { Err(Unfinished::Line) };
        };
        at += offset;
        if bytes[at] != b'"' {
            let next = at + 1 + usize::from(bytes[at..].starts_with(b"\r\n"));
            return Ok(Extent { length: at, next, lines, has_quotes });
        }
        has_quotes = true;
        match quoting.filter(|&delimiter| at == 0 || bytes[at - 1] == delimiter) {
            Some(delimiter) => {
                let field =
                    &bytes[at..at + quoted_length(&bytes[at..]).ok_or(Unfinished::Quote)?];
                at += field.len();
                if memchr2(b'\n', b'\r', field).is_some() {
                    if bytes.get(at).is_some_and(|next| ![delimiter, b'\n', b'\r'].contains(next)) {
                        return Err(Unfinished::StrayQuote);
                    }
                    lines += count_line_ends(field);
                }
            }
            None => at += 1,
        }
    }
}

/// The length, with both quotes, of the quoted text that starts `bytes`.
pub fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr(b'"', &bytes[at..])? + 1;
        if bytes.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}

/// Counts LF, CRLF and CR.
pub fn count_line_ends(bytes: &[u8]) -> u64 {
    let Some(last) = bytes.last().filter(|_| memchr(b'\r', bytes).is_some()) else {
        return memchr_iter(b'\n', bytes).count() as u64;
    };
    let ends_line = |byte, next| (byte == b'\n') | (byte == b'\r') & (next != b'\n');
    // Blocks short enough to be summed in bytes let the loop vectorise.
    let blocks = bytes.chunks(224).zip(bytes[1..].chunks(224));
    let in_block = |(block, next): (&[u8], &[u8])| {
        block.iter().zip(next).map(|(&byte, &next)| u8::from(ends_line(byte, next))).sum::<u8>()
    };
    blocks.map(in_block).map(u64::from).sum::<u64>() + u64::from(ends_line(*last, 0))
}
