//! Byte buffers that go back to where they came from, since fresh memory costs page faults.

use std::ops::{Deref, DerefMut};

use crossbeam_channel::{Receiver, Sender, unbounded};

/// It never holds more buffers than were in use at one time.
#[derive(Clone)]
pub struct BufferPool {
    returns: Sender<Vec<u8>>,
    spare: Receiver<Vec<u8>>,
}

impl Default for BufferPool {
    fn default() -> Self {
        let (returns, spare) = unbounded();
        Self { returns, spare }
    }
}

impl BufferPool {
    /// A buffer that still holds whatever it held last.
    pub fn take(&self) -> Buffer {
        Buffer { bytes: self.spare.try_recv().unwrap_or_default(), home: self.returns.clone() }
    }

    pub fn take_empty(&self) -> Buffer {
        let mut buffer = self.take();
        buffer.clear();
        buffer
    }
}

pub struct Buffer {
    bytes: Vec<u8>,
    home: Sender<Vec<u8>>,
}

impl Deref for Buffer {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.bytes
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let _ = self.home.send(std::mem::take(&mut self.bytes));
    }
}
