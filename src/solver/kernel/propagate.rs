//! Propagation with one box in each lane, so that all nine boxes of a puzzle apply the rule at once.

use super::boxes::Paths;
use super::rule::{self, Triads};
use super::state::{ALL, State};
use crate::solver::vector::BoxVector;

/// Brings `state` to rest and returns its triads, unless it meets a contradiction.
#[inline(always)]
pub fn propagate<V: BoxVector>(
    cpu: V::Cpu,
    state: &mut State,
    marks: Option<&[[V; 3]; 3]>,
) -> Option<Triads<V>> {
    let mut bands = Paths::<V, false>::load(cpu, state);
    let mut stacks = Paths::<V, true>::load(cpu, state);
    let minus_one = std::hint::black_box(bands.triads()[0].filled(u16::MAX));
    loop {
        let triads = Triads { rows: bands.triads(), columns: stacks.triads() };
        let (kept, least_cell) = rule::narrow(triads, marks, minus_one);
        let Triads { rows: [a, b, c], columns: [d, e, f] } = triads;
        let with_a_path = (a | b | c) & (d | e | f);
        let alive = least_cell.where_zero(with_a_path ^ with_a_path.filled(ALL));
        if alive.zero_lanes() & V::BOXES != 0 {
            return None;
        }
        let closed = bands.keep(kept.rows) | stacks.keep(kept.columns);
        if closed.zero_lanes() & V::BOXES == V::BOXES {
            bands.store(state);
            stacks.store(state);
            return Some(triads);
        }
    }
}
