//! Decompressors, whose errors name their format.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

pub fn gzip(bytes: impl Read) -> impl Read {
    Unpacked(MultiGzDecoder::new(bytes), "gzip")
}

pub fn zstd(bytes: impl Read) -> io::Result<impl Read> {
    Ok(Unpacked(zstd::Decoder::new(bytes)?, "zstd"))
}

pub fn zip_member(member: impl Read) -> impl Read {
    Unpacked(member, "zip")
}

struct Unpacked<R>(R, &'static str);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => {
                io::Error::other(format!("the {} data is damaged or cut short: {error}", self.1))
            }
        })
    }
}
