//! The match: two sides on one queue and one clock.

use std::hint::select_unpredictable;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::seat::Seat;
use super::side::{Due, Phase, Side};
use super::timing::LAST_FRAME;
use super::view::{Sight, View};
use crate::{Bitboard, Color, Game, Move, MoveSet, Pair, PlayError, Queue, Setup};

/// A match of Puyo Puyo Tsu for two players, which goes from one ask for a move to the next.
///
/// Neither a clone nor a move allocates, so a bot can search through copies of it. A match knows
/// the whole queue; a fair player searches through one that it has [imagined](View::imagine).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub(super) sides: [Side; 2],
    pub(super) frame: u32,
    /// Once the match is over: its winner, if it has one.
    pub(super) result: Option<Option<Seat>>,
}

impl Match {
    /// A match from empty boards, in which `pairs` repeat. There is none without a pair.
    ///
    /// The seed decides which columns get the nuisance that does not fill a row.
    pub fn new(pairs: &[Pair], seed: u64) -> Option<Match> {
        (!pairs.is_empty()).then(|| Match::start(pairs, seed))
    }

    /// The match of this seed, on a queue that is made as the game's are, and is none of them.
    /// So no player can look it up.
    pub fn dealt(seed: u64) -> Match {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut pool: [Color; 2 * Queue::LEN] = std::array::from_fn(|index| Color::ALL[index % 4]);
        // The first two pairs hold at most three colours.
        while Color::ALL[..4].iter().all(|color| pool[..4].contains(color)) {
            pool.shuffle(&mut random);
        }
        let pairs = pool.as_chunks().0.iter().map(|&[axis, child]| Pair::new(axis, child));
        Match::start(&pairs.collect::<Vec<_>>(), random.random())
    }

    fn start(pairs: &[Pair], seed: u64) -> Match {
        let game = Game::new(Bitboard::EMPTY, Setup::repeating(pairs));
        let sides = [Side::new(game.clone(), seed), Side::new(game, !seed)];
        Match { sides, frame: 0, result: None }
    }

    /// The clock.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether a player has lost, or time has run out.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    /// The winner. There is none in a draw, or before the end.
    #[inline]
    pub fn winner(&self) -> Option<Seat> {
        self.result.flatten()
    }

    /// The player whose move the match waits for. If both are asked in one frame, the first
    /// answers first, and the second does not see how.
    #[inline]
    pub fn asked(&self) -> Option<Seat> {
        let (seat, due) = self.next_due();
        self.waits_for(due).then_some(seat)
    }

    #[inline(always)]
    fn waits_for(&self, due: Due) -> bool {
        due == Due::new(self.frame, Phase::Ask) && !self.is_over()
    }

    /// The moves that the player who is asked can reach.
    #[inline]
    pub fn moves(&self) -> MoveSet {
        self.asked().map_or(MoveSet::NONE, |seat| self.sides[seat.index()].game.moves())
    }

    /// What is on one side of the screen now.
    #[inline]
    pub fn sight(&self, seat: Seat) -> Sight {
        Sight::of(&self.sides[seat.index()], self.frame, self.is_over())
    }

    /// All that a player may know now.
    pub fn view(&self, seat: Seat) -> View {
        let opponent = Sight { moves: MoveSet::NONE, ..self.sight(seat.other()) };
        View { frame: self.frame, seat, you: self.sight(seat), opponent }
    }

    /// Plays the move of the player who is asked, and goes on to the next ask or the end.
    ///
    /// After an error the match is as it was.
    #[inline]
    pub fn play(&mut self, placement: Move) -> Result<(), PlayError> {
        self.choose(placement, 0)?;
        self.run();
        Ok(())
    }

    /// Takes the move of the player who is asked, and leaves the clock where it is.
    /// With [`step`](Match::step), this is [`play`](Match::play) for those who watch.
    ///
    /// The pair locks `wait` frames later than it could, as it does for a player who hesitates.
    #[inline]
    pub fn choose(&mut self, placement: Move, wait: u32) -> Result<(), PlayError> {
        let (seat, due) = self.next_due();
        if !self.waits_for(due) {
            return Err(PlayError::NotAsked);
        }
        self.sides[seat.index()].choose(placement, wait)
    }

    /// Goes on to the next frame in which something happens, unless a player is asked.
    pub fn step(&mut self) {
        let next = self.sides.iter().map(|side| Sight::next_change(side, self.frame));
        if !self.is_over() {
            self.run_until(next.fold(LAST_FRAME, u32::min));
        }
    }

    /// The player who is asked gives up.
    pub fn forfeit(&mut self) {
        if let Some(seat) = self.asked() {
            self.result = Some(Some(seat.other()));
        }
    }

    #[inline(always)]
    fn next_due(&self) -> (Seat, Due) {
        let [first, second] = [self.sides[0].due, self.sides[1].due];
        select_unpredictable(second < first, (Seat::Second, second), (Seat::First, first))
    }

    /// Runs the clock to the next ask or the end.
    #[inline(always)]
    pub(super) fn run(&mut self) {
        if !self.is_over() {
            self.run_until(LAST_FRAME);
        }
    }

    /// Runs the clock for one frame, unless a player is asked.
    pub(super) fn tick(&mut self) {
        self.run_until(self.frame + 1);
    }

    /// Runs the clock up to `frame`, or to an earlier ask or end.
    #[inline(always)]
    fn run_until(&mut self, frame: u32) {
        loop {
            let (_, due) = self.next_due();
            self.frame = due.frame().min(frame);
            if due >= Due::new(frame, Phase::Ask) || due.phase() == Phase::Ask {
                break;
            }
            self.happen(due);
            if self.is_over() {
                return;
            }
        }
        if self.frame == LAST_FRAME {
            self.result = Some(None);
        }
    }

    /// Plays an event on each side on which it is due.
    fn happen(&mut self, due: Due) {
        let is_due = [self.sides[0].due == due, self.sides[1].due == due];
        let seats = || Seat::BOTH.into_iter().filter(|seat| is_due[seat.index()]);
        match due.phase() {
            Phase::Pop => {
                let mut made = [0; 2];
                seats().for_each(|seat| made[seat.index()] = self.sides[seat.index()].pop());
                let cancelled = made[0].min(made[1]);
                for seat in seats() {
                    let sent = self.sides[seat.index()].offset(made[seat.index()] - cancelled);
                    self.sides[seat.other().index()].pending += sent;
                }
            }
            Phase::Settle => {
                seats().for_each(|seat| self.sides[seat.other().index()].confirm(due.frame()));
                seats().for_each(|seat| self.sides[seat.index()].settle());
            }
            Phase::Death => {
                self.result = Some(Seat::BOTH.into_iter().find(|seat| !is_due[seat.index()]));
            }
            Phase::Ask => {}
        }
    }
}
