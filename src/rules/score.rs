//! A round's score, and the nuisance that a score sends.

use serde::{Deserialize, Serialize};

use super::Scoring;

const POINT_PUYO_SCORE: u32 = 50;
/// The nuisance added to the chain that follows an all clear.
const ALL_CLEAR_NUISANCE: u32 = 30;

/// What one round's score depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Coloured puyos popped.
    pub popped: u32,
    /// Distinct colours popped.
    pub colors: usize,
    /// The sum of the groups' bonuses.
    pub group_bonus: u32,
    /// Point puyos removed.
    pub points: u32,
}

impl Tally {
    /// The score of these pops as round `round` (from one) of a chain.
    #[inline]
    pub(crate) fn score_by(self, scoring: &Scoring, round: usize) -> u32 {
        let multiplier = scoring.multiplier(round, self.colors, self.group_bonus);
        10 * self.popped * multiplier + POINT_PUYO_SCORE * self.points
    }
}

/// A round, as each engine reports it for scoring.
pub(crate) trait Scored {
    /// What it popped, when groups pop from `pop` puyos.
    fn tally_by(&self, pop: usize, scoring: &Scoring) -> Tally;
    /// The number of sun puyos that it removed.
    fn suns(&self) -> u32;
}

/// What one round earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Earned {
    pub score: u32,
    pub nuisance: u32,
    pub leftover: u32,
}

/// Turns scores into nuisance, and carries what is left from round to round and chain to chain.
///
/// ```
/// use puyochain::{Attack, Scoring};
///
/// let mut attack = Attack::default();
/// assert_eq!(attack.send(360, &Scoring::TSU), 5);
/// assert_eq!(attack.leftover(), 10);
/// attack.earn_all_clear();
/// assert_eq!(attack.send(60, &Scoring::TSU), 1 + 30);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attack {
    leftover: u32,
    all_clear: bool,
}

impl Attack {
    /// The points that were too few to send one more puyo.
    #[inline]
    pub const fn leftover(self) -> u32 {
        self.leftover
    }

    /// Whether an all clear waits to add its 30 puyos to the next chain.
    #[inline]
    pub const fn has_all_clear(self) -> bool {
        self.all_clear
    }

    /// Notes that a chain has left the board empty.
    #[inline]
    pub fn earn_all_clear(&mut self) {
        self.all_clear = true;
    }

    /// The nuisance sent by a round, or a whole chain, that scored `score`. No score sends none.
    #[inline]
    pub fn send(&mut self, score: u32, scoring: &Scoring) -> u32 {
        self.send_at(score, scoring.target())
    }

    /// Adds points that send nothing until the next pop.
    #[inline]
    pub(crate) fn add_points(&mut self, points: u32) {
        self.leftover += points;
    }

    /// The same as [`send`](Attack::send), when a puyo costs `rate` points.
    #[inline]
    pub(crate) fn send_at(&mut self, score: u32, rate: u32) -> u32 {
        if score == 0 {
            return 0;
        }
        let points = self.leftover.saturating_add(score);
        self.leftover = points % rate;
        let reward = ALL_CLEAR_NUISANCE * u32::from(std::mem::take(&mut self.all_clear));
        (points / rate).saturating_add(reward)
    }

    /// Scores `round` as number `number` (from one) of its chain, and sends its nuisance.
    #[inline(always)]
    pub(crate) fn earn(
        &mut self,
        round: &impl Scored,
        number: usize,
        pop: usize,
        scoring: &Scoring,
    ) -> Earned {
        let score = round.tally_by(pop, scoring).score_by(scoring, number);
        let per_sun = if number == 1 { 3 } else { 6 * (number as u32 - 1) };
        let nuisance = self.send(score, scoring) + per_sun * round.suns();
        Earned { score, nuisance, leftover: self.leftover }
    }
}
