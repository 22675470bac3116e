//! The page's address: a position's text, respelt with characters that survive chat programs.
//!
//! Addresses are kept by those who were sent them, so whatever is read here must stay readable.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::field;
use super::url::Url;
use crate::notation::json::is_slip;
use crate::notation::keys::{self, Key, KeyLine, Value};
use crate::notation::{Letters, Location, Note, ReadError, faults};
use crate::{Board, Cell, Position, Scoring, Size};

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
    let mut lines: Vec<KeyLine> = Vec::new();
    for (name, value) in fields {
        let left_over = || faults::LINK_LEFT_OVER.with(&[&name]);
        let value = value.ok_or_else(left_over)?.replace('_', " ");
        // The page's own settings and tracking keys pass. A slip for one of ours does not.
        match Key::named(name) {
            Some(key) if lines.iter().all(|line| line.key != key) => {
                let line = KeyLine::parse(key, &value, Location::line(1), &Letters::default());
                lines.push(line.map_err(in_address)?);
            }
            Some(_) => return Err(left_over()),
            None if Key::ALL.iter().any(|key| is_slip(name, key.name())) => return Err(left_over()),
            None => {}
        }
    }
    let size = lines.iter().find_map(|line| match line.value {
        Value::Size(size) => Some(size),
        _ => None,
    });
    let board = board(rows, size.unwrap_or_default());
    board.and_then(|board| keys::position(board, &lines)).map_err(in_address)
}

fn board(rows: &str, size: Size) -> Result<Board, ReadError> {
    if let Some(row) = rows.split('/').find(|row| !row.len().is_multiple_of(size.columns())) {
        return Err(faults::ROW_LENGTH.with(&[&row.len(), &size.columns()]));
    }
    let cells: Vec<Cell> = rows.replace('-', ".").chars().filter_map(Cell::from_letter).collect();
    if cells.is_empty() {
        return Err(faults::NO_BOARD.with(&[]));
    }
    field::board(size, &cells)
}
