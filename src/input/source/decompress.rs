//! Decompressors, whose errors name their format.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::bufread::GzDecoder;
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge;

use super::origin::ReaderError;

/// The most that `zstd --long` can ask for. A window takes memory only as it fills.
const MAX_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub fn gzip(bytes: impl Read) -> impl Read {
    let first = GzDecoder::new(BufReader::with_capacity(32 << 10, bytes));
    Decompressed { bytes: GzipMembers(Some(first)), format: "gzip" }
}

pub fn zstd(bytes: impl Read) -> io::Result<impl Read> {
    let mut bytes = zstd::Decoder::new(bytes)?;
    bytes.window_log_max(MAX_WINDOW_LOG)?;
    Ok(Decompressed { bytes, format: "zstd" })
}

pub fn zip_member(bytes: impl Read) -> impl Read {
    Decompressed { bytes, format: "zip" }
}

struct Decompressed<R> {
    bytes: R,
    format: &'static str,
}

impl<R: Read> Read for Decompressed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).map_err(|error| explain(error, self.format))
    }
}

/// An error that the decoders of outer and inner layers pass on unchanged.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Explained(String);

fn explain(error: io::Error, format: &str) -> io::Error {
    let inner = error.get_ref();
    let is_from_source = error.raw_os_error().is_some() || ReaderError::is_in(&error);
    if is_from_source || inner.is_some_and(|inner| inner.is::<Explained>()) {
        return error;
    }
    let zstd_error = inner.and_then(|inner| inner.downcast_ref::<zstd::Error>());
    let message = if zstd_error.is_some_and(|it| it.is(ZSTD_error_frameParameter_windowTooLarge)) {
        let limit = 1 << (MAX_WINDOW_LOG - 30);
        format!("its zstd window is larger than the limit of {limit} GiB; decompress it first")
    } else if error.kind() == ErrorKind::OutOfMemory {
        format!("there is not enough memory for its {format} window")
    } else {
        format!("the {format} data is damaged or cut short: {error}")
    };
    io::Error::other(Explained(message))
}

/// Gzip members one after another, and then any zeros, with which tapes and `dd` fill a block.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_ended = skip_padding(member.get_mut())?;
            self.0 = self.0.take().filter(|_| !has_ended).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

/// Whether nothing but zeros was left. Zeros with data after them may be a member that was lost.
fn skip_padding(rest: &mut impl BufRead) -> io::Result<bool> {
    if rest.fill_buf()?.first().is_some_and(|&byte| byte != 0) {
        return Ok(false);
    }
    for byte in rest.bytes() {
        if byte? != 0 {
            return Err(io::Error::other("more data follows a run of zeros"));
        }
    }
    Ok(true)
}
