//! Room on disk for what cannot be written until the last row is known.

use std::fs::File;
use std::io;

use super::{Handle, Options};

/// A file without a name. It lies beside the output if it can, since `/tmp` may be small or in memory.
pub fn create(handle: &Handle, options: &Options) -> io::Result<File> {
    let beside = options.folder.as_ref().filter(|_| matches!(handle, Handle::Temporary(_)));
    beside.and_then(|folder| tempfile::tempfile_in(folder).ok()).map_or_else(tempfile::tempfile, Ok)
}
