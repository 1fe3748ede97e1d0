//! Why a whole input cannot be read. What is wrong with one row is [`Damage`].

use std::io;

use zip::result::ZipError;

use super::doubt::Doubt;
use super::limits::{MAX_COLUMNS, MAX_RECORD_BYTES};
use crate::board::RuleError;
use crate::message::text::{counted, listing};
use crate::message::{Message, Remediable, Setting, message};
use crate::rows::Damage;

#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {kind}", kind.line().map(|line| format!(":{line}")).unwrap_or_default())]
pub struct InputError {
    pub file: String,
    pub kind: InputErrorKind,
}

#[derive(Debug, thiserror::Error)]
pub enum InputErrorKind {
    #[error("cannot open it: {0}")]
    Open(io::Error),
    #[error("there is no such file")]
    BoardAsPath,
    #[error("no data file is in this folder, or matches this pattern")]
    NoFiles,
    #[error("it has changed since the run that is being resumed")]
    Changed,
    #[error("cannot read it: {0}")]
    Read(#[from] io::Error),
    #[error("cannot copy it to a temporary file, which its format needs: {0}")]
    Spool(io::Error),
    #[error("the zip archive is damaged or cut short: {0}")]
    Zip(ZipError),
    #[cfg(feature = "parquet")]
    #[error("the Parquet data is damaged or cut short: {0}")]
    Parquet(#[from] ::parquet::errors::ParquetError),
    #[cfg(feature = "parquet")]
    #[error("in column {}: {problem}", listing([name]))]
    ParquetColumn { name: String, problem: String },
    #[error("this is not a Parquet file")]
    NotParquet,
    #[error("this is {what}; {remedy}")]
    Unsupported { what: &'static str, remedy: &'static str },
    #[error("archives are nested more than {0} deep; unpack the outer ones first")]
    Nested(usize),
    #[error("the zip archive holds no data file")]
    NoMember,
    #[error("the zip archive holds several data files: {}", listing(.0))]
    SeveralMembers(Vec<String>),
    #[error("the zip archive has no file `{wanted}`; it holds {}", listing(members))]
    UnknownMember { wanted: String, members: Vec<String> },
    #[error("a record is longer than the limit of {} MiB; is this a text file?", MAX_RECORD_BYTES >> 20)]
    LongRecord { line: u64 },
    #[error(
        "a quoted field starts in this record and is not closed properly (within the limit of {} MiB)",
        MAX_RECORD_BYTES >> 20
    )]
    UnclosedQuote { line: u64 },
    #[error("there are more columns than the limit of {MAX_COLUMNS}")]
    TooManyColumns,
    #[error("no row holds a {size}x{size} puzzle: {damage}")]
    AllDamaged { line: u64, size: usize, damage: Damage },
    #[error("its boards cannot be both {one}x{one} and {other}x{other}", one = (.0).1, other = (.1).1)]
    SizesDiffer((Setting, usize), (Setting, usize)),
    #[error("found no puzzle in the first {}", counted(*.0, "line"))]
    NoPuzzles(u64),
    #[error("the boards stand within other text")]
    BoardsInText,
    #[error("the JSON document holds several lists of boards: {}", listing(.0))]
    SeveralLists(Vec<String>),
    #[error("`{0}` could hold answers, but it does not line up with the puzzles")]
    UnalignedAnswers(String),
    #[error("the puzzles are keys, and those are read only from a document that is one map")]
    PuzzlesAsKeys,
    #[error("{0}")]
    Array(String),
    #[error("its numbers run from {0} to {1}, not from 0 to {2}")]
    Tokens(i64, i64, i64),
    #[error("no column holds puzzles")]
    NoPuzzleColumn(Vec<String>),
    #[error("no column holds answers")]
    NoAnswerColumn(Vec<String>),
    #[error("there are {} but {}", counted(*puzzles, "puzzle"), counted(*answers, "answer"))]
    AnswerCount { puzzles: u64, answers: u64 },
    #[error("the puzzles could be in {}", listing(.0))]
    SeveralPuzzleColumns(Vec<String>),
    #[error("the answers could be in {}", listing(.0))]
    SeveralAnswerColumns(Vec<String>),
    #[error(
        "`{0}` stands beside the puzzles, but rules are read only from each puzzle's own record"
    )]
    RuleBesideRecords(String),
    #[error("there is no column `{wanted}`")]
    UnknownColumn { setting: Setting, wanted: String, names: Vec<String> },
    #[error("the column of the answers is that of the puzzles")]
    AnswerIsPuzzle,
    #[error(transparent)]
    Doubt(#[from] Doubt),
    #[error("the text is not UTF-8, and it cannot be kept as it is")]
    NotUtf8 { line: u64 },
    #[error("this is a binary file, or UTF-16 text without a byte order mark")]
    Binary,
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error("its columns do not line up with the first file's")]
    OtherColumns,
}

impl From<ZipError> for InputErrorKind {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::CompressionMethodNotSupported(_) | ZipError::UnsupportedArchive(_) => {
                Self::Unsupported {
                    what: "a zip archive with a password, or a compression method other than deflate",
                    remedy: "unpack it first",
                }
            }
            other => Self::Zip(other),
        }
    }
}

impl InputErrorKind {
    pub fn in_file(self, file: &str) -> InputError {
        InputError { file: file.to_owned(), kind: self }
    }

    fn line(&self) -> Option<u64> {
        match *self {
            Self::LongRecord { line }
            | Self::UnclosedQuote { line }
            | Self::NotUtf8 { line }
            | Self::AllDamaged { line, .. } => Some(line),
            _ => None,
        }
    }
}

impl Remediable for InputError {
    fn remedy(&self) -> Option<Message> {
        use InputErrorKind::*;
        use Setting::{AnswerColumn, Columns, Extract, Keep, Layout, Member, PuzzleColumn};

        Some(match &self.kind {
            BoardAsPath => {
                message!["to give a puzzle in place of a file, use ", Setting::Puzzle]
            }
            SizesDiffer((one, _), (other, _)) => message![*one, " and ", *other, " must agree"],
            NotParquet => message!["leave out ", Layout],
            SeveralMembers(_) | SeveralLists(_) => message!["choose one with ", Member],
            UnalignedAnswers(_) => message!["to score others, name them with ", AnswerColumn],
            PuzzlesAsKeys => message![Layout.to("text"), " reads every board in the file"],
            AllDamaged { damage, .. } => return damage.remedy(),
            NoPuzzles(_) => {
                message!["if there are some, name their layout with ", Layout, " or ", PuzzleColumn]
            }
            BoardsInText => message![
                Extract,
                " takes them from their column, and ",
                Layout.to("text"),
                " from anywhere in the file"
            ],
            Tokens(_, greatest, size) => {
                message![
                    "if they are tokens, ",
                    Setting::TokenOffset.to(greatest - size),
                    " reads them"
                ]
            }
            NoPuzzleColumn(names) => {
                let choice = format!("choose one of {} with ", listing(names));
                message![choice, PuzzleColumn, ", or take them out of other text with ", Extract]
            }
            SeveralPuzzleColumns(_) => {
                message![
                    "choose with ",
                    PuzzleColumn,
                    ", or read them all with ",
                    Layout.to("text")
                ]
            }
            NoAnswerColumn(names) => {
                message![format!("choose one of {} with ", listing(names)), AnswerColumn]
            }
            AnswerCount { puzzles, answers } if answers > puzzles => message![
                "an empty line counts as an answer, and so does a header unless it is a usual one or ",
                AnswerColumn,
                " names it"
            ],
            SeveralAnswerColumns(_) => message!["choose with ", AnswerColumn],
            RuleBesideRecords(_) => {
                message![Setting::Variant, " names the variant of a whole file"]
            }
            UnknownColumn { setting: Setting::Where, names, .. } => {
                message![format!("beside ninefold's own, the columns are {}", listing(names))]
            }
            UnknownColumn { setting, names, .. } => {
                message![
                    format!("the columns are {}, and ", listing(names)),
                    *setting,
                    " must name one"
                ]
            }
            Doubt(doubt) => return doubt.remedy(),
            NotUtf8 { .. } => {
                message![Setting::Encoding, " names its code page, such as windows-1252"]
            }
            Binary => message!["if it is text, ", Setting::Encoding.to("utf-16le"), " reads it"],
            AnswerIsPuzzle => message!["name another with ", AnswerColumn],
            OtherColumns => message!["choose some with ", Columns, " or ", Keep],
            _ => return None,
        })
    }
}
