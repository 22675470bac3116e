//! Chains with their scores and end boards, as they stand or after a move.
//!
//! Most moves pop nothing, and slicing such a board would cost more than looking at it. So the
//! one-board kernel makes the moves and picks out the boards that pop, and only those fill blocks.
//! Where nearly every board pops, they are all sliced where they lie.

use super::Backend;
use super::gathered::Gathered;
use super::vector::WIDEST_BLOCK;
use crate::bitboard::Job;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Baseline, Lanes};
use crate::{Bitboard, Move, Outcome, Pair, Scoring};

/// With fewer boards than this, a block does not pay for its slicing.
const FEWEST_FOR_A_BLOCK: usize = 80;

/// Fires the first boards where they lie, for as long as samples say that this pays. Returns how
/// many that was.
pub(super) fn fire_dense(
    backend: Backend,
    boards: &mut [Bitboard],
    outcomes: &mut [Outcome],
    scoring: &Scoring,
) -> usize {
    const SAMPLE: usize = 16;
    const STRETCH: usize = 4 * WIDEST_BLOCK;
    let is_quiet = |board: &&Bitboard| !Planes::<Baseline>::load(board).pops();
    let mut done = 0;
    for (boards, outcomes) in boards.chunks_mut(STRETCH).zip(outcomes.chunks_mut(STRETCH)) {
        let quiet = boards.iter().take(SAMPLE).filter(is_quiet);
        if boards.len() < backend.block || quiet.count() > SAMPLE / 4 {
            break;
        }
        let fired = (backend.fire_blocks)(boards, outcomes, scoring);
        done += fired;
        if fired < STRETCH {
            break;
        }
    }
    done
}

/// One call's work. An outcome `O` is an [`Outcome`], or an `Option` of one if there are moves.
pub(super) struct Firing<'a, O> {
    pub backend: Backend,
    pub scoring: &'a Scoring,
    pub boards: &'a mut [Bitboard],
    pub moves: Option<(&'a [Pair], &'a [Move])>,
    pub outcomes: &'a mut [O],
}

impl<O: Default + From<Outcome>> Job for Firing<'_, O> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Firing { backend, scoring, boards, moves, outcomes } = self;
        let count = boards.len();
        // With lengths that are plainly equal, no index needs a test.
        let outcomes = &mut outcomes[..count];
        let moves = moves.map(|(pairs, moves)| (&pairs[..count], &moves[..count]));
        let move_at = |index: usize| moves.map(|(pairs, moves)| (pairs[index], moves[index]));

        if count < FEWEST_FOR_A_BLOCK {
            for (index, (board, outcome)) in boards.iter_mut().zip(outcomes).enumerate() {
                if prepare::<L, O>(board, move_at(index), outcome).is_some_and(Planes::pops) {
                    *outcome = board.fire_with(scoring).into();
                }
            }
            return;
        }
        let mut popping = Gathered::new();
        for index in 0..count {
            let prepared =
                prepare::<L, O>(&mut boards[index], move_at(index), &mut outcomes[index]);
            let Some(planes) = prepared else { continue };
            popping.push_if(planes.pops(), planes.store(), index);
            if popping.len == WIDEST_BLOCK {
                fire_gathered(backend, scoring, &mut popping, boards, outcomes);
            }
        }
        fire_gathered(backend, scoring, &mut popping, boards, outcomes);
    }
}

/// Makes the board's move if it has one, and writes the outcome for a board on which nothing pops.
/// `None` if the move is unreachable.
#[inline(always)]
fn prepare<L: Lanes, O: Default + From<Outcome>>(
    board: &mut Bitboard,
    its_move: Option<(Pair, Move)>,
    outcome: &mut O,
) -> Option<Planes<L>> {
    let mut planes = Planes::<L>::load(board);
    if let Some((pair, placement)) = its_move {
        planes = planes.settled();
        if !planes.reachable().contains(placement) {
            *outcome = O::default();
            return None;
        }
        planes = planes.placing(pair, placement);
        *board = planes.store();
    }
    *outcome = Outcome::default().into();
    Some(planes)
}

/// Fires the boards that pop, and puts each back in its place among all `boards`.
fn fire_gathered<O: From<Outcome>>(
    backend: Backend,
    scoring: &Scoring,
    popping: &mut Gathered<Bitboard>,
    boards: &mut [Bitboard],
    outcomes: &mut [O],
) {
    let len = std::mem::take(&mut popping.len);
    let left_over = len % backend.block;
    let sliced = if left_over < FEWEST_FOR_A_BLOCK { len - left_over } else { len };
    for &index in &popping.indices[sliced..len] {
        outcomes[index] = boards[index].fire_with(scoring).into();
    }
    if sliced == 0 {
        return;
    }
    let fired = &mut popping.boards[..sliced.next_multiple_of(backend.block)];
    fired[sliced..].fill(Bitboard::EMPTY);
    let mut own = [Outcome::default(); WIDEST_BLOCK];
    (backend.fire_blocks)(fired, &mut own, scoring);
    for ((&board, &outcome), &index) in fired.iter().zip(&own).zip(&popping.indices[..sliced]) {
        (boards[index], outcomes[index]) = (board, outcome.into());
    }
}
