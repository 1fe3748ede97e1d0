//! The three cells that a row has in one stack, as one number with four bits for each.

use crate::board::symmetry::ORDERS;

/// `0x03a` holds 0, 3 and 10. Triads compare as their cells do, from the left.
pub type Triad = u16;
/// For each of three places, where its thing comes from.
pub type Order = [u8; 3];

#[inline(always)]
pub fn pack(cells: [u8; 3]) -> Triad {
    cells.into_iter().fold(0, |triad, cell| triad << 4 | Triad::from(cell))
}

#[inline(always)]
pub const fn unpack(triad: Triad) -> [u16; 3] {
    [triad >> 8, triad >> 4 & 15, triad & 15]
}

/// The smallest triad that moving the first `open` cells can make, and the order that makes it.
#[inline(always)]
pub fn smallest(triad: Triad, open: usize) -> (Triad, &'static Order) {
    // The order's index stands above the triad.
    static TABLE: [[u16; 1 << 12]; 4] = {
        let mut table = [[0; _]; _];
        let mut at = 0;
        while at < 4 << 12 {
            let (open, triad) = (at >> 12, at & 0xfff);
            let ([a, b, c], [first, second, third]) = sorted(unpack(triad as Triad), open);
            let order = 2 * first as u16 + (second > third) as u16;
            table[open][triad] = order << 12 | a << 8 | b << 4 | c;
            at += 1;
        }
        table
    };
    let entry = TABLE[open & 3][usize::from(triad & 0xfff)];
    (entry & 0xfff, &ORDERS[usize::from(entry >> 12).min(5)])
}

/// Sorts the first `open` of three numbers below 2¹⁴, and gives their order too.
#[inline(always)]
pub const fn sorted([a, b, c]: [u16; 3], open: usize) -> ([u16; 3], Order) {
    let (a, b, c) = (a << 2, b << 2 | 1, c << 2 | 2);
    let (a, b) = if open > 1 && b < a { (b, a) } else { (a, b) };
    let (b, c) = if open > 2 && c < b { (c, b) } else { (b, c) };
    let (a, b) = if open > 2 && b < a { (b, a) } else { (a, b) };
    ([a >> 2, b >> 2, c >> 2], [a as u8 & 3, b as u8 & 3, c as u8 & 3])
}

/// The orders that only swap equal things among the first `open` of these, which are sorted.
/// Blanks stay where they are.
#[inline(always)]
pub fn equal_orders([a, b, c]: [u16; 3], open: usize) -> &'static [Order] {
    static CHOICES: [&[Order]; 4] =
        [&[[0, 1, 2]], &[[0, 1, 2], [1, 0, 2]], &[[0, 1, 2], [0, 2, 1]], &ORDERS];
    let swaps_left = (open > 1) & (a == b) & (a != 0);
    let swaps_right = (open > 2) & (b == c) & (b != 0);
    CHOICES[usize::from(swaps_left) | usize::from(swaps_right) << 1]
}

#[inline(always)]
pub fn reordered<T: Copy>(things: [T; 3], order: &Order) -> [T; 3] {
    order.map(|index| things[usize::from(index)])
}
