//! Applies a [`Transform`] with byte shuffles. It lives here because the vectors do.

#[cfg(target_arch = "x86_64")]
use super::vector::avx2::Avx2;
use crate::board::{Cells, Puzzle, Transform};

#[derive(Clone, Copy)]
pub(crate) struct Rearranger {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl Rearranger {
    pub fn new() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    /// The same as [`Transform::apply`] on each board.
    #[inline]
    pub fn apply(self, transform: &Transform, boards: [&Cells; 2]) -> [Puzzle; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = self.avx2 {
            return shuffles::apply(cpu, transform, boards);
        }
        boards.map(|board| transform.apply(&Puzzle(*board)))
    }
}

#[cfg(target_arch = "x86_64")]
mod shuffles {
    use bytemuck::cast;

    use super::super::vector::avx2::{Avx2, U16x16};
    use super::super::vector::{Backend, BoxVector, Vector};
    use crate::board::{CELLS, Cells, Puzzle, Transform};

    /// Each cell's row, then each cell's column, in three vectors.
    const COORDINATES: [[[u8; 32]; 3]; 2] = {
        let mut coordinates = [[[0; 32]; 3]; 2];
        let mut cell = 0;
        while cell < CELLS {
            coordinates[0][cell / 32][cell % 32] = cell as u8 / 9;
            coordinates[1][cell / 32][cell % 32] = cell as u8 % 9;
            cell += 1;
        }
        coordinates
    };

    #[inline]
    pub fn apply(cpu: Avx2, transform: &Transform, boards: [&Cells; 2]) -> [Puzzle; 2] {
        cpu.run(
            #[inline(always)]
            || {
                let mut results = [Puzzle::EMPTY; 2];
                for (result, board) in results.iter_mut().zip(boards) {
                    let mut cells = [[0; 32]; 3];
                    for (part, cells) in cells.iter_mut().enumerate() {
                        let rows = U16x16::from_rows(cpu, cast(COORDINATES[0][part]))
                            .look_up(transform.row_offsets);
                        let columns = U16x16::from_rows(cpu, cast(COORDINATES[1][part]))
                            .look_up(transform.column_offsets);
                        let digits = gather(board, rows.wrapping_add(columns));
                        *cells = cast(digits.look_up(transform.labels).rows());
                    }
                    result.0.copy_from_slice(&cells.as_flattened()[..CELLS]);
                }
                results
            },
        )
    }

    /// Replaces each byte with the cell that it numbers.
    ///
    /// A shuffle reaches sixteen cells, and gives zero for a negative index. So a byte gets a value from
    /// every block up to its own. Each block is XORed with the one before, so the others cancel.
    #[inline(always)]
    fn gather(board: &Cells, sources: U16x16) -> U16x16 {
        let (mut found, mut before) = (sources.filled(0), wide::u8x16::ZERO);
        for first in [0, 16, 32, 48, 64, 80] {
            let block = board[first..].first_chunk().map_or([board[first]; 16], |&block| block);
            let block = wide::u8x16::from_array(block);
            // The sum stays within its byte, and flipping the top bit makes it `source - first`.
            let index = sources.wrapping_add(sources.filled(0x0101 * (128 - first as u16)))
                ^ sources.filled(0x8080);
            found = found ^ index.look_up((block ^ before).to_array());
            before = block;
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_equals_the_plain_transform() {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(4);
        for _ in 0..2000 {
            let boards = [(); 2].map(|()| Puzzle(std::array::from_fn(|_| rng.random_range(0..=9))));
            let transform = Transform::random(&mut rng);
            assert_eq!(
                Rearranger::new().apply(&transform, boards.each_ref().map(Puzzle::digits)),
                boards.map(|it| transform.apply(&it))
            );
        }
    }
}
