//! An output that is split into several files, which appear together or not at all.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempPath;

use super::{Destination, OutputError, OutputErrorKind, PART_NAME, replacement};

/// A path for each part if `path` has a place for its name, and otherwise that one for all.
pub fn paths_of_parts(path: &Path, parts: &[String]) -> Result<Vec<PathBuf>, OutputError> {
    match path.to_str().filter(|it| it.contains(PART_NAME)) {
        Some(pattern) if parts.is_empty() => Err(OutputErrorKind::NoParts.in_file(pattern)),
        Some(pattern) => {
            Ok(parts.iter().map(|part| pattern.replace(PART_NAME, part).into()).collect())
        }
        None => Ok(vec![path.into()]),
    }
}

/// Puts the finished files in their places. If one fails, those before it get their old content back.
pub fn commit_all(mut destinations: Vec<Destination>) -> Result<(), OutputError> {
    let last = destinations.pop().expect("there is an output");
    let mut undo = Undo(Vec::new());
    for destination in destinations {
        if let Some(target) = destination.target() {
            let failure = |error| OutputErrorKind::Write(error).in_file(destination.name());
            undo.0.push((target.to_owned(), set_aside(target).map_err(failure)?));
        }
        destination.commit()?;
    }
    last.commit()?;
    undo.0.clear();
    Ok(())
}

/// Moves any file at `target` to a hidden name.
fn set_aside(target: &Path) -> io::Result<Option<TempPath>> {
    let hidden = replacement::hidden_beside(target)?.into_temp_path();
    match fs::rename(target, &hidden) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        moved => moved.map(|()| Some(hidden)),
    }
}

/// Each path that has been changed, with its old file. Dropping it restores them.
struct Undo(Vec<(PathBuf, Option<TempPath>)>);

impl Drop for Undo {
    fn drop(&mut self) {
        for (target, old) in self.0.drain(..) {
            match old.map(|old| old.persist(&target)) {
                Some(Ok(())) => {}
                // An old file that cannot go back is better hidden than lost.
                Some(Err(failed)) => _ = failed.path.keep(),
                None => _ = fs::remove_file(target),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_one_part_cannot_be_put_in_place_all_stay_as_they_were() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("a.csv"), "old").unwrap();
        let mut parts = Vec::from(
            ["a.csv", "b.csv", "c.csv"].map(|it| Destination::open(Some(&path(it))).unwrap()),
        );
        for part in &mut parts {
            part.take_handle().finish_with(b"new").unwrap();
        }
        fs::create_dir(path("c.csv")).unwrap();

        assert!(commit_all(parts).unwrap_err().file.ends_with("c.csv"));
        assert_eq!(fs::read_to_string(path("a.csv")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
