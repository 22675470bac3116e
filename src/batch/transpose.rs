//! From bitboards to bit slices, and back.
//!
//! A block's boards are taken in eight runs, each with as many boards as a vector has bytes.
//! Transposing bytes gives a vector for each byte of a plane and each run. Transposing the bits of
//! those eight vectors then gives one for each bit. Both steps are their own inverses.

use std::borrow::Borrow;

use super::prefetch::Prefetch;
use super::vector::{Boards, Vector, exchange};
use crate::Bitboard;
use crate::bitboard::{HIGHEST_NUMBER, LANE, codes_of_numbers};
use crate::rules::{COLUMNS, ROWS};

/// One plane of one column: for each row, the boards that have that bit set.
pub(super) type Slices<V> = [Boards<V>; LANE];

/// The bytes of a plane.
const BYTES: usize = 16;

/// Room for [`slice_arrays`]: for each place in a stretch, its two bytes of each run.
pub(super) type Packed<V> = [[[Boards<V>; 8]; 2]; BYTES];

/// Transposes the matrix of 16 x 16 bytes in each lane.
#[inline(always)]
fn transpose_bytes<V: Vector>(mut rows: [V; BYTES]) -> [V; BYTES] {
    unrolled!(step in 0..4 => {
        let distance = 8 >> step;
        unrolled!(pair in 0..8 => {
            let row = pair + pair / distance * distance;
            [rows[row], rows[row + distance]] = rows[row].mix_bytes(rows[row + distance], distance);
        });
    });
    rows
}

/// Transposes each matrix of 8 x 8 bits that has one byte in each vector.
#[inline(always)]
fn transpose_bits<V: Vector>(mut rows: [Boards<V>; 8]) -> [Boards<V>; 8] {
    unrolled!(step in 0..3 => {
        let (distance, low_blocks) = [(4, 0x0f), (2, 0x33), (1, 0x55)][step];
        unrolled!(pair in 0..4 => {
            let row = pair + pair / distance * distance;
            let pair = [rows[row].0, rows[row + distance].0];
            let [first, second] = exchange(pair, V::splat(low_blocks), distance as u32);
            (rows[row], rows[row + distance]) = (Boards(first), Boards(second));
        });
    });
    rows
}

/// Slices a block of boards. Only the lowest [`ROWS`] of each column mean anything afterwards.
pub(super) fn slice<V: Vector>(
    boards: &[impl Borrow<Bitboard>],
    columns: &mut [[Slices<V>; 3]],
    next_block: &mut Prefetch,
) {
    kernel!(V => {
        let columns = &mut columns[..COLUMNS];
        for (run, boards) in boards[..V::BOARDS].chunks_exact(V::BYTES).enumerate() {
            for plane in 0..3 {
                next_block.advance::<V>();
                let mut rows = [V::splat(0); BYTES];
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = V::from_each(|lane| boards[BYTES * lane + index].borrow().planes[plane]);
                }
                let bytes = transpose_bytes(rows);
                for (column, planes) in columns.iter_mut().enumerate() {
                    planes[plane][run] = Boards(bytes[2 * column]);
                    planes[plane][8 + run] = Boards(bytes[2 * column + 1]);
                }
            }
        }
        for slices in columns.as_flattened_mut() {
            next_block.advance::<V>();
            let [low, high] = [eight(&slices[..8]), eight(&slices[8..])];
            slices[..8].copy_from_slice(&transpose_bits(low));
            slices[8..ROWS].copy_from_slice(&transpose_bits(high)[..ROWS - 8]);
        }
    });
}

/// The same for arrays of `HEIGHT` rows. `false` if a number stands for no cell.
///
/// A board's numbers are read in five stretches of 16, the last of which overlaps the fourth.
/// Each has three bits, so a cell of each stretch fits into two bytes, and only those are sliced:
///
/// ```text
///   bit      7 6 5 4 3 2 1 0
///   first    e e b b b a a a      a to e are the stretches
///   second   . e d d d c c c
/// ```
pub(super) fn slice_arrays<V: Vector, const HEIGHT: usize>(
    rows: &[[u8; COLUMNS]],
    columns: &mut [[Slices<V>; 3]],
    packed: &mut Packed<V>,
    next_block: &mut Prefetch,
) -> bool {
    kernel!(V => {
        let starts = [0, BYTES, 2 * BYTES, 3 * BYTES, HEIGHT * COLUMNS - BYTES];
        let mut halves = [[V::splat(0); BYTES]; 2];
        let boards = &rows.as_chunks::<HEIGHT>().0[..V::BOARDS];
        let mut all = V::splat(0);
        for (run, boards) in boards.chunks_exact(V::BYTES).enumerate() {
            for index in 0..BYTES {
                let mut stretches = [V::splat(0); 5];
                unrolled!(stretch in 0..5 => {
                    stretches[stretch] = V::from_each(|lane| {
                        let numbers = boards[BYTES * lane + index].as_flattened();
                        u128::from_le_bytes(numbers[starts[stretch]..].as_chunks().0[0])
                    });
                });
                let [a, b, c, d, e] = stretches;
                all = all.or(a.or(b).or(c.or(d)).or(e));
                halves[0][index] = a.or(b.shift_left(3)).or(e.and(V::splat(3)).shift_left(6));
                halves[1][index] = c.or(d.shift_left(3)).or(e.and(V::splat(4)).shift_left(4));
            }
            for (half, &rows) in halves.iter().enumerate() {
                next_block.advance::<V>();
                for (place, bytes) in packed.iter_mut().zip(transpose_bytes(rows)) {
                    place[half][run] = Boards(bytes);
                }
            }
        }

        let columns = &mut columns[..COLUMNS];
        for slices in columns.as_flattened_mut() {
            slices[HEIGHT..ROWS].fill(Boards::none());
        }
        for (place, &[first, second]) in packed.iter().enumerate() {
            next_block.advance::<V>();
            let [a0, a1, a2, b0, b1, b2, e0, e1] = transpose_bits(first);
            let [c0, c1, c2, d0, d1, d2, e2, _] = transpose_bits(second);
            let numbers = [[a0, a1, a2], [b0, b1, b2], [c0, c1, c2], [d0, d1, d2], [e0, e1, e2]];
            unrolled!(stretch in 0..5 => {
                let cell = starts[stretch] + place;
                let ([a, b, c], row) = (&mut columns[cell % COLUMNS], HEIGHT - 1 - cell / COLUMNS);
                [a[row], b[row], c[row]] = codes_of_numbers(numbers[stretch]);
            });
        }
        Boards(all.and_not(V::splat(HIGHEST_NUMBER))).is_empty()
    })
}

/// The inverse of [`slice`]. It uses the columns up, and skips an index beyond the boards.
pub(super) fn unslice<V: Vector>(
    columns: &mut [[Slices<V>; 3]],
    boards: &mut [Bitboard],
    indices: &[usize],
) {
    kernel!(V => {
        let columns = &mut columns[..COLUMNS];
        for slices in columns.as_flattened_mut() {
            let [low, high] = [eight(&slices[..8]), eight(&slices[8..ROWS])];
            slices[..8].copy_from_slice(&transpose_bits(low));
            slices[8..].copy_from_slice(&transpose_bits(high));
        }
        // A reference of its own can stay in a register.
        let boards = &mut *boards;
        for (run, indices) in indices[..V::BOARDS].chunks_exact(V::BYTES).enumerate() {
            for plane in 0..3 {
                let mut bytes = [V::splat(0); BYTES];
                for (column, planes) in columns.iter().enumerate() {
                    bytes[2 * column] = planes[plane][run].0;
                    bytes[2 * column + 1] = planes[plane][8 + run].0;
                }
                for (index, row) in transpose_bytes(bytes).iter().enumerate() {
                    for (lane, &bits) in row.lanes().as_ref().iter().enumerate() {
                        if let Some(board) = boards.get_mut(indices[BYTES * lane + index]) {
                            board.planes[plane] = bits;
                        }
                    }
                }
            }
        }
    });
}

/// Up to eight bits, padded with zeros.
#[inline(always)]
pub(super) fn eight<V: Vector>(bits: &[Boards<V>]) -> [Boards<V>; 8] {
    let mut padded = [Boards::none(); 8];
    padded[..bits.len()].copy_from_slice(bits);
    padded
}

/// Writes one byte for each board, from the eight bits of all of them.
#[inline(always)]
pub(super) fn write_bytes<V: Vector>(bits: [Boards<V>; 8], bytes: &mut [u8]) {
    let runs = bytes[..V::BOARDS].chunks_exact_mut(V::BYTES);
    for (run, vector) in runs.zip(transpose_bits(bits)) {
        for (bytes, lane) in run.chunks_exact_mut(BYTES).zip(vector.0.lanes().as_ref()) {
            bytes.copy_from_slice(&lane.to_le_bytes());
        }
    }
}
