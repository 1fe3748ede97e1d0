//! The variants' search against a plain one, which shares none of its code and reads the rules itself.

use std::collections::{BTreeSet, HashMap};

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::ops::Seed;
use crate::{Batch, Board, Count, Generate, Rules, Shape, Solver, Status, Variant};

/// Cells that must differ, and their sum or 0.
type PlainGroup = (Vec<usize>, usize);

fn plain_groups(board: &Board) -> Vec<PlainGroup> {
    let (rules, shape, size) = (board.rules(), board.shape(), board.shape().size());
    let mut groups: HashMap<(char, usize), Vec<usize>> = HashMap::new();
    for cell in 0..size * size {
        let (row, column) = (cell / size, cell % size);
        let boxed = row / shape.box_rows() * size + column / shape.box_columns();
        let region = rules.regions.as_bytes().get(cell).map_or(boxed, |&it| it.into());
        let cage = rules.cages.as_bytes().get(cell).filter(|&&it| it != b'.');
        let window =
            |at: usize| (!at.is_multiple_of(size.isqrt() + 1)).then_some(at / (size.isqrt() + 1));
        let window = window(row).zip(window(column)).filter(|_| rules.variant.contains("windoku"));
        let has_diagonals = rules.variant.contains("diagonal");
        let keys = [
            Some(('r', row)),
            Some(('c', column)),
            Some(('b', region)),
            cage.map(|&it| ('k', usize::from(if it < b'a' { it - b'A' } else { it - b'a' + 26 }))),
            window.map(|(down, across)| ('w', size * down + across)),
            (has_diagonals && row == column).then_some(('d', 0)),
            (has_diagonals && row + column + 1 == size).then_some(('d', 1)),
        ];
        keys.into_iter().flatten().for_each(|key| groups.entry(key).or_default().push(cell));
    }
    let sums = Vec::from_iter(rules.sums.split_whitespace().map(|it| it.parse().unwrap()));
    groups
        .into_iter()
        .map(|((kind, at), cells)| (cells, if kind == 'k' { sums[at] } else { 0 }))
        .collect()
}

/// Tries the digits from 1 up in each cell in row order, so the smallest solutions come first.
fn plain_search(
    clues: &[u8],
    groups: &[PlainGroup],
    cells: &mut Vec<u8>,
    found: &mut Vec<Vec<u8>>,
) {
    let cell = cells.len();
    if cell == clues.len() {
        return found.push(cells.clone());
    }
    for digit in (1..=clues.len().isqrt() as u8).filter(|&it| [0, it].contains(&clues[cell])) {
        let value = |other: usize| *cells.get(other).unwrap_or(&clues[other]);
        let fits = |(members, sum): &PlainGroup| {
            let others = members.iter().filter(|&&it| it != cell).map(|&it| value(it));
            let total = others.clone().chain([digit]).map(usize::from).sum::<usize>();
            others.clone().all(|it| it != digit)
                && (*sum == 0 || members.last() != Some(&cell) || total == *sum)
        };
        if found.len() < LIMIT && groups.iter().filter(|it| it.0.contains(&cell)).all(fits) {
            cells.push(digit);
            plain_search(clues, groups, cells, found);
            cells.pop();
        }
    }
}

const LIMIT: usize = 30;

/// A generated puzzle's solution with some clues, cages of any form, and now and then a mistake.
fn random_board(size: usize, rng: &mut impl Rng) -> Board {
    let shape = Shape::for_regions(size).unwrap();
    let variants = [
        (Variant::Jigsaw, !shape.has_boxes() || rng.random_bool(0.4)),
        (Variant::Diagonal, size != 7 && rng.random_bool(0.3)),
        (Variant::Windoku, shape.has_square_boxes() && rng.random_bool(0.3)),
    ];
    let variants = variants.into_iter().filter(|it| it.1).map(|it| it.0);
    let full = Generate::new().shape(shape).variants(variants).clues(size * size..=size * size);
    let full = full.seed(rng.random()).one().unwrap().puzzle;

    let (mut cages, mut order) = (vec![b'.'; size * size], Vec::from_iter(0..size * size));
    if rng.random() {
        order.shuffle(rng);
    }
    let (mut sums, share) = (HashMap::new(), [0.0, 0.5, 1.0][rng.random_range(0..3)]);
    let mut rest = &order[..];
    for label in (b'A'..=b'Z').chain(b'a'..=b'z') {
        let most = rng.random_range(1..=size.min(5)).min(rest.len());
        let digits = Vec::from_iter(rest[..most].iter().map(|&cell| full.digits()[cell]));
        let length = (0..most).take_while(|&at| !digits[..at].contains(&digits[at])).count();
        if rng.random_bool(share) {
            rest[..length].iter().for_each(|&cell| cages[cell] = label);
            let sum = digits[..length].iter().sum::<u8>() + u8::from(rng.random_bool(0.02));
            sums.insert(label, if rng.random_bool(0.1) { 0 } else { sum });
        }
        rest = &rest[length..];
    }
    let sums = Vec::from_iter(cages.iter().filter_map(|it| Some(sums.remove(it)?.to_string())));
    let blanks = rng.random_range(0.6..1.0) * if size < 7 { 1.0 } else { 0.65 };
    let mut cells =
        Vec::from_iter(full.digits().iter().map(|&it| it * u8::from(!rng.random_bool(blanks))));
    if rng.random_bool(0.2) {
        cells[rng.random_range(0..size * size)] = rng.random_range(1..=size as u8);
    }
    let rules = full.rules().cages(String::from_utf8(cages).unwrap(), sums.join(" "));
    Board::from_digits(shape, &cells).unwrap().with_rules(&rules).unwrap()
}

#[test]
fn random_rules_get_the_solutions_of_a_plain_search() {
    let mut statuses = BTreeSet::new();
    for (size, count) in [(4, 300), (5, 150), (6, 100), (7, 30), (8, 30), (9, 40)] {
        let rng = &mut Seed(24).rng(size as u64);
        let boards = Vec::from_iter((0..count).map(|_| random_board(size, rng)));
        let counted = Batch::boards(&boards).run(&Count::new().limit(LIMIT as u64).list(true));
        let smallest = Batch::boards(&boards).run(&Solver::new().smallest(true)).unwrap().rows;
        for ((board, counted), smallest) in boards.iter().zip(counted.unwrap().rows).zip(smallest) {
            let mut expected = Vec::new();
            plain_search(board.digits(), &plain_groups(board), &mut Vec::new(), &mut expected);
            let found = BTreeSet::from_iter(counted.solutions.iter().map(Board::digits));
            assert_eq!([found.len(), counted.solutions.len()], [expected.len(); 2], "{board:?}");
            assert!(counted.solutions.iter().all(|it| it.solves(board)), "{board:?}");
            assert!(expected.len() == LIMIT || found.iter().eq(&expected), "{board:?}");
            assert_eq!(
                smallest.solution.map(|it| it.cells),
                expected.first().cloned(),
                "{board:?}"
            );
            statuses.insert(counted.status);
        }
    }
    assert!(statuses.into_iter().eq([
        Status::Unique,
        Status::Multiple,
        Status::Unsolvable,
        Status::Invalid
    ]));
}

#[test]
fn a_long_search_without_cages_goes_on_in_the_one_that_learns() {
    let generate = Generate::new().shape(Shape::of_size(12).unwrap()).variants([Variant::Diagonal]);
    let made = generate.clues(0..=144).seed(1).one().unwrap();
    // Without any one clue it has several solutions, and each must be listed once.
    let mut long_searches = 0;
    for skipped in (0..144).filter(|&cell| made.puzzle.digits()[cell] != 0).take(20) {
        let mut puzzle = made.puzzle.clone();
        puzzle.cells[skipped] = 0;
        long_searches += usize::from(puzzle.run(&Solver::new()).unwrap().guesses > 300);
        let listed = puzzle.run(&Count::new().limit(5).list(true)).unwrap().solutions;
        assert!(listed.iter().all(|it| it.solves(&puzzle)));
        assert_eq!(BTreeSet::from_iter(listed.iter().map(Board::digits)).len(), listed.len());
        assert!(listed.len() == 5 || listed.len() < 5 && listed.contains(&made.solution));
    }
    assert!(long_searches > 0);
}

#[test]
fn a_sum_that_cannot_be_made_has_no_solution() {
    for (cages, sum) in
        [("AA", "2"), ("AA", "18"), ("A", "10"), ("A", "4000000000"), ("AAAAAAAAA", "44")]
    {
        let rules = Rules::new().cages(format!("{cages:.<81}"), sum);
        let board = Board::parse_with_rules(&".".repeat(81), &rules).unwrap();
        assert_eq!(board.run(&Solver::new()).unwrap().status, Status::Unsolvable, "{cages} {sum}");
    }
}

#[test]
fn a_killer_that_takes_many_guesses_stops_at_its_budget() {
    let generate = Generate::new().variants([Variant::Killer]).seed(1).min_guesses(60);
    let made = generate.one().unwrap();
    assert_eq!(made.puzzle.run(&Solver::new()).unwrap().solution, Some(made.solution.clone()));
    assert!(made.solution.solves(&made.puzzle));
    let stopped = made.puzzle.run(&Solver::new().max_guesses(Some(59))).unwrap();
    assert_eq!((stopped.status, stopped.guesses), (Status::GaveUp, 59));
}
