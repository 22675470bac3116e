//! Keeping the vector full: whole blocks, their stragglers, and what is too short for a block.

use super::kernel::Block;
use super::transpose::{board_index, slice, unslice};
use super::vector::{Boards, Vector};
use crate::Bitboard;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Job};

/// A block runs until its longest chain ends, so it stops once only one board in this many is still
/// popping. Those stragglers start again, in a block of their own.
const STRAGGLER_SHARE: usize = 16;

#[inline(always)]
pub(super) fn chain_lens<V: Vector>(boards: &[Bitboard]) -> Vec<u8> {
    let mut counts = vec![0; boards.len()];
    let mut block = None;
    let mut stragglers = Vec::new();
    let (mut gathered, mut recounts) = (Vec::new(), Vec::new());
    // One loop serves first and second runs, so that the kernel is inlined once.
    let mut done = 0;
    while done < boards.len() || !stragglers.is_empty() {
        let is_whole = done + V::BOARDS <= boards.len() && stragglers.len() < V::BOARDS;
        let mut chosen = Vec::new();
        let (input, output, patience) = if is_whole {
            done += V::BOARDS;
            let range = done - V::BOARDS..done;
            (&boards[range.clone()], &mut counts[range], V::BOARDS / STRAGGLER_SHARE)
        } else {
            if stragglers.len() < V::BOARDS {
                if stragglers.is_empty() && !is_worth_a_block::<V>(&boards[done..], &mut counts[done..]) {
                    break;
                }
                stragglers.extend(done..boards.len());
                done = boards.len();
            }
            chosen = stragglers.split_off(stragglers.len().saturating_sub(V::BOARDS));
            gathered.clear();
            gathered.extend(chosen.iter().map(|&index| boards[index]));
            recounts.resize(V::BOARDS, 0);
            if !is_worth_a_block::<V>(&gathered, &mut recounts) {
                chosen.iter().zip(&recounts).for_each(|(&index, &count)| counts[index] = count);
                continue;
            }
            gathered.resize(V::BOARDS, Bitboard::EMPTY);
            (&gathered[..], &mut recounts[..], 0)
        };
        let block = match &mut block {
            Some(block) => block,
            None => block.insert(Block::<V>::new()),
        };
        let unfinished = run(block, input, output, patience);
        chosen.iter().zip(&recounts).for_each(|(&index, &count)| counts[index] = count);
        for (word, &bits) in unfinished.0.words().as_ref().iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                stragglers.push(done - V::BOARDS + board_index::<V>(word, bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }
    counts
}

/// Counts a whole block, but for the boards that it returns: at most `patience`, still popping when it stopped.
#[inline(always)]
fn run<V: Vector>(block: &mut Block<V>, boards: &[Bitboard], counts: &mut [u8], patience: usize) -> Boards<V> {
    slice(boards, &mut block.slices);
    let extras = block.extras();
    let mut count_bits = [V::splat(0); 8];
    let mut popping = Boards::all();
    loop {
        // A floating board that has stopped falls with the rest and may pop again, which must not count.
        popping = popping & block.find_groups();
        if popping.len() <= patience {
            unslice(count_bits, counts);
            return popping;
        }
        let mut carry = popping.0;
        for bit in &mut count_bits[..5] {
            (*bit, carry) = (bit.xor(carry), bit.and(carry));
        }
        block.pop(extras);
    }
}

/// Whether a block beats a loop over `boards`, judging by the first few. If not, the loop has counted them all.
fn is_worth_a_block<V: Vector>(boards: &[Bitboard], counts: &mut [u8]) -> bool {
    const SAMPLE: usize = 8;
    if boards.len() >= V::BOARDS {
        return true;
    }
    let (sample, rest) = boards.split_at(SAMPLE.min(boards.len()));
    let (sampled, unsampled) = counts.split_at_mut(sample.len());
    Backend::best().run(OneByOne(sample, sampled));
    // In the time of one board's round: a block's round takes about 48, and slicing it about three rounds.
    let rounds: usize = sampled.iter().map(|&count| usize::from(count)).sum();
    let longest = usize::from(sampled.iter().copied().max().unwrap_or(0));
    let is_worth = rest.len() * (rounds + SAMPLE / 4) / SAMPLE > 48 * (longest + 6);
    if !is_worth {
        Backend::best().run(OneByOne(rest, unsampled));
    }
    is_worth
}

struct OneByOne<'a>(&'a [Bitboard], &'a mut [u8]);

impl Job for OneByOne<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (board, count) in self.0.iter().zip(self.1) {
            *count = Planes::<L>::load(board).fire() as u8;
        }
    }
}
