//! No digit twice in a row, a column, a box, or a group of a variant.

use std::fmt;

use super::{Cells, Digits, Group, GroupKind, RuleSet, Shape};

/// Two equal clues in one row, column or box, or in a region, a diagonal, a window or a cage.
///
/// It displays as, for instance, `r1c1 and r1c5 both hold 7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The two cells' indices in row order, from 0.
    pub cells: [usize; 2],
    /// The digit that both hold.
    pub digit: u8,
    shape: Shape,
    /// The group that has both, and its first cell.
    group: (GroupKind, u8),
}

impl fmt::Display for Clash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells.map(|cell| self.shape.cell_name(cell));
        write!(formatter, "{first} and {second} both hold {}", self.digit)?;
        let at = self.shape.cell_name(self.group.1.into());
        match self.group.0 {
            GroupKind::House => Ok(()),
            GroupKind::Region => write!(formatter, " in the region at {at}"),
            GroupKind::Diagonal => write!(formatter, " on the diagonal from {at}"),
            GroupKind::Window => write!(formatter, " in the window at {at}"),
            GroupKind::Cage(_) => write!(formatter, " in the cage at {at}"),
        }
    }
}

/// A full cage whose digits do not add up to its sum.
#[derive(Debug, thiserror::Error)]
#[error("the cage at {at} adds up to {found}, not {sum}")]
pub struct WrongSum {
    at: String,
    found: u32,
    sum: u32,
}

pub(super) fn first_wrong_sum(shape: Shape, cells: &[u8], rules: &RuleSet) -> Option<WrongSum> {
    rules.groups(shape).into_iter().find_map(|group| {
        let GroupKind::Cage(Some(sum)) = group.kind else { return None };
        let mut digits = group.cells.indices().map(|cell| u32::from(cells[cell]));
        let found = digits.clone().sum();
        (found != sum && digits.all(|digit| digit != 0)).then(|| WrongSum {
            at: shape.cell_name(group.cells[0].into()),
            found,
            sum,
        })
    })
}

pub(super) fn first_clash_under(shape: Shape, cells: &[u8], rules: &RuleSet) -> Option<Clash> {
    rules.groups(shape).into_iter().find_map(|Group { kind, cells: members }| {
        let mut holders = [None; Shape::MAX_VARIANT_SIZE + 1];
        members.indices().filter(|&cell| cells[cell] != 0).find_map(|cell| {
            let earlier = holders[usize::from(cells[cell])].replace(cell)?;
            let group = (kind, members[0]);
            Some(Clash { cells: [earlier, cell], digit: cells[cell], shape, group })
        })
    })
}

pub(super) fn first_clash(shape: Shape, cells: &[u8]) -> Option<Clash> {
    if cells.try_into().is_ok_and(|cells| !has_clash(cells)) {
        return None;
    }
    let mut seen = [0 as Digits; 3 * Shape::MAX_SIZE];
    for (cell, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        for house in shape.houses_of(cell) {
            if seen[house] >> digit & 1 == 1 {
                let mut others = (0..shape.size()).map(|place| shape.cell_at(house, place));
                let earlier = others.find(|&other| cells[other] == digit)?;
                return Some(Clash {
                    cells: [earlier, cell],
                    digit,
                    shape,
                    group: (GroupKind::House, 0),
                });
            }
            seen[house] |= 1 << digit;
        }
    }
    None
}

/// Takes no branch, where looking for the cells would take one for each blank.
pub(super) fn has_clash(cells: &Cells) -> bool {
    const BITS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let (mut columns, mut carries) = ([0_u16; 9], 0);
    // The digits' bits add up to their union only if none comes twice.
    let (mut total, mut in_boxes) = (0_u32, 0_u32);
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [0_u16; 3];
        for digits in band.as_chunks::<9>().0 {
            let bits = digits.map(|digit| BITS[usize::from(digit & 15)]);
            let sum: u16 = bits.iter().sum();
            carries |= sum ^ bits.iter().fold(0, |union, bit| union | bit);
            total += u32::from(sum);
            for (column, bit) in bits.into_iter().enumerate() {
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
        }
        in_boxes += boxes.map(u32::from).iter().sum::<u32>();
    }
    carries != 0 || in_boxes != total || columns.map(u32::from).iter().sum::<u32>() != total
}

/// Whether every row, column and box holds each of 1 to 9.
pub(super) fn is_complete(cells: &Cells) -> bool {
    let mut seen = [[0_u16; 9]; 3];
    for (row, digits) in cells.as_chunks::<9>().0.iter().enumerate() {
        for (column, digit) in digits.iter().enumerate() {
            let bit = 1 << digit;
            seen[0][row] |= bit;
            seen[1][column] |= bit;
            seen[2][row / 3 * 3 + column / 3] |= bit;
        }
    }
    seen == [[0b11_1111_1110; 9]; 3]
}

#[cfg(test)]
mod tests {
    use super::super::CELLS;
    use super::*;

    #[test]
    fn a_clash_is_found_in_a_row_a_column_and_a_box() {
        for (other, name) in [(8, "r1c9"), (72, "r9c1"), (20, "r3c3")] {
            let mut cells = [0; CELLS];
            (cells[0], cells[other]) = (7, 7);
            let clash = first_clash(Shape::CLASSIC, &cells).unwrap();
            assert_eq!(clash.to_string(), format!("r1c1 and {name} both hold 7"));
        }
    }

    #[test]
    fn any_two_equal_clues_clash_just_if_they_share_a_unit() {
        for (first, second) in (0..CELLS).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (mut cells, digit) = ([0; CELLS], ((first + second) % 9 + 1) as u8);
            (cells[first], cells[second]) = (digit, digit);
            let [a, b] = [first, second].map(|cell| Shape::CLASSIC.houses_of(cell));
            let share = a.iter().any(|house| b.contains(house));
            assert_eq!(has_clash(&cells), share, "{first} and {second}");
        }
    }

    #[test]
    fn a_latin_square_is_complete_only_with_good_boxes() {
        let shifted = |shift: fn(usize) -> usize| -> Cells {
            std::array::from_fn(|cell| ((cell + shift(cell / 9)) % 9 + 1) as u8)
        };
        assert!(is_complete(&shifted(|row| row * 3 + row / 3)));
        assert!(!is_complete(&shifted(|row| row)));
    }
}
