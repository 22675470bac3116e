//! One match of an environment, in which the learner is player 1.

use puyochain::versus::{self, Seat};
use puyochain::{Move, PlayError};
use pyo3::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::record::{Match, Origin};
use crate::queue::cached_queue;

#[derive(Clone)]
pub struct Episode {
    pub game: versus::Match,
    /// Decides the match, a random opponent's moves, and the next episode's seed.
    pub seed: u64,
    /// The learner's score when it last looked.
    pub score: u32,
    /// `None` for a shuffled queue.
    queue: Option<u16>,
    /// Both players' moves, as they were given. Only the last can be unreachable.
    moves: Vec<Move>,
    steps: u64,
    dice: Pcg32,
}

/// An episode as it is pickled. Opening one plays it again.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    seed: u64,
    queue: Option<u16>,
    moves: Vec<Move>,
}

impl Default for Episode {
    fn default() -> Episode {
        Episode::start(0, None, Vec::new())
    }
}

impl Episode {
    /// `moves` only lends its memory.
    fn start(seed: u64, queue: Option<u16>, mut moves: Vec<Move>) -> Episode {
        let on_queue =
            queue.and_then(|queue| versus::Match::new(cached_queue(queue).pairs(), seed));
        let game = on_queue.unwrap_or_else(|| versus::Match::dealt(seed));
        moves.clear();
        // The match draws on `seed` and on `!seed` itself.
        let dice = Pcg32::seed_from_u64(seed.rotate_left(32));
        Episode { game, seed, score: 0, queue, moves, steps: 0, dice }
    }

    pub fn restart(&mut self, shuffled: bool, chosen_queue: Option<u16>) {
        let seed: u64 = Pcg32::seed_from_u64(self.seed).random();
        let queue = chosen_queue.or((!shuffled).then_some(seed as u16));
        *self = Episode::start(seed, queue, std::mem::take(&mut self.moves));
    }

    pub fn is_truncated(&self, step_limit: Option<u64>) -> bool {
        step_limit.is_some_and(|limit| self.steps >= limit)
    }

    /// Reads what a step will need from the heap: the queue's next pair, and the end of the moves.
    #[inline]
    pub fn prefetch(&self) {
        std::hint::black_box((self.game.moves(), self.moves.last().copied()));
    }

    #[inline]
    pub fn play(&mut self, placement: Move) -> Result<(), PlayError> {
        self.moves.push(placement);
        self.game.play(placement)
    }

    /// Plays the learner's move, which forfeits if it is unreachable.
    #[inline]
    pub fn take(&mut self, placement: Move) {
        self.steps += 1;
        if self.play(placement).is_err() {
            self.game.forfeit();
        }
    }

    #[inline]
    pub fn answer_at_random(&mut self) {
        while self.game.asked() == Some(Seat::Second) {
            let placement = self.roll();
            self.play(placement).expect("the move is reachable");
        }
    }

    /// Any reachable move. On most boards all are, so the first try will do.
    #[inline]
    fn roll(&mut self) -> Move {
        let reachable = self.game.moves();
        loop {
            let placement = Move::ALL[self.dice.random_range(..Move::ALL.len() as u32) as usize];
            if reachable.contains(placement) {
                return placement;
            }
        }
    }

    pub fn saved(&self) -> Saved {
        Saved { seed: self.seed, queue: self.queue, moves: self.moves.clone() }
    }

    pub fn load(Saved { seed, queue, moves }: Saved) -> Episode {
        let mut episode = Episode::start(seed, queue, Vec::new());
        for placement in moves {
            if episode.game.asked() == Some(Seat::Second) {
                episode.roll();
                episode.play(placement).unwrap_or_else(|_| episode.game.forfeit());
            } else {
                episode.take(placement);
            }
        }
        episode
    }

    /// The match with its record, which would slow each step if it were kept all along.
    pub fn recorded(&self) -> PyResult<Match> {
        let seed = self.seed;
        let origin = match self.queue {
            Some(queue) => Origin::Pairs { pairs: cached_queue(queue).pairs().to_vec(), seed },
            None => Origin::Dealt { seed },
        };
        let mut record = origin.begin(["learner", "opponent"])?;
        for &placement in &self.moves {
            record.play(placement).unwrap_or_else(|error| record.forfeit(error.to_string()));
        }
        Ok(Match { origin, record })
    }
}
