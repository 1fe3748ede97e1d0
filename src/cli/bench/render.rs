//! A benchmark's results as text, Markdown and data. Its sentences and tables serve the page too.

use console::Style;

use super::results::{BenchResults, Change, MOSTLY_STARTUP, Measurement, SAMPLED, Set};
use super::trial::FaultKind;
use crate::message::text::{counted, grouped, printable};
use crate::report::page::Listing;
use crate::report::screen::Screen;
use crate::report::table::{FigureTable, markdown_text};
use crate::report::units::{rounded, time};
use crate::report::{self, Latencies, Percentiles};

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
        for Listing { caption, lines } in faults(set) {
            // Boards stay whole, to be copied.
            let lines = lines.iter().map(|line| format!("  {line}"));
            blocks.push(
                screen.wrapped(Style::new().red(), &caption).into_iter().chain(lines).collect(),
            );
        }
    }
    blocks.push(screen.sentences(Style::new().dim(), &notes(results)));
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

pub fn markdown(results: &BenchResults) -> String {
    let mut blocks = vec![markdown_text(&conditions(results)) + "\n"];
    for set in &results.sets {
        blocks.push(format!("### {}\n", markdown_text(&title(set))));
        blocks.extend(tables(set).iter().map(FigureTable::markdown));
        blocks.extend(faults(set).iter().map(markdown_listing));
    }
    blocks.extend(commands(results).iter().map(markdown_listing));
    blocks.extend(
        [notes(results), warnings(results)].concat().iter().map(|note| markdown_text(note) + "\n"),
    );
    blocks.join("\n")
}

fn markdown_listing(Listing { caption, lines }: &Listing) -> String {
    let code: String = lines.iter().map(|line| format!("    {}\n", printable(line))).collect();
    format!("{}\n\n{code}", markdown_text(caption)).trim_end().to_owned() + "\n"
}

pub fn conditions(results: &BenchResults) -> String {
    let BenchResults { version, cpu, seed, .. } = results;
    let build = if results.debug_build == Some(true) { ", a slow debug build" } else { "" };
    format!(
        "ninefold {version}{build} · {cpu} · medians of {} · seed {seed}",
        counted(results.repeats.into(), "run")
    )
}

pub fn title(set: &Set) -> String {
    format!("{}: {} a run in memory", set.file, counted(set.puzzles as u64, "puzzle"))
}

pub fn tables(set: &Set) -> Vec<FigureTable> {
    let speeds = |heading, whole_process| {
        let headings = [
            heading,
            "puzzles/s",
            "µs/puzzle",
            "spread",
            "speed-up",
            "scaling",
            "puzzles/run",
            "start-up",
            "vs baseline",
            "note",
        ];
        let rows = set.timed_as(whole_process).map(speed_row).collect();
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
        _ if it.spread.is_none() && !beyond_noise => "unknown".into(),
        _ if !beyond_noise => "no change".into(),
        1.0.. => format!("{:.0}% faster", 100.0 * (speedup - 1.0)),
        _ => format!("{:.0}% slower", 100.0 * (1.0 - speedup)),
    };
    let whole = |rate: f64| if rate < 100.0 { rounded(rate) } else { grouped(rate as u64) };
    vec![
        it.name.clone(),
        it.puzzles_per_second.map_or("-".into(), whole),
        it.microseconds_per_puzzle.map_or("-".into(), rounded),
        it.spread.map(|spread| format!("±{:.1}%", 100.0 * spread)).unwrap_or_default(),
        it.speedup.map(ratio).unwrap_or_default(),
        it.scaling_efficiency.map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default(),
        if it.whole_process { grouped(it.puzzles as u64) } else { String::new() },
        it.startup_seconds.map(|seconds| time(seconds * 1e9)).unwrap_or_default(),
        it.baseline.map(change).unwrap_or_default(),
        it.note().into(),
    ]
}

pub fn ratio(ratio: f64) -> String {
    if ratio < 0.01 { format!("1/{}", rounded(1.0 / ratio)) } else { rounded(ratio) + "×" }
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

pub fn notes(results: &BenchResults) -> Vec<String> {
    let any = |test: fn(&Measurement) -> bool| results.measurements().any(test);
    let mut notes = vec![
        "Uniqueness is proved unless a row says `first`. Speed-up is over the first checked row of its table. Lanes share a core, \
         so their latency is longer than the time a puzzle."
            .to_owned(),
    ];
    if any(|it| it.cut_by_time_limit && it.whole_process && it.puzzles_per_second.is_none()) {
        let limit = results.time_limit_seconds;
        notes.push(format!("Cut short with no figure: it did not finish one puzzle in {limit} s. Check that it ends when its input does."));
    }
    if any(|it| it.cut_by_time_limit && !(it.whole_process && it.puzzles_per_second.is_none())) {
        let limit = results.time_limit_seconds;
        notes.push(format!("Cut short: the time limit of {limit} s ended its runs, so its figures cover only what it finished. Raise --time-limit, or lower --puzzles."));
    }
    if any(|it| !it.answers_checked && it.puzzles_per_second.is_some()) {
        notes.push("Unchecked: it printed nothing that could be read as a full board.".into());
    }
    if any(|it| it.whole_process) {
        notes.push("Each process gets as many puzzles a run as suit it, and its start-up is left out of its speed.".into());
    }
    if any(|it| it.note() == MOSTLY_STARTUP) {
        notes.push("Mostly start-up: its runs were too short to tell its speed, which is at least this. Raise --puzzles or --time-limit.".into());
    }
    if any(|it| it.note() == SAMPLED) {
        notes.push("Sampled: it had no time for the whole file, so each run got other puzzles from all over it.".into());
    }
    notes
}

/// For a report, which has no standard error beside it.
pub fn warnings(results: &BenchResults) -> Vec<String> {
    results.warnings.iter().map(|warning| format!("Warning: {warning}.")).collect()
}

/// What each peer did wrong, with the boards that show it.
pub fn faults(set: &Set) -> Vec<Listing> {
    let listing = |it: &Measurement| {
        let name = &it.name;
        let mut lines = Vec::from_iter(it.fault_puzzle.iter().map(|it| format!("puzzle  {it}")));
        let caption = match it.fault.as_ref()? {
            FaultKind::Wrong(board) => {
                lines.push(format!("answer  {board}"));
                let rule = it.broken_rule.as_deref().unwrap_or_default();
                format!("{name}: it printed a wrong solution, in which {rule}.")
            }
            FaultKind::Missing(count) => format!(
                "{name}: {} of the solutions are missing from its output, for {}. The first is for:",
                grouped(*count as u64),
                counted(it.puzzles as u64, "puzzle"),
            ),
            FaultKind::Failed(cause) => format!("{name}: it failed with {cause}."),
        };
        Some(Listing { caption, lines })
    };
    set.results.iter().filter_map(listing).collect()
}

/// What each process was started with, which is the same for every set.
pub fn commands(results: &BenchResults) -> Vec<Listing> {
    let listing = |it: &Measurement| {
        Some(Listing {
            caption: format!("{} was run as:", it.name),
            lines: vec![it.command.clone()?],
        })
    };
    results.sets.iter().take(1).flat_map(|set| &set.results).filter_map(listing).collect()
}
