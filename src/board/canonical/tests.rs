use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::clashing::ClashingCanonicaliser;
use super::*;
use crate::board::Transform;

fn canonical(puzzle: &Puzzle) -> Puzzle {
    Puzzle(Canonicaliser::default().canonical(puzzle.view()).cells)
}

/// Tries all 3,359,232 arrangements, each with its digits numbered as they appear.
fn brute_force(puzzle: &Puzzle) -> Puzzle {
    let orders = &crate::board::symmetry::LINE_ORDERS;
    let mut best = [9; CELLS];
    for (row_stride, column_stride) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|r| orders.iter().map(move |c| (r, c))) {
            let (mut labels, mut labelled, mut smaller) = ([0; 10], 0, false);
            for (cell, best) in best.iter_mut().enumerate() {
                let from = rows[cell / 9] * row_stride + columns[cell % 9] * column_stride;
                let digit = usize::from(puzzle.0[usize::from(from)]);
                if digit != 0 && labels[digit] == 0 {
                    labelled += 1;
                    labels[digit] = labelled;
                }
                smaller |= labels[digit] < *best;
                if smaller {
                    *best = labels[digit];
                } else if labels[digit] > *best {
                    break;
                }
            }
        }
    }
    Puzzle(best)
}

/// Boards of every density, both parts of a full board and noise that clashes.
fn boards(rng: &mut Xoshiro256PlusPlus) -> Vec<Puzzle> {
    let full = crate::Solver::new().solve(&Puzzle::EMPTY).solution().unwrap().0;
    let mut boards = Vec::new();
    for share in [0.05, 0.15, 0.3, 0.45, 0.8, 1.0] {
        let noise = full.map(|_| rng.random_range(1..=3));
        for cells in [full, noise] {
            boards.push(Puzzle(cells.map(|digit| digit * u8::from(rng.random_bool(share)))));
        }
    }
    boards
}

#[test]
fn it_equals_brute_force() {
    for board in boards(&mut Xoshiro256PlusPlus::seed_from_u64(1)) {
        assert_eq!(canonical(&board), brute_force(&board), "of {board}");
    }
    assert_eq!(canonical(&Puzzle::EMPTY), Puzzle::EMPTY);
    assert_eq!(canonical(&Puzzle([7; CELLS])), Puzzle([1; CELLS]));
}

/// Boards on which many arrangements tie, to the end or until a late row.
fn symmetric_boards() -> [Puzzle; 10] {
    let digits: [fn(u8, u8) -> u8; 10] = [
        |_, _| 1,
        |row, _| row + 1,
        |row, column| u8::from(row == column),
        |row, column| 1 + u8::from(row == column),
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| row / 3 * 3 + column / 3 + 1,
        |row, column| row % 3 * 3 + column % 3 + 1,
        |row, column| if row == 8 { column + 1 } else { row + 1 },
        |row, column| if row % 3 == 0 { column + 1 } else { 0 },
        // The full board with the most symmetries.
        |row, column| (row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1,
    ];
    digits.map(|digit| Puzzle(std::array::from_fn(|at| digit(at as u8 / 9, at as u8 % 9))))
}

#[test]
fn symmetric_boards_equal_brute_force() {
    for board in symmetric_boards() {
        assert_eq!(canonical(&board), brute_force(&board), "{board}");
    }
}

#[test]
fn symmetric_and_nearly_symmetric_boards_take_few_steps() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for mut board in symmetric_boards() {
        for _ in 0..12 {
            let forms = [board, Transform::random(&mut rng).apply(&board)].map(|board| {
                let mut search = ClashingCanonicaliser::default();
                let form = search.canonical(&board);
                assert!(search.steps < 400_000, "{} for {board}", search.steps);
                form
            });
            assert_eq!(forms[0], forms[1], "of {board}");
            board.0[rng.random_range(0..CELLS)] = rng.random_range(0..=9);
        }
    }
}

/// Boards with each number of clues: parts of random full boards, and of the symmetric ones.
fn thinned_boards(rng: &mut Xoshiro256PlusPlus) -> Vec<Puzzle> {
    let random = |seed| Puzzle(crate::Generate::new().seed(seed).one().unwrap().solution.0);
    let mut boards = Vec::new();
    for mut board in (0..6).map(random).chain(symmetric_boards()) {
        let mut cells: [usize; CELLS] = std::array::from_fn(|cell| cell);
        // Blanks that come in order keep more of a board's symmetries.
        if rng.random() {
            rand::seq::SliceRandom::shuffle(&mut cells[..], rng);
        }
        boards.push(board);
        for cell in cells {
            board.0[cell] = 0;
            boards.push(board);
        }
    }
    boards
}

#[test]
fn the_quick_search_equals_the_one_that_allows_clashes() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let full = (0..40).map(|seed| crate::Generate::new().seed(seed).one().unwrap().solution.0);
    let mut plain = ClashingCanonicaliser::default();
    for board in thinned_boards(&mut rng).into_iter().chain(full.map(Puzzle)) {
        let disguised = Transform::random(&mut rng).apply(&board);
        assert_eq!(canonical(&disguised), plain.canonical(&board), "of {board}");
    }
}

#[test]
fn boards_share_a_representative_just_if_they_share_a_canonical_form() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let (mut canonicaliser, mut representatives) = (Canonicaliser::default(), HashMap::new());
    for board in thinned_boards(&mut rng) {
        let (form, found) = (canonical(&board), canonicaliser.representative(board.view()));
        assert_eq!(canonical(&Puzzle(found.cells)), form, "of {board}");
        assert_eq!(*representatives.entry(form).or_insert(found), found, "of {board}");
        for _ in 0..4 {
            let disguised = Transform::random(&mut rng).apply(&board);
            assert_eq!(canonicaliser.representative(disguised.view()), found, "of {disguised}");
        }
    }
}

#[test]
fn colours_settle_nearly_every_puzzle() {
    let puzzles = crate::Generate::new().seed(5).batch(300, None).unwrap().rows;
    assert!(puzzles.iter().filter(|it| colours::arranged(&it.puzzle.0).is_none()).count() < 10);
}
