//! The distribution of the puzzles' latencies.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hdrhistogram::Histogram;
use hdrhistogram::serialization::{Serializer, V2DeflateSerializer};
use serde::{Deserialize, Serialize};

const DAY_NS: u64 = 86_400_000_000_000;
const MOST_LISTED: usize = 64;

#[derive(Clone, Debug)]
pub struct Latencies {
    /// The first few, each with its count. A histogram takes 50 kB, and longer than one puzzle.
    listed: Vec<(u64, u64)>,
    most_listed: usize,
    /// All of them, once they are too many to list.
    histogram: Option<Histogram<u64>>,
    /// A histogram knows only buckets, so these are kept exactly.
    min_ns: u64,
    max_ns: u64,
    total_ns: u64,
}

/// In nanoseconds. All are `None` if nothing was measured.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Percentiles {
    pub min: Option<u64>,
    pub mean: Option<f64>,
    pub p50: Option<u64>,
    pub p90: Option<u64>,
    pub p99: Option<u64>,
    pub p999: Option<u64>,
    pub max: Option<u64>,
}

impl Default for Latencies {
    fn default() -> Self {
        Self {
            listed: Vec::new(),
            most_listed: MOST_LISTED,
            histogram: None,
            min_ns: u64::MAX,
            max_ns: 0,
            total_ns: 0,
        }
    }
}

impl Latencies {
    /// For those of one task, which cost less to merge as a list than as a histogram.
    pub fn listed() -> Self {
        Self { most_listed: usize::MAX, ..Self::default() }
    }

    /// Records that `count` puzzles each took this long.
    #[inline]
    pub fn record(&mut self, nanoseconds: u64, count: u64) {
        self.add(nanoseconds.min(DAY_NS), count);
        self.min_ns = self.min_ns.min(nanoseconds);
        self.max_ns = self.max_ns.max(nanoseconds);
        self.total_ns = self.total_ns.saturating_add(nanoseconds.saturating_mul(count));
    }

    #[inline]
    fn add(&mut self, nanoseconds: u64, count: u64) {
        match &mut self.histogram {
            Some(all) => all.record_n(nanoseconds, count).expect("the histogram grows"),
            None => self.list(nanoseconds, count),
        }
    }

    #[cold]
    fn list(&mut self, nanoseconds: u64, count: u64) {
        self.listed.push((nanoseconds, count));
        if self.listed.len() > self.most_listed {
            self.histogram_mut();
        }
    }

    fn histogram_mut(&mut self) -> &mut Histogram<u64> {
        self.histogram.get_or_insert_with(|| histogram_of(&std::mem::take(&mut self.listed)))
    }

    pub fn merge(&mut self, other: &Self) {
        if let Some(histogram) = &other.histogram {
            self.histogram_mut().add(histogram).expect("the histogram grows");
        }
        for &(nanoseconds, count) in &other.listed {
            self.add(nanoseconds, count);
        }
        self.min_ns = self.min_ns.min(other.min_ns);
        self.max_ns = self.max_ns.max(other.max_ns);
        self.total_ns = self.total_ns.saturating_add(other.total_ns);
    }

    pub fn count(&self) -> u64 {
        let listed = || self.listed.iter().map(|(_, count)| count).sum();
        self.histogram.as_ref().map_or_else(listed, Histogram::len)
    }

    pub fn total_ns(&self) -> u64 {
        self.total_ns
    }

    pub fn histogram(&self) -> Cow<'_, Histogram<u64>> {
        match &self.histogram {
            Some(histogram) => Cow::Borrowed(histogram),
            None => Cow::Owned(histogram_of(&self.listed)),
        }
    }

    pub fn quantile(&self, quantile: f64) -> Option<u64> {
        (self.count() > 0).then(|| match quantile {
            ..=0.0 => self.min_ns,
            1.0.. => self.max_ns,
            _ => self.histogram().value_at_quantile(quantile).clamp(self.min_ns, self.max_ns),
        })
    }

    pub fn percentiles(&self) -> Percentiles {
        let [min, p50, p90, p99, p999, max] =
            [0.0, 0.5, 0.9, 0.99, 0.999, 1.0].map(|q| self.quantile(q));
        let mean = min.map(|_| self.total_ns as f64 / self.count() as f64);
        Percentiles { min, mean, p50, p90, p99, p999, max }
    }

    /// Counts between bounds that repeat `steps` (from 10 to below 100) in every decade, from the
    /// first range that holds any latency to the last.
    #[cfg(feature = "cli")]
    pub fn bins(&self, steps: &[u64]) -> Vec<(std::ops::Range<u64>, u64)> {
        let bounds =
            (0..14).flat_map(|decade| steps.iter().map(move |step| step * 10_u64.pow(decade)));
        let bounds: Vec<u64> = [0].into_iter().chain(bounds).collect();
        let mut bins: Vec<_> = bounds.windows(2).map(|pair| (pair[0]..pair[1], 0)).collect();
        for bucket in self.histogram().iter_recorded() {
            let value = bucket.value_iterated_to().clamp(self.min_ns, self.max_ns).min(DAY_NS);
            bins[bounds.partition_point(|&bound| bound <= value) - 1].1 += bucket.count_at_value();
        }
        bins.truncate(bins.iter().rposition(|bin| bin.1 > 0).map_or(0, |last| last + 1));
        bins.into_iter().skip_while(|bin| bin.1 == 0).collect()
    }

    /// HdrHistogram's V2 deflate form, in base64.
    pub fn encoded(&self) -> String {
        let mut bytes = Vec::new();
        V2DeflateSerializer::new()
            .serialize(&self.histogram(), &mut bytes)
            .expect("memory takes all");
        STANDARD.encode(bytes)
    }

    /// The inverse of [`Self::encoded`] and [`Self::percentiles`].
    pub fn decode(encoded: &str, percentiles: &Percentiles) -> Option<Self> {
        let bytes = STANDARD.decode(encoded).ok()?;
        let mut latencies = Self::default();
        let decoded = hdrhistogram::serialization::Deserializer::new().deserialize(&mut &bytes[..]);
        latencies.histogram_mut().add(decoded.ok()?).ok()?;
        if latencies.count() > 0 {
            (latencies.min_ns, latencies.max_ns) = (percentiles.min?, percentiles.max?);
            latencies.total_ns = (percentiles.mean? * latencies.count() as f64).round() as u64;
        }
        Some(latencies)
    }
}

fn histogram_of(latencies: &[(u64, u64)]) -> Histogram<u64> {
    // It grows as needed: one with room for any latency would cost a short run a millisecond.
    let mut histogram = Histogram::new(3).expect("three digits are possible");
    for &(nanoseconds, count) in latencies {
        histogram.record_n(nanoseconds, count).expect("the histogram grows");
    }
    histogram
}
