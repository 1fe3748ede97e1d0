//! Files of every layout with one damaged record, and what must be true of them: no other row
//! changes, and that one is reported or read rightly.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::transcript::transcript;
use crate::board::{Alphabet, Shape, Transform};
use crate::input::options::{Answers, Options};
use crate::{Puzzle, Solver};

const PUZZLE: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const ROWS: usize = 12;
/// A cut leaves at least this much. A few stray characters are no record any more.
const LEAST_LEFT: usize = 24;

/// Any numbers make a case.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub layout: usize,
    pub damage: usize,
    pub record: usize,
    pub offset: usize,
    pub seed: u64,
}

struct Layout {
    separator: &'static str,
    /// From the row's number, its puzzle with zeros, and its solution.
    record: fn(usize, &str, &str) -> String,
    file: fn(&[String]) -> Vec<u8>,
}

const fn layout(
    separator: &'static str,
    record: fn(usize, &str, &str) -> String,
    file: fn(&[String]) -> Vec<u8>,
) -> Layout {
    Layout { separator, record, file }
}

const LAYOUTS: &[Layout] = &[
    layout(",", |_, p, _| p.replace('0', "."), |all| lines("", all)),
    layout(",", |_, p, s| format!("{p},{s}"), |all| lines("quizzes,solutions\n", all)),
    layout(",", |_, p, s| format!("{p},{s}"), |all| lines("", all)),
    layout(",", |_, p, s| format!("{s},{p}"), |all| lines("", all)),
    layout(
        ",",
        |n, p, s| format!("{n},{p},{s},web"),
        |all| lines("id,puzzle,solution,source\n", all),
    ),
    layout(",", |n, p, s| format!("{n},{p},{s}"), |all| lines("", all)),
    layout(",", |n, p, _| format!("#{n},{p}"), |all| lines("id,puzzle\n", all)),
    layout(",", |n, p, _| format!("#{n},{p}"), |all| lines("", all)),
    layout(",", |n, p, _| format!("{n},sudoku,{p}"), |all| lines("id,task,puzzle\n", all)),
    layout(",", |_, p, s| format!("\"{p}\",\"{s}\""), |all| lines("\"a\",\"b\"\n", all)),
    layout(";", |n, p, s| format!("{n};{p};{s}"), |all| lines("My set\nnr;Rätsel;Lösung\n", all)),
    layout("\t", |_, p, s| format!("{p}\t{s}"), |all| lines("puzzle\tsolution\n", all)),
    layout(" ", |_, p, s| format!("{p} {s}"), |all| lines("", all)),
    layout(",", |_, p, _| format!("\"{}\"", nested(p)), |all| lines("puzzle\n", all)),
    layout(",", |_, p, _| spaced(p, ","), |all| lines("", all)),
    layout(",", |_, p, s| format!("{},{}", spaced(p, ","), spaced(s, ",")), |all| lines("", all)),
    layout(" ", |_, p, _| spaced(p, " "), |all| lines("", all)),
    layout(",", |_, p, _| grid(p, ""), |all| lines("", all)),
    layout(" ", |_, p, _| grid(p, " "), |all| lines("", all)),
    layout(",", |_, p, _| grid(p, ","), |all| lines("", all)),
    layout(",", |_, p, s| object(p, s), |all| lines("", all)),
    layout(
        ",",
        |_, p, _| format!(r#"{{"meta": {{"puzzle": {}}}}}"#, nested(p)),
        |all| lines("", all),
    ),
    layout(",", |_, p, s| object(p, s), |all| format!("[\n{}\n]", all.join(",\n")).into()),
    layout(
        ",",
        |_, p, s| object(p, s),
        |all| format!("{{\"data\": [\n{}\n]}}", all.join(",\n")).into(),
    ),
    layout(",", |_, p, _| p.into(), npy),
    #[cfg(feature = "parquet")]
    layout(",", |_, p, s| format!("{p}\n{s}"), parquet),
];

/// From a record, an offset in it, and the layout's separator.
const DAMAGE: [fn(&str, usize, &str) -> String; 9] = [
    |record, _, separator| format!("{separator}{record}"),
    |record, at, separator| format!("{}{separator}{}", &record[..at], &record[at..]),
    |record, _, _| format!("\"{record}"),
    |record, at, _| format!("{}\"{}", &record[..at], &record[at..]),
    |record, at, _| record[at.min(record.len() - least_left(record))..].into(),
    |record, at, _| with_end_of(record, &record[..at.max(least_left(record))]),
    |record, at, _| record[..at].to_owned() + &record[at..].replacen(|c: char| c != '\n', "l", 1),
    |record, at, _| record[..at].to_owned() + &record[at..].replacen(char::is_numeric, "", 1),
    |record, _, separator| with_end_of(record, &format!("{}{separator}oops", record.trim_end())),
];

impl Case {
    /// Panics if the damage changes another row, or gives a wrong one in silence.
    pub fn check(self) {
        self.check_on(Shape::CLASSIC);
    }

    pub fn check_on(self, shape: Shape) {
        let Layout { separator, record, file } = &LAYOUTS[self.layout % LAYOUTS.len()];
        let boards = if shape == Shape::CLASSIC {
            sparse_boards(self.seed)
        } else {
            boards(shape, self.seed)
        };
        let text = |board: &[u8]| Alphabet::WITH_ZEROS.spell(board);
        let numbered = boards.iter().zip(1..);
        let mut records: Vec<_> =
            numbered.map(|([p, s], n)| record(n, &text(p), &text(s))).collect();
        let options = Options { answers: Answers::Detected, ..Options::default() };
        let read = |bytes: &[u8]| transcript(bytes, &options, usize::MAX, 1 << 18);
        let clean = read(&file(&records));
        let puzzles: Vec<_> =
            boards.iter().map(|[puzzle, _]| Ok(Alphabet::USUAL.spell(puzzle))).collect();
        assert!(clean.rows.iter().map(|row| &row.puzzle).eq(&puzzles), "{self:?}: {clean:?}");

        let at = self.record % ROWS;
        let offset = self.offset % records[at].trim_end().len();
        records[at] = DAMAGE[self.damage % DAMAGE.len()](&records[at], offset, separator);
        let bytes = file(&records);
        let mut found = read(&bytes);
        // In a document, a stray comma makes two items of one.
        let is_document = bytes.starts_with(b"[") || bytes.starts_with(b"{\"data");
        while is_document && found.rows.len() > ROWS {
            let extra = (at..=at + 1).rfind(|&index| found.rows[index].puzzle.is_err());
            found.rows.remove(extra.expect("the extra item is reported"));
        }
        let context = || format!("{self:?}\n{}\n{:?}", records[at], found.error);
        // After an open quote or bracket the rest is ambiguous, so the run may stop, and say why.
        let may_stop =
            |error: &String| error.contains("quote") || error.contains("JSON is damaged");
        assert!(found.error.as_ref().is_none_or(may_stop), "{}", context());
        assert!(found.error.is_some() || found.rows.len() == ROWS, "{}", context());
        for (index, (row, expected)) in found.rows.iter().zip(&clean.rows).enumerate() {
            let is_reported =
                row.puzzle.is_err() && (index == at || index > at && found.error.is_some());
            let has_its_answer = row.answer == expected.answer
                || index == at && row.answer.as_ref().is_none_or(|answer| answer.contains('.'));
            let is_right = row.puzzle == expected.puzzle && has_its_answer;
            assert!(is_right || is_reported, "{row:?} in {}", context());
        }
    }
}

fn least_left(record: &str) -> usize {
    LEAST_LEFT.min(record.len() * 3 / 4)
}

/// 9x9 puzzles, each with its solution.
fn sparse_boards(seed: u64) -> Vec<[Vec<u8>; 2]> {
    let puzzle: Puzzle = PUZZLE.parse().expect("it is 81 cells");
    let solution = Puzzle(Solver::new().solve(&puzzle).solution().expect("it has one").0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let disguised =
        |transform: Transform| [puzzle, solution].map(|board| transform.apply(&board).0.to_vec());
    (0..ROWS).map(|_| disguised(Transform::random(&mut rng))).collect()
}

/// Puzzles in which half the cells are blank, each with a solution.
pub fn boards(shape: Shape, seed: u64) -> Vec<[Vec<u8>; 2]> {
    let (mut rng, size) = (Xoshiro256PlusPlus::seed_from_u64(seed), shape.size());
    let mut shuffled = |count: usize| {
        let mut numbers = Vec::from_iter(0..count);
        numbers.shuffle(&mut rng);
        numbers
    };
    let board = |_| {
        let mut lines = |width: usize| -> Vec<_> {
            let chutes = shuffled(size / width).into_iter();
            chutes
                .flat_map(|it| shuffled(width).into_iter().map(move |at| it * width + at))
                .collect()
        };
        let (rows, columns) = (lines(shape.box_rows()), lines(shape.box_columns()));
        let digits = shuffled(size);
        let digit = |cell: usize| {
            let (row, column) = (rows[cell / size], columns[cell % size]);
            let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
            digits[(shift + column) % size] as u8 + 1
        };
        let solution = Vec::from_iter((0..shape.cells()).map(digit));
        let mut puzzle = solution.clone();
        for cell in shuffled(shape.cells()).into_iter().take(shape.cells() / 2) {
            puzzle[cell] = 0;
        }
        [puzzle, solution]
    };
    (0..ROWS).map(board).collect()
}

/// A board of several lines keeps the line end that sets it apart.
fn with_end_of(record: &str, start: &str) -> String {
    format!("{}{}", start.trim_end_matches('\n'), &record[record.trim_end().len()..])
}

fn lines(header: &str, records: &[String]) -> Vec<u8> {
    format!("{header}{}\n", records.join("\n")).into()
}

fn spaced(cells: &str, between: &str) -> String {
    cells.chars().map(String::from).collect::<Vec<_>>().join(between)
}

fn rows(board: &str, between: &str) -> Vec<String> {
    let size = board.len().isqrt();
    (0..size).map(|row| spaced(&board[size * row..][..size], between)).collect()
}

fn grid(board: &str, between: &str) -> String {
    rows(board, between).join("\n") + "\n"
}

fn nested(board: &str) -> String {
    let number = |c: char| c.to_digit(36).map_or_else(|| c.into(), |it| it.to_string());
    let lists = format!("[[{}]]", rows(board, ", ").join("], ["));
    lists.chars().map(number).collect()
}

fn object(puzzle: &str, solution: &str) -> String {
    format!(r#"{{"puzzle": "{puzzle}", "solution": "{solution}"}}"#)
}

/// An array's rows are all as long, so one of another length gets numbers that are no digits.
pub fn npy(records: &[String]) -> Vec<u8> {
    let mut lengths = Vec::from_iter(records.iter().map(String::len));
    lengths.sort_unstable();
    let cells = lengths[lengths.len() / 2];
    let header = format!(
        "{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {cells}), }}\n",
        records.len()
    );
    let mut bytes = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    for record in records {
        let number = |byte: u8| {
            if record.len() == cells {
                char::from(byte).to_digit(36).map_or(99, |it| it as u8)
            } else {
                99
            }
        };
        bytes.extend(record.bytes().cycle().take(cells).map(number));
    }
    bytes
}

/// A record's two lines are its two columns.
#[cfg(feature = "parquet")]
pub fn parquet(records: &[String]) -> Vec<u8> {
    use arrow_array::{ArrayRef, RecordBatch, StringArray};

    let column = |index: usize| -> ArrayRef {
        let values = records.iter().map(|record| record.lines().rev().nth(1 - index));
        std::sync::Arc::new(values.collect::<StringArray>())
    };
    let batch = RecordBatch::try_from_iter([("a", column(0)), ("b", column(1))]);
    let batch = batch.expect("the columns are as long");
    let writer = parquet::arrow::ArrowWriter::try_new(Vec::new(), batch.schema(), None);
    let written =
        writer.and_then(|mut writer| writer.write(&batch).and_then(|()| writer.into_inner()));
    written.expect("strings can be written")
}
