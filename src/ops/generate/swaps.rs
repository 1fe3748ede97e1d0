//! Cells of a full board whose digits can change places, so that a puzzle needs a clue among them.

use std::array::from_fn;

use crate::board::{CELLS, Cells};

/// One bit for each swap of a board. Few boards have more, and leaving some out costs only time.
pub type SwapSet = u32;

/// A longer swap nearly always keeps a clue anyway.
const MOST_IN_A_LINE: usize = 5;

/// For each cell, the swaps between two lines of a band or a stack that it is part of.
pub fn swaps(full: &Cells) -> [SwapSet; CELLS] {
    let (mut of_cell, mut swap): (_, SwapSet) = ([0; CELLS], 1);
    for (across, along) in [(9, 1), (1, 9)] {
        for first in 0..9 {
            let second = first / 3 * 3 + (first + 1) % 3;
            let cell = |line: usize, position: usize| line * across + position * along;
            let mut in_first = [0; 10];
            for position in 0..9 {
                in_first[usize::from(full[cell(first, position)])] = position;
            }
            // Moving a digit into the first line displaces its twin there, and so on round a cycle.
            let next = from_fn(|position| in_first[usize::from(full[cell(second, position)])]);
            let mut starts = short_cycles(&next);
            while starts != 0 {
                let mut position = starts.trailing_zeros() as usize;
                for _ in 0..MOST_IN_A_LINE {
                    of_cell[cell(first, position)] |= swap;
                    of_cell[cell(second, position)] |= swap;
                    position = next[position];
                }
                (starts, swap) = (starts & (starts - 1), swap << 1);
            }
        }
    }
    of_cell
}

/// One bit for the lowest position of each short cycle. Fixed steps spare it from branching.
fn short_cycles(next: &[usize; 9]) -> u16 {
    let mut starts = 0;
    for start in 0..8 {
        let (mut position, mut lowest, mut returns) = (next[start], start, false);
        for _ in 1..MOST_IN_A_LINE {
            lowest = lowest.min(position);
            position = next[position];
            returns |= position == start;
        }
        starts |= u16::from(returns & (lowest == start)) << start;
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, Solver, Status};

    #[test]
    fn without_any_clue_in_a_swap_there_are_several_solutions() {
        let full = Solver::new().smallest(true).solve(&Puzzle::EMPTY).solution().unwrap().0;
        let of_cell = swaps(&full);
        let count = of_cell.iter().fold(0, |all, swaps| all | swaps).count_ones();
        assert!(count >= 9);
        for swap in 0..count {
            let puzzle =
                Puzzle(from_fn(|cell| full[cell] * u8::from(of_cell[cell] >> swap & 1 == 0)));
            assert_eq!(Solver::new().solve(&puzzle).status(), Status::Multiple, "{puzzle}");
        }
    }
}
