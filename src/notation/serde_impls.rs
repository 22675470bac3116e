//! serde for the game's values. Each is written as it is in a position's text or JSON.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Letters, parts};
use crate::{Bitboard, Board, Color, Goal, Move, MoveSet, Pair, Size};

/// Each type is the string that it displays as and parses from.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Parse(PhantomData))
            }
        }
    )*};
}

as_text!(Pair, Move, Goal, Size);

/// Parses a string where it lies.
struct Parse<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for Parse<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Its letter.
impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

/// A list of moves.
impl Serialize for MoveSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for MoveSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Move>::deserialize(deserializer)?.into_iter().collect())
    }
}

/// A list of its 13 rows as letters, top first.
///
/// ```
/// use puyochain::Bitboard;
///
/// let board: Bitboard = serde_json::from_str(r#"["R.....", "RRB..."]"#)?;
/// assert_eq!(serde_json::to_value(board)?[12], "RRB...");
/// # Ok::<(), serde_json::Error>(())
/// ```
impl Serialize for Bitboard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Board::from(*self).rows().serialize(serializer)
    }
}

/// Empty rows at the top may be left out.
impl<'de> Deserialize<'de> for Bitboard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let board = from_rows(Size::STANDARD, &Vec::deserialize(deserializer)?)?;
        Bitboard::try_from(&board).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct SizedRows {
    size: Size,
    rows: Vec<String>,
}

/// An object with its `size` and its `rows`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SizedRows { size: self.size(), rows: self.rows() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SizedRows { size, rows } = SizedRows::deserialize(deserializer)?;
        from_rows(size, &rows)
    }
}

fn from_rows<E: Error>(size: Size, rows: &[String]) -> Result<Board, E> {
    parts::board(rows, size, &Letters::default()).map_err(E::custom)
}
