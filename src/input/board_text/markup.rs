//! Takes HTML, LaTeX and Markdown off a line, and leaves the cells of its tables.

use std::borrow::Cow;

use super::cell::is_separator;

/// What stands between the cells of a table.
const MARKUP: [&str; 8] = ["<tr>", "</tr>", "<br>", "<br/>", "<br />", "\\hline", "\\\\", "&nbsp;"];

/// So many stand between the cells of a row.
const GAPS: usize = 8;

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
    if line.contains(" & ") || line.matches('&').count() >= GAPS {
        line = latex_cells(&without_commands(&line)).into();
    }
    if line.contains('`') && !line.contains("```") {
        line = line.replace('`', " ").into();
    }
    if !line.is_ascii() {
        line = line.replace(['，', '、'], ",").replace('：', ":").into();
    }
    // Stars that all come in pairs are Markdown's bold type, not blanks.
    if line.contains("**") && !line.replace("**", "").contains('*') {
        line = line.replace("**", "").into();
    }
    // Elsewhere than in a table, `*4*` may be a clue between two blanks.
    if line.contains('*') && line.matches('|').count() >= GAPS {
        line = rewrite_words(&line, without_italics).into();
    }
    if line.matches('-').count() >= GAPS {
        line = rewrite_words(&line, without_hyphens).into();
    }
    line
}

/// Replaces those parts between separators for which `rewrite` has another text.
fn rewrite_words(line: &str, rewrite: fn(&str) -> Option<String>) -> String {
    let rewritten = |part: &str| {
        let word = part.trim_end_matches(is_separator);
        rewrite(word).map_or_else(|| part.into(), |new| new + &part[word.len()..])
    };
    line.split_inclusive(is_separator).map(rewritten).collect()
}

fn without_italics(word: &str) -> Option<String> {
    matches!(word.as_bytes(), [b'*', b'1'..=b'9', b'*']).then(|| word[1..2].into())
}

/// Hyphens are no blanks where they join nine digits, or nine rows of them.
fn without_hyphens(word: &str) -> Option<String> {
    let parts = word.trim_end_matches('.').split('-');
    let are_digits = |length: usize| {
        parts.clone().all(|it| it.len() == length && it.bytes().all(|byte| byte.is_ascii_digit()))
    };
    (parts.clone().count() == 9 && (are_digits(1) || are_digits(9))).then(|| word.replace('-', " "))
}

/// Leaves `{4}` of `\mathbf{4}` and of `\textcolor{red}{4}`.
fn without_commands(line: &str) -> String {
    let mut parts = line.split('\\');
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_colour = part[..part.len() - rest.len()].ends_with("color");
        plain.push(' ');
        plain += rest.split_once('}').filter(|_| is_colour).map_or(rest, |(_, after)| after);
    }
    plain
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
        _ => line.replace('&', " "),
    }
}

fn or_blank(cell: &str) -> &str {
    if cell.trim().is_empty() { "." } else { cell }
}
