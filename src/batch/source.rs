//! The two forms in which boards come to be counted.

use super::kernel::Block;
use super::vector::Vector;
use crate::Bitboard;
use crate::bitboard::BitboardError;
use crate::rules::COLUMNS;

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

    #[inline(always)]
    pub(super) fn get(self, index: usize) -> Result<Bitboard, BitboardError> {
        match self.skip(index) {
            Source::Bitboards(boards) => Ok(boards[0]),
            Source::Arrays { rows, height } => Bitboard::from_array(&rows[..height]),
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

    /// The memory of the first boards, or of as many as there are.
    #[inline(always)]
    pub(super) fn bytes(self, boards: usize) -> std::ops::Range<*const u8> {
        fn first<T>(items: &[T], count: usize) -> std::ops::Range<*const u8> {
            let range = items[..count.min(items.len())].as_ptr_range();
            range.start.cast()..range.end.cast()
        }
        match self {
            Source::Bitboards(all) => first(all, boards),
            Source::Arrays { rows, height } => first(rows, boards * height),
        }
    }
}
