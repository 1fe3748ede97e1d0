//! The scores of `check`, as tables and as bars.

use super::chart::colour;
use super::page::{Bar, BarGroup};
use super::table::FigureTable;
use super::units::percent;
use super::{Audit, Mistake, Problem, Score};
use crate::message::text::grouped;

/// More groups than this are easier to read in their table.
const MOST_BARS: usize = 100;

fn measures(score: &Score) -> [(&'static str, u64, u64); 3] {
    [
        ("boards right", score.boards_right, score.boards),
        ("blank cells right", score.blank_cells_right, score.blank_cells),
        ("all cells right", score.cells_right, score.cells),
    ]
}

pub fn totals(audit: &Audit) -> FigureTable {
    let row = |(name, right, all): (&str, u64, u64)| {
        vec![name.into(), grouped(right), grouped(all), percent(right, all)]
    };
    let rows = measures(&audit.total).into_iter().filter(|_| audit.has_answers).map(row).collect();
    FigureTable { rows, ..FigureTable::new(&["answers", "count", "out of", "share"], 1) }
}

pub fn groups(audit: &Audit) -> FigureTable {
    let mut table =
        FigureTable::new(&[audit.by.as_deref().unwrap_or_default(), "rows", "problems"], 1);
    let scored = |score: &Score| measures(score).into_iter().filter(|_| audit.has_answers);
    table.headings.extend(scored(&audit.total).map(|(name, ..)| name.to_owned()));
    for (name, score) in audit.sorted_groups() {
        let counts = [group_name(name), grouped(score.rows), grouped(score.rows_with_problems)];
        table.rows.push(
            counts
                .into_iter()
                .chain(scored(&score).map(|(_, right, all)| percent(right, all)))
                .collect(),
        );
    }
    table
}

fn group_name(name: &str) -> String {
    if name.is_empty() { "(empty)" } else { name }.into()
}

/// Each kind of mistake that was made, with its count and that of all wrong answers.
fn mistake_shares(audit: &Audit) -> impl Iterator<Item = (&'static str, u64, u64)> {
    let wrong = audit.problems[Problem::WrongAnswer as usize];
    let counts = Mistake::ALL.into_iter().zip(audit.mistakes).filter(|&(_, count)| count > 0);
    counts.map(move |(mistake, count)| (mistake.name(), count, wrong))
}

pub fn mistakes(audit: &Audit) -> FigureTable {
    let row = |(name, count, wrong): (&str, u64, u64)| {
        vec![name.into(), grouped(count), percent(count, wrong)]
    };
    let rows = mistake_shares(audit).map(row).collect();
    FigureTable { rows, ..FigureTable::new(&["mistake", "answers", "share"], 1) }
}

/// The totals, boards and blank cells for each group, and the mistakes. A full bar is 100%.
pub fn bars(audit: &Audit) -> Vec<BarGroup> {
    if !audit.has_answers {
        return Vec::new();
    }
    let bar = |name: &str, part: u64, whole: u64, series: usize| Bar {
        name: group_name(name),
        label: percent(part, whole),
        remark: format!("{} of {}", grouped(part), grouped(whole)),
        percent: (whole > 0).then(|| 100.0 * part as f64 / whole as f64),
        colour: colour(series),
    };
    let totals = measures(&audit.total);
    let bars = totals.map(|(name, right, all)| bar(name, right, all, 0)).into();
    let mut charts = vec![BarGroup { title: "Scores".into(), bars }];
    if let Some(by) = audit.by.as_ref().filter(|_| audit.groups.len() <= MOST_BARS) {
        for (measure, title) in ["Boards right", "Blank cells right"].into_iter().enumerate() {
            let bars = audit.sorted_groups().into_iter().map(|(name, score)| {
                let (_, right, all) = measures(&score)[measure];
                bar(name, right, all, 0)
            });
            charts.push(BarGroup { title: format!("{title}, by {by}"), bars: bars.collect() });
        }
    }
    let bars = mistake_shares(audit).map(|(name, count, wrong)| bar(name, count, wrong, 1));
    charts.push(BarGroup { title: "Mistakes in wrong answers".into(), bars: bars.collect() });
    charts.retain(|chart| !chart.bars.is_empty());
    charts
}
