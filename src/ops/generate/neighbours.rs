//! Puzzles that differ from given ones in a few clues.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::request::Request;
use crate::board::houses::{ALL, PEERS};
use crate::board::{BoardKind, BoardList, BoardView, CELLS, Puzzle, Shape, bits};
use crate::cancel::{Cancel, Cancelled};
use crate::ops::minimal::{Reduction, reduce};
use crate::solver::{Solver, Status};

/// A few in a hundred of them have one solution.
const CHANGES_OF_A_PARENT: usize = 256;

/// Up to `most` puzzles with one solution. Each is a parent that has lost a clue and gained one or
/// two, and has then lost those that it does not need. With a symmetry, whole orbits come and go.
pub fn neighbours(
    request: &Request,
    solver: Solver,
    parents: &[Puzzle],
    most: usize,
    rng: &mut impl Rng,
    cancel: &Cancel,
) -> Result<BoardList, Cancelled> {
    let orbits = request.symmetry.orbits(Shape::CLASSIC);
    let (mut changed, mut outcomes) = (Vec::new(), Vec::new());
    for parent in parents {
        let (given, blank): (Vec<&[usize]>, Vec<&[usize]>) =
            orbits.iter().map(Vec::as_slice).partition(|orbit| parent.0[orbit[0]] != 0);
        changed
            .extend((0..CHANGES_OF_A_PARENT).filter_map(|_| change(*parent, &given, &blank, rng)));
    }
    solver.solve_into(&changed, &mut outcomes, cancel)?;
    let is_unique = outcomes.iter().map(|it| it.status() == Status::Unique);
    let mut unique = Vec::from_iter(changed.iter().zip(is_unique).filter(|it| it.1).map(|it| it.0));
    unique.shuffle(rng);
    unique.truncate(most);

    let mut order = Vec::from_iter(orbits.iter().map(Vec::as_slice));
    order.shuffle(rng);
    let start = |puzzle: &&Puzzle| {
        let spare = request.most_to_remove(rng).saturating_sub(CELLS - puzzle.clue_count());
        Reduction::new(puzzle.view(), &order, spare)
    };
    let mut reductions = Vec::from_iter(unique.iter().map(start));
    reduce(solver, Shape::CLASSIC, reductions.iter_mut().collect(), |_| false, cancel)?;
    let mut puzzles = BoardList::new(BoardKind::CLASSIC);
    reductions.iter().for_each(|it| puzzles.push(BoardView::new(Shape::CLASSIC, &it.cells)));
    Ok(puzzles)
}

/// `None` if a cell that was to gain a clue has no digit left.
fn change(
    mut puzzle: Puzzle,
    given: &[&[usize]],
    blank: &[&[usize]],
    rng: &mut impl Rng,
) -> Option<Puzzle> {
    let lost = *given.choose(rng)?;
    lost.iter().for_each(|&cell| puzzle.0[cell] = 0);
    for _ in 0..rng.random_range(1..=2) {
        // The orbit that was lost may come back with other digits.
        for &cell in blank.get(rng.random_range(0..=blank.len())).copied().unwrap_or(lost) {
            let taken = bits(PEERS[cell]).fold(0, |taken, peer| taken | 1 << puzzle.0[peer] >> 1);
            let free: u16 = ALL & !taken;
            puzzle.0[cell] =
                1 + bits(free).nth(rng.random_range(0..free.count_ones().max(1)) as usize)? as u8;
        }
    }
    Some(puzzle)
}
