//! A Puyo Puyo chain engine.
//!
//! ```
//! let board: puyochain::Board = ".Y....\n.YG...\nRRYG..\nRRYGG.".parse()?;
//! assert_eq!(board.chain().len(), 3);
//! # Ok::<(), puyochain::notation::ReadError>(())
//! ```
//!
//! There are three engines, and they give the same answers:
//!
//! | Engine | Holds | Use it for |
//! |---|---|---|
//! | [`Board`] | any size and every kind of cell | a record of each round |
//! | [`Bitboard`] | 6 x 13: colours, nuisance and hard puyos | one board at a time, fast |
//! | [`batch`] | a slice of bitboards | hundreds of boards at a time, fastest |
//!
//! A [`Game`] plays pairs on either of the first two, from one of the game's own [`Queue`]s or any
//! others. It is where a bot starts:
//!
//! ```
//! use puyochain::{Bitboard, Game, Queue};
//!
//! let mut game = Game::new(Bitboard::EMPTY, Queue::new(0));
//! while let Some(placement) = game.moves().next() {
//!     let outcome = game.play(placement)?;
//!     println!("{placement}: a {}-chain, for {} points", outcome.chain, outcome.score);
//! }
//! # Ok::<(), puyochain::PlayError>(())
//! ```
//!
//! A [`Position`] adds pairs, moves and a goal to a board. [`notation`] reads and writes positions,
//! [`render`] draws their chains, and [`search`] solves, extends and generates them.
//!
//! # Features
//!
//! - `cli` (default): the `puyo` command. It turns on the others.
//! - `judge`: testing solutions to Baekjoon problem 11559.
//! - `pictures`: SVG, PNG and GIF.
//! - `parallel`: searches use rayon's current thread pool.

#[macro_use]
mod macros;

pub mod batch;
pub mod bitboard;
mod board;
pub mod bot;
pub mod coach;
mod counter;
mod game;
#[cfg(feature = "judge")]
pub mod judge;
pub mod notation;
mod position;
pub mod render;
mod rules;
pub mod search;
pub mod versus;

pub use bitboard::{Bitboard, CellSet, Outcome, RoundOutcome};
pub use board::{Board, Chain, Fall, FloodFill, Group, Options, Round};
pub use counter::{Counter, Engine};
pub use game::{
    Dealer, Event, Game, GameError, GameRef, History, Opening, OpeningError, PlayError, Queue,
    Replay, Setup, Step, Turn,
};
#[doc(hidden)]
pub use position::Queues;
pub use position::{Position, PositionError};
pub use rules::{
    Attack, Cell, Color, Comparison, Goal, GoalError, Measure, Move, MoveError, MoveSet, Pair,
    PairError, Scoring, ScoringError, Selector, Side, Size, SizeError, Spot, Target,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryExamples;
