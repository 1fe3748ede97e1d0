//! Pointing and claiming: a digit's places in one house all lie in a second.

use wide::i16x8;

use super::changes::Changes;
use super::deduction::{Deduction, Notes, Reason};
use super::grid::{
    FIRST_COLUMN, FIRST_ROW, Grid, HOUSE_CELLS, HOUSES, Nine, cell_name, house_name, members,
};
use super::{Technique, words};

/// A box and a line that cross, in either order, with the crossing's places in each.
#[derive(Clone, Copy)]
struct Crossing {
    base: u8,
    cover: u8,
    in_base: Nine,
    in_cover: Nine,
}

/// Boxes into columns and into rows, and then columns and rows into boxes.
static CROSSINGS: [Crossing; 4 * HOUSES] = {
    let mut all = [Crossing { base: 0, cover: 0, in_base: 0, in_cover: 0 }; 4 * HOUSES];
    let mut at = 0;
    while at < HOUSES {
        let (square, third) = (at / 3, at % 3);
        let (band, stack) = (square / 3, square % 3);
        let lines = [
            (FIRST_COLUMN, 3 * stack + third, 0o111 << third, band),
            (FIRST_ROW, 3 * band + third, 7 << (3 * third), stack),
        ];
        let mut kind = 0;
        while kind < 2 {
            let (first, line, in_box, position) = lines[kind];
            let (base, cover, in_line) = (square as u8, (first + line) as u8, 7 << (3 * position));
            all[kind * HOUSES + at] = Crossing { base, cover, in_base: in_box, in_cover: in_line };
            all[(2 + kind) * HOUSES + 3 * line + position] =
                Crossing { base: cover, cover: base, in_base: in_line, in_cover: in_box };
            kind += 1;
        }
        at += 1;
    }
    all
};

pub fn find(grid: &Grid, changes: Changes, notes: &mut Notes) -> Option<Deduction> {
    let (base, cover, digit) = locked(grid, &CROSSINGS, changes).next()?;
    let losers = grid.losers(1 << digit, HOUSE_CELLS[cover] & !HOUSE_CELLS[base])?;
    notes.write(|| reason(grid, (base, cover, digit), words::removal(&losers)));
    let (technique, rating) =
        if base < FIRST_COLUMN { (Technique::Pointing, 26) } else { (Technique::Claiming, 28) };
    Some(Deduction::eliminating(technique, rating, losers))
}

/// Pointing that leaves the digit one place in another box.
///
/// The scale has direct claiming too, but pointing from the third box always finds it first.
pub fn direct(grid: &Grid, changes: Changes, notes: &mut Notes) -> Option<Deduction> {
    locked(grid, &CROSSINGS[..2 * HOUSES], changes).find_map(|(base, cover, digit)| {
        let left_in = |house: usize| grid.homes[digit] & HOUSE_CELLS[house] & !HOUSE_CELLS[cover];
        let crosses = |house: usize| HOUSE_CELLS[house] & HOUSE_CELLS[cover] != 0;
        let house =
            (0..FIRST_COLUMN).find(|&house| crosses(house) && left_in(house).is_power_of_two())?;
        let cell = left_in(house).trailing_zeros() as usize;
        notes.write(|| {
            let outcome =
                format!("that leaves only {} for it in {}", cell_name(cell), house_name(house));
            reason(grid, (base, cover, digit), outcome)
        });
        Some(Deduction::placing(Technique::DirectPointing, 17, cell, digit))
    })
}

/// Each base, cover and digit where the cover has something to lose.
fn locked(
    grid: &Grid,
    crossings: &'static [Crossing],
    changes: Changes,
) -> impl Iterator<Item = (usize, usize, usize)> {
    crossings.iter().flat_map(move |crossing| {
        let (base, cover) = (usize::from(crossing.base), usize::from(crossing.cover));
        let (in_base, in_cover) = (&grid.places[base], &grid.places[cover]);
        let eight = |places: &[Nine; 9]| {
            bytemuck::pod_read_unaligned::<i16x8>(bytemuck::cast_slice(&places[..8]))
        };
        let outside = |places, within: Nine| eight(places) & i16x8::splat(!within as i16);
        let is_locked = outside(in_base, crossing.in_base).simd_eq(0) & eight(in_base).simd_gt(0);
        let digits =
            (is_locked & outside(in_cover, crossing.in_cover).simd_gt(0)).to_bitmask() as Nine;
        let ninth = (in_base[8] & !crossing.in_base == 0)
            & (in_base[8] != 0)
            & (in_cover[8] & !crossing.in_cover != 0);
        members((digits | Nine::from(ninth) << 8) & changes.digits())
            .map(move |digit| (base, cover, digit))
    })
}

fn reason(grid: &Grid, (base, cover, digit): (usize, usize, usize), outcome: String) -> Reason {
    let (base_name, cover_name) = (house_name(base), house_name(cover));
    let text = format!(
        "In {base_name}, {} fits only in {cover_name}, so the rest of {cover_name} cannot have it: {outcome}.",
        digit + 1,
    );
    Reason { cells: grid.homes[digit] & HOUSE_CELLS[base], text }
}
