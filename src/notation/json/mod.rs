//! Positions as JSON.

mod goal;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Location, ReadError, ReadErrorKind};
use crate::position::{MAX_PAIRS, weave};
use crate::rules::COLUMNS;
use crate::{Board, Cell, Move, Pair, Position, PositionError, Size};
use goal::JsonGoal;

const KEYS: [&str; 6] = ["size", "rows", "pairs", "moves", "drops", "goal"];

#[derive(Serialize, Deserialize)]
struct JsonPosition {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Quoted<Size>>,
    rows: Vec<String>,
    pairs: Option<Vec<Quoted<Pair>>>,
    moves: Option<Vec<Option<Quoted<Move>>>>,
    drops: Option<Vec<JsonDrop>>,
    goal: Option<JsonGoal>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a drop such as {"after": 1, "counts": [0, 1, 0, 0, 0, 1]}"#)]
struct JsonDrop {
    after: usize,
    counts: [u8; COLUMNS],
}

/// A value that JSON holds as a string of its usual text.
struct Quoted<T>(T);

impl<T: Display> Serialize for Quoted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Quoted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Quoted).map_err(D::Error::custom)
    }
}

pub(crate) fn write(position: &Position) -> String {
    let size = position.board().size();
    let json = JsonPosition {
        size: (size != Size::STANDARD).then_some(Quoted(size)),
        rows: position.board().rows(),
        pairs: Some(position.pairs().map(|(pair, _)| Quoted(pair)).collect()),
        moves: Some(position.pairs().map(|(_, placement)| placement.map(Quoted)).collect()),
        drops: Some(position.drops().map(|(after, counts)| JsonDrop { after, counts }).collect()),
        goal: position.goal().map(JsonGoal),
    };
    serde_json::to_string(&json).expect("strings, numbers and lists always serialise")
}

/// Whether the object that `text` starts with has ended, rightly or wrongly.
pub(crate) fn is_closed(text: &str) -> bool {
    !serde_json::from_str::<IgnoredAny>(text).is_err_and(|error| error.is_eof())
}

/// The position in `text`, which starts on `first_line` of the input. `size` is the reader's default.
pub(crate) fn read(text: &str, first_line: u64, size: Size) -> Result<Position, ReadError> {
    let refuse = |message: String| ReadError::new(ReadErrorKind::Json, message).at(Location::line(first_line));
    let point_at = |error| located(&error, text, first_line);
    // Other keys are allowed, so that other commands' output can be read. A slip of the hand is not.
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).map_err(point_at)?;
    for key in keys.keys().filter(|key| !KEYS.contains(&key.as_str())) {
        if let Some(meant) = KEYS.into_iter().find(|known| is_slip(key, known)) {
            return Err(refuse(format!("a JSON position has no key {key:?}: did you mean {meant:?}?")));
        }
    }
    serde_json::from_str::<JsonPosition>(text).map_err(point_at)?.position(size).map_err(refuse)
}

fn located(error: &serde_json::Error, text: &str, first_line: u64) -> ReadError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let (index, line) = text.lines().enumerate().take(error.line()).last().unwrap_or_default();
    let offset = if error.is_eof() { line.len() } else { error.column().saturating_sub(1) };
    ReadError::new(ReadErrorKind::Json, format!("bad JSON position: {cause}")).at(Location::within(
        first_line + index as u64,
        line,
        offset,
    ))
}

/// Whether `key` is `known` but for case, and for one letter added, dropped, changed or swapped with the next.
fn is_slip(key: &str, known: &str) -> bool {
    let key = key.trim().to_ascii_lowercase();
    let same = key.bytes().zip(known.bytes()).take_while(|(a, b)| a == b).count();
    let (key, known) = (&key.as_bytes()[same..], &known.as_bytes()[same..]);
    let is_swap = matches!((key, known), ([a, b, rest @ ..], [c, d, end @ ..]) if (a, b, rest) == (d, c, end));
    let skipping = |(a, b): (usize, usize)| key.get(a..).is_some_and(|rest| known.get(b..) == Some(rest));
    is_swap || [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().any(skipping)
}

impl JsonPosition {
    fn position(self, default_size: Size) -> Result<Position, String> {
        let board = board(&self.rows, self.size.map_or(default_size, |size| size.0))?;
        let (pairs, moves) = (self.pairs.unwrap_or_default(), self.moves.unwrap_or_default());
        let drops: Vec<_> = self.drops.iter().flatten().map(|drop| (drop.after, drop.counts)).collect();
        if moves.len() > pairs.len() {
            return Err(format!("\"moves\" has {} entries, and \"pairs\" only {}", moves.len(), pairs.len()));
        } else if pairs.len().max(drops.len()) > MAX_PAIRS {
            return Err(PositionError::QueueTooLong.to_string());
        }
        let mut moves = moves.into_iter().map(|placement| placement.map(|placement| placement.0));
        let pairs: Vec<_> = pairs.into_iter().map(|pair| (pair.0, moves.next().flatten())).collect();
        let steps = weave(&pairs, &drops)
            .ok_or_else(|| format!("a drop's \"after\" is above {}, the number of pairs", pairs.len()))?;
        Position::new(board, steps, self.goal.map(|goal| goal.0)).map_err(|error| error.to_string())
    }
}

/// The board whose bottom rows these are.
fn board(rows: &[String], size: Size) -> Result<Board, String> {
    const HINT: &str = r#"a board of another size needs a key such as "size": "8x16""#;
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        for letter in row.chars() {
            let stranger = || format!("{letter:?} in entry {number} of \"rows\" is not a cell");
            cells.push(Cell::from_letter(letter).ok_or_else(stranger)?);
        }
        if row.len() != size.columns() {
            return Err(format!("entry {number} of \"rows\" has {} cells, not {}; {HINT}", row.len(), size.columns()));
        }
    }
    Board::from_bottom_cells(size, &cells)
        .ok_or_else(|| format!("\"rows\" has {} entries, and the board only {} rows; {HINT}", rows.len(), size.rows()))
}
