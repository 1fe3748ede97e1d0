//! A table of figures, which renders as text, as Markdown and in a page.

use console::{Alignment, measure_text_width, pad_str};
use serde::Serialize;

use crate::message::text::{excerpt, printable};

#[derive(Clone, Debug, Default, Serialize)]
pub struct FigureTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left hold words. The others hold numbers.
    pub words: usize,
}

impl FigureTable {
    pub fn new(headings: &[&str], words: usize) -> Self {
        Self {
            headings: headings.iter().map(|&heading| heading.into()).collect(),
            rows: Vec::new(),
            words,
        }
    }

    /// Drops the columns that are empty in every row.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.headings.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
                self.words -= usize::from(column < self.words);
            }
        }
        self
    }

    /// Aligned lines. Columns beyond `width` go on below, beside the first column again.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let cell = |text: &String| excerpt(&printable(text), (width / 2).max(12));
        let all = std::iter::once(&self.headings).chain(&self.rows);
        let cells: Vec<Vec<String>> = all.map(|row| row.iter().map(cell).collect()).collect();
        let widest = |column: usize| cells.iter().map(|row| measure_text_width(&row[column])).max();
        let widths: Vec<usize> = (0..self.headings.len()).filter_map(widest).collect();

        let mut parts = vec![vec![0]];
        for column in 1..widths.len() {
            let part = parts.last_mut().expect("there is a first part");
            let used: usize = part.iter().map(|&shown| widths[shown] + 2).sum();
            if part.len() > 1 && used + widths[column] > width {
                parts.push(vec![0, column]);
            } else {
                part.push(column);
            }
        }
        let line = |part: &[usize], row: &[String]| {
            let padded = part.iter().map(|&column| {
                let alignment =
                    if column < self.words { Alignment::Left } else { Alignment::Right };
                pad_str(&row[column], widths[column], alignment, None)
            });
            padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        let part_lines =
            |part: &Vec<usize>| cells.iter().map(|row| line(part, row)).collect::<Vec<_>>();
        parts.iter().map(part_lines).collect::<Vec<_>>().join(&String::new())
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule =
            (0..self.headings.len()).map(|column| if column < self.words { "---" } else { "--:" });
        let escaped =
            |row: &Vec<String>| line(row.iter().map(|cell| markdown_text(cell)).collect());
        let top = [escaped(&self.headings), line(rule.map(String::from).collect())];
        top.into_iter().chain(self.rows.iter().map(escaped)).collect()
    }
}

/// Text that stays text in Markdown.
pub fn markdown_text(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escape).collect()
}
