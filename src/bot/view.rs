//! All that the bot may know of a game, and the futures that it imagines from that.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::solo::{Ply, Spills};
use super::{Hint, futures};
use crate::{Bitboard, Color, Game, Pair, Step};

/// The search is given this and not the game, so it cannot look at the rest of the queue.
pub(crate) struct View {
    pub board: Bitboard,
    pub spills: Spills,
    /// The visible pairs.
    pub plies: Vec<Ply>,
}

impl View {
    pub fn new(game: &Game, visible: usize, spills: Spills) -> View {
        let mut plies: Vec<Ply> = Vec::new();
        for step in game.steps_in_sight(visible) {
            match (step, plies.last_mut()) {
                (Step::Pair(pair, _), _) => plies.push(pair.into()),
                (Step::Drop(counts), Some(ply)) => {
                    for (total, count) in ply.nuisance.iter_mut().zip(counts) {
                        *total = total.saturating_add(count);
                    }
                }
                (Step::Drop(_), None) => {}
            }
        }
        View { board: *game.board(), spills, plies }
    }

    /// For each of `depth` moves after the visible ones, a pair for each of `count` futures.
    pub fn futures(&self, count: usize, depth: usize) -> Vec<Vec<Pair>> {
        let mut random = Pcg32::seed_from_u64(self.board.stable_hash());
        futures::deal(&self.colors(), count, depth, &mut random)
    }

    pub fn colors(&self) -> Vec<Color> {
        futures::colors(&[self.board], self.plies.iter().map(|ply| ply.pair))
    }

    /// The moves that are left to list when every one of them dies.
    pub fn fatal_hints(&self) -> impl Iterator<Item = Hint> {
        let moves = self.board.moves().distinct_for(self.plies[0].pair);
        moves.filter(|&placement| self.spills.on(&self.board, placement).is_some()).map(Hint::fatal)
    }
}
