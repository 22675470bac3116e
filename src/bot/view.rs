//! All that the bot may know of a game, and the futures that it imagines from that.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::children::{Ply, Spills};
use crate::{Bitboard, Color, Game, Pair, Step};

/// The colours of a usual game.
const COLORS: usize = 4;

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
    ///
    /// Each move's pairs are dealt from a shuffled deck of all pairs, so that the futures as a
    /// whole have their fair share of each, while any one may have a run or a drought.
    pub fn futures(&self, count: usize, depth: usize) -> Vec<Vec<Ply>> {
        let colors = self.colors();
        let with_axis = |&axis| colors.iter().map(move |&child| Ply::from(Pair::new(axis, child)));
        let mut deck: Vec<Ply> = colors.iter().flat_map(with_axis).collect();
        let mut random = Pcg32::seed_from_u64(self.board.stable_hash());
        let mut deal = || {
            let mut plies = Vec::new();
            while plies.len() < count {
                deck.shuffle(&mut random);
                plies.extend(&deck);
            }
            plies
        };
        (0..depth).map(|_| deal()).collect()
    }

    /// The colours in sight, and as many others as it takes to make four.
    fn colors(&self) -> Vec<Color> {
        let is_seen = |&color: &Color| {
            let has_it = |ply: &Ply| ply.pair.axis == color || ply.pair.child == color;
            !self.board.cells(color).is_empty() || self.plies.iter().any(has_it)
        };
        let (mut colors, others): (Vec<_>, Vec<_>) = Color::ALL.into_iter().partition(is_seen);
        let missing = COLORS.saturating_sub(colors.len());
        colors.extend(&others[..missing]);
        colors
    }
}
