//! One board as SVG. Its looks are attributes, since converters to PDF apply no style sheet to it.

use crate::board::Board;
use crate::output::outline::Outline;

const CELL_SIDE: usize = 20;
/// How far a cage's line runs inside its cells.
const INSET: f32 = 1.8;

/// The digits of `board` that `puzzle` lacks are grey.
pub fn draw(board: &Board, puzzle: &Board, outline: &Outline) -> String {
    let (size, side) = (board.shape.size(), board.shape.size() * CELL_SIDE);
    let corner = |cell: usize| (cell % size * CELL_SIDE, cell / size * CELL_SIDE);
    let mut svg = format!(
        r#"<svg viewBox="-1 -1 {0} {0}" font-family="Helvetica, Arial, sans-serif">"#,
        side + 2
    );
    for window in outline.windows() {
        let ((x, y), side) = (corner(window.cells[0].into()), board.shape.box_rows() * CELL_SIDE);
        svg += &format!(r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="#ddd"/>"##);
    }
    if outline.rules.diagonal {
        svg +=
            &path("diagonals", "#bbb", 0.8, "", &format!("M0 0L{side} {side}M{side} 0L0 {side}"));
    }
    let lines = (0..=side).step_by(CELL_SIDE).map(|at| format!("M0 {at}h{side}M{at} 0v{side}"));
    svg += &path("cells", "#777", 0.4, "", &String::from_iter(lines));
    svg += &path("boxes", "#000", 1.4, r#" stroke-linecap="square""#, &region_borders(outline));
    if !outline.rules.sums.is_empty() {
        svg +=
            &path("cages", "#000", 0.45, r#" stroke-dasharray="1.2 1.2""#, &cage_borders(outline));
    }
    for (cell, label) in outline.cage_labels().iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        // A white patch keeps the cage's line out of its sum.
        let ((x, y), width) = (corner(cell), 3 * label.len() + 1);
        svg += &format!(
            r##"<rect x="{}" y="{}" width="{width}" height="5.4" fill="#fff"/>"##,
            x + 1,
            y + 1
        );
        svg +=
            &format!(r#"<text x="{x}" y="{y}" dx="1.3" dy="5.8" font-size="5.5">{label}</text>"#);
    }
    let (font, drop) = if outline.rules.sums.is_empty() { (13, 15) } else { (11, 16) };
    let weight = if board.cells == puzzle.cells { "normal" } else { "bold" };
    svg += &format!(r#"<g font-size="{font}" font-weight="{weight}" text-anchor="middle">"#);
    for (cell, digit) in board.cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        let solved = r##" class="solved" font-weight="normal" fill="#444""##;
        let ((x, y), looks) = (corner(cell), if puzzle.cells[cell] == 0 { solved } else { "" });
        svg +=
            &format!(r#"<text x="{}" y="{}"{looks}>{digit}</text>"#, x + CELL_SIDE / 2, y + drop);
    }
    svg + "</g></svg>"
}

fn path(class: &str, colour: &str, width: f32, more: &str, lines: &str) -> String {
    format!(
        r#"<path class="{class}" fill="none" stroke="{colour}" stroke-width="{width}"{more} d="{lines}"/>"#
    )
}

/// Each straight run of border is one line.
fn region_borders(outline: &Outline) -> String {
    let (size, mut lines) = (outline.shape.size(), String::new());
    for (is_across, line) in
        [true, false].into_iter().flat_map(|it| (0..=size).map(move |at| (it, at)))
    {
        let region =
            |line, along| outline.region_at(if is_across { (line, along) } else { (along, line) });
        let sides = Vec::from_iter((1..=size).map(|at| region(line, at) != region(line + 1, at)));
        let (at, mut start) = (line * CELL_SIDE, 0);
        for run in sides.chunk_by(|a, b| a == b) {
            let length = run.len() * CELL_SIDE;
            match (run[0], is_across) {
                (true, true) => lines += &format!("M{start} {at}h{length}"),
                (true, false) => lines += &format!("M{at} {start}v{length}"),
                (false, _) => {}
            }
            start += length;
        }
    }
    lines
}

/// A line along each side of a cell where its cage ends.
fn cage_borders(outline: &Outline) -> String {
    let (size, half, mut lines) = (outline.shape.size(), CELL_SIDE as f32 / 2.0, String::new());
    for (row, column) in (1..=size).flat_map(|row| (1..=size).map(move |column| (row, column))) {
        let Some(cage) = outline.cage_at((row, column)) else { continue };
        let is_inside = |down: isize, right: isize| {
            outline.cage_at((row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
                == Some(cage)
        };
        for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
            // The line stops short at an outer corner of the cage, and goes further at an inner one.
            let end = |way: isize| {
                let (along_down, along_right) = (way * right, way * down);
                let reach = match (
                    is_inside(along_down, along_right),
                    is_inside(along_down + down, along_right + right),
                ) {
                    (false, _) => half - INSET,
                    (true, false) => half,
                    (true, true) => half + INSET,
                };
                let at = |index: usize, out: isize, along: isize| {
                    (index * CELL_SIDE) as f32 - half
                        + out as f32 * (half - INSET)
                        + along as f32 * reach
                };
                format!("{:.1} {:.1}", at(column, right, along_right), at(row, down, along_down))
            };
            if !is_inside(down, right) {
                lines += &format!("M{}L{}", end(-1), end(1));
            }
        }
    }
    lines
}
