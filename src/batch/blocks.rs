//! The chain loop, for whole blocks of boards.

use super::COLORS_LEFT;
use super::kernel::Block;
use super::transpose::{board_index, slice, unslice};
use super::vector::{Boards, Vector};
use crate::Bitboard;

/// [`count_blocks`] for one back end.
pub(super) type CountBlocks = fn(&[Bitboard], &mut [u8], usize) -> Vec<usize>;

/// The bits that hold the longest chain, 19.
const COUNT_BITS: usize = 5;

/// Counts each block until at most `stragglers` of its boards are still popping.
/// Returns the indices of those, whose counts are left short.
#[inline(always)]
pub(super) fn count_blocks<V: Vector>(boards: &[Bitboard], counts: &mut [u8], stragglers: usize) -> Vec<usize> {
    let mut block = Block::<V>::new();
    let mut unfinished = Vec::new();
    for (number, (boards, counts)) in boards.chunks_exact(V::BOARDS).zip(counts.chunks_exact_mut(V::BOARDS)).enumerate()
    {
        slice(boards, &mut block.slices);
        let extras = block.extras();
        let mut count_bits = [V::splat(0); 8];
        let mut popping = Boards::all();
        loop {
            // A floating board that has stopped falls with the rest and may pop again, which must not count.
            popping = popping & block.find_groups();
            if popping.len() <= stragglers {
                break;
            }
            let mut carry = popping.0;
            for bit in &mut count_bits[..COUNT_BITS] {
                (*bit, carry) = (bit.xor(carry), bit.and(carry));
            }
            block.pop(extras);
        }
        count_bits[COLORS_LEFT.ilog2() as usize] = block.with_colors().0;
        unslice(count_bits, counts);
        for (word, mut bits) in popping.0.words().as_ref().iter().copied().enumerate() {
            while bits != 0 {
                unfinished.push(number * V::BOARDS + board_index::<V>(word, bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }
    unfinished
}
