//! Charts as SVG. They hold numbers only: names go in the page round them, which escapes them.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use serde::Serialize;

use super::Latencies;
use super::units::{round_time, scaled};

const SIZE: (u32, u32) = (880, 300);
const INK: RGBColor = RGBColor(110, 118, 129);

/// Paul Tol's bright and vibrant colours, which colour-blind readers can tell apart.
const COLOURS: [u32; 8] =
    [0x4477aa, 0xee6677, 0x228833, 0xccbb44, 0x66ccee, 0xaa3377, 0xee7733, 0x999999];

#[derive(Serialize)]
pub struct Chart {
    title: &'static str,
    svg: String,
    /// Each series' name and colour, if there are several.
    legend: Vec<(String, String)>,
}

type Points = Vec<(f64, f64)>;

struct Axis {
    range: Range<f64>,
    title: &'static str,
    label: fn(f64) -> String,
    /// The values are logarithms, so only whole ones get a mark.
    is_log: bool,
}

impl Axis {
    fn linear(
        title: &'static str,
        values: impl Iterator<Item = f64>,
        label: fn(f64) -> String,
    ) -> Self {
        Self { range: 0.0..1.05 * values.fold(1e-9, f64::max), title, label, is_log: false }
    }

    fn log(
        title: &'static str,
        values: impl Iterator<Item = f64>,
        label: fn(f64) -> String,
    ) -> Self {
        let (low, high) =
            values.fold((f64::MAX, 0.0_f64), |(low, high), v| (low.min(v), high.max(v)));
        let low = low.min(high).floor();
        Self { range: low..high.ceil().max(low + 1.0), title, label, is_log: true }
    }

    fn latency(values: impl Iterator<Item = f64>) -> Self {
        Self::log("latency", values, |log| round_time(10_f64.powf(log).round()))
    }

    fn marks(&self) -> usize {
        if self.is_log { (self.range.end - self.range.start) as usize + 1 } else { 7 }
    }
}

pub fn histogram(series: &[(String, &Latencies)]) -> Chart {
    let outline = |latencies: &Latencies| -> Points {
        let bins = latencies.bins(&[10, 13, 16, 20, 25, 32, 40, 50, 63, 79]);
        let share = |count: u64| 100.0 * count as f64 / latencies.count() as f64;
        let tops = bins
            .iter()
            .flat_map(|(bin, count)| [bin.start, bin.end].map(|x| (log(x), share(*count))));
        let (first, last) = (bins.first().map(|bin| bin.0.start), bins.last().map(|bin| bin.0.end));
        first
            .map(|x| (log(x), 0.0))
            .into_iter()
            .chain(tops)
            .chain(last.map(|x| (log(x), 0.0)))
            .collect()
    };
    let lines: Vec<_> =
        series.iter().map(|(name, latencies)| (name.clone(), outline(latencies))).collect();
    let y = Axis::linear("share of puzzles", all(&lines).map(|point| point.1), |share| {
        format!("{share:.0}%")
    });
    draw("Latency histogram", Axis::latency(all(&lines).map(|point| point.0)), y, lines, true)
}

pub fn percentiles(series: &[(String, &Latencies)]) -> Chart {
    let curve = |latencies: &Latencies| -> Points {
        // The axis counts the nines of a percentile, so that the tail has room.
        let nines = (0..=100).map(|step| f64::from(step) / 100.0 * log(latencies.count()));
        nines.filter_map(|x| Some((x, log(latencies.quantile(1.0 - 0.1_f64.powf(x))?)))).collect()
    };
    let lines: Vec<_> =
        series.iter().map(|(name, latencies)| (name.clone(), curve(latencies))).collect();
    let label = |nines: f64| {
        format!("{:.*}%", (nines as usize).saturating_sub(2), 100.0 - 100.0 * 0.1_f64.powf(nines))
    };
    let x = Axis::log("percentile", all(&lines).map(|point| point.0), label);
    draw("Latency by percentile", x, Axis::latency(all(&lines).map(|point| point.1)), lines, false)
}

/// Puzzles a second, at times in seconds.
pub fn throughput(title: &'static str, lines: Vec<(String, Points)>) -> Chart {
    let x = Axis::linear("time since the start", all(&lines).map(|point| point.0), |s| {
        round_time(s * 1e9)
    });
    let y = Axis::linear("puzzles a second", all(&lines).map(|point| point.1), scaled);
    draw(title, x, y, lines, false)
}

pub fn colour(series: usize) -> String {
    format!("#{:06x}", COLOURS[series % COLOURS.len()])
}

fn log(value: u64) -> f64 {
    (value.max(1) as f64).log10()
}

fn all(lines: &[(String, Points)]) -> impl Iterator<Item = (f64, f64)> {
    lines.iter().flat_map(|(_, points)| points.iter().copied())
}

fn draw(title: &'static str, x: Axis, y: Axis, lines: Vec<(String, Points)>, fill: bool) -> Chart {
    let mut svg = String::new();
    plot(&mut svg, &x, &y, &lines, fill).expect("drawing into memory cannot fail");
    let named = lines.iter().enumerate().filter(|_| lines.len() > 1);
    Chart {
        title,
        svg,
        legend: named.map(|(index, (name, _))| (name.clone(), colour(index))).collect(),
    }
}

fn plot(
    svg: &mut String,
    x: &Axis,
    y: &Axis,
    lines: &[(String, Points)],
    fill: bool,
) -> Option<()> {
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart: ChartContext<_, Cartesian2d<RangedCoordf64, RangedCoordf64>> =
        ChartBuilder::on(&area)
            .margin(8)
            .margin_right(32)
            .x_label_area_size(44)
            .y_label_area_size(76)
            .build_cartesian_2d(x.range.clone(), y.range.clone())
            .ok()?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(INK.mix(0.2))
        .axis_style(INK)
        .label_style(("sans-serif", 16, &INK))
        .x_desc(x.title)
        .y_desc(y.title)
        .x_labels(x.marks())
        .y_labels(y.marks())
        .x_label_formatter(&|&value| (x.label)(value))
        .y_label_formatter(&|&value| (y.label)(value))
        .draw()
        .ok()?;
    for ((_, points), colour) in lines.iter().zip(COLOURS.iter().cycle()) {
        let [_, red, green, blue] = colour.to_be_bytes();
        let colour = RGBColor(red, green, blue);
        if fill {
            chart.draw_series([Polygon::new(points.clone(), colour.mix(0.2))]).ok()?;
        }
        let dots = if points.len() < 20 && !fill { 3 } else { 0 };
        let line = LineSeries::new(points.iter().copied(), colour.filled().stroke_width(2));
        chart.draw_series(line.point_size(dots)).ok()?;
    }
    area.present().ok()
}
