//! A byte for each cell of a board or a row. Up to 9x9 it needs no allocation.

use std::ops::{Deref, DerefMut};

use crate::board::CELLS;

#[derive(Clone, Debug)]
pub enum CellBuffer {
    Short { bytes: [u8; CELLS], length: u8 },
    Long(Box<[u8]>),
}

impl CellBuffer {
    #[inline]
    pub fn filled(byte: u8, length: usize) -> Self {
        match length {
            ..=CELLS => Self::Short { bytes: [byte; CELLS], length: length as u8 },
            _ => Self::Long(vec![byte; length].into()),
        }
    }
}

impl From<&[u8]> for CellBuffer {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        let mut buffer = Self::filled(0, bytes.len());
        buffer.copy_from_slice(bytes);
        buffer
    }
}

impl Deref for CellBuffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Short { bytes, length } => &bytes[..usize::from(*length)],
            Self::Long(bytes) => bytes,
        }
    }
}

impl DerefMut for CellBuffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Short { bytes, length } => &mut bytes[..usize::from(*length)],
            Self::Long(bytes) => bytes,
        }
    }
}

impl PartialEq for CellBuffer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
