//! The versus bot's settings, and its levels of strength.

use std::ops::RangeInclusive;

use super::think::Sparrer;
use crate::Move;
use crate::bot::BotError;
use crate::bot::network::Network;
use crate::versus::{Player, View};

/// For each level: its speed, its longest chain and its effort. They are even steps of Elo apart.
const LEVELS: [(u32, u32, u32); 10] = [
    (1, 2, 0),
    (2, 3, 0),
    (3, 3, 0),
    (4, 4, 0),
    (5, 5, 0),
    (6, 7, 0),
    (7, 9, 0),
    (8, 11, 0),
    (9, 19, 1),
    (10, 19, 40),
];

/// For each speed, the frames that it spends on a pair beyond the least.
const HESITATIONS: [u32; 10] = [270, 185, 132, 95, 62, 40, 25, 12, 4, 0];

/// The settings of the bot for two players.
///
/// ```
/// use puyochain::bot::Duelist;
/// use puyochain::versus::{Match, Seat};
///
/// let view = Match::dealt(1).view(Seat::First);
/// let best = Duelist::level(5)?.hint(&view)?[0];
/// assert!(view.you.moves.contains(best.placement));
/// # Ok::<(), puyochain::bot::BotError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Duelist {
    /// From 1, which takes over five seconds for a pair, to 10, which loses no frame.
    pub speed: u32,
    /// The longest chain that it builds, from 2 to 19.
    pub chain: u32,
    /// How much it likes to attack, from 0 to 10. At 5 it only wants to win.
    pub aggression: u32,
    /// The work for a move, from 0 to 10,000: about a thousand boards for each unit.
    pub effort: u32,
}

/// Level 10.
impl Default for Duelist {
    fn default() -> Duelist {
        Duelist::of(LEVELS[LEVELS.len() - 1])
    }
}

impl Duelist {
    pub(crate) const LEVELS: RangeInclusive<u32> = 1..=LEVELS.len() as u32;

    /// The settings of a level from 1 to 10.
    pub fn level(level: u32) -> Result<Duelist, BotError> {
        let settings = LEVELS.get((level as usize).wrapping_sub(1));
        settings.copied().map(Duelist::of).ok_or(BotError::Setting("level", Duelist::LEVELS))
    }

    fn of((speed, chain, effort): (u32, u32, u32)) -> Duelist {
        Duelist { speed, chain, aggression: 5, effort }
    }

    /// A player for one match.
    pub fn player(&self) -> Result<impl Player + Send + use<>, BotError> {
        self.sparrer()
    }

    /// Each setting's name and range.
    pub(crate) fn settings(&mut self) -> [(&'static str, &mut u32, RangeInclusive<u32>); 4] {
        [
            ("speed", &mut self.speed, 1..=HESITATIONS.len() as u32),
            ("chain", &mut self.chain, 2..=19),
            ("aggression", &mut self.aggression, 0..=10),
            ("effort", &mut self.effort, 0..=10_000),
        ]
    }

    pub(super) fn sparrer(mut self) -> Result<Sparrer<'static>, BotError> {
        for (name, value, range) in self.settings() {
            if !range.contains(value) {
                return Err(BotError::Setting(name, range));
            }
        }
        let hesitation = HESITATIONS[self.speed as usize - 1];
        let zeal = 0.04 * (self.aggression as f32 - 5.0);
        let mut sparrer = Sparrer::new(Network::versus(), self.effort, hesitation, zeal);
        sparrer.temper.longest = self.chain as usize;
        Ok(sparrer)
    }
}

impl Player for Sparrer<'_> {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        let best = self.rank(view).first().map(|&(placement, _)| placement);
        best.ok_or_else(|| "there is no move".to_owned())
    }

    fn hesitation(&self) -> u32 {
        self.temper.hesitation
    }
}
