//! The versus bot as an analyst.

use std::ops::ControlFlow;

use super::levels::Duelist;
use crate::bot::BotError;
use crate::versus::{Record, Seat, View};
use crate::{Move, MoveSet};

/// A move, and the chance of winning after it against an equal opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chance {
    /// The move.
    pub placement: Move,
    /// From 0 to 1.
    pub win: f32,
}

/// One move of a saved match, beside the bot's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turning {
    /// What the player saw.
    pub view: View,
    /// The player's move.
    pub played: Chance,
    /// The bot's.
    pub best: Chance,
}

impl Turning {
    /// Compares any reachable move with the best of those that [`Duelist::hint`] gave for `view`.
    pub fn from_hints(
        chances: &[Chance],
        view: &View,
        placement: Move,
    ) -> Result<Turning, BotError> {
        let pair = view.you.pairs().next().ok_or(BotError::NoPair)?;
        if !view.you.moves.contains(placement) {
            let number = view.you.played + 1;
            return Err(crate::PlayError::Unreachable { number, pair, placement }.into());
        }
        // A hint may name the move by its twin, which swaps the halves of a pair of one colour.
        let landed = |placement| {
            let mut board = view.you.board;
            board.place(pair, placement);
            board
        };
        let twins: MoveSet =
            view.you.moves.filter(|&twin| landed(twin) == landed(placement)).collect();
        let own = chances.iter().find(|chance| twins.contains(chance.placement));
        let played = Chance { placement, win: own.map_or(0.0, |own| own.win) };
        Ok(Turning { view: *view, played, best: chances.first().copied().unwrap_or(played) })
    }

    /// Where a player lost: the costliest move from which the chance never came back to what it
    /// had been. If there is none, the last move that still had an even chance.
    pub fn decisive(moves: &[Turning]) -> Option<&Turning> {
        let is_for_good = |index: usize| {
            moves[index + 1..].iter().all(|later| later.best.win < moves[index].best.win)
        };
        let lasting =
            (0..moves.len()).filter(|&index| is_for_good(index)).map(|index| &moves[index]);
        let costliest = lasting.clone().max_by(|one, other| one.loss().total_cmp(&other.loss()));
        let last_even = || lasting.clone().rfind(|turning| turning.best.win >= 0.5);
        costliest.filter(|turning| turning.is_costly()).or_else(last_even).or(costliest)
    }

    /// Whether the loss is more than the error of the bot's estimates.
    pub fn is_costly(&self) -> bool {
        self.loss() >= 0.05
    }

    /// The chance of winning that the player's move gave up.
    pub fn loss(&self) -> f32 {
        self.best.win - self.played.win
    }
}

impl Duelist {
    /// The moves of the player who is asked in `view`, best first. There is at least one.
    pub fn hint(&self, view: &View) -> Result<Vec<Chance>, BotError> {
        let ranked = self.sparrer()?.rank(view);
        let chances = ranked.into_iter().map(|(placement, win)| Chance { placement, win });
        Some(chances.collect::<Vec<_>>()).filter(|all| !all.is_empty()).ok_or(BotError::NoPair)
    }

    /// The first player's chance of winning at each of its asks and at the end, with the frame.
    pub fn chances(&self, record: &Record) -> Result<Vec<(u32, f32)>, BotError> {
        let mut chances = Vec::new();
        for view in record.asks(Seat::First) {
            chances.push((view.frame, self.hint(&view)?[0].win));
        }
        let result = record.winner().map_or(0.5, |winner| f32::from(winner == Seat::First));
        chances.extend(record.is_over().then_some((record.frame(), result)));
        Ok(chances)
    }

    /// Grades each move of one player. `on_progress` is told how much is done, from 0 to 1, and
    /// cancels by returning `Break`.
    pub fn review(
        &self,
        record: &Record,
        seat: Seat,
        on_progress: impl Fn(f64) -> ControlFlow<()>,
    ) -> Result<Vec<Turning>, BotError> {
        let moves = record.moves_of(seat);
        let grade = |(view, &placement): (View, &Move)| {
            let done = view.you.played as f64 / moves.len() as f64;
            on_progress(done).continue_value().ok_or(BotError::Cancelled)?;
            Turning::from_hints(&self.hint(&view)?, &view, placement)
        };
        record.asks(seat).into_iter().zip(moves).map(grade).collect()
    }
}
