//! Keeping the vectors full: whole blocks, their stragglers, and what is too short for a block.
//!
//! A block would run until its longest chain ends, so it stops when few of its boards are still
//! popping. Those stragglers start again, in blocks of their own.

use super::counting::UNFINISHED;
use super::source::{Form, Source};
use super::vector::WIDEST_BLOCK;
use super::{Backend, COLORS_LEFT};
use crate::Bitboard;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{self, BitboardError, Job};

/// A round of a whole block takes about as long as this many rounds of single boards.
pub(super) const BLOCK_ROUND: usize = 24;

/// The boards whose stragglers are gathered at once, while they are still in the cache.
const STRETCH: usize = 8 * WIDEST_BLOCK;

/// Up to a block of boards that were left [`UNFINISHED`], and the index of each.
struct Stragglers<B> {
    boards: [B; WIDEST_BLOCK],
    indices: [usize; WIDEST_BLOCK],
    len: usize,
}

/// Writes each board's chain length, with [`COLORS_LEFT`].
pub(super) fn count_bitboards(backend: Backend, boards: &[Bitboard], counts: &mut [u8]) {
    if boards.len() < backend.block {
        return count_short(backend, boards, counts);
    }
    count(backend, boards, counts).expect("a bitboard holds only cells");
}

/// The same for boards in either form.
pub(super) fn count<B: Form>(
    backend: Backend,
    boards: &[B],
    counts: &mut [u8],
) -> Result<(), BitboardError> {
    let mut stragglers = Stragglers { boards: [B::EMPTY; _], indices: [0; _], len: 0 };
    for start in (0..counts.len()).step_by(STRETCH) {
        let end = counts.len().min(start + STRETCH);
        let (whole, rest) = counts[start..end].split_at_mut(end - start - end % backend.block);
        if !whole.is_empty() {
            (backend.count_blocks)(B::source(&boards[start..]), whole, true);
        }
        rest.fill(UNFINISHED);

        let mut next = start;
        loop {
            let unfinished = memchr::memchr_iter(UNFINISHED, &counts[next..end]);
            for index in unfinished.take(backend.block - stragglers.len).map(|at| next + at) {
                stragglers.boards[stragglers.len] = boards[index];
                stragglers.indices[stragglers.len] = index;
                stragglers.len += 1;
            }
            if stragglers.len < backend.block {
                break;
            }
            next = stragglers.indices[backend.block - 1] + 1;
            count_stragglers(backend, &mut stragglers, counts)?;
        }
    }
    count_stragglers(backend, &mut stragglers, counts)
}

/// Counts them to the end, and lets them go.
fn count_stragglers<B: Form>(
    backend: Backend,
    stragglers: &mut Stragglers<B>,
    counts: &mut [u8],
) -> Result<(), BitboardError> {
    let len = std::mem::take(&mut stragglers.len);
    let (boards, own) = (&stragglers.boards[..len], &mut [UNFINISHED; WIDEST_BLOCK][..len]);
    if len == backend.block {
        (backend.count_blocks)(B::source(boards), own, false);
    }
    // They are too few for a block, or one of them is no board.
    if own.first() == Some(&UNFINISHED) {
        B::as_bitboards(boards, |boards| count_short(backend, boards, own))?;
    }
    for (&index, &count) in stragglers.indices.iter().zip(&*own) {
        counts[index] = count;
    }
    Ok(())
}

/// Counts fewer boards than a block holds: padded to one if the first few suggest that it pays,
/// or else one by one.
fn count_short(backend: Backend, boards: &[Bitboard], counts: &mut [u8]) {
    const SAMPLE: usize = 8;
    /// Slicing, and the chains that are longer than any in the sample, in rounds of a block.
    const BLOCK_OVERHEAD: usize = 6;

    let sample_len = if boards.len() > BLOCK_ROUND { SAMPLE } else { boards.len() };
    let (sample, rest) = boards.split_at(sample_len);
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
    let (mut padded, mut padded_counts) = ([Bitboard::EMPTY; WIDEST_BLOCK], [0; WIDEST_BLOCK]);
    padded[..rest.len()].copy_from_slice(rest);
    (backend.count_blocks)(Source::Bitboards(&padded), &mut padded_counts[..backend.block], false);
    unsampled.copy_from_slice(&padded_counts[..rest.len()]);
}

struct OneByOne<'a>(&'a [Bitboard], &'a mut [u8]);

impl Job for OneByOne<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (board, count) in self.0.iter().zip(self.1) {
            let mut planes = Planes::<L>::load(board);
            let chain = planes.fire() as u8;
            *count = if planes.colored().is_empty() { chain } else { chain | COLORS_LEFT };
        }
    }
}
