//! Finds where the values of a JSON document end, by brackets and quotes alone.
//!
//! It does not parse them: the workers do, so that a bad value spoils only its own row.

use std::io::{self, BufRead};

use crate::input::byte_search::{ByteWindow, ones, positions};
use crate::input::limits::MAX_RECORD_BYTES;

/// A place in a document.
#[derive(Clone, Copy)]
pub struct Position {
    pub offset: u64,
    pub line: u64,
}

pub struct Scanner<R> {
    bytes: R,
    pub position: Position,
    /// The bracket that ends the list or object that has been entered.
    closer: u8,
}

/// An item of a list, or an entry of an object.
#[derive(Default)]
pub struct JsonItem {
    /// As JSON, and empty in a list.
    pub key: Vec<u8>,
    /// On one line. It is cut a little beyond the longest record.
    pub value: Vec<u8>,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(bytes: R, position: Position) -> Self {
        Self { bytes, position, closer: 0 }
    }

    /// The next byte that is neither white space nor a comma.
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        self.skip_while(|byte| byte.is_ascii_whitespace() || byte == b',')
    }

    /// Returns the first byte that is not skipped.
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        while let Some(&byte) = self.bytes.fill_buf()?.first() {
            if !is_skipped(byte) {
                return Ok(Some(byte));
            }
            self.position.line += u64::from(byte == b'\n');
            self.consume(1);
        }
        Ok(None)
    }

    /// Steps into the list or object that comes next, if one does.
    pub fn enter(&mut self) -> io::Result<bool> {
        self.closer = match self.peek()? {
            Some(b'[') => b']',
            Some(b'{') => b'}',
            _ => return Ok(false),
        };
        self.consume(1);
        Ok(true)
    }

    /// Reads the next item of what has been entered, and returns where its value starts.
    pub fn next_item(&mut self, item: &mut JsonItem) -> io::Result<Option<Position>> {
        match self.peek()? {
            None => return Err(self.error("it is cut short")),
            Some(byte) if byte == self.closer => {
                self.consume(1);
                return Ok(None);
            }
            Some(_) => item.key.clear(),
        }
        if self.closer == b'}' {
            self.value(&mut item.key)?;
            if !item.key.starts_with(b"\"") || self.peek()? != Some(b':') {
                return Err(self.error("expected a key and a colon"));
            }
            self.consume(1);
            self.peek()?;
        }
        let start = self.position;
        self.value(&mut item.value)?;
        // After a stray quote, as in `["a"b", "c"]`, the text between the strings would pass for items.
        match self.skip_while(|byte| byte.is_ascii_whitespace())? {
            Some(next) if next != b',' && next != self.closer => {
                Err(self.error("expected a comma"))
            }
            _ => Ok(Some(start)),
        }
    }

    /// Replaces `out` with the value that starts here.
    pub fn value(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        out.clear();
        let (start, mut state) = (self.position, ValueState::default());
        loop {
            let bytes = self.bytes.fill_buf()?;
            let (used, step) = state.scan(bytes, out);
            let passed = &bytes[..used - usize::from(step == ScanStep::OpenString)];
            self.position.line += memchr::memchr_iter(b'\n', passed).count() as u64;
            let is_at_end = bytes.is_empty();
            self.consume(used);
            out.truncate(MAX_RECORD_BYTES + 2);
            match step {
                ScanStep::OpenString => return Err(self.error("a quote is not closed")),
                ScanStep::More if !is_at_end => {}
                _ if state.depth > 0 || state.in_string => {
                    self.position = start;
                    return Err(self.error("the value that starts there is cut short"));
                }
                _ if out.is_empty() => return Err(self.error("expected a value")),
                _ => return Ok(()),
            }
        }
    }

    pub fn expect_end(&mut self) -> io::Result<()> {
        self.peek()?.map_or(Ok(()), |_| Err(self.error("more text follows its end")))
    }

    pub fn error(&self, cause: &str) -> io::Error {
        io::Error::other(format!("the JSON is damaged in line {}: {cause}", self.position.line))
    }

    fn consume(&mut self, count: usize) {
        self.bytes.consume(count);
        self.position.offset += count as u64;
    }
}

#[derive(Default)]
struct ValueState {
    depth: u64,
    in_string: bool,
    is_escaped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ScanStep {
    More,
    EndsAfter,
    EndsBefore,
    OpenString,
}

impl ValueState {
    /// Appends the value's part of `bytes` to `out`, and returns how many bytes that used.
    fn scan(&mut self, bytes: &[u8], out: &mut Vec<u8>) -> (usize, ScanStep) {
        let mut used = 0;
        loop {
            used += self.pass_run(&bytes[used..], out);
            let Some(&byte) = bytes.get(used) else { return (used, ScanStep::More) };
            match self.step(byte, out) {
                ScanStep::More => used += 1,
                ScanStep::EndsBefore => return (used, ScanStep::EndsBefore),
                end => return (used + 1, end),
            }
        }
    }

    /// Does at once what [`Self::step`] would, up to a byte that may end a string or the value, or
    /// start a string. Returns the length of that run.
    fn pass_run(&mut self, bytes: &[u8], out: &mut Vec<u8>) -> usize {
        if self.is_escaped || !self.in_string && self.depth == 0 {
            return 0;
        }
        if self.in_string {
            let length = positions(bytes, *b"\"\\\n\r").next().unwrap_or(bytes.len());
            out.extend_from_slice(&bytes[..length]);
            return length;
        }
        let mut length = bytes.len();
        for at in positions(bytes, *b"\"[]{}") {
            match bytes[at] {
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' if self.depth > 1 => self.depth -= 1,
                _ => {
                    length = at;
                    break;
                }
            }
        }
        push_without_space(&bytes[..length], out);
        length
    }

    #[inline(always)]
    fn step(&mut self, byte: u8, out: &mut Vec<u8>) -> ScanStep {
        let mut closes = false;
        match byte {
            b'\n' | b'\r' if self.in_string => return ScanStep::OpenString,
            _ if std::mem::take(&mut self.is_escaped) => {}
            b'\\' if self.in_string => self.is_escaped = true,
            b'"' => (closes, self.in_string) = (self.in_string, !self.in_string),
            _ if self.in_string => {}
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' | b',' | b':' | b'\n' | b'\r' if self.depth == 0 => {
                return ScanStep::EndsBefore;
            }
            b']' | b'}' => (closes, self.depth) = (true, self.depth - 1),
            b' ' | b'\t' | b'\n' | b'\r' => {
                if out.last().is_some_and(u8::is_ascii_alphanumeric) {
                    out.push(b' ');
                }
                return ScanStep::More;
            }
            _ => {}
        }
        out.push(byte);
        if closes && self.depth == 0 { ScanStep::EndsAfter } else { ScanStep::More }
    }
}

/// Drops white space, but for one space after a word or a number, which keeps `1 2` from being 12.
fn push_without_space(bytes: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + bytes.len(), 0);
    let (before, room) = out.split_at_mut(start);
    let mut length = 0;
    for (offset, part) in (0..).step_by(ByteWindow::LENGTH).zip(bytes.chunks(ByteWindow::LENGTH)) {
        let block = ByteWindow::at(bytes, offset);
        let spaces = block.among(*b" \t\n\r");
        // A space after another or after a comma is never kept, and most are such.
        let dropped = spaces & ((spaces | block.among(*b",")) << 1);
        for bit in ones(block.all() & !dropped) {
            if spaces >> bit & 1 == 0 {
                room[length] = part[bit];
                length += 1;
            } else if room[..length].last().or(before.last()).is_some_and(u8::is_ascii_alphanumeric)
            {
                room[length] = b' ';
                length += 1;
            }
        }
    }
    out.truncate(start + length);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn runs_come_to_the_same_as_single_steps(
            text in r#"[\[{]{0,3}([1a,: \n\t]{0,30}([\[\]{}\\]|"[a \]\\]{0,3}\n?"?)){0,12}"#,
        ) {
            let (mut state, mut stepped) = (ValueState::default(), Vec::new());
            let mut steps = text.bytes().map(|byte| state.step(byte, &mut stepped)).enumerate();
            let expected = match steps.find(|&(_, step)| step != ScanStep::More) {
                Some((at, step)) => (at + usize::from(step != ScanStep::EndsBefore), step),
                None => (text.len(), ScanStep::More),
            };
            let mut scanned = Vec::new();
            prop_assert_eq!(ValueState::default().scan(text.as_bytes(), &mut scanned), expected);
            prop_assert_eq!(scanned, stepped);
        }
    }
}
