//! Finds a table's header and its first row among the records at its top.

use crate::input::board_text::cell::is_padding;
use crate::input::classify::{Classifier, HeaderLikeness, RecordKind, Section, TypicalRow};
use crate::input::column_names;
use crate::input::record::{Fields, Record};
use crate::input::source::record_end::Dialect;

#[derive(Default)]
pub struct Top {
    pub names: Vec<String>,
    pub header_lines: u64,
    /// The index of the first record that is a row.
    pub first_row: usize,
    pub has_known_name: bool,
    pub is_utf_8: bool,
}

/// Sorts `above`, which are the records before the first with a sound board.
pub fn read_top(
    above: &[Record],
    typical: &TypicalRow,
    classifier: &Classifier,
    has_header: bool,
) -> Top {
    let first_row_from = |start: usize, section: Section| {
        let is_row = |record: &Record| classifier.classify(record, section) == RecordKind::Row;
        above[start..].iter().position(is_row).map_or(above.len(), |at| start + at)
    };
    let headerless = |first_row| Top { first_row, is_utf_8: true, ..Top::default() };
    if !has_header {
        return headerless(first_row_from(0, Section::BeforeRows));
    }
    let first_row = first_row_from(0, Section::Top(typical));
    let mut best: Option<(HeaderLikeness, usize)> = None;
    for (index, record) in above[..first_row].iter().enumerate() {
        let RecordKind::Header(likeness) = classifier.classify(record, Section::Top(typical))
        else {
            continue;
        };
        // Of two lines that are only as wide as the rows, the second may be a damaged row.
        let is_better = |(best, _): (HeaderLikeness, usize)| {
            likeness > best || likeness == best && likeness != HeaderLikeness::AsWideAsRows
        };
        if best.is_none_or(is_better) {
            best = Some((likeness, index));
        }
    }
    // Above a single column, a word that is no known name is a header only right above the rows.
    let is_title = |record: &Record| {
        !matches!(classifier.classify(record, Section::BeforeRows), RecordKind::Row)
    };
    let is_header = |&(likeness, index): &(HeaderLikeness, usize)| {
        likeness >= HeaderLikeness::KnownName
            || typical.fields.visible_len() > 1 && classifier.dialect != Some(Dialect::Spaces)
            || above[index + 1..first_row].iter().all(is_title)
    };
    match best.filter(is_header) {
        Some((likeness, index)) => Top {
            names: aligned(above[index].fields.unwrap_or_default(), typical),
            header_lines: above[index].lines,
            first_row: first_row_from(index + 1, Section::BeforeRows),
            has_known_name: likeness >= HeaderLikeness::KnownName,
            is_utf_8: str::from_utf8(above[index].text).is_ok(),
        },
        None => match names_in_comment(&above[..first_row], typical, classifier) {
            Some(names) => {
                Top { names, header_lines: 1, has_known_name: true, ..headerless(first_row) }
            }
            // Only above a header is `alpha,` a title, and not a row that lacks its puzzle.
            None => {
                let lacks_puzzle = |record: &Record| {
                    let fields = record.fields.unwrap_or_default();
                    fields.len() > 1 && fields.len() == typical.fields.len() && !is_title(record)
                };
                headerless(above[..first_row].iter().position(lacks_puzzle).unwrap_or(first_row))
            }
        },
    }
}

/// NumPy writes its header as a comment, and some tables call their first column `#`.
fn names_in_comment(
    above: &[Record],
    typical: &TypicalRow,
    classifier: &Classifier,
) -> Option<Vec<String>> {
    let is_comment = |it: &&Record| classifier.classify(it, Section::Body) == RecordKind::Comment;
    let fields = above.iter().rfind(is_comment)?.fields.ok()?;
    let mut names = aligned(fields, typical);
    let first = names.first_mut()?;
    if first != "#" {
        *first = first.replacen('#', "", 1).trim().into();
    }
    let is_header = fields.filled() >= 2
        && (fields.len() == typical.fields.len() || names.len() == typical.fields.visible_len())
        && classifier.dialect != Some(Dialect::Spaces);
    (is_header && names.iter().any(|name| column_names::is_known(name))).then_some(names)
}

/// Trimmed names, with the one added that R leaves out over its row names.
fn aligned(fields: Fields, typical: &TypicalRow) -> Vec<String> {
    let names = fields.texts().take(fields.visible_len());
    let mut names: Vec<String> = names.map(|name| name.trim_matches(is_padding).into()).collect();
    let has_board = |column| typical.board_columns.contains(&column);
    let is_short = fields.len() + 1 == typical.fields.len()
        && names
            .iter()
            .position(|name| column_names::is_puzzle(name))
            .is_some_and(|at| !has_board(at) && has_board(at + 1));
    if is_short {
        names.insert(0, String::new());
    }
    names
}
