//! Checks the solutions that a peer printed.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::trial::{Fault, FaultKind};
use super::workload::Workload;
use crate::input::{FROM_ONE, Notation, find_boards};
use crate::{Board, Shape, Status};

/// The boards that a peer printed, full or not, in any layout.
pub fn boards_in(printed: &[u8], shape: Shape) -> Vec<Board> {
    // Most print each solution as one word, which is far quicker to find.
    let is_digit = |byte: &u8| {
        if shape.size() > 9 { byte.is_ascii_alphanumeric() } else { byte.is_ascii_digit() }
    };
    let runs = printed
        .split(|byte| !is_digit(byte) && *byte != b'.')
        .filter(|run| run.len() == shape.cells());
    let words = runs.filter_map(|run| Board::from_text(shape, str::from_utf8(run).ok()?).ok());
    let full = Vec::from_iter(words.filter(is_full));
    if !full.is_empty() {
        return full;
    }
    let found = find_boards(&String::from_utf8_lossy(printed), &Notation::new(shape, FROM_ONE));
    found.map(|board| board.view().to_board()).collect()
}

fn is_full(board: &Board) -> bool {
    !board.digits().contains(&0)
}

/// Every board must solve some puzzle, and every puzzle with one solution must have it, in any order.
pub fn check(mut boards: Vec<Board>, workload: &Workload) -> Option<Fault> {
    boards.retain(is_full);
    let Workload { puzzles, solutions, .. } = workload;
    if boards.iter().eq(solutions.iter().flatten()) {
        return None;
    }
    let expected: HashSet<&Board> = solutions.iter().flatten().collect();
    let echoes: HashSet<&Board> = puzzles.iter().filter(|it| is_full(it)).collect();
    let is_open = |index: &usize| workload.status(*index) == Status::Multiple;
    let open: Vec<&Board> = (0..puzzles.len()).filter(is_open).map(|at| &puzzles[at]).collect();
    let mut next = 0;
    for (position, board) in boards.iter().enumerate() {
        if expected.contains(board) || echoes.contains(board) {
            continue;
        }
        // Most programs keep the order, so the search goes on from the last match.
        match (next..open.len()).chain(0..next).find(|&at| board.solves(open[at])) {
            Some(solved) => next = solved,
            None => return Some(wrong(board, meant_for(board, position, puzzles))),
        }
    }

    let printed: HashSet<&Board> = boards.iter().collect();
    let first =
        solutions.iter().position(|it| it.as_ref().is_some_and(|it| !printed.contains(it)))?;
    let kind = FaultKind::Missing(expected.difference(&printed).count());
    Some(Fault { kind, puzzle: Some(puzzles[first].clone()), broken_rule: None })
}

fn wrong(board: &Board, puzzle: &Board) -> Fault {
    let broken_rule = match puzzle.view().first_changed(board.digits()) {
        Some(cell) => {
            let (name, digit) = (puzzle.shape.cell_name(cell), board.cells[cell]);
            Some(match puzzle.cells[cell] {
                0 => format!("{name} holds {digit}, which is ruled out there"),
                clue => format!("{name} holds {digit}, but the clue there is {clue}"),
            })
        }
        None => puzzle.view().with_cells(board.digits()).broken_rule(),
    };
    Fault { kind: FaultKind::Wrong(board.to_string()), puzzle: Some(puzzle.clone()), broken_rule }
}

/// The puzzle whose clues a wrong board keeps best. One that keeps under three quarters of any
/// puzzle's is taken to answer the puzzle at its own `position`.
fn meant_for<'a>(board: &Board, position: usize, puzzles: &'a [Board]) -> &'a Board {
    let likeness =
        |at: usize| puzzles[at].clue_count().saturating_sub(4 * changed_clues(&puzzles[at], board));
    let best = (0..puzzles.len()).max_by_key(|&at| (likeness(at), Reverse(at.abs_diff(position))));
    &puzzles[best.expect("a run has puzzles")]
}

fn changed_clues(puzzle: &Board, board: &Board) -> usize {
    puzzle
        .cells
        .iter()
        .zip(&board.cells)
        .filter(|&(&clue, &digit)| clue != 0 && clue != digit)
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;

    #[test]
    fn a_wrong_board_is_shown_with_its_own_puzzle_and_the_rule_that_it_breaks() {
        let rows = include_str!("../../../data/minimal.csv").lines().skip(1);
        let puzzles: Vec<Board> = rows.map(|row| row[..81].parse().unwrap()).collect();
        let puzzle = &puzzles[123];
        let solution = *Solver::new().solve(&puzzle.to_puzzle().unwrap()).solution().unwrap();
        for cell in 0..81 {
            let mut board = Board::from(solution);
            board.cells[cell] = solution.0[cell] % 9 + 1;
            assert_eq!(meant_for(&board, 7, &puzzles), puzzle);
            let rule = wrong(&board, puzzle).broken_rule.unwrap();
            assert!(rule.contains(&format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)), "{rule}");
            assert_eq!(rule.contains("the clue"), puzzle.cells[cell] != 0, "{rule}");
        }
        assert_eq!(meant_for(&"1".repeat(81).parse().unwrap(), 7, &puzzles), &puzzles[7]);
    }
}
