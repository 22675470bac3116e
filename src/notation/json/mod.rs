//! Positions as JSON.

mod goal;
mod objects;

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::letters::unknown_cell;
use super::{Letters, Location, ReadError, ReadOptions, faults};
use crate::position::{MAX_PAIRS, weave};
use crate::rules::COLUMNS;
use crate::{Board, Cell, Move, Pair, Position, PositionError, Size, Step};
pub(super) use goal::JsonGoal;
pub(super) use objects::{Objects, opens};

const KEYS: [&str; 6] = ["size", "rows", "pairs", "moves", "drops", "goal"];

#[derive(Serialize, Deserialize)]
struct JsonPosition {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Quoted<Size>>,
    rows: Vec<String>,
    pairs: Option<Vec<String>>,
    moves: Option<Vec<Option<Quoted<Move>>>>,
    drops: Option<Vec<JsonDrop>>,
    goal: Option<JsonGoal>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a drop such as {"after": 1, "counts": [0, 1, 0, 0, 0, 1]}"#
)]
pub(super) struct JsonDrop {
    after: usize,
    counts: [u8; COLUMNS],
}

/// A value that JSON holds as a string of its usual text.
pub(super) struct Quoted<T>(T);

impl<T: Display> Serialize for Quoted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Quoted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parse(PhantomData)).map(Quoted)
    }
}

/// Parses a string where it lies.
struct Parse<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for Parse<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

pub(crate) fn write(position: &Position) -> String {
    let size = position.board().size();
    let json = JsonPosition {
        size: (size != Size::STANDARD).then_some(Quoted(size)),
        rows: position.board().rows(),
        pairs: Some(position.pairs().map(|(pair, _)| pair.to_string()).collect()),
        moves: Some(position.pairs().map(|(_, placement)| placement.map(Quoted)).collect()),
        drops: Some(position.drops().map(|(after, counts)| JsonDrop { after, counts }).collect()),
        goal: position.goal().map(JsonGoal),
    };
    serde_json::to_string(&json).expect("strings, numbers and lists always serialise")
}

/// The position in `text`, which starts on `first_line` of the input.
fn read(text: &str, first_line: u64, options: &ReadOptions) -> Result<Position, ReadError> {
    let point_at = |error| located(&error, text, first_line);
    // Other keys are allowed, so that other commands' output can be read. A slip is not.
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).map_err(point_at)?;
    if keys.contains_key("players") && !keys.contains_key("rows") {
        return Err(faults::MATCH.with(&[]).at(Location::line(first_line)));
    }
    for key in keys.keys().filter(|key| !KEYS.contains(&key.as_str())) {
        if let Some(meant) = meant_key(key) {
            return Err(faults::JSON_KEY.with(&[key, &meant]).at(Location::line(first_line)));
        }
    }
    let position = serde_json::from_str::<JsonPosition>(text).map_err(point_at)?.position(options);
    position.map_err(|error| error.at(Location::line(first_line)))
}

fn bad_json(why: impl Display) -> ReadError {
    faults::BAD_JSON.with(&[&why])
}

fn located(error: &serde_json::Error, text: &str, first_line: u64) -> ReadError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let (index, line) = text.lines().enumerate().take(error.line()).last().unwrap_or_default();
    let offset = if error.is_eof() { line.len() } else { error.column().saturating_sub(1) };
    bad_json(cause).at(Location::within(first_line + index as u64, line, offset))
}

/// The key of a position that `key` is, or is a slip for.
pub(super) fn meant_key(key: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|known| is_slip(key, known))
}

/// Whether `key` is `known` but for case, and for one letter added, dropped, changed or swapped.
pub(super) fn is_slip(key: &str, known: &str) -> bool {
    let key = key.trim();
    let is_about_as_long = key.chars().count().abs_diff(known.len()) <= 1;
    is_about_as_long && strsim::osa_distance(&key.to_ascii_lowercase(), known) <= 1
}

impl JsonPosition {
    fn position(self, options: &ReadOptions) -> Result<Position, ReadError> {
        let size = self.size.map_or(options.size, |size| size.0);
        let board = board(&self.rows, size, &options.letters)?;
        let pair = |text: &String| options.letters.respell_colors(text).parse().map(Quoted);
        let pairs = self.pairs.iter().flatten().map(pair).collect::<Result<_, _>>();
        let pairs = Some(pairs.map_err(bad_json)?);
        let steps = JsonQueue { pairs, moves: self.moves, drops: self.drops }.steps();
        Position::new(board, steps.map_err(bad_json)?, self.goal.map(|goal| goal.0))
            .map_err(bad_json)
    }
}

pub(super) struct JsonQueue {
    pub pairs: Option<Vec<Quoted<Pair>>>,
    pub moves: Option<Vec<Option<Quoted<Move>>>>,
    pub drops: Option<Vec<JsonDrop>>,
}

impl JsonQueue {
    pub(super) fn steps(self) -> Result<Vec<Step>, String> {
        let (pairs, moves) = (self.pairs.unwrap_or_default(), self.moves.unwrap_or_default());
        let drops: Vec<_> =
            self.drops.iter().flatten().map(|drop| (drop.after, drop.counts)).collect();
        if moves.len() > pairs.len() {
            return Err(format!(
                "\"moves\" has {} entries, and \"pairs\" only {}",
                moves.len(),
                pairs.len()
            ));
        } else if pairs.len().max(drops.len()) > MAX_PAIRS {
            return Err(PositionError::QueueTooLong.to_string());
        }
        let mut moves = moves.into_iter().map(|placement| placement.map(|placement| placement.0));
        let pairs: Vec<_> =
            pairs.into_iter().map(|pair| (pair.0, moves.next().flatten())).collect();
        weave(&pairs, &drops).ok_or_else(|| {
            format!("a drop's \"after\" is above {}, the number of pairs", pairs.len())
        })
    }
}

/// The board whose bottom rows these are.
fn board(rows: &[String], size: Size, letters: &Letters) -> Result<Board, ReadError> {
    const HINT: &str = r#"a board of another size needs a key such as "size": "8x16""#;
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        for sign in row.chars() {
            let cell = if sign == ' ' { Some(Cell::Empty) } else { letters.cell(sign) };
            cells.push(cell.ok_or_else(|| unknown_cell(sign))?);
        }
        let (length, columns) = (row.chars().count(), size.columns());
        if length != columns {
            return Err(bad_json(format!(
                "entry {number} of \"rows\" has {length} cells, not {columns}; {HINT}"
            )));
        }
    }
    Board::from_bottom_cells(size, &cells).ok_or_else(|| {
        let (entries, most) = (rows.len(), size.rows());
        bad_json(format!("\"rows\" has {entries} entries, and the board only {most} rows; {HINT}"))
    })
}
