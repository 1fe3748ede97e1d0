use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use ninefold::Puzzle;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The characters of a board with pencil marks, which has nine for each cell.
const WITH_MARKS: usize = 729;

/// Visits the puzzle at the start of each line that has one, with dots for blanks.
pub fn for_each(file: &Path, mut visit: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let (mut reader, mut line) = (BufReader::with_capacity(1 << 16, File::open(file)?), Vec::new());
    while reader.read_until(b'\n', &mut line)? > 0 {
        let length = if line.len() < WITH_MARKS { 81 } else { WITH_MARKS };
        if let Some(text @ [b'.' | b'0'..=b'9', ..]) = line.get_mut(..length) {
            text.iter_mut().for_each(|cell| *cell = if *cell == b'0' { b'.' } else { *cell });
            visit(text)?;
        }
        line.clear();
    }
    Ok(())
}

/// Endless boards of 8 to 20 random clues that do not clash, the same on every run.
pub fn sparse() -> impl Iterator<Item = Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    std::iter::repeat_with(move || {
        let (mut board, clues) =
            (Puzzle::from_digits(&[0; 81]).expect("blanks"), rng.random_range(8..=20));
        while board.clue_count() < clues {
            let mut digits = *board.digits();
            digits[rng.random_range(0..81)] = rng.random_range(1..=9);
            board = Puzzle::from_digits(&digits)
                .ok()
                .filter(|next| next.clash().is_none())
                .unwrap_or(board);
        }
        board
    })
}
