//! The `size:`, `pairs:`, `moves:`, `drops:` and `goal:` lines that make a board a whole position.

use std::fmt;

use super::parts::Parts;
use super::signs::{is_separator, narrow};
use super::{Letters, Location, ReadError, faults};
use crate::rules::COLUMNS;
use crate::{Board, Move, Pair, Position, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Size,
    Pairs,
    Moves,
    Drops,
    Goal,
}

impl Key {
    const ALL: [Key; 5] = [Key::Size, Key::Pairs, Key::Moves, Key::Drops, Key::Goal];

    /// The key of this name, in either case, with or without its final `s`.
    pub(super) fn named(name: &str) -> Option<Key> {
        let name: String = name.trim_matches(is_separator).chars().map(narrow).collect();
        let name = name.trim_end_matches(['s', 'S']);
        Key::ALL.into_iter().find(|key| key.singular().eq_ignore_ascii_case(name))
    }

    /// The key that `word` is, but for case and one letter added, dropped, changed or swapped.
    pub(super) fn resembling(word: &str) -> Option<Key> {
        Key::ALL.into_iter().find(|key| is_slip(word, key.name()) || is_slip(word, key.singular()))
    }

    fn name(self) -> &'static str {
        ["size", "pairs", "moves", "drops", "goal"][self as usize]
    }

    fn singular(self) -> &'static str {
        self.name().trim_end_matches('s')
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub(super) fn is_slip(word: &str, known: &str) -> bool {
    let word = word.trim();
    let is_about_as_long = word.chars().count().abs_diff(known.len()) <= 1;
    is_about_as_long && strsim::osa_distance(&word.to_ascii_lowercase(), known) <= 1
}

/// One key line, understood.
#[derive(Debug)]
pub(super) struct KeyLine {
    pub key: Key,
    pub location: Location,
    pub written: String,
    pub parts: Parts,
}

impl KeyLine {
    /// `error`, pointing at this line's value.
    pub(super) fn blame(&self, error: ReadError) -> ReadError {
        error.at(self.location.clone())
    }
}

/// The part that is `written` after `key`.
pub(super) fn read(key: Key, written: &str, letters: &Letters) -> Result<Parts, ReadError> {
    let text: String = written.chars().map(narrow).collect();
    // A `+` means "or more" in a goal, and hidden rows in a size.
    let text = text.trim_matches(|sign| sign != '+' && is_separator(sign));
    let mut parts = Parts::default();
    match key {
        Key::Size => parts.size = Some(text.parse().map_err(|why| faults::BAD_SIZE.with(&[&why]))?),
        Key::Goal => parts.goal = Some(text.parse().map_err(|why| faults::BAD_GOAL.with(&[&why]))?),
        Key::Pairs => parts.pairs = pairs(text, letters)?,
        Key::Moves => parts.moves = moves(text)?,
        Key::Drops => {
            let drops = text.split(';').filter(|drop| !drop.trim().is_empty()).map(parse_drop);
            parts.drops =
                drops.collect::<Option<_>>().ok_or_else(|| faults::BAD_DROPS.with(&[]))?;
        }
    }
    Ok(parts)
}

/// Pairs, spaced or run together.
pub(super) fn pairs(text: &str, letters: &Letters) -> Result<Vec<Pair>, ReadError> {
    let text = letters.respell_colors(text);
    entries(&text).map(|pair| pair.parse().map_err(|why| faults::BAD_PAIR.with(&[&why]))).collect()
}

fn moves(text: &str) -> Result<Vec<Option<Move>>, ReadError> {
    let parse = |entry: &str| (entry != "-").then(|| entry.parse()).transpose();
    entries(text).map(|entry| parse(entry).map_err(|why| faults::BAD_MOVE.with(&[&why]))).collect()
}

/// The words of a list whose entries have two letters, with those that are run together cut apart.
fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).flat_map(|word| {
        let is_run = word.is_ascii() && word.len().is_multiple_of(2);
        let length = if is_run { 2 } else { word.len() };
        (0..word.len()).step_by(length).map(move |start| &word[start..start + length])
    })
}

fn parse_drop(text: &str) -> Option<(usize, [u8; COLUMNS])> {
    let (counts, after) = text.split_once("after")?;
    let counts =
        counts.split(is_separator).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    Some((after.trim().parse().ok()?, counts.collect::<Option<Vec<u8>>>()?.try_into().ok()?))
}

/// The position that `lines` make of `board`.
pub(super) fn position(board: Board, lines: &[KeyLine]) -> Result<Position, ReadError> {
    let mut all = Parts::default();
    lines.iter().for_each(|line| all.add(&line.parts));
    all.position(board).map_err(|error| {
        let culprit = lines.iter().find(|line| match line.key {
            Key::Moves => error.code() == faults::EXTRA_MOVES.code,
            Key::Drops => error.code() != faults::EXTRA_MOVES.code,
            key => key == Key::Pairs && error.code() == faults::BAD_POSITION.code,
        });
        culprit.into_iter().fold(error, |error, line| line.blame(error))
    })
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
        let written_move = |placement: &Option<Move>| {
            placement.map_or("-".to_owned(), |placement| placement.to_string())
        };
        let written_drop = |(after, counts): (usize, [u8; COLUMNS])| {
            format!("{} after {after}", counts.map(|count| count.to_string()).join(" "))
        };
        let values = [
            ("pairs", self.pairs().map(|(pair, _)| pair.to_string()).collect::<Vec<_>>().join(" ")),
            ("moves", moves.iter().map(written_move).collect::<Vec<_>>().join(" ")),
            ("drops", self.drops().map(written_drop).collect::<Vec<_>>().join("; ")),
            ("goal", self.goal().map(|goal| goal.to_string()).unwrap_or_default()),
        ];
        values
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))
    }
}
