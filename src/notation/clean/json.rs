//! A line of JSON straight to a bitboard, when it holds a standard board in capitals.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::columns::Columns;
use super::records::{Record, past_line_end, split_line};
use crate::notation::json::{JsonDrop, JsonGoal, meant_key};
use crate::notation::lines::MAX_LINE;
use crate::notation::parts::Parts;
use crate::rules::{COLUMNS, ROWS};
use crate::{Bitboard, Step};

/// How we start a line, and how Python does.
const HEADS: [&[u8]; 2] = [br#"{"rows":["#, br#"{"rows": ["#];

/// Reads one line after another.
///
/// Rows that come first in a line are read without the JSON parser. What follows them is mostly the
/// same from line to line, and is then not parsed either.
#[derive(Default)]
pub(super) struct Lines<'a> {
    /// What followed the rows in the last line, if they came first.
    tail: Option<&'a [u8]>,
    steps: Vec<Step>,
    /// Room for a line without its rows.
    without_rows: Vec<u8>,
    keys: Keys,
}

impl<'a> Lines<'a> {
    #[inline]
    pub(super) fn read(&mut self, bytes: &'a [u8]) -> Option<Record<'a, '_>> {
        let (board, after) = match leading_rows(bytes) {
            Some((board, rest)) => (board, self.read_tail(rest)?),
            None => self.read_in_full(bytes)?,
        };
        let record = Record { board, steps: &self.steps, after };
        (bytes.len() - after.len() <= MAX_LINE).then_some(record)
    }

    /// Returns what follows the line.
    #[inline]
    fn read_tail(&mut self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        if let Some(after) = self.tail.and_then(|tail| past_line_end(bytes.strip_prefix(tail)?)) {
            return Some(after);
        }
        let (tail, after) = split_line(bytes)?;
        self.without_rows.clear();
        self.without_rows.extend_from_slice(HEADS[0]);
        self.without_rows.extend_from_slice(tail);
        (self.tail, self.steps) = (Some(tail), parse(&self.without_rows, &mut self.keys)?.1);
        Some(after)
    }

    fn read_in_full(&mut self, bytes: &'a [u8]) -> Option<(Bitboard, &'a [u8])> {
        let (line, after) = split_line(bytes)?;
        let (board, steps) = parse(line, &mut self.keys)?;
        (self.tail, self.steps) = (None, steps);
        Some((board, after))
    }
}

/// The board that a line starts with, and the line from its closing bracket on.
#[inline]
fn leading_rows(bytes: &[u8]) -> Option<(Bitboard, &[u8])> {
    let rows = HEADS.into_iter().find_map(|head| bytes.strip_prefix(head))?;
    let read = listed(rows, b",").or_else(|| listed(rows, b", "));
    read.filter(|(_, rest)| rest.starts_with(b"]"))
}

/// The board of one to thirteen quoted rows with `separator` between them, and what follows it.
#[inline(always)]
fn listed<'a, const N: usize>(
    mut text: &'a [u8],
    separator: &[u8; N],
) -> Option<(Bitboard, &'a [u8])> {
    let mut columns = Columns::default();
    for _ in 0..ROWS {
        let ([b'"', row @ .., b'"'], rest) = text.split_first_chunk::<{ COLUMNS + 2 }>()? else {
            return None;
        };
        columns.push_letters(row);
        match rest.strip_prefix(separator) {
            Some(next) => text = next,
            None => return Some((columns.board()?, rest)),
        }
    }
    None
}

fn parse(line: &[u8], keys: &mut Keys) -> Option<(Bitboard, Vec<Step>)> {
    let mut json = serde_json::Deserializer::from_str(str::from_utf8(line).ok()?);
    let (board, queue) = json.deserialize_map(keys).ok()?;
    json.end().ok()?;
    Some((board, queue.steps().ok()?))
}

/// The tolerant reader reads the line again, and words the error if there is one.
fn not_clean<E: Error>() -> E {
    E::custom("")
}

/// Reads a position's keys. It remembers the others that were no slips, as that test is slow.
#[derive(Default)]
struct Keys(FxHashSet<String>);

impl Keys {
    fn allows(&mut self, other: &str) -> bool {
        self.0.contains(other) || meant_key(other).is_none() && self.0.insert(other.to_owned())
    }
}

impl<'de> Visitor<'de> for &mut Keys {
    type Value = (Bitboard, Parts);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a position")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut rows, mut pairs, mut moves, mut drops) = (None, None, None, None);
        let mut goal: Option<Option<JsonGoal>> = None;
        while let Some(key) = map.next_key()? {
            let is_clean = match key {
                "rows" => rows.replace(map.next_value::<Rows>()?).is_none(),
                "pairs" => pairs.replace(map.next_value()?).is_none(),
                "moves" => moves.replace(map.next_value()?).is_none(),
                "drops" => drops.replace(map.next_value()?).is_none(),
                "goal" => goal.replace(map.next_value()?).is_none(),
                other => map.next_value::<IgnoredAny>().map(|_| self.allows(other))?,
            };
            if !is_clean {
                return Err(not_clean());
            }
        }
        let drops: Vec<JsonDrop> = drops.flatten().unwrap_or_default();
        let queue = Parts {
            pairs: pairs.flatten().unwrap_or_default(),
            moves: moves.flatten().unwrap_or_default(),
            drops: drops.iter().map(|drop| (drop.after, drop.counts)).collect(),
            ..Parts::default()
        };
        Ok((rows.ok_or_else(not_clean)?.0, queue))
    }
}

pub(super) struct Rows(Bitboard);

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rows, D::Error> {
        deserializer.deserialize_seq(Columns::default())
    }
}

impl<'de> Visitor<'de> for Columns {
    type Value = Rows;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Rows, A::Error> {
        for _ in 0..=ROWS {
            match rows.next_element::<&str>()? {
                Some(row) if row.len() == COLUMNS => self.push_letters(row.as_bytes()),
                Some(_) => break,
                None => return self.board().map(Rows).ok_or_else(not_clean),
            }
        }
        Err(not_clean())
    }
}
