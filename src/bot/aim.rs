//! What the bot plays for: a chain of the target's points, soon, and within the move limit.

use super::appraise::Worth;
use super::network::UNIT;
use super::solo::Wish;
use crate::{Bitboard, Outcome};

/// What is left of a value when it comes one move later.
const PATIENCE: f32 = 0.99;
/// The search plays better than the tuner's quick games did, and so makes more of a board.
const CONFIDENCE: f32 = 1.06;
/// What reaching the target is worth beyond its points, as a share of the target.
const PRIZE: f32 = 0.12;
/// A board whose value is within this share of the target may reach it or not.
const DOUBT: f32 = 0.2;
/// What the points of a chain that misses the target count for.
const MISS: f32 = 0.7;
/// Points beyond this many times the target are not worth waiting for.
const PLENTY: f32 = 1.25;
/// About the puyos that it takes to build and fire a big chain.
const PUYOS_NEEDED: usize = 90;

/// The bot's aim, so many moves ahead.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    points: u32,
    pub moves_left: usize,
    discount: f32,
}

impl Target {
    pub fn new(points: u32, moves_left: usize) -> Target {
        Target { points, moves_left, discount: 1.0 }
    }

    /// The same, one move further ahead.
    pub fn later(self) -> Target {
        Target { moves_left: self.moves_left - 1, discount: self.discount * PATIENCE, ..self }
    }

    /// The points that can be made of a board in the moves that are left.
    fn in_time(&self, board: &Bitboard, worth: Worth) -> f32 {
        let with_time = worth.value as f32 * CONFIDENCE;
        let needed = (PUYOS_NEEDED - board.filled().len()) / 2;
        if self.moves_left >= needed {
            return with_time;
        }
        // With no time to build, there is only the chain as it is, whose trigger may not come.
        let without = worth.outcome.score as f32 / 2.0;
        let time = self.moves_left as f32 / needed as f32;
        without + (with_time - without) * time * time
    }
}

impl Wish for Target {
    fn fired(&self, outcome: Outcome) -> i32 {
        let (points, target) = (outcome.score as f32, self.points as f32);
        let value = if self.is_enough(outcome) {
            points.min(PLENTY * target) + PRIZE * target
        } else {
            MISS * points
        };
        (value * self.discount) as i32
    }

    #[inline]
    fn held(&self, board: &Bitboard, worth: Worth) -> i32 {
        if self.moves_left == 0 {
            return 0;
        }
        let target = self.points as f32;
        // The network expects a big chain. A smaller target takes only its share of that.
        let points = self.in_time(board, worth) * (target / UNIT as f32).min(1.0);
        let chance = (0.5 + (points / target - 1.0) / (2.0 * DOUBT)).clamp(0.0, 1.0);
        ((points + chance * PRIZE * target) * self.discount) as i32
    }

    fn is_enough(&self, outcome: Outcome) -> bool {
        outcome.score >= self.points
    }
}
