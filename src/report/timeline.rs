use std::time::Duration;

const MOST_POINTS: usize = 128;

/// How many rows were done by when. It thins itself out, so that a run of any length fits.
#[derive(Clone, Debug)]
pub struct Timeline {
    points: Vec<(Duration, u64)>,
    spacing: Duration,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { points: vec![(Duration::ZERO, 0)], spacing: Duration::from_millis(4) }
    }
}

impl Timeline {
    /// The last point is always the latest.
    pub fn add(&mut self, time: Duration, rows: u64) {
        if matches!(self.points[..], [.., (before, _), (last, _)] if last - before < self.spacing) {
            self.points.pop();
        }
        self.points.push((time, rows));
        if self.points.len() > MOST_POINTS {
            self.points = self.points.iter().copied().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    pub fn points(&self) -> &[(Duration, u64)] {
        &self.points
    }

    /// Rows a second between each point and the next, at the time of the later one, in seconds.
    #[cfg(feature = "cli")]
    pub fn rates(&self) -> Vec<(f64, f64)> {
        let rate = |pair: &[(Duration, u64)]| {
            let (time, rows) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            // Rows are done a chunk at a time, so a sliver at the end would show a wild rate.
            let is_telling = time >= self.spacing / 2 || self.points.len() == 2;
            is_telling
                .then(|| (pair[1].0.as_secs_f64(), rows as f64 / time.as_secs_f64().max(1e-9)))
        };
        self.points.windows(2).filter_map(rate).collect()
    }
}
