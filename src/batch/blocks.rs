//! The chain loop, for whole blocks of boards.

use super::COLORS_LEFT;
use super::kernel::Block;
use super::numbers::Numbers;
use super::prefetch::Prefetch;
use super::score::{Scorer, Tens};
use super::source::Source;
use super::transpose::{eight, write_bytes};
use super::vector::{Boards, Vector, WIDEST_BLOCK};
use crate::bitboard::{self, FireOn};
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

/// Fires whole blocks in place, and returns how many boards that was. It stops at a block in which
/// a board floats and does not pop, because all of them would fall together.
pub(super) fn fire_blocks<V: Vector>(
    boards: &mut [Bitboard],
    outcomes: &mut [Outcome],
    scoring: &Scoring,
) -> usize {
    /// A scored round of a whole block takes about as long as this many rounds of single boards.
    const STRAGGLERS: usize = 24;
    kernel!(V => {
        let (mut block, mut scorer) = (Block::<V>::new(), Scorer::new(scoring));
        let (mut fired, mut done) = (Fired([[0; WIDEST_BLOCK]; 5]), 0);
        while let Some((boards, rest)) = boards[done..].split_at_mut_checked(V::BOARDS) {
            block.next_block = Prefetch::of(rest, V::BOARDS);
            block.load(boards);
            let (mut chains, mut tens, mut rounds) = (Chains::zero(), Tens::zero(), 0);
            let mut popping = block.find_seeds();
            if !(block.floating() - popping).is_empty() {
                break;
            }
            while popping.len() > STRAGGLERS {
                rounds += 1;
                chains.increment(popping);
                block.spread();
                scorer.add_round(&mut tens, &block, rounds);
                block.pop();
                popping = block.find_seeds();
            }
            block.store(boards);
            fired.set(&chains, &tens, popping);
            fired.finish(boards, &mut outcomes[done..][..V::BOARDS], scoring);
            done += V::BOARDS;
        }
        done
    })
}

/// A block's chains so far, as they come out of the slices: a row of bytes for their lengths, three
/// for their scores, and one that has a 1 for each that is still popping.
struct Fired([[u8; WIDEST_BLOCK]; 5]);

impl Fired {
    #[inline(always)]
    fn set<V: Vector>(&mut self, chains: &Chains<V>, tens: &Tens<V>, popping: Boards<V>) {
        let (low, middle, high) = (&tens.0[..8], &tens.0[8..16], &tens.0[16..]);
        let rows = [eight(&chains.0), eight(low), eight(middle), eight(high), eight(&[popping])];
        for (bits, bytes) in rows.into_iter().zip(&mut self.0) {
            write_bytes(bits, bytes);
        }
    }

    /// Writes the outcomes, and plays the chains that go on one by one.
    #[inline(always)]
    fn finish(&self, boards: &mut [Bitboard], outcomes: &mut [Outcome], scoring: &Scoring) {
        let [lengths, low, middle, high, is_popping] = &self.0;
        for (slot, outcome) in outcomes.iter_mut().enumerate() {
            let tens = u32::from_le_bytes([low[slot], middle[slot], high[slot], 0]);
            *outcome = Outcome { chain: lengths[slot].into(), score: 10 * tens };
        }
        for slot in memchr::memchr_iter(1, &is_popping[..boards.len()]) {
            let job = FireOn { board: &mut boards[slot], so_far: outcomes[slot], scoring };
            outcomes[slot] = bitboard::Backend::best().run(job);
        }
    }
}
