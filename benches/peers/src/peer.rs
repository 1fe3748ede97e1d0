//! The other solvers, behind one call.

use std::path::Path;

use libloading::Library;
use sudoku::Sudoku;

use crate::Result;

/// Takes the puzzle, a limit, flags, and places for the solution and the guesses.
type TdokuSolver = unsafe extern "C" fn(*const u8, usize, u32, *mut u8, *mut usize) -> usize;

pub enum Peer {
    Tdoku(TdokuSolver),
    SudokuCrate,
}

impl Peer {
    pub fn tdoku(library: &Path) -> Result<Self> {
        // SAFETY: the caller names a build of tdoku, whose header declares this symbol with this
        // type. The library is leaked, so the pointer stays valid.
        unsafe {
            let library = Box::leak(Box::new(Library::new(library)?));
            Ok(Self::Tdoku(*library.get(b"TdokuSolverDpllTriadSimd")?))
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Tdoku(_) => "tdoku",
            Self::SudokuCrate => "sudoku",
        }
    }

    /// Counts up to `limit` solutions. tdoku gives one back only if the limit is 1, and is not
    /// asked again: the comparison is with its fastest use.
    pub fn solve(&self, puzzle: &[u8], limit: usize) -> (usize, [u8; 81]) {
        let mut solution = [b'.'; 81];
        let count = match self {
            Self::Tdoku(solver) => {
                // It looks at an 82nd character to tell a puzzle from pencil marks.
                let mut input = [0; 730];
                input[..puzzle.len()].copy_from_slice(puzzle);
                // SAFETY: both buffers have the length that tdoku needs, and one thread calls it.
                unsafe { solver(input.as_ptr(), limit, 0, solution.as_mut_ptr(), &mut 0) }
            }
            Self::SudokuCrate => {
                let mut found = [[0; 81]];
                let count = as_sudoku(puzzle).solutions_up_to_buffer(&mut found, limit);
                solution = found[0].map(|digit| b'0' + digit);
                count
            }
        };
        (count, solution)
    }
}

fn as_sudoku(puzzle: &[u8]) -> Sudoku {
    let cells: [u8; 81] = puzzle.try_into().expect("only tdoku takes pencil marks");
    Sudoku::from_bytes(cells.map(|cell| cell.saturating_sub(b'0'))).expect("digits and dots")
}
