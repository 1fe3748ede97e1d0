//! Draws a jigsaw's regions.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::board::{Shape, numbered};

/// Connected regions that differ from the boxes. It starts from compact ones, and tries so many
/// `trades` of two cells between neighbouring regions.
pub fn random_regions(shape: Shape, trades: usize, rng: &mut impl Rng) -> Vec<u8> {
    let compact = compact_regions(shape);
    let (mut regions, mut tried) = (compact.clone(), 0);
    while tried < trades || numbers(&regions) == numbers(&compact) {
        trade(&mut regions, shape, rng);
        tried += 1;
    }
    numbers(&regions)
}

fn numbers(regions: &[u8]) -> Vec<u8> {
    numbered(regions.iter().map(Some)).0.into_iter().flatten().collect()
}

/// Cuts a path that winds up and down through each band. That gives the boxes, where there are any.
fn compact_regions(shape: Shape) -> Vec<u8> {
    let size = shape.size();
    let height = if shape.has_boxes() { shape.box_rows() } else { size.isqrt() };
    let (mut regions, mut step) = (vec![0; shape.cells()], 0);
    for (band, top) in (0..size).step_by(height).enumerate() {
        let rows = height.min(size - top);
        for across in 0..size {
            let column = if band % 2 == 0 { across } else { size - 1 - across };
            for along in 0..rows {
                let row = top + if across % 2 == 0 { along } else { rows - 1 - along };
                regions[row * size + column] = (step / size) as u8;
                step += 1;
            }
        }
    }
    regions
}

/// Gives a cell to a neighbouring region and takes another back, unless that would split either.
fn trade(regions: &mut [u8], shape: Shape, rng: &mut impl Rng) {
    let given = rng.random_range(0..regions.len());
    let own = regions[given];
    let across = Vec::from_iter(shape.neighbours(given).filter(|&it| regions[it] != own));
    let Some(other) = across.choose(rng).map(|&cell| regions[cell]) else { return };
    let is_at_border = |&cell: &usize| {
        regions[cell] == other && shape.neighbours(cell).any(|it| regions[it] == own)
    };
    let taken = (0..regions.len()).filter(is_at_border).choose(rng).expect("the two regions touch");
    regions.swap(given, taken);
    if [given, taken].iter().any(|&cell| shape.patch_at(cell, regions).len() < shape.size()) {
        regions.swap(given, taken);
    }
}
