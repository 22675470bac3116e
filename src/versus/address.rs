//! A record as the page's address, which holds what its JSON does.
//!
//! `match=RGBB&name1=You&moves1=3U_4R12&drops1=135_-&name2=bot&moves2=1U&drops2=&end=57` has the
//! pairs, then each player's name, moves with their waits, and remainders, and last the frame.
//! Addresses are kept by those who were sent them, so whatever is read here must stay readable.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::record::{Entry, Record};
use super::saved::{Read, RecordError};
use crate::Pair;

const START: &str = "match=";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b':');
/// Stands for a drop of whole rows.
const NO_REMAINDER: &str = "-";

impl Record {
    /// What follows the `#` in the address at which the browser page opens this match.
    pub fn address(&self) -> String {
        let mut address = START.to_owned();
        address.extend(self.pairs.iter().map(Pair::to_string));
        for (number, entry) in (1..).zip(&self.players) {
            let moves = entry.moves.iter().enumerate().map(|(index, placement)| {
                let wait = entry.waits.get(index).filter(|&&wait| wait > 0);
                format!("{placement}{}", wait.map(u32::to_string).unwrap_or_default())
            });
            let drops = entry.remainders.iter().map(|columns| match columns.is_empty() {
                true => NO_REMAINDER.to_owned(),
                false => columns.iter().map(u8::to_string).collect(),
            });
            let fields = [
                ("name", entry.name.clone()),
                ("moves", moves.collect::<Vec<_>>().join("_")),
                ("drops", drops.collect::<Vec<_>>().join("_")),
            ];
            let forfeit = entry.forfeit.clone().map(|reason| ("forfeit", reason));
            for (key, value) in fields.into_iter().chain(forfeit) {
                address += &format!("&{key}{number}={}", utf8_percent_encode(&value, ESCAPED));
            }
        }
        format!("{address}&end={}", self.frame())
    }

    /// Reads a match's JSON or its [address](Record::address), with or without the page's location.
    /// It is `None` if the text is not meant as either.
    ///
    /// ```
    /// use puyochain::versus::{Match, Record};
    ///
    /// let mut record = Record::new(Match::dealt(1), ["a", "b"]);
    /// record.play("4R".parse()?)?;
    /// let read = Record::find_in(&format!("index.html#{}", record.address())).unwrap()?;
    /// assert_eq!(read.address(), record.address());
    /// assert!(Record::find_in("RRRR..").is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_in(text: &str) -> Option<Result<Record, RecordError>> {
        let text = text.trim();
        if text.starts_with('{') {
            return text.contains("\"players\"").then(|| text.parse());
        }
        let (before, address) = text.split_once(START)?;
        (before.is_empty() || before.ends_with('#')).then(|| read(address))
    }
}

fn read(address: &str) -> Result<Record, RecordError> {
    // Mail wraps a long line.
    let address: String = address.split_whitespace().collect();
    let field = |key: &str| {
        let value = address.split('&').find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
        value.map(|value| percent_decode_str(value).decode_utf8_lossy().into_owned())
    };
    let cut_short = || RecordError::Form("the end of its address is missing".into());
    let end = field("end").ok_or_else(cut_short)?;

    let letters: Vec<char> = address.chars().take_while(|&letter| letter != '&').collect();
    let pairs = letters.chunks(2).map(|pair| String::from_iter(pair).parse::<Pair>());
    let pairs = pairs.collect::<Result<_, _>>().map_err(form)?;
    let entry = |number: u8| entry(|key| field(&format!("{key}{number}")));
    let record = Read { pairs, players: [entry(1)?, entry(2)?] }.replay()?;

    // Prose may follow, and a full stop often does.
    let frame: String = end.chars().take_while(char::is_ascii_digit).collect();
    match frame == record.frame().to_string() {
        true => Ok(record),
        false => Err(form("its address has been cut short or changed")),
    }
}

fn entry(field: impl Fn(&str) -> Option<String>) -> Result<Entry<String, i64>, RecordError> {
    let (mut moves, mut waits) = (Vec::new(), Vec::new());
    for word in field("moves").unwrap_or_default().split_terminator('_') {
        let (placement, wait) = word.split_at_checked(2).unwrap_or((word, ""));
        let wait = if wait.is_empty() { Ok(0) } else { wait.parse() };
        waits.push(wait.map_err(|_| form(format_args!("{word:?} is not a move and its wait")))?);
        moves.push(placement.to_owned());
    }
    // What is no digit is refused with the other columns that are out of range.
    let column = |sign: char| sign.to_digit(10).map_or(0, i64::from);
    let columns = |drop: &str| drop.replace(NO_REMAINDER, "").chars().map(column).collect();
    let remainders =
        field("drops").unwrap_or_default().split_terminator('_').map(columns).collect();
    let name = field("name").unwrap_or_default();
    Ok(Entry { name, moves, remainders, waits, forfeit: field("forfeit") })
}

fn form(fault: impl ToString) -> RecordError {
    RecordError::Form(fault.to_string())
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Continue;

    use serde_json::json;

    use super::*;
    use crate::bot;
    use crate::versus::{Match, Seat};

    fn played(seed: u64) -> Record {
        let names = ["bot:level=2,aggression=10", "bot:level=3"];
        let [mut first, mut second] = names.map(|name| bot::player(name).unwrap());
        let mut record = Record::new(Match::dealt(seed), [names[0], "한 & 二 %"]);
        record.play_out([&mut *first, &mut *second], || Continue(()));
        record
    }

    #[test]
    fn an_address_holds_all_of_a_match() {
        let mut given_up = Record::new(Match::dealt(0), ["", ""]);
        given_up.forfeit("it was \"too slow\"".into());
        for record in [played(1), played(2), given_up] {
            let address = record.address();
            let wrapped = format!("{}\n{}", &address[..70], &address[70..]);
            for text in [address.clone(), wrapped, format!("See a.html#{address}. Good game!")] {
                assert_eq!(json!(Record::find_in(&text).unwrap().unwrap()), json!(record));
            }
        }
    }

    #[test]
    fn an_address_that_is_cut_short_is_refused() {
        let address = played(1).address();
        for length in START.len()..address.len() {
            assert!(Record::find_in(&address[..length]).unwrap().is_err(), "{length}");
        }
    }

    #[test]
    fn a_published_address_opens() {
        let address = "match=RRRRGB&name1=You&moves1=1U_1U5_2R&drops1=&name2=bot:level%3D1\
                       &moves2=3U150_4L&drops2=&end=242";
        let record = Record::find_in(address).unwrap().unwrap();
        assert_eq!(record.name(Seat::Second), "bot:level=1");
        assert_eq!(record.address(), address);
    }
}
