//! The last pair of a puzzle, played on thousands of states at once.
//!
//! Each step is a loop over all of them without a branch on any board, which no processor could predict.

use super::puzzle::{Node, Puzzle};
use crate::batch::{self, COLORS_LEFT};
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::rules::MoveSet;
use crate::search::field::Field;
use crate::{Bitboard, Measure, Selector, Target};

/// States that wait for the last pair, and room to work on them.
pub(super) struct LastPair<L> {
    /// Each with the first moves that lead to it.
    waiting: Vec<(Node<Planes<L>>, MoveSet)>,
    /// Indices into `waiting`, with the moves that are still to be placed there.
    unplaced: Vec<(u32, MoveSet)>,
    /// Boards with the last pair on them.
    boards: Vec<Bitboard>,
    /// For each board, its index into `waiting`.
    sources: Vec<u32>,
}

/// The moves of the last pair that may meet the goal. One that pops nothing can only if the goal holds already.
#[inline(always)]
pub(super) fn candidates<L: Lanes>(puzzle: &Puzzle, node: &Node<Planes<L>>) -> MoveSet {
    if puzzle.is_met(&node.field, node.progress) { MoveSet::ALL } else { puzzle.triggers(node, puzzle.last()) }
}

impl<L: Lanes> LastPair<L> {
    /// Enough states to keep the batch engine's blocks full, and few enough to stay in the cache.
    const ENOUGH: usize = 2048;

    pub(super) fn new() -> Self {
        LastPair { waiting: Vec::new(), unplaced: Vec::new(), boards: Vec::new(), sources: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, node: Node<Planes<L>>, origin: MoveSet) {
        self.waiting.push((node, origin));
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.waiting.len() >= Self::ENOUGH
    }

    /// Empties the queue. Returns `hopeful` with the first moves of the states in which the pair can meet the goal.
    #[inline(always)]
    pub(super) fn play(&mut self, puzzle: &Puzzle, mut hopeful: MoveSet) -> MoveSet {
        self.place(puzzle);
        // A board whose chain is too short, or leaves colours that must go, needs no closer look.
        let fewest = match puzzle.goal.target() {
            Some(Target { measure: Measure::Chain, n, .. }) => n,
            _ => 0,
        };
        let barred =
            if matches!(puzzle.goal.clear(), Some(Selector::All | Selector::Colored)) { COLORS_LEFT } else { 0 };
        let outcomes =
            if fewest > 1 || barred != 0 { batch::outcomes(&self.boards) } else { vec![1; self.boards.len()] };
        for (index, outcome) in outcomes.into_iter().enumerate() {
            if outcome & barred != 0 || u16::from(outcome & !COLORS_LEFT) < fewest {
                continue;
            }
            let (Node { mut progress, .. }, origin) = self.waiting[self.sources[index] as usize];
            if origin - hopeful != MoveSet::NONE {
                let mut field = Planes::<L>::load(&self.boards[index]);
                field.fire_towards(puzzle.goal, &mut progress);
                if puzzle.is_met(&field, progress) {
                    hopeful = hopeful | origin;
                }
            }
        }
        self.waiting.clear();
        hopeful
    }

    /// Makes the boards. Each pass places one more move on every state that has one left.
    #[inline(always)]
    fn place(&mut self, puzzle: &Puzzle) {
        let level = &puzzle.levels[puzzle.last()];
        self.unplaced.resize(self.waiting.len(), (0, MoveSet::NONE));
        let (waiting, unplaced) = (&self.waiting[..], &mut self.unplaced[..]);
        let (mut left, mut total) = (0, 0);
        for (source, (node, _)) in waiting.iter().enumerate() {
            let moves = candidates(puzzle, node) & level.moves & node.field.reachable();
            unplaced[left] = (source as u32, moves);
            left += usize::from(moves != MoveSet::NONE);
            total += moves.count();
        }
        self.boards.resize(total, Bitboard::EMPTY);
        self.sources.resize(total, 0);
        let (pair, mut slots) = (level.pair, self.boards.iter_mut().zip(&mut self.sources));
        while left > 0 {
            for (index, slot) in (0..std::mem::take(&mut left)).zip(&mut slots) {
                let (source, mut moves) = unplaced[index];
                let Some(placement) = moves.next() else { continue };
                (*slot.0, *slot.1) = (waiting[source as usize].0.field.placing(pair, placement).store(), source);
                unplaced[left] = (source, moves);
                left += usize::from(moves != MoveSet::NONE);
            }
        }
    }
}
