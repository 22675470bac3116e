//! A match that is made from a player's view, to search through.

use super::referee::Match;
use super::seat::Seat;
use super::side::{Due, Phase, Side};
use super::timing::{LAST_FRAME, REST};
use super::view::{Sight, View};
use crate::{Attack, Bitboard, Color, Dealer, Game, Pair, Queue, Setup};

/// More than any match can reach, and too little to overflow. A view may come from anywhere.
const PLENTY: u32 = 1 << 24;

impl View {
    /// A match that looks like this view, in which the pairs out of sight are `unseen`.
    ///
    /// A pair that the opponent still has in hand is asked for again, as nobody saw where it goes.
    /// If `unseen` runs out, random pairs follow. The seed decides those and the nuisance's columns.
    ///
    /// ```
    /// use puyochain::Dealer;
    /// use puyochain::versus::{Match, Seat};
    ///
    /// let view = Match::dealt(1).view(Seat::First);
    /// let mut guess = view.imagine(Dealer::new(5), 0);
    /// assert_eq!(guess.view(Seat::First), view);
    /// guess.play("1U".parse()?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn imagine(&self, unseen: impl IntoIterator<Item = Pair>, seed: u64) -> Match {
        let unseen = unseen.into_iter().chain(Dealer::new(seed));
        let mut queue: Vec<Pair> = unseen.take(Queue::LEN).collect();
        queue.rotate_right((self.you.played % Queue::LEN + self.you.pairs().count()) % Queue::LEN);

        let frame = self.frame.min(LAST_FRAME - 1);
        let side = |own: &Sight, other: &Sight, seed| {
            let mut queue = queue.clone();
            for sight in [other, own] {
                for (index, pair) in (sight.played % Queue::LEN..).zip(sight.pairs()) {
                    queue[index % Queue::LEN] = pair;
                }
            }
            resume(own, &queue, frame, seed)
        };
        let mut sides =
            [side(&self.you, &self.opponent, seed), side(&self.opponent, &self.you, !seed)];
        if self.seat == Seat::Second {
            sides.reverse();
        }
        let mut game = Match { sides, frame, result: None };
        game.run();
        game
    }
}

/// How things will stand once the opponent's last move has run, if the player does nothing.
pub(crate) struct Aftermath {
    pub now: u32,
    /// The nuisance over the player.
    pub own_tray: u32,
    /// The opponent's board, nuisance and leftover points.
    pub board: Bitboard,
    pub tray: u32,
    pub attack: Attack,
    /// The frames in which the opponent's board settles, and in which it is next asked.
    pub settles: u32,
    pub asked: u32,
}

impl View {
    pub(crate) fn aftermath(&self) -> Aftermath {
        let now = self.frame.min(LAST_FRAME - 1);
        let mut own_tray = self.you.pending.min(PLENTY) + self.you.confirmed.min(PLENTY);
        let mut side =
            resume(&self.opponent, &[Pair::new(Color::Red, Color::Red)], now, self.seed());
        while side.due.phase() == Phase::Pop {
            let made = side.pop();
            own_tray += side.offset(made);
        }
        if side.due.phase() == Phase::Settle {
            side.settle();
        }
        let is_chaining = self.opponent.chain > 0 || side.rounds.popped > 0;
        let tray = side.pending + side.confirmed;
        Aftermath {
            now,
            own_tray: own_tray.saturating_sub(tray),
            board: *side.game.board(),
            tray: tray.saturating_sub(own_tray),
            attack: side.attack,
            settles: if is_chaining { side.latest.settles } else { now },
            asked: side.due.frame(),
        }
    }
}

impl Sight {
    pub(crate) fn attack(&self) -> Attack {
        let mut attack = Attack::default();
        attack.add_points(self.leftover.min(PLENTY));
        if self.all_clear {
            attack.earn_all_clear();
        }
        attack
    }
}

fn resume(sight: &Sight, queue: &[Pair], now: u32, seed: u64) -> Side {
    let mut before = sight.board;
    before.settle();
    let mut end = before;
    let numbers = usize::from(sight.chain) + 1..;
    let rounds: Vec<_> = numbers.map_while(|number| end.pop_round(number)).collect();

    let mut game = Game::new(end, Setup::repeating(queue));
    game.skip(sight.played.min(PLENTY as usize));
    let mut side = Side::new(game, seed);
    rounds.iter().for_each(|&round| side.rounds.push(round));
    side.rounds.earlier = sight.chain.min(u8::MAX / 2);
    side.latest.before = before;
    (side.pending, side.confirmed) = (sight.pending.min(PLENTY), sight.confirmed.min(PLENTY));
    side.score = sight.score.min(PLENTY);
    side.attack = sight.attack();

    let in_time = |frame: u32| frame.clamp(now, LAST_FRAME + REST);
    if sight.next_check.is_some() || !rounds.is_empty() {
        side.check_at(in_time(sight.next_check.unwrap_or(now)));
        if side.due.phase() != Phase::Pop {
            // A chain that has ended has yet to confirm its nuisance.
            side.due = Due::new(side.latest.settles, Phase::Settle);
        }
    } else if side.game.is_over() {
        side.land_at(now);
    } else {
        side.due = Due::new(in_time(sight.next_ask.unwrap_or(now)), Phase::Ask);
    }
    side
}
