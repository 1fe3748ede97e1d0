//! Takes HTML, LaTeX and Markdown off a line, and leaves the cells of its tables.

use std::borrow::Cow;

use crate::input::board::is_separator;

/// Tags and commands that only lay a table out. Each is read as a space.
const MARKUP: [&str; 8] = ["<tr>", "</tr>", "<br>", "<br/>", "<br />", "\\hline", "\\\\", "&nbsp;"];

pub fn without_markup(line: &str, size: usize) -> Cow<'_, str> {
    // A row has so many separators between its cells.
    let gaps = size - 1;
    let mut line = Cow::from(line);
    for markup in MARKUP {
        if line.contains(markup) {
            line = line.replace(markup, " ").into();
        }
    }
    if line.contains("</td>") {
        line = html_cells(&line).into();
    }
    if line.contains(" & ") || line.matches('&').count() >= gaps {
        line = latex_cells(&without_commands(&line), size).into();
    }
    if line.contains('`') && !line.contains("```") {
        line = line.replace('`', " ").into();
    }
    if !line.is_ascii() {
        line = line.replace(['，', '、'], ",").replace('：', ":").into();
    }
    // In `**4** 8 3`, the stars come in pairs and are bold type. In `**3*2*6**`, they are blanks.
    if line.contains("**") && !line.replace("**", "").contains('*') {
        line = line.replace("**", "").into();
    }
    // In a table, `| *4* |` is a 4 in italics. Elsewhere `*4*` may be a clue between two blanks.
    if line.contains('*') && line.matches('|').count() >= gaps {
        line = rewrite_words(&line, &|word| without_italics(word, size)).into();
    }
    if line.matches('-').count() >= gaps {
        line = rewrite_words(&line, &|word| without_hyphens(word, size)).into();
    }
    line
}

/// Replaces those parts between separators for which `rewrite` has another text.
fn rewrite_words(line: &str, rewrite: &dyn Fn(&str) -> Option<String>) -> String {
    let rewritten = |part: &str| {
        let word = part.trim_end_matches(is_separator);
        rewrite(word).map_or_else(|| part.into(), |new| new + &part[word.len()..])
    };
    line.split_inclusive(is_separator).map(rewritten).collect()
}

fn without_italics(word: &str, size: usize) -> Option<String> {
    let cell = word.strip_prefix('*')?.strip_suffix('*')?;
    let is_digit = match cell.as_bytes() {
        [b'A'..=b'Z'] => size > 9,
        [b'1'..=b'9', ..] => cell.parse().is_ok_and(|digit: usize| digit <= size),
        _ => false,
    };
    is_digit.then(|| cell.into())
}

/// In `4-8-3-9-2-1-6-5-7` and in `483921657-967345821-…`, hyphens are separators and no blanks.
fn without_hyphens(word: &str, size: usize) -> Option<String> {
    let parts = word.trim_end_matches('.').split('-');
    let are_digits = |length: usize| {
        parts.clone().all(|it| it.len() == length && it.bytes().all(|byte| byte.is_ascii_digit()))
    };
    (parts.clone().count() == size && (are_digits(1) || are_digits(size)))
        .then(|| word.replace('-', " "))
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

fn latex_cells(line: &str, size: usize) -> String {
    match line.split('&').count() == size {
        true => line.split('&').map(or_blank).collect::<Vec<_>>().join(" "),
        false => line.replace('&', " "),
    }
}

fn or_blank(cell: &str) -> &str {
    if cell.trim().is_empty() { "." } else { cell }
}
