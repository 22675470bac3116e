//! What a reader is told, and what it gives back.

use super::{Letters, Note, ReadError};
use crate::{Bitboard, Position, Queues, Size};

/// Whose floating puyos fall as they are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Settle {
    /// Those of links, as on their sites. Text and JSON stay as written, with one note if a puyo
    /// floats.
    #[default]
    Links,
    /// Everyone's.
    Always,
    /// Nobody's, and there is no note.
    Never,
}

/// How to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of boards that do not state their own.
    pub size: Size,
    /// Whose floating puyos fall.
    pub settle: Settle,
    /// Further characters that stand for cells.
    pub letters: Letters,
}

/// What a [`Reader`](super::Reader) found, in the order of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A run of bare boards from the fast parser. The same boards may come as positions instead.
    Boards(Vec<Bitboard>),
    /// A run of links or JSON lines, some with moves. Only a chunk gives these.
    #[doc(hidden)]
    #[non_exhaustive]
    Games {
        /// A board for each line.
        boards: Vec<Bitboard>,
        /// Each board's queue, if it has a move to play.
        queues: Queues,
        /// The line of the first, from one.
        line: u64,
    },
    /// One position.
    Position {
        /// The position.
        position: Position,
        /// The line on which it starts, from one.
        line: u64,
    },
    /// A remark. It stands for no board.
    Note(Note),
    /// One board that could not be read. Reading goes on after it.
    Error(ReadError),
}
