//! Which file in a zip archive holds the data.

use std::io::{Read, Seek};

use zip::ZipArchive;

use crate::input::error::InputErrorKind;

/// The stems of the files that describe a dataset.
pub const DOCUMENTS: &[&str] =
    &["readme", "license", "licence", "copying", "dataset-metadata", "dataset_info"];
pub const EXPORT: &str = "save it as CSV, with the puzzles' column formatted as text";
const WORKBOOK: InputErrorKind =
    InputErrorKind::Unsupported { what: "a spreadsheet workbook", remedy: EXPORT };

const REPEATED_NAME: InputErrorKind = InputErrorKind::Unsupported {
    what: "a zip archive in which two files have the same name",
    remedy: "unpack it, and choose which of them to keep",
};

pub enum Choice {
    /// The index of the one member to read.
    Member(usize),
    /// The indices and names of the arrays in an `.npz` archive, which are the columns of one table.
    Arrays(Vec<(usize, String)>),
}

pub fn choose(
    archive: &ZipArchive<impl Read + Seek>,
    wanted: Option<&str>,
) -> Result<Choice, InputErrorKind> {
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
        Some(wanted) => those(&|name| {
            let name = Some(file_name(name)).filter(|_| is_data(name));
            name == Some(wanted) || name.and_then(|name| name.strip_suffix(".npy")) == Some(wanted)
        }),
    };
    match (&chosen[..], wanted) {
        (&[only], _) => Ok(Choice::Member(only)),
        (several @ [_, ..], None) if several.iter().all(|&at| names[at].ends_with(".npy")) => {
            let array = |&at: &usize| (at, names[at].trim_end_matches(".npy").to_owned());
            Ok(Choice::Arrays(several.iter().map(array).collect()))
        }
        ([], None) => Err(InputErrorKind::NoMember),
        ([], Some(wanted)) => {
            Err(InputErrorKind::UnknownMember { wanted: wanted.into(), members: named(&data) })
        }
        (several, _) => Err(InputErrorKind::SeveralMembers(named(several))),
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether a member is more than a folder, a document or a system file such as `.DS_Store`.
fn is_data(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_litter = stem.is_empty() || name.starts_with('.') || path.starts_with("__MACOSX/");
    let is_document = DOCUMENTS.contains(&stem)
        || ["md", "pdf", "html", "png", "jpg", "db", "ini"].contains(&extension);
    !is_litter && !is_document
}
