//! A position in the page's address: its text, respelt with characters that survive chat programs.
//!
//! Addresses are kept by those who were sent them, so whatever is read here must stay readable.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use puyochain::Position;

pub const START: &str = "board=";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'/');

/// What follows the `#`.
pub fn write(position: &Position) -> String {
    let escape = |value: String| utf8_percent_encode(&value, ESCAPED).to_string();
    let mut rows = position.board().rows();
    let empty_rows = rows.iter().take_while(|row| row.bytes().all(|letter| letter == b'.')).count();
    rows.drain(..empty_rows.min(rows.len() - 1));
    let mut address = format!("{START}{}", escape(rows.join("/").replace('.', "-")));
    for (key, value) in position.to_string().lines().filter_map(|line| line.split_once(": ")) {
        address += &format!("&{key}={}", escape(value.replace(' ', "_")));
    }
    address
}

/// The text that `address` stands for. `None` if it is something else, such as another site's link.
pub fn to_text(address: &str) -> Option<String> {
    let address = percent_decode_str(address).decode_utf8_lossy();
    let mut parts = address.strip_prefix(START)?.split('&');
    let rows = parts.next()?.replace('-', ".").replace('/', "\n");
    let keys = parts.map(|part| part.replacen('=', ": ", 1).replace('_', " "));
    let (size, others): (Vec<_>, Vec<_>) = keys.partition(|line| line.starts_with("size:"));
    Some([size, vec![rows], others].concat().join("\n"))
}
