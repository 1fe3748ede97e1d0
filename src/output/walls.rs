//! Draws a variant as text, with heavy walls round its boxes or regions, and light ones round its cages.
//!
//! ```text
//! ┏━━━━━━━━━┳━━━━     The sum stands in the first cell of its cage.
//! ┃3        ┃7        A dashed wall is one between boxes that a cage goes through.
//! ┃ 1    2  ┃ 3
//! ┠─────────╂────
//! ```

use super::outline::Outline;

/// By the weights of the walls above, to the right, below and to the left, as digits in base 3.
const CORNERS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    None,
    Light,
    Heavy,
    Dashed,
}

impl Wall {
    fn between(outline: &Outline, one: (usize, usize), other: (usize, usize)) -> Self {
        let (cage, other_cage) = (outline.cage_at(one), outline.cage_at(other));
        match (outline.region_at(one) == outline.region_at(other), cage == other_cage) {
            (true, true) => Self::None,
            (true, false) => Self::Light,
            (false, true) if cage.is_some() => Self::Dashed,
            (false, _) => Self::Heavy,
        }
    }

    fn weight(self) -> usize {
        (self as usize).min(Self::Heavy as usize)
    }
}

/// `labels` has the text of each cell.
pub fn draw(outline: &Outline, labels: &[String]) -> String {
    let (size, sums) = (outline.shape.size(), outline.cage_labels());
    let (labels, has_cages) = (marked(outline, labels), !outline.rules.sums.is_empty());
    let width = labels.iter().chain(&sums).map(|it| it.chars().count()).fold(4, usize::max);
    let left_of = |row, column| Wall::between(outline, (row, column - 1), (row, column));
    let above = |row, column| Wall::between(outline, (row - 1, column), (row, column));
    let line = |start: &str, part: &dyn Fn(usize) -> String| {
        format!("{start:3}{}", String::from_iter((1..=size + 1).map(part))).trim_end().to_owned()
            + "\n"
    };
    let rule = |row| {
        line("", &|column| {
            let walls = [
                left_of(row - 1, column),
                above(row, column),
                left_of(row, column),
                above(row, column - 1),
            ];
            let corner = CORNERS.chars().nth(walls.iter().fold(0, |at, it| 3 * at + it.weight()));
            String::from_iter(corner)
                + &[" ", "─", "━", "╍"][above(row, column) as usize].repeat(width)
        })
    };
    let cells = |start: &str, row, text: &dyn Fn(usize) -> String| {
        line(start, &|column| {
            let text = outline.cell_at((row, column)).map(text).unwrap_or_default();
            format!("{}{text:width$}", [" ", "│", "┃", "╏"][left_of(row, column) as usize])
        })
    };

    let number = |column: usize| if column > size { String::new() } else { column.to_string() };
    let mut text = line("", &|column| format!(" {:^width$}", number(column)));
    for row in 1..=size {
        text += &rule(row);
        if has_cages {
            text += &cells("", row, &|cell| sums[cell].clone());
        }
        text += &cells(&row.to_string(), row, &|cell| format!("{:^width$}", labels[cell]));
    }
    text + &rule(size + 1)
}

/// Puts a sign after the label of each cell on a diagonal or in a window.
fn marked(outline: &Outline, labels: &[String]) -> Vec<String> {
    let (size, windows) = (outline.shape.size(), outline.windows());
    let mark = |(cell, label): (usize, &String)| {
        let (row, column, has_diagonals) = (cell / size, cell % size, outline.rules.diagonal);
        let ways = usize::from(row == column) + 2 * usize::from(row + column == size - 1);
        let diagonal = if has_diagonals { ["", "╲", "╱", "╳"][ways] } else { "" };
        let is_in_window = windows.iter().any(|it| it.cells.indices().any(|it| it == cell));
        let signs = format!("{diagonal}{}", if is_in_window { "░" } else { "" });
        // As much room on the left keeps the digits in line.
        format!("{}{label}{signs}", " ".repeat(signs.chars().count()))
    };
    labels.iter().enumerate().map(mark).collect()
}
