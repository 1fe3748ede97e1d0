//! Lists of cells and digits, for sentences.

use super::grid::{CellSet, Nine, cell_name, cells_in, members};

/// For instance `a, b and c`.
pub fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items = Vec::from_iter(items);
    match items.pop() {
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {conjunction} {last}", items.join(", ")),
        None => String::new(),
    }
}

pub fn cells(set: CellSet) -> String {
    listed(cells_in(set).map(cell_name), "and")
}

pub fn digits(set: Nine) -> String {
    listed(members(set).map(|digit| (digit + 1).to_string()), "and")
}

/// For instance `remove 3 from r1c1 and r1c2; 5 from r1c1`.
pub fn removal(by_digit: &[CellSet; 9]) -> String {
    let parts = by_digit.iter().zip(1..).filter(|(set, _)| **set != 0);
    let parts = parts.map(|(&set, digit)| format!("{digit} from {}", cells(set)));
    format!("remove {}", Vec::from_iter(parts).join("; "))
}

pub fn either_digit(set: Nine) -> String {
    listed(members(set).map(|digit| (digit + 1).to_string()), "or")
}
