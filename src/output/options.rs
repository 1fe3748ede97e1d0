//! How an output is written, and what a path's extension says about that.

use std::path::{Path, PathBuf};

use super::{Compression, Format, OutputError, OutputErrorKind};
use crate::board::Shape;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Format,
    pub compression: Option<Compression>,
    pub no_header: bool,
    /// Write text as it came, even if a spreadsheet would take it for a formula.
    pub verbatim: bool,
    /// In arrays, a blank is this number, and a digit so much more.
    pub token_offset: Option<i64>,
    /// The character for a blank, if it is not the input's.
    pub blank: Option<u8>,
    /// The title of an HTML book.
    pub title: Option<String>,
    /// Where the file goes, if it has a path.
    pub folder: Option<PathBuf>,
}

/// Extensions that promise something other than CSV. Any that is not known may be a user's own.
#[rustfmt::skip]
const FOREIGN_EXTENSIONS: &[&str] = &[
    "arrow", "avro", "br", "db", "doc", "docx", "duckdb", "feather", "gif", "h5", "hdf5",
    "ipc", "jpeg", "jpg", "lz4", "mat", "md", "msgpack", "ods", "odt", "orc", "pdf",
    "pickle", "pkl", "png", "pt", "pth", "rar", "rds", "rtf", "safetensors", "sql", "sqlite",
    "sqlite3", "svg", "tar", "tex", "tfrecord", "tgz", "toml", "xls", "xlsb", "xlsm", "xlsx",
    "xml", "yaml", "yml",
];

impl Options {
    pub fn is_binary(&self) -> bool {
        self.compression.is_some() || !self.format.is_text()
    }

    /// The `line` that the first row has if the output is read again, and the step to each next one.
    pub fn lines(&self, shape: Shape) -> (u64, u64) {
        match self.format {
            Format::Csv | Format::Tsv if !self.no_header => (2, 1),
            Format::Grid | Format::GridCompact => (1, shape.size() as u64 + 1),
            _ => (1, 1),
        }
    }

    /// Takes the compression from the extension of `path`, and the format too unless one is given.
    pub fn with_path(
        self,
        path: Option<&Path>,
        format: Option<Format>,
    ) -> Result<Self, OutputError> {
        let Some(path) = path else {
            return Ok(Self { format: format.unwrap_or_default(), ..self });
        };
        let refuse = |cause: OutputErrorKind| Err(cause.in_file(&path.to_string_lossy()));
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let mut extensions = name.split('.').skip(1).collect::<Vec<_>>();
        let compression = match extensions.last().copied() {
            Some("gz") => Some(Compression::Gzip),
            Some("zst" | "zstd") => Some(Compression::Zstd),
            Some(other @ ("zip" | "xz" | "bz2" | "7z")) => {
                return refuse(OutputErrorKind::Compression(other.into()));
            }
            _ => None,
        };
        extensions.truncate(extensions.len() - usize::from(compression.is_some()));
        let format = match (format, extensions.pop()) {
            (Some(format), _) => format,
            (None, Some("tsv" | "tab")) => Format::Tsv,
            (None, Some("jsonl" | "ndjson")) => Format::Jsonl,
            (None, Some("json")) => Format::Json,
            (None, Some("html" | "htm")) => Format::Html,
            (None, Some("npy")) => Format::Npy,
            (None, Some("npz")) => Format::Npz,
            #[cfg(feature = "parquet")]
            (None, Some("parquet" | "pq")) => Format::Parquet,
            #[cfg(not(feature = "parquet"))]
            (None, Some("parquet" | "pq")) => return refuse(OutputErrorKind::NoParquet),
            (None, Some(other)) if FOREIGN_EXTENSIONS.contains(&other) => {
                return refuse(OutputErrorKind::Extension(other.into()));
            }
            (None, _) => Format::Csv,
        };
        if compression.is_some() && format.is_arrays() {
            return refuse(OutputErrorKind::CompressedArrays);
        }
        if compression.is_some() && !format.is_text() {
            return refuse(OutputErrorKind::CompressedParquet);
        }
        let folder = std::path::absolute(path).ok().and_then(|it| Some(it.parent()?.to_owned()));
        Ok(Self { format, compression, folder, ..self })
    }
}
