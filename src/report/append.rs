//! One report for runs that followed each other, of which some may be known only by their JSON.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::notable::NotableRows;
use super::{Audit, Breakdown, CpuTimes, Findings, Latencies, Mistake, Problem, Report, RunCounts};
use crate::Status;

impl Report {
    /// Adds the run that came next.
    pub(crate) fn append(&mut self, later: Self) {
        self.counts.notable.forget_tasks();
        self.counts.merge(&later.counts);
        self.inputs.extend(later.inputs);
        self.findings.merge(later.findings);
        (self.wall, self.threads) = (self.wall + later.wall, later.threads);
        self.cpu.reader += later.cpu.reader;
        self.cpu.workers += later.cpu.workers;
        self.cpu.writer += later.cpu.writer;
        self.timeline.add(self.wall, self.counts.rows);
        self.warnings.extend(later.warnings);
        for note in later.notes {
            if self.notes.len() < crate::rows::MOST_NOTES && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        self.interrupted |= later.interrupted;
    }

    /// The report in `json`, which must be that of the same operation as this one.
    pub(crate) fn parse_json(&self, json: &Value) -> Option<Self> {
        let seconds = |value: &Value| Duration::try_from_secs_f64(value.as_f64()?).ok();
        let [reader, workers, writer] =
            ["reader", "workers", "writer"].map(|it| seconds(&json["cpu_seconds"][it]));
        Some(Self {
            counts: counts(json)?,
            inputs: read(&json["input"])?,
            findings: self.findings.parse_json(json)?,
            cpu: CpuTimes { reader: reader?, workers: workers?, writer: writer? },
            warnings: read(&json["warnings"])?,
            notes: read(&json["notes"])?,
            ..Self::new(self.title, self.solver, self.threads, seconds(&json["wall_seconds"])?)
        })
    }
}

impl Findings {
    /// Adds those of the same operation on other rows.
    pub(crate) fn merge(&mut self, other: Self) {
        for ((key, figure), (_, more)) in self.figures.iter_mut().zip(other.figures) {
            // The number of copies is a setting, and no count.
            *figure += if *key == "copies" { 0 } else { more };
        }
        for (Breakdown { counts, .. }, other) in self.breakdowns.iter_mut().zip(other.breakdowns) {
            for (name, more) in other.counts.into_iter().filter(|&(_, more)| more > 0) {
                match counts.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, count)) => *count += more,
                    None => counts.push((name, more)),
                }
            }
        }
        if let Some(more) = other.audit {
            self.audit
                .get_or_insert_with(|| Audit { by: more.by.clone(), ..Audit::default() })
                .merge(more);
        }
    }

    fn parse_json(&self, json: &Value) -> Option<Self> {
        let mut findings = self.clone();
        for (key, figure) in &mut findings.figures {
            *figure = json[*key].as_u64()?;
        }
        for Breakdown { key, counts, .. } in &mut findings.breakdowns {
            let count =
                |(name, count): (&String, &Value)| Some((name.clone().into(), count.as_u64()?));
            *counts = json[*key].as_object()?.iter().map(count).collect::<Option<_>>()?;
        }
        findings.audit = json.get("check").map_or(Some(None), |check| audit(check).map(Some))?;
        Some(findings)
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn counts(part: &Value) -> Option<RunCounts> {
    let count = |key: &str| part[key].as_u64();
    let percentiles = read(&part["latency_ns"])?;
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
            hardest: read(&part["hardest"])?,
            slowest: read(&part["slowest"])?,
            invalid: read(&part["first_invalid"])?,
            first_multiple: read(&part["first_multiple"])?,
        },
    })
}

fn audit(check: &Value) -> Option<Audit> {
    Some(Audit {
        problems: Problem::ALL.map(|it| check["problems"][it.name()].as_u64().unwrap_or(0)),
        mistakes: Mistake::ALL.map(|it| check["mistakes"][it.name()].as_u64().unwrap_or(0)),
        has_answers: check["has_answers"].as_bool()?,
        total: read(&check["score"])?,
        by: check["by"].as_str().map(String::from),
        groups: read(&check["groups"])?,
    })
}
