//! How many puzzles have each level, and each hardest technique.

use super::facts::Facts;
use crate::rating::{Level, Rating, Technique};
use crate::report::{Breakdown, Findings};

#[derive(Default)]
pub struct DifficultyCounts {
    levels: [u64; Level::ALL.len()],
    techniques: [u64; Technique::ALL.len()],
    capped: u64,
}

impl DifficultyCounts {
    /// Only a puzzle above the user's `limit` counts as capped.
    pub fn add(&mut self, facts: &Facts, limit: Rating) {
        for difficulty in facts.difficulties.iter() {
            self.capped += u64::from(difficulty.rating > limit);
            if let Some(level) = difficulty.level() {
                self.levels[level as usize] += 1;
            }
            // A later step may be harder than the one at which the rating stopped.
            if let Some(technique) = difficulty.technique.filter(|_| !difficulty.capped) {
                self.techniques[technique as usize] += 1;
            }
        }
    }

    pub fn findings(&self) -> Findings {
        let levels = Level::ALL.map(Level::name).into_iter().zip(self.levels);
        let techniques = Technique::ALL.map(Technique::name).into_iter().zip(self.techniques);
        let breakdowns = vec![
            Breakdown::of_words("levels", "level", levels),
            Breakdown::of_words("techniques", "technique", techniques),
        ];
        let figures = vec![("capped", self.capped)];
        Findings { figures, breakdowns, times_human_steps: true, ..Findings::default() }
    }
}
