//! Output formats and their compression.

use std::io::{self, Write};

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
