//! The files of a folder or of a pattern. The rules are those of the Python package's `dask` module.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::origin::Input;
use super::zip::DOCUMENTS;
use crate::input::error::{InputError, InputErrorKind};

const COMPRESSIONS: &[&str] = &["gz", "zst", "zip"];
const FORMATS: &[&str] =
    &["csv", "tsv", "txt", "json", "jsonl", "ndjson", "npy", "npz", "parquet", "pq"];

pub struct Listed {
    pub input: Input,
    /// A file's path within its folder or pattern, so that `2024/a.csv.gz` has `2024/a`.
    pub name: Option<PathBuf>,
}

/// Replaces each folder and each pattern by its files, in the order of their names.
pub fn list(inputs: Vec<Input>) -> Result<Vec<Listed>, InputError> {
    let mut listed = Vec::new();
    for input in inputs {
        let Input::Path(path) = &input else {
            listed.push(Listed { input, name: None });
            continue;
        };
        let (mut files, root) =
            files_of(path).map_err(|it| InputErrorKind::Open(it).in_file(&input.name()))?;
        if files.is_empty() {
            return Err(InputErrorKind::NoFiles.in_file(&input.name()));
        }
        files.sort();
        listed.extend(files.into_iter().map(|file| {
            let within = file.strip_prefix(&root).unwrap_or(&file);
            let name =
                [COMPRESSIONS, FORMATS].iter().fold(within.into(), |it, all| without(all, it));
            Listed { name: Some(name), input: Input::Path(file) }
        }));
    }
    Ok(listed)
}

/// The files that `path` stands for, and the folder within which they are named.
fn files_of(path: &Path) -> io::Result<(Vec<PathBuf>, PathBuf)> {
    if path.is_dir() {
        let mut files = walk(path, usize::MAX, &|name| name.starts_with(['.', '_']))?;
        files.retain(|file| {
            let stem = file.file_stem().unwrap_or_default();
            !DOCUMENTS.iter().any(|it| stem.eq_ignore_ascii_case(it))
        });
        return Ok((files, path.into()));
    }
    // A puzzle that is given by mistake may have `*` for its blanks.
    let is_pattern =
        is_pattern(path) && !path.exists() && !super::origin::is_board(&path.to_string_lossy());
    let files = if is_pattern { matches(path)? } else { vec![path.into()] };
    let is_shared = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let root = files.first().and_then(|first| first.ancestors().skip(1).find(is_shared));
    let root = root.map(PathBuf::from).unwrap_or_default();
    Ok((files, root))
}

fn is_pattern(path: impl AsRef<Path>) -> bool {
    path.as_ref().to_string_lossy().contains(['*', '?', '['])
}

fn matches(path: &Path) -> io::Result<Vec<PathBuf>> {
    let root = PathBuf::from_iter(path.iter().take_while(|name| !is_pattern(name)));
    let names = Vec::from_iter(
        path.iter().skip_while(|name| !is_pattern(name)).map(|it| it.to_string_lossy()),
    );
    let pattern = Pattern::new(&names.join("/")).map_err(io::Error::other)?;
    // A pattern may ask for hidden names, as `*/_old/*.csv` does. And `_a.csv` is no marker like `_SUCCESS`.
    let is_hidden = |name: &str| {
        let is_data =
            has_extension(FORMATS, name.as_ref()) || has_extension(COMPRESSIONS, name.as_ref());
        let hides =
            |first: char| name.starts_with(first) && !names.iter().any(|it| it.starts_with(first));
        hides('.') || hides('_') && !is_data
    };
    let levels = if names.iter().any(|name| name == "**") { usize::MAX } else { names.len() };
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut files = walk(&root, levels, &is_hidden)?;
    files.retain(|file| {
        file.strip_prefix(&root).is_ok_and(|it| pattern.matches_path_with(it, options))
    });
    Ok(files)
}

/// The files up to so many `levels` down. A broken link counts as one, so that its rows cannot vanish.
///
/// A folder is read once, so `latest -> 2024` repeats no rows. Links come last, so that it goes by its
/// own name if it has one. A link to a folder above `root` is a cycle.
fn walk(root: &Path, levels: usize, is_hidden: &dyn Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize();
    let mut seen =
        HashSet::<PathBuf>::from_iter(real(root)?.ancestors().skip(1).map(PathBuf::from));
    let (mut folders, mut files) = (VecDeque::from([(root.to_owned(), 1)]), Vec::new());
    while let Some((folder, level)) = folders.pop_front() {
        if !seen.insert(real(&folder)?) {
            continue;
        }
        let names = real(&folder)?.read_dir()?.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        // Only root may read the `lost+found` at the top of a volume.
        names.retain(|name| !is_hidden(&name.to_string_lossy()) && name != "lost+found");
        names.sort();
        for path in names.into_iter().map(|name| folder.join(name)) {
            match (path.is_dir(), path.is_symlink()) {
                (true, _) if level == levels => {}
                (true, true) => folders.push_back((path, level + 1)),
                (true, false) => folders.push_front((path, level + 1)),
                (false, _) => files.extend((path.is_file() || !path.exists()).then_some(path)),
            }
        }
    }
    Ok(files)
}

fn has_extension(extensions: &[&str], path: &Path) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own == *it))
}

fn without(extensions: &[&str], path: PathBuf) -> PathBuf {
    if has_extension(extensions, &path) { path.with_extension("") } else { path }
}
