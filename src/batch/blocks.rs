//! The chain loop, for whole blocks of boards.

use std::ops::Range;

use super::COLORS_LEFT;
use super::kernel::Block;
use super::numbers::Numbers;
use super::score::{Scorer, Tens};
use super::source::Source;
use super::transpose::{eight, write_bytes};
use super::vector::{Boards, Vector, WIDEST_BLOCK};
use crate::{Bitboard, Outcome, Scoring};

/// In place of a count that is still to be made.
pub(super) const UNFINISHED: u8 = u8::MAX;

/// Up to the longest chain, 19.
type Chains<V> = Numbers<V, 5>;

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
            let is_loaded = source.load(&mut block);
            source = source.skip(V::BOARDS);
            if !is_loaded {
                counts.fill(UNFINISHED);
                continue;
            }
            let mut next_block = Prefetch::new(source.bytes(V::BOARDS));
            let (mut chains, mut popping, mut rounds) = (Chains::zero(), Boards::all(), 0);
            loop {
                // A floating board that has stopped falls with the rest and may pop again.
                next_block.advance::<V>();
                popping = popping & block.find_seeds();
                if popping.len() * (rounds + RESTART) <= budget {
                    break;
                }
                rounds += 1;
                chains.increment(popping);
                next_block.advance::<V>();
                block.spread();
                next_block.advance::<V>();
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

/// Brings the next block from memory a part at a time, while this one is worked on. Asking for it
/// all at once would stall the processor.
struct Prefetch {
    bytes: Range<*const u8>,
    lines_a_part: usize,
}

impl Prefetch {
    const CACHE_LINE: usize = 64;
    /// Most blocks have so many steps.
    const PARTS: usize = 8;

    #[inline(always)]
    fn new(bytes: Range<*const u8>) -> Prefetch {
        let len = bytes.end.addr() - bytes.start.addr();
        Prefetch { bytes, lines_a_part: len.div_ceil(Prefetch::PARTS * Prefetch::CACHE_LINE) }
    }

    #[inline(always)]
    fn advance<V: Vector>(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        for _ in 0..self.lines_a_part {
            V::prefetch(self.bytes.start);
            self.bytes.start = self.bytes.start.wrapping_add(Prefetch::CACHE_LINE);
        }
    }
}

/// The chains of up to [`WIDEST_BLOCK`] boards, as they come out of the slices: a row of bytes for
/// their lengths, three for their scores, and one that has a 1 for each that is still popping.
pub(super) struct Fired([[u8; WIDEST_BLOCK]; 5]);

impl Fired {
    /// A board's chain so far.
    #[inline(always)]
    pub(super) fn outcome(&self, slot: usize) -> Outcome {
        let [lengths, low, middle, high, _] = &self.0;
        let tens = u32::from_le_bytes([low[slot], middle[slot], high[slot], 0]);
        Outcome { chain: lengths[slot].into(), score: 10 * tens }
    }

    /// The boards whose chains go on.
    pub(super) fn going_on(&self) -> impl Iterator<Item = usize> {
        let [.., is_popping] = &self.0;
        memchr::memchr_iter(1, is_popping)
    }
}

/// Fires each whole block, in place, until few of its boards are still popping.
///
/// No board may float unless it pops, because all of them fall together.
pub(super) fn fire_blocks<V: Vector>(boards: &mut [Bitboard], scoring: &Scoring) -> Fired {
    /// A scored round of a whole block takes about as long as this many rounds of single boards.
    const STRAGGLERS: usize = 24;
    kernel!(V => {
        let (mut block, mut scorer) = (Block::<V>::new(), Scorer::new(scoring));
        let mut fired = Fired([[0; WIDEST_BLOCK]; 5]);
        for (number, boards) in boards.chunks_exact_mut(V::BOARDS).enumerate() {
            block.load(boards);
            let (mut chains, mut tens, mut rounds) = (Chains::zero(), Tens::zero(), 0);
            let mut popping = block.find_seeds();
            while popping.len() > STRAGGLERS {
                rounds += 1;
                chains.increment(popping);
                block.spread();
                scorer.add_round(&mut tens, &block, rounds);
                block.pop();
                popping = block.find_seeds();
            }
            block.store(boards);

            let (low, middle, high) = (&tens.0[..8], &tens.0[8..16], &tens.0[16..]);
            let (lengths, goes_on) = (eight(&chains.0), eight(&[popping]));
            let rows = [lengths, eight(low), eight(middle), eight(high), goes_on];
            for (bits, bytes) in rows.into_iter().zip(&mut fired.0) {
                write_bytes(bits, &mut bytes[number * V::BOARDS..]);
            }
        }
        fired
    })
}
