//! The general solver against a plain reference, and against the 9x9 kernel.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::*;
use crate::board::{BoardKind, PencilMarks, Puzzle, all_shapes};
use crate::ops::Seed;
use crate::{Isa, Solver, Status};

/// Tries the digits from 1 up in the first blank, or else in the blank that has the fewest.
fn reference(
    shape: Shape,
    cells: &mut [u8],
    in_row_order: bool,
    limit: usize,
    found: &mut Vec<Vec<u8>>,
) {
    let mut used = vec![0; 3 * shape.size()];
    for (cell, &digit) in cells.iter().enumerate().filter(|(_, digit)| **digit != 0) {
        for house in shape.houses_of(cell) {
            used[house] |= 1 << (digit - 1);
        }
    }
    let free =
        |cell| shape.houses_of(cell).iter().fold(shape.all_digits(), |free, &it| free & !used[it]);
    let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
    let rank =
        |&cell: &usize| if in_row_order { free(cell).min(1) } else { free(cell).count_ones() };
    let Some(cell) = blanks.min_by_key(rank) else { return found.push(cells.to_vec()) };
    for digit in crate::board::bits(free(cell)) {
        if found.len() < limit {
            cells[cell] = digit as u8 + 1;
            reference(shape, cells, in_row_order, limit, found);
            cells[cell] = 0;
        }
    }
}

/// Up to `limit` solutions.
fn solutions_of(board: BoardView, in_row_order: bool, limit: usize) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    if board.clash().is_none() {
        reference(board.shape, &mut board.cells.to_vec(), in_row_order, limit, &mut found);
    }
    found
}

fn solve(solver: Solver, boards: &BoardList) -> Vec<Outcome> {
    solve_in_lanes(solver, boards, usize::MAX)
}

fn solve_in_lanes(solver: Solver, boards: &BoardList, most_lanes: usize) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::PENDING; boards.len()];
    Cancel::never(|cancel| {
        let mut general = General::new(boards.kind().shape, solver.cpu, solver.goal, cancel);
        general.solve_all(boards, &mut outcomes, most_lanes)
    });
    outcomes
}

fn list_of(shape: Shape, boards: impl IntoIterator<Item = Vec<u8>>) -> BoardList {
    let mut list = BoardList::new(BoardKind::of(shape));
    for cells in boards {
        list.push(BoardView::new(shape, &cells));
    }
    list
}

/// Full boards with this share of blanks at most, and now and then a wrong clue.
fn random_boards(shape: Shape, count: usize, most_blanks: f64, rng: &mut impl Rng) -> BoardList {
    let mut first_row = Vec::from_iter(1..=shape.size() as u8);
    first_row.shuffle(rng);
    first_row.resize(shape.cells(), 0);
    let full = solve(Solver::new().first(true), &list_of(shape, [first_row])).remove(0);
    let board = |_| {
        let share = most_blanks * rng.random_range(0.6..1.0);
        let mut cells = full.solution_digits().unwrap().to_vec();
        for digit in &mut cells {
            *digit = if rng.random_bool(share) { 0 } else { *digit };
        }
        if rng.random_bool(0.3) {
            cells[rng.random_range(0..shape.cells())] = rng.random_range(1..=shape.size() as u8);
        }
        cells
    };
    list_of(shape, (0..count).map(board))
}

/// As many blanks as the reference soon gets through.
fn most_blanks(shape: Shape) -> f64 {
    match shape.size() {
        ..=6 => 0.85,
        7..=10 => 0.62,
        11..=16 => 0.45,
        _ => 0.33,
    }
}

#[test]
fn every_shape_gets_the_counts_of_the_reference() {
    let mut statuses = std::collections::BTreeSet::new();
    for (shape, item) in all_shapes().zip(0..) {
        let count = if shape.size() <= 10 { 70 } else { 9 };
        let boards = random_boards(shape, count, most_blanks(shape), &mut Seed(14).rng(item));
        let counts =
            Vec::from_iter(boards.iter().map(|board| solutions_of(board, false, 20).len() as u64));
        let outcomes = solve(Solver::new().stop_at(20), &boards);
        assert_eq!(
            Vec::from_iter(outcomes.iter().map(Outcome::solutions_seen)),
            counts,
            "{shape:?}"
        );
        for (board, outcome) in boards.iter().zip(&outcomes) {
            assert!(outcome.solution_digits().is_none_or(|it| board.is_solved_by(it)), "{board:?}");
            assert_eq!(outcome.status() == Status::Invalid, board.clash().is_some());
            statuses.insert(outcome.status());
        }
    }
    assert_eq!(statuses.len(), 4);
}

#[test]
fn a_course_depends_on_neither_the_lanes_nor_the_instruction_set() {
    let course = |it: &Outcome| (it.status(), it.guesses(), it.solution_digits().map(Vec::from));
    // One more board than each type has lanes.
    for (size, count) in [(4, 33), (6, 33), (8, 33), (10, 17), (18, 9)] {
        let shape = Shape::of_size(size).unwrap();
        let boards = random_boards(shape, count, most_blanks(shape), &mut Seed(19).rng(0));
        let alone = solve_in_lanes(Solver::new(), &boards, 1);
        for solver in Isa::ALL.into_iter().flat_map(|isa| Solver::new().isa(isa)) {
            assert!(solve(solver, &boards).iter().map(course).eq(alone.iter().map(course)));
        }
    }
}

#[test]
fn the_smallest_solution_is_the_first_in_row_order() {
    for shape in [4, 6, 8, 12].into_iter().flat_map(Shape::of_size) {
        let boards = random_boards(shape, 40, most_blanks(shape), &mut Seed(15).rng(0));
        for first in [false, true] {
            for (board, outcome) in
                boards.iter().zip(solve(Solver::new().first(first).smallest(true), &boards))
            {
                assert_eq!(
                    outcome.solution_digits(),
                    solutions_of(board, true, 1).first().map(|it| &it[..])
                );
            }
        }
    }
}

#[test]
fn long_searches_on_9x9_count_what_the_kernel_counts() {
    let boards = random_boards(Shape::CLASSIC, 300, 0.85, &mut Seed(16).rng(0));
    let hard = include_str!("../../../data/hard.csv").lines().skip(1).take(200);
    let hard =
        list_of(Shape::CLASSIC, hard.map(|line| line[..81].parse::<Puzzle>().unwrap().0.to_vec()));
    for (boards, solver) in [(boards, Solver::new().stop_at(3000)), (hard, Solver::new())] {
        for (general, kernel) in
            solve(solver, &boards).iter().zip(solver.solve_batch(boards.puzzles()))
        {
            assert_eq!(
                (general.status(), general.solutions_seen()),
                (kernel.status(), kernel.solutions_seen())
            );
            assert_eq!(general.only_solution(), kernel.only_solution());
        }
    }
}

#[test]
fn the_kernel_counts_the_same_solutions_of_pencil_marks() {
    let (rng, cancel) = (&mut Seed(17).rng(0), Cancel::default());
    let mut statuses = std::collections::BTreeSet::new();
    for full in random_boards(Shape::CLASSIC, 300, 0.0, rng).iter() {
        let share = rng.random_range(0.25..0.6);
        let marks = PencilMarks(std::array::from_fn(|cell| {
            let others = (0..9).map(|digit| u16::from(rng.random_bool(share)) << digit);
            others.sum::<u16>() | 1 << (full.cells[cell] - 1)
        }));
        let (clues, mut boards) = (marks.clues(), BoardList::new(BoardKind::PENCIL_MARKS));
        boards.push(BoardView { marks: Some(&marks), ..clues.view() });

        let solver = Solver::new().stop_at(200);
        let mut general = General::new(Shape::CLASSIC, solver.cpu, solver.goal, &cancel);
        general.singles.propagate_candidates(&marks.0.map(Digits::from));
        let (mut counts, mut all) = (SearchCounts::default(), Vec::new());
        general
            .solve_lane(0, &solver.goal, &mut counts, &mut [0; 81], &mut |it| all.push(it.to_vec()))
            .unwrap();
        assert!(all.iter().all(|solution| boards.get(0).is_solved_by(solution)));

        for solver in Isa::ALL.into_iter().flat_map(|isa| solver.smallest(true).isa(isa)) {
            let mut outcomes = Vec::new();
            solver.solve_boards(&boards, &mut outcomes, &cancel).unwrap();
            assert_eq!(outcomes[0].solutions_seen(), counts.solutions, "{marks}");
            assert!(
                all.len() == 200
                    || outcomes[0].solution_digits() == all.iter().min().map(|it| &it[..])
            );
            statuses.insert(outcomes[0].status());
        }
    }
    assert!(statuses.len() >= 3, "{statuses:?}");
}

#[test]
fn a_list_holds_each_of_the_288_small_boards_once() {
    let (shape, mut listed) = (Shape::of_size(4).unwrap(), Vec::new());
    let (solver, empty) = (Solver::new().stop_at(1000), BoardView::new(shape, &[0; 16]));
    Cancel::never(|cancel| {
        solver.list(empty, cancel, &mut |solution| listed.push(solution.to_vec()))
    });
    listed.sort();
    assert_eq!(listed, solutions_of(empty, true, 1000));
    assert_eq!(listed.len(), 288);
}

#[test]
fn the_plain_search_soon_ends_on_sparse_boards() {
    let (shape, rng) = (Shape::of_size(6).unwrap(), &mut Seed(18).rng(0));
    let scattered = |clues: usize| {
        let mut cells = vec![0; shape.cells()];
        for _ in 0..4 + clues % 6 {
            cells[rng.random_range(0..shape.cells())] = rng.random_range(1..=6);
        }
        cells
    };
    let boards = list_of(shape, (0..2000).map(scattered));
    let outcomes = solve(Solver::new().max_guesses(Some(100_000)), &boards);
    assert!(outcomes.iter().all(|it| it.status() != Status::GaveUp));
    assert!(outcomes.iter().any(|it| it.status() == Status::Unsolvable));
}

#[test]
fn a_house_with_too_few_digits_is_unsolvable_without_a_guess() {
    // The first row's first fifteen cells have only the fourteen digits from 12 up.
    let (shape, mut cells) = (Shape::of_size(25).unwrap(), vec![0; 625]);
    for (square, digit) in (0..3).flat_map(|square| (0..11).map(move |digit| (square, digit))) {
        let place = (digit + 5 * square) % 20;
        cells[25 * (1 + place / 5) + 5 * square + place % 5] = digit as u8 + 1;
    }
    let outcome = solve(Solver::new().max_guesses(Some(0)), &list_of(shape, [cells])).remove(0);
    assert_eq!(outcome.status(), Status::Unsolvable);
}

#[test]
fn a_budget_and_a_raised_flag_end_a_search() {
    let shape = Shape::of_size(16).unwrap();
    let boards = list_of(shape, [vec![0; 256]]);
    let outcome = solve(Solver::new().max_guesses(Some(7)), &boards).remove(0);
    assert_eq!((outcome.status(), outcome.guesses()), (Status::GaveUp, 7));

    let cancel = Cancel::default();
    let endless = Solver::new().stop_at(u64::MAX);
    assert_eq!(
        endless.list(boards.get(0), &cancel, &mut |_| cancel.raise()).unwrap_err(),
        Cancelled
    );
}
