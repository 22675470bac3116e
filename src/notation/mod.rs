//! Reading and writing positions: text, JSON and share links.
//!
//! For one board, `parse` is enough. It takes anything that the `puyo` command reads:
//!
//! ```
//! use puyochain::{Board, Pair, Position};
//!
//! let board: Board = "r r r r . .".parse()?;
//! let puzzle: Position = "RRR...\npairs: RB\ngoal: chain 1".parse()?;
//! # Ok::<(), puyochain::notation::ReadError>(())
//! ```
//!
//! [`read_one`] also returns the notes, and a [`Reader`] streams any number of boards.

mod chunk;
mod clean;
mod decode;
mod diagnostic;
mod faults;
mod formats;
mod items;
mod json;
mod keys;
mod letters;
mod lines;
mod link;
mod parts;
mod reader;
mod replay_json;
mod serde_impls;
mod signature;
mod signs;
mod text;

use std::str::FromStr;

pub use chunk::Chunk;
pub use decode::decode;
pub use diagnostic::{Location, Note, ReadError, printable};
pub use formats::{Format, LeftOut, WriteError, Written};
pub use items::{Item, ReadOptions, Settle};
pub use letters::Letters;
pub use link::address::{address, scored_address};
pub use reader::Reader;
pub use replay_json::replay_json;

use crate::{Bitboard, Board, Pair, Position};

/// Reads an input that holds exactly one position, and returns it with the reader's notes.
pub fn read_one(input: &[u8], options: ReadOptions) -> Result<(Position, Vec<Note>), ReadError> {
    let (mut reader, mut items) = (Reader::new(options), Vec::new());
    for piece in input.chunks(1 << 16) {
        items.extend(reader.feed(piece));
        // Two boards decide the matter, however long the input is.
        if items.iter().filter(|item| !matches!(item, Item::Note(_))).count() > 1 {
            break;
        }
    }
    items.extend(reader.finish());
    only_position(items)
}

/// The one position among a [`Reader`]'s items, with the notes. A second position is an error.
#[doc(hidden)]
pub fn only_position(
    items: impl IntoIterator<Item = Item>,
) -> Result<(Position, Vec<Note>), ReadError> {
    let (mut found, mut notes) = (None, Vec::new());
    for item in items {
        match item {
            Item::Note(note) => notes.push(note),
            Item::Error(error) => return Err(error),
            Item::Position { position, .. } if found.is_none() => found = Some(position),
            Item::Boards(boards) if found.is_none() && boards.len() == 1 => {
                found = Some(Board::from(boards[0]).into())
            }
            Item::Position { .. } | Item::Boards(_) | Item::Games { .. } => {
                return Err(faults::SEVERAL_BOARDS.with(&[]));
            }
        }
    }
    Ok((found.ok_or_else(|| faults::NO_BOARD.with(&[]))?, notes))
}

/// Reads a queue as a `pairs:` line has it: spaced, with commas, or run together.
///
/// ```
/// use puyochain::notation::read_pairs;
///
/// assert_eq!(read_pairs("rbyg")?, read_pairs("RB, YG")?);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
pub fn read_pairs(text: &str) -> Result<Vec<Pair>, ReadError> {
    keys::pairs(text, &Letters::default())
}

/// Writes `position` in `format`. The board is written exactly or not at all; other parts may be
/// left out.
///
/// ```
/// use puyochain::notation::{Format, LeftOut, write};
///
/// let puzzle = "RRR...\npairs: RB\ngoal: connected 4".parse()?;
/// let link = write(&puzzle, Format::Puyop)?;
/// assert_eq!(link.text, "https://www.puyop.com/s/980_20");
/// assert_eq!(link.left_out, [LeftOut::Goal]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(position: &Position, format: Format) -> Result<Written, WriteError> {
    let whole = |text| Ok(Written { text, left_out: Vec::new() });
    match format {
        Format::Text => whole(position.to_string().trim_end().to_owned()),
        Format::Json => whole(json::write(position)),
        Format::Puyop => link::puyop::write(position),
        Format::Ishikawa => link::ishikawa::write(position),
        Format::Nexus => link::nexus::write(position),
        Format::Pon2 => link::pon2::write(position),
    }
}

impl FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Position, ReadError> {
        Ok(read_one(text.as_bytes(), ReadOptions::default())?.0)
    }
}

/// Reads a position and keeps its board, before any move.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Board, ReadError> {
        Ok(text.parse::<Position>()?.board().clone())
    }
}

/// Reads a position and keeps its board, before any move.
impl FromStr for Bitboard {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Bitboard, ReadError> {
        Bitboard::try_from(&text.parse::<Board>()?)
            .map_err(|why| faults::BAD_POSITION.with(&[&why]))
    }
}
