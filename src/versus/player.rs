//! Who plays a match.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::seat::Seat;
use super::view::View;
use crate::Move;

/// One side's player in one match. It may remember what it likes, and is told only what a person
/// at the screen would see.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use puyochain::Move;
/// use puyochain::versus::{Match, Player, Random, Record, View};
///
/// /// Drops each pair where the board is lowest.
/// struct Flat;
///
/// impl Player for Flat {
///     fn choose(&mut self, view: &View) -> Result<Move, String> {
///         let heights = view.you.board.heights();
///         let lowest = view.you.moves.min_by_key(|placement| heights[placement.column()]);
///         lowest.ok_or("there is no move".into())
///     }
/// }
///
/// let mut record = Record::new(Match::dealt(1), ["flat", "random"]);
/// record.play_out([&mut Flat, &mut Random::new(0)], || Continue(()));
/// assert!(record.is_over());
/// ```
pub trait Player {
    /// The move for the pair in hand. An error, or a move that is unreachable, forfeits the match.
    fn choose(&mut self, view: &View) -> Result<Move, String>;

    /// The frames by which the move that it has just chosen is slower than it could be.
    fn hesitation(&self) -> u32 {
        0
    }

    /// Whether it wants to [`watch`](Player::watch). A match is faster if nobody does.
    fn watches(&self) -> bool {
        false
    }

    /// Shows each frame in which something happens, but for those in which it is asked.
    fn watch(&mut self, _view: &View) {}

    /// Tells it that the match is over.
    fn finish(&mut self, _view: &View, _winner: Option<Seat>) {}
}

/// A player who takes any reachable move. The move depends only on the seed and the view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random(u64);

impl Random {
    /// The random player of this seed.
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }
}

impl Player for Random {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        let mut moves = view.you.moves;
        let index =
            Pcg32::seed_from_u64(self.0 ^ view.seed()).random_range(0..moves.len().max(1) as u32);
        moves.nth(index as usize).ok_or_else(|| "there is no move".to_owned())
    }
}

impl View {
    /// A seed for a player's dice. The seats get different ones, so that twins do not mirror each
    /// other to a draw.
    pub(crate) fn seed(&self) -> u64 {
        let colors = self.you.pairs().flat_map(|pair| [pair.axis, pair.child]);
        let start = 2 * u64::from(self.frame) + self.seat as u64;
        self.you.board.stable_hash() ^ colors.fold(start, |seed, color| 8 * seed + color as u64)
    }
}
