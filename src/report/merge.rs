//! One JSON report from those of the parts of a run, which ran on several machines.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use serde_json::Value;

use super::notable::NotableRows;
use super::{Audit, Latencies, Mistake, Problem, Report, RunCounts, Title, json};
use crate::{Solver, Status};

/// What every part has alike. An operation's other figures are counts, and add up.
const SETTINGS: [&str; 5] = ["command", "solver", "isa", "seed", "copies"];

/// The `parts` are in the order of their rows. There is no result if one is not a report.
pub fn merge(parts: &[Value], threads: usize, wall: Duration) -> Option<Value> {
    let mut report = Report::new(Title { command: "", done: "" }, Solver::new(), threads, wall);
    for part in parts {
        report.merge_json(part)?;
    }
    let mut merged = json::document(&report);
    for (key, value) in parts.first()?.as_object()? {
        if SETTINGS.contains(&key.as_str()) {
            merged[key] = value.clone();
        } else if merged.get(key).is_none() {
            merged[key] = sum(&Vec::from_iter(parts.iter().map(|part| &part[key])), value);
        }
    }
    // The blocks of a file all describe it, and all parts have the same notes on the settings.
    merged["input"] = distinct(parts, "/input").into();
    merged["warnings"] = distinct(parts, "/warnings").into();
    merged["notes"] = distinct(parts, "/notes").into();
    if report.findings.audit.is_some() {
        let mut columns = distinct(parts, "/check/answer_columns");
        columns.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        merged["check"]["answer_columns"] = columns.into();
    }
    Some(merged)
}

/// Adds up counts, or objects of them. Anything else is as in the `first` part.
fn sum(values: &[&Value], first: &Value) -> Value {
    if let Some(object) = first.as_object() {
        let of = |key: &str| Vec::from_iter(values.iter().map(|value| &value[key]));
        return object.iter().map(|(key, first)| (key, sum(&of(key), first))).collect();
    }
    let total: Option<u64> = values.iter().map(|value| value.as_u64()).sum();
    total.map_or_else(|| first.clone(), Value::from)
}

/// The items of each part's list at `pointer`, without repeats.
fn distinct(parts: &[Value], pointer: &str) -> Vec<Value> {
    let items = parts.iter().filter_map(|part| part.pointer(pointer)?.as_array()).flatten();
    let mut seen = HashSet::new();
    items.filter(|&item| seen.insert(item)).cloned().collect()
}

impl Report {
    /// Adds a part's counts, times and scores.
    pub(super) fn merge_json(&mut self, part: &Value) -> Option<()> {
        self.counts.merge(&counts(part)?);
        let cpu = &mut self.cpu;
        for (stage, time) in [
            ("reader", &mut cpu.reader),
            ("workers", &mut cpu.workers),
            ("writer", &mut cpu.writer),
        ] {
            *time += Duration::try_from_secs_f64(part["cpu_seconds"][stage].as_f64()?).ok()?;
        }
        if let Some(check) = part.get("check") {
            let (found, total) = (audit(check)?, self.findings.audit.get_or_insert_default());
            total.by.clone_from(&found.by);
            total.merge(found);
        }
        Some(())
    }
}

fn counts(part: &Value) -> Option<RunCounts> {
    let count = |key: &str| part[key].as_u64();
    let percentiles = serde_json::from_value(part["latency_ns"].clone()).ok()?;
    Some(RunCounts {
        rows: count("puzzles")?,
        statuses: Status::ALL.map(|status| part["statuses"][status.name()].as_u64().unwrap_or(0)),
        skipped_lines: count("skipped_lines")?,
        rows_with_extra_fields: count("rows_with_extra_fields")?,
        losses: count("losses")?,
        input_bytes: count("input_bytes")?,
        rows_written: count("rows_written")?,
        escaped_cells: count("escaped_cells")?,
        guesses: count("guesses")?,
        without_guess: count("puzzles_without_guess")?,
        latencies: Latencies::decode(part["histogram"].as_str()?, &percentiles)?,
        notable: NotableRows {
            hardest: serde_json::from_value(part["hardest"].clone()).ok()?,
            slowest: serde_json::from_value(part["slowest"].clone()).ok()?,
            ..NotableRows::default()
        },
    })
}

fn audit(check: &Value) -> Option<Audit> {
    Some(Audit {
        problems: Problem::ALL.map(|it| check["problems"][it.name()].as_u64().unwrap_or(0)),
        mistakes: Mistake::ALL.map(|it| check["mistakes"][it.name()].as_u64().unwrap_or(0)),
        has_answers: check["has_answers"].as_bool()?,
        total: serde_json::from_value(check["score"].clone()).ok()?,
        by: check["by"].as_str().map(String::from),
        groups: serde_json::from_value::<BTreeMap<_, _>>(check["groups"].clone()).ok()?,
    })
}
