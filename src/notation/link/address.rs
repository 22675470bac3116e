//! The page's address: a position's text, respelt with characters that survive chat programs.
//!
//! Addresses are kept by those who were sent them, so whatever is read here must stay readable.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::url::Url;
use crate::notation::json::meant_key;
use crate::notation::keys::{self, Key};
use crate::notation::parts::{self, Parts};
use crate::notation::{Letters, Note, ReadError, faults};
use crate::{Cell, Position, Scoring};

pub(super) const START: &str = "board=";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'/');

/// What follows the `#` in the address at which the browser page opens `position`.
///
/// It holds any position, and reads back with or without the page's location before it.
///
/// ```
/// use puyochain::{Position, notation};
///
/// let position: Position = "G.....\nRRR...\npairs: RB GG".parse()?;
/// let address = notation::address(&position);
/// assert_eq!(address, "board=G-----/RRR---&pairs=RB_GG");
/// assert_eq!(format!("index.html#{address}").parse::<Position>()?, position);
/// # Ok::<(), notation::ReadError>(())
/// ```
pub fn address(position: &Position) -> String {
    let escape = |value: String| utf8_percent_encode(&value, ESCAPED).to_string();
    let mut rows = position.board().rows();
    let empty_rows = rows.iter().take_while(|row| row.bytes().all(|cell| cell == b'.')).count();
    rows.drain(..empty_rows.min(rows.len() - 1));
    let mut address = format!("{START}{}", escape(rows.join("/").replace('.', "-")));
    for (key, value) in position.to_string().lines().filter_map(|line| line.split_once(": ")) {
        address += &format!("&{key}={}", escape(value.replace(' ', "_")));
    }
    address
}

/// As [`address`], for a page that scores by the [preset](Scoring::preset) called `scoring`.
///
/// Reading it gives a [`Note`] whose code is `scoring` and whose value is that name. The default
/// scoring is left out.
pub fn scored_address(position: &Position, scoring: &str) -> String {
    if is_default(scoring) {
        return address(position);
    }
    format!("{}&scoring={}", address(position), utf8_percent_encode(scoring, ESCAPED))
}

pub(super) fn scoring(url: &Url) -> Option<Note> {
    let name = url.value("scoring").filter(|name| !is_default(name))?;
    Some(faults::SCORING.on(0, &[&name.to_lowercase()]))
}

fn is_default(scoring: &str) -> bool {
    scoring.is_empty() || Scoring::preset(scoring) == Some(Scoring::default())
}

/// How many addresses start in `piece`.
pub(super) fn count(piece: &str) -> usize {
    let follows_a_query_sign = |at: usize| piece[..at].ends_with(['?', '&']);
    piece.match_indices(START).filter(|&(at, _)| !follows_a_query_sign(at)).count()
}

/// The address in `piece`, from its `board=`. With no `#` before it, that may as well be a line of
/// a program, so its rows must look like rows.
pub(super) fn within(piece: &str) -> Option<&str> {
    if let Some(at) = piece.find("#board=") {
        return Some(&piece[at + 1..]);
    }
    let rows = piece.strip_prefix(START)?.split('&').next()?;
    let is_word = rows.chars().all(char::is_lowercase);
    (!is_word && stranger(rows).is_none()).then_some(piece)
}

fn stranger(rows: &str) -> Option<char> {
    rows.chars().find(|&sign| !"-/".contains(sign) && Cell::from_letter(sign).is_none())
}

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    let mut fields = url.fields();
    let rows = fields.next().and_then(|(_, rows)| rows).unwrap_or_default();
    if let Some(sign) = stranger(rows) {
        return Err(faults::LINK_CELL.with(&[&sign]));
    }
    let in_address = |error: ReadError| faults::LINK_ADDRESS.with(&[&error.message()]);
    let (mut parts, mut seen, letters) = (Parts::default(), Vec::new(), Letters::default());
    for (name, value) in fields {
        // The page's own settings and tracking keys pass. A slip for one of ours does not.
        match (Key::named(name), value) {
            (Some(key), Some(value)) if !seen.contains(&key) => {
                parts
                    .add(&keys::read(key, &value.replace('_', " "), &letters).map_err(in_address)?);
                seen.push(key);
            }
            (None, Some(_)) if meant_key(name).is_none() => {}
            _ => return Err(faults::LINK_LEFT_OVER.with(&[&name])),
        }
    }
    let rows: Vec<_> = rows.split_terminator('/').map(|row| row.replace('-', ".")).collect();
    if rows.is_empty() {
        return Err(in_address(faults::NO_BOARD.with(&[])));
    }
    let board = parts::board(&rows, parts.size.unwrap_or_default(), &letters);
    board.and_then(|board| parts.position(board)).map_err(in_address)
}
