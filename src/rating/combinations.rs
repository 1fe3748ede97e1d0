//! The search that subsets and fish share: n of nine sets with only n members in all.

use super::grid::{Nine, count, members};

/// Offers `take` the indices and the union of each such `size` sets, until it returns something.
///
/// Each set must have two members or more. Choices come in the order of their bit masks.
#[inline]
pub fn first<T>(
    sets: &[Nine; 9],
    size: usize,
    take: &mut impl FnMut(Nine, Nine) -> Option<T>,
) -> Option<T> {
    let mut usable = 0;
    for (index, &set) in sets.iter().enumerate() {
        usable |= Nine::from(count(set).wrapping_sub(2) < size - 1) << index;
    }
    if count(usable) < size {
        return None;
    }
    extend(sets, size, usable, (0, 0), take)
}

/// Adds to the sets that are `chosen` one of `usable`, and then only lower ones.
fn extend<T>(
    sets: &[Nine; 9],
    size: usize,
    usable: Nine,
    (chosen, union): (Nine, Nine),
    take: &mut impl FnMut(Nine, Nine) -> Option<T>,
) -> Option<T> {
    let missing = size - count(chosen) - 1;
    let mut lower = 0;
    for index in members(usable) {
        let (chosen, union) = (chosen | 1 << index, union | sets[index]);
        if count(union) <= size {
            let found = match missing {
                0 => take(chosen, union),
                _ if count(lower) >= missing => extend(sets, size, lower, (chosen, union), take),
                _ => None,
            };
            if found.is_some() {
                return found;
            }
            lower |= 1 << index;
        }
    }
    None
}
