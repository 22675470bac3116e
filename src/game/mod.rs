//! Playing: the queues that deal pairs, and the game that places them.
//!
//! `turn` is one turn, which the searches use too. `state` keeps the score around it, and `fast`
//! and `plain` put the two on each engine. `children` plays all moves of a pair at once.

mod children;
mod dealer;
mod event;
mod fast;
mod history;
mod opening;
mod plain;
mod queue;
mod replay;
mod saved;
mod setup;
mod state;
pub(crate) mod turn;

use std::ops::Deref;
use std::sync::Arc;

pub use dealer::Dealer;
pub use event::Event;
pub use history::History;
pub use opening::{Opening, OpeningError};
pub use queue::Queue;
pub use replay::{Replay, Turn};
pub use setup::{Setup, Step};

use crate::bitboard::{Bitboard, BitboardError};
use crate::rules::{Attack, Goal, Move, MoveSet, Pair, Scoring};
use state::State;
use turn::Node;

/// A game in progress: a board, the pairs to come, the score, and how far its goal has come.
///
/// ```
/// use puyochain::{Bitboard, Game, Queue};
///
/// let mut game = Game::new(Bitboard::EMPTY, Queue::new(0));
/// while game.played() < 20 {
///     // Try each move on a copy, and keep the one that scores most.
///     let score = |&placement: &_| game.borrowed().play(placement).map_or(0, |chain| chain.score);
///     let Some(best) = game.moves().max_by_key(score) else { break };
///     game.play(best)?;
/// }
/// assert!(game.score() > 0);
/// # Ok::<(), puyochain::PlayError>(())
/// ```
///
/// | Type | A move gives | Get one from |
/// |---|---|---|
/// | `Game` | the chain's length and score | [`Game::new`], or `try_from` the next |
/// | `Game<Board>` | a record of each round | [`Position::start`], [`Position::game`], `from` |
/// | [`GameRef`] | the same as `Game`, and it is `Copy` | [`Game::borrowed`] |
///
/// A game forgets its moves, unless it is asked for a [`History`].
/// Clones share their [`Setup`], and on the bitboard neither a clone nor a move allocates.
///
/// [`Position::start`]: crate::Position::start
/// [`Position::game`]: crate::Position::game
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game<B = Bitboard, S = Arc<Setup>> {
    node: Node<B>,
    state: State,
    setup: S,
}

/// A [`Game`] that borrows its setup, and so is `Copy`: the state for a search to step through.
///
/// ```
/// use puyochain::{Bitboard, Game, GameRef, Queue};
///
/// fn best_score(game: GameRef, depth: usize) -> u64 {
///     if depth == 0 {
///         return game.score();
///     }
///     let scores = game.moves().map(|placement| {
///         let mut next = game;
///         next.play(placement).expect("the move is legal");
///         best_score(next, depth - 1)
///     });
///     scores.max().unwrap_or(0)
/// }
///
/// let game = Game::new(Bitboard::EMPTY, Queue::new(0));
/// assert_eq!(best_score(game.borrowed(), 2), 0);
/// ```
///
/// To try every move, [`for_each_child`](Game::for_each_child) is faster still.
pub type GameRef<'a> = Game<Bitboard, &'a Setup>;

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A full column is in the pair's way.
    #[error("move {number} ({pair} {placement}) is unreachable: a full column is in the way")]
    Unreachable {
        /// The pair's place in the queue, from one.
        number: usize,
        /// The pair.
        pair: Pair,
        /// Its move.
        placement: Move,
    },
    /// The game ended before this move.
    #[error(
        "move {number} ({pair} {placement}) is unreachable: column 3 is full, so the game is over"
    )]
    Dead {
        /// The pair's place in the queue, from one.
        number: usize,
        /// The pair.
        pair: Pair,
        /// Its move.
        placement: Move,
    },
    /// The queue has run out.
    #[error("there is no pair left for move {number}")]
    NoPair {
        /// The move's number, from one.
        number: usize,
    },
    /// A match waits for no move.
    #[error("no player is asked for a move")]
    NotAsked,
}

/// Why a position cannot be played on the bitboard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The bitboard cannot hold it.
    #[error(transparent)]
    Bitboard(#[from] BitboardError),
    /// One of its moves cannot be played.
    #[error(transparent)]
    Play(#[from] PlayError),
}

impl<B, S: Deref<Target = Setup>> Game<B, S> {
    /// The board on which the next pair lands.
    #[inline]
    pub fn board(&self) -> &B {
        &self.node.field
    }

    /// The next pair, unless the queue has run out.
    #[inline]
    pub fn pair(&self) -> Option<Pair> {
        self.state.pair(&self.setup)
    }

    /// The pairs to come, the next one first. Those of a [`Queue`] never end.
    ///
    /// ```
    /// use puyochain::{Bitboard, Game, Queue};
    ///
    /// let game = Game::new(Bitboard::EMPTY, Queue::new(0));
    /// let visible: Vec<String> = game.pairs().take(3).map(|pair| pair.to_string()).collect();
    /// assert_eq!(visible, ["RR", "PR", "PY"]);
    /// ```
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + '_ {
        self.steps().filter_map(|step| match step {
            Step::Pair(pair, _) => Some(pair),
            Step::Drop(_) => None,
        })
    }

    /// The pairs to come, with the nuisance drops that are queued between them.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        let setup: &Setup = &self.setup;
        let indices =
            std::iter::successors(Some(self.state.next), |&index| Some(setup.after(index)));
        indices.map_while(|index| setup.steps.get(index).copied())
    }

    /// The pairs to come, up to where they repeat.
    pub(crate) fn lap(&self) -> impl Iterator<Item = Pair> + '_ {
        self.pairs().take(self.setup.steps.len())
    }

    /// Goes on as if so many pairs of a repeating queue had been played.
    pub(crate) fn skip(&mut self, pairs: usize) {
        self.state.played += pairs;
        self.state.next = (self.state.next + pairs) % self.setup.steps.len();
    }

    /// The next `pairs` pairs, each with the drops that are queued right after it.
    pub(crate) fn steps_in_sight(&self, pairs: usize) -> impl Iterator<Item = Step> + '_ {
        let mut seen = 0;
        self.steps().take_while(move |step| {
            seen += usize::from(matches!(step, Step::Pair(..)));
            seen <= pairs
        })
    }

    /// The legal moves: those that the next pair can reach. There are none once the game is over.
    ///
    /// [`MoveSet::distinct_for`] leaves out those that only swap a pair of one colour.
    #[inline]
    pub fn moves(&self) -> MoveSet {
        if self.pair().is_some() { self.state.reachable } else { MoveSet::NONE }
    }

    /// Whether there is no legal move: the board is dead, or the queue has run out.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.moves().is_empty()
    }

    /// The number of pairs placed.
    #[inline]
    pub fn played(&self) -> usize {
        self.state.played
    }

    /// The points scored so far.
    #[inline]
    pub fn score(&self) -> u64 {
        self.state.score
    }

    /// The nuisance puyos sent so far.
    #[inline]
    pub fn nuisance(&self) -> u64 {
        self.state.nuisance
    }

    /// What carries into the next chain: leftover points, and an all clear.
    #[inline]
    pub fn attack(&self) -> Attack {
        self.state.attack
    }

    /// How rounds are scored.
    pub fn scoring(&self) -> &Scoring {
        &self.setup.options.scoring
    }

    /// The goal, if this is a puzzle.
    pub fn goal(&self) -> Option<Goal> {
        self.setup.goal
    }

    /// Whether the goal has held after some pair.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.state.is_solved
    }
}

impl<B> Game<B> {
    /// Replaces all that is to come with `pairs`, for a game whose pairs are learnt as it goes.
    ///
    /// ```
    /// use puyochain::{Bitboard, Game, Queue};
    ///
    /// let game = Game::new(Bitboard::EMPTY, Queue::new(0));
    /// let mut fair = game.clone();
    /// fair.set_pairs(game.pairs().take(2));
    /// assert_eq!(fair.pairs().count(), 2);
    /// ```
    pub fn set_pairs(&mut self, pairs: impl IntoIterator<Item = Pair>) {
        let Setup { goal, options, .. } = *self.setup;
        self.setup = Arc::new(Setup { goal, options, ..pairs.into_iter().collect() });
        self.state.next = 0;
    }
}
