//! Which file in a zip archive holds the data.

use std::io::{Read, Seek};

use zip::ZipArchive;

use crate::input::Cause;
use crate::input::source::WORKBOOK;

const REPEATED_NAME: Cause = Cause::Unsupported {
    what: "a zip archive in which two files have the same name",
    remedy: "unpack it, and choose which of them to keep",
};

/// The index of the member to read.
pub fn choose(
    archive: &ZipArchive<impl Read + Seek>,
    wanted: Option<&str>,
) -> Result<usize, Cause> {
    // Only the last file of a name is listed, so the rows of the others would vanish.
    if archive.has_duplicate_names() {
        return Err(REPEATED_NAME);
    }
    let names = archive.file_names().map(|name| name.map(String::from));
    let names = names.collect::<Result<Vec<_>, _>>()?;
    let has = |name: &str| names.iter().any(|member| member == name);
    if has("[Content_Types].xml") || has("xl/workbook.xml") || has("content.xml") && has("mimetype")
    {
        return Err(WORKBOOK);
    }
    let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&index| test(&names[index])).collect()
    };
    let named = |indices: &[usize]| indices.iter().map(|&index| names[index].clone()).collect();
    let data = those(&is_data);
    let chosen = match wanted {
        None => data.clone(),
        Some(wanted) if has(wanted) => those(&|name| name == wanted),
        // An archive that only wraps another leaves the choice to that one.
        Some(_) if matches!(data[..], [only] if names[only].ends_with(".zip")) => data.clone(),
        Some(wanted) => those(&|name| is_data(name) && file_name(name) == wanted),
    };
    match (&chosen[..], wanted) {
        (&[only], _) => Ok(only),
        ([], None) => Err(Cause::NoMember),
        ([], Some(wanted)) => {
            Err(Cause::UnknownMember { wanted: wanted.into(), members: named(&data) })
        }
        (several, _) => Err(Cause::SeveralMembers(named(several))),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether a member is more than a folder, a document or an operating system's litter.
fn is_data(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_litter = stem.is_empty() || name.starts_with('.') || path.starts_with("__MACOSX/");
    let is_document = ["readme", "license", "licence", "copying", "dataset-metadata"]
        .contains(&stem)
        || ["md", "pdf", "html", "png", "jpg", "db", "ini"].contains(&extension);
    !is_litter && !is_document
}
