//! All that the bot may know of a game, and the futures that it imagines from that.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::futures;
use super::solo::{Ply, Spills};
use crate::{Bitboard, Game, Pair, Step};

/// The search is given this and not the game, so it cannot look at the rest of the queue.
pub(super) struct View {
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
        let colors = futures::colors(&[self.board], self.plies.iter().map(|ply| ply.pair));
        futures::deal(&colors, count, depth, &mut Pcg32::seed_from_u64(self.board.stable_hash()))
    }
}
