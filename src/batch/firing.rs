//! Chains with their scores and end boards, a block of the boards that pop at a time.

use super::kernel::Block;
use super::numbers::Chains;
use super::picker::Picker;
use super::score::{Scorer, Tens};
use super::transpose::{eight, write_bytes};
use super::vector::{Boards, Vector, WIDEST_BLOCK};
use crate::bitboard::{self, FireOn};
use crate::{Outcome, Scoring};

/// With fewer boards than this, a block does not pay for its slicing.
const FEWEST_FOR_A_BLOCK: usize = 80;
/// A scored round of a whole block takes about as long as this many rounds of single boards.
const STRAGGLERS: usize = 24;

/// Fires each board that the picker finds, in place.
pub(super) fn fire<V: Vector>(picker: &mut Picker, scoring: &Scoring) {
    picker.pick::<V>();
    if picker.len >= FEWEST_FOR_A_BLOCK {
        fire_blocks::<V>(picker, scoring);
    }
    for &index in &picker.picked[..picker.len] {
        let Outcome { chain, score } = picker.boards[index].fire_with(scoring);
        picker.report.fired(&[index], &[chain as u8], &[score]);
    }
}

/// Goes on until the picker is left with too few boards.
fn fire_blocks<V: Vector>(picker: &mut Picker, scoring: &Scoring) {
    kernel!(V => {
        // In a tuple, they would be made elsewhere and then copied.
        let mut block = Block::<V>::new();
        let mut scorer = Scorer::new(scoring);
        let mut fired = Fired::new();
        while picker.len >= FEWEST_FOR_A_BLOCK {
            block.next_block = picker.prefetch::<V>();
            block.load(&picker.block::<V>());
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
            block.store(picker.boards, &picker.picked);
            fired.set(&chains, &tens, popping);
            fired.finish(picker, scoring);
            picker.pick::<V>();
        }
    });
}

/// A block's chains so far.
struct Fired {
    /// As they come out of the slices: a row for their lengths, three for their scores, and one
    /// that has a 1 for each that is still popping.
    bytes: [[u8; WIDEST_BLOCK]; 5],
    scores: [u32; WIDEST_BLOCK],
}

impl Fired {
    #[inline(always)]
    fn new() -> Fired {
        Fired { bytes: [[0; WIDEST_BLOCK]; 5], scores: [0; WIDEST_BLOCK] }
    }

    #[inline(always)]
    fn set<V: Vector>(&mut self, chains: &Chains<V>, tens: &Tens<V>, popping: Boards<V>) {
        let (low, middle, high) = (&tens.0[..8], &tens.0[8..16], &tens.0[16..]);
        let rows = [eight(&chains.0), eight(low), eight(middle), eight(high), eight(&[popping])];
        for (bits, bytes) in rows.into_iter().zip(&mut self.bytes) {
            write_bytes(bits, bytes);
        }
    }

    /// Plays the chains that go on one by one, and reports all.
    #[inline(always)]
    fn finish(&mut self, picker: &mut Picker, scoring: &Scoring) {
        let [chains, low, middle, high, is_popping] = &mut self.bytes;
        let (picked, scores) = (&picker.picked[..picker.len], &mut self.scores[..picker.len]);
        for (slot, score) in scores.iter_mut().enumerate() {
            *score = 10 * u32::from_le_bytes([low[slot], middle[slot], high[slot], 0]);
        }
        for slot in memchr::memchr_iter(1, &is_popping[..picked.len()]) {
            let so_far = Outcome { chain: chains[slot].into(), score: scores[slot] };
            let job = FireOn { board: &mut picker.boards[picked[slot]], so_far, scoring };
            let Outcome { chain, score } = bitboard::Backend::best().run(job);
            (chains[slot], scores[slot]) = (chain as u8, score);
        }
        picker.report.fired(picked, chains, scores);
    }
}
