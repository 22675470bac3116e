//! Share links: `pasted` finds one in a line, `field` has what the sites share, and each site has a file.

mod field;
mod inosendo;
pub(super) mod ishikawa;
pub(super) mod nexus;
mod pasted;
mod pndsng;
pub(super) mod puyop;

use crate::{Position, PositionError};
use pasted::Url;

const SITES: &str = "puyop.com, ishikawapuyo.net, ips.karou.jp, puyonexus.com, pndsng.com and inosendo.com";

const SHORTENERS: &[&str] = &[
    "bit.ly",
    "buff.ly",
    "cutt.ly",
    "goo.gl",
    "han.gl",
    "is.gd",
    "me2.do",
    "naver.me",
    "ow.ly",
    "rb.gy",
    "shorturl.at",
    "t.co",
    "t.ly",
    "tiny.cc",
    "tinyurl.com",
    "url.kr",
    "urx.nu",
    "ux.nu",
    "v.gd",
    "x.gd",
];

/// Why a link gives no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("{0} is an unknown site: links from {SITES} can be read; for any other, write the board as text")]
    UnknownSite(String),
    #[error(
        "{0} is a shortened link, and following it needs the network: \
         open it in a browser and paste the full address that it leads to"
    )]
    Shortened(String),
    #[error(
        "this link names a row in the Puyo Nexus database, and fetching it needs the network: \
         open it in a browser and write the board as text, or use a link with `chain=` in it"
    )]
    DatabaseRow,
    #[error("this page holds no board: the site's boards are at {0}")]
    NoBoard(&'static str),
    #[error("this line holds several links: put each on a line of its own")]
    Several,
    #[error("{0:?} follows the link and may be a part of it: join the two, or put # before a comment")]
    Split(String),
    #[error("{0:?} cannot stand in this link's board; check that the link was copied exactly")]
    Cell(char),
    #[error("this link has more cells than its board, which holds {0}")]
    TooManyCells(usize),
    #[error("this link has {0} of its board's 78 cells; check that all of it was copied")]
    TooFewCells(usize),
    #[error("step {0} of this link, {1:?}, is not a pair or a nuisance drop; check that all of the link was copied")]
    Step(usize, String),
    #[error("{0:?} in this link is not a goal; check that all of the link was copied")]
    Goal(String),
    #[error("{0:?} is left over at the end of this link")]
    LeftOver(String),
    #[error(transparent)]
    Position(#[from] PositionError),
}

type Decoder = fn(&Url) -> Result<Position, LinkError>;

fn decoder(host: &str) -> Option<Decoder> {
    Some(match host {
        "puyop.com" => puyop::read,
        "ishikawapuyo.net" | "ips.karou.jp" => ishikawa::read,
        "puyonexus.com" | "puyonexus.net" => nexus::read,
        "pndsng.com" => pndsng::read,
        "inosendo.com" => inosendo::read,
        _ => return None,
    })
}

/// The position in a line that holds a link, as written; `None` if the line holds no link.
///
/// Prose may stand around a simulator's link. Prose around any other address is a title.
pub(crate) fn read(line: &str) -> Option<Result<Position, LinkError>> {
    let pasted = pasted::scan(line);
    let mut known = pasted.urls.iter().filter_map(|url| Some((url, decoder(&url.host)?)));
    if let Some((url, decode)) = known.next() {
        return Some(match pasted.continuation {
            _ if known.any(|(other, _)| other != url) => Err(LinkError::Several),
            Some(word) => Err(LinkError::Split(word)),
            None => decode(url),
        });
    }
    let url = pasted.urls.into_iter().next().filter(|_| !pasted.has_prose)?;
    if SHORTENERS.contains(&url.host.as_str()) {
        Some(Err(LinkError::Shortened(url.host)))
    } else {
        url.is_surely_a_link.then_some(Err(LinkError::UnknownSite(url.host)))
    }
}
