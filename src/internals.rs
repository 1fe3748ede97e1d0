//! Single stages, for this project's benchmarks and fuzzer. None of it is promised to last.

use crate::input::transcript::{count_rows, transcript};
use crate::input::{Answers, Family, Options};
use crate::output::{self, Column, Plan, Sheet};
use crate::value::Value;
use crate::{Outcome, Puzzle};

/// Detects the layout of `bytes`, parses them, and returns the number of rows.
pub fn parse(bytes: &[u8]) -> usize {
    count_rows(bytes).expect("the benchmark's input is sound")
}

/// Makes a function that formats solved puzzles for a file of this name, and counts the rows.
pub fn formatter(file_name: &str) -> impl Fn(&[Puzzle], &[Outcome]) -> u64 {
    let options =
        output::Options::for_path(Some(file_name.as_ref()), None).expect("a known extension");
    let headings = [Column::Puzzle, Column::Solution, Column::Status].map(Into::into);
    let plan = Plan::new(options, headings.into(), Column::Solution, false);
    move |puzzles, outcomes| {
        let mut sheet = Sheet::new(&plan);
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            sheet.push(|column| match column {
                Column::Puzzle => Value::Board(puzzle.digits(), b'.'),
                Column::Solution => outcome.solution().into(),
                _ => Value::Word(outcome.status().name()),
            });
        }
        sheet.finish().expect("memory takes all").rows
    }
}

/// Reads any bytes, of which the first three choose the flags and how the rest arrives, and panics
/// if that changes the result.
pub fn fuzz_readers(bytes: &[u8]) {
    let &[flags, arrival, chunk_size, ref input @ ..] = bytes else { return };
    let has = |bit: u8| flags & 1 << bit != 0;
    let families = [Family::Table, Family::Cells, Family::Grid, Family::Jsonl];
    let options = Options {
        family: families.get(usize::from(flags & 7).wrapping_sub(4)).copied(),
        puzzle_column: has(3).then(|| "2".into()),
        no_header: has(4),
        pad_zeros: has(5),
        answers: if has(6) { Answers::Detected } else { Answers::Ignored },
        all_columns: has(7),
        ..Options::default()
    };
    let at_once = transcript(input, &options, usize::MAX, 1 << 18);
    let in_parts =
        transcript(input, &options, usize::from(arrival) + 1, usize::from(chunk_size) + 1);
    // A decompressor may notice damage a few bytes sooner or later.
    if [&at_once, &in_parts]
        .iter()
        .all(|it| it.error.as_ref().is_none_or(|error| !error.contains("damaged or")))
    {
        assert_eq!(in_parts, at_once);
    }
}
