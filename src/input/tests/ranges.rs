//! A file that workers read by ranges gives what one thread makes of the same bytes from a pipe.

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use super::*;
use crate::input::error::InputError;
use crate::input::format::found::{Boards, Lines};
use crate::input::format::grid::Grid;
use crate::input::format::grid::line::LineClassifier;
use crate::input::limits::MAX_RECORD_BYTES;
use crate::input::options::Layout;
use crate::input::record::Selection;
use crate::input::source::{BytesRead, Chunking, Input};
use crate::input::syntax::BoardSyntax;
use crate::input::testing::transcript::transcript_of_file;
use crate::input::tests::properties::jumble;
use crate::message::input_summary::Survey;
use crate::rows::Rows;
use crate::testing::seeded;

/// More than detection reads of the files here, so that the rest is read by ranges.
const SAMPLE_BYTES: usize = 34 << 10;

fn from_pipe(text: &str, options: &Options) -> Transcript {
    transcript(text.as_bytes(), options, usize::MAX, MAX_RECORD_BYTES)
}

/// Reads a file that holds `before` when it is opened, and `after` from then on.
fn from_file(
    before: &str,
    after: &str,
    options: &Options,
    size: usize,
    threads: usize,
) -> Transcript {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, before).unwrap();
    transcript_of_file(file.path(), options, size, threads, || {
        std::fs::write(&file, after).unwrap()
    })
}

/// Sound rows for the sample, in one of the layouts with records.
fn top(layout: usize) -> String {
    let (header, row) = match layout % 4 {
        0 => ("puzzle,note\n", format!("{A},plain\n")),
        1 => ("\u{feff}puzzle,note\r\n", format!("{A},\"two\r\n\"\"lines\"\"\"\r\n")),
        2 => ("", format!("{A}\r")),
        _ => ("", format!("{{\"q\":\"{A}\"}}\n")),
    };
    header.to_owned() + &row.repeat(SAMPLE_BYTES / row.len() + 1)
}

/// Nine-line boards in a style that the seed picks. After the first `sound` bytes, some lines are
/// damaged, lost or added, and now and then the style changes.
fn grids(seed: u64, sound: usize, length: usize) -> String {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    fn pick<'a>(rng: &mut impl RngExt, choices: &[&'a str]) -> &'a str {
        choices[rng.random_range(0..choices.len())]
    }
    let style = |rng: &mut Xoshiro256PlusPlus| {
        [
            pick(rng, &["0", "0", ".", ".", "-", "_", "?", "x"]),
            pick(rng, &["", "", " ", " ", ",", "\t", " │ ", "in threes"]),
            pick(rng, &["", "", "------+---", "---------", "\n"]),
            pick(rng, &["\n", "\n", "", "Grid N", "# N", "N", "2024-01-N", "nan N", "123456789"]),
            pick(rng, &["\n", "\n", "\n", "\r\n", "\r\n", "\r"]),
        ]
    };
    let ruled = format!("123456789{}", &EMPTY[9..]);
    let (mut text, mut chosen) = (String::new(), style(rng));
    while text.len() < length {
        let is_late = text.len() > sound;
        if is_late && rng.random_ratio(1, 30) {
            chosen = style(rng);
        }
        let [blank, between, frame, title, end] = chosen;
        let board = pick(rng, &[A, B, C, A, B, C, A, B, C, S, EMPTY, &ruled]);
        let mut lines = vec![title.replace('N', &rng.random_range(1..120).to_string())];
        for (index, row) in rows(board, blank, "").iter().enumerate() {
            lines.extend((index == 3 || index == 6).then(|| frame.to_owned()));
            lines.push(match between {
                "in threes" => format!("{} {} {}", &row[..3], &row[3..6], &row[6..]),
                _ => spelled(row, ".", between),
            });
        }
        for line in lines.iter().filter(|line| !line.is_empty()) {
            let mut line: Vec<char> = line.trim_end_matches('\n').chars().collect();
            let at = rng.random_range(0..line.len().max(1));
            let stray = pick(rng, &["0", ".", "-", "1", "7", "?", "l", " ", "#", "\r"]);
            match rng.random_range(0..if is_late { 200 } else { 1 }) {
                1 => continue,
                2 => line.truncate(at),
                3 => text += end,
                4 => text += &format!("{A}{end}"),
                5..=8 if !line.is_empty() => _ = line.splice(at..=at, stray.chars()),
                _ => {}
            }
            text.extend(line.into_iter().chain(end.chars()));
        }
    }
    text
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn records_are_the_same_for_any_chunks_and_threads(
        layout in 0..4_usize, tail in jumble(), size in 60..3000_usize, threads in 1..5_usize,
    ) {
        let (text, options) = (top(layout) + &tail, Options::default());
        prop_assert_eq!(from_file(&text, &text, &options, size, threads), from_pipe(&text, &options));
    }

    #[test]
    fn a_file_that_shrinks_or_grows_is_read_to_its_new_end(
        layout in 0..4_usize, lengths in [0..9000_usize, 0..9000], size in 60..3000_usize, threads in 1..5_usize,
    ) {
        let text = top(layout) + &format!("{B},\"a\nb\"\r\n{C}\n").repeat(60);
        let [before, after] = lengths.map(|length| &text[..SAMPLE_BYTES + length]);
        let options = Options::default();
        prop_assert_eq!(from_file(before, after, &options, size, threads), from_pipe(after, &options));
    }

    #[test]
    fn patterns_change_nothing_in_nine_line_boards(seed in any::<u64>()) {
        let text = grids(seed, 500, 20_000);
        let new = || (Grid::new(LineClassifier::default()), Boards::default());
        let ((mut fast, mut found), (mut general, mut expected)) = (new(), new());
        let lines = Lines { bytes: text.as_bytes(), number: 1 };
        fast.read(lines.clone(), &BoardSyntax::default(), &mut found);
        for (number, line) in lines {
            general.add_line(number, str::from_utf8(line).unwrap(), &mut expected);
        }
        prop_assert!(found.found == expected.found && fast == general, "{text}");
        prop_assert_eq!(found.skipped_lines, expected.skipped_lines);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn boards_on_many_lines_are_the_same_for_any_chunks_and_threads(
        seed in any::<u64>(), size in 500..9000_usize, threads in 2..6_usize,
        layout in prop::sample::select(vec![Layout::Grid, Layout::Grid, Layout::Text]),
        pairs in prop::bool::weighted(0.1),
    ) {
        let text = grids(seed, 5000, 2 * SAMPLE_BYTES);
        let options = Options { layout: Some(layout), pairs, ..Options::default() };
        prop_assert_eq!(from_file(&text, &text, &options, size, threads), from_pipe(&text, &options));
    }
}

#[test]
fn the_limit_on_a_record_holds_across_blocks() {
    let options = Options::default();
    for (excess, quote, fault) in
        [(0, "", None), (1, "", Some("longer")), (9, "\"", Some("quoted"))]
    {
        let note = "n".repeat(MAX_RECORD_BYTES - A.len() - 1 + excess);
        let (top, rest) = (top(0), format!("{A},{quote}{note}\r\n{B},last\n"));
        let (text, line) = (top.clone() + &rest, top.lines().count() + 1);
        for size in [1000, 300_000, 2 * MAX_RECORD_BYTES] {
            let found = from_file(&text, &text, &options, size, 2);
            assert_eq!(found.rows.len(), if fault.is_some() { line - 2 } else { line });
            assert_eq!(found.error.is_some(), fault.is_some());
            if let (Some(error), Some(fault)) = (found.error, fault) {
                assert!(error.starts_with(&format!("input:{line}:")) && error.contains(fault));
            }
        }
    }
}

#[test]
fn measured_parts_of_a_file_hold_each_row_once_with_its_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read_part = |action: &str, block: serde_json::Value| {
        let part = json!({"name": "input", "action": action, "block": block});
        let options = Options { part: serde_json::from_value(part).unwrap(), ..Options::default() };
        let (mut survey, mut lines, mut rows) = (None, Vec::new(), Rows::default());
        let input = Input::Path(file.path().into());
        let result = crate::input::read(&input, &options, &BytesRead::default(), |reader| {
            survey = reader.summary.survey;
            for chunk in reader.into_chunks(Selection::default(), Chunking::fixed(1000)) {
                chunk?.parse(&mut rows)?;
                lines.extend(rows.iter().map(|row| row.line()));
            }
            Ok::<(), InputError>(())
        });
        result.map(|()| (survey, lines)).unwrap()
    };
    for text in (0..4).map(top) {
        std::fs::write(&file, &text).unwrap();
        let (Some(Survey::Top { mut start, mut first_line, .. }), _) =
            read_part("locate", json!(null))
        else {
            panic!("it can be divided");
        };
        let mut found = Vec::new();
        while start < text.len() as u64 {
            let block = |end: u64| json!({"start": start, "end": end, "first_line": first_line});
            let (Some(Survey::Size { rows, end, lines }), _) =
                read_part("measure", block(start + 7777))
            else {
                panic!("it has a size");
            };
            let (_, in_part) = read_part("read", block(end));
            assert_eq!(in_part.len() as u64, rows);
            found.extend(in_part);
            (start, first_line) = (end, first_line + lines);
        }
        let whole = from_pipe(&text, &Options::default());
        assert!(whole.rows.iter().map(|row| row.number).eq(found));
    }
}

#[test]
#[cfg(feature = "parquet")]
fn row_groups_of_any_size_give_their_rows_in_order() {
    use std::sync::Arc;

    use arrow_array::{ArrayRef, Int32Array, RecordBatch, StringArray};
    use parquet::arrow::ArrowWriter;

    let puzzle = |row: i32| [A, B, C][row as usize % 3];
    let batch = |rows: std::ops::Range<i32>| {
        let puzzles: ArrayRef = Arc::new(StringArray::from_iter_values(rows.clone().map(puzzle)));
        let ids: ArrayRef = Arc::new(Int32Array::from_iter_values(rows));
        RecordBatch::try_from_iter([("puzzle", puzzles), ("id", ids)]).unwrap()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut writer = ArrowWriter::try_new(file.as_file(), batch(0..1).schema(), None).unwrap();
    for ends in [0, 1, 50, 8192, 8193, 30_000, 39_000, 39_001].windows(2) {
        writer.write(&batch(ends[0]..ends[1])).and_then(|()| writer.flush()).unwrap();
    }
    writer.close().unwrap();
    for size in [5000, 1 << 20] {
        let found = transcript_of_file(file.path(), &Options::default(), size, 1, || ());
        assert!(puzzles(&found).into_iter().eq((0..39_001).map(puzzle)));
        for (row, id) in found.rows.iter().zip(0..) {
            assert_eq!((row.number, &row.fields[1]), (id + 1, &id.to_string()));
        }
    }
}
