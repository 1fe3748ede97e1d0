//! Tells a JSON document from JSON Lines, and a list of boards from one board that is a list.

use std::io::Read;

use super::grid;
use super::json::{is_mostly_objects, propose_lines};
use super::locate::Locator;
use super::notation::notation_in_text;
use super::proposal::Proposal;
use super::sample::Sample;
use super::sizes::start_of;
use crate::board::{CELLS, Shape};
use crate::input::board::{WideCells, count_wide_cells};
use crate::input::error::InputErrorKind;
use crate::input::extract::find_boards;
use crate::input::format::json::document::{lists, streamed, values};
use crate::input::format::json::scanner::{JsonItem, Position, Scanner};
use crate::input::options::{Layout, Options};
use crate::input::record::Entries;
use crate::input::source::{RawRecord, Spool, TextStream};
use crate::message::text::decode;

/// What a document starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    List,
    Object,
    /// A board that is written as a list, or several such one after another.
    BoardAsList,
}

/// What an item of the outermost list is.
#[derive(PartialEq)]
enum Item {
    /// An object or a board.
    Record,
    /// 16 cells with nothing above 4: a 4x4 board, or else a sparse row of a 16x16.
    SixteenLowCells,
    /// A row of a board above 9x9, with so many cells.
    LongRow(usize),
    Other,
}

impl Item {
    fn of(json: &[u8]) -> Self {
        let cells = decode(json).replace("\\n", " ").replace("null", "0").replace("-1", "0");
        match count_wide_cells(&cells) {
            _ if json.starts_with(b"{") => Self::Record,
            Some(WideCells { count: 16, largest: ..=4 }) => Self::SixteenLowCells,
            Some(WideCells { count: count @ 10..=25, .. }) => Self::LongRow(count),
            Some(WideCells { count: 36 | 64, .. }) => Self::Record,
            _ if json.len() >= CELLS => Self::Record,
            _ => Self::Other,
        }
    }
}

impl Document {
    /// `[[0, 0, 3, …], …]` is one board if its items are rows, and a list if they are whole boards.
    fn starting_with(bytes: &[u8]) -> Self {
        let (mut scanner, mut item) =
            (Scanner::new(bytes, Position { offset: 0, line: 1 }), JsonItem::default());
        if matches!(scanner.peek(), Ok(Some(b'{'))) {
            return Self::Object;
        }
        let _ = scanner.enter();
        let (mut items, mut is_cut) = (Vec::new(), false);
        while !is_cut && items.len() <= Shape::MAX_SIZE {
            match scanner.next_item(&mut item) {
                Ok(None) => break,
                Ok(Some(_)) => items.push(Item::of(&item.value)),
                Err(_) => {
                    let has_objects = bytes.contains(&b'{');
                    items.push(if has_objects { Item::Record } else { Item::of(&item.value) });
                    is_cut = true;
                }
            }
        }
        let first = &items[..items.len().min(3)];
        let has_long_row = first.iter().any(|item| matches!(item, Item::LongRow(_)));
        let sixteens =
            items.iter().filter(|it| matches!(it, Item::SixteenLowCells | Item::LongRow(16)));
        // Items of 16 cells are the rows of a 16x16 board only if there are 16 of them.
        let is_no_square =
            !is_cut && items.len() != 16 && 2 * sixteens.count() >= items.len().max(1);
        let is_list = first.contains(&Item::Record)
            || first.contains(&Item::SixteenLowCells) && !has_long_row
            || is_no_square;
        if is_list { Self::List } else { Self::BoardAsList }
    }

    /// A line for each record of the document that starts `stream`.
    pub fn into_lines<'a>(
        self,
        stream: TextStream<'a>,
        options: &Options,
    ) -> Result<Box<dyn Read + 'a>, InputErrorKind> {
        let start = Position { offset: 0, line: stream.line };
        Ok(match self {
            Self::List => lists(streamed(stream.into_bytes(), start))?,
            Self::BoardAsList => values(streamed(stream.into_bytes(), start)),
            Self::Object => {
                // The records are found by their boards, so their size must be known first. For
                // that, boards that are indented with a cell on each line are put on one line.
                let top = start_of(stream.pending()).replace(['\n', '\r'], " ");
                let options =
                    &options.with_notation(notation_in_text(top.as_bytes(), &options.syntax));
                Locator { document: Spool::new(stream.into_bytes())?, options }.records(start)?
            }
        })
    }
}

/// The kind of document that the input is, if it is one, and where that starts in the sample.
pub fn find_document(sample: &Sample, options: &Options) -> Option<(Document, usize)> {
    let mut lines = sample.content_lines();
    let first = lines.next();
    let start = sample.offset_of(first.map(|first| first.bytes));
    // A document on one line may be too long for a record, and then the sample has no line.
    let text = &if first.is_some() { sample.bytes } else { sample.pending }[start..];
    let mut opening = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    let opens =
        matches!((opening.next(), opening.next()), (Some(b'['), _) | (Some(b'{'), Some(b'"')));
    if !options.allows(Layout::Json) || !opens || sample.is_stalled && !sample.is_last {
        return None;
    }
    let (kind, has_more_lines) = (Document::starting_with(text), lines.next().is_some());
    let is_first_line_whole = first.is_some_and(|it| Entries::parse(&decode(it.bytes)).is_some());
    let is_document = match kind {
        _ if first.is_none() || options.layout.is_some() => true,
        // A file of one line is JSON Lines if that is like `{"puzzle": P}`, and a document if it is
        // like `{"data": [P, P]}`.
        Document::Object if is_first_line_whole => {
            let has_one_puzzle = |proposal: Proposal| {
                proposal.detected.is_ok_and(|it| !it.schema.has_positional_puzzle())
                    && proposal.lines_with_boards > 0
            };
            !has_more_lines && !propose_lines(sample, options).is_some_and(has_one_puzzle)
        }
        Document::Object => !is_mostly_objects(sample) || !has_more_lines,
        // Lines like `[{"puzzle": …}, {"puzzle": …}]` are parts of one list. Other lists on lines
        // of their own, such as the messages of a chat, are one row each.
        Document::List if is_first_line_whole => {
            !has_more_lines || first.is_some_and(|it| is_list_of_puzzles(it.bytes, options))
        }
        // Source code writes boards as lists too, with comments and names between them. Without any
        // quote it is left to the reader of grids, if that finds boards.
        Document::List => {
            sample.bytes.contains(&b'"')
                || grid::propose(sample, options).is_none_or(|it| it.lines_with_boards == 0)
        }
        // The readers of tables and grids take such a board, unless each cell has a line of its own.
        Document::BoardAsList => {
            let is_sparse = |line: RawRecord| line.bytes.trim_ascii().len() <= "null,".len();
            has_more_lines && sample.content_lines().all(is_sparse)
        }
    };
    is_document.then_some((kind, start))
}

fn is_list_of_puzzles(line: &[u8], options: &Options) -> bool {
    let is_record = |item: &str| {
        let has_puzzle = || find_boards(item, options.notation()).any(|it| !it.is_full());
        item.starts_with('{') && !item.contains("\"role\"") && has_puzzle()
    };
    Entries::parse(&decode(line)).is_some_and(|items| items.0.iter().all(|it| is_record(it.1)))
}
