//! The hidden file that will take a regular file's place.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use super::OutputErrorKind;

/// Creates it beside `target`. If `old` is the file there, it fails now where the rename would.
pub fn create(target: &Path, old: Option<&Metadata>) -> Result<NamedTempFile, OutputErrorKind> {
    if let Some(obstacle) = old.and_then(|_| obstacle(target)) {
        return Err(OutputErrorKind::Irreplaceable(obstacle));
    }
    let new = hidden_beside(target).map_err(OutputErrorKind::Create)?;
    if let Some(old) = old {
        copy_access(old, new.as_file()).map_err(OutputErrorKind::Create)?;
    }
    Ok(new)
}

/// A new, empty file in the folder of `target`.
pub fn hidden_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Unlike a temporary file's, the default permissions are those of any new file.
    let create = |path: &Path| File::create_new(path);
    let folder = target.parent().expect("a final path is in a folder");
    tempfile::Builder::new().prefix(".ninefold-").suffix(".tmp").make_in(folder, create)
}

/// Why no rename can replace `file`.
#[cfg(target_os = "linux")]
fn obstacle(file: &Path) -> Option<&'static str> {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};

    let status = statx(CWD, file, AtFlags::empty(), StatxFlags::empty());
    if status.is_ok_and(|it| it.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)) {
        return Some("it is a mount point");
    }
    // `rmdir` never removes a file, but first makes the checks on its name that a rename makes.
    let is_protected = rustix::fs::rmdir(file) == Err(rustix::io::Errno::PERM);
    is_protected.then_some("it is another user's file in a sticky folder, or is append-only")
}

#[cfg(not(target_os = "linux"))]
fn obstacle(_: &Path) -> Option<&'static str> {
    None
}

#[cfg(unix)]
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    // Any member may set the group, and only root the owner. Otherwise the file stays ours.
    let _ = fchown(new, None, Some(old.gid()));
    // A file system with fixed permissions may refuse to set even those.
    if new.metadata()?.permissions() != old.permissions() {
        new.set_permissions(old.permissions())?;
    }
    let _ = fchown(new, Some(old.uid()), None);
    Ok(())
}

#[cfg(not(unix))]
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}
