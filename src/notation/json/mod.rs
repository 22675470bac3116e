//! Positions as JSON.

mod goal;
mod objects;

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::keys::is_slip;
use super::parts::{self, Parts};
use super::{Location, ReadError, ReadOptions, faults};
use crate::rules::COLUMNS;
use crate::{Move, Position, Size};
pub(super) use goal::JsonGoal;
pub(super) use objects::{Objects, opens};

const KEYS: [&str; 6] = ["size", "rows", "pairs", "moves", "drops", "goal"];

#[derive(Serialize, Deserialize)]
struct JsonPosition {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    rows: Vec<String>,
    pairs: Option<Vec<String>>,
    moves: Option<Vec<Option<Move>>>,
    drops: Option<Vec<JsonDrop>>,
    goal: Option<JsonGoal>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a drop such as {"after": 1, "counts": [0, 1, 0, 0, 0, 1]}"#
)]
pub(super) struct JsonDrop {
    pub after: usize,
    pub counts: [u8; COLUMNS],
}

pub(crate) fn write(position: &Position) -> String {
    let size = position.board().size();
    let json = JsonPosition {
        size: (size != Size::STANDARD).then_some(size),
        rows: position.board().rows(),
        pairs: Some(position.pairs().map(|(pair, _)| pair.to_string()).collect()),
        moves: Some(position.pairs().map(|(_, placement)| placement).collect()),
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

impl JsonPosition {
    fn position(self, options: &ReadOptions) -> Result<Position, ReadError> {
        const HINT: &str = r#"a board of another size needs a key such as "size": "8x16""#;
        let board = parts::board(&self.rows, self.size.unwrap_or(options.size), &options.letters);
        let board = board.map_err(|error| match error.code() == faults::UNKNOWN_CELL.code {
            true => error,
            false => bad_json(error).with_advice(HINT),
        })?;
        let pair = |text: &String| options.letters.respell_colors(text).parse().map_err(bad_json);
        let parts = Parts {
            size: self.size,
            pairs: self.pairs.iter().flatten().map(pair).collect::<Result<_, _>>()?,
            moves: self.moves.unwrap_or_default(),
            drops: self.drops.iter().flatten().map(|drop| (drop.after, drop.counts)).collect(),
            goal: self.goal.map(|goal| goal.0),
        };
        parts.position(board).map_err(bad_json)
    }
}
