//! Proposes a table: its separator, its header and its columns.

use std::collections::BTreeMap;

use super::columns::{choose_columns, evidence_in, is_beyond_doubt};
use super::content::{board_in_field, board_in_text, boards_of_cells};
use super::evidence::Evidence;
use super::header::{Header, find_header, first_row};
use super::profile::Profile;
use super::proposal::{Detected, Proposal, are_enough};
use super::refusal::why_no_boards;
use super::sample::Sample;
use crate::input::board::{ParsedBoard, is_visible};
use crate::input::error::InputErrorKind;
use crate::input::format::table::Table;
use crate::input::format::table::split::Splitter;
use crate::input::format::text::TextFormat;
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::Options;
use crate::input::record::{
    BoardPlace, Classifier, FieldBuffer, Fields, FirstField, Record, RecordKind, Schema, Section,
    TypicalRow, column_names,
};
use crate::input::source::{Dialect, RawRecord};

/// In order of preference. Spaces come last.
const DELIMITERS: &[u8] = b",;\t|:";

/// No text has this byte, so it leaves each line one field, which may be quoted.
const WHOLE_LINES: Dialect = Dialect::Delimited(0x1f);

/// The sample, split in one dialect.
struct SplitSample<'a> {
    dialect: Dialect,
    records: Vec<SampleRecord<'a>>,
}

struct SampleRecord<'a> {
    raw: RawRecord<'a>,
    buffer: FieldBuffer,
    /// Where it has boards, with `None` for a damaged one.
    boards: Vec<(BoardPlace, Option<ParsedBoard>)>,
}

pub fn propose(sample: &Sample, options: &Options) -> Proposal {
    let mut splits = Vec::new();
    for dialect in dialects(sample, options) {
        let split = SplitSample::new(sample, dialect, options);
        // If every record but a header has its board in a column, no other dialect can do better.
        let others = split.records.iter().filter(|it| !it.has_lone_board()).count();
        let is_unbeatable = split.has_columns() && others <= 1 && others < split.records.len();
        splits.push(split);
        if is_unbeatable {
            break;
        }
    }
    // One damaged row must not decide, so all dialects that find nearly the most boards stay in.
    let lines = |split: &SplitSample| split.lines(SampleRecord::has_lone_board);
    let best = splits.iter().map(lines).max().unwrap_or(0);
    splits.retain(|it| lines(it) + (best / 10).max(1) >= best && 2 * lines(it) >= best);
    let preferred = splits.iter().rev().max_by_key(|it| {
        (it.typical().map(SampleRecord::is_sound), it.has_columns(), it.has_known_name())
    });
    let split = preferred.expect("the best comes near itself");
    if options.is_answer_file && !sample.bytes.contains(&0) {
        let lines = (!split.is_table_of_answers(options))
            .then(|| SplitSample::new(sample, WHOLE_LINES, options));
        return lines.as_ref().unwrap_or(split).propose(sample, options);
    }
    let mut proposal = split.propose(sample, options);
    if proposal.lines_with_boards == 0
        && let Some(error) =
            why_no_boards(sample, split.typical().is_some(), split.has_known_name(), options)
    {
        proposal.detected = Err(error);
    }
    proposal
}

/// The dialects that split the sample, and one that does not, for lines that are one board each.
fn dialects(sample: &Sample, options: &Options) -> Vec<Dialect> {
    match options.delimiter {
        Some(b' ') => return vec![Dialect::Spaces],
        Some(delimiter) => return vec![Dialect::Delimited(delimiter)],
        None => {}
    }
    let occurs = |&byte: &u8| memchr::memchr(byte, sample.bytes).is_some();
    let absent = DELIMITERS.iter().copied().find(|byte| !occurs(byte));
    let delimiters =
        DELIMITERS.iter().copied().filter(|byte| occurs(byte) || Some(*byte) == absent);
    let spaces = b" \t".iter().any(occurs).then_some(Dialect::Spaces);
    delimiters.map(Dialect::Delimited).chain(spaces).collect()
}

impl<'a> SplitSample<'a> {
    fn new(sample: &Sample<'a>, dialect: Dialect, options: &Options) -> Self {
        let mut splitter = Splitter::new(dialect, Splitter::MOST_FIELDS);
        let (first_field, notation) = (FirstField::Other, *options.notation());
        let lenient = Classifier { dialect: Some(dialect), blank: None, first_field, notation };
        let split = |raw: RawRecord<'a>| {
            let record = splitter.split(raw);
            let fields = record.fields.unwrap_or_default();
            let is_comment = raw.bytes.contains(&b'#')
                && lenient.classify(&record, Section::Body) == RecordKind::Comment;
            let boards = if is_comment { Vec::new() } else { boards_in(fields, options) };
            SampleRecord { raw, buffer: FieldBuffer::copy_of(fields), boards }
        };
        let raws = sample.records_from(0, dialect.quoting()).filter(|raw| !raw.bytes.is_empty());
        Self { dialect, records: raws.map(split).collect() }
    }

    fn lines(&self, test: fn(&SampleRecord<'a>) -> bool) -> usize {
        self.records.iter().filter(|it| test(it)).map(|it| it.raw.lines as usize).sum()
    }

    /// The row that stands for all: the first of the commonest width, among those with sound boards
    /// or, if there are none, among those with damaged ones.
    fn typical(&self) -> Option<&SampleRecord<'a>> {
        let mut shapes = BTreeMap::new();
        for row in self.records.iter().filter(|it| !it.boards.is_empty()) {
            let shape = (row.is_sound(), row.fields().len(), row.raw.bytes.starts_with(b"#"));
            shapes.entry(shape).or_insert((0, row)).0 += 1;
        }
        // Of `P,S` and `,P,S`, which are equally common, the wider one has a stray separator.
        let commonest = shapes.into_values().rev().max_by_key(|&(rows, it)| (it.is_sound(), rows));
        commonest.map(|(_, first)| first)
    }

    fn has_columns(&self) -> bool {
        let is_split =
            |row: &SampleRecord| row.fields().len() > 1 && self.dialect != Dialect::Spaces;
        self.typical().map_or_else(|| self.records.iter().any(is_split), is_split)
    }

    fn has_known_name(&self) -> bool {
        let mut texts =
            self.records.iter().take_while(|it| !it.is_sound()).flat_map(|it| it.fields().texts());
        self.dialect != Dialect::Spaces && texts.any(|text| column_names::is_known(&text))
    }

    /// Whether a file of answers is like `id,reply`. In one with a reply on each line, such as
    /// `Well, it is S.`, the commas and spaces divide no columns.
    fn is_table_of_answers(&self, options: &Options) -> bool {
        let Some(first) = self.records.first() else { return false };
        let width = self.typical().unwrap_or(first).fields().len();
        let as_wide = self.records.iter().filter(|it| it.fields().len() == width).count();
        let is_even = self.has_columns() && 10 * as_wide >= 9 * self.records.len();
        let is_asked_for = options.named_columns().any(|name| name.parse::<usize>().is_ok());
        // `The answer is S` splits at its spaces into words of which one is a known name.
        let lines_up = self.dialect != Dialect::Spaces || first.fields().len() == width;
        width > 1 && (is_even || is_asked_for || lines_up && first.names_answers(options))
    }

    fn propose(&self, sample: &Sample, options: &Options) -> Proposal {
        let is_comment = |it: &SampleRecord| it.raw.bytes.starts_with(b"#") && it.boards.is_empty();
        let rows = self.records.iter().filter(|it| !is_comment(it));
        let sound = self.records.iter().filter(|it| it.is_sound()).count();
        let (has_enough_rows, mut evidence) =
            (are_enough(rows.count(), sound), Evidence::default());
        let detected = self.detect(sample, options, &mut evidence);
        let lines_with_boards = self.lines(SampleRecord::is_sound);
        Proposal { lines_with_boards, has_enough_rows, evidence, detected }
    }

    fn classifier(&self, options: &Options) -> Classifier {
        let typical = self.typical();
        Classifier {
            dialect: Some(self.dialect),
            blank: typical.and_then(|row| row.sound().find_map(|(_, board)| board.cells.blank)),
            first_field: typical.map_or(FirstField::Board, SampleRecord::first_field),
            notation: *options.notation(),
        }
    }

    fn header(&self, classifier: &Classifier, options: &Options) -> Header {
        // In one column of answers, `reply` is a header, but `Sorry` is a reply without a board.
        if self.dialect == WHOLE_LINES && options.is_answer_file {
            let first = self.records.first().filter(|it| it.names_answers(options));
            let names = Vec::from_iter(first.map(|it| it.fields().text(0).trim().to_owned()));
            return Header {
                lines: names.len() as u64,
                first_row: names.len(),
                names,
                ..Header::default()
            };
        }
        let above = self.records.iter().take_while(|it| !it.is_sound() || !it.is_row(classifier));
        let above: Vec<_> = above.map(SampleRecord::record).collect();
        if options.no_header {
            let first_row = first_row(&above, classifier, Section::BeforeRows);
            return Header { first_row, ..Header::default() };
        }
        let (fields, board_columns) = match self.typical() {
            Some(row) => (row.fields(), row.boards.iter().map(|(it, _)| it.first).collect()),
            None => (Fields::default(), vec![0]),
        };
        let (puzzle_name, notation) = (options.puzzle_column.as_deref(), *options.notation());
        find_header(
            &above,
            &TypicalRow { fields, board_columns, puzzle_name, notation },
            classifier,
        )
    }

    fn detect(
        &self,
        sample: &Sample,
        options: &Options,
        evidence: &mut Evidence,
    ) -> Result<Detected, InputErrorKind> {
        let (dialect, typical, mut classifier) =
            (self.dialect, self.typical(), self.classifier(options));
        let is_too_wide = |it: &SampleRecord| it.fields().visible_len() > MAX_COLUMNS;
        if dialect != Dialect::Spaces && self.records.iter().any(is_too_wide) {
            return Err(InputErrorKind::TooManyColumns);
        }
        let header = self.header(&classifier, options);
        let (names, body) = (&header.names, &self.records[header.first_row..]);
        let lines_up = |it: &&SampleRecord| typical.is_none_or(|row| it.lines_up_with(row));
        let rows: Vec<_> =
            body.iter().filter(|it| it.is_row(&classifier)).filter(lines_up).collect();
        let width = self.width(&rows, !names.is_empty()).max(names.len()).clamp(1, MAX_COLUMNS);
        let rows: Vec<_> = rows.iter().map(|it| (it.raw.line, it.fields())).collect();
        let profile = Profile::new(names, width, &rows, options);
        let all_rows = body.iter().filter(|it| it.is_row(&classifier)).count();
        *evidence = Evidence { rows: all_rows, ..evidence_in(&profile) };
        let mut schema =
            Schema { raw_names: header.raw_names.clone(), ..choose_columns(&profile)? };
        let fields = typical.map_or(width, |row| row.fields().len());
        let most = if dialect == Dialect::Spaces { schema.names.len().max(2) } else { fields };
        (schema.usual.fields, classifier.blank) = (Some(fields.min(most)), schema.usual.blank);

        // If a pipe has given only `,P,S`, its first comma may be a stray one. And without a
        // header, a column that the user has named may be in later rows only.
        let before = typical.iter().flat_map(|row| row.fields().texts());
        let is_whole = before.take(schema.root(schema.puzzle.first)).all(|it| is_visible(&it))
            && (!names.is_empty() || options.other_columns.iter().all(|name| schema.has(name)));
        let is_sure = (rows.len() > 1 || names.len() == fields || is_whole)
            && is_beyond_doubt(&profile, &schema);

        let table = Table { dialect, classifier };
        let layout = if schema.puzzle.width == 1 { "table" } else { "cells" };
        // In a file of answers, even an empty line below the header is a row.
        let offset = match (options.is_answer_file, header.lines) {
            (false, _) => sample.offset_of(body.first().map(|it| it.raw.bytes)),
            (true, 0) => 0,
            (true, _) => {
                let records = sample.records_from(0, dialect.quoting());
                let below_header = records.skip_while(|it| it.bytes.is_empty()).nth(1);
                sample.offset_of(below_header.map(|it| it.bytes))
            }
        };
        let mut detected = Detected::new(TextFormat::Table(table.into()), layout, schema);
        (detected.offset, detected.header_lines) = (offset, header.lines);
        detected.has_columns = !names.is_empty() || !body.is_empty();
        let records = sample.records_from(offset, dialect.quoting());
        detected.try_out(is_sure, options, |reader, rows| table.parse(records, reader, rows))
    }

    /// The number of columns. Without a header, any row with a board may add one.
    fn width(&self, rows: &[&SampleRecord], has_header: bool) -> usize {
        let counted = rows.iter().filter(|it| it.is_sound() || self.dialect == Dialect::Spaces);
        let widest = counted.map(|it| it.fields().visible_len()).max();
        let widest = widest.or(rows.iter().map(|it| it.fields().visible_len()).max()).unwrap_or(1);
        let Some(typical) = self.typical() else { return widest };
        let places = || typical.boards.iter().map(|(place, _)| place);
        if self.dialect == Dialect::Spaces && !has_header {
            // In `P 3.4 quite hard`, the words after the last board are one column, a remark.
            let end = places().map(|place| place.columns().end).max().unwrap_or(0);
            widest.clamp(end, end + 1)
        } else if has_header || places().any(|place| place.width > 1) {
            typical.fields().visible_len()
        } else {
            widest
        }
    }
}

fn boards_in(fields: Fields, options: &Options) -> Vec<(BoardPlace, Option<ParsedBoard>)> {
    let in_fields = fields.texts().enumerate().filter_map(|(column, text)| {
        let extracted = || options.syntax.extract.then(|| board_in_text(&text, options))?.map(Ok);
        // `It is 0030…` has so few letters that it passes for a damaged board, so it is searched too.
        let board = match board_in_field(&text, options) {
            Some(Ok(board)) => Ok(board),
            other => extracted().or(other)?,
        };
        Some((BoardPlace::field(column), board.ok()))
    });
    let of_cells = boards_of_cells(fields, options).into_iter();
    in_fields.chain(of_cells.map(|(place, board)| (place, Some(board)))).collect()
}

impl SampleRecord<'_> {
    fn fields(&self) -> Fields<'_> {
        self.buffer.fields()
    }

    fn record(&self) -> Record<'_> {
        let RawRecord { bytes: text, line, lines, .. } = self.raw;
        Record { text, line, lines, fields: Ok(self.fields()) }
    }

    fn is_row(&self, classifier: &Classifier) -> bool {
        classifier.classify(&self.record(), Section::Body) == RecordKind::Row
    }

    fn sound(&self) -> impl Iterator<Item = (BoardPlace, &ParsedBoard)> {
        self.boards.iter().filter_map(|(place, board)| Some((*place, board.as_ref()?)))
    }

    fn is_sound(&self) -> bool {
        self.sound().next().is_some()
    }

    /// Whether it is a header like `id,reply`.
    fn names_answers(&self, options: &Options) -> bool {
        let is_word = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_name = |name: &str| {
            options.named_columns().any(|wanted| wanted.eq_ignore_ascii_case(name))
                || is_word(name)
                    && (column_names::is_known(name) || column_names::suggests_answer(name))
        };
        self.boards.is_empty() && self.fields().texts().any(|name| is_name(name.trim()))
    }

    /// Whether a board has a field to itself. If `P,S` is split at `;`, none has: `,S` is a remark.
    fn has_lone_board(&self) -> bool {
        self.sound().any(|(_, board)| !board.has_remark)
    }

    /// Whether its fields stand in the usual columns. Below rows like `1,P,S`, that is so for
    /// `2,P,S,x` and not for `P,S`, which would make the first column seem to hold puzzles.
    fn lines_up_with(&self, typical: &Self) -> bool {
        self.fields().len() == typical.fields().len()
            || typical.sound().all(|(place, _)| self.sound().any(|(own, _)| own == place))
    }

    fn first_field(&self) -> FirstField {
        match self.boards.first() {
            Some((BoardPlace { first: 0, .. }, _)) => FirstField::Board,
            _ if self.raw.bytes.starts_with(b"#") => FirstField::HashId,
            _ => FirstField::Other,
        }
    }
}
