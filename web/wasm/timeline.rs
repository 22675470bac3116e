//! A game kept move by move, so that a change costs only the moves that it touches.

use std::time::Duration;

use puyochain::render::picture::Animation;
use puyochain::{Board, Game, Move, Options, PlayError, Position, Replay};

/// One move, with the drops and chains that follow it. A position with no move has one leg too.
pub struct Leg {
    pub placement: Option<Move>,
    pub replay: Replay,
    /// The game after the leg.
    pub game: Game<Board>,
    /// The number of steps in earlier legs.
    pub first_step: usize,
    /// The moment at which each of its steps begins, and then its end.
    pub stops: Vec<Duration>,
    pub totals: Totals,
}

/// What a leg and all before it come to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub steps: usize,
    pub time: Duration,
    /// The steps that were over when the goal had first been met.
    pub solved_at: Option<usize>,
}

pub struct Timeline {
    /// The position before any move.
    unplayed: Position,
    options: Options,
    start: Game<Board>,
    legs: Vec<Leg>,
    /// Why the legs stop short of the last move.
    pub obstacle: Option<PlayError>,
}

impl Timeline {
    /// A timeline with no legs yet.
    pub fn new(unplayed: Position, options: Options) -> Timeline {
        let start = unplayed.start(options);
        Timeline { unplayed, options, start, legs: Vec::new(), obstacle: None }
    }

    /// Plays as many of the moves as can be played. Returns the number of steps left as they were.
    pub fn follow(&mut self, position: &Position, options: Options) -> Result<usize, PlayError> {
        let unplayed = position.with_moves(&[]);
        let moves: Vec<_> = position.moves().collect();
        if (&unplayed, options) != (&self.unplayed, self.options) {
            *self = Timeline::new(unplayed, options);
        }
        let before_and_now = self.legs.iter().zip(&moves);
        let kept = before_and_now.take_while(|&(leg, &now)| leg.placement == Some(now)).count();
        self.legs.truncate(kept);
        let kept_steps = self.totals().steps;

        self.obstacle = moves[kept..].iter().try_for_each(|&placement| self.play(placement)).err();
        if self.legs.is_empty() {
            self.push(None, self.unplayed.play(options)?, self.start.clone());
        }
        Ok(kept_steps)
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn totals(&self) -> Totals {
        self.legs.last().map_or_else(Totals::default, |leg| leg.totals)
    }

    /// The game after so many moves, or after the last.
    pub fn game(&self, moves: usize) -> &Game<Board> {
        let played = &self.legs[..moves.min(self.legs.len())];
        played.last().map_or(&self.start, |leg| &leg.game)
    }

    fn play(&mut self, placement: Move) -> Result<(), PlayError> {
        let mut game = self.game(self.legs.len()).clone();
        let mut replay = game.play(placement)?;
        if self.legs.is_empty() {
            // This one also has the drops that come before the first pair.
            replay = self.unplayed.with_moves(&[placement]).play(self.options)?;
        }
        self.push(Some(placement), replay, game);
        Ok(())
    }

    fn push(&mut self, placement: Option<Move>, replay: Replay, game: Game<Board>) {
        let before = self.totals();
        let stops: Vec<_> =
            Animation::new(&replay).stops().iter().map(|&stop| before.time + stop).collect();
        let steps = before.steps + stops.len() - 1;
        let totals = Totals {
            steps,
            time: stops[stops.len() - 1],
            solved_at: before.solved_at.or(game.is_solved().then_some(steps)),
        };
        self.legs.push(Leg { placement, replay, game, first_step: before.steps, stops, totals });
    }
}
