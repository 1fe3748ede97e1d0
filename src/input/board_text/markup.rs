//! Takes HTML, LaTeX and Markdown off a line, and leaves the cells of its tables.

use std::borrow::Cow;

/// What stands between the cells of a table.
const MARKUP: [&str; 6] = ["<tr>", "</tr>", "<br>", "\\hline", "\\\\", "&nbsp;"];

pub fn without_markup(line: &str) -> Cow<'_, str> {
    let mut line = Cow::from(line);
    for markup in MARKUP {
        if line.contains(markup) {
            line = line.replace(markup, " ").into();
        }
    }
    if line.contains("</td>") {
        line = html_cells(&line).into();
    }
    if line.contains(" & ") {
        line = latex_cells(&line).into();
    }
    // Stars that all come in pairs are Markdown's bold type, not blanks.
    if line.contains("**") && !line.replace("**", "").contains('*') {
        line = line.replace("**", "").into();
    }
    line
}

fn html_cells(line: &str) -> String {
    let plain = |part: &str| {
        let cell = part
            .rsplit_once("<td")
            .and_then(|(before, tag)| Some((before, tag.split_once('>')?.1)));
        cell.map_or_else(|| part.into(), |(before, cell)| format!("{before} {} ", or_blank(cell)))
    };
    line.split("</td>").map(plain).collect()
}

fn latex_cells(line: &str) -> String {
    match line.split('&').count() {
        9 => line.split('&').map(or_blank).collect::<Vec<_>>().join(" "),
        _ => line.replace(" & ", " "),
    }
}

fn or_blank(cell: &str) -> &str {
    if cell.trim().is_empty() { "." } else { cell }
}
