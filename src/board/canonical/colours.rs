//! Arranges a 9x9 board by colour refinement, so that equivalent boards become equal.
//!
//! Each row, column, box and digit has a *colour*, a number that no symmetry or relabelling changes.
//! At first it says how many clues that thing has. In each round, a clue mixes the colours of its four
//! things, and adds the result to each of them. So a colour soon reflects most of the board. The
//! bands, stacks, lines and digits are then sorted by their colours.
//!
//! The colours only choose an arrangement, so a collision cannot make two classes one. If the sort
//! meets a tie, such as two rows of a band with clues and the same colour, there is no result. That
//! happens to all boards of a class or to none, and to about one puzzle in a hundred.

use std::array::from_fn;

use wide::u8x16;

use crate::board::{CELLS, Cells, bits};

/// Zero just for a thing without clues. Those are all alike, so their order does not matter.
type Colour = u32;

/// After one round, a third of the sparse puzzles still have a tie.
const ROUNDS: usize = 2;

// Where each kind of thing starts, in an array with room for any index of six bits.
const ROWS: usize = 0;
const COLUMNS: usize = 9;
const BOXES: usize = 18;
const DIGITS: usize = 27;
const THINGS: usize = 36;

/// The indices of a clue's row, column, box and digit.
type Clue = [u8; 4];

pub fn arranged(cells: &Cells) -> Option<Cells> {
    let mut clues = [[0; 4]; CELLS];
    let clues = list_clues(cells, &mut clues);
    let colours = refined_colours(clues);
    let nine_from = |first: usize| from_fn(|thing| colours[first + thing]);
    let (row_places, row_colour) = places_of_lines(nine_from(ROWS))?;
    let (column_places, column_colour) = places_of_lines(nine_from(COLUMNS))?;
    let labels = ranks(nine_from(DIGITS))?;
    if row_colour == column_colour {
        return None;
    }
    let (down, across) = if row_colour < column_colour { (9, 1) } else { (1, 9) };

    let mut values = [0; 64];
    values[ROWS..][..9].copy_from_slice(&row_places.map(|place| place * down));
    values[COLUMNS..][..9].copy_from_slice(&column_places.map(|place| place * across));
    values[DIGITS..][..9].copy_from_slice(&labels.map(|rank| rank + 1));
    let mut arranged = [0; CELLS];
    for clue in clues {
        let [row, column, _, label] = clue.map(|thing| values[usize::from(thing & 63)]);
        arranged[usize::from(row + column)] = label;
    }
    Some(arranged)
}

#[inline(always)]
fn list_clues<'a>(cells: &Cells, clues: &'a mut [Clue; CELLS]) -> &'a [Clue] {
    // Each cell as a clue with the digit 0.
    static CLUES: [Clue; CELLS] = {
        let mut clues = [[0; 4]; CELLS];
        let mut cell = 0;
        while cell < CELLS {
            let (row, column) = (cell / 9, cell % 9);
            let in_box = BOXES + row / 3 * 3 + column / 3;
            clues[cell] =
                [(ROWS + row) as u8, (COLUMNS + column) as u8, in_box as u8, DIGITS as u8 - 1];
            cell += 1;
        }
        clues
    };
    let (blocks, last) = (cells.as_chunks().0.iter().rev(), cells[CELLS - 1]);
    let blanks = blocks.fold(u128::from(last == 0), |blanks, &block| {
        blanks << 16 | u128::from(u8x16::from_array(block).simd_eq(u8x16::ZERO).to_bitmask())
    });
    let mut count = 0;
    for cell in bits(blanks ^ ((1 << CELLS) - 1)) {
        let digit = u32::from_le_bytes([0, 0, 0, cells[cell]]);
        clues[count] = (u32::from_le_bytes(CLUES[cell]) + digit).to_le_bytes();
        count += 1;
    }
    &clues[..count]
}

#[inline(always)]
fn refined_colours(clues: &[Clue]) -> [Colour; 64] {
    // Rows and columns must start alike, since a symmetry can swap them.
    const WEIGHTS: [Colour; 4] = [0x12_3457, 0x12_3457, 0x76_5431, 0x3c_5a1b];
    let mut colours = [0; 64];
    for clue in clues {
        for (thing, weight) in clue.iter().zip(WEIGHTS) {
            colours[usize::from(thing & 63)] += weight;
        }
    }
    let mut mixed = [0; 64];
    for _ in 0..ROUNDS {
        for thing in 0..THINGS {
            mixed[thing] = mix(colours[thing]);
        }
        for clue in clues {
            let things = clue.map(|thing| usize::from(thing & 63));
            let colour = mix(things.iter().map(|&thing| mixed[thing]).sum());
            things.into_iter().for_each(|thing| colours[thing] += colour);
        }
    }
    colours
}

/// Scrambles a colour into 24 bits, so that no sum overflows. Zero stays zero, and nothing else
/// becomes zero.
#[inline(always)]
fn mix(colour: Colour) -> Colour {
    let product = u64::from(colour) * u64::from(colour ^ 0x9e37_79b9);
    ((product >> 20) as Colour & 0xff_ffff) | Colour::from(colour != 0)
}

/// Where each of nine rows, or columns, goes, and one colour for them all.
#[inline(always)]
fn places_of_lines(lines: [Colour; 9]) -> Option<([u8; 9], Colour)> {
    let in_chutes: [[Colour; 3]; 3] = bytemuck::cast(lines);
    let chutes = in_chutes.map(|lines| lines.map(mix).iter().sum());
    let (outer, inner) = (ranks(chutes)?, in_chutes.map(ranks));
    let inner = [inner[0]?, inner[1]?, inner[2]?];
    Some((from_fn(|line| 3 * outer[line / 3] + inner[line / 3][line % 3]), chutes.iter().sum()))
}

/// How many colours are larger than each, unless two are the same. Zeros may share the last rank,
/// since they have no clues to place.
#[inline(always)]
fn ranks<const N: usize>(colours: [Colour; N]) -> Option<[u8; N]> {
    let ranks = colours.map(|own| colours.iter().map(|&it| u32::from(it > own)).sum::<u32>());
    let each = || colours.iter().zip(ranks).map(|(&colour, rank)| u32::from(colour != 0) << rank);
    let is_distinct = each().sum::<u32>() == each().fold(0, |union, bit| union | bit);
    is_distinct.then_some(ranks.map(|rank| rank as u8))
}
