//! What the lines before the first board show, one line at a time.

use super::grid::GridSigns;
use super::table::{self, Trial};
use super::{Found, jsonl};
use crate::input::board_text::cells::is_padding;
use crate::input::board_text::likeness::is_frame;
use crate::input::format::jsonl::Object;
use crate::input::format::records::Dialect;
use crate::input::format::table::is_comment;
use crate::input::source::stream::Stream;
use crate::input::{Cause, Family, Options};

pub struct Head<'a> {
    options: &'a Options,
    trial: Trial<'a>,
    grid: GridSigns,
    /// How many lines are neither empty nor comments, and where the first of them starts.
    pub lines: u64,
    first_start: Option<usize>,
    /// The first characters that are not white space.
    opening: String,
    /// The latest line that is more than a frame, which may be a header.
    latest: String,
    /// The first line with a damaged board, and the dialect that shows it.
    damaged: Option<(usize, Dialect)>,
    /// The dialect of the first line with a well-known name, and that of the first line of all.
    header: Option<Dialect>,
    dialect: Option<Dialect>,
}

impl<'a> Head<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (grid, opening, latest) = Default::default();
        let (first_start, damaged, header, dialect) = (None, None, None, None);
        Self {
            options,
            trial: Trial::new(options),
            grid,
            lines: 0,
            first_start,
            opening,
            latest,
            damaged,
            header,
            dialect,
        }
    }

    /// Takes the line at `start`, and returns the layout if that settles it.
    pub fn add(
        &mut self,
        stream: &mut Stream,
        start: usize,
        line: String,
    ) -> Result<Option<Found>, Cause> {
        let (options, is_empty) = (self.options, line.chars().all(is_padding));
        if !is_empty && !is_comment(&line) {
            self.lines += 1;
            self.first_start.get_or_insert(start);
            if self.opening.len() < 4 {
                self.opening.extend(line.chars().filter(|&c| !is_padding(c)).take(4));
            }
            if self.is_jsonl(&line)? {
                return jsonl::examine(stream, start, options).map(Some);
            }
        }
        if !is_empty && !line.starts_with("# ") && options.family != Some(Family::Grid) {
            let (fit, dialect) = self.trial.best(stream, start, &self.latest)?;
            if fit.has_boards {
                return table::examine(stream, dialect, start, options).map(Some);
            }
            self.dialect = self.dialect.or((self.lines > 0).then_some(dialect));
            self.damaged = self.damaged.or((fit.damaged > 0).then_some((start, dialect)));
            self.header = self.header.or(fit.has_known_name.then_some(dialect));
        }
        if !line.is_empty() && options.family.is_none_or(|family| family == Family::Grid) {
            self.grid.add(&line);
            if self.grid.is_convincing() {
                return self.grid.examine(stream, options).map(Some);
            }
        }
        if !is_frame(&line) {
            self.latest = line;
        }
        Ok(None)
    }

    /// Whether JSON Lines start with the latest line. A broken object counts only if it is the first.
    fn is_jsonl(&self, line: &str) -> Result<bool, Cause> {
        match self.options.family {
            Some(family) => Ok(family == Family::Jsonl),
            None if self.lines == 1 && jsonl::starts_object(line) => Ok(true),
            None if jsonl::starts_document(&self.opening) => Err(jsonl::DOCUMENT),
            None => Ok(jsonl::starts_object(line) && Object::parse(line).is_ok()),
        }
    }

    /// The input is empty, or all its first rows are bad, or it is no set of puzzles at all.
    pub fn without_a_board(self, stream: &mut Stream, end: usize) -> Result<Found, Cause> {
        let options = self.options;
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
        if self.header.is_none() && self.lines > 1 && !self.latest.is_empty() && !is_vouched_for {
            return Err(Cause::NoPuzzles(stream.line_at(end) - 1));
        }
        let dialect = self.header.or(self.dialect).unwrap_or(Dialect::Delimited(b','));
        table::examine(stream, dialect, end, options)
    }
}
