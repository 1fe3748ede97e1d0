//! Finds where the values of a JSON document end, by brackets and quotes alone.
//!
//! It does not parse them: the workers do, so that a bad value spoils only its own row.

use std::io::{self, BufRead};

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
        // After a stray quote, the text between the strings would pass for items.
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
            let (mut used, mut step) = (0, ScanStep::More);
            while step == ScanStep::More && used < bytes.len() {
                step = state.step(bytes[used], out);
                self.position.line += u64::from(bytes[used] == b'\n' && step == ScanStep::More);
                used += usize::from(step != ScanStep::EndsBefore);
            }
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum ScanStep {
    More,
    EndsAfter,
    EndsBefore,
    OpenString,
}

impl ValueState {
    #[inline]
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
