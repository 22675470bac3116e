//! A record as JSON. Reading one plays it again, so a record that opens is a true one.

use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Entry, Record};
use super::referee::Match;
use super::seat::Seat;
use crate::rules::COLUMNS;
use crate::{Bitboard, Move, Pair};

/// Why text is not the record of a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// It is not a JSON object with `pairs` and two `players`.
    #[error("this is not a saved match: {0}")]
    Form(String),
    /// One player's moves or remainders cannot have been played.
    #[error("{seat}, move {number}: {fault}")]
    Play {
        /// The player.
        seat: Seat,
        /// The move's number, from one.
        number: usize,
        /// What is wrong there.
        fault: String,
    },
}

#[derive(Serialize)]
struct Written<'a> {
    pairs: &'a [Pair],
    players: &'a [Entry; 2],
    winner: Option<Seat>,
    frames: u32,
    #[serde(rename = "final")]
    last: [Last; 2],
    finished: bool,
}

#[derive(Serialize)]
struct Last {
    rows: Vec<String>,
    score: u32,
}

/// Moves and columns are read loosely, so that a bad one can be named with its player.
#[derive(Deserialize)]
pub(super) struct Read {
    pub pairs: Vec<Pair>,
    pub players: [Entry<String, i64>; 2],
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let last = |seat| {
            let sight = self.sight(seat);
            Last { rows: filled_rows(sight.board), score: sight.score }
        };
        Written {
            pairs: &self.pairs,
            players: &self.players,
            winner: self.winner(),
            frames: self.frame(),
            last: Seat::BOTH.map(last),
            finished: self.is_over(),
        }
        .serialize(serializer)
    }
}

fn filled_rows(board: Bitboard) -> Vec<String> {
    let rows = crate::Board::from(board).rows();
    let height = board.heights().into_iter().max().unwrap_or(0);
    rows[rows.len() - height..].to_vec()
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
        Read::deserialize(deserializer)?.replay().map_err(D::Error::custom)
    }
}

/// Reads the JSON of one match. If its moves stop before the end, so does the match.
impl FromStr for Record {
    type Err = RecordError;

    fn from_str(json: &str) -> Result<Record, RecordError> {
        let read = serde_json::from_str::<Read>(json);
        read.map_err(|error| RecordError::Form(error.to_string()))?.replay()
    }
}

impl Read {
    pub(super) fn replay(self) -> Result<Record, RecordError> {
        let [first, second] = self.players;
        let players = [checked(first, Seat::First)?, checked(second, Seat::Second)?];
        Record::replay(&self.pairs, &players, |_| {})
    }
}

fn checked(entry: Entry<String, i64>, seat: Seat) -> Result<Entry, RecordError> {
    let parsed = |(number, text): (usize, &String)| {
        text.parse::<Move>().map_err(|error| fault(seat, number, error))
    };
    let moves = (1..).zip(&entry.moves).map(parsed).collect::<Result<_, _>>()?;
    // A column that is out of range stays so, and is refused when its drop comes.
    let narrowed = |columns: &Vec<i64>| columns.iter().map(|&n| n.clamp(0, 255) as u8).collect();
    let remainders = entry.remainders.iter().map(narrowed).collect();
    Ok(Entry { name: entry.name, moves, remainders, waits: entry.waits, forfeit: entry.forfeit })
}

fn fault(seat: Seat, number: usize, fault: impl ToString) -> RecordError {
    RecordError::Play { seat, number, fault: fault.to_string() }
}

impl Record {
    /// Plays the entries from the start, and shows `watch` each frame in which something happens.
    pub(super) fn replay(
        pairs: &[Pair],
        entries: &[Entry; 2],
        mut watch: impl FnMut(&Record),
    ) -> Result<Record, RecordError> {
        let game = Match::new(pairs, 0).ok_or(RecordError::Form("it has no pairs".into()))?;
        let mut record = Record::new(game, [&entries[0].name, &entries[1].name]);
        loop {
            watch(&record);
            let Some(seat) = record.asked() else {
                if record.is_over() {
                    break;
                }
                record.step_as(entries)?;
                continue;
            };
            let (entry, played) = (&entries[seat.index()], record.moves_of(seat).len());
            let wait = entry.waits.get(played).copied().unwrap_or(0);
            match (entry.moves.get(played), &entry.forfeit) {
                (Some(&placement), _) => record
                    .choose(placement, wait)
                    .map_err(|_| fault(seat, played + 1, format!("{placement} is unreachable")))?,
                (None, Some(reason)) => record.forfeit(reason.clone()),
                (None, None) => break,
            }
        }
        record.check_nothing_is_left(entries)?;
        Ok(record)
    }

    /// Takes one step, in which nuisance falls where the entries say.
    fn step_as(&mut self, entries: &[Entry; 2]) -> Result<(), RecordError> {
        for (side, entry) in self.game.sides.iter_mut().zip(entries) {
            let wanted = entry.remainders.get(side.drops).map_or(&[][..], Vec::as_slice);
            side.columns.sort_unstable_by_key(|column| !wanted.contains(&(column + 1)));
        }
        self.advance(Match::step);
        for seat in Seat::BOTH {
            let noted = &self.players[seat.index()].remainders;
            let Some(fell) = noted.last() else { continue };
            let wanted = entries[seat.index()].remainders.get(noted.len() - 1);
            let is_same = |wanted: &Vec<u8>| {
                wanted.len() == fell.len() && fell.iter().all(|column| wanted.contains(column))
            };
            if !wanted.is_some_and(is_same) {
                let (drop, columns) = (noted.len(), fell.len());
                let given = wanted.map_or("none".to_owned(), |wanted| format!("{wanted:?}"));
                let text = format!(
                    "the remainder of drop {drop} must be {columns} different columns from 1 to \
                     {COLUMNS}, and the record has {given}"
                );
                return Err(fault(seat, self.moves_of(seat).len(), text));
            }
        }
        Ok(())
    }

    fn check_nothing_is_left(&self, entries: &[Entry; 2]) -> Result<(), RecordError> {
        for seat in Seat::BOTH {
            let (played, entry) = (&self.players[seat.index()], &entries[seat.index()]);
            let number = played.moves.len();
            let has_more_moves = entry.moves.len() > number || entry.forfeit != played.forfeit;
            let has_more_drops = entry.remainders.len() > played.remainders.len();
            if !has_more_moves && !has_more_drops {
                continue;
            }
            return Err(match self.asked() {
                Some(asked) => {
                    let number = self.moves_of(asked).len() + 1;
                    fault(asked, number, "the move is missing, though the record goes on")
                }
                None if has_more_moves => fault(seat, number + 1, "the match was over by then"),
                None => fault(seat, number, "the record has more remainders than there were drops"),
            });
        }
        Ok(())
    }
}
