//! The notations that a position can be written in.

use std::fmt;

use crate::{Cell, Size, Spot};

/// A notation that [`write()`](super::write) can produce. All of them read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Rows of letters, with `pairs:` and `goal:` lines. It holds any position.
    Text,
    /// One line of JSON. It holds any position.
    Json,
    /// A link to puyop.com: a standard board, its queue and most goals.
    Puyop,
    /// A link to ishikawapuyo.net: a standard board, its queue and its goal.
    Ishikawa,
    /// A link to the Puyo Nexus simulator: a board from 3 x 6 to 16 x 26, with any kind of cell.
    Nexus,
    /// A link to pon2: a standard board, its queue and any goal.
    Pon2,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Format] =
        &[Format::Text, Format::Json, Format::Puyop, Format::Ishikawa, Format::Nexus, Format::Pon2];

    /// The format's name: `text`, `json`, `puyop`, `ishikawa`, `nexus` or `pon2`.
    pub const fn name(self) -> &'static str {
        ["text", "json", "puyop", "ishikawa", "nexus", "pon2"][self as usize]
    }

    /// Whether it is a link. The puyos of a link fall when it is opened.
    pub const fn is_link(self) -> bool {
        !matches!(self, Format::Text | Format::Json)
    }
}

/// The format in a sentence: `JSON`, `a puyop.com link`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Text => "text",
            Format::Json => "JSON",
            Format::Puyop => "a puyop.com link",
            Format::Ishikawa => "an ishikawapuyo link",
            Format::Nexus => "a Puyo Nexus link",
            Format::Pon2 => "a pon2 link",
        })
    }
}

/// A part of a position that a link could not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LeftOut {
    /// The pairs.
    Pairs,
    /// The pairs' moves.
    Moves,
    /// All nuisance drops.
    Drops,
    /// The goal.
    Goal,
    /// The steps after the first 100. The link has them, but puyop.com drops them on opening it.
    LateSteps,
}

/// The part in a sentence: `the pairs`.
impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            LeftOut::Pairs => "the pairs",
            LeftOut::Moves => "the moves",
            LeftOut::Drops => "the nuisance drops",
            LeftOut::Goal => "the goal",
            LeftOut::LateSteps => "more than 100 steps",
        })
    }
}

/// A position in some [`Format`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text, with no line end after it.
    pub text: String,
    /// What the format could not hold. With none, the text holds the whole position.
    pub left_out: Vec<LeftOut>,
}

/// Why a link cannot hold a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The site has no board of this size.
    #[error("{0} cannot hold a {1} board")]
    Size(Format, Size),
    /// The site has no such cell.
    #[error("{} cannot hold {} puyos, and there is one at {}", .0, .1.name(), .2)]
    Cell(Format, Cell, Spot),
}
