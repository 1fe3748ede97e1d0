//! Where output goes. A regular file is written beside its place and renamed into it when whole.

use std::fs;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use same_file::Handle as Identity;
use tempfile::TempPath;

use super::handle::{Handle, open_in_place};
use super::write_back::WriteBack;
use super::{OutputError, OutputErrorKind, replacement};

const MOST_LINKS: usize = 40;

/// Dropping it before [`Self::commit`] leaves a regular file as it was.
pub struct Destination {
    name: String,
    handle: Option<Handle>,
    /// The temporary file, and the path that it will take.
    rename: Option<(TempPath, PathBuf)>,
    is_terminal: bool,
}

impl Destination {
    /// What messages call a program's own writer.
    pub const WRITER: &str = "the writer";

    /// `None` is standard output.
    pub fn open(path: Option<&Path>) -> Result<Self, OutputError> {
        let Some(path) = path else { return Ok(Self::new("stdout", Handle::Stdout)) };
        let name = path.to_string_lossy();
        Self::open_path(&name, path).map_err(|cause| cause.in_file(&name))
    }

    /// Discards all output, as for the files of `dedupe` that are only compared against.
    pub fn nowhere() -> Self {
        Self::new("nowhere", Handle::Nowhere)
    }

    pub fn writer(writer: impl io::Write + Send + 'static) -> Self {
        Self::new(Self::WRITER, Handle::Writer(Box::new(writer)))
    }

    /// Adds to a file that is to become the one at `output`, and does not put it in place.
    pub(super) fn partial(output: &Path, file: fs::File) -> Self {
        Self::new(&output.to_string_lossy(), Handle::Temporary(WriteBack::new(file)))
    }

    /// A `whole` file that is to be moved to `target`. It stays where it is if that fails.
    pub(super) fn written(output: &Path, whole: PathBuf, target: PathBuf) -> io::Result<Self> {
        let mut whole = TempPath::try_from_path(whole)?;
        whole.disable_cleanup(true);
        Ok(Self {
            rename: Some((whole, target)),
            ..Self::new(&output.to_string_lossy(), Handle::Nowhere)
        })
    }

    fn new(name: &str, handle: Handle) -> Self {
        let is_terminal = match &handle {
            Handle::Stdout => io::stdout().is_terminal(),
            Handle::InPlace(file) => file.is_terminal(),
            _ => false,
        };
        Self { name: name.into(), handle: Some(handle), rename: None, is_terminal }
    }

    fn open_path(name: &str, path: &Path) -> Result<Self, OutputErrorKind> {
        let existing = match path.metadata() {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(OutputErrorKind::Create(error));
            }
            found => found.ok(),
        };
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) || name.ends_with('/') {
            return Err(OutputErrorKind::Create(ErrorKind::IsADirectory.into()));
        }
        let target = final_path(path).map_err(OutputErrorKind::Create)?;
        let Some(target) = target.filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file))
        else {
            let handle = match existing.is_some_and(|found| is_pipe(&found)) {
                true => Handle::Unopened(path.into()),
                false => Handle::InPlace(open_in_place(path).map_err(OutputErrorKind::Create)?),
            };
            return Ok(Self::new(name, handle));
        };
        if existing.is_some() {
            // A rename would replace even a file that may not be written to.
            open_in_place(path).map_err(OutputErrorKind::Create)?;
        }
        let (file, temporary) = replacement::create(&target, existing.as_ref())?.into_parts();
        let handle = Handle::Temporary(WriteBack::new(file));
        Ok(Self { rename: Some((temporary, target)), ..Self::new(name, handle) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn is_nowhere(&self) -> bool {
        matches!(self.handle, Some(Handle::Nowhere))
    }

    pub fn take_handle(&mut self) -> Handle {
        self.handle.take().expect("a destination is written once")
    }

    /// Puts the file in its place, after [`Handle::finish`].
    pub fn commit(self) -> Result<(), OutputError> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        temporary
            .persist(&target)
            .map_err(|failed| OutputErrorKind::Write(failed.error).in_file(&self.name))?;
        // A rename survives a crash only once its folder is synced, which not every system allows.
        _ = target.parent().map(|folder| fs::File::open(folder)?.sync_all());
        Ok(())
    }

    /// The regular file that [`Self::commit`] will put in place, if there is one.
    pub(super) fn target(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(_, target)| &**target)
    }

    /// Where that file is until then.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(temporary, _)| &**temporary)
    }

    /// Makes `bytes` the whole content.
    pub fn replace_with(mut self, bytes: &[u8]) -> Result<(), OutputError> {
        let written = self.take_handle().finish_with(bytes);
        written.map_err(|error| OutputErrorKind::Write(error).in_file(&self.name))?;
        self.commit()
    }

    /// The regular file that it will replace or add to, if there is one.
    fn identity(&self) -> Option<Identity> {
        match (&self.rename, self.handle.as_ref()?) {
            (Some((_, target)), _) => regular(Identity::from_path(target)),
            (_, Handle::Stdout) => regular(Identity::stdout()),
            (_, Handle::InPlace(file)) => regular(file.try_clone().and_then(Identity::from_file)),
            _ => None,
        }
    }
}

/// Refuses an output that is also an input or another output, under any name.
pub fn refuse_overlaps(
    outputs: &[&Destination],
    inputs: impl IntoIterator<Item = Identity>,
) -> Result<(), OutputError> {
    let identities: Vec<_> = outputs.iter().map(|output| output.identity()).collect();
    for input in inputs {
        if let Some(index) = identities.iter().position(|output| output.as_ref() == Some(&input)) {
            return Err(OutputErrorKind::IsInput.in_file(&outputs[index].name));
        }
    }
    let target = |index: usize| outputs[index].target();
    let is_same = |a: usize, b: usize| {
        let is_replaced = target(a).or(target(b)).is_some();
        is_replaced
            && (target(a) == target(b) || identities[a].is_some() && identities[a] == identities[b])
    };
    match (0..outputs.len()).find(|&later| (0..later).any(|earlier| is_same(earlier, later))) {
        Some(index) => Err(OutputErrorKind::IsOtherOutput.in_file(&outputs[index].name)),
        None => Ok(()),
    }
}

fn regular(identity: io::Result<Identity>) -> Option<Identity> {
    identity
        .ok()
        .filter(|identity| identity.as_file().metadata().is_ok_and(|found| found.is_file()))
}

/// Follows links, even to a file that does not exist yet. There is no final path if the way leads
/// through an open descriptor, as `/dev/stdout` does: its file must not be replaced.
fn final_path(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Err(ErrorKind::InvalidFilename.into())
}

#[cfg(unix)]
fn is_pipe(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
fn is_pipe(_: &fs::Metadata) -> bool {
    false
}
