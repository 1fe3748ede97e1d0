//! zstd, set up for boards.
//!
//! Digits shrink by their Huffman code. The usual search for matches takes three times as long as
//! that, and finds short ones that save nothing.

#![allow(unsafe_code, reason = "the safe wrapper cannot search less and keep the Huffman code")]

use std::io;
use std::ptr::NonNull;

use zstd::zstd_safe::zstd_sys::{self as sys, ZSTD_cParameter as Parameter};
use zstd::zstd_safe::{compress_bound, get_error_name};

const SETTINGS: [(Parameter, i32); 5] = [
    (Parameter::ZSTD_c_compressionLevel, 1),
    // Remember only the last few dozen boards, which is enough for copies and sorted files.
    (Parameter::ZSTD_c_hashLog, 8),
    (Parameter::ZSTD_c_minMatch, 7),
    // At this level, the bytes between two tries.
    (Parameter::ZSTD_c_targetLength, 16),
    // `ZSTD_c_literalCompressionMode`: the Huffman code, which the setting above would turn off.
    (Parameter::ZSTD_c_experimentalParam5, 1),
];

pub struct DigitCompressor(NonNull<sys::ZSTD_CCtx>);

// SAFETY: a context is tied to no thread, and only `&mut self` uses it.
unsafe impl Send for DigitCompressor {}

impl DigitCompressor {
    pub fn new() -> io::Result<Self> {
        // SAFETY: the call has no conditions.
        let context = NonNull::new(unsafe { sys::ZSTD_createCCtx() });
        let compressor = Self(context.ok_or(io::ErrorKind::OutOfMemory)?);
        for (parameter, value) in SETTINGS {
            // SAFETY: the context lives until `compressor` is dropped.
            checked(unsafe {
                sys::ZSTD_CCtx_setParameter(compressor.0.as_ptr(), parameter, value)
            })?;
        }
        Ok(compressor)
    }

    pub fn compress(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut out = Vec::<u8>::with_capacity(compress_bound(bytes.len()));
        let (to, from) = (out.as_mut_ptr().cast(), bytes.as_ptr().cast());
        // SAFETY: the context is alive, and each pointer goes with the size of its own memory.
        let length = checked(unsafe {
            sys::ZSTD_compress2(self.0.as_ptr(), to, out.capacity(), from, bytes.len())
        })?;
        // SAFETY: zstd has written that many bytes, within the capacity.
        unsafe { out.set_len(length) };
        Ok(out)
    }
}

impl Drop for DigitCompressor {
    fn drop(&mut self) {
        // SAFETY: nothing else has the context, and it is not used again.
        unsafe { sys::ZSTD_freeCCtx(self.0.as_ptr()) };
    }
}

fn checked(code: usize) -> io::Result<usize> {
    // SAFETY: the call only looks at the number.
    match unsafe { sys::ZSTD_isError(code) } {
        0 => Ok(code),
        _ => Err(io::Error::other(get_error_name(code))),
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn digits_take_under_half_a_byte_and_copies_next_to_nothing() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let digits: Vec<u8> = (0..81_000).map(|_| random.random_range(b'1'..=b'9')).collect();
        let mut compressor = DigitCompressor::new().unwrap();
        for (text, most) in [(digits[..81].repeat(1000), 2000), (digits, 35_000)] {
            let packed = compressor.compress(&text).unwrap();
            assert!(packed.len() < most, "{}", packed.len());
            assert!(zstd::decode_all(&packed[..]).unwrap() == text);
        }
    }
}
