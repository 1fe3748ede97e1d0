//! How many puzzles a process gets in a run: enough to dwarf its start-up, and few enough to end in time.

use std::time::Duration;

/// Solving should take at least this long, and this many times the start-up.
const LEAST_WORK: Duration = Duration::from_millis(50);
const LEAST_STARTUPS: u32 = 20;
/// A short run says little of a long one, so the next is at most this many times as large.
const MOST_GROWTH: usize = 16;

pub struct Sizing {
    pub startup: Duration,
    pub puzzles_in_file: usize,
    /// What a contender in memory gets.
    pub usual_count: usize,
    /// More would only take longer to write and to check.
    pub most: usize,
    /// Whether the user chose that number, so that no run may be larger.
    pub is_chosen: bool,
}

impl Sizing {
    /// The size of the next run, given that `count` puzzles took `time`, and that a run may take
    /// about `allowed`.
    pub fn next(&self, count: usize, time: Duration, allowed: Duration) -> usize {
        let work = time.saturating_sub(self.startup).max(Duration::from_nanos(1));
        let done_in = |time: Duration| (count as f64 * time.div_duration_f64(work)) as usize;
        let wanted = match self.is_chosen {
            true => self.usual_count,
            false => done_in(LEAST_WORK.max(LEAST_STARTUPS * self.startup))
                .min(self.most)
                .max(self.usual_count),
        };
        // After a long start-up, a few runs that solve something say more than many that do not.
        let affordable = done_in(allowed.saturating_sub(self.startup).max(2 * self.startup));
        match wanted.min(affordable).min(MOST_GROWTH * count).max(1) {
            next if next == self.usual_count || next < self.puzzles_in_file => next,
            // Whole copies of the file keep its mix of easy and hard.
            next => next - next % self.puzzles_in_file,
        }
    }
}

/// Whether a run of `count` puzzles was near enough to `next` to end the search.
pub fn is_settled(count: usize, next: usize) -> bool {
    next <= 2 * count
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size for a program with these times in microseconds, if a run may take two seconds.
    fn settled(startup: u64, each: f64, is_chosen: bool) -> usize {
        let startup = Duration::from_micros(startup);
        let (usual_count, most) = (20_000, 1_000_000);
        let sizing = Sizing { startup, puzzles_in_file: 500, usual_count, most, is_chosen };
        let mut count = 1;
        loop {
            let time = startup + Duration::from_secs_f64(each * count as f64 / 1e6);
            match sizing.next(count, time, Duration::from_secs(2)) {
                next if is_settled(count, next) => return next,
                next => count = next,
            }
        }
    }

    #[test]
    fn a_slow_program_gets_what_it_can_finish() {
        assert_eq!(settled(20_000, 100e3, false), 19);
        assert_eq!(settled(20_000, 100e3, true), 19);
        assert_eq!(settled(20_000, 1_100.0, false), 1_500);
        assert_eq!(settled(20_000, 9e6, false), 1);
    }

    #[test]
    fn a_fast_program_gets_enough_to_dwarf_its_start_unless_the_number_was_chosen() {
        assert_eq!(settled(1_000, 20.0, false), 20_000);
        assert_eq!(settled(4_000, 0.3, false), 266_500);
        assert_eq!(settled(400_000, 0.3, false), 1_000_000);
        assert_eq!(settled(4_000, 0.3, true), 20_000);
    }
}
