//! Boards whose columns, one for each cell, do not go row by row.
//!
//! ```text
//! c0,c1,c10,c11,…      columns that were sorted as text
//! r1c1,r2c1,r3c1,…     one column of the board after another
//! ```

use super::schema::{BoardPlace, Schema};
use crate::board::Shape;
use crate::input::board::GivenNotation;
use crate::input::doubt::Doubt;

/// For each cell of a board, the place of its column among the board's. `None` if they go row by row.
#[derive(Clone, Debug, Default)]
pub struct CellOrders {
    pub puzzle: Option<Vec<usize>>,
    pub answer: Option<Vec<usize>>,
}

impl CellOrders {
    pub fn of(schema: &Schema, given: &GivenNotation) -> Result<Self, Doubt> {
        let order = |place: BoardPlace| match schema.names.get(place.columns()) {
            Some(names @ [_, _, ..]) => by_names(names),
            _ => Ok(None),
        };
        let puzzle = order(schema.puzzle)?;
        let answer = schema.answer.map(order).transpose()?.flatten();
        // Detection saw the cells out of order, so it cannot have told boxes of 2x3 from those of 3x2.
        let chosen = schema.notation.shape();
        match Shape::with_boxes(chosen.box_columns(), chosen.box_rows()) {
            Some(other) if puzzle.is_some() && other != chosen && given.boxes.is_none() => {
                Err(Doubt::Boxes { chosen, other })
            }
            _ => Ok(Self { puzzle, answer }),
        }
    }
}

fn by_names(names: &[String]) -> Result<Option<Vec<usize>>, Doubt> {
    let with_letter =
        |name: &String| (name.split(char::is_numeric).next().map(String::from), position(name));
    // `A1,…,A9,B1` is in order too, with a letter for the row.
    if names.is_sorted_by_key(|name| position(name)) || names.is_sorted_by_key(with_letter) {
        return Ok(None);
    }
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by_cached_key(|&at| position(&names[at]));
    let is_strict = order.is_sorted_by(|&a, &b| position(&names[a]) < position(&names[b]));
    if is_strict && names.iter().all(|name| tells_its_cell(name)) {
        Ok(Some(order))
    } else {
        Err(Doubt::CellOrder)
    }
}

const ROW_WORDS: [&str; 3] = ["r", "row", "y"];
const COLUMN_WORDS: [&str; 4] = ["c", "col", "column", "x"];

/// The `c` of `r2c1`. It is empty in `c10` and in `cell_2_1`.
fn word_between_numbers(name: &str) -> String {
    let is_no_digit = |c: char| !c.is_ascii_digit();
    name.trim_matches(is_no_digit).matches(char::is_alphabetic).collect::<String>().to_lowercase()
}

/// A name such as `box2_cell1` has two numbers too, but they are no row and column.
fn tells_its_cell(name: &str) -> bool {
    let word = word_between_numbers(name);
    word.is_empty() || ROW_WORDS.contains(&&*word) || COLUMN_WORDS.contains(&&*word)
}

/// The numbers in a name, with the row first even in `c2r1` or `x2y1`.
fn position(name: &str) -> Vec<u64> {
    let mut numbers =
        Vec::from_iter(name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>));
    if ROW_WORDS.contains(&&*word_between_numbers(name)) {
        numbers.reverse();
    }
    numbers
}
