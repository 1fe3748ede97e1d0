//! Finds a table's header and its first row among the records at its top.

use std::collections::HashMap;

use crate::input::board::is_padding;
use crate::input::record::{
    Classifier, Fields, HeaderLikeness, Record, RecordKind, Section, TypicalRow, column_names,
};
use crate::input::source::Dialect;

#[derive(Default)]
pub struct Header {
    pub names: Vec<String>,
    pub lines: u64,
    pub raw_names: HashMap<String, Vec<u8>>,
    /// The index of the first record that is a row.
    pub first_row: usize,
}

/// How many `records` stand above the first row.
pub fn first_row(records: &[Record], classifier: &Classifier, section: Section) -> usize {
    records.iter().take_while(|it| classifier.classify(it, section) != RecordKind::Row).count()
}

/// Tells titles, the header and damaged rows apart in `above`, the records before the first sound board.
pub fn find_header(above: &[Record], typical: &TypicalRow, classifier: &Classifier) -> Header {
    let top = &above[..first_row(above, classifier, Section::Top(typical))];
    let row_after =
        |index: usize| index + 1 + first_row(&above[index + 1..], classifier, Section::BeforeRows);
    let has_columns =
        typical.fields.visible_len() > 1 && classifier.dialect != Some(Dialect::Spaces);
    // The line that is most like a header wins, and in a tie the lower one, since titles come first.
    // But of `a,b` above `c,d`, with no known name in either, the second may be a damaged row.
    let rank = |index: usize| match classifier.classify(&top[index], Section::Top(typical)) {
        RecordKind::Header(it @ HeaderLikeness::AsWideAsRows) => {
            Some((it, top.len() - index, index))
        }
        RecordKind::Header(likeness) => Some((likeness, index, index)),
        _ => None,
    };
    // Above a single column, a word such as `hardest` is a header only if the rows follow at once.
    if let Some((likeness, _, index)) = (0..top.len()).filter_map(rank).max()
        && (likeness >= HeaderLikeness::KnownName || has_columns || row_after(index) >= top.len())
    {
        let (fields, lines) = (top[index].fields.unwrap_or_default(), top[index].lines);
        let raw = fields.cells(0).filter(|bytes| str::from_utf8(bytes).is_err());
        let raw_names = raw.map(|bytes| (name_of(bytes), bytes.trim_ascii().to_vec())).collect();
        let names = aligned(fields, typical);
        return Header { names, raw_names, lines, first_row: row_after(index) };
    }
    if let Some(names) = names_in_comment(top, typical, classifier) {
        return Header { names, lines: 1, first_row: top.len(), ..Header::default() };
    }
    // Above a header, `alpha,` would be a title. Above `beta,P` it is a row that lacks its puzzle.
    let is_row = |record: &Record| {
        record.fields.is_ok_and(|it| it.len() > 1 && it.len() == typical.fields.len())
            && classifier.classify(record, Section::BeforeRows) == RecordKind::Row
    };
    Header { first_row: top.iter().position(is_row).unwrap_or(top.len()), ..Header::default() }
}

/// The names in a header like `# puzzle,solution`, as NumPy writes it, or like `#,puzzle`.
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

/// The trimmed names. R writes `puzzle` above `1,P`, with no name for its row names, so one is added.
fn aligned(fields: Fields, typical: &TypicalRow) -> Vec<String> {
    let mut names = Vec::from_iter(fields.cells(0).take(fields.visible_len()).map(name_of));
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

/// Names that are not UTF-8 are spelled like `R\xe4tsel`, which keeps them apart.
fn name_of(bytes: &[u8]) -> String {
    let escaped = |_| bytes.trim_ascii().escape_ascii().to_string();
    str::from_utf8(bytes).map_or_else(escaped, |name| name.trim_matches(is_padding).into())
}
