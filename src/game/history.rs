//! A game that remembers what was played.

use std::ops::Deref;
use std::sync::Arc;

use super::{Game, PlayError, Replay, Step};
use crate::bitboard::{Bitboard, BitboardError, Outcome};
use crate::board::Board;
use crate::rules::{COLUMNS, Move};

/// A [`Game`] that keeps its first board and all that has fallen on it, for a link or a picture.
///
/// ```
/// use puyochain::{Bitboard, Game, Queue};
///
/// let mut game = Game::new(Bitboard::EMPTY, Queue::new(0)).with_history();
/// game.play("1U".parse()?)?;
/// game.drop_nuisance([0, 0, 0, 0, 0, 1]);
/// let position = game.history(0)?;
/// assert_eq!((position.moves().count(), position.drops().count()), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<B = Bitboard> {
    game: Game<B>,
    start: Arc<Board>,
    fallen: Vec<Step>,
}

impl<B: Clone + Into<Board>> Game<B> {
    /// The same game, which keeps its history from here on.
    pub fn with_history(self) -> History<B> {
        History::resume(self.board().clone().into(), Vec::new(), self)
    }
}

impl<B> History<B> {
    /// The history in which `fallen` led from `start` to `game`. That is taken on trust.
    pub fn resume(start: Board, fallen: Vec<Step>, game: Game<B>) -> History<B> {
        History { game, start: start.into(), fallen }
    }

    /// The first board.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The pairs that have been played, each with its move, and the drops between them.
    pub fn fallen(&self) -> &[Step] {
        &self.fallen
    }

    /// Notes a move that `play` accepts, with the drops that are queued after its pair.
    fn note<T>(
        &mut self,
        placement: Move,
        play: impl FnOnce(&mut Game<B>) -> Result<T, PlayError>,
    ) -> Result<T, PlayError> {
        let before = self.fallen.len();
        self.fallen.extend(self.game.steps_in_sight(1).map(|step| match step {
            Step::Pair(pair, _) => Step::Pair(pair, Some(placement)),
            Step::Drop(_) => step,
        }));
        play(&mut self.game).inspect_err(|_| self.fallen.truncate(before))
    }
}

impl History {
    /// The same as [`Game::play`].
    pub fn play(&mut self, placement: Move) -> Result<Outcome, PlayError> {
        self.note(placement, |game| game.play(placement))
    }

    /// The same as [`Game::drop_nuisance`].
    pub fn drop_nuisance(&mut self, counts: [u8; COLUMNS]) -> Outcome {
        self.fallen.push(Step::Drop(counts));
        self.game.drop_nuisance(counts)
    }
}

impl History<Board> {
    /// The same as [`Game::play`].
    pub fn play(&mut self, placement: Move) -> Result<Replay, PlayError> {
        self.note(placement, |game| game.play(placement))
    }

    /// The same as [`Game::drop_nuisance`].
    pub fn drop_nuisance(&mut self, counts: [u8; COLUMNS]) -> Replay {
        self.fallen.push(Step::Drop(counts));
        self.game.drop_nuisance(counts)
    }
}

impl<B> Deref for History<B> {
    type Target = Game<B>;

    fn deref(&self) -> &Game<B> {
        &self.game
    }
}

/// The same history on the fast engine, if that can hold its game.
impl TryFrom<History<Board>> for History {
    type Error = BitboardError;

    fn try_from(History { game, start, fallen }: History<Board>) -> Result<History, BitboardError> {
        Ok(History { game: game.try_into()?, start, fallen })
    }
}
