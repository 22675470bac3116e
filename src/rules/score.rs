//! Tsu scoring, and the nuisance that a score sends.

use super::POP;

/// The points that send one nuisance puyo.
const TARGET_POINTS: u32 = 70;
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
    /// The sum of [`group_bonus`] over the groups.
    pub group_bonus: u32,
    /// Point puyos removed.
    pub points: u32,
}

impl Tally {
    /// The score of these pops as round `round` (from one) of a chain.
    #[inline]
    pub(crate) fn score(self, round: usize) -> u32 {
        let chain_power = match round as u32 {
            round @ ..=3 => 8 * (round - 1),
            round => 32 * (round - 3),
        };
        let color_bonus = [0, 0, 3, 6, 12, 24][self.colors];
        let multiplier = (chain_power + color_bonus + self.group_bonus).clamp(1, 999);
        10 * self.popped * multiplier + POINT_PUYO_SCORE * self.points
    }
}

/// The bonus for a group of `size` when groups pop from `pop` puyos.
#[inline]
pub(crate) fn group_bonus(size: usize, pop: usize) -> u32 {
    const BONUS: [u32; 8] = [0, 2, 3, 4, 5, 6, 7, 10];
    BONUS[(size - pop.min(POP)).min(BONUS.len() - 1)]
}

/// Turns scores into nuisance, and carries what is left from round to round and chain to chain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attack {
    pub leftover: u32,
    pub after_all_clear: bool,
}

impl Attack {
    /// The nuisance sent by round `round` (from one), which scored `score` and removed `suns` sun puyos.
    pub(crate) fn send(&mut self, round: usize, score: u32, suns: u32) -> u32 {
        let points = self.leftover + score;
        self.leftover = points % TARGET_POINTS;
        let per_sun = if round == 1 { 3 } else { 6 * (round as u32 - 1) };
        let reward = if std::mem::take(&mut self.after_all_clear) { ALL_CLEAR_NUISANCE } else { 0 };
        points / TARGET_POINTS + per_sun * suns + reward
    }
}
