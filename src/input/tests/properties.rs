use proptest::prelude::*;

use super::*;
use crate::board::Shape;
use crate::input::format::table::split::Splitter;
use crate::input::source::{Dialect, RawRecord, Unfinished, count_line_ends, scan};
use crate::input::testing::damaged_files::Case;
use crate::input::testing::planted_boards::Planting;
use crate::testing::seeded;

/// Text that is put together from the parts that real files have, in any order.
pub fn jumble() -> impl Strategy<Value = String> {
    let parts = [
        A,
        B,
        S,
        &A[..80],
        &A[..9],
        &B[9..18],
        "3102200002100320",
        "1.3.",
        "1 . 16 12 . 3 . 10 . . 7 . 2 . . 5",
        "15........35.3.....14.52..26..3.....",
        "---------",
        "puzzle",
        "é",
        "7",
        "#",
        "{\"q\":",
        "}",
    ];
    let joints = [",", ",", ";", " ", "\"", "\"\"", "\n", "\n", "\n", "\r\n", "\r", ""];
    let piece = (prop::sample::select(parts.to_vec()), prop::sample::select(joints.to_vec()));
    prop::collection::vec(piece, 0..60)
        .prop_map(|pieces| pieces.iter().flat_map(|it| [it.0, it.1]).collect())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_record_changes_no_other_row_and_is_reported_or_read_rightly(
        (layout, damage, offset, seed) in any::<(usize, usize, usize, u64)>(),
        record in prop_oneof![Just(0), 0..12_usize],
    ) {
        Case { layout, damage, record, offset, seed }.check();
    }

    #[test]
    fn a_damaged_record_of_another_size_changes_no_other_row(
        (layout, damage, offset, seed) in any::<(usize, usize, usize, u64)>(),
        record in prop_oneof![Just(0), 0..12_usize],
        (rows, columns) in prop::sample::select(vec![(2, 2), (2, 3), (3, 2), (2, 4), (4, 4)]),
    ) {
        Case { layout, damage, record, offset, seed }.check_on(Shape::with_boxes(rows, columns).unwrap());
    }

    #[test]
    fn every_planted_board_comes_out_or_the_run_fails_and_none_is_invented(
        (layout, oddity, shape, seed) in any::<(usize, usize, usize, u64)>(),
        before in prop_oneof![4 => 0..3_usize, 4 => 3..12_usize, 1 => Just(140)],
        after in 0..6_usize,
    ) {
        Planting { layout, oddity, shape, before, after, seed }.check();
    }

    #[test]
    fn neither_chunk_size_nor_arrival_changes_the_rows(text in jumble(), arrival in 1..200_usize, size in 1..400_usize) {
        let options = Options::default();
        let whole = transcript(text.as_bytes(), &options, usize::MAX, usize::MAX >> 40);
        prop_assert_eq!(transcript(text.as_bytes(), &options, arrival, size), whole);
    }

    #[test]
    fn records_and_fields_equal_those_of_the_csv_crate(text in "[ab ,,\"\r\n]{0,60}") {
        let (mut rest, mut records) = (text.as_bytes(), Vec::new());
        let mut splitter = Splitter::new(Dialect::Delimited(b','), 0);
        while !rest.is_empty() {
            // Where the csv crate swallows the rest of the file, we refuse it.
            let scanned = scan(rest, Some(b','), true);
            prop_assert_ne!(scanned.err(), Some(Unfinished::Line));
            let Ok(extent) = scanned else { return Ok(()) };
            let raw = RawRecord { bytes: &rest[..extent.length], line: 1, lines: 1, has_quotes: extent.has_quotes };
            let fields = splitter.split(raw).fields.unwrap();
            records.extend((extent.length > 0).then(|| fields.texts().map(String::from).collect::<Vec<_>>()));
            rest = &rest[extent.next..];
        }
        let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
        let expected: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        prop_assert_eq!(records, expected);
    }

    #[test]
    fn line_ends_are_counted_across_blocks(text in "[a\r\n]{0,600}") {
        let expected = text.replace("\r\n", "\n").matches(['\r', '\n']).count();
        prop_assert_eq!(count_line_ends(text.as_bytes()), expected as u64);
    }

    #[test]
    fn below_a_header_every_line_is_a_row_or_counted_as_skipped(text in jumble()) {
        let text = format!("puzzle\n{}{}\n", format!("{A}\n").repeat(70), text.replace('"', ""));
        let found = transcript(text.as_bytes(), &Options::default(), usize::MAX, 100);
        prop_assert_eq!(1 + found.rows.len() as u64 + found.skipped_lines, count_line_ends(text.as_bytes()));
    }
}
