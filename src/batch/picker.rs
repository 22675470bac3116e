//! Making the moves, and picking out the boards that pop.
//!
//! Most moves pop nothing, and slicing such a board would cost more than looking at it. So this is
//! the work of the one-board kernel, on as many boards side by side as a register holds.

use std::ops::Range;

use super::prefetch::Prefetch;
use super::vector::{Vector, WIDEST_BLOCK};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Baseline, Lanes};
use crate::{Bitboard, Move, Outcome, Pair};

/// Takes the results of a batch, by the boards' indices. It hears nothing of a quiet board.
pub trait Report {
    /// These boards had chains of these lengths and scores.
    fn fired(&mut self, indices: &[usize], chains: &[u8], scores: &[u32]);
    /// This board's pair cannot reach its move.
    fn unreachable(&mut self, index: usize);
}

/// An `O` is an [`Outcome`], or an `Option` of one if there are moves.
impl<O: Default + From<Outcome>> Report for &mut [O] {
    fn fired(&mut self, indices: &[usize], chains: &[u8], scores: &[u32]) {
        let all = &mut **self;
        for ((&index, &chain), &score) in indices.iter().zip(chains).zip(scores) {
            all[index] = Outcome { chain: chain.into(), score }.into();
        }
    }

    fn unreachable(&mut self, index: usize) {
        self[index] = O::default();
    }
}

/// A pair and a move for each board, unless the boards are fired as they stand.
type Moves<'a> = Option<(&'a [Pair], &'a [Move])>;

/// The boards that are looked at in one go.
const STRETCH: usize = u64::BITS as usize;

/// Goes through the boards of one call.
pub(super) struct Picker<'a> {
    pub boards: &'a mut [Bitboard],
    moves: Moves<'a>,
    pub report: &'a mut dyn Report,
    /// How many boards it has looked at: a whole number of stretches, which may pass their end.
    seen: usize,
    /// A bit for each board of the last stretch that pops, and is yet to be picked.
    found: u64,
    /// The indices of `len` boards that pop. The rest of a block lie beyond all boards.
    pub picked: [usize; WIDEST_BLOCK],
    pub len: usize,
}

impl<'a> Picker<'a> {
    #[inline]
    pub(super) fn new(
        boards: &'a mut [Bitboard],
        moves: Moves<'a>,
        report: &'a mut dyn Report,
    ) -> Self {
        Picker { boards, moves, report, seen: 0, found: 0, picked: [0; WIDEST_BLOCK], len: 0 }
    }

    /// Picks the next block of boards, or all that are left.
    pub(super) fn pick<V: Vector>(&mut self) {
        kernel!(V => {
            // Copies of their own can stay in registers.
            let (mut found, mut len) = (self.found, 0);
            loop {
                let first = self.seen.saturating_sub(STRETCH);
                let count = (found.count_ones() as usize).min(V::BOARDS - len);
                for index in &mut self.picked[len..][..count] {
                    *index = first + found.trailing_zeros() as usize;
                    found &= found - 1;
                }
                len += count;
                if len == V::BOARDS || self.seen >= self.boards.len() {
                    break;
                }
                found = self.look_on::<V>();
            }
            (self.found, self.len) = (found, len);
            self.picked[len..V::BOARDS].fill(usize::MAX);
        });
    }

    /// Takes the next stretch, and returns a bit for each board that pops.
    #[inline(always)]
    fn look_on<L: Lanes>(&mut self) -> u64 {
        let count = STRETCH.min(self.boards.len() - self.seen);
        let abreast = count - count % L::ABREAST;
        let found = self.look::<L>(0..abreast) | self.look::<Baseline>(abreast..count);
        self.seen += STRETCH;
        found
    }

    /// The same for a part of the stretch.
    #[inline(always)]
    fn look<L: Lanes>(&mut self, part: Range<usize>) -> u64 {
        let (seen, moves, mut found) = (self.seen, self.moves, 0);
        let groups = self.boards[seen..][part.clone()].chunks_exact_mut(L::ABREAST);
        for (group, boards) in groups.enumerate() {
            let first = part.start + group * L::ABREAST;
            let (mut planes, mut legal) = (Planes::<L>::load_each(|board| &boards[board]), !0);
            if let Some((pairs, moves)) = moves {
                let pairs = &pairs[seen + first..][..L::ABREAST];
                let moves = &moves[seen + first..][..L::ABREAST];
                let settled = planes.settled();
                planes = settled.placing_each(|board| (pairs[board], moves[board]));
                unrolled!(board in 0..L::ABREAST => {
                    if settled.reachable_on(board).contains(moves[board]) {
                        boards[board] = planes.board(board);
                    } else {
                        legal ^= 1 << board;
                        self.report.unreachable(seen + first + board);
                    }
                });
            }
            found |= (planes.popping_boards() & legal) << first;
        }
        found
    }

    /// The picked boards, and empty ones to fill the block.
    #[inline(always)]
    pub(super) fn block<V: Vector>(&self) -> [&Bitboard; WIDEST_BLOCK] {
        let mut block = [&Bitboard::EMPTY; WIDEST_BLOCK];
        for (board, &index) in block.iter_mut().zip(&self.picked[..V::BOARDS]) {
            *board = self.boards.get(index).unwrap_or(board);
        }
        block
    }

    /// For the boards that it will look at next.
    #[inline(always)]
    pub(super) fn prefetch<V: Vector>(&self) -> Prefetch {
        Prefetch::of(self.boards.get(self.seen..).unwrap_or_default(), 2 * V::BOARDS)
    }
}
