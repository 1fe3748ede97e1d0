//! Output formats, and what a path's extension says about them.

use std::io::{self, Write};
use std::path::Path;

use super::{Options, OutputError, OutputErrorKind};

/// How the rows of an output are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Comma-separated values
    #[default]
    Csv,
    /// Tab-separated values
    Tsv,
    /// One JSON object a line
    Jsonl,
    /// One JSON array of objects
    Json,
    /// One board a line, and nothing else
    Lines,
    /// A line for each row, with spaces between its numbers
    Grid,
    /// A line for each row, with a character for each cell
    GridCompact,
    /// Apache Parquet
    #[cfg(feature = "parquet")]
    Parquet,
    /// Boards drawn for a person, with box lines
    Pretty,
    /// A book to print, with the answers at the end
    Html,
    /// One NumPy array of boards
    Npy,
    /// A NumPy archive, with an array for each column of boards or numbers
    Npz,
}

impl Format {
    /// Whether it shows one board for each row, instead of columns.
    pub(crate) fn shows_boards(self) -> bool {
        matches!(
            self,
            Self::Lines | Self::Grid | Self::GridCompact | Self::Pretty | Self::Html | Self::Npy
        )
    }

    pub(crate) fn is_arrays(self) -> bool {
        matches!(self, Self::Npy | Self::Npz)
    }

    pub(crate) fn is_text(self) -> bool {
        let is_table = matches!(self, Self::Csv | Self::Tsv | Self::Jsonl | Self::Json);
        is_table || self.shows_boards() && !self.is_arrays()
    }

    /// Whether it holds columns of any kind.
    pub(crate) fn is_table(self) -> bool {
        !self.shows_boards() && !self.is_arrays()
    }

    /// What goes between two rows.
    pub(super) fn separator(self) -> &'static [u8] {
        match self {
            Self::Grid | Self::GridCompact | Self::Pretty => b"\n",
            Self::Json => b",",
            _ => b"",
        }
    }

    /// What ends a whole output.
    pub(super) fn footer(self) -> &'static [u8] {
        if self == Self::Json { b"\n]\n" } else { b"" }
    }
}

/// Both formats allow streams to be joined, so each chunk is compressed by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) fn compress(self, bytes: &[u8], into: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(into, flate2::Compression::new(2));
                encoder.write_all(bytes)?;
                encoder.finish().map(drop)
            }
            Self::Zstd => {
                let mut encoder = zstd::Encoder::new(into, 1)?;
                encoder.include_checksum(true)?;
                encoder.set_pledged_src_size(Some(bytes.len() as u64))?;
                encoder.write_all(bytes)?;
                encoder.finish().map(drop)
            }
        }
    }
}

/// `text` as a part of a file with this compression.
pub(super) fn encoded(text: &[u8], compression: Option<Compression>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match compression {
        Some(compression) if !text.is_empty() => compression.compress(text, &mut bytes)?,
        _ => bytes.extend_from_slice(text),
    }
    Ok(bytes)
}

/// Extensions that promise something other than CSV. Any that is not known may be a user's own.
#[rustfmt::skip]
const FOREIGN_EXTENSIONS: &[&str] = &[
    "arrow", "avro", "br", "db", "doc", "docx", "duckdb", "feather", "gif", "h5", "hdf5",
    "ipc", "jpeg", "jpg", "lz4", "mat", "md", "msgpack", "odt", "orc", "pdf",
    "pickle", "pkl", "png", "pt", "pth", "rar", "rds", "rtf", "safetensors", "sql", "sqlite",
    "sqlite3", "svg", "tar", "tex", "tfrecord", "tgz", "toml", "xlsb", "xlsm", "xml", "yaml", "yml",
];

impl Options {
    pub fn is_binary(&self) -> bool {
        self.compression.is_some() || !self.format.is_text()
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
        let mut warning = None;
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
            (None, Some(other @ ("xlsx" | "xls" | "ods"))) => {
                return refuse(OutputErrorKind::Extension(other.into()));
            }
            (None, Some(other)) if FOREIGN_EXTENSIONS.contains(&other) => {
                let path = path.display();
                warning = Some(format!(
                    "{path}: it will hold CSV, because ninefold writes no .{other} files"
                ));
                Format::Csv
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
        Ok(Self { format, compression, folder, warning, ..self })
    }
}
