//! Output formats and their compression.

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

/// A file is one stream, because many decoders stop after the first of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Zstd,
}
