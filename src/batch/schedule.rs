//! Keeping the vectors full: whole blocks, their stragglers, and what is too short for a block.

use super::{Backend, COLORS_LEFT};
use crate::Bitboard;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{self, Job};

/// A block would run until its longest chain ends, so it stops once only one board in this many is
/// still popping. Those stragglers start again, in blocks of their own.
const STRAGGLER_SHARE: usize = 16;
/// A round of a whole block takes about as long as this many rounds of single boards.
pub(super) const BLOCK_ROUND: usize = 48;

pub(super) fn outcomes(backend: Backend, boards: &[Bitboard]) -> Vec<u8> {
    let mut counts = vec![0; boards.len()];
    let whole = boards.len() - boards.len() % backend.block;
    if whole == 0 {
        count_short(backend, boards, &mut counts);
        return counts;
    }
    let mut again = (backend.count_blocks)(&boards[..whole], &mut counts, backend.block / STRAGGLER_SHARE);
    again.extend(whole..boards.len());

    let gathered: Vec<_> = again.iter().map(|&index| boards[index]).collect();
    let mut recounts = vec![0; gathered.len()];
    let whole = gathered.len() - gathered.len() % backend.block;
    if whole > 0 {
        (backend.count_blocks)(&gathered[..whole], &mut recounts, 0);
    }
    count_short(backend, &gathered[whole..], &mut recounts[whole..]);
    again.into_iter().zip(recounts).for_each(|(index, count)| counts[index] = count);
    counts
}

/// Counts fewer boards than a block holds: padded to one if the first few suggest that it pays, or else one by one.
fn count_short(backend: Backend, boards: &[Bitboard], counts: &mut [u8]) {
    const SAMPLE: usize = 8;
    /// Slicing, and the chains that are longer than any in the sample, in rounds of a block.
    const BLOCK_OVERHEAD: usize = 6;

    let (sample, rest) = boards.split_at(if boards.len() > BLOCK_ROUND { SAMPLE } else { boards.len() });
    let (sampled, unsampled) = counts.split_at_mut(sample.len());
    bitboard::Backend::best().run(OneByOne(sample, sampled));
    if rest.is_empty() {
        return;
    }
    let rounds = sampled.iter().map(|&count| usize::from(count & !COLORS_LEFT));
    let one_by_one = rest.len() * rounds.clone().sum::<usize>() / SAMPLE;
    if one_by_one <= BLOCK_ROUND * (rounds.max().unwrap_or(0) + BLOCK_OVERHEAD) {
        return bitboard::Backend::best().run(OneByOne(rest, unsampled));
    }
    let (mut padded, mut padded_counts) = (rest.to_vec(), vec![0; backend.block]);
    padded.resize(backend.block, Bitboard::EMPTY);
    (backend.count_blocks)(&padded, &mut padded_counts, 0);
    unsampled.copy_from_slice(&padded_counts[..rest.len()]);
}

struct OneByOne<'a>(&'a [Bitboard], &'a mut [u8]);

impl Job for OneByOne<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (board, count) in self.0.iter().zip(self.1) {
            let mut planes = Planes::<L>::load(board);
            *count = planes.fire() as u8 | if planes.colored().is_empty() { 0 } else { COLORS_LEFT };
        }
    }
}
