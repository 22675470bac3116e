//! The last pair of a puzzle, played on thousands of states at once.

use super::obstacle::is_broad;
use super::puzzle::{Advance, Puzzle};
use super::twins::State;
use crate::batch::{self, COLORS_LEFT};
use crate::bitboard::lanes::Lanes;
use crate::rules::MoveSet;
use crate::{Bitboard, Move, Pair};

/// Room to work in.
pub(super) struct LastPair {
    /// Boards with the pair on them.
    boards: Vec<Bitboard>,
    /// For each board, its move and the index of its state.
    sources: Vec<(Move, u16)>,
    /// How many boards it has played.
    pub nodes: u64,
}

impl LastPair {
    /// Enough boards to keep the batch engine's blocks full, and few enough to stay in the cache.
    const ENOUGH: usize = 4096;

    pub(super) fn new() -> LastPair {
        LastPair { boards: Vec::new(), sources: Vec::new(), nodes: 0 }
    }

    /// Adds to `hopeful` the origins of the states that can be won.
    #[inline(always)]
    pub(super) fn play<L: Lanes>(
        &mut self,
        puzzle: &Puzzle,
        mut states: &[State<L>],
        hopeful: &mut MoveSet,
    ) {
        // A board whose chain is too short, or leaves colours that must go, needs no closer look.
        let clears_colors = puzzle.goal.clear().is_some_and(is_broad);
        let barred = if clears_colors { COLORS_LEFT } else { 0 };
        while !states.is_empty() {
            let (taken, count) = self.place(states, puzzle.levels[puzzle.last()].pair);
            let outcomes = if puzzle.fewest_rounds > 1 || clears_colors {
                batch::outcomes(&self.boards[..count])
            } else {
                vec![1; count]
            };
            for (outcome, &(placement, index)) in outcomes.into_iter().zip(&self.sources) {
                let rounds = usize::from(outcome & !COLORS_LEFT);
                if outcome & barred != 0 || rounds < puzzle.fewest_rounds {
                    continue;
                }
                let State { node, origin, .. } = &states[usize::from(index)];
                if !(*origin - *hopeful).is_empty()
                    && let Advance::Solved = puzzle.advance(node, puzzle.last(), placement, true)
                {
                    *hopeful = *hopeful | *origin;
                }
            }
            self.nodes += count as u64;
            states = &states[taken..];
        }
    }

    /// Makes enough boards from the first states, and tells how many states and boards those are.
    #[inline(always)]
    fn place<L: Lanes>(&mut self, states: &[State<L>], pair: Pair) -> (usize, usize) {
        let room = LastPair::ENOUGH.min(states.len() * Move::ALL.len()) + Move::ALL.len();
        if self.boards.len() < room {
            self.boards.resize(room, Bitboard::EMPTY);
            self.sources.resize(room, (Move::ALL[0], 0));
        }
        let (boards, sources) = (&mut self.boards[..room], &mut self.sources[..room]);
        let (mut taken, mut count) = (0, 0);
        while taken < states.len() && count < LastPair::ENOUGH {
            let State { node, moves, .. } = states[taken];
            for placement in moves & node.field.reachable() {
                boards[count] = node.field.placing(pair, placement).store();
                sources[count] = (placement, taken as u16);
                count += 1;
            }
            taken += 1;
        }
        (taken, count)
    }
}
