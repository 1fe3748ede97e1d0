//! One self-contained page, without scripts.

use super::chart;
use super::page::{Page, PageSection};
use super::{Report, profile, scores, summary};
use crate::message::Wording;

pub fn render(report: &Report, wording: Wording) -> String {
    if report.findings.is_profile {
        return profile::page(report).render();
    }
    let mut section = PageSection { tables: summary::tables(report), ..PageSection::default() };
    section.bars.extend(report.findings.audit.iter().flat_map(scores::bars));
    if let Some(latency) = summary::latency_table(report) {
        let series = [(String::new(), &report.counts.latencies)];
        section.tables.push(latency);
        section.tables.extend(summary::rankings(report, 5));
        section.charts.extend([chart::histogram(&series), chart::percentiles(&series)]);
    }
    if report.counts.rows > 0 {
        let series = vec![(String::new(), report.timeline.rates())];
        section.charts.push(chart::throughput("Throughput over time", series));
    }
    let (title, subtitle) = (summary::headline(report), summary::speed(report));
    let notes = [
        summary::flaws(report),
        summary::notes(report, wording),
        Vec::from_iter(summary::timing_note(report, wording)),
    ]
    .concat();
    Page { title, subtitle, sections: vec![section], notes }.render()
}
