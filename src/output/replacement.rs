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
    inherit_access(target, new.as_file()).map_err(OutputErrorKind::Create)?;
    Ok(new)
}

/// Gives `new` the owner and the permissions of any file at `target`.
pub fn inherit_access(target: &Path, new: &File) -> io::Result<()> {
    let Ok(old) = target.metadata() else { return Ok(()) };
    copy_access(&old, new)?;
    #[cfg(target_os = "linux")]
    copy_acl(target, new)?;
    Ok(())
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

/// With an ACL, a file's group bits are only a mask. Without the ACL, its group would gain them.
#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

    const ACL: &str = "system.posix_acl_access";
    const LONGEST_ATTRIBUTE: usize = 64 << 10;
    let mut acl = vec![0; LONGEST_ATTRIBUTE];
    match getxattr(old, ACL, &mut acl[..]) {
        Ok(length) => fsetxattr(new, ACL, &acl[..length], XattrFlags::empty())?,
        // The new file may have got one from its folder.
        Err(_) => _ = fremovexattr(new, ACL),
    }
    Ok(())
}

#[cfg(not(unix))]
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::fs::{XattrFlags, fgetxattr, setxattr};

    use super::*;

    #[test]
    fn a_replacement_has_the_acl_of_the_old_file() {
        // After the version: the owner and user 1234 may write, and the group and others nothing.
        let entries = [
            (1, 6, u32::MAX),
            (2, 6, 1234),
            (4, 0, u32::MAX),
            (16, 6, u32::MAX),
            (32, 0, u32::MAX),
        ];
        let words = entries.into_iter().flat_map(|(tag, rights, id)| [tag | rights << 16, id]);
        let acl = Vec::from_iter([2].into_iter().chain(words).flat_map(u32::to_le_bytes));
        let old = NamedTempFile::new().unwrap();
        if setxattr(old.path(), "system.posix_acl_access", &acl, XattrFlags::empty()).is_err() {
            return println!("SKIPPED: the temporary folder has no ACLs");
        }
        let new = create(old.path(), Some(&old.path().metadata().unwrap())).unwrap();
        let mut copy = vec![0; acl.len()];
        fgetxattr(new.as_file(), "system.posix_acl_access", &mut copy[..]).unwrap();
        assert_eq!(copy, acl);
    }
}
