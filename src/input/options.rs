//! What to read, and what is known about it beforehand.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;

use super::board_text::census::Census;
use super::board_text::likeness::other_size;
use super::board_text::notation::{GivenNotation, Notation};
use super::board_text::parse::parse_board;
use super::board_text::syntax::BoardSyntax;
use super::error::{InputError, InputErrorKind};
use super::part::Part;
use crate::board::Shape;
use crate::message::Setting;
use crate::sync::lock;

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command has the other inputs")
)]
pub enum Input {
    Stdin,
    Path(PathBuf),
    /// Boards that were given one by one, in any spelling.
    Boards(Vec<String>),
    Reader(NamedReader),
}

/// Bytes from a program's own source. Its clones share them.
#[derive(Clone)]
pub struct NamedReader {
    name: String,
    bytes: Arc<Mutex<dyn Read + Send>>,
}

impl NamedReader {
    pub fn new(name: String, bytes: impl Read + Send + 'static) -> Self {
        Self { name, bytes: Arc::new(Mutex::new(bytes)) }
    }
}

impl std::fmt::Debug for NamedReader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl Read for NamedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = lock(&self.bytes).read(buffer);
        result.map_err(|error| io::Error::new(error.kind(), ReaderError(error)))
    }
}

/// Marks a failure of a program's own reader, so that it does not pass for damaged data.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReaderError(io::Error);

impl ReaderError {
    pub fn is_in(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|inner| inner.is::<Self>())
    }
}

/// How an input holds its boards, for a user to choose where detection cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Layout {
    /// One puzzle in one field of each line
    Table,
    /// One puzzle in a field for each cell
    Cells,
    /// One puzzle with a line for each row
    Grid,
    /// One JSON object a line
    Jsonl,
    /// One JSON document
    Json,
    /// Apache Parquet
    Parquet,
    /// Every board anywhere in the text
    Text,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub layout: Option<Layout>,
    pub puzzle_column: Option<String>,
    pub delimiter: Option<u8>,
    pub no_header: bool,
    pub syntax: BoardSyntax,
    /// Boards alternate: a puzzle, then its answer.
    pub pairs: bool,
    pub encoding: Option<&'static Encoding>,
    /// In arrays, the number that stands for a blank. Digit `d` is `d` more.
    pub token_offset: Option<i64>,
    /// The file to take from a zip archive, or the list to take from a JSON document.
    pub member: Option<String>,
    pub answers: Answers,
    /// Where [`Self::answers`] are looked for, if not beside the puzzles.
    pub answer_file: Option<Input>,
    /// This input is such a file. Its answers stand where puzzles would, and no record is skipped.
    pub is_answer_file: bool,
    /// Other columns that will be used. Where rows differ, detection reads on to find them.
    pub other_columns: Vec<String>,
    /// The share of the input that one task of a cluster takes.
    pub part: Option<Part>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    #[default]
    Ignored,
    Detected,
    InColumn(String),
}

pub fn encoding_for(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        format!("`{label}` is no WHATWG label of an encoding, such as windows-1251 or shift_jis")
    })
}

pub fn blanks_for(text: &str) -> Result<String, String> {
    match text.is_empty() || text.contains(|c: char| matches!(c, '1'..='9') || c.is_whitespace()) {
        true => Err("expected characters other than 1 to 9 and white space".into()),
        false => Ok(text.into()),
    }
}

pub fn size_for(text: &str) -> Result<usize, String> {
    let shape = text.parse().ok().and_then(Shape::of_size);
    shape.map(Shape::size).ok_or_else(|| "expected a number from 4 to 25 that is no prime".into())
}

pub fn boxes_for(text: &str) -> Result<Shape, String> {
    let shape = text
        .split_once(['x', 'X'])
        .and_then(|(rows, columns)| Shape::with_boxes(rows.parse().ok()?, columns.parse().ok()?));
    shape.ok_or_else(|| "expected rows and columns, at least 2 of each and 25 cells at most".into())
}

pub fn symbols_for(text: &str) -> Result<String, String> {
    let is_new = |(at, symbol): (usize, char)| !text[..at].contains(symbol);
    if !text.chars().all(|c| c.is_ascii_alphanumeric()) || !text.char_indices().all(is_new) {
        return Err("expected ASCII letters and digits, none of them twice".into());
    }
    match Shape::of_size(text.len()) {
        Some(_) => Ok(text.into()),
        None => Err(format!("no board has {} digits; leave out the blank", text.len())),
    }
}

pub fn delimiter_for(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        &[byte] if !matches!(byte, b'"' | b'\n' | b'\r' | b'.' | b'0'..=b'9') => Ok(byte),
        _ => {
            Err("expected one ASCII character that is no quote, dot or digit, or `tab` or `space`"
                .into())
        }
    }
}

impl Options {
    /// Every column that the user has named.
    pub(super) fn named_columns(&self) -> impl Iterator<Item = &String> {
        let answers = if let Answers::InColumn(name) = &self.answers { Some(name) } else { None };
        self.other_columns.iter().chain(answers).chain(&self.puzzle_column)
    }

    pub(super) fn notation(&self) -> &Notation {
        &self.syntax.notation
    }

    pub(super) fn with_syntax(&self, syntax: &BoardSyntax) -> Self {
        Self { syntax: syntax.clone(), ..self.clone() }
    }

    /// Whether detection may propose `layout`.
    pub(super) fn allows(&self, layout: Layout) -> bool {
        self.layout.is_none_or(|chosen| chosen == layout)
    }
}

impl GivenNotation {
    /// Fails if the size, the boxes and the symbols that are given belong to different boards.
    pub fn check_sizes(&self) -> Result<(), InputErrorKind> {
        let sizes = [
            (Setting::Size, self.size),
            (Setting::Boxes, self.boxes.map(Shape::size)),
            (Setting::Symbols, self.symbols.as_ref().map(String::len)),
        ];
        let sizes: Vec<_> = sizes.into_iter().filter_map(|(name, it)| Some((name, it?))).collect();
        match sizes.windows(2).find(|pair| pair[0].1 != pair[1].1) {
            Some(pair) => Err(InputErrorKind::SizesDiffer(pair[0], pair[1])),
            None => Ok(()),
        }
    }
}

fn is_board(text: &str) -> bool {
    let census = Census::of(text, &Notation::CLASSIC);
    parse_board(text, &Notation::CLASSIC).is_ok()
        || other_size(&census, &Notation::CLASSIC).is_some()
}

impl Input {
    /// The name in messages and in the `file` column.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Boards(_) => "arguments".into(),
            Self::Reader(reader) => reader.name.clone(),
        }
    }

    /// What tells its file from any other. A named pipe has none, since opening it could block.
    pub fn identity(&self) -> Option<same_file::Handle> {
        match self {
            Self::Stdin => same_file::Handle::stdin().ok(),
            Self::Path(path) if path.is_file() => same_file::Handle::from_path(path).ok(),
            Self::Path(_) | Self::Boards(_) | Self::Reader(_) => None,
        }
    }

    /// Fails if reading is bound to fail. A regular file gives its length.
    pub fn probe(&self) -> Result<Option<u64>, InputError> {
        let Self::Path(path) = self else { return Ok(None) };
        let probe = || match path.metadata()? {
            found if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            found if found.is_file() => File::open(path).map(|_| Some(found.len())),
            // Opening a pipe could block, and closing it again would end its writer.
            _ => Ok(None),
        };
        let name = self.name();
        probe().map_err(|error| match is_board(&name) {
            true if !path.exists() => InputErrorKind::BoardAsPath.in_file(&name),
            _ => InputErrorKind::Open(error).in_file(&name),
        })
    }
}
