//! Clean rows by table look-up, for processors without a byte shuffle.

use super::{Parser, WINDOW, line_end};
use crate::Bitboard;
use crate::bitboard::{CODES, LANE};
use crate::rules::{COLUMNS, VISIBLE_ROWS};

/// For each byte, its bit of each plane, a lane apart. A fourth lane marks the bytes that are no cell.
static SPREAD: [u64; 256] = {
    let mut table = [1 << (3 * LANE); 256];
    let mut code = 0;
    while code < CODES.len() {
        let bits = code as u64;
        table[CODES[code].letter() as usize] = bits & 1 | (bits >> 1 & 1) << LANE | (bits >> 2) << (2 * LANE);
        code += 1;
    }
    table
};

pub(super) struct Scalar;

impl Parser for Scalar {
    #[inline(always)]
    fn twelve_rows<const STRIDE: usize>(window: &[u8; WINDOW], board: &mut Bitboard) -> bool {
        let mut columns = [0; COLUMNS];
        for row in window.chunks_exact(STRIDE).take(VISIBLE_ROWS) {
            if !row.ends_with(line_end(STRIDE)) {
                return false;
            }
            for (column, &byte) in columns.iter_mut().zip(row) {
                *column = 2 * *column + SPREAD[usize::from(byte)];
            }
        }
        let plane = |index: usize| {
            columns.iter().rev().fold(0, |plane, column| plane << LANE | u128::from((column >> (index * LANE)) as u16))
        };
        board.planes = [plane(0), plane(1), plane(2)];
        plane(3) == 0
    }
}
