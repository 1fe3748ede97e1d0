//! A benchmark's results in each format.

use console::Style;

use super::results::{BenchResults, Change, Measurement, Set};
use crate::message::text::{counted, grouped};
use crate::report::html::{Bar, Page, PageSection};
use crate::report::summary::Screen;
use crate::report::table::{FigureTable, markdown_text};
use crate::report::units::{rounded, scaled};
use crate::report::{self, Latencies, Percentiles, chart};

pub fn json(results: &BenchResults) -> String {
    serde_json::to_string_pretty(results).expect("all keys are strings") + "\n"
}

/// The format holds one histogram, which is the first contender's on the first set.
pub fn hgrm(results: &BenchResults) -> String {
    let first = results.measurements().find_map(|measurement| measurement.latencies.as_ref());
    report::hgrm::render(first.unwrap_or(&Latencies::default()))
}

pub fn text(results: &BenchResults, screen: Screen) -> String {
    let mut blocks = vec![screen.wrapped(Style::new(), &conditions(results))];
    for set in &results.sets {
        blocks.push(screen.wrapped(Style::new().bold(), &title(set)));
        blocks.extend(tables(set).iter().map(|table| screen.table(table)));
    }
    blocks.push(
        notes(results).iter().flat_map(|note| screen.wrapped(Style::new().dim(), note)).collect(),
    );
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

pub fn markdown(results: &BenchResults) -> String {
    let mut blocks = vec![markdown_text(&conditions(results)) + "\n"];
    for set in &results.sets {
        blocks.push(format!("### {}\n", markdown_text(&title(set))));
        blocks.extend(tables(set).iter().map(FigureTable::markdown));
    }
    blocks.extend(notes(results).iter().map(|note| markdown_text(note) + "\n"));
    blocks.join("\n")
}

pub fn html(results: &BenchResults) -> String {
    let sections = results.sets.iter().map(section).collect();
    Page {
        title: "Benchmark".into(),
        subtitle: conditions(results),
        sections,
        notes: notes(results),
    }
    .render()
}

fn section(set: &Set) -> PageSection {
    let fastest = set.results.iter().filter_map(|it| it.puzzles_per_second).fold(1e-9, f64::max);
    let name = |it: &Measurement| {
        format!("{}{}", it.name, if it.whole_process { " (whole process)" } else { "" })
    };
    let bar = |(index, it): (usize, &Measurement)| Bar {
        name: name(it),
        label: it.puzzles_per_second.map_or("-".into(), scaled),
        percent: 100.0 * it.puzzles_per_second.unwrap_or(0.0) / fastest,
        colour: chart::colour(index),
    };
    // A contender keeps its place, and so its colour, even if it has no latencies.
    let none = Latencies::default();
    let in_memory = set.results.iter().filter(|it| !it.whole_process);
    let latencies: Vec<_> =
        in_memory.map(|it| (name(it), it.latencies.as_ref().unwrap_or(&none))).collect();
    let runs = |it: &Measurement| {
        (
            name(it),
            it.runs.iter().map(|run| (run.ended_at_seconds, run.puzzles_per_second)).collect(),
        )
    };
    PageSection {
        title: Some(title(set)),
        bars: set.results.iter().enumerate().map(bar).collect(),
        tables: tables(set),
        charts: vec![
            chart::histogram(&latencies),
            chart::percentiles(&latencies),
            chart::throughput(set.results.iter().map(runs).collect()),
        ],
    }
}

fn conditions(results: &BenchResults) -> String {
    let BenchResults { version, cpu, seed, .. } = results;
    format!(
        "ninefold {version} · {cpu} · medians of {} · seed {seed}",
        counted(results.repeats.into(), "run")
    )
}

fn title(set: &Set) -> String {
    format!("{}: {} a run", set.file, counted(set.puzzles as u64, "puzzle"))
}

fn tables(set: &Set) -> Vec<FigureTable> {
    let speeds = |heading, whole_process| {
        let headings = [
            heading,
            "puzzles/s",
            "µs/puzzle",
            "spread",
            "speed-up",
            "scaling",
            "vs baseline",
            "note",
        ];
        let rows = set
            .results
            .iter()
            .filter(|it| it.whole_process == whole_process)
            .map(speed_row)
            .collect();
        FigureTable { rows, ..FigureTable::new(&headings, 1) }
    };
    let headings = [
        "search and latency",
        "no guess",
        "guesses",
        "p50 µs",
        "p90 µs",
        "p99 µs",
        "p99.9 µs",
        "max µs",
    ];
    let search = FigureTable {
        rows: set.results.iter().filter_map(search_row).collect(),
        ..FigureTable::new(&headings, 1)
    };
    let tables = [speeds("in memory", false), search, speeds("whole process", true)];
    tables
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .map(FigureTable::without_empty_columns)
        .collect()
}

fn speed_row(it: &Measurement) -> Vec<String> {
    let change = |Change { speedup, beyond_noise }| match speedup {
        _ if !beyond_noise => "no change".into(),
        1.0.. => format!("{:.0}% faster", 100.0 * (speedup - 1.0)),
        _ => format!("{:.0}% slower", 100.0 * (1.0 - speedup)),
    };
    let note = match it {
        Measurement { fault: Some(_), .. } => "failed",
        Measurement { cut_by_time_limit: true, .. } => "cut short",
        Measurement { answers_checked: false, .. } => "unchecked",
        _ => "",
    };
    let whole = |rate: f64| if rate < 100.0 { rounded(rate) } else { grouped(rate as u64) };
    vec![
        it.name.clone(),
        it.puzzles_per_second.map_or("-".into(), whole),
        it.microseconds_per_puzzle.map_or("-".into(), rounded),
        it.spread.map(|spread| format!("±{:.1}%", 100.0 * spread)).unwrap_or_default(),
        it.speedup
            .map(|ratio| {
                if ratio < 0.01 {
                    format!("1/{}", rounded(1.0 / ratio))
                } else {
                    rounded(ratio) + "×"
                }
            })
            .unwrap_or_default(),
        it.scaling_efficiency.map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default(),
        it.baseline.map(change).unwrap_or_default(),
        note.into(),
    ]
}

fn search_row(it: &Measurement) -> Option<Vec<String>> {
    let Percentiles { p50, p90, p99, p999, max, .. } = it.latency_ns?;
    let search = [
        it.name.clone(),
        format!("{:.1}%", 100.0 * it.share_without_guess?),
        rounded(it.guesses_per_puzzle?),
    ];
    let latencies =
        [p50, p90, p99, p999, max].into_iter().flatten().map(|ns| rounded(ns as f64 / 1e3));
    Some(search.into_iter().chain(latencies).collect())
}

fn notes(results: &BenchResults) -> Vec<String> {
    let any = |test: fn(&Measurement) -> bool| results.measurements().any(test);
    let mut notes = vec![
        "Uniqueness is proved unless a row says `first`. Speed-up is over the first row of its table. Lanes share a core, \
         so their latency is longer than the time a puzzle."
            .to_owned(),
    ];
    if any(|it| it.cut_by_time_limit) {
        let limit = results.time_limit_seconds;
        notes.push(format!("Cut short: the time limit of {limit} s ended its runs, so its figures cover only what it finished. Raise --time-limit, or lower --puzzles."));
    }
    if any(|it| !it.answers_checked && it.puzzles_per_second.is_some()) {
        notes.push("Unchecked: it printed no solution as 81 digits.".into());
    }
    notes.extend(
        results
            .measurements()
            .filter_map(|it| Some(format!("{}: {}.", it.name, it.fault.as_ref()?))),
    );
    notes
}
