//! Finds the layout of text from its first lines, once for each file.
//!
//! Lines are taken one at a time until one holds a board, or nine hold rows. So the verdict depends
//! on the content alone, and a slow pipe is not waited on for more than it takes.

mod columns;
mod grid;
mod header;
mod jsonl;
mod names;
mod record;
mod survey;
mod table;

use grid::GridSigns;
pub use survey::Survey;
use table::{Fit, Trial};

use super::cells::{is_frame, is_padding};
use super::grid::Grid;
use super::jsonl::Object;
use super::records::Dialect;
use super::stream::Stream;
use super::table::{Table, is_comment};
use super::{Cause, Family, Options, Schema};
use crate::text::decode;

/// How far to look for the first board.
const HEAD_LINES: u64 = 1000;
const HEAD_BYTES: usize = 2 << 20;

/// The most rows that are read to choose between columns.
pub const SAMPLE_ROWS: usize = 100;

pub enum Layout {
    Table(Table),
    Grid(Grid),
    Jsonl,
}

pub struct Found {
    pub layout: Layout,
    pub schema: Schema,
    /// Where the rows start in the stream's pending bytes.
    pub data_start: usize,
    pub skipped_lines: u64,
    /// Whether there is a header or a row, and so anything to know about columns.
    pub has_columns: bool,
}

impl Found {
    fn new(
        stream: &Stream,
        layout: Layout,
        schema: Schema,
        data_start: usize,
        header_lines: u64,
    ) -> Self {
        let (above, data) = stream.pending().split_at(data_start);
        let unended = above.last().is_some_and(|last| !matches!(last, b'\n' | b'\r'));
        let skipped_lines = stream.line_at(data_start) - 1 + u64::from(unended) - header_lines;
        Self {
            layout,
            schema,
            data_start,
            skipped_lines,
            has_columns: header_lines > 0 || !data.is_empty(),
        }
    }
}

/// What the lines before the first board have shown.
#[derive(Default)]
struct Head {
    /// The lines that are neither empty nor comments.
    lines: u64,
    first_start: Option<usize>,
    latest: String,
    /// The first characters that are not white space.
    opening: String,
    grid: GridSigns,
    damaged: Option<(usize, Dialect)>,
    header: Option<Dialect>,
    /// The best dialect for the first line, and whether any line is more than a frame.
    dialect: Option<Dialect>,
    has_text: bool,
}

pub fn detect(stream: &mut Stream, options: &Options) -> Result<Found, Cause> {
    let allows = |family| options.family.is_none_or(|chosen| chosen == family);
    let (mut head, mut trial, mut start) = (Head::default(), Trial::new(options), 0);
    while let Some(extent) = stream.record_at(start, None)? {
        let line = decode(&stream.pending()[start..start + extent.length]).into_owned();
        if start == 0
            && stream.pending()[..extent.length]
                .get(257..263)
                .is_some_and(|it| it == b"ustar\0" || it == b"ustar ")
        {
            return Err(Cause::Unsupported { what: "a tar archive", remedy: "unpack it first" });
        }
        let is_empty = line.chars().all(is_padding);
        if !is_empty && !is_comment(&line) {
            head.add(start, &line);
            if head.is_jsonl(&line, options)? {
                return jsonl::examine(stream, start, options);
            }
        }
        if !is_empty && !line.starts_with("# ") && options.family != Some(Family::Grid) {
            match trial.best(stream, start, &head.latest)? {
                (Fit { has_boards: true, .. }, dialect) => {
                    return table::examine(stream, dialect, start, options);
                }
                (fit, dialect) => head.add_fit(start, fit, dialect),
            }
        }
        if allows(Family::Grid) && !line.is_empty() {
            head.grid.add(&line);
            if head.grid.is_convincing() {
                return head.grid.examine(stream, options);
            }
        }
        if !is_empty && !is_frame(&line) {
            head.latest = line;
        }
        start += extent.next;
        if start > HEAD_BYTES / 8 && head.lines == 0 && !is_empty
            || start > HEAD_BYTES && head.lines == 0
        {
            // Any number of comments may come first, and none needs to be kept.
            stream.skip(std::mem::take(&mut start));
        } else if head.lines >= HEAD_LINES || start > HEAD_BYTES {
            break;
        }
    }
    head.without_a_board(stream, start, options)
}

impl Head {
    fn add(&mut self, start: usize, line: &str) {
        self.lines += 1;
        self.first_start.get_or_insert(start);
        self.has_text |= !is_frame(line);
        if self.opening.len() < 4 {
            self.opening.extend(line.chars().filter(|&c| !is_padding(c)).take(4));
        }
    }

    /// Whether JSON Lines start with the latest line. A broken object counts only if it is the first.
    fn is_jsonl(&self, line: &str, options: &Options) -> Result<bool, Cause> {
        match options.family {
            Some(family) => Ok(family == Family::Jsonl),
            None if self.lines == 1 && jsonl::starts_object(line) => Ok(true),
            None if jsonl::starts_document(&self.opening) => Err(jsonl::DOCUMENT),
            None => Ok(jsonl::starts_object(line) && Object::parse(line).is_ok()),
        }
    }

    fn add_fit(&mut self, start: usize, fit: Fit, dialect: Dialect) {
        self.dialect = self.dialect.or((self.lines > 0).then_some(dialect));
        self.damaged = self.damaged.or((fit.damaged > 0).then_some((start, dialect)));
        self.header = self.header.or(fit.has_known_name.then_some(dialect));
    }

    /// The input is empty, or all its first rows are bad, or it is no set of puzzles at all.
    fn without_a_board(
        self,
        stream: &mut Stream,
        end: usize,
        options: &Options,
    ) -> Result<Found, Cause> {
        if stream.pending()[..end].contains(&0) {
            let remedy = "puzzles must be text or Parquet";
            return Err(Cause::Unsupported { what: "a binary file", remedy });
        }
        if options.family == Some(Family::Grid) || self.grid.is_plausible() {
            return self.grid.examine(stream, options);
        }
        if let Some((start, dialect)) = self.damaged {
            return table::examine(stream, dialect, start, options);
        }
        if let Some(damage) = self.grid.other_size(self.lines) {
            return Err(Cause::AllDamaged {
                line: stream.line_at(self.first_start.unwrap_or(0)),
                damage,
            });
        }
        let is_vouched_for =
            options.family.is_some() || options.no_header || options.puzzle_column.is_some();
        if self.header.is_none() && self.lines > 1 && self.has_text && !is_vouched_for {
            return Err(Cause::NoPuzzles(stream.line_at(end) - 1));
        }
        let dialect = self.header.or(self.dialect).unwrap_or(Dialect::Delimited(b','));
        table::examine(stream, dialect, end, options)
    }
}
