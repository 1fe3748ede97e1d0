//! A benchmark's results as a page. No chart mixes times in memory with those of whole processes.

use super::render::{commands, conditions, faults, notes, ratio, tables, title, warnings};
use super::results::{BenchResults, Measurement, Set};
use crate::report::page::{Bar, BarGroup, Page, PageSection};
use crate::report::units::scaled;
use crate::report::{Latencies, chart};

pub fn html(results: &BenchResults) -> String {
    let mut sections = vec![overview(results)];
    sections.extend(results.sets.iter().map(section));
    let (title, subtitle) = ("Benchmark".into(), conditions(results));
    Page { title, subtitle, sections, notes: [notes(results), warnings(results)].concat() }.render()
}

/// One chart of all sets. Whoever enters a peer wants to see that race first.
fn overview(results: &BenchResults) -> PageSection {
    let has_peers = results.measurements().any(|it| it.whole_process);
    let how = if has_peers { "as whole processes" } else { "in memory" };
    let group = |set: &Set| bars(set.file.clone(), set.timed_as(has_peers).collect());
    PageSection {
        title: Some(format!("Puzzles a second, {how}")),
        caption: Some(
            "Longer is faster. Each set is scaled to its fastest row, and ratios are to its first.",
        ),
        bars: results.sets.iter().map(group).collect(),
        listings: commands(results),
        ..PageSection::default()
    }
}

fn bars(title: String, rows: Vec<&Measurement>) -> BarGroup {
    let fastest = rows
        .iter()
        .filter(|it| sets_the_scale(it))
        .filter_map(|it| it.puzzles_per_second)
        .fold(1e-9, f64::max);
    let bar = |(index, it): (usize, &&Measurement)| Bar {
        name: it.name.clone(),
        label: it.puzzles_per_second.map_or("-".into(), scaled),
        remark: match (it.speedup.map(ratio), it.note()) {
            (Some(ratio), "") => ratio,
            (Some(ratio), note) => format!("{ratio} · {note}"),
            (None, note) => note.into(),
        },
        percent: it.puzzles_per_second.map(|rate| (100.0 * rate / fastest).min(100.0)),
        colour: chart::colour(index),
    };
    BarGroup { title, bars: rows.iter().enumerate().map(bar).collect() }
}

/// A peer that prints no solutions may have done nothing, so it must not set a chart's scale.
fn sets_the_scale(row: &Measurement) -> bool {
    row.answers_checked && row.fault.is_none()
}

fn section(set: &Set) -> PageSection {
    // A contender keeps its place, and so its colour, even if it has no latencies.
    let none = Latencies::default();
    let latencies: Vec<_> = set
        .timed_as(false)
        .map(|it| (it.name.clone(), it.latencies.as_ref().unwrap_or(&none)))
        .collect();
    let line = |it: &Measurement| {
        let runs = it.runs.iter().filter(|_| sets_the_scale(it));
        let points = runs.map(|run| (run.ended_at_seconds, run.puzzles_per_second));
        (it.name.clone(), points.collect())
    };
    let mut section = PageSection {
        title: Some(title(set)),
        tables: tables(set),
        listings: faults(set),
        ..PageSection::default()
    };
    let (in_memory, processes) = (set.timed_as(false), Vec::from_iter(set.timed_as(true)));
    if !processes.is_empty() {
        if latencies.len() > 1 {
            section
                .bars
                .push(bars("Puzzles a second, in memory".into(), set.timed_as(false).collect()));
        }
        let lines = processes.into_iter().map(line).collect();
        section.charts.push(chart::throughput("Each run as a whole process", lines));
    }
    section.charts.extend([
        chart::throughput("Each run in memory", in_memory.map(line).collect()),
        chart::histogram(&latencies),
        chart::percentiles(&latencies),
    ]);
    section
}
