//! Fitting text and figures to a terminal.

use console::Style;

use super::table::FigureTable;
use crate::message::text::printable;

/// What the terminal can show.
#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    pub colours: bool,
}

impl Screen {
    pub fn paint(self, style: Style, text: &str) -> String {
        style.force_styling(self.colours).apply_to(text).to_string()
    }

    pub fn wrapped(self, style: Style, text: &str) -> Vec<String> {
        let lines = textwrap::wrap(&printable(text), self.width)
            .into_iter()
            .map(String::from)
            .collect::<Vec<_>>();
        lines.iter().map(|line| self.paint(style.clone(), line)).collect()
    }

    /// Each starts a line.
    pub fn sentences(self, style: Style, sentences: &[String]) -> Vec<String> {
        sentences.iter().flat_map(|sentence| self.wrapped(style.clone(), sentence)).collect()
    }

    /// A bar in a field of `room` columns, which the `tallest` fills.
    pub fn bar(self, count: u64, tallest: u64, room: usize) -> String {
        let eighths = (count as f64 / tallest as f64 * (8 * room) as f64).ceil() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        self.paint(Style::new().cyan(), &format!("{bar:room$}"))
    }

    pub fn table(self, table: &FigureTable) -> Vec<String> {
        let mut is_heading = true;
        let paint = |line: String| match std::mem::replace(&mut is_heading, line.is_empty()) {
            _ if line.is_empty() => line,
            true => format!("  {}", self.paint(Style::new().dim(), &line)),
            false => format!("  {line}"),
        };
        table.lines(self.width - 2).into_iter().map(paint).collect()
    }
}
