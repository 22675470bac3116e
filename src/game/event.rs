//! The one walk over a replay, from which the terminal, pictures, JSON and page are all drawn.

use super::{Replay, Step, Turn};
use crate::board::{Board, Round};

/// One thing that happens in a [`Replay`]: a turn begins and its puyos land, or a round pops.
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    turn: &'a Turn,
    turn_number: usize,
    move_number: usize,
    round_number: usize,
    total: u32,
}

impl<'a> Event<'a> {
    /// The turn that it is part of.
    pub fn turn(&self) -> &'a Turn {
        self.turn
    }

    /// The round, or `None` at the beginning of a turn.
    pub fn round(&self) -> Option<&'a Round> {
        self.turn.chain().rounds().get(self.round_number.checked_sub(1)?)
    }

    /// The turn's number in the replay, from one.
    pub fn turn_number(&self) -> usize {
        self.turn_number
    }

    /// The number of pairs placed so far, this turn's included.
    pub fn move_number(&self) -> usize {
        self.move_number
    }

    /// The round's number in its chain, from one. It is zero at the beginning of a turn.
    pub fn round_number(&self) -> usize {
        self.round_number
    }

    /// The points scored so far, this round's included.
    pub fn total(&self) -> u32 {
        self.total
    }

    /// The board once it has happened.
    pub fn board(&self) -> &'a Board {
        self.round().map_or(self.turn.chain().start(), Round::after)
    }

    /// Whether it leaves the board as it was, as only the beginning of a turn with no step does.
    pub fn is_idle(&self) -> bool {
        self.turn.step().is_none() && self.round_number == 0
    }
}

impl Replay {
    /// All that happens, in order: for each turn its beginning, then each of its rounds.
    ///
    /// ```
    /// use puyochain::{Options, Position};
    ///
    /// let position: Position = "RRR...\npairs: GG RB\nmoves: 6U 4U".parse()?;
    /// let replay = position.play(Options::default())?;
    /// let events = replay.events().map(|at| (at.move_number(), at.round_number(), at.total()));
    /// assert!(events.eq([(1, 0, 0), (2, 0, 0), (2, 1, 40)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let mut events = Vec::new();
        let (mut move_number, mut total) = (0, 0);
        for (turn_number, turn) in (1..).zip(self.turns()) {
            move_number += usize::from(matches!(turn.step(), Some(Step::Pair(..))));
            events.push(Event { turn, turn_number, move_number, round_number: 0, total });
            for (round_number, round) in (1..).zip(turn.chain().rounds()) {
                total += round.score();
                events.push(Event { turn, turn_number, move_number, round_number, total });
            }
        }
        events.into_iter()
    }
}
