//! Unique loops: cells that could swap two digits, and so give a second solution, unless one of
//! them holds an *extra* candidate.

use super::deduction::{Deduction, Notes, Reason};
use super::grid::{
    ALL, CELL_AT, CellSet, Grid, HOUSE_CELLS, HOUSES_OF, Nine, cells_at, cells_in, count,
    house_name, members, seen_by_all, shared_houses,
};
use super::{Technique, subsets, words};

/// A loop, or the start of one.
#[derive(Clone, Copy)]
struct Loop {
    digits: Nine,
    cells: CellSet,
    /// The houses in which it has a cell of each parity.
    houses: [u32; 2],
    with_extras: CellSet,
    extras: Nine,
}

/// The ways to use a loop.
#[derive(Clone, Copy)]
enum Use {
    OneCell,
    OneDigit,
    NakedSubset { with: CellSet },
    HiddenSubset { digits: Nine, house: usize, with: CellSet },
    Confined { digit: usize, house: usize },
}

struct Found {
    rating: u8,
    how: Use,
    pattern: Loop,
    losers: [CellSet; 9],
}

pub fn find(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let [with_two, _] = grid.small_cells();
    let mut best: Option<Found> = None;
    for start in cells_in(with_two) {
        let digits = grid.digits[start];
        // A loop is found from its first cell without extras.
        let earlier = with_two & ((1 << start) - 1);
        let usable = members(digits).fold(!earlier, |cells, digit| cells & grid.homes[digit]);
        let empty = Loop { digits, cells: 0, houses: [0; 2], with_extras: 0, extras: 0 };
        empty.grow(grid, start, 0, usable, &mut |pattern| {
            pattern.uses(grid, &mut |harder, how, losers| {
                let rating =
                    harder + [45, 46, 47, 50][(pattern.cells.count_ones() as usize / 2).min(5) - 2];
                if best
                    .as_ref()
                    .is_none_or(|best| (rating, how.rank()) < (best.rating, best.how.rank()))
                {
                    best = Some(Found { rating, how, pattern, losers });
                }
            });
        });
    }
    let best = best?;
    notes.write(|| best.reason());
    Some(Deduction::eliminating(Technique::UniqueLoop, best.rating, best.losers))
}

impl Loop {
    /// Adds `cell`, and then a partner in each house that has only one cell, in every way.
    fn grow(
        mut self,
        grid: &Grid,
        cell: usize,
        parity: usize,
        usable: CellSet,
        found: &mut dyn FnMut(Self),
    ) {
        let houses: u32 = HOUSES_OF[cell].iter().map(|(house, _)| 1 << house).sum();
        let extras = grid.digits[cell] & !self.digits;
        self.cells |= 1 << cell;
        self.with_extras |= CellSet::from(extras != 0) << cell;
        self.extras |= extras;
        let is_useless = count(self.extras) > 1 && self.with_extras.count_ones() > 2;
        if self.houses[parity] & houses != 0 || is_useless {
            return;
        }
        self.houses[parity] |= houses;
        let (open, usable) = (self.houses[0] ^ self.houses[1], usable & !self.cells);
        if open == 0 {
            return found(self);
        }
        if cells_in(open.into()).any(|house| usable & HOUSE_CELLS[house] == 0) {
            return;
        }
        let house = open.trailing_zeros() as usize;
        let parity = (self.houses[0] >> house & 1) as usize;
        for next in cells_in(usable & HOUSE_CELLS[house]) {
            self.grow(grid, next, parity, usable, found);
        }
    }

    /// Offers each use that removes something, with the tenths that it adds to the rating.
    fn uses(self, grid: &Grid, offer: &mut dyn FnMut(u8, Use, [CellSet; 9])) {
        let Self { digits, with_extras, extras, .. } = self;
        let mut offer =
            |harder: usize, how, losers: Option<_>| losers.map(|it| offer(harder as u8, how, it));
        if with_extras.is_power_of_two() {
            offer(0, Use::OneCell, grid.losers(digits, with_extras));
            return;
        }
        if count(extras) == 1 {
            offer(0, Use::OneDigit, grid.losers(extras, seen_by_all(with_extras)));
        }
        if with_extras.count_ones() != 2 {
            return;
        }
        for house in shared_houses(with_extras) {
            let rest = HOUSE_CELLS[house] & !with_extras;
            for digit in members(digits).filter(|&digit| grid.homes[digit] & rest == 0) {
                offer(
                    0,
                    Use::Confined { digit, house },
                    grid.losers(digits ^ 1 << digit, with_extras),
                );
            }
            let empty_cells = count(grid.empty_places[house]);
            for size in (count(extras)..=empty_cells / 2).filter(|_| count(extras) > 1) {
                if let Some((with, losers)) =
                    subsets::with_merged_cell(grid, house, with_extras, extras, size)
                {
                    offer(size - 1, Use::NakedSubset { with }, Some(losers));
                }
                if let Some((digits, with, losers)) =
                    self.hidden_subset(grid, house, size).filter(|_| 2 * size < empty_cells)
                {
                    offer(size - 2, Use::HiddenSubset { digits, house, with }, Some(losers));
                }
            }
        }
    }

    /// At most one of the two cells with extras holds a digit of the loop, so they count as one place.
    fn hidden_subset(
        self,
        grid: &Grid,
        house: usize,
        size: usize,
    ) -> Option<(Nine, CellSet, [CellSet; 9])> {
        let is_extra = |&place: &usize| self.with_extras >> CELL_AT[house][place] & 1 == 1;
        let extra_places: Nine = (0..9).filter(is_extra).map(|place| 1 << place).sum();
        let others = ALL & !self.digits & !self.extras;
        let choices = (0..=others).filter(|&more| more & !others == 0 && count(more) == size - 2);
        choices.map(|more| more | self.digits).find_map(|digits| {
            let of_digits = members(digits).map(|digit| grid.places[house][digit]);
            let places = of_digits.clone().fold(0, |all, places| all | places) & !extra_places;
            let is_subset =
                count(places) == size - 1 && of_digits.clone().all(|places| places != 0);
            let with = is_subset.then(|| cells_at(house, places))?;
            Some((digits, with, grid.losers(ALL & !digits, with)?))
        })
    }
}

impl Use {
    /// Its usual type number, which settles a tie.
    fn rank(self) -> u8 {
        match self {
            Self::OneCell => 1,
            Self::OneDigit => 2,
            Self::NakedSubset { .. } | Self::HiddenSubset { .. } => 3,
            Self::Confined { .. } => 4,
        }
    }
}

impl Found {
    fn reason(&self) -> Reason {
        let Loop { digits, cells, with_extras, extras, .. } = self.pattern;
        let (holders, either) = (words::cells(with_extras), words::either_digit(extras));
        let argument = match self.how {
            Use::OneCell => format!("So {holders} must hold something else"),
            Use::OneDigit => format!("So one of {holders} is {either}"),
            Use::NakedSubset { with } => {
                format!(
                    "So one of {holders} is {either}, and makes a naked subset with {}",
                    words::cells(with)
                )
            }
            Use::HiddenSubset { digits, house, with } => format!(
                "So at most one of {holders} holds either. In {}, the digits {} then need all of {}",
                house_name(house),
                words::digits(digits),
                words::cells(with),
            ),
            Use::Confined { digit, house } => format!(
                "In {}, {} fits only in {holders}, so neither can be the other digit",
                house_name(house),
                digit + 1,
            ),
        };
        let text = format!(
            "If {} held only {}, those could swap and give two solutions. {argument}: {}.",
            words::cells(cells),
            words::digits(digits),
            words::removal(&self.losers),
        );
        let with = match self.how {
            Use::NakedSubset { with } | Use::HiddenSubset { with, .. } => with,
            Use::OneCell | Use::OneDigit | Use::Confined { .. } => 0,
        };
        Reason { cells: cells | with, text }
    }
}
