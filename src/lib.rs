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
//! A [`Position`] adds pairs, moves and a goal to a board. [`notation`] reads and writes positions,
//! [`render`] draws their chains, [`search`] solves, extends and generates them, and [`judge`] tests
//! other programs.
//!
//! # Features
//!
//! - `cli` (default): the `puyo` command. It turns on the two below.
//! - `pictures`: SVG, PNG and GIF.
//! - `parallel`: searches use rayon's current thread pool.

#[macro_use]
mod macros;

pub mod batch;
pub mod bitboard;
mod board;
pub mod judge;
pub mod notation;
mod position;
pub mod render;
mod rules;
pub mod search;

pub use bitboard::{Bitboard, Outcome};
pub use board::{Board, Chain, Fall, FloodFill, Group, Options, Round};
pub use position::{Action, PlayError, Position, PositionError, Replay, Step, Turn};
pub use rules::{
    Cell, Color, Comparison, Goal, GoalError, Measure, Move, MoveError, Pair, PairError, Selector, Side, Size,
    SizeError, Spot, Target,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
