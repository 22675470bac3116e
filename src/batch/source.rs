//! The two forms in which boards come to be counted.

use super::kernel::Block;
use super::prefetch::Prefetch;
use super::vector::{Vector, WIDEST_BLOCK};
use crate::Bitboard;
use crate::bitboard::BitboardError;
use crate::rules::COLUMNS;

/// A bitboard, or an array of 12 or 13 rows.
pub(super) trait Form: Copy {
    const EMPTY: Self;

    fn source(boards: &[Self]) -> Source<'_>;
    /// Hands up to a block of boards to `work` as bitboards.
    fn as_bitboards(boards: &[Self], work: impl FnOnce(&[Bitboard])) -> Result<(), BitboardError>;
}

impl Form for Bitboard {
    const EMPTY: Bitboard = Bitboard::EMPTY;

    fn source(boards: &[Self]) -> Source<'_> {
        Source::Bitboards(boards)
    }

    fn as_bitboards(boards: &[Self], work: impl FnOnce(&[Bitboard])) -> Result<(), BitboardError> {
        work(boards);
        Ok(())
    }
}

impl<const HEIGHT: usize> Form for [[u8; COLUMNS]; HEIGHT] {
    const EMPTY: Self = [[0; COLUMNS]; HEIGHT];

    fn source(boards: &[Self]) -> Source<'_> {
        Source::Arrays { rows: boards.as_flattened(), height: HEIGHT }
    }

    fn as_bitboards(boards: &[Self], work: impl FnOnce(&[Bitboard])) -> Result<(), BitboardError> {
        let bitboards = &mut [Bitboard::EMPTY; WIDEST_BLOCK][..boards.len()];
        for (bitboard, rows) in bitboards.iter_mut().zip(boards) {
            *bitboard = Bitboard::from_array(rows)?;
        }
        work(bitboards);
        Ok(())
    }
}

/// Boards in either form, so that each back end's loop is compiled only once.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Bitboards(&'a [Bitboard]),
    /// One board after another, as [`Bitboard::from_array`] takes them, each `height` rows high.
    Arrays {
        rows: &'a [[u8; COLUMNS]],
        height: usize,
    },
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(super) fn skip(self, boards: usize) -> Source<'a> {
        match self {
            Source::Bitboards(all) => Source::Bitboards(&all[boards..]),
            Source::Arrays { rows, height } => {
                Source::Arrays { rows: &rows[boards * height..], height }
            }
        }
    }

    /// Fills `block` with the first boards. `false` if a number stands for no cell.
    #[inline(always)]
    pub(super) fn load<V: Vector>(self, block: &mut Block<V>) -> bool {
        match self {
            Source::Bitboards(boards) => {
                block.load(boards);
                true
            }
            Source::Arrays { rows, height } => block.load_arrays(rows, height),
        }
    }

    /// For the first boards, or as many as there are.
    #[inline(always)]
    pub(super) fn prefetch(self, boards: usize) -> Prefetch {
        match self {
            Source::Bitboards(all) => Prefetch::of(all, boards),
            Source::Arrays { rows, height } => Prefetch::of(rows, boards * height),
        }
    }
}
