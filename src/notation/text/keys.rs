//! The `size:`, `pairs:`, `moves:`, `drops:` and `goal:` lines that make a board a whole position.

use std::fmt;

use super::classify::{is_separator, narrow};
use crate::notation::{Location, ReadError, ReadErrorKind};
use crate::position::weave;
use crate::rules::COLUMNS;
use crate::{Board, Goal, Move, Pair, Position, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Size,
    Pairs,
    Moves,
    Drops,
    Goal,
}

impl Key {
    /// The key that a line starts with, and the rest of the line.
    pub(super) fn split(text: &str) -> Option<(Key, &str)> {
        let (name, value) = text.split_once([':', '：', '='])?;
        let key = match name.trim().to_ascii_lowercase().trim_end_matches('s') {
            "size" => Key::Size,
            "pair" => Key::Pairs,
            "move" => Key::Moves,
            "drop" => Key::Drops,
            "goal" => Key::Goal,
            _ => return None,
        };
        Some((key, value))
    }
}

/// One key line, understood.
#[derive(Debug)]
pub(super) struct KeyLine {
    pub key: Key,
    pub location: Location,
    pub value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Size(Size),
    Pairs(Vec<Pair>),
    Moves(Vec<Option<Move>>),
    Drops(Vec<(usize, [u8; COLUMNS])>),
    Goal(Goal),
}

impl KeyLine {
    pub(super) fn parse(key: Key, text: &str, value_offset: usize, number: u64) -> Result<KeyLine, ReadError> {
        let written = text[value_offset..].trim_start();
        let location = Location::within(number, text, text.len() - written.len());
        let written: String = written.chars().map(narrow).take_while(|&letter| letter != '#').collect();
        match parse_value(key, written.trim_matches(is_separator)) {
            Ok(value) => Ok(KeyLine { key, location, value }),
            Err(cause) => Err(ReadError::new(ReadErrorKind::Position, cause).at(location)),
        }
    }

    pub(super) fn error(&self, message: impl ToString) -> ReadError {
        ReadError::new(ReadErrorKind::Position, message).at(self.location.clone())
    }
}

fn parse_value(key: Key, text: &str) -> Result<Value, Box<dyn std::error::Error>> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let parse_move = |word: &str| (word != "-").then(|| word.parse()).transpose();
    Ok(match key {
        Key::Size => Value::Size(text.parse()?),
        Key::Goal => Value::Goal(text.parse()?),
        Key::Pairs => Value::Pairs(words.map(str::parse).collect::<Result<_, _>>()?),
        Key::Moves => Value::Moves(words.map(parse_move).collect::<Result<_, _>>()?),
        Key::Drops => {
            let drops = text.split(';').filter(|drop| !drop.trim().is_empty()).map(parse_drop).collect::<Option<_>>();
            Value::Drops(drops.ok_or("write each drop as `0 1 0 0 0 1 after 2`, with `;` between drops")?)
        }
    })
}

fn parse_drop(text: &str) -> Option<(usize, [u8; COLUMNS])> {
    let (counts, after) = text.split_once("after")?;
    let counts = counts.split(is_separator).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    Some((after.trim().parse().ok()?, counts.collect::<Option<Vec<u8>>>()?.try_into().ok()?))
}

/// The position that `lines` make of `board`.
pub(super) fn position(board: Board, lines: &[KeyLine]) -> Result<Position, ReadError> {
    let (mut pairs, mut moves, mut drops, mut goal) = (&[][..], &[][..], &[][..], None);
    for line in lines {
        match &line.value {
            Value::Size(_) => {}
            Value::Pairs(written) => pairs = written,
            Value::Moves(written) => moves = written,
            Value::Drops(written) => drops = written,
            Value::Goal(written) => goal = Some(*written),
        }
    }
    let error = |keys: &[Key], message: String| match lines.iter().find(|line| keys.contains(&line.key)) {
        Some(line) => line.error(message),
        None => ReadError::new(ReadErrorKind::Position, message),
    };
    if moves.len() > pairs.len() {
        return Err(error(
            &[Key::Moves],
            format!("there are more moves ({}) than pairs ({})", moves.len(), pairs.len()),
        ));
    }
    let moves = moves.iter().copied().chain(std::iter::repeat(None));
    let placed: Vec<_> = pairs.iter().copied().zip(moves).collect();
    let late_drop =
        || error(&[Key::Drops], format!("a drop comes after more pairs than the {} in the queue", pairs.len()));
    let steps = weave(&placed, drops).ok_or_else(late_drop)?;
    Position::new(board, steps, goal).map_err(|cause| error(&[Key::Pairs, Key::Drops], cause.to_string()))
}

/// The text that reads back as the same position.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board().size() != Size::STANDARD {
            writeln!(f, "size: {}", self.board().size())?;
        }
        self.board().fmt(f)?;
        let mut moves: Vec<_> = self.pairs().map(|(_, placement)| placement).collect();
        moves.truncate(moves.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let written_move =
            |placement: &Option<Move>| placement.map_or("-".to_owned(), |placement| placement.to_string());
        let written_drop = |(after, counts): (usize, [u8; COLUMNS])| {
            format!("{} after {after}", counts.map(|count| count.to_string()).join(" "))
        };
        let values = [
            ("pairs", self.pairs().map(|(pair, _)| pair.to_string()).collect::<Vec<_>>().join(" ")),
            ("moves", moves.iter().map(written_move).collect::<Vec<_>>().join(" ")),
            ("drops", self.drops().map(written_drop).collect::<Vec<_>>().join("; ")),
            ("goal", self.goal().map(|goal| goal.to_string()).unwrap_or_default()),
        ];
        values.iter().filter(|(_, value)| !value.is_empty()).try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))
    }
}
