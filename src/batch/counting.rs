//! Counting the chains of whole blocks.

use super::COLORS_LEFT;
use super::kernel::Block;
use super::numbers::Chains;
use super::source::Source;
use super::transpose::{eight, write_bytes};
use super::vector::{Boards, Vector};

/// In place of a count that is still to be made.
pub(super) const UNFINISHED: u8 = u8::MAX;

/// Fills `counts`, a whole number of blocks. With `sets_aside`, a block stops when starting its
/// stragglers again would cost less than going on for their sake, and their counts are left as
/// [`UNFINISHED`]. So are those of a block that cannot be loaded.
pub(super) fn count_blocks<V: Vector>(mut source: Source, counts: &mut [u8], sets_aside: bool) {
    /// Slicing a straggler again and playing the rest of its chain, in rounds.
    const RESTART: usize = 5;
    // What one more round of the block is worth, in rounds of one of its boards.
    let budget = if sets_aside { V::BOARDS * 3 / 4 } else { 0 };
    kernel!(V => {
        let mut block = Block::<V>::new();
        for counts in counts.chunks_exact_mut(V::BOARDS) {
            let own = source;
            source = source.skip(V::BOARDS);
            block.next_block = source.prefetch(V::BOARDS);
            if !own.load(&mut block) {
                counts.fill(UNFINISHED);
                continue;
            }
            let (mut chains, mut popping, mut rounds) = (Chains::zero(), Boards::all(), 0);
            loop {
                // A floating board that has stopped falls with the rest and may pop again.
                popping = popping & block.find_seeds();
                if popping.len() * (rounds + RESTART) <= budget {
                    break;
                }
                rounds += 1;
                chains.increment(popping);
                block.spread();
                block.pop();
            }
            let mut bits = eight(&chains.0);
            bits[COLORS_LEFT.ilog2() as usize] = block.with_colors();
            for bit in &mut bits {
                *bit = *bit | popping;
            }
            write_bytes(bits, counts);
        }
    });
}
