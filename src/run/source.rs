//! The library's way to say what a stream reads.

use std::io::Read;
use std::path::Path;

use crate::input::{self, Answers, Input, Layout, NamedReader};

/// Datasets to stream, one after another, and what is known about them.
///
/// The layout of each is detected from its content, and gzip, zstd and zip are unpacked. The
/// options are those of the command, and are needed only where an [`Error`](crate::Error) or a
/// row's fault names one.
///
/// ```
/// let source = ninefold::Source::path("train.csv").then_path("more.parquet").puzzle_column("quiz");
/// ```
#[must_use]
pub struct Source {
    inputs: Vec<Input>,
    options: input::Options,
    /// As the user wrote it, so that a wrong one is an error of the run.
    encoding: Option<String>,
    boxes: Option<(usize, usize)>,
}

impl Source {
    /// Reads a file, or the data files of a folder or of a pattern such as `data/*.csv`.
    pub fn path(path: impl AsRef<Path>) -> Self {
        Self::new(Input::Path(path.as_ref().into()))
    }

    /// Reads any bytes. Messages and the `file` column call them `name`.
    ///
    /// They are read on another thread, which a run that fails does not wait for.
    pub fn reader(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        Self::new(Input::Reader(NamedReader::new(name.into(), bytes)))
    }

    fn new(input: Input) -> Self {
        let options = input::Options { answers: Answers::Detected, ..Default::default() };
        Self { inputs: vec![input], options, encoding: None, boxes: None }
    }

    /// Reads another file afterwards.
    pub fn then_path(mut self, path: impl AsRef<Path>) -> Self {
        self.inputs.push(Input::Path(path.as_ref().into()));
        self
    }

    /// Names the layout, where detection cannot tell.
    pub fn layout(mut self, layout: Layout) -> Self {
        self.options.layout = Some(layout);
        self
    }

    /// Names the column of the puzzles, or gives its number from 1.
    pub fn puzzle_column(mut self, column: impl Into<String>) -> Self {
        self.options.puzzle_column = Some(column.into());
        self
    }

    /// Names the column of the answers, or gives its number from 1.
    pub fn answer_column(mut self, column: impl Into<String>) -> Self {
        self.options.answers = Answers::InColumn(column.into());
        self
    }

    /// Takes the answers from another file, row by row. [`Self::answer_column`] then names a column
    /// of that file. The run fails unless it has as many rows as there are puzzles.
    pub fn answers(mut self, path: impl AsRef<Path>) -> Self {
        self.options.answer_file = Some(Input::Path(path.as_ref().into()));
        self
    }

    /// Uses no column as the answers.
    pub fn no_answers(mut self) -> Self {
        self.options.answers = Answers::Ignored;
        self
    }

    /// Sets the byte between fields. A space stands for any run of spaces and tabs.
    pub fn delimiter(mut self, delimiter: u8) -> Self {
        self.options.delimiter = Some(delimiter);
        self
    }

    /// Takes the first line for a row.
    pub fn no_header(mut self, no_header: bool) -> Self {
        self.options.no_header = no_header;
        self
    }

    /// Restores the leading zeros of boards that were saved as numbers.
    pub fn pad_zeros(mut self, pad_zeros: bool) -> Self {
        self.options.syntax.pad_zeros = pad_zeros;
        self
    }

    /// Adds characters that stand for a blank.
    pub fn blank(mut self, characters: impl Into<String>) -> Self {
        self.options.syntax.blanks += &characters.into();
        self
    }

    /// Reads boards that alternate: a puzzle, then its answer.
    pub fn pairs(mut self, pairs: bool) -> Self {
        self.options.pairs = pairs;
        self
    }

    /// Takes boards from within other text, such as a prompt or a model's reply.
    pub fn extract(mut self, extract: bool) -> Self {
        self.options.syntax.extract = extract;
        self
    }

    /// Names the text's encoding by a WHATWG label, such as `windows-1251`.
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// In NumPy arrays, a blank is `offset` and digit `d` is `d + offset`.
    pub fn token_offset(mut self, offset: i32) -> Self {
        self.options.token_offset = Some(offset.into());
        self
    }

    /// Gives the rows of a board, from 4 to 25, where detection cannot tell.
    pub fn size(mut self, size: usize) -> Self {
        self.options.syntax.given.size = Some(size);
        self
    }

    /// Gives the rows and the columns of a box, where detection cannot tell which way boxes lie.
    pub fn boxes(mut self, rows: usize, columns: usize) -> Self {
        self.boxes = Some((rows, columns));
        self
    }

    /// Gives the letter or digit that stands for each digit, such as `0123456789ABCDEF`.
    pub fn symbols(mut self, symbols: impl Into<String>) -> Self {
        self.options.syntax.given.symbols = Some(symbols.into());
        self
    }

    /// Names the [variants](crate::Variant) that every row has, beside its own rules. With
    /// `classic`, no column holds rules.
    pub fn variant(mut self, names: impl Into<String>) -> Self {
        self.options.rules.variant = Some(names.into());
        self
    }

    /// Names the column of the regions, if it is not `regions`.
    pub fn regions_column(mut self, column: impl Into<String>) -> Self {
        self.options.rules.regions_column = Some(column.into());
        self
    }

    /// Names the column of the cages, if it is not `cages`.
    pub fn cages_column(mut self, column: impl Into<String>) -> Self {
        self.options.rules.cages_column = Some(column.into());
        self
    }

    /// Names the column of the sums, if it is not `sums`.
    pub fn sums_column(mut self, column: impl Into<String>) -> Self {
        self.options.rules.sums_column = Some(column.into());
        self
    }

    /// Chooses a file of a zip archive, or a list of a JSON document.
    pub fn member(mut self, name: impl Into<String>) -> Self {
        self.options.member = Some(name.into());
        self
    }

    /// Refuses the values that the command refuses.
    pub(super) fn into_checked(self) -> Result<(Vec<Input>, input::Options), String> {
        let Self { inputs, mut options, encoding, boxes } = self;
        let given = &mut options.syntax.given;
        if let Some(size) = given.size {
            input::size_for(&size.to_string()).map_err(|why| format!("`size`: {why}"))?;
        }
        if let Some((rows, columns)) = boxes {
            let boxes = input::boxes_for(&format!("{rows}x{columns}"));
            given.boxes = Some(boxes.map_err(|why| format!("`boxes`: {why}"))?);
        }
        if let Some(symbols) = &given.symbols {
            input::symbols_for(symbols).map_err(|why| format!("`symbols`: {why}"))?;
        }
        if let Some(names) = &options.rules.variant {
            input::variant_for(names)?;
        }
        options.encoding = encoding.as_deref().map(input::encoding_for).transpose()?;
        if !options.syntax.blanks.is_empty() {
            input::blanks_for(&options.syntax.blanks).map_err(|why| format!("`blank`: {why}"))?;
        }
        if let Some(delimiter) = options.delimiter {
            let text = char::from(delimiter).to_string();
            input::delimiter_for(&text).map_err(|why| format!("`delimiter`: {why}"))?;
        }
        Ok((inputs, options))
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names: Vec<String> = self.inputs.iter().map(Input::name).collect();
        formatter.debug_struct("Source").field("inputs", &names).finish_non_exhaustive()
    }
}
