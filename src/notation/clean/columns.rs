//! Building a bitboard a row at a time, by table look-up.

use crate::Bitboard;
use crate::bitboard::lanes::{Baseline, Cells};
use crate::bitboard::{CODES, LANE};
use crate::rules::COLUMNS;

/// Marks what is no cell.
pub(super) const STRANGER: u64 = 1 << (3 * LANE);

/// For each letter, its bit of each plane, a lane apart.
pub(super) static SPREAD: [u64; 256] = {
    let mut table = [STRANGER; 256];
    let mut code = 0;
    while code < CODES.len() {
        let bits = code as u64;
        let spread = bits & 1 | (bits >> 1 & 1) << LANE | (bits >> 2) << (2 * LANE);
        table[CODES[code].letter() as usize] = spread;
        code += 1;
    }
    table
};

/// For each column, its three planes and its strangers, a lane each. It holds up to 13 rows.
#[derive(Default)]
pub(super) struct Columns([u64; COLUMNS]);

impl Columns {
    /// From spread cells that come two at a time, and end at the bottom right.
    #[inline(always)]
    pub(super) fn of_twos(twos: impl Iterator<Item = [u64; 2]>) -> Columns {
        // The columns take turns, so the top row may start anywhere.
        let mut thirds = [Cells::<Baseline>::new(0); 3];
        for two in twos {
            let [next, second, third] = thirds;
            thirds = [second, third, next.up() | Cells::new(bytemuck::cast(two))];
        }
        let [left, middle, right] = thirds;
        Columns(bytemuck::cast([left.bits(), middle.bits(), right.bits()]))
    }

    /// Lifts the rows so far, and puts a row of letters under them.
    #[inline(always)]
    pub(super) fn push_letters(&mut self, row: &[u8]) {
        for (column, &letter) in self.0.iter_mut().zip(row) {
            *column = 2 * *column + SPREAD[usize::from(letter)];
        }
    }

    /// `None` if a cell was a stranger.
    #[inline(always)]
    pub(super) fn board(&self) -> Option<Bitboard> {
        let plane = |index: usize| {
            let lanes = self.0.iter().rev().map(|column| (column >> (index * LANE)) as u16);
            lanes.fold(0, |plane, lane| plane << LANE | u128::from(lane))
        };
        let is_clean = self.0.iter().all(|&column| column < STRANGER);
        is_clean.then(|| Bitboard { planes: [plane(0), plane(1), plane(2)] })
    }
}
