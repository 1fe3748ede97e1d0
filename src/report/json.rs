//! The JSON report. Programs read it, so keys may be added but never changed.

use serde_json::{Map, Value, json};

use super::{Audit, Mistake, Problem, Report};
use crate::Status;

const SCHEMA: u32 = 1;

impl Report {
    /// Every figure, as the command's JSON report has them.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", document(self))
    }
}

pub fn document(report: &Report) -> Value {
    let Report { counts, cpu, .. } = report;
    let timeline = report.timeline.points().iter();
    let mut document = json!({
        "schema": SCHEMA,
        "version": env!("CARGO_PKG_VERSION"),
        "command": report.title.command,
        "solver": report.solver.chosen_algorithm().name(),
        "isa": report.solver.chosen_isa().name(),
        "threads": report.threads,
        "input": Vec::from_iter(report.inputs.iter().map(|input| {
            let mut described = json!(input);
            described["description"] = input.to_string().into();
            described
        })),
        "puzzles": counts.rows,
        "statuses": by_name(Status::ALL.map(Status::name), counts.statuses),
        "skipped_lines": counts.skipped_lines,
        "rows_with_extra_fields": counts.rows_with_extra_fields,
        "losses": counts.losses,
        "rows_written": counts.rows_written,
        "escaped_cells": counts.escaped_cells,
        "input_bytes": counts.input_bytes,
        "warnings": report.warnings,
        "notes": report.notes,
        "guesses": counts.guesses,
        "puzzles_without_guess": counts.without_guess,
        "wall_seconds": report.wall.as_secs_f64(),
        "puzzles_per_second": report.per_second(counts.rows),
        "megabytes_per_second": report.per_second(counts.input_bytes) / 1e6,
        "cpu_seconds": {
            "reader": cpu.reader.as_secs_f64(),
            "workers": cpu.workers.as_secs_f64(),
            "writer": cpu.writer.as_secs_f64(),
        },
        "cpu_ns_per_puzzle": report.cpu_ns_per_puzzle(),
        "puzzles_in_flight": report.puzzles_in_flight(),
        "latency_ns": counts.latencies.percentiles(),
        "hardest": counts.notable.hardest,
        "slowest": counts.notable.slowest,
        "first_invalid": counts.notable.invalid,
        "first_multiple": counts.notable.first_multiple,
        "histogram": counts.latencies.encoded(),
        "timeline": Vec::from_iter(timeline.map(|(time, rows)| {
            json!({ "seconds": time.as_secs_f64(), "puzzles": rows })
        })),
    });
    for &(key, figure) in &report.findings.figures {
        document[key] = figure.into();
    }
    for breakdown in &report.findings.breakdowns {
        document[breakdown.key] = breakdown.counts.iter().cloned().collect();
    }
    if let Some(seed) = report.findings.seed {
        document["seed"] = seed.into();
    }
    if let Some(found) = &report.findings.audit {
        document["check"] = audit(found, report);
    }
    document
}

fn audit(audit: &Audit, report: &Report) -> Value {
    let groups = audit.sorted_groups().into_iter().map(|(name, score)| (name.into(), json!(score)));
    json!({
        "problems": by_name(Problem::ALL.map(Problem::name), audit.problems),
        "mistakes": by_name(Mistake::ALL.map(Mistake::name), audit.mistakes),
        "non_unique": report.count(Status::Multiple),
        "has_answers": audit.has_answers,
        "answer_columns": report.answer_columns(),
        "score": audit.total,
        "by": audit.by,
        "groups": Map::from_iter(groups),
    })
}

fn by_name<const N: usize>(names: [&str; N], counts: [u64; N]) -> Map<String, Value> {
    names.into_iter().zip(counts).map(|(name, count)| (name.into(), count.into())).collect()
}
