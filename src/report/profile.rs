//! What `stats` found, as bars: on one screen, and in a page.

use console::{Alignment, Style, measure_text_width, pad_str};

use super::page::{Bar, BarGroup, Page, PageSection};
use super::screen::Screen;
use super::summary;
use super::units::percent;
use super::{Breakdown, Report, chart};
use crate::message::text::{excerpt, grouped, printable};

/// The most lines for one measure on a screen.
const MOST_BARS: usize = 12;
/// The least width of a column of bars.
const COLUMN_WIDTH: usize = 39;
const GAP: usize = 2;

pub fn blocks(report: &Report, screen: Screen) -> Vec<Vec<String>> {
    let is_wide = screen.width >= 2 * COLUMN_WIDTH + GAP;
    let width = if is_wide { (screen.width - GAP) / 2 } else { screen.width };
    let mut columns = vec![Vec::<String>::new(); 1 + usize::from(is_wide)];
    for breakdown in shown(report) {
        let shortest =
            columns.iter_mut().min_by_key(|lines| lines.len()).expect("there is a column");
        shortest.extend((!shortest.is_empty()).then(String::new));
        shortest.extend(panel(breakdown, report.counts.rows, Screen { width, ..screen }));
    }
    let line = |at: usize| {
        let cells = columns.iter().map(|lines| lines.get(at).map_or("", String::as_str));
        let cells = cells.map(|cell| pad_str(cell, width + GAP, Alignment::Left, None));
        String::from_iter(cells).trim_end().to_owned()
    };
    vec![
        screen.wrapped(Style::new().bold(), &summary::headline(report)),
        (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect(),
        screen.sentences(Style::new(), &notes(report)),
    ]
}

pub fn page(report: &Report) -> Page {
    let group = |(index, breakdown): (usize, &Breakdown)| {
        let tallest = breakdown.present().map(|(_, count)| count).max().unwrap_or(1);
        let bar = |(name, count): (&str, u64)| Bar {
            name: name.into(),
            label: grouped(count),
            remark: percent(count, report.counts.rows),
            percent: Some(100.0 * count as f64 / tallest as f64),
            colour: chart::colour(index),
        };
        BarGroup { title: breakdown.heading.into(), bars: breakdown.present().map(bar).collect() }
    };
    let bars = shown(report).enumerate().map(group).collect();
    Page {
        title: summary::headline(report),
        subtitle: summary::speed(report),
        sections: vec![PageSection { bars, ..PageSection::default() }],
        notes: notes(report),
    }
}

/// A single file is named in the notes.
fn shown(report: &Report) -> impl Iterator<Item = &Breakdown> {
    let least = |breakdown: &Breakdown| if breakdown.key == "files" { 2 } else { 1 };
    report.findings.breakdowns.iter().filter(move |it| it.present().count() >= least(it))
}

fn notes(report: &Report) -> Vec<String> {
    [
        summary::how_inputs_were_read(report),
        summary::flaws(report),
        Vec::from_iter(summary::skipped_lines(report)),
    ]
    .concat()
}

/// A heading, and a line for each bar.
fn panel(breakdown: &Breakdown, all_rows: u64, screen: Screen) -> Vec<String> {
    let bars = at_most(MOST_BARS, breakdown);
    let tallest = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let names =
        Vec::from_iter(bars.iter().map(|(name, _)| excerpt(&printable(name), screen.width / 2)));
    let name_width = names.iter().map(|name| measure_text_width(name)).fold(10, usize::max);
    let digits = grouped(all_rows).len();
    let room = screen.width.saturating_sub(name_width + digits + 10).max(1);
    let line = |(name, &(_, count)): (&String, &(String, u64))| {
        let name = pad_str(name, name_width, Alignment::Left, None);
        let (bar, share) = (screen.bar(count, tallest, room), percent(count, all_rows));
        format!("{name} {bar} {:>digits$} {share:>7}", grouped(count))
    };
    let heading = screen.paint(Style::new().bold(), breakdown.heading);
    [heading].into_iter().chain(names.iter().zip(&bars).map(line)).collect()
}

/// Too many numbers are joined with their neighbours, and of too many names the rarest are lumped.
fn at_most(most: usize, breakdown: &Breakdown) -> Vec<(String, u64)> {
    let mut bars =
        Vec::from_iter(breakdown.present().map(|(name, count)| (name.to_owned(), count)));
    if bars.len() <= most {
        return bars;
    }
    let ends = |name: &str| {
        let (first, last) = name.split_once("..").unwrap_or((name, name));
        first.parse::<u64>().ok().zip(last.parse::<u64>().ok())
    };
    let Some(ranges) = bars.iter().map(|(name, _)| ends(name)).collect::<Option<Vec<_>>>() else {
        bars.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let rest = bars.split_off(most - 1);
        bars.push((format!("{} others", rest.len()), rest.iter().map(|(_, count)| count).sum()));
        return bars;
    };
    let step = bars.len().div_ceil(most);
    let join = |first: usize| {
        let last = (first + step).min(bars.len()) - 1;
        let (least, most) = (ranges[first].0, ranges[last].1);
        let name = if least == most { least.to_string() } else { format!("{least}..{most}") };
        (name, bars[first..=last].iter().map(|(_, count)| count).sum())
    };
    (0..bars.len()).step_by(step).map(join).collect()
}
