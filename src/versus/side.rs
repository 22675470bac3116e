//! One side of a match: its game, its nuisance, and when its next event is due.
//!
//! The game plays a move whole as soon as it is chosen, and the side then lets it take effect
//! frame by frame. Only what can touch the other side is an event. So a lock is none, and a move
//! that neither pops nor takes nuisance goes straight to its next ask.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::timing::{self, Descent};
use crate::rules::{Attack, COLUMNS, Move, POP, Pair, ROWS};
use crate::{Bitboard, Game, PlayError, RoundOutcome};

/// The most nuisance that falls at once.
pub(crate) const MOST_DROPPED: u32 = 5 * COLUMNS as u32;
/// What an all clear adds to the score on show. Its nuisance comes with the next pop.
const ALL_CLEAR_POINTS: u32 = 2100;
const LONGEST_CHAIN: usize = COLUMNS * ROWS / POP;

/// The kinds of event, in the order in which they happen within a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Pop,
    Settle,
    Death,
    Ask,
}

/// An event and its frame in one number, which orders them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Due(u32);

impl Due {
    #[inline]
    pub fn new(frame: u32, phase: Phase) -> Due {
        Due(4 * frame + phase as u32)
    }

    #[inline]
    pub fn frame(self) -> u32 {
        self.0 / 4
    }

    #[inline]
    pub fn phase(self) -> Phase {
        match self.0 % 4 {
            0 => Phase::Pop,
            1 => Phase::Settle,
            2 => Phase::Death,
            _ => Phase::Ask,
        }
    }
}

/// A side's latest move, and its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Latest {
    /// There is none at the start.
    pub placed: Option<(Pair, Move)>,
    pub before: Bitboard,
    pub drop_points: u32,
    pub asked: u32,
    pub locks: u32,
    pub settles: u32,
    /// The nuisance that fell when it settled.
    pub dropped: [u8; COLUMNS],
}

/// The chain of a side's latest move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rounds {
    all: [RoundOutcome; LONGEST_CHAIN],
    len: u8,
    /// How many have popped.
    pub popped: u8,
    /// How many had popped before [`Latest::before`]. Only an imagined match starts so.
    pub earlier: u8,
    /// The frame of the last pop, and the nuisance that it made.
    pub last_pop: (u32, u32),
}

impl Rounds {
    #[inline(always)]
    pub fn push(&mut self, round: RoundOutcome) {
        self.all[usize::from(self.len)] = round;
        self.len += 1;
    }

    #[inline]
    pub fn all(&self) -> &[RoundOutcome] {
        &self.all[..self.len.into()]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub game: Game,
    pub due: Due,
    pub latest: Latest,
    pub rounds: Rounds,
    pub pending: u32,
    pub confirmed: u32,
    pub attack: Attack,
    pub score: u32,
    /// The number of drops so far.
    pub drops: usize,
    /// What does not divide evenly in the next drop goes to the first of these columns.
    pub columns: [u8; COLUMNS],
    random: Pcg32,
}

impl Side {
    pub fn new(game: Game, seed: u64) -> Side {
        let (mut columns, mut random) = ([0, 1, 2, 3, 4, 5], Pcg32::seed_from_u64(seed));
        columns.shuffle(&mut random);
        Side {
            game,
            due: Due::new(0, Phase::Ask),
            latest: Latest::default(),
            rounds: Rounds::default(),
            pending: 0,
            confirmed: 0,
            attack: Attack::default(),
            score: 0,
            drops: 0,
            columns,
            random,
        }
    }

    /// Answers the ask that is due, `wait` frames later than it could.
    #[inline(always)]
    pub fn choose(&mut self, placement: Move, wait: u32) -> Result<(), PlayError> {
        let (before, pair, mut rounds) = (*self.game.board(), self.game.pair(), 0);
        let all = &mut self.rounds.all;
        self.game.play_with(
            placement,
            #[inline(always)]
            |round| {
                all[rounds] = round;
                rounds += 1;
            },
        )?;
        (self.rounds.len, self.rounds.popped, self.rounds.earlier) = (rounds as u8, 0, 0);

        let descent = Descent::of(placement, |column| before.settled_height(column));
        self.attack.add_points(descent.points);
        self.score += descent.points;
        let asked = self.due.frame();
        let locks = asked + wait.min(timing::LAST_FRAME) + descent.to_lock;
        self.latest = Latest {
            placed: pair.map(|pair| (pair, placement)),
            before,
            drop_points: descent.points,
            asked,
            locks,
            ..Latest::default()
        };
        self.check_at(locks + descent.to_check);
        Ok(())
    }

    /// Plans what follows the first look for groups.
    #[inline(always)]
    pub fn check_at(&mut self, frame: u32) {
        self.latest.settles = frame;
        if self.rounds.len > 0 {
            self.latest.settles +=
                self.rounds.all().iter().copied().map(timing::of_round).sum::<u32>();
            self.due = Due::new(frame, Phase::Pop);
        } else if self.confirmed > 0 {
            self.due = Due::new(frame, Phase::Settle);
        } else {
            self.land_at(frame);
        }
    }

    #[inline(always)]
    pub fn land_at(&mut self, frame: u32) {
        self.due = match self.game.board().is_dead() {
            true => Due::new(frame, Phase::Death),
            false => Due::new(frame + timing::REST, Phase::Ask),
        };
    }

    /// Pops the round that is due, and returns the nuisance that it makes.
    pub fn pop(&mut self) -> u32 {
        let (frame, round) = (self.due.frame(), self.rounds.all[usize::from(self.rounds.popped)]);
        let made = self.attack.send_at(round.score, timing::rate(frame));
        self.score += round.score;
        self.rounds.popped += 1;
        self.rounds.last_pop = (frame, made);
        let is_last = self.rounds.popped == self.rounds.len;
        if is_last && self.game.board().filled().is_empty() {
            self.attack.earn_all_clear();
            self.score += ALL_CLEAR_POINTS;
        }
        let next = if is_last { Phase::Settle } else { Phase::Pop };
        self.due = Due::new(frame + timing::of_round(round), next);
        made
    }

    /// Cancels this side's nuisance with what it has `made`, and returns the rest.
    pub fn offset(&mut self, mut made: u32) -> u32 {
        for waiting in [&mut self.pending, &mut self.confirmed] {
            let cancelled = made.min(*waiting);
            *waiting -= cancelled;
            made -= cancelled;
        }
        made
    }

    /// The opponent's chain is over, so its nuisance may now fall.
    pub fn confirm(&mut self, frame: u32) {
        let would_skip_settling = matches!(self.due.phase(), Phase::Death | Phase::Ask);
        if self.pending > 0 && would_skip_settling && self.latest.settles >= frame {
            self.due = Due::new(self.latest.settles, Phase::Settle);
        }
        self.confirmed += std::mem::take(&mut self.pending);
    }

    /// Lets confirmed nuisance fall.
    pub fn settle(&mut self) {
        let count = self.confirmed.min(MOST_DROPPED);
        let mut falling = 0;
        if count > 0 {
            let counts = spread(count, self.columns);
            falling = timing::of_drop(counts, self.game.board().heights());
            self.game.drop_nuisance(counts);
            self.confirmed -= count;
            self.latest.dropped = counts;
            self.drops += 1;
            self.columns.shuffle(&mut self.random);
        }
        self.land_at(self.due.frame() + falling);
    }
}

/// Whole rows of nuisance, and one more in each of the first of `columns`.
pub(crate) fn spread(count: u32, columns: [u8; COLUMNS]) -> [u8; COLUMNS] {
    let mut counts = [(count as usize / COLUMNS) as u8; COLUMNS];
    for &column in &columns[..count as usize % COLUMNS] {
        counts[usize::from(column)] += 1;
    }
    counts
}
