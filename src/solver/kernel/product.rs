//! Counts many solutions at once, where the chutes no longer affect each other.
//!
//! A band and a stack meet only in one box. They are *tangled* while a cell of it is wanted both by a
//! digit whose row is open and by one whose column is open. Once no two chutes are, each can be
//! filled by itself, and the number of solutions is the product of their numbers of fillings.
//!
//! ```text
//! 12 .  .     In this box 1 and 2 can change rows, and 5 and 6 columns. They want different
//! 12 .  .     cells, so the choice in the band does not depend on that in the stack.
//! .  56 56
//! ```

use super::rule::Triads;
use super::state::{
    ChuteSet, FIRST_STACK, State, count_paths, in_two_or_more, paths_through, triad,
};
use super::three;
use crate::board::bits;
use crate::solver::vector::BoxVector;

/// Cells of a chute, with nine bits for each box and three for each line in it.
type ChuteCells = u32;

const CELLS_OF_PATH: [ChuteCells; 6] = {
    let mut cells = [0; 6];
    let mut triad = 0;
    while triad < 9 {
        let [falling, rising] = paths_through(triad % 3, triad / 3);
        cells[falling] |= 0b111 << (3 * triad);
        cells[rising] |= 0b111 << (3 * triad);
        triad += 1;
    }
    cells
};

/// A digit that has several paths through a chute.
#[derive(Clone, Copy, Default)]
struct OpenDigit {
    /// One bit for each.
    paths: u8,
    /// Its crossing line, in each box where its own line is open.
    wanted: ChuteCells,
}

#[inline(always)]
pub fn tangled_chutes<V: BoxVector>(Triads { rows, columns }: Triads<V>) -> ChuteSet {
    let (row_is_open, column_is_open) = (in_two_or_more(rows), in_two_or_more(columns));
    let mut contested = rows[0].filled(0);
    let _ = three!(|row| three!(|column| {
        let digits = rows[row] & columns[column];
        contested = contested | (digits & row_is_open).where_nonzero(digits & column_is_open);
    }));
    let boxes = !contested.zero_lanes() & V::BOXES;
    let [a, b, c] = three!(|band| ChuteSet::from(boxes >> (4 * band) & 0b111 != 0) << band);
    let stacks = (boxes | boxes >> 4 | boxes >> 8) as ChuteSet & 0b111;
    a | b | c | stacks << FIRST_STACK
}

/// The ways to give each digit one path through a chute. The state is at rest and has no tangles.
#[inline(always)]
pub fn fillings(state: &State, chute: usize) -> u64 {
    match count_paths(&state.chutes[chute]) {
        9 => 1,
        // Two digits can swap, which is by far the most usual choice.
        11 => 2,
        _ => {
            let mut digits = [OpenDigit::default(); 9];
            count_disjoint_paths(open_digits(state, chute, &mut digits), 0)
        }
    }
}

#[inline(always)]
fn open_digits<'a>(state: &State, chute: usize, found: &'a mut [OpenDigit; 9]) -> &'a [OpenDigit] {
    let paths = &state.chutes[chute];
    let crossing = &state.chutes[if chute < FIRST_STACK { FIRST_STACK } else { 0 }..];
    let open = three!(|position| in_two_or_more(three!(|line| triad(paths, line, position))));
    let mut count = 0;
    for digit in bits(open[0] | open[1] | open[2]) {
        let OpenDigit { paths: own_paths, wanted } = &mut found[count];
        for (path, digits) in paths.iter().enumerate() {
            *own_paths |= ((digits >> digit & 1) as u8) << path;
        }
        let _ = three!(|position| three!(|line| {
            let digits = triad(&crossing[position], line, chute % 3) & open[position];
            *wanted |= ChuteCells::from(digits >> digit & 1) * (0o111 << (9 * position + line));
        }));
        count += 1;
    }
    &found[..count]
}

/// The ways to give each of the `digits` a path, so that no cell is taken twice.
fn count_disjoint_paths(digits: &[OpenDigit], taken: ChuteCells) -> u64 {
    let [OpenDigit { paths, wanted }, others @ ..] = digits else { return 1 };
    let mut free = *paths;
    for (path, cells) in CELLS_OF_PATH.iter().enumerate() {
        free &= !(u8::from(cells & wanted & taken != 0) << path);
    }
    bits(free).map(|path| count_disjoint_paths(others, taken | CELLS_OF_PATH[path] & wanted)).sum()
}
