//! From bitboards to bit slices, and from bit-sliced counts back to bytes.
//!
//! Each word of a vector is one row of its own 64 x 64 bit matrix. Transposing the matrix turns
//! "a word for each board" into "a word for each bit of a board". Boards are dealt to words and
//! rows in the order that makes their counts come out as consecutive bytes.

use super::kernel::Slices;
use super::vector::{Boards, Vector};
use crate::Bitboard;
use crate::bitboard::LANE;
use crate::rules::{COLUMNS, ROWS};

/// The board that a bit of a word stands for.
#[inline(always)]
pub(super) fn board_index<V: Vector>(word: usize, bit: usize) -> usize {
    (bit % 8 * V::WORDS + word) * 8 + bit / 8
}

/// Swaps the two off-diagonal blocks, `width` bits wide, of a pair of matrix rows.
#[inline(always)]
fn exchange<V: Vector>(rows: &mut [V; 8], first: usize, second: usize, width: u32) {
    let low_blocks = V::splat(u64::MAX / ((1 << width) + 1));
    let difference = rows[first].shift_right(width).xor(rows[second]).and(low_blocks);
    rows[first] = rows[first].xor(difference.shift_left(width));
    rows[second] = rows[second].xor(difference);
}

/// Transposes each 8 x 8 matrix of items that are `width` bits wide.
#[inline(always)]
fn transpose_eight<V: Vector>(mut rows: [V; 8], width: u32) -> [V; 8] {
    for first in [0, 1, 2, 3] {
        exchange(&mut rows, first, first + 4, 4 * width);
    }
    for first in [0, 1, 4, 5] {
        exchange(&mut rows, first, first + 2, 2 * width);
    }
    for first in [0, 2, 4, 6] {
        exchange(&mut rows, first, first + 1, width);
    }
    rows
}

/// Slices a whole block of boards.
#[inline(always)]
pub(super) fn slice<V: Vector>(boards: &[Bitboard], slices: &mut Slices<V>) {
    let boards = &boards[..V::BOARDS];
    let zeros = [V::splat(0); 8];
    // For each byte of a plane, that byte of eight groups of boards.
    let mut bytes = [zeros; 2 * COLUMNS];
    for plane in 0..3 {
        for group in 0..8 {
            let (mut low, mut high) = (zeros, zeros);
            for row in 0..8 {
                [low[row], high[row]] = V::halves(|word| boards[board_index::<V>(word, 8 * row + group)].planes[plane]);
            }
            let halves = [transpose_eight(low, 8), transpose_eight(high, 8)];
            for (byte, groups) in bytes.iter_mut().enumerate() {
                groups[group] = halves[byte / 8][byte % 8];
            }
        }
        for (column, bytes) in slices.iter_mut().zip(bytes.chunks_exact(LANE / 8)) {
            let bits = [transpose_eight(bytes[0], 1), transpose_eight(bytes[1], 1)];
            for row in 0..ROWS {
                column[plane][row] = Boards(bits[row / 8][row % 8]);
            }
        }
    }
}

/// Writes each board's count as a byte, from the eight bits of all counts.
#[inline(always)]
pub(super) fn unslice<V: Vector>(bits: [V; 8], counts: &mut [u8]) {
    let vectors = transpose_eight(bits, 1);
    for (vector, counts) in vectors.into_iter().zip(counts[..V::BOARDS].chunks_exact_mut(8 * V::WORDS)) {
        for (word, counts) in vector.words().as_ref().iter().zip(counts.chunks_exact_mut(8)) {
            counts.copy_from_slice(&word.to_le_bytes());
        }
    }
}
