//! A copy of a stream that can be read at several places at once, for data that is stored by column.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use tempfile::SpooledTempFile;

use crate::input::error::InputErrorKind;

/// A longer copy goes to a temporary file.
const BYTES_IN_MEMORY: usize = 1 << 20;

pub struct Spool {
    copy: Rc<RefCell<SpooledTempFile>>,
    position: u64,
}

impl Spool {
    pub fn new(bytes: impl Read) -> Result<Self, InputErrorKind> {
        let mut file = SpooledTempFile::new(BYTES_IN_MEMORY);
        copy(bytes, &mut file)?;
        Ok(Self { copy: Rc::new(RefCell::new(file)), position: 0 })
    }

    pub fn read_from(&self, position: u64) -> BufReader<Self> {
        BufReader::new(Self { copy: Rc::clone(&self.copy), position })
    }
}

/// Unlike `io::copy`, this tells a damaged input from a full disk.
pub fn copy(mut bytes: impl Read, file: &mut impl Write) -> Result<(), InputErrorKind> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match bytes.read(&mut buffer)? {
            0 => return Ok(()),
            count => file.write_all(&buffer[..count]).map_err(InputErrorKind::Spool)?,
        }
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut copy = self.copy.borrow_mut();
        copy.seek(SeekFrom::Start(self.position))?;
        let count = copy.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}
