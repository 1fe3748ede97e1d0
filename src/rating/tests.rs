//! Each technique on a puzzle that needs it, and what holds for every step.

use std::ops::ControlFlow;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::deduction::{Effect, Notes};
use super::grid::{CellDigit, Grid};
use super::position::{Contradiction, Position};
use super::*;
use crate::board::{BoardView, CELLS, PencilMarks, Transform};
use crate::cancel::{Cancel, Cancelled};
use crate::ops::Seed;
use crate::{Puzzle, Solution, Solver, Status};

/// A technique and a rating, with a puzzle of our own in which nothing easier helps at some step.
#[rustfmt::skip]
pub(super) const NEEDS: &[(Technique, u8, &str)] = &[
    (Technique::LastCell, 10, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::HiddenSingle, 12, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::HiddenSingle, 15, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::DirectPointing, 17, "61......9.4...75.........2.....1.9..1...3...6584....3.2.65..4.....9......9.47..5."),
    (Technique::DirectHiddenPair, 20, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::NakedSingle, 23, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::DirectHiddenTriple, 25, "9...5..3.2.......5..87...2...6...38.....2..5..4..9...2.....2....7..15..4.3.9...7."),
    (Technique::Pointing, 26, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::Claiming, 28, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::NakedPair, 30, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::XWing, 32, "....21..6.3....1796..9.3..29..3...61...1..5..5..64.....2..6....7..5.....3......8."),
    (Technique::HiddenPair, 34, "..2.3.4..9..51.76......4...1..3..9........25.....9..7.36...7..........8.4.91.5..."),
    (Technique::NakedTriple, 36, "....21..6.3....1796..9.3..29..3...61...1..5..5..64.....2..6....7..5.....3......8."),
    (Technique::Swordfish, 38, ".42...67.3.7.9....81.2...........5.4....18..6.7...5.91..135......41.7.........2.."),
    (Technique::HiddenTriple, 40, "7.....8.1.....3.4....2..7.3..4.....92.....3..5...9.164..5..1..797.4......1...8.9."),
    (Technique::XyWing, 42, "58....7...7.4...2...1.....5...9.48..8..3....4..415......3.7.5.6..8...9...6......3"),
    (Technique::XyzWing, 44, "....21..6.3....1796..9.3..29..3...61...1..5..5..64.....2..6....7..5.....3......8."),
    (Technique::UniqueLoop, 45, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::UniqueLoop, 46, "..57.8.4...1...9......21.7................635.4.81.....29...4...8.45..2.....3.8.6"),
    (Technique::UniqueLoop, 47, ".6.2..97.....83...4.........5.....17.8145..2..2......3....2......6.1.25....9.4..."),
    (Technique::UniqueLoop, 48, ".92.7...5..8...3..3.5.....6....23..9.7......32..81....5......9..6.2.......9.4.2.."),
    (Technique::UniqueLoop, 49, "..7.389.....9...549.....7....3...6..58.....2..9.1...4..2...5.......4.3.....216..."),
    (Technique::UniqueLoop, 50, "....3....895......4.....157..8....24..1.2.....5...8....4..67.39...2....5...389..."),
    (Technique::NakedQuad, 50, ".9..1.84..1..2..53.....69..9..1.....28.4.......4.38......9..3.7....5.........3.69"),
    (Technique::Jellyfish, 52, "..65.913.....7.5....9.2.........3..7....9....21......85.46.....8.....3...6.85.7.."),
    (Technique::HiddenQuad, 54, ".....81.3......2.....62.79..84.6..2..3.4.....2....7......1.....9......87..5.83..4"),
    (Technique::Bug, 56, "..13..8..2...5.......1....6.1..73.4.63.8.9..5..8....2.7......843.....1...96......"),
    (Technique::Bug, 57, "6...........5....6..32..14......24..8.......1.6.49....7.4........6..732..2.1.57.."),
    (Technique::Bug, 58, "..947...1.......6....2....5......9..3..7.92145...1.6......34.............87.9.1.."),
    (Technique::Bug, 59, ".....85..9.4.1..86.......9.3.1.....2...36..45.2..4....1.....8..69..8.2.........6."),
    (Technique::Bug, 60, "..57.8.4...1...9......21.7................635.4.81.....29...4...8.45..2.....3.8.6"),
    (Technique::AlignedPair, 62, "6...........5....6..32..14......24..8.......1.6.49....7.4........6..732..2.1.57.."),
    (Technique::Cycle, 65, ".2..8..6...3.....1.5.3..7921.5....463.....8.....9........5.6...9......5...27....8"),
    (Technique::Cycle, 71, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::Chain, 66, ".7.......5...26..4.1....5.8...9..6..4...7.1...63....8.2...81.5........39.8..9...."),
    (Technique::Chain, 72, ".84.7...1..6.1.9......9..572..7......69..3......96.......1...3..4...8...81.6..4.5"),
    (Technique::AlignedTriple, 75, ".7.......5...26..4.1....5.8...9..6..4...7.1...63....8.2...81.5........39.8..9...."),
    (Technique::Nishio, 76, "..2.3.4..9..51.76......4...1..3..9........25.....9..7.36...7..........8.4.91.5..."),
    (Technique::ForcingChain, 82, "..6..9..4.9..3..7.7.5.......1...8..6.64.....7...5...1........51.7....28...1..3..."),
    (Technique::DynamicChain, 87, "....3.1..65....2.....84..69....63.2...4.9......1..894..75....9.8....9....1.6....8"),
    (Technique::DynamicChain, 93, ".6...9.1...2..5..3...1..56...4.6...5..13...2.7.........1.2..89..7......64....3..."),
    (Technique::DynamicChainPlus, 96, ".6...9.1...81.........4.5...3..6...5..13.8.2.7...........2..89..7......64....3..."),
];

/// Arto Inkala's, which needs nested chains.
pub(super) const NESTED: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

pub(super) fn solution_of(puzzle: &Puzzle) -> Solution {
    *Solver::new().solve(puzzle).only_solution().unwrap()
}

fn rate(puzzle: &Puzzle, limit: Rating) -> Difficulty {
    Cancel::never(|cancel| {
        Rater::default().rate(puzzle.view(), &solution_of(puzzle), limit, cancel)
    })
}

/// The steps with their candidates. They must all be true, end in the solution, and agree with the rating.
pub(super) fn checked_steps(puzzle: &Puzzle) -> Vec<(Step, PencilMarks)> {
    let (solution, mut steps) = (solution_of(puzzle), Vec::new());
    Cancel::never(|cancel| {
        Rater::default().explain(puzzle.view(), &solution, cancel, &mut |step, candidates| {
            steps.push((step, candidates));
            Ok(ControlFlow::Continue(()))
        })
    });
    let is_true = |it: &Candidate| solution.0[it.cell] == it.digit;
    let mut board = *puzzle;
    for (step, _) in &steps {
        assert_eq!(step.board, board);
        assert!(step.placements.iter().all(is_true), "{puzzle}: {}", step.text);
        assert!(!step.eliminations.iter().any(is_true), "{puzzle}: {}", step.text);
        assert_ne!(step.placements.is_empty(), step.eliminations.is_empty(), "{puzzle}");
        assert!(
            step.text.ends_with('.')
                && !step.cells.is_empty()
                && step.technique.ratings().contains(&step.rating)
                && has_a_step(&(step.rating..=step.rating))
        );
        for placed in &step.placements {
            board.0[placed.cell] = placed.digit;
        }
    }
    assert_eq!(board.0, solution.0);
    assert_eq!(
        steps.iter().map(|(step, _)| step.rating).max(),
        Some(rate(puzzle, Rating::MAX).rating)
    );
    steps
}

#[test]
fn each_technique_is_found_where_it_is_needed() {
    for &(technique, tenths, puzzle) in NEEDS {
        let steps = checked_steps(&puzzle.parse().unwrap());
        let is_it = |(step, _): &(Step, _)| (step.technique, step.rating.0) == (technique, tenths);
        assert!(steps.iter().any(is_it), "{technique} {tenths}");
    }
    let untested = Technique::ALL.into_iter().filter(|it| NEEDS.iter().all(|need| need.0 != *it));
    assert_eq!(Vec::from_iter(untested), [Technique::NestedChain, Technique::Guess]);
}

#[test]
fn what_direct_claiming_would_place_is_found_by_pointing() {
    let mut grid = Grid::new(Puzzle::EMPTY.view(), &[0; CELLS]);
    for cell in (3..9).chain(13..18) {
        grid.eliminate(cell, 0);
    }
    let step = locked::direct(&grid, grid.changes, &mut Notes::default()).unwrap();
    assert_eq!((step.technique, step.rating), (Technique::DirectPointing, Rating(17)));
    assert!(matches!(step.effect, Effect::Place(CellDigit { cell: 12, digit: 0 })));
}

#[test]
fn nested_chains_give_the_published_rating_and_sum_up_their_inner_chains() {
    let puzzle = NESTED.parse().unwrap();
    let found = rate(&puzzle, Rating::MAX);
    assert_eq!((found.rating, found.technique), (Rating(105), Some(Technique::NestedChain)));
    assert!(!found.capped);
    for (step, _) in checked_steps(&puzzle) {
        assert_eq!(step.text.contains("(by an inner "), step.technique == Technique::NestedChain);
    }
}

fn rate_marks(marks: &PencilMarks, solution: &Solution) -> Difficulty {
    let clues = marks.clues();
    let board = BoardView { marks: Some(marks), ..clues.view() };
    Cancel::never(|cancel| Rater::default().rate(board, solution, Rating::MAX, cancel))
}

#[test]
fn the_marks_before_a_step_lead_to_that_step() {
    for &(_, _, puzzle) in &NEEDS[30..] {
        let puzzle = puzzle.parse().unwrap();
        for (step, marks) in
            checked_steps(&puzzle).iter().filter(|it| it.0.rating > Rating(60)).take(3)
        {
            assert_eq!(rate_marks(marks, &solution_of(&puzzle)).diamond, step.rating);
        }
    }
}

#[test]
fn marks_without_any_clue_are_rated_by_chains_too() {
    let solution = solution_of(&NESTED.parse().unwrap());
    let mut hardest = Rating::NONE;
    for item in 0..400 {
        let rng = &mut Seed(3).rng(item);
        let mut marks = PencilMarks(solution.0.map(|digit| 1 << (digit - 1)));
        for digits in &mut marks.0 {
            while digits.count_ones() < 4 {
                *digits |= 1 << rng.random_range(0..9);
            }
        }
        let board = crate::Board::from_marks(|cell, digit| marks.allows(cell, digit));
        if board.run(&crate::Count::new().limit(2)).unwrap().status == Status::Unique {
            let explained = board.run(&crate::Explain::new()).unwrap().steps;
            let is_true = |it: &Candidate| solution.0[it.cell] == it.digit;
            assert!(explained.iter().all(|step| step.placements.iter().all(is_true)
                && !step.eliminations.iter().any(is_true)));
            let while_empty = explained.iter().filter(|step| step.board.clue_count() < 17);
            hardest = hardest.max(while_empty.map(|step| step.rating).max().unwrap());
        }
    }
    assert!(hardest >= Rating(65), "{hardest}");
}

/// Whether trials of this depth solve the position or lead it to a contradiction, by the definition.
fn is_decided(position: &mut Position, depth: u8) -> Result<bool, Contradiction> {
    let fails = |position: &Position, candidate| {
        let mut trial = position.clone();
        trial.assume(candidate).and_then(|()| is_decided(&mut trial, depth - 1)).is_err()
    };
    loop {
        let Some(loser) = position.open_candidates().find(|&it| depth > 0 && fails(position, it))
        else {
            break;
        };
        position.deny([loser])?;
    }
    Ok(position.is_solved())
}

#[test]
fn the_depth_is_the_least_that_solves_a_puzzle() {
    let mut depths = std::collections::BTreeSet::new();
    for puzzle in NEEDS.iter().map(|need| need.2).chain([NESTED, &NESTED.replacen("..", "62", 1)]) {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let solution = solution_of(&puzzle);
        let mut start = Position::of(&Grid::new(puzzle.view(), &solution.0));
        start.settle().unwrap();
        let least = (0..).find(|&depth| is_decided(&mut start.clone(), depth).unwrap());
        assert_eq!(crate::Depth::new().one(&puzzle), least, "{puzzle}");
        assert_eq!(resistance(puzzle.view(), &solution) > 1 << 20, least == Some(2));
        depths.extend(least);
    }
    assert!(depths.contains(&1) && depths.contains(&2));
}

#[test]
fn no_step_removes_a_true_digit_in_thousands_of_puzzles() {
    let full = Puzzle(solution_of(&NESTED.parse().unwrap()).0);
    let mut levels = std::collections::BTreeSet::new();
    for item in 0..2_000 {
        let rng = &mut Seed(12).rng(item);
        let (mut puzzle, mut cells) =
            (Transform::random(rng).apply(&full), Vec::from_iter(0..CELLS));
        cells.shuffle(rng);
        for cell in cells {
            let digit = std::mem::take(&mut puzzle.0[cell]);
            if Solver::new().solve(&puzzle).status() != Status::Unique {
                puzzle.0[cell] = digit;
            }
        }
        levels.extend(checked_steps(&puzzle).iter().map(|(step, _)| step.rating.level()));
    }
    assert!(levels.len() >= 4);
}

#[test]
fn a_limit_gives_the_rating_or_a_bound_between_the_two() {
    for &(_, _, puzzle) in NEEDS {
        let puzzle = puzzle.parse().unwrap();
        let whole = rate(&puzzle, Rating::MAX);
        for limit in [14, 26, 49, 71].map(Rating) {
            let found = rate(&puzzle, limit);
            assert_eq!(found.capped, whole.rating > limit);
            assert!(if found.capped {
                limit < found.rating && found.rating <= whole.rating
            } else {
                found == whole
            });
        }
    }
}

#[test]
fn a_raised_flag_ends_a_search_for_chains() {
    let (puzzle, cancel) = (NESTED.parse().unwrap(), Cancel::default());
    cancel.raise();
    assert_eq!(
        Rater::default().rate(Puzzle::view(&puzzle), &solution_of(&puzzle), Rating::MAX, &cancel),
        Err(Cancelled)
    );
}
