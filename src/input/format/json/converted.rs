//! Lets a format that is not made of lines pass for one that is, so that it shares their readers.

use std::io::{self, Read};

/// The lines that `write_next` makes. It appends some, and returns whether more may follow.
pub fn converted<'a>(
    write_next: impl FnMut(&mut Vec<u8>) -> io::Result<bool> + 'a,
) -> Box<dyn Read + 'a> {
    Box::new(ConvertedLines { write_next, lines: Vec::new(), taken: 0, end: None })
}

struct ConvertedLines<F> {
    write_next: F,
    lines: Vec<u8>,
    taken: usize,
    /// How it ended. That is told only after all lines before it have been read.
    end: Option<io::Result<()>>,
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<bool>> Read for ConvertedLines<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.lines.drain(..std::mem::take(&mut self.taken));
        while self.lines.len() < buffer.len() && self.end.is_none() {
            let whole_lines = self.lines.len();
            match (self.write_next)(&mut self.lines) {
                Ok(true) => {}
                end => {
                    self.lines.truncate(whole_lines);
                    self.end = Some(end.map(drop));
                }
            }
        }
        if self.lines.is_empty() {
            return self.end.replace(Ok(())).unwrap_or(Ok(())).map(|()| 0);
        }
        self.taken = self.lines.as_slice().read(buffer)?;
        Ok(self.taken)
    }
}
