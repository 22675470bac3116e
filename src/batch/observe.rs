//! What a learner sees of many boards: their arrays and their legal moves. Slicing would not pay,
//! so the one-board kernel takes them side by side.

use super::vector::Vector;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Baseline;
use crate::rules::COLUMNS;
use crate::{Bitboard, MoveSet};

/// Writes `HEIGHT` rows for each board.
pub(super) fn write_arrays<V: Vector, const HEIGHT: usize>(
    boards: &[Bitboard],
    rows: &mut [[u8; COLUMNS]],
) {
    kernel!(V => {
        let mut arrays = rows.as_chunks_mut::<HEIGHT>().0.chunks_exact_mut(V::ABREAST);
        let mut boards = boards.chunks_exact(V::ABREAST);
        for (boards, arrays) in (&mut boards).zip(&mut arrays) {
            Planes::<V>::load_each(|board| &boards[board]).write_arrays(arrays);
        }
        for (board, array) in boards.remainder().iter().zip(arrays.into_remainder().chunks_mut(1)) {
            Planes::<Baseline>::load(board).write_arrays(array);
        }
    });
}

pub(super) fn write_moves<V: Vector>(boards: &[Bitboard], sets: &mut [MoveSet]) {
    kernel!(V => {
        let mut sets = sets.chunks_exact_mut(V::ABREAST);
        let mut boards = boards.chunks_exact(V::ABREAST);
        for (boards, sets) in (&mut boards).zip(&mut sets) {
            let planes = Planes::<V>::load_each(|board| &boards[board]);
            unrolled!(board in 0..V::ABREAST => {
                sets[board] = planes.reachable_on(board);
            });
        }
        for (board, set) in boards.remainder().iter().zip(sets.into_remainder()) {
            *set = board.moves();
        }
    });
}
