//! Chains with their scores and end boards, as they stand or after a move.
//!
//! Most moves pop nothing, and slicing such a board would cost more than looking at it. So the
//! one-board kernel makes the moves and picks out the boards that pop, and only those fill blocks.
//! Where nearly every board pops, they are all sliced where they lie.

use super::Backend;
use super::blocks::Fired;
use super::vector::WIDEST_BLOCK;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{self, FireOn, Job};
use crate::{Bitboard, Move, Outcome, Pair, Scoring};

/// With fewer boards than this, a block does not pay for its slicing.
const FEWEST_FOR_A_BLOCK: usize = 80;

/// One call's work. An outcome `O` is an [`Outcome`], or an `Option` of one if there are moves.
pub(super) struct Firing<'a, O> {
    pub backend: Backend,
    pub scoring: &'a Scoring,
    pub boards: &'a mut [Bitboard],
    pub moves: Option<(&'a [Pair], &'a [Move])>,
    pub outcomes: &'a mut [O],
}

/// Boards that pop, and the index of each.
struct Waiting {
    boards: [Bitboard; WIDEST_BLOCK],
    indices: [usize; WIDEST_BLOCK],
}

impl<O: Default + From<Outcome>> Job for Firing<'_, O> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let mut start = 0;
        while self.is_dense::<L>(start) {
            self.fire_in_place(start);
            start += WIDEST_BLOCK;
        }
        let rest = start..self.boards.len();
        if rest.len() < FEWEST_FOR_A_BLOCK {
            for index in rest {
                if self.prepare::<L>(index).is_some_and(Planes::pops) {
                    self.finish(index, Outcome::default());
                }
            }
            return;
        }
        let mut waiting =
            Waiting { boards: [Bitboard::EMPTY; WIDEST_BLOCK], indices: [0; WIDEST_BLOCK] };
        let mut len = 0;
        for index in rest {
            let Some(planes) = self.prepare::<L>(index) else { continue };
            // Each board is written down, since no processor could predict which of them pop.
            (waiting.boards[len], waiting.indices[len]) = (planes.store(), index);
            len += usize::from(planes.pops());
            if len == WIDEST_BLOCK {
                self.fire_waiting(&mut waiting, std::mem::take(&mut len));
            }
        }
        self.fire_waiting(&mut waiting, len);
    }
}

impl<O: Default + From<Outcome>> Firing<'_, O> {
    pub(super) fn start(self) {
        bitboard::Backend::best().run(self);
    }

    /// Whether a block from `start` on can be fired as it is, and a sample says that this pays.
    #[inline(always)]
    fn is_dense<L: Lanes>(&self, start: usize) -> bool {
        const SAMPLE: usize = 16;
        let (None, Some(boards)) = (self.moves, self.boards[start..].first_chunk::<WIDEST_BLOCK>())
        else {
            return false;
        };
        let mut quiet = 0;
        for board in &boards[..SAMPLE] {
            quiet += usize::from(!Planes::<L>::load(board).pops());
        }
        quiet <= SAMPLE / 4 && Bitboard::are_settled(boards)
    }

    /// Makes the board's move, if there are moves. `None` if that is unreachable.
    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, index: usize) -> Option<Planes<L>> {
        let board = &mut self.boards[index];
        let mut planes = Planes::<L>::load(board);
        if let Some((pairs, moves)) = self.moves {
            if !board.is_settled() {
                planes = planes.keeping(planes.occupied());
            }
            if !planes.reachable().contains(moves[index]) {
                self.outcomes[index] = O::default();
                return None;
            }
            planes = planes.placing(pairs[index], moves[index]);
            *board = planes.store();
        }
        self.outcomes[index] = Outcome::default().into();
        Some(planes)
    }

    fn fire_in_place(&mut self, start: usize) {
        let boards = &mut self.boards[start..][..WIDEST_BLOCK];
        let fired = (self.backend.fire_blocks)(boards, self.scoring);
        self.take(&fired, WIDEST_BLOCK, |slot| start + slot);
    }

    fn fire_waiting(&mut self, Waiting { boards, indices }: &mut Waiting, len: usize) {
        let left_over = len % self.backend.block;
        let sliced = if left_over < FEWEST_FOR_A_BLOCK { len - left_over } else { len };
        for &index in &indices[sliced..len] {
            self.finish(index, Outcome::default());
        }
        if sliced == 0 {
            return;
        }
        let padded = sliced.next_multiple_of(self.backend.block);
        boards[sliced..padded].fill(Bitboard::EMPTY);
        let fired = (self.backend.fire_blocks)(&mut boards[..padded], self.scoring);
        for (&board, &index) in boards[..sliced].iter().zip(&*indices) {
            self.boards[index] = board;
        }
        self.take(&fired, sliced, |slot| indices[slot]);
    }

    /// Writes the outcomes of the first `len` slots, and finishes the chains that go on.
    #[inline(always)]
    fn take(&mut self, fired: &Fired, len: usize, index_of: impl Fn(usize) -> usize) {
        for slot in 0..len {
            self.outcomes[index_of(slot)] = fired.outcome(slot).into();
        }
        for slot in fired.going_on() {
            self.finish(index_of(slot), fired.outcome(slot));
        }
    }

    /// Plays the rest of one board's chain.
    fn finish(&mut self, index: usize, so_far: Outcome) {
        let job = FireOn { board: &mut self.boards[index], so_far, scoring: self.scoring };
        self.outcomes[index] = bitboard::Backend::best().run(job).into();
    }
}
