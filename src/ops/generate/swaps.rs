//! Cells of a full board whose digits can change places, so that a puzzle needs a clue among them.

use crate::board::Cells;

/// One bit for each cell.
pub type CellSet = u128;

/// Longer ones nearly always keep a clue anyway.
const MOST_CELLS: u32 = 10;

/// The swaps between two lines of a band or a stack.
pub fn swaps(full: &Cells) -> Vec<CellSet> {
    let mut found = Vec::with_capacity(32);
    for (across, along) in [(9, 1), (1, 9)] {
        for first in 0..9 {
            let second = first / 3 * 3 + (first + 1) % 3;
            let cells =
                |position: usize| [first, second].map(|line| line * across + position * along);
            let mut in_first = [0; 10];
            for position in 0..9 {
                in_first[usize::from(full[cells(position)[0]])] = position;
            }

            // Moving a digit into the first line displaces its twin there, and so on round a cycle.
            let mut visited = [false; 9];
            for start in 0..9 {
                let (mut cycle, mut position): (CellSet, _) = (0, start);
                while !std::mem::replace(&mut visited[position], true) {
                    let [upper, lower] = cells(position);
                    cycle |= 1 << upper | 1 << lower;
                    position = in_first[usize::from(full[lower])];
                }
                found.extend(
                    Some(cycle).filter(|cycle| (1..=MOST_CELLS).contains(&cycle.count_ones())),
                );
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, Solver, Status};

    #[test]
    fn without_any_clue_in_a_swap_there_are_several_solutions() {
        let full = Solver::new().smallest(true).solve(&Puzzle::EMPTY).solution().unwrap().0;
        let found = swaps(&full);
        assert!(found.len() >= 9);
        for swap in found {
            let puzzle =
                Puzzle(std::array::from_fn(|cell| full[cell] * u8::from(swap >> cell & 1 == 0)));
            assert_eq!(Solver::new().solve(&puzzle).status(), Status::Multiple, "{puzzle}");
        }
    }
}
