//! One JSON report from those of the parts of a run, which ran on several machines.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;

use super::{Report, Timeline, Title, json};
use crate::Solver;

/// What every part has alike. An operation's other figures are counts, and add up.
const SETTINGS: [&str; 5] = ["command", "solver", "isa", "seed", "copies"];

/// The `parts` are in the order of their rows. There is no result if one is not a report.
pub fn merge(parts: &[Value], threads: usize, wall: Duration) -> Option<Value> {
    let mut report = Report::new(Title { command: "", done: "" }, Solver::new(), threads, wall);
    for part in parts {
        report.append(report.parse_json(part)?);
    }
    (report.wall, report.threads, report.timeline) = (wall, threads, Timeline::default());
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
