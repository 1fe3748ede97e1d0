//! The summary on standard error. Its sentences and tables serve the HTML page too.

use console::Style;

use super::notable::{Invalid, Place};
use super::screen::Screen;
use super::table::FigureTable;
use super::units::{percent, round_time, rounded, scaled, time, time_unit};
use super::{Audit, Breakdown, Problem, Report, scores};
use crate::message::input_summary::InputSummary;
use crate::message::text::{counted, grouped, listing};
use crate::message::{Setting, Wording};
use crate::{Algorithm, Status};

const RANKED_SHOWN: usize = 3;
/// Up to so many puzzles, speed and latencies tell only of the start-up.
const FEW_PUZZLES: u64 = 20;

/// The blocks of lines for any run but a profile.
pub fn blocks(report: &Report, screen: Screen, wording: Wording) -> Vec<Vec<String>> {
    let is_timed = matches!(report.title.command, "solve" | "count" | "rate")
        && report.counts.rows > FEW_PUZZLES;
    let mut blocks =
        if is_timed { with_latencies(report, screen) } else { result_alone(report, screen) };
    let mut notes = notes(report, wording);
    notes.extend(timing_note(report, wording).filter(|_| is_timed));
    let notes = screen.sentences(Style::new().dim(), &notes);
    match &mut blocks[..] {
        [only] => only.extend(notes),
        _ => blocks.push(notes),
    }
    blocks
}

/// One line, and any scores or parts. The speed of such a run is in its report.
fn result_alone(report: &Report, screen: Screen) -> Vec<Vec<String>> {
    let flaws = screen.sentences(Style::new(), &flaws(report));
    if report.findings.audit.is_some() {
        let mut blocks = vec![screen.wrapped(Style::new().bold(), &headline(report))];
        blocks.extend(tables(report).iter().map(|table| screen.table(table)).chain([flaws]));
        return blocks;
    }
    let statuses = Status::ALL.map(|status| (status.name(), report.count(status)));
    let breakdowns = report.findings.breakdowns.iter().take(1).flat_map(Breakdown::present);
    let counts = breakdowns.chain(statuses).filter(|&(_, count)| count > 0);
    let mut parts = vec![headline(report)];
    parts.extend(counts.map(|(name, count)| format!("{} {name}", grouped(count))));
    parts.extend(figures(report).map(|(name, figure)| format!("{name}: {figure}")));
    vec![[screen.wrapped(Style::new().bold(), &parts.join(" · ")), flaws].concat()]
}

fn with_latencies(report: &Report, screen: Screen) -> Vec<Vec<String>> {
    let top = [
        screen.wrapped(Style::new().bold(), &headline(report)),
        screen.wrapped(Style::new(), &speed(report)),
    ];
    let mut blocks = vec![top.concat()];
    blocks.extend(tables(report).iter().map(|table| screen.table(table)));
    blocks.push(screen.sentences(Style::new(), &flaws(report)));
    if let Some(latency) = latency_table(report) {
        blocks.extend([screen.table(&latency), histogram(report, screen)]);
    }
    blocks.extend(rankings(report, RANKED_SHOWN).iter().map(|table| screen.table(table)));
    blocks
}

/// What the command has found, in one sentence.
pub fn headline(report: &Report) -> String {
    let (puzzles, time) =
        (counted(report.counts.rows, "puzzle"), time(report.wall.as_nanos() as f64));
    let figure = |key| report.findings.figures.iter().find(|it| it.0 == key).map_or(0, |it| it.1);
    let done = format!("{} {puzzles} in {time}", report.title.done);
    match (report.title.command, &report.findings.audit) {
        _ if report.interrupted => format!("Interrupted after {puzzles} in {time}"),
        ("select" | "dedupe", _) => {
            format!("Kept {} of {puzzles} in {time}", grouped(figure("kept")))
        }
        ("count", _) => {
            format!("Counted {} of {puzzles} in {time}", counted(figure("solutions"), "solution"))
        }
        ("augment", _) => {
            format!("Made {} from {puzzles} in {time}", counted(report.counts.rows_written, "row"))
        }
        (_, Some(Audit { total, .. })) if total.boards > 0 => {
            format!(
                "{done}: {} of {} right",
                grouped(total.boards_right),
                counted(total.boards, "answer")
            )
        }
        (_, Some(Audit { total, .. })) => {
            format!("{done}: {} with a problem", grouped(total.rows_with_problems))
        }
        _ => done,
    }
}

pub fn speed(report: &Report) -> String {
    let Report { counts, solver, .. } = report;
    let mut parts = vec![format!("{} puzzles/s", scaled(report.per_second(counts.rows)))];
    if counts.input_bytes > 0 {
        parts.push(format!("{} MB/s", rounded(report.per_second(counts.input_bytes) / 1e6)));
    }
    if counts.latencies.count() > 0 {
        parts.extend([
            format!("solver {}", solver.chosen_algorithm()),
            solver.chosen_isa().to_string(),
        ]);
    }
    parts.push(counted(report.threads as u64, "thread"));
    parts.join(" · ")
}

/// The tables of what was found.
pub fn tables(report: &Report) -> Vec<FigureTable> {
    let shares = |heading, counts: &mut dyn Iterator<Item = (&str, u64)>| {
        let row = |(name, count): (&str, u64)| {
            vec![name.into(), grouped(count), percent(count, report.counts.rows)]
        };
        let rows = counts.filter(|&(_, count)| count > 0).map(row).collect();
        FigureTable { rows, ..FigureTable::new(&[heading, "rows", "share"], 1) }
    };
    let mut tables = match &report.findings.audit {
        None => vec![shares(
            "status",
            &mut Status::ALL.map(Status::name).into_iter().zip(report.counts.statuses),
        )],
        Some(audit) => {
            let sound = ("none", audit.total.rows - audit.total.rows_with_problems);
            let problems = Problem::ALL.map(Problem::name).into_iter().zip(audit.problems);
            // A missing or wrong answer is a row's problem, which would hide its puzzle's.
            let non_unique =
                audit.has_answers.then(|| ("not unique", report.count(Status::Multiple)));
            vec![
                shares("problem", &mut [sound].into_iter().chain(problems)),
                shares("puzzles", &mut non_unique.into_iter()),
                scores::totals(audit),
                scores::mistakes(audit),
                scores::groups(audit),
            ]
        }
    };
    let breakdowns = report.findings.breakdowns.iter();
    tables.splice(..0, breakdowns.map(|it| shares(it.heading, &mut it.present())));
    let (headings, row): (Vec<_>, Vec<_>) = figures(report).unzip();
    if !row.is_empty() {
        tables.push(FigureTable { headings, rows: vec![row], words: 0 });
    }
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// The command's own figures that the headline leaves out, each with its name.
fn figures(report: &Report) -> impl Iterator<Item = (String, String)> {
    let is_news = |&&(key, count): &&(&str, u64)| count > 0 && !matches!(key, "kept" | "solutions");
    let counts =
        report.findings.figures.iter().filter(is_news).map(|&(key, it)| (key, grouped(it)));
    let seed = report.findings.seed.map(|seed| ("seed", seed.to_string()));
    counts.chain(seed).map(|(key, figure)| (key.replace('_', " "), figure))
}

pub fn latency_table(report: &Report) -> Option<FigureTable> {
    let found = report.counts.latencies.percentiles();
    let exact = |nanoseconds: Option<u64>| nanoseconds.map(|nanoseconds| nanoseconds as f64);
    let (unit, length) = time_unit(exact(found.p50)?);
    let times = [exact(found.min), found.mean]
        .into_iter()
        .chain([found.p50, found.p90, found.p99, found.p999, found.max].map(exact));
    let row = [unit.into()].into_iter().chain(times.flatten().map(|time| rounded(time / length)));
    let headings = ["latency", "min", "mean", "p50", "p90", "p99", "p99.9", "max"];
    Some(FigureTable { rows: vec![row.collect()], ..FigureTable::new(&headings, 1) })
}

/// The tables of the hardest and the slowest rows, where there are any.
pub fn rankings(report: &Report, shown: usize) -> Vec<FigureTable> {
    let row = |place: &Place, figure: String| {
        // The end of a long path says more than its start.
        let name = place.file.rsplit(std::path::is_separator).next().unwrap_or_default();
        let file = if place.file.chars().count() > 30 { name } else { &place.file };
        vec![file.into(), grouped(place.line), figure]
    };
    let notable = &report.counts.notable;
    let mut hardest = FigureTable::new(&["hardest", "line", "guesses"], 1);
    for hard in notable.hardest.iter().take(shown).filter(|_| !report.findings.times_human_steps) {
        hardest.rows.push(row(&hard.place, grouped(hard.guesses)));
    }
    let mut slowest = FigureTable::new(&["slowest", "line", "latency"], 1);
    for slow in notable.slowest.iter().take(shown) {
        slowest.rows.push(row(&slow.place, time(slow.latency_ns as f64)));
    }
    [hardest, slowest].into_iter().filter(|table| !table.rows.is_empty()).collect()
}

/// Names the first puzzles whose clues clash, and the first with several solutions.
pub fn flaws(report: &Report) -> Vec<String> {
    let notable = &report.counts.notable;
    let at = |place: &Place| format!("{}:{}", place.file, place.line);
    let mut lines = Vec::new();
    for Invalid { place, clash } in &notable.invalid {
        lines.push(format!("{} is invalid: {clash}.", at(place)));
    }
    if let more @ 1.. = report.count(Status::Invalid) - notable.invalid.len() as u64 {
        lines.push(format!("The column `error` has these clashes, and {} more.", grouped(more)));
    }
    if let Some(first) = &notable.first_multiple {
        lines.push(match report.count(Status::Multiple) - 1 {
            0 => format!("{} has several solutions.", at(first)),
            more => {
                format!(
                    "{} and {} have several solutions.",
                    at(first),
                    counted(more, "later puzzle")
                )
            }
        });
    }
    lines
}

fn histogram(report: &Report, screen: Screen) -> Vec<String> {
    let bins = report.counts.latencies.bins(&[10, 20, 50]);
    let tallest = bins.iter().map(|bin| bin.1).max().unwrap_or(1);
    let digits = grouped(tallest).len();
    let room = screen.width.saturating_sub(digits + 14).clamp(1, 48);
    let line = |(range, count): (std::ops::Range<u64>, u64)| {
        let bar = screen.bar(count, tallest, room);
        format!("  < {:>6} {bar} {:>digits$}", round_time(range.end as f64), grouped(count))
    };
    bins.into_iter().map(line).collect()
}

/// A line for each input, or for those in a row that were read alike, and then the run's notes.
pub fn how_inputs_were_read(report: &Report) -> Vec<String> {
    let alike = report.inputs.chunk_by(|a, b| a.to_string() == b.to_string());
    let line = |inputs: &[InputSummary]| match inputs.len() as u64 - 1 {
        0 => format!("Read {} as {}.", inputs[0].file, inputs[0]),
        more => {
            format!("Read {} and {} as {}.", inputs[0].file, counted(more, "more file"), inputs[0])
        }
    };
    alike.map(line).chain(report.notes.iter().map(|note| format!("Note: {note}."))).collect()
}

/// What `check` scored, for each input where it had a choice.
pub fn answer_choices(report: &Report) -> Vec<String> {
    let choice = |input: &InputSummary| match &input.answer_column {
        Some(column) => format!("{}: scored the answers in `{column}`", input.file),
        None => format!("{}: found no answers, and checked the puzzles alone", input.file),
    };
    let is_check = report.findings.audit.is_some();
    report.inputs.iter().filter(|input| is_check && input.had_answer_choice).map(choice).collect()
}

pub fn skipped_lines(report: &Report) -> Option<String> {
    let lines = report.counts.skipped_lines;
    (lines > 0).then(|| format!("Skipped {} with no record.", counted(lines, "line")))
}

/// What a reader needs in order not to misread the latencies.
pub fn timing_note(report: &Report, wording: Wording) -> Option<String> {
    let (cpu, in_flight) = (time(report.cpu_ns_per_puzzle()), rounded(report.puzzles_in_flight()));
    let mut note =
        format!("CPU time was {cpu} a puzzle, with {in_flight} puzzles in flight on average.");
    let has_lanes = matches!(report.solver.chosen_algorithm(), Algorithm::Auto | Algorithm::Lanes);
    // Variants are solved one by one, and so have no more than a puzzle in flight on each thread.
    if has_lanes
        && !report.findings.times_human_steps
        && report.puzzles_in_flight() > report.threads as f64
    {
        let single = wording(Setting::Solver, Some("single"));
        note += &format!(
            " Lanes share a core, so a latency is longer than that; {single} times each puzzle alone."
        );
    }
    (report.counts.latencies.count() > 0).then_some(note)
}

/// What a reader needs in order not to misread the figures.
pub fn notes(report: &Report, wording: Wording) -> Vec<String> {
    let counts = &report.counts;
    let mut notes = how_inputs_were_read(report);
    if let Some(audit) = &report.findings.audit {
        let (columns, rule) = (
            report.answer_columns(),
            "Boards count where the puzzle has a solution, and cells where it has only one.",
        );
        notes.push(match audit.has_answers {
            true if columns.is_empty() => rule.into(),
            true => format!("The answers are from {}. {rule}", listing(columns)),
            false => "There is no answer column, so the puzzles alone were checked.".into(),
        });
    }
    notes.extend(skipped_lines(report));
    if counts.escaped_cells > 0 {
        let cells = counted(counts.escaped_cells, "cell");
        let verbatim = wording(Setting::Verbatim, None);
        notes.push(format!(
            "Escaped {cells} that a spreadsheet would run as a formula; {verbatim} turns that off."
        ));
    }
    notes
}
