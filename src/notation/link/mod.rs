//! Share links, and the page's own address.
//!
//! `escapes` undoes what other programs did to a line, `pasted` finds the links in it, `url` and
//! `field` have what the sites share, and each site has a file.

pub(super) mod address;
mod escapes;
mod field;
mod inosendo;
pub(super) mod ishikawa;
pub(super) mod nexus;
mod packed;
mod pasted;
mod pndsng;
pub(super) mod pon2;
pub(super) mod puyop;
mod url;

pub(crate) use packed::{PACKED_SITES, PackedSite};
use url::{Site, Url};

use super::{Note, ReadError, faults};
use crate::Position;

/// The bare addresses that are not refused. puyochain 0.1.0 writes the first two for an empty
/// board, and pon2 reads the others as one.
const EMPTY_BOARDS: [&str; 5] = [
    "https://www.puyop.com/s/",
    "https://ishikawapuyo.net/simu/pe.html?",
    "https://ishikawapuyo.net/simu/ps.html",
    "https://ishikawapuyo.net/simu/ps.html?",
    "https://ishikawapuyo.net/simu/pn.html",
];

/// What a link holds.
#[derive(Debug)]
pub(crate) struct Linked {
    /// As written, with any floating puyos in place.
    pub position: Position,
    /// Whether its puyos fall when it is opened, as on every site but our own page.
    pub falls: bool,
    /// What its reader should be told. The line is not yet filled in.
    pub note: Option<Note>,
}

/// What the link in a line holds; `None` if the line holds no link.
///
/// Prose may stand around a simulator's link. Prose around any other address is a title.
pub(crate) fn read(line: &str) -> Option<Result<Linked, ReadError>> {
    if !line.contains(['/', '%', '=', '<', '[']) {
        return None;
    }
    // In our own address an escaped space belongs to a value, where it is written `_`.
    let line = if line.contains(address::START) { &line.replace("%20", "_") } else { line };
    let text = escapes::undo(line);
    let text = pasted::before_comment(&text).trim();
    let falling = |position, note| Linked { position, falls: true, note };
    if EMPTY_BOARDS.contains(&text) {
        return Some(Ok(falling(Position::default(), Some(faults::EMPTY_LINK.on(0, &[])))));
    }
    if let Some(position) = nexus::read_tag(text) {
        return Some(position.map(|position| falling(position, None)));
    }
    Some(pasted::find(text)?.and_then(|url| {
        let position = decode(&url)?;
        Ok(match url.site {
            Site::OwnPage => Linked { position, falls: false, note: address::scoring(&url) },
            _ => falling(position, None),
        })
    }))
}

fn decode(url: &Url) -> Result<Position, ReadError> {
    match url.site {
        Site::Puyop => puyop::read(url),
        Site::Ishikawa => ishikawa::read(url),
        Site::Nexus => nexus::read(url),
        Site::Pon2 => pon2::read(url),
        Site::Pndsng => pndsng::read(url),
        Site::Inosendo => inosendo::read(url),
        Site::OwnPage => address::read(url),
    }
}
