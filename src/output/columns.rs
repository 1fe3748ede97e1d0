//! The columns that any command can write.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Puzzle,
    Solution,
    Status,
    File,
    Line,
    Clues,
    Guesses,
    LatencyNs,
    Error,
    Minimal,
    Canonical,
    Problem,
    Answer,
    Count,
    LimitReached,
    MatchFile,
    MatchLine,
    /// An input column, by its slot in the selection.
    Kept(usize),
}

impl Column {
    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Solution => "solution",
            Self::Status => "status",
            Self::File => "file",
            Self::Line => "line",
            Self::Clues => "clues",
            Self::Guesses => "guesses",
            Self::LatencyNs => "latency_ns",
            Self::Error => "error",
            Self::Minimal => "minimal",
            Self::Canonical => "canonical",
            Self::Problem => "problem",
            Self::Answer => "answer",
            Self::Count => "count",
            Self::LimitReached => "limit_reached",
            Self::MatchFile => "match_file",
            Self::MatchLine => "match_line",
            Self::Kept(_) => "kept",
        }
    }
}

/// A column of one output.
#[derive(Clone, Debug)]
pub struct Heading {
    pub column: Column,
    pub name: String,
    /// The type that a kept column had in the input.
    #[cfg(feature = "parquet")]
    pub field: Option<arrow_schema::FieldRef>,
}

impl Heading {
    pub fn named(column: Column, name: String) -> Self {
        Self {
            column,
            name,
            #[cfg(feature = "parquet")]
            field: None,
        }
    }
}

impl From<Column> for Heading {
    fn from(column: Column) -> Self {
        Self::named(column, column.name().into())
    }
}
