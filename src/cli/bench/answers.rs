//! Checks the solutions that a peer printed.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Fault, FaultKind, Workload};
use crate::{Puzzle, Status};

/// Every run of exactly 81 digits without a blank.
pub fn full_boards(printed: &[u8]) -> Vec<Puzzle> {
    let runs = printed.split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    runs.filter_map(Puzzle::from_ascii).filter(|board| !board.0.contains(&0)).collect()
}

/// Every board must solve some puzzle, and every puzzle with one solution must have it, in any order.
pub fn check(boards: &[Puzzle], workload: &Workload) -> Option<Fault> {
    let Workload { puzzles, solutions, .. } = workload;
    if boards.iter().eq(solutions.iter().flatten()) {
        return None;
    }
    let expected: HashSet<&Puzzle> = solutions.iter().flatten().collect();
    let echoes: HashSet<&Puzzle> = puzzles.iter().filter(|it| !it.0.contains(&0)).collect();
    let is_open = |index: &usize| workload.status(*index) == Status::Multiple;
    let open: Vec<&Puzzle> = (0..puzzles.len()).filter(is_open).map(|at| &puzzles[at]).collect();
    let mut next = 0;
    for (position, board) in boards.iter().enumerate() {
        if expected.contains(board) || echoes.contains(board) {
            continue;
        }
        // Most programs keep the order, so the search goes on from the last match.
        match (next..open.len()).chain(0..next).find(|&at| open[at].is_solved_by(&board.0)) {
            Some(solved) => next = solved,
            None => return Some(wrong(board, meant_for(board, position, puzzles))),
        }
    }

    let printed: HashSet<&Puzzle> = boards.iter().collect();
    let first = solutions.iter().position(|it| it.is_some_and(|it| !printed.contains(&it)))?;
    let kind = FaultKind::Missing(expected.difference(&printed).count());
    Some(Fault { kind, puzzle: Some(puzzles[first]), broken_rule: None })
}

fn wrong(board: &Puzzle, puzzle: &Puzzle) -> Fault {
    let broken_rule = match changed_clues(puzzle, board).next() {
        Some(cell) => {
            let (row, column) = (cell / 9 + 1, cell % 9 + 1);
            let (digit, clue) = (board.0[cell], puzzle.0[cell]);
            Some(format!("r{row}c{column} holds {digit}, but the clue there is {clue}"))
        }
        None => board.clash().map(|clash| clash.to_string()),
    };
    Fault { kind: FaultKind::Wrong(board.to_string()), puzzle: Some(*puzzle), broken_rule }
}

/// The puzzle whose clues a wrong board keeps best. One that keeps under three quarters of any
/// puzzle's is taken to answer the puzzle at its own `position`.
fn meant_for<'a>(board: &Puzzle, position: usize, puzzles: &'a [Puzzle]) -> &'a Puzzle {
    let likeness = |at: usize| {
        puzzles[at].clue_count().saturating_sub(4 * changed_clues(&puzzles[at], board).count())
    };
    let best = (0..puzzles.len()).max_by_key(|&at| (likeness(at), Reverse(at.abs_diff(position))));
    &puzzles[best.expect("a run has puzzles")]
}

fn changed_clues(puzzle: &Puzzle, board: &Puzzle) -> impl Iterator<Item = usize> {
    (0..puzzle.0.len()).filter(|&cell| puzzle.0[cell] != 0 && puzzle.0[cell] != board.0[cell])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;

    #[test]
    fn a_wrong_board_is_shown_with_its_own_puzzle_and_the_rule_that_it_breaks() {
        let rows = include_str!("../../../data/minimal.csv").lines().skip(1);
        let puzzles: Vec<Puzzle> = rows.map(|row| row[..81].parse().unwrap()).collect();
        let puzzle = &puzzles[123];
        let solution = Solver::new().solve(puzzle).solution().unwrap().0;
        for cell in 0..81 {
            let mut board = Puzzle(solution);
            board.0[cell] = solution[cell] % 9 + 1;
            assert_eq!(meant_for(&board, 7, &puzzles), puzzle);
            let rule = wrong(&board, puzzle).broken_rule.unwrap();
            assert!(rule.contains(&format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)), "{rule}");
            assert_eq!(rule.contains("the clue"), puzzle.0[cell] != 0, "{rule}");
        }
        assert_eq!(meant_for(&Puzzle([1; 81]), 7, &puzzles), &puzzles[7]);
    }
}
