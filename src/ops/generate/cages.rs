//! Draws a killer's cages on its solution.
//!
//! At first each cell is a cage of its own, so the puzzle has one solution. Cells are then joined for
//! as long as that stays so.

use std::sync::Arc;

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use crate::board::{BoardView, RuleSet, numbered};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::{Solver, Status};

/// The sizes that a new cage aims at, each as often as it should come.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];
const LARGEST: usize = 5;

struct Caging<'a> {
    solution: BoardView<'a>,
    /// For each cell, one cell of its cage.
    owners: Vec<usize>,
    solver: Solver,
    cancel: &'a Cancel,
}

/// The rules of `solution` with cages added, under which `solver` proves it to be the only one.
pub fn with_random_cages(
    solution: BoardView,
    solver: Solver,
    rng: &mut impl Rng,
    cancel: &Cancel,
) -> Result<RuleSet, Cancelled> {
    let mut order = Vec::from_iter(0..solution.cells.len());
    let mut caging = Caging { solution, owners: order.clone(), solver, cancel };
    order.shuffle(rng);
    for &cell in &order {
        if caging.cage_of(cell).len() == 1 {
            let mut cage = caging.grow_from(cell, rng);
            while cage.len() > 1 && !caging.try_cage(&cage)? {
                cage.pop();
            }
        }
    }
    // A cell that is still alone would be a clue, so it tries to join each cage beside it.
    for &cell in &order {
        for neighbour in solution.shape.neighbours(cell) {
            let cage = caging.cage_of(neighbour);
            if caging.cage_of(cell).len() == 1 && cage.len() < LARGEST && caging.fits(&cage, cell) {
                caging.try_cage(&[&cage[..], &[cell]].concat())?;
            }
        }
    }
    Ok(caging.rules(&caging.owners))
}

impl Caging<'_> {
    fn cage_of(&self, cell: usize) -> Vec<usize> {
        (0..self.owners.len()).filter(|&other| self.owners[other] == self.owners[cell]).collect()
    }

    fn fits(&self, cage: &[usize], cell: usize) -> bool {
        cage.iter().all(|&member| self.solution.cells[member] != self.solution.cells[cell])
    }

    /// Connected cells that are each alone so far. Any first few of them are connected too.
    fn grow_from(&self, first: usize, rng: &mut impl Rng) -> Vec<usize> {
        let mut cage = vec![first];
        for _ in 1..*SIZES.choose(rng).expect("there are sizes") {
            let beside = cage.iter().flat_map(|&cell| self.solution.shape.neighbours(cell));
            let free = beside.filter(|&it| self.fits(&cage, it) && self.cage_of(it).len() == 1);
            cage.extend(free.choose(rng));
        }
        cage
    }

    /// Makes a cage of these cells, if the puzzle keeps its one solution.
    fn try_cage(&mut self, cells: &[usize]) -> Result<bool, Cancelled> {
        let mut owners = self.owners.clone();
        cells.iter().for_each(|&cell| owners[cell] = self.owners[cells[0]]);
        let (shape, rules) = (self.solution.shape, Arc::new(self.rules(&owners)));
        let blanks = vec![0; owners.len()];
        let trial = BoardView { rules: Some(&rules), ..BoardView::new(shape, &blanks) };
        let is_unique =
            self.solver.list(trial, self.cancel, &mut |_| {})?.status() == Status::Unique;
        if is_unique {
            self.owners = owners;
        }
        Ok(is_unique)
    }

    fn rules(&self, owners: &[usize]) -> RuleSet {
        let (cages, labels) = numbered(owners.iter().map(Some));
        let mut sums = vec![0; labels.len()];
        for (&cage, &digit) in cages.iter().flatten().zip(self.solution.cells) {
            sums[usize::from(cage)] += u32::from(digit);
        }
        RuleSet {
            cages,
            sums,
            ..self.solution.rules.map(|it| RuleSet::clone(it)).unwrap_or_default()
        }
    }
}
