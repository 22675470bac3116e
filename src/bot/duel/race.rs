//! The aim of a line in a match: its clock, the nuisance in flight, and its chance of winning.

use super::odds::{Camp, Situation};
use super::rival::Rival;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bot::beam::{Aim, Child, Judgement};
use crate::bot::children::Try;
use crate::bot::network::Network;
use crate::game::turn::Field;
use crate::rules::COLUMNS;
use crate::versus::timing::{self, Descent};
use crate::versus::{MOST_DROPPED, spread};
use crate::{Attack, Outcome, Pair, RoundOutcome, Step};

/// The value of a certain win.
pub(super) const WIN: f32 = 1e6;
/// An attack of this much calls for an answer, which the search does not play. It ends a line.
const ATTACK: i32 = 4;

/// What a player likes, beyond winning.
#[derive(Clone, Copy, Debug)]
pub(super) struct Temper {
    /// The frames by which it is slower at each move than it could be.
    pub hesitation: u32,
    /// The longest chain that it can see.
    pub longest: usize,
    /// What an attack adds to a line's chance.
    pub zeal: f32,
    /// The chance that a free opponent attacks in any one move. What is found after that counts
    /// so much less than the board that the attack would meet.
    pub hazard: f32,
}

impl Temper {
    /// That of a player who only wants to win.
    pub(super) const PLAIN: Temper =
        Temper { hesitation: 0, longest: usize::MAX, zeal: 0.0, hazard: 0.15 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Race {
    /// The frame of the player's next ask.
    pub clock: i32,
    /// The nuisance over the player once the opponent's chain has run. If negative, it is over the
    /// opponent.
    pub balance: i32,
    /// How much of that can fall before the opponent's chain is over.
    pub confirmed: i32,
    /// The frame in which the player's last chain was over.
    pub settled: i32,
    pub attack: Attack,
    /// What earlier boards of the line have added to its value, and the share that is left.
    pub banked: f32,
    pub share: f32,
}

impl Race {
    /// The start of a line, with no nuisance in flight.
    pub fn new(clock: i32, attack: Attack) -> Race {
        Race { clock, balance: 0, confirmed: 0, settled: clock, attack, banked: 0.0, share: 1.0 }
    }
}

/// One move of one future.
pub(super) struct Bout<'a> {
    pub pair: Pair,
    /// The moves before it.
    pub depth: usize,
    /// Where odd nuisance falls in this future.
    pub columns: [u8; COLUMNS],
    pub rival: &'a Rival,
    pub network: &'a Network,
    pub temper: Temper,
}

impl Bout<'_> {
    #[inline(always)]
    pub fn situation<'a>(&'a self, child: Child<'a>, race: &Race) -> Situation<'a> {
        let own = Camp {
            board: child.board,
            worth: child.worth,
            terms: child.terms,
            all_clear: race.attack.has_all_clear(),
            clock: race.clock,
            threat: race.balance.max(0) as u32,
            deadline: self.rival.settles,
        };
        let rival = self.rival.camp((-race.balance).max(0) as u32, race.settled);
        Situation { own, rival, gaze: self.rival.gaze }
    }
}

impl Aim for Bout<'_> {
    type Trail = Race;

    inlined! { fn pair(&self) -> Pair = self.pair; }

    #[inline(always)]
    fn play<L: Lanes>(
        &self,
        attempt: Try<L>,
        mut race: Race,
    ) -> Option<(Planes<L>, Race, Outcome)> {
        let before = attempt.board;
        let descent = Descent::of(
            attempt.placement,
            #[inline(always)]
            |column| before.height(column),
        );
        race.attack.add_points(descent.points);
        let mut frame =
            race.clock as u32 + self.temper.hesitation + descent.to_lock + descent.to_check;
        let (mut board, fired) = attempt.play(
            #[inline(always)]
            |pop, score| {
                race.balance -= race.attack.send_at(score, timing::rate(frame)) as i32;
                frame += timing::of_round(RoundOutcome { score, fall: pop.longest_fall() });
            },
        );
        if fired.chain > 0 {
            race.settled = frame as i32;
            if board.is_empty() {
                race.attack.earn_all_clear();
            }
        }

        let is_all_confirmed = frame as i32 >= self.rival.settles;
        race.confirmed =
            if is_all_confirmed { race.balance } else { race.confirmed.min(race.balance) };
        if race.confirmed > 0 {
            let count = race.confirmed.min(MOST_DROPPED as i32);
            let counts = spread(count as u32, self.columns);
            frame += timing::of_drop(counts, board.store().heights());
            board.apply(Some(Step::Drop(counts)));
            race.confirmed -= count;
            race.balance -= count;
        }
        race.clock = (frame + timing::REST) as i32;
        Some((board, race, fired))
    }

    #[inline(always)]
    fn judge(&self, child: Child, race: &mut Race) -> Judgement {
        let Temper { longest, zeal, hazard, .. } = self.temper;
        let (fired, held) = (child.fired.chain, child.worth.outcome.chain);
        let mut chance = self.situation(child, race).chance(self.network, &self.rival.hidden);
        if fired.max(held) > longest {
            chance /= 2.0;
        }

        let is_attack = fired > 0 && -race.balance >= self.rival.threat + ATTACK;
        if is_attack || fired >= longest {
            // A player who can see no longer chain has nothing to wait for.
            let relish = if fired == longest { 0.5 - 0.1 * self.depth as f32 } else { 0.0 };
            chance += relish * (1.0 - chance) + zeal * 4.0 * chance * (1.0 - chance);
            let value = WIN * (race.banked + race.share * chance);
            return Judgement { fired: Some(value as i32), held: None };
        }
        let value = WIN * (race.banked + race.share * chance);
        if race.clock > self.rival.settles {
            race.banked += hazard * race.share * chance;
            race.share *= 1.0 - hazard;
        }
        Judgement { fired: None, held: Some(value as i32) }
    }
}
