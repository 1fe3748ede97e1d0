//! One suite for every algorithm and back end, against a plain reference.

use std::collections::BTreeSet;
use std::io::Write;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::vector::software::Software;
use super::*;
use crate::Solution;
use crate::board::{CELLS, Cells, Transform};

const HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// Lists up to `limit` solutions, always filling the blank with the fewest digits left.
fn reference(puzzle: &Puzzle, limit: usize) -> BTreeSet<Cells> {
    fn options(cells: &Cells, cell: usize) -> u16 {
        let (row, column) = (cell / 9, cell % 9);
        let corner = row / 3 * 27 + column / 3 * 3;
        let peers = (0..9).flat_map(|i| [row * 9 + i, i * 9 + column, corner + i / 3 * 9 + i % 3]);
        peers.fold(0b11_1111_1110, |left, peer| left & !(1 << cells[peer]))
    }
    fn search(mut cells: Cells, limit: usize, found: &mut BTreeSet<Cells>) {
        let blanks = (0..CELLS).filter(|&cell| cells[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| options(&cells, cell).count_ones()) else {
            found.insert(cells);
            return;
        };
        let options = options(&cells, cell);
        for digit in (1..=9).filter(|digit| options & 1 << digit != 0) {
            cells[cell] = digit;
            if found.len() < limit {
                search(cells, limit, found);
            }
        }
    }
    let mut found = BTreeSet::new();
    if puzzle.clash().is_none() {
        search(puzzle.0, limit, &mut found);
    }
    found
}

/// Parts of full boards, every third with one clue changed: all four verdicts come up often.
fn seeded_puzzles(count: usize, clues: std::ops::Range<usize>) -> Vec<Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
    let full = Puzzle(reference(&HARD.parse().unwrap(), 1).pop_first().unwrap());
    let make = |index| {
        let mut puzzle = Transform::random(&mut rng).apply(&full);
        let mut order: Vec<usize> = (0..CELLS).collect();
        order.shuffle(&mut rng);
        for &cell in &order[rng.random_range(clues.clone())..] {
            puzzle.0[cell] = 0;
        }
        if index % 3 == 0 {
            puzzle.0[order[0]] = rng.random_range(1..=9);
        }
        puzzle
    };
    (0..count).map(make).collect()
}

fn hard_puzzles(count: usize) -> Vec<Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(81);
    (0..count).map(|_| Transform::random(&mut rng).apply(&HARD.parse().unwrap())).collect()
}

fn software_solver() -> Solver {
    Solver { cpu: Cpu::Software(Software), ..Solver::new() }
}

/// A solver for each instruction set that this CPU has, and one with 32 lanes in software.
fn back_ends() -> Vec<Solver> {
    let present = Isa::ALL.into_iter().filter_map(|isa| Solver::new().isa(isa).ok());
    present.chain([software_solver()]).collect()
}

fn fast_solvers() -> Vec<Solver> {
    let algorithms = [Algorithm::Auto, Algorithm::Lanes, Algorithm::Single];
    back_ends().iter().flat_map(|solver| algorithms.map(|each| solver.algorithm(each))).collect()
}

fn all_solvers() -> Vec<Solver> {
    let baselines = [Algorithm::Naive, Algorithm::Candidates];
    [fast_solvers(), baselines.map(|each| Solver::new().algorithm(each)).to_vec()].concat()
}

fn without_latency(outcome: &Outcome) -> (Status, Option<Solution>, u64) {
    (outcome.status(), outcome.solution().copied(), outcome.guesses())
}

fn assert_agree_with_the_reference(solvers: &[Solver], puzzles: &[Puzzle]) -> BTreeSet<Status> {
    let verdict = |puzzle: &Puzzle| match reference(puzzle, 2).len() {
        0 if puzzle.clash().is_some() => Status::Invalid,
        0 => Status::Unsolvable,
        1 => Status::Unique,
        _ => Status::Multiple,
    };
    let verdicts: Vec<Status> = puzzles.iter().map(verdict).collect();
    for solver in solvers {
        let outcomes = solver.solve_batch(puzzles);
        for ((puzzle, outcome), &verdict) in puzzles.iter().zip(outcomes).zip(&verdicts) {
            assert_eq!(outcome.status(), verdict, "{solver:?} on {puzzle}");
            let solvable = matches!(verdict, Status::Unique | Status::Multiple);
            assert_eq!(
                outcome.solution().map(|found| found.solves(puzzle)),
                solvable.then_some(true)
            );
        }
    }
    verdicts.into_iter().collect()
}

fn assert_solves_a_batch(solver: Solver) {
    assert_agree_with_the_reference(&[solver], &seeded_puzzles(70, 30..60));
}

fn assert_solves_or_is_refused(isa: Isa) {
    match Solver::new().isa(isa) {
        Ok(solver) => assert_solves_a_batch(solver),
        Err(error) => {
            // A test cannot ignore itself at run time, and `eprintln!` would be captured.
            let notice = format!("\nSKIPPED: every solver test on {isa}: {error}\n");
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            assert!(error.to_string().contains(&format!("does not have {isa}")));
        }
    }
}

#[test]
fn avx512_solves_or_is_reported_as_skipped() {
    assert_solves_or_is_refused(Isa::Avx512);
}

#[test]
fn avx2_solves_or_is_reported_as_skipped() {
    assert_solves_or_is_refused(Isa::Avx2);
}

#[test]
fn portable_solves_on_every_cpu() {
    assert_solves_a_batch(Solver::new().isa(Isa::Portable).unwrap());
}

#[test]
fn thirty_two_software_lanes_solve_on_every_cpu() {
    assert_solves_a_batch(software_solver());
}

#[test]
fn every_solver_agrees_with_the_reference() {
    let met = assert_agree_with_the_reference(&all_solvers(), &seeded_puzzles(400, 30..60));
    assert_eq!(met, [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid].into());
}

#[test]
fn fast_solvers_agree_with_the_reference_on_sparse_and_hard_boards() {
    let puzzles = [seeded_puzzles(600, 22..30), hard_puzzles(10)].concat();
    assert_agree_with_the_reference(&fast_solvers(), &puzzles);
}

#[test]
fn an_outcome_depends_on_neither_the_batch_nor_the_back_end() {
    let puzzles = [hard_puzzles(5), seeded_puzzles(92, 17..45)].concat();
    let alone: Vec<_> =
        puzzles.iter().map(|puzzle| without_latency(&Solver::new().solve(puzzle))).collect();
    for solver in fast_solvers() {
        for size in [1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 97] {
            let batches = puzzles.chunks(size).flat_map(|batch| solver.solve_batch(batch));
            let together: Vec<_> = batches.map(|outcome| without_latency(&outcome)).collect();
            assert_eq!(together, alone, "{solver:?} in batches of {size}");
        }
        assert!(solver.solve_batch(&[]).is_empty());
    }
}

#[test]
fn scores_save_guesses_on_hard_puzzles() {
    let puzzles = hard_puzzles(100);
    let guesses =
        |solver: Solver| -> u64 { solver.solve_batch(&puzzles).iter().map(Outcome::guesses).sum() };
    let (scored, plain) =
        (guesses(Solver::new()), guesses(Solver::new().for_trials().first(false)));
    assert!(5 * scored < 4 * plain, "{scored} against {plain}");
}

#[test]
fn sparse_boards_need_few_guesses() {
    let outcomes =
        Solver::new().max_guesses(Some(2_000)).solve_batch(&seeded_puzzles(3_000, 8..22));
    assert!(outcomes.iter().all(|outcome| outcome.status() != Status::GaveUp));
}

#[test]
fn puzzles_that_wait_for_scores_take_the_course_that_they_take_alone() {
    let puzzles = [hard_puzzles(150), seeded_puzzles(150, 22..29), hard_puzzles(3)].concat();
    for budget in [None, Some(3)] {
        let solver = Solver::new().max_guesses(budget);
        let alone: Vec<_> =
            puzzles.iter().map(|each| without_latency(&solver.solve(each))).collect();
        for solver in fast_solvers() {
            let together = solver.max_guesses(budget).solve_batch(&puzzles);
            assert_eq!(Vec::from_iter(together.iter().map(without_latency)), alone, "{solver:?}");
        }
    }
}

#[test]
fn smallest_gives_the_least_of_all_solutions() {
    let puzzles = seeded_puzzles(120, 29..36);
    let least: Vec<_> =
        puzzles.iter().map(|each| reference(each, usize::MAX).pop_first()).collect();
    for solver in all_solvers() {
        for first in [false, true] {
            let outcomes = solver.first(first).smallest(true).solve_batch(&puzzles);
            let found: Vec<_> = outcomes.iter().map(|each| each.solution().map(|s| s.0)).collect();
            assert_eq!(found, least, "{solver:?}");
        }
    }
}

#[test]
fn smallest_needs_few_guesses_even_on_nearly_empty_boards() {
    let puzzles = [vec![Puzzle::EMPTY], seeded_puzzles(300, 1..14)].concat();
    let outcomes = Solver::new().smallest(true).max_guesses(Some(10_000)).solve_batch(&puzzles);
    assert!(outcomes.iter().all(|outcome| outcome.status() != Status::GaveUp));
    let cut_short = Solver::new().smallest(true).max_guesses(Some(300)).solve(&Puzzle::EMPTY);
    assert_eq!(without_latency(&cut_short), (Status::GaveUp, None, 300));
}

#[test]
fn counts_and_lists_match_the_reference() {
    let puzzles = seeded_puzzles(60, 26..34);
    let all: Vec<_> = puzzles.iter().map(|puzzle| reference(puzzle, usize::MAX)).collect();
    assert!(
        all.iter().any(|solutions| solutions.len() as u64 > MAX_LANE_GUESSES),
        "none is handed over"
    );
    for solver in fast_solvers().into_iter().map(|solver| solver.stop_at(u64::MAX)) {
        for ((puzzle, outcome), all) in puzzles.iter().zip(solver.solve_batch(&puzzles)).zip(&all) {
            assert_eq!(outcome.solutions_seen(), all.len() as u64, "{solver:?} on {puzzle}");
            let mut listed = BTreeSet::new();
            Cancel::never(|cancel| {
                solver.list(puzzle.view(), cancel, &mut |solution| {
                    assert!(listed.insert(<[u8; 81]>::try_from(solution).unwrap()))
                })
            });
            assert_eq!(&listed, all);
        }
    }
}

/// Boards with thousands of solutions, with and without marks that take a digit from some cells.
fn boards_for_long_counts() -> [BoardList; 2] {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut lists = [BoardKind::CLASSIC, BoardKind::PENCIL_MARKS].map(BoardList::new);
    for puzzle in seeded_puzzles(24, 23..27) {
        let taken: [u8; CELLS] = std::array::from_fn(|_| rng.random_range(0..40));
        let allows = |cell: usize, digit| match puzzle.0[cell] {
            0 => digit != taken[cell],
            clue => digit == clue,
        };
        lists[0].push(puzzle.view());
        lists[1].push(crate::Board::from_marks(allows).view());
    }
    lists
}

#[test]
fn a_long_count_equals_its_list_on_any_threads_and_back_ends() {
    let threads = Jobs::new(3, |job| drop(std::thread::spawn(job)));
    for boards in boards_for_long_counts() {
        let listed = |board| {
            let solver = Solver::new().stop_at(60_000);
            Cancel::never(|cancel| solver.list(board, cancel, &mut |_| {})).solutions_seen()
        };
        let expected = Vec::from_iter(boards.iter().map(listed));
        assert!(expected.iter().filter(|&count| (5000..60_000).contains(count)).count() > 1);
        let mut courses = BTreeSet::new();
        for (solver, helpers) in fast_solvers().iter().zip([None, Some(&threads)].iter().cycle()) {
            let (solver, mut outcomes) = (solver.stop_at(60_000), Vec::new());
            Cancel::never(|it| solver.solve_with_helpers(&boards, &mut outcomes, *helpers, it));
            assert_eq!(Vec::from_iter(outcomes.iter().map(Outcome::solutions_seen)), expected);
            courses.insert(Vec::from_iter(outcomes.iter().map(Outcome::guesses)));
        }
        assert_eq!(courses.len(), 1);
    }
}

#[test]
fn a_long_count_multiplies_and_keeps_to_its_budget() {
    let solver = Solver::new().stop_at(10_000_000_000);
    let outcome = solver.solve(&Puzzle::EMPTY);
    assert!(outcome.solutions_seen() == 10_000_000_000 && outcome.guesses() < 1_000_000);
    let within = |budget| solver.max_guesses(Some(budget)).solve(&Puzzle::EMPTY).status();
    assert_eq!(within(outcome.guesses()), Status::Multiple);
    assert_eq!(within(outcome.guesses() - 1), Status::GaveUp);
}

#[test]
fn first_does_not_ask_how_many() {
    for solver in all_solvers() {
        let outcomes = solver.first(true).solve_batch(&[Puzzle::EMPTY, HARD.parse().unwrap()]);
        assert!(outcomes.iter().all(|outcome| outcome.status() == Status::Solved), "{solver:?}");
    }
}

#[test]
fn a_budget_is_exact() {
    let puzzle = [HARD.parse().unwrap()];
    for solver in all_solvers() {
        let needed = solver.solve_batch(&puzzle)[0].guesses();
        let within =
            |budget| without_latency(&solver.max_guesses(Some(budget)).solve_batch(&puzzle)[0]);
        assert_eq!(within(needed).0, Status::Unique, "{solver:?}");
        assert_eq!(within(needed - 1), (Status::GaveUp, None, needed - 1), "{solver:?}");
    }
}

#[test]
fn a_raised_flag_ends_an_endless_search() {
    for solver in all_solvers() {
        let cancel = Cancel::default();
        let result = std::thread::scope(|scope| {
            let search = scope.spawn(|| {
                solver.stop_at(u64::MAX).solve_into(&[Puzzle::EMPTY], &mut Vec::new(), &cancel)
            });
            std::thread::sleep(std::time::Duration::from_millis(5));
            cancel.raise();
            search.join().unwrap()
        });
        assert_eq!(result, Err(Cancelled), "{solver:?}");
    }
}

#[test]
fn latency_belongs_to_the_puzzle_not_the_batch() {
    let mut puzzles = seeded_puzzles(200, 70..80);
    puzzles[0] = Puzzle::EMPTY;
    let outcomes = Solver::new().algorithm(Algorithm::Lanes).stop_at(20_000).solve_batch(&puzzles);
    assert!(outcomes[1..].iter().all(|easy| easy.latency() < outcomes[0].latency()));
}
