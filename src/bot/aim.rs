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

/// How a bot plays that would rather be sure of the target than have it soon.
mod wary {
    pub const PRIZE: f32 = 0.7;
    /// A chain of this share of the target uses the board up, and its points count for little.
    /// It is better to fire a smaller one, and build again on what that leaves.
    pub const NEAR: f32 = 0.8;
    pub const NEAR_MISS: f32 = 0.3;
    /// With no more moves left than these, even that chain is worth having.
    pub const LAST_MOVES: usize = 10;
    /// The network thinks too well of a crowded board. Past so many puyos, one loses this share
    /// of its value for the square of their number.
    pub const ROOMY: usize = 48;
    pub const CROWDING: f32 = 0.0004;
    /// From so many puyos on, it looks so many pairs further, to see a dead end in time.
    pub const CROWDED: usize = 56;
    pub const FURTHER: usize = 3;
}

/// The bot's aim, so many moves ahead.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    points: u32,
    pub moves_left: usize,
    discount: f32,
    is_wary: bool,
}

impl Target {
    pub fn new(points: u32, moves_left: usize) -> Target {
        Target { points, moves_left, discount: 1.0, is_wary: false }
    }

    /// The same, played safely or not.
    pub fn wary(self, is_wary: bool) -> Target {
        Target { is_wary, ..self }
    }

    /// The pairs by which a search from `board` is to go deeper than its effort would take it.
    pub fn extra_depth(&self, board: &Bitboard) -> usize {
        if self.is_wary && board.filled().len() >= wary::CROWDED { wary::FURTHER } else { 0 }
    }

    fn prize(&self) -> f32 {
        if self.is_wary { wary::PRIZE } else { PRIZE }
    }

    fn is_near_miss(&self, outcome: Outcome) -> bool {
        let near = wary::NEAR * self.points as f32..self.points as f32;
        self.is_wary && self.moves_left > wary::LAST_MOVES && near.contains(&(outcome.score as f32))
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
        let value = if outcome.score >= self.points {
            points.min(PLENTY * target) + self.prize() * target
        } else if self.is_near_miss(outcome) {
            wary::NEAR_MISS * points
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
        let crowd = if self.is_wary { board.filled().len().saturating_sub(wary::ROOMY) } else { 0 };
        let trust = 1.0 - wary::CROWDING * (crowd * crowd) as f32;
        ((points + chance * self.prize() * target) * self.discount * trust) as i32
    }

    fn is_enough(&self, outcome: Outcome) -> bool {
        outcome.score >= self.points || self.is_near_miss(outcome)
    }
}
