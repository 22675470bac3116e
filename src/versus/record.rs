//! A match that remembers what was played, and playing one out between two players.

use std::ops::{ControlFlow, Deref};

use serde::{Deserialize, Serialize};

use super::player::Player;
use super::referee::Match;
use super::seat::Seat;
use super::view::View;
use crate::rules::COLUMNS;
use crate::{Move, Pair, PlayError};

/// A [`Match`] with all that it takes to play it again. Its JSON is a saved match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) game: Match,
    pub(super) pairs: Vec<Pair>,
    pub(super) players: [Entry; 2],
}

/// What one player did, and what chance did to that player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry<M = Move, C = u8> {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub moves: Vec<M>,
    /// For each drop, the columns (from one) that got one more puyo than the others.
    #[serde(default = "Vec::new")]
    pub remainders: Vec<Vec<C>>,
    /// For each move, the frames that the player hesitated. Zeros at the end are left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<u32>,
    /// Why the player gave up at the ask after its last move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

impl Entry {
    pub(super) fn add(&mut self, placement: Move, wait: u32) {
        if wait > 0 {
            self.waits.resize(self.moves.len(), 0);
            self.waits.push(wait);
        }
        self.moves.push(placement);
    }
}

impl Record {
    /// Starts to record a match, in which nothing must have been played yet.
    pub fn new(game: Match, names: [&str; 2]) -> Record {
        let entry = |name: &str| Entry {
            name: name.to_owned(),
            moves: Vec::new(),
            remainders: Vec::new(),
            waits: Vec::new(),
            forfeit: None,
        };
        let pairs = game.sides[0].game.lap().collect();
        Record { game, pairs, players: names.map(entry) }
    }

    /// The queue, which repeats.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// A player's name, which may be empty.
    pub fn name(&self, seat: Seat) -> &str {
        &self.players[seat.index()].name
    }

    /// The moves that a player has chosen.
    pub fn moves_of(&self, seat: Seat) -> &[Move] {
        &self.players[seat.index()].moves
    }

    /// The player who forfeited, and why.
    pub fn forfeited(&self) -> Option<(Seat, &str)> {
        Seat::BOTH
            .into_iter()
            .find_map(|seat| Some((seat, self.players[seat.index()].forfeit.as_deref()?)))
    }

    /// The same as [`Match::play`].
    pub fn play(&mut self, placement: Move) -> Result<(), PlayError> {
        self.play_after(placement, 0)
    }

    /// The same for a player who hesitates for `wait` frames.
    pub fn play_after(&mut self, placement: Move, wait: u32) -> Result<(), PlayError> {
        self.choose(placement, wait)?;
        self.advance(Match::run);
        Ok(())
    }

    /// The player who is asked gives up, for this reason.
    pub fn forfeit(&mut self, reason: String) {
        if let Some(seat) = self.game.asked() {
            self.players[seat.index()].forfeit = Some(reason);
            self.game.forfeit();
        }
    }

    /// Lets two players play to the end. `go_on` is asked before each move, and may stop the
    /// match where it stands.
    pub fn play_out(
        &mut self,
        mut players: [&mut dyn Player; 2],
        mut go_on: impl FnMut() -> ControlFlow<()>,
    ) {
        let is_watched = players.iter().any(|player| player.watches());
        while !self.game.is_over() {
            for (seat, player) in Seat::BOTH.into_iter().zip(&mut players) {
                if self.game.asked() == Some(seat) {
                    if go_on().is_break() {
                        return;
                    }
                    let answer = player.choose(&self.game.view(seat));
                    self.answer(answer, player.hesitation());
                } else if player.watches() && !self.game.is_over() {
                    player.watch(&self.game.view(seat));
                }
            }
            self.advance(if is_watched { Match::step } else { Match::run });
        }
        for (seat, player) in Seat::BOTH.into_iter().zip(players) {
            player.finish(&self.game.view(seat), self.game.winner());
        }
    }

    /// The first player's view of each frame in which something happens, from the first to the last.
    pub fn moments(&self) -> Vec<View> {
        let mut moments: Vec<View> = Vec::new();
        self.watch(|game| {
            if moments.last().is_none_or(|last| last.frame < game.frame()) {
                moments.push(game.view(Seat::First));
            }
        });
        moments
    }

    /// A player's view at each of its asks. If it is still asked, the last has no move.
    pub fn asks(&self, seat: Seat) -> Vec<View> {
        let mut asks = Vec::new();
        self.watch(|game| {
            asks.extend((game.asked() == Some(seat)).then(|| game.view(seat)));
        });
        asks
    }

    /// Plays it again, and shows `watch` each frame in which something happens.
    pub(super) fn watch(&self, watch: impl FnMut(&Record)) {
        let replayed = Record::replay(&self.pairs, &self.players, watch);
        debug_assert!(replayed.is_ok());
    }

    fn answer(&mut self, answer: Result<Move, String>, wait: u32) {
        let chosen = answer
            .and_then(|placement| self.choose(placement, wait).map_err(|error| error.to_string()));
        if let Err(reason) = chosen {
            self.forfeit(reason);
        }
    }

    pub(super) fn choose(&mut self, placement: Move, wait: u32) -> Result<(), PlayError> {
        let seat = self.game.asked().ok_or(PlayError::NotAsked)?;
        self.game.choose(placement, wait)?;
        self.players[seat.index()].add(placement, wait);
        Ok(())
    }

    /// Runs the clock, at most to the next ask, and notes where nuisance fell. A side is asked
    /// between any two of its drops.
    pub(super) fn advance(&mut self, run: fn(&mut Match)) {
        run(&mut self.game);
        for (side, entry) in self.game.sides.iter().zip(&mut self.players) {
            if side.drops > entry.remainders.len() {
                let counts = side.latest.dropped;
                let rows = counts.into_iter().min().unwrap_or(0);
                let fuller = (0..COLUMNS).filter(|&column| counts[column] > rows);
                entry.remainders.push(fuller.map(|column| column as u8 + 1).collect());
            }
        }
    }
}

impl Deref for Record {
    type Target = Match;

    fn deref(&self) -> &Match {
        &self.game
    }
}
