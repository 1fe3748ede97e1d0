mod archives;
mod columns;
mod grids;
mod in_text;
mod json;
mod numpy;
mod properties;
mod ranges;
mod sizes;
mod tables;

use super::Options;
use super::testing::transcript::{Transcript, transcript};

const A: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const B: &str = "2...8.3...6..7..84.3.5..2.9...1.54.8.........4.27.6...3.1..7.4.72..4..6...4.1...3";
const C: &str = "......9.7...42.18....7.5.261..9.4....5.....4....5.7..992.1.8....34.59...5.7......";
/// The solution of `A`.
const S: &str = "483921657967345821251876493548132976729564138136798245372689514814253769695417382";
const EMPTY: &str =
    ".................................................................................";
/// Stands for a malformed row.
const BAD: &str = "malformed";

/// Reads `bytes` at once and byte by byte, which must come to the same.
fn read_with(bytes: impl AsRef<[u8]>, options: &Options) -> Transcript {
    let at_once = transcript(bytes.as_ref(), options, usize::MAX, 1 << 18);
    assert_eq!(transcript(bytes.as_ref(), options, 1, 1), at_once);
    at_once
}

fn read(bytes: impl AsRef<[u8]>) -> Transcript {
    read_with(bytes, &Options::default())
}

fn puzzles(transcript: &Transcript) -> Vec<&str> {
    assert_eq!(transcript.error, None);
    transcript.rows.iter().map(|row| row.puzzle.as_deref().unwrap_or(BAD)).collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(puzzles(&read(text)), expected, "from:\n{text}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let error = transcript(bytes.as_ref(), &Options::default(), usize::MAX, 1 << 18).error;
    assert!(error.as_ref().is_some_and(|error| error.contains(cause)), "no {cause:?} in {error:?}");
}

/// The cells of `board`, with `blank` for its blanks and `between` between them.
fn spelled(board: &str, blank: &str, between: &str) -> String {
    let cells = board.chars().map(|cell| if cell == '.' { blank.into() } else { cell.to_string() });
    cells.collect::<Vec<_>>().join(between)
}

fn rows(board: &str, blank: &str, between: &str) -> Vec<String> {
    (0..9).map(|row| spelled(&board[9 * row..][..9], blank, between)).collect()
}
