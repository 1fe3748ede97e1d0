//! The limits that keep memory flat. The manual states them.

/// The longest record, without its line end.
pub const MAX_RECORD_BYTES: usize = 1 << 20;
pub const MAX_COLUMNS: usize = 16_384;

/// A sample is complete when this many of its rows hold boards.
pub const SAMPLE_ROWS: usize = 100;
/// It ends sooner at this many lines that are neither empty nor comments, or at this many bytes.
pub const MAX_SAMPLE_LINES: usize = 1000;
pub const MAX_SAMPLE_BYTES: usize = 4 << 20;
