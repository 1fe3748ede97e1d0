//! The sets of digits that have each size and sum, and which of them a cage can hold.

use std::sync::OnceLock;

use wide::u16x8;

use crate::board::{Shape, bits};

pub struct Combinations {
    /// By their number of digits, and then by their sum. Lanes that are left over hold no digits.
    sets: Vec<u16x8>,
    /// Where those of each number and sum start in `sets`.
    starts: Vec<u32>,
    sums: usize,
}

impl Combinations {
    /// Those of the digits from 1 to `size`.
    #[inline]
    pub fn of_size(size: usize) -> &'static Self {
        static ALL: [OnceLock<Combinations>; Shape::MAX_VARIANT_SIZE + 1] =
            [const { OnceLock::new() }; _];
        ALL[size].get_or_init(|| Self::new(size))
    }

    fn new(size: usize) -> Self {
        let sums = size * (size + 1) / 2 + 1;
        let key = |set: u16| {
            set.count_ones() as usize * sums + bits(set).map(|digit| digit + 1).sum::<usize>()
        };
        let mut all = Vec::from_iter((0..=u16::MAX >> (16 - size)).map(|set| (key(set), set)));
        all.sort_unstable();
        let (mut sets, mut starts) = (Vec::new(), Vec::new());
        for alike in all.chunk_by(|a, b| a.0 == b.0) {
            starts.resize(alike[0].0 + 1, sets.len() as u32);
            let lanes = |eight: &[(usize, u16)]| {
                u16x8::from_array(std::array::from_fn(|lane| eight.get(lane).map_or(0, |it| it.1)))
            };
            sets.extend(alike.chunks(8).map(lanes));
        }
        starts.push(sets.len() as u32);
        Self { sets, starts, sums }
    }

    /// Leaves a cage's open `cells` the digits that help to make `sum` without those that are `taken`.
    /// It gives the digits that every way to do so needs.
    ///
    /// Once its combination is chosen, a cage is like a house with fewer digits. So each combination
    /// gets a lane, in which one round of naked and hidden singles is run.
    #[inline(always)]
    pub fn narrow(&self, cells: &mut [u16], sum: i32, taken: u16) -> u16 {
        let (mut supported, mut lacking) = ([u16x8::ZERO; 16], u16x8::ZERO);
        for &sets in self.get(cells.len(), sum) {
            let lanes = &mut [u16x8::ZERO; 16][..cells.len()];
            let [mut once, mut twice, mut singles, mut kept] = [u16x8::ZERO; 4];
            let mut faults = sets & u16x8::splat(taken);
            for (digits, &cell) in lanes.iter_mut().zip(&*cells) {
                *digits = sets & u16x8::splat(cell);
                let single = *digits & where_empty(without_lowest(*digits));
                faults |= singles & single;
                singles |= single;
                twice |= once & *digits;
                once |= *digits;
            }
            for digits in &mut *lanes {
                let left = *digits & !(singles & !where_empty(without_lowest(*digits)));
                let hidden = left & !twice;
                faults |= where_empty(left) | without_lowest(hidden);
                *digits = hidden | left & where_empty(hidden);
                kept |= *digits;
            }
            let is_possible = where_empty(faults | (kept ^ sets));
            for (supported, &digits) in supported.iter_mut().zip(&*lanes) {
                *supported |= digits & is_possible;
            }
            lacking |= !sets & is_possible;
        }
        cells.iter_mut().zip(&supported).for_each(|(cell, &digits)| *cell = union(digits));
        !union(lacking)
    }

    #[inline]
    fn get(&self, digits: usize, sum: i32) -> &[u16x8] {
        if !(0..self.sums as i32).contains(&sum) {
            return &[];
        }
        let key = digits * self.sums + sum as usize;
        &self.sets[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

#[inline(always)]
fn without_lowest(sets: u16x8) -> u16x8 {
    sets & (sets - u16x8::splat(1))
}

#[inline(always)]
fn where_empty(sets: u16x8) -> u16x8 {
    sets.simd_eq(u16x8::ZERO)
}

#[inline(always)]
fn union(sets: u16x8) -> u16 {
    let [low, high]: [u64; 2] = bytemuck::cast(sets);
    let four = low | high;
    let two = four | four >> 32;
    (two | two >> 16) as u16
}
