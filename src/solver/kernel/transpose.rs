//! Moving data between one array a puzzle and one lane a puzzle, eight words at a time.

use super::state::{self, ALL, Chute, State};
use crate::board::{CELLS, Cells, Puzzle};
use crate::solver::vector::{Block, LaneVector, MAX_LANES};

/// The states of all lanes, with one vector for each path.
pub type Chutes<V> = [Chute<V>; 6];

/// Turns `block(lane)` of every lane into one vector for each of the block's words.
#[inline(always)]
fn gather<V: LaneVector>(cpu: V::Cpu, block: impl Fn(usize) -> Block) -> [V; 8] {
    let mut rows = [V::from_blocks(cpu, |_| [0; 8]); 8];
    for (lane, row) in rows.iter_mut().enumerate() {
        *row = V::from_blocks(
            cpu,
            #[inline(always)]
            |index| block(8 * index + lane),
        );
    }
    transpose(rows)
}

/// The inverse of [`gather`]: hands each lane's block to `store`.
#[inline(always)]
pub fn scatter<V: LaneVector>(words: [V; 8], mut store: impl FnMut(usize, Block)) {
    let rows = transpose(words);
    for index in 0..V::LANES / 8 {
        for (lane, row) in rows.iter().enumerate() {
            store(8 * index + lane, row.block(index));
        }
    }
}

/// Transposes each 8×8 matrix of blocks with three perfect shuffles.
#[cfg_attr(not(unoptimized), inline(always))]
fn transpose<V: LaneVector>(rows: [V; 8]) -> [V; 8] {
    perfect_shuffle(perfect_shuffle(perfect_shuffle(rows)))
}

#[inline(always)]
fn perfect_shuffle<V: LaneVector>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let ([a, e], [b, f]) = (a.interleave(e), b.interleave(f));
    let ([c, g], [d, h]) = (c.interleave(g), d.interleave(h));
    [a, e, b, f, c, g, d, h]
}

#[cfg_attr(not(unoptimized), inline(always))]
pub fn load<V: LaneVector>(cpu: V::Cpu, states: &[State; MAX_LANES], chutes: &mut Chutes<V>) {
    let (whole, rest) = chutes.as_flattened_mut().as_chunks_mut::<8>();
    for (index, words) in whole.iter_mut().enumerate() {
        *words = gather(
            cpu,
            #[inline(always)]
            |lane| states[lane].blocks()[index],
        );
    }
    let last: [V; 8] = gather(
        cpu,
        #[inline(always)]
        |lane| states[lane].blocks()[State::BLOCKS - 1],
    );
    rest.copy_from_slice(&last[..4]);
}

#[cfg_attr(not(unoptimized), inline(always))]
pub fn store<V: LaneVector>(chutes: &Chutes<V>, states: &mut [State; MAX_LANES]) {
    let (whole, rest) = chutes.as_flattened().as_chunks::<8>();
    for (index, &words) in whole.iter().enumerate() {
        scatter(
            words,
            #[inline(always)]
            |lane, block| states[lane].blocks_mut()[index] = block,
        );
    }
    let mut last = [rest[0].filled(0); 8];
    last[..4].copy_from_slice(rest);
    scatter(
        last,
        #[inline(always)]
        |lane, block| states[lane].blocks_mut()[State::BLOCKS - 1] = block,
    );
}

/// Puts each word's low byte first, or back. `map(u16::to_le)` would take the block apart even where
/// it does nothing, and putting it together again costs the compiler many seconds.
#[inline(always)]
fn little_endian(block: Block) -> Block {
    if cfg!(target_endian = "big") { block.map(u16::swap_bytes) } else { block }
}

/// Sixteen cells of each puzzle from `start` on, with two in each word.
#[inline(always)]
fn gather_cells<V: LaneVector>(cpu: V::Cpu, puzzles: &[Puzzle], start: usize) -> [V; 8] {
    gather(
        cpu,
        #[inline(always)]
        |lane| little_endian(bytemuck::pod_read_unaligned(&puzzles[lane].0[start..start + 16])),
    )
}

/// Does what [`State::new`] does, for `V::LANES` puzzles at once.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn encode<V: LaneVector>(cpu: V::Cpu, puzzles: &[Puzzle], states: &mut [State; MAX_LANES]) {
    let puzzles = &puzzles[..V::LANES];
    let [_, last] = gather_cells::<V>(cpu, puzzles, CELLS - 16)[7].split_bytes();
    let mut clues = [last.digit_to_bit(); CELLS];
    for (index, bits) in clues.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        for (pair, word) in
            bits.as_chunks_mut::<2>().0.iter_mut().zip(gather_cells::<V>(cpu, puzzles, 16 * index))
        {
            let [low, high] = word.split_bytes();
            *pair = [low.digit_to_bit(), high.digit_to_bit()];
        }
    }
    store(&state::open_paths(&clues, last.filled(0), last.filled(ALL)), states);
}

/// Does what [`State::cells`] does, for `V::LANES` states at once.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn decode<V: LaneVector>(
    cpu: V::Cpu,
    states: &[State; MAX_LANES],
    boards: &mut [Cells; MAX_LANES],
) {
    let mut chutes = [[V::from_blocks(cpu, |_| [0; 8]); 6]; 6];
    load(cpu, states, &mut chutes);
    let bits = state::candidates(&chutes);
    for (index, bits) in bits.as_chunks::<16>().0.iter().enumerate() {
        let mut words = [bits[0]; 8];
        for (word, [low, high]) in words.iter_mut().zip(bits.as_chunks::<2>().0) {
            *word = low.bit_to_digit().join_bytes(high.bit_to_digit());
        }
        scatter(
            words,
            #[inline(always)]
            |lane, block| {
                boards[lane].as_chunks_mut::<16>().0[index] = bytemuck::cast(little_endian(block));
            },
        );
    }
    let last = bits[CELLS - 1].bit_to_digit();
    for index in 0..V::LANES / 8 {
        for (board, digit) in boards[8 * index..].iter_mut().zip(last.block(index)) {
            board[CELLS - 1] = digit as u8;
        }
    }
}
