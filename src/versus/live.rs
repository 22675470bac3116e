//! A match as a person plays it, frame by frame.
//!
//! A [`Match`] stands still at an ask. Here the ask is answered at once with a stand-in that never
//! locks, so that the clock can run on. The true move takes its place when it comes, with the time
//! that has passed as its hesitation. Nothing else can tell, since a pair does nothing until it locks.

use std::collections::VecDeque;

use super::hand::{Falling, Hand};
use super::record::Record;
use super::referee::Match;
use super::seat::Seat;
use super::side::Side;
use super::timing::{Descent, LAST_FRAME, REST, SIDESTEP};
use super::view::View;
use crate::{Move, PlayError};

const PERSON: Seat = Seat::First;
const OPPONENT: Seat = Seat::Second;

/// A step sideways repeats once its key has been held for so many frames.
const REPEAT_DELAY: u32 = 10;
/// In real time, a key that comes at most so many frames before a pair is for that pair.
const EARLY: u32 = 15;

/// What a person can do with a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Key {
    /// One column to the left, and more while it is held.
    Left,
    /// The same to the right.
    Right,
    /// A quarter turn anticlockwise.
    TurnLeft,
    /// A quarter turn clockwise.
    TurnRight,
    /// Down, for as long as it is held.
    Push,
    /// All the way down.
    Drop,
    /// As far towards this column as the pair can go.
    Column(usize),
}

/// A match in which a person has the first seat, and the opponent's moves come when they come.
#[derive(Clone, Debug)]
pub struct Live {
    record: Record,
    /// The record when it last had no stand-in.
    saved: Record,
    moments: Vec<View>,
    /// Whether the clock runs while a player thinks.
    is_timed: bool,
    /// Each side that has yet to answer, as it was when it was asked.
    asked: [Option<Side>; 2],
    question: Option<View>,
    /// Whether the opponent has had the question for its next ask, and any answer that came early.
    is_ahead: bool,
    answered: Option<(Move, u32)>,
    /// The person's pair, until it locks.
    hand: Option<Hand>,
    /// The keys that are down, and those that came before their pair, each with its frame.
    held: Vec<(Key, u32)>,
    early: VecDeque<(Key, u32)>,
}

impl Live {
    /// Goes on from where a record stands.
    pub fn new(record: Record, is_timed: bool) -> Live {
        let mut live = Live {
            saved: record.clone(),
            moments: record.moments(),
            record,
            is_timed,
            asked: [None, None],
            question: None,
            is_ahead: false,
            answered: None,
            hand: None,
            held: Vec::new(),
            early: VecDeque::new(),
        };
        live.take_asks();
        live
    }

    /// The whole match once it is over, and until then the match up to a recent ask of the person.
    pub fn saved(&self) -> &Record {
        &self.saved
    }

    /// The match as it stands.
    pub fn game(&self) -> &Match {
        &self.record
    }

    /// The person's view of each frame so far in which something changed.
    pub fn moments(&self) -> &[View] {
        &self.moments
    }

    /// A player's pair, if it is on its way down.
    pub fn falling(&self, seat: Seat) -> Option<Falling> {
        let falling = Falling::of(&self.record.sides[seat.index()], self.record.frame())?;
        Some(match &self.asked[seat.index()] {
            _ if seat == PERSON => self.hand.map_or(falling, |hand| hand.falling),
            Some(side) => hand_of(side, true)?.falling,
            None => falling,
        })
    }

    /// Whether the clock stands still until a player answers.
    pub fn is_waiting(&self) -> bool {
        !self.is_timed && self.asked.iter().any(Option::is_some)
    }

    /// What the opponent sees, once for each of its asks. In real time it may think, as a person
    /// does, from when its board is at rest.
    pub fn take_question(&mut self) -> Option<View> {
        self.question.take()
    }

    /// Takes the opponent's move. Its pair locks later than `hesitation` says if that time is past.
    pub fn answer(&mut self, placement: Move, hesitation: u32) -> Result<(), PlayError> {
        if !self.is_ahead {
            return self.choose(OPPONENT, placement, hesitation, 1);
        }
        self.record.sides[OPPONENT.index()].game.clone().play(placement)?;
        self.answered = Some((placement, hesitation));
        Ok(())
    }

    /// The person presses a key.
    pub fn press(&mut self, key: Key) {
        let now = self.record.frame();
        self.release(key);
        if self.is_timed && matches!(key, Key::Left | Key::Right | Key::Push) {
            self.held.push((key, now));
        }
        self.early.push_back((key, now));
        self.steer();
    }

    /// The person lets go of a key.
    pub fn release(&mut self, key: Key) {
        self.held.retain(|&(held, _)| held != key);
    }

    /// The person lets go of all keys.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.early.clear();
    }

    /// Runs the clock for one frame, unless it is waiting.
    pub fn tick(&mut self) {
        if self.record.is_over() || self.is_waiting() {
            return;
        }
        self.repeat_key();
        let is_steered = self.asked[PERSON.index()].is_some();
        let is_pushed = !is_steered || self.held.iter().any(|&(key, _)| key == Key::Push);
        if self.hand.as_mut().is_some_and(|hand| hand.fall(is_pushed)) {
            self.let_go();
        }
        self.record.advance(Match::tick);

        let view = self.record.view(PERSON);
        if self.moments.last().is_none_or(|&last| View { frame: view.frame, ..last } != view) {
            self.moments.push(view);
        }
        if self.record.is_over() { self.finish() } else { self.take_asks() }
    }

    fn take_asks(&mut self) {
        while let Some(seat) = self.record.asked() {
            let side = self.record.sides[seat.index()].clone();
            let Some(hand) = hand_of(&side, !self.is_timed) else { return };
            match seat {
                PERSON if self.asked == [None, None] => {
                    (self.saved, self.hand) = (self.record.clone(), Some(hand));
                }
                PERSON => self.hand = Some(hand),
                OPPONENT if self.is_ahead => self.is_ahead = false,
                OPPONENT => self.question = Some(self.record.view(seat)),
            }
            self.asked[seat.index()] = Some(side);
            let stand_in = self.record.game.choose(hand.falling.placement, LAST_FRAME);
            stand_in.expect("a pair can be dropped where it starts");
            if let Some((placement, hesitation)) = self.answered.take_if(|_| seat == OPPONENT) {
                self.answer(placement, hesitation).expect("the answer was checked as it came");
            }
        }
        self.ask_ahead();
        self.steer();
    }

    fn ask_ahead(&mut self) {
        let mut view = self.record.view(OPPONENT);
        if self.is_timed && view.you.next_ask == Some(view.frame + REST) {
            (view.frame, view.you.next_ask) = (view.frame + REST, None);
            view.you.moves = self.record.sides[OPPONENT.index()].game.moves();
            (self.question, self.is_ahead) = (Some(view), true);
        }
    }

    /// Applies the keys that wait, for as long as there is a pair to steer.
    fn steer(&mut self) {
        let now = self.record.frame();
        while self.asked[PERSON.index()].is_some()
            && let Some(hand) = &mut self.hand
            && let Some((key, pressed)) = self.early.pop_front()
        {
            match key {
                _ if self.is_timed && pressed + EARLY < now => {}
                Key::Left => _ = hand.shift(-1),
                Key::Right => _ = hand.shift(1),
                Key::TurnLeft => hand.turn(3),
                Key::TurnRight => hand.turn(1),
                Key::Column(column) => hand.slide_to(column),
                Key::Push if self.is_timed => {}
                Key::Push | Key::Drop => self.let_go(),
            }
        }
    }

    /// Of two opposite keys, the later wins.
    fn repeat_key(&mut self) {
        let Some(&(key, pressed)) = self.held.iter().rfind(|&&(key, _)| key != Key::Push) else {
            return;
        };
        let repeating = (self.record.frame() - pressed).checked_sub(REPEAT_DELAY);
        if let (Some(hand), Some(_)) = (&mut self.hand, &self.asked[PERSON.index()])
            && repeating.is_some_and(|frames| frames % SIDESTEP == 0)
        {
            hand.shift(if key == Key::Left { -1 } else { 1 });
        }
    }

    /// Makes the place of the person's pair the move, unless the move is made already.
    fn let_go(&mut self) {
        if let (Some(hand), Some(_)) = (self.hand, &self.asked[PERSON.index()]) {
            let chosen = self.choose(PERSON, hand.falling.placement, 0, hand.frames_left());
            chosen.expect("a hand is over a reachable move");
        }
    }

    /// Puts a move in the place of its stand-in. The pair locks in `frames` at the earliest.
    fn choose(
        &mut self,
        seat: Seat,
        placement: Move,
        hesitation: u32,
        frames: u32,
    ) -> Result<(), PlayError> {
        let mut side = self.asked[seat.index()].clone().ok_or(PlayError::NotAsked)?;
        let heights = side.game.board().heights();
        let soonest = side.due.frame() + Descent::of(placement, |column| heights[column]).to_lock;
        let wait = hesitation.max((self.record.frame() + frames.max(1)).saturating_sub(soonest));

        let stand_in = &mut self.record.game.sides[seat.index()];
        (side.pending, side.confirmed) = (stand_in.pending, stand_in.confirmed);
        side.choose(placement, wait)?;
        *stand_in = side;
        self.record.players[seat.index()].add(placement, wait);
        self.asked[seat.index()] = None;
        Ok(())
    }

    /// A record has a move for each ask, even for a pair that was still falling at the end.
    fn finish(&mut self) {
        self.let_go();
        if let Some(falling) = self.falling(OPPONENT) {
            // It is refused if the opponent has answered.
            self.answer(falling.placement, 0).ok();
        }
        (self.saved, self.question) = (self.record.clone(), None);
    }
}

fn hand_of(side: &Side, hovers: bool) -> Option<Hand> {
    Some(Hand::new(side.game.pair()?, side.game.board().heights(), hovers))
}

impl Record {
    /// Each player's pair in one frame, if it was on its way down.
    #[doc(hidden)]
    pub fn falling_at(&self, frame: u32) -> [Option<Falling>; 2] {
        let mut falling = [None; 2];
        self.watch(|game| {
            if game.frame() <= frame {
                falling = game.sides.each_ref().map(|side| Falling::of(side, frame));
            }
        });
        falling
    }

    /// The match up to the last ask of the first player that is no later than `frame`, for these
    /// players to go on with.
    #[doc(hidden)]
    pub fn taken_over(&self, frame: u32, names: [&str; 2]) -> Record {
        let mut taken = self.clone();
        self.watch(|record| {
            if record.frame() <= frame && record.asked() == Some(PERSON) {
                taken = record.clone();
            }
        });
        for (entry, name) in taken.players.iter_mut().zip(names) {
            entry.name = name.to_owned();
        }
        taken
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::bot::Duelist;
    use crate::versus::Player;
    use crate::versus::timing::FREE_FALL;

    fn live(seed: u64, is_timed: bool) -> Live {
        Live::new(Record::new(Match::dealt(seed), ["person", "bot"]), is_timed)
    }

    /// The frames and moves of the person's locks in the next so many frames.
    fn locks(live: &mut Live, frames: u32) -> Vec<(u32, String)> {
        let lock = |_| {
            live.tick();
            let View { frame, you, .. } = live.game().view(PERSON);
            you.locked.filter(|_| you.events.lock).map(|(_, chosen)| (frame, chosen.to_string()))
        };
        (0..frames).filter_map(lock).collect()
    }

    #[test]
    fn whatever_is_pressed_and_however_late_the_answers_the_record_plays_the_same() {
        let keys = [Key::Left, Key::Right, Key::TurnLeft, Key::TurnRight, Key::Push, Key::Drop];
        let mut nuisance = 0;
        for seed in 0..12 {
            let (mut live, mut random) = (live(seed, seed % 3 > 0), Pcg32::seed_from_u64(seed));
            let quick = Duelist { speed: 10, chain: 2, aggression: 10, effort: 0 };
            let mut bot = quick.player().unwrap();
            while !live.game().is_over() {
                let key = keys[random.random_range(0..keys.len())];
                match random.random_range(0..40) {
                    0 => live.press(key),
                    1 => live.press(Key::Column(random.random_range(0..6))),
                    2..8 => live.release(key),
                    8..12 => {
                        if let Some(view) = live.take_question() {
                            live.answer(bot.choose(&view).unwrap(), 0).unwrap();
                        }
                    }
                    _ => live.tick(),
                }
            }
            let read: Record = serde_json::to_string(live.saved()).unwrap().parse().unwrap();
            assert_eq!(read.winner(), live.game().winner());
            for view in read.moments() {
                let known = live.moments().partition_point(|seen| seen.frame <= view.frame);
                assert_eq!(View { frame: view.frame, ..live.moments()[known - 1] }, view);
                nuisance += view.you.confirmed;
            }
        }
        assert!(nuisance > 0);
    }

    #[test]
    fn in_real_time_a_pair_falls_by_itself_while_the_opponent_thinks() {
        let mut live = live(1, true);
        assert_eq!(locks(&mut live, 220), [(11 * FREE_FALL + 32, "3U".to_owned())]);
    }

    #[test]
    fn in_real_time_the_opponent_thinks_before_its_pair_comes() {
        let mut live = live(1, true);
        live.take_question();
        live.answer("1U".parse().unwrap(), 0).unwrap();
        while live.question.is_none() {
            live.tick();
        }
        let View { frame, you, .. } = live.take_question().unwrap();
        assert_eq!((frame, you.moves.len()), (live.game().frame() + REST, 22));
        live.answer("6U".parse().unwrap(), 0).unwrap();
        locks(&mut live, REST + 2 * 12 + 4 * 3);
        assert!(live.game().sight(OPPONENT).events.lock && live.question.is_none());
    }

    #[test]
    fn a_held_key_repeats_and_a_pushed_pair_is_no_faster_than_a_bots() {
        let mut live = live(1, true);
        live.press(Key::Right);
        live.press(Key::Push);
        assert_eq!(locks(&mut live, 40), [(2 * 12 + 4 * 3, "6U".to_owned())]);
    }

    #[test]
    fn at_leisure_the_clock_waits_and_no_key_is_lost() {
        let mut live = live(1, false);
        assert_eq!(locks(&mut live, 500), []);
        for key in [Key::Column(0), Key::Drop, Key::TurnRight, Key::Right, Key::Push] {
            live.press(key);
        }
        assert_eq!(locks(&mut live, 500), []);
        live.answer("6U".parse().unwrap(), 400).unwrap();
        let moves: Vec<_> = locks(&mut live, 500).into_iter().map(|(_, chosen)| chosen).collect();
        assert_eq!(moves, ["1U", "4R"]);
        assert_eq!(live.saved().moves_of(PERSON).len(), 2);
    }

    #[test]
    fn a_match_is_taken_over_at_the_pair_that_was_in_hand() {
        let mut record = Record::new(Match::dealt(1), ["a", "b"]);
        while !record.is_over() {
            record.play_after("3U".parse().unwrap(), 20).unwrap();
        }
        let ask = record.asks(PERSON)[2];
        let taken = record.taken_over(ask.frame + 10, ["c", "d"]);
        assert_eq!((taken.view(PERSON), taken.name(OPPONENT)), (ask, "d"));

        let [(_, column, row), _] = record.falling_at(ask.frame + 8)[0].unwrap().puyos();
        assert_eq!((column, row), (2, 10.5));
    }
}
