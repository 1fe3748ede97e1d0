//! Where to guess: on a variable that has had much part in recent conflicts.

use wide::f32x8;

use super::cover::{Cover, Literal, Seat};

const TAKEN: f32 = -1.0;
/// What is left of a conflict's weight at the next. These searches are short, so it fades slowly.
const DECAY: f32 = 0.99;
/// With no more, a good first guess saves less than it costs.
const FEW_VARIABLES: usize = 128;

#[derive(Default)]
pub struct Order {
    activities: Vec<f32>,
    /// The activities of the variables without a value, padded to whole vectors. A scan of these
    /// costs less than keeping a heap while hundreds of variables come and go at each guess.
    available: Vec<f32>,
    /// What a conflict adds. It grows, so that older ones fade.
    bump: f32,
}

impl Order {
    pub fn reset(&mut self, cover: &Cover) {
        self.bump = 1.0;
        self.activities.clear();
        self.activities.resize(cover.variables(), 0.0);
        if cover.variables() > FEW_VARIABLES {
            // At first, the smaller its groups, the more a variable settles.
            for (variable, activity) in self.activities.iter_mut().enumerate() {
                let places = |seat: &Seat| cover.places[usize::from(seat.group)].count_ones();
                *activity =
                    cover.seats(variable).iter().map(|seat| 1.0 / places(seat) as f32).sum();
            }
        }
        self.available.clone_from(&self.activities);
        self.available.resize(cover.variables().next_multiple_of(8), TAKEN);
    }

    #[inline]
    pub fn take(&mut self, literal: Literal) {
        self.available[literal.variable()] = TAKEN;
    }

    #[inline]
    pub fn release(&mut self, literal: Literal) {
        self.available[literal.variable()] = self.activities[literal.variable()];
    }

    /// The variables must all have values.
    pub fn credit(&mut self, variables: &[u16]) {
        for &variable in variables {
            self.activities[usize::from(variable)] += self.bump;
        }
        self.bump /= DECAY;
        if self.bump > 1e30 {
            let all = self
                .activities
                .iter_mut()
                .chain(self.available.iter_mut().filter(|it| **it != TAKEN));
            for activity in all.chain([&mut self.bump]) {
                // Numbers that are too small to be normal would be slow.
                *activity = (*activity).max(1.0) * 1e-30;
            }
        }
    }

    /// The most active of each eighth of the variables, with their activities. One scan finds all.
    pub fn leaders(&self) -> impl Iterator<Item = (usize, f32)> {
        let (mut highest, mut starts, mut start) = (f32x8::splat(TAKEN), f32x8::ZERO, f32x8::ZERO);
        for &eight in self.available.as_chunks().0 {
            let activities = f32x8::from(eight);
            starts = starts.fast_max(start & activities.simd_gt(highest));
            highest = highest.fast_max(activities);
            start += f32x8::splat(8.0);
        }
        let lanes = starts.to_array().into_iter().zip(highest.to_array()).enumerate();
        let leaders = lanes.map(|(lane, (start, activity))| (start as usize + lane, activity));
        leaders.filter(|&(_, activity)| activity != TAKEN)
    }
}
