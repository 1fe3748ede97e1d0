//! Single stages, for this project's benchmarks and fuzzer. None of it is promised to last.

use crate::input::testing::damaged_files::{self, Case};
use crate::input::testing::planted_boards::Planting;
use crate::input::testing::transcript::{count_rows, transcript};
use crate::input::{Answers, BoardSyntax, Layout, Options};
use crate::ops::Column;
use crate::ops::fact_columns::with_facts;
use crate::output::{self, ColumnId, Heading, OutputPlan, RowEncoder};
use crate::rows::Value;
use crate::{Outcome, Puzzle};

/// Detects the layout of `bytes`, parses them, and returns the number of rows.
pub fn parse(bytes: &[u8]) -> usize {
    count_rows(bytes).expect("the benchmark's input is sound")
}

/// Makes a function that formats solved puzzles for a file of this name, and counts the rows.
pub fn formatter(file_name: &str) -> impl Fn(&[Puzzle], &[Outcome]) -> u64 {
    let options = output::Options::default().with_path(Some(file_name.as_ref()), None);
    let heading = |(index, column): (usize, &Column)| {
        Heading::new(ColumnId::Result(index), column.name.into(), column.kind)
    };
    let headings = with_facts(&[])[..3].iter().enumerate().map(heading).collect();
    let plan = OutputPlan::new(options.expect("a known extension"), headings, false);
    move |puzzles, outcomes| {
        let mut encoder = RowEncoder::new(&plan);
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            encoder.push(|column| match column {
                ColumnId::Result(0) => Value::board(puzzle.view(), &crate::board::Alphabet::USUAL),
                ColumnId::Result(1) => outcome.solution().into(),
                _ => Value::Word(outcome.status().name()),
            });
        }
        encoder.finish().expect("memory takes all").rows
    }
}

/// Fuzzes the readers. The first byte chooses how the others are used.
pub fn fuzz_readers(bytes: &[u8]) {
    let rows = || vec!["003020600".repeat(9); 3];
    match *bytes {
        [0..32, layout, damage, record, low, high, seed, ..] => {
            let [layout, damage, record] = [layout, damage, record].map(usize::from);
            let offset = u16::from_le_bytes([low, high]).into();
            Case { layout, damage, record, offset, seed: seed.into() }.check();
        }
        [80..144, layout, oddity, shape, before, after, low, high, ..] => {
            let [layout, oddity, shape, before, after] =
                [layout, oddity, shape, before, after % 8].map(usize::from);
            Planting {
                layout,
                oddity,
                shape,
                before,
                after,
                seed: u16::from_le_bytes([low, high]).into(),
            }
            .check();
        }
        [32..48, ref edits @ ..] => read_edited(damaged_files::npy(&rows()), edits),
        #[cfg(feature = "parquet")]
        [48..80, ref edits @ ..] => {
            let pairs: Vec<_> = rows().iter().map(|row| format!("{row}\n{row}")).collect();
            read_edited(damaged_files::parquet(&pairs), edits);
        }
        [_, flags, more_flags, arrival, chunk_size, ref input @ ..] => {
            let options = options(u16::from_le_bytes([flags, more_flags]));
            read_in_parts(input, &options, usize::from(arrival) + 1, usize::from(chunk_size) + 1);
        }
        _ => {}
    }
}

/// Reads a sound binary file after some of its bytes have been overwritten.
fn read_edited(mut file: Vec<u8>, edits: &[u8]) {
    for &[low, high, byte] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % file.len();
        file[at] = byte;
    }
    read_in_parts(&file, &Options::default(), 7, 100);
}

fn options(flags: u16) -> Options {
    use Layout::{Cells, Grid, Json, Jsonl, Table, Text};

    let has = |bit: u8| flags & 1 << bit != 0;
    let blanks = if has(8) { "+·" } else { "" }.into();
    Options {
        layout: [Table, Cells, Grid, Jsonl, Json, Text].get(usize::from(flags & 15)).copied(),
        puzzle_column: has(4).then(|| "2".into()),
        no_header: has(5),
        pairs: has(6),
        answers: if has(7) { Answers::Detected } else { Answers::Ignored },
        syntax: BoardSyntax {
            blanks,
            pad_zeros: has(9),
            extract: has(10),
            ..BoardSyntax::default()
        },
        ..Options::default()
    }
}

/// Panics if how the input arrives, or how it is cut, changes the result.
fn read_in_parts(input: &[u8], options: &Options, arrival: usize, chunk_size: usize) {
    let at_once = transcript(input, options, usize::MAX, 1 << 18);
    let in_parts = transcript(input, options, arrival, chunk_size);
    // A decoder may notice damage a few bytes sooner or later.
    let is_damaged = |error: &String| error.contains("damaged or") || error.contains("in column");
    if !at_once.error.iter().chain(&in_parts.error).any(is_damaged) {
        assert_eq!(in_parts, at_once);
    }
}
