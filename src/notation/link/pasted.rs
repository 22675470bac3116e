//! Finding the link in a line, among words, markup and the cells of a table.

use super::escapes::CELL_END;
use super::url::{HOSTS, Site, Url, sites_named};
use super::{address, pon2};
use crate::notation::{ReadError, faults};

const SHORTENERS: &str = "bit.ly buff.ly cutt.ly goo.gl han.gl is.gd me2.do naver.me ow.ly rb.gy \
    shorturl.at t.co t.ly tiny.cc tinyurl.com url.kr urx.nu ux.nu v.gd x.gd";

/// `# words` is a comment, and so is a line that starts with `#`, but for `#2` and `#board=`.
pub(super) fn before_comment(text: &str) -> &str {
    let is_comment =
        |rest: &str| !rest.starts_with(char::is_numeric) && !rest.starts_with(address::START);
    if text.trim_start().strip_prefix('#').is_some_and(is_comment) {
        return "";
    }
    text.split_once("# ").map_or(text, |(before, _)| before)
}

/// The one link in `text`; `None` if it holds nothing that was meant as one.
pub(super) fn find(text: &str) -> Option<Result<Url<'_>, ReadError>> {
    // `]` is one of puyop's digits, so it is punctuation only after a `[`.
    let is_bracketed = text.split('/').next().is_some_and(|start| start.contains('['));
    let mut found: Option<Url> = None;
    let mut may_continue = false;
    for piece in pieces(text) {
        if found.is_some() && piece.text.starts_with('#') {
            break;
        } else if may_continue && !piece.starts_cell && could_be_data(piece.text) {
            return Some(Err(faults::LINK_SPLIT.with(&[&piece.text])));
        }
        may_continue = false;
        let Some((url, is_closed)) = url_within(piece.text, is_bracketed) else { continue };
        let are_joined = sites_named(piece.text) + address::count(piece.text) > 1;
        if are_joined || found.as_ref().is_some_and(|first| *first != url) {
            return Some(Err(faults::LINK_SEVERAL.with(&[])));
        }
        may_continue = piece.starts_word && !is_closed;
        found = Some(url);
    }
    found.map(Ok).or_else(|| refuse_stranger(text).or_else(|| refuse_shortened_cell(text)).map(Err))
}

/// A stretch of a line with no space and no fence in it.
struct Piece<'a> {
    text: &'a str,
    starts_cell: bool,
    starts_word: bool,
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for cell in text.split(CELL_END) {
        let cell_start = pieces.len();
        for word in cell.split_whitespace() {
            let texts = word.split(is_fence).flat_map(|text| text.split("]("));
            for (nth, text) in texts.flat_map(|text| text.split("[/url]")).enumerate() {
                let starts_cell = pieces.len() == cell_start;
                pieces.push(Piece { text, starts_cell, starts_word: nth == 0 });
            }
        }
    }
    pieces
}

/// Characters that wrap a link and never stand in one.
fn is_fence(letter: char) -> bool {
    "<>\"'`|*‘’“”「」『』（）【】、。".contains(letter)
}

/// Whether a word may be the rest of the link before it, cut off by a space or a stray sign.
fn could_be_data(word: &str) -> bool {
    word.contains(char::is_alphanumeric)
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-&=".contains(letter))
}

/// The error for a line that holds another site's address and no words.
fn refuse_stranger(text: &str) -> Option<ReadError> {
    let pieces = pieces(text).into_iter().map(|piece| piece.text);
    let pieces = pieces.take_while(|piece| !piece.starts_with('#'));
    let worded = pieces.filter(|piece| piece.contains(char::is_alphabetic));
    let hosts = worded.map(host_of).collect::<Option<Vec<_>>>()?;
    let (host, is_surely_a_link) = hosts.into_iter().next()?;
    if SHORTENERS.split_whitespace().any(|shortener| shortener == host) {
        return Some(faults::LINK_SHORTENED.with(&[&host]));
    }
    is_surely_a_link.then(|| faults::LINK_UNKNOWN_SITE.with(&[&host]))
}

/// In a table, a shortened link stands for that row's board, so the row must not pass for a title.
fn refuse_shortened_cell(text: &str) -> Option<ReadError> {
    let mut errors = text.split(CELL_END).filter_map(refuse_stranger);
    errors.find(|error| error.code() == faults::LINK_SHORTENED.code)
}

/// An address's host, and whether it could not as well be a folder with a dot in its name.
fn host_of(piece: &str) -> Option<(String, bool)> {
    const ENDINGS: [&str; 8] = [".com", ".net", ".org", ".jp", ".kr", ".io", ".gg", ".app"];
    let piece = piece.trim_matches(['(', '[', ']', ')']).to_ascii_lowercase();
    let (host, is_surely_a_link) = match piece.split_once("://") {
        Some((scheme, rest)) if !scheme.contains(['/', '?']) => {
            (rest.split(['/', '?', '#']).next()?, true)
        }
        _ => {
            let (host, _) = piece.strip_prefix("//").unwrap_or(&piece).split_once('/')?;
            if !host.contains('.') || !host.chars().all(is_host_letter) {
                return None;
            }
            (host, host.starts_with("www.") || ENDINGS.iter().any(|end| host.ends_with(end)))
        }
    };
    let host = host.strip_prefix("www.").unwrap_or(host);
    (!host.is_empty()).then(|| (host.to_owned(), is_surely_a_link))
}

fn is_host_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || ".-".contains(letter)
}

/// The first known host in `piece`, and what follows it. A label or a redirect may stand before it.
fn after_host(piece: &str) -> Option<(Site, &str)> {
    let lower = piece.to_ascii_lowercase();
    let is_whole_host = |start: usize, end: usize| {
        let (before, after) = (&lower[..start], &lower[end..]);
        let before = before.strip_suffix("www.").unwrap_or(before);
        if before.ends_with("//") {
            return after.is_empty() || after.starts_with(['/', '?', '#']);
        }
        after.starts_with('/') && !before.ends_with(is_host_letter) && !before.ends_with('/')
    };
    let matches = HOSTS.iter().flat_map(|&(host, site)| {
        lower.match_indices(host).map(move |(start, _)| (start, start + host.len(), site))
    });
    let hosts = matches.filter(|&(start, end, _)| is_whole_host(start, end));
    let (_, end, site) = hosts.min_by_key(|&(start, ..)| start)?;
    Some((site, &piece[end..]))
}

/// `link` without the punctuation after it. A `)` that closes the link's own `(` stays.
fn without_closers(link: &str, is_bracketed: bool) -> &str {
    let is_closer = |letter: char| "),;!".contains(letter) || is_bracketed && letter == ']';
    let own_closer = link.find('(').and_then(|_| link.find(')'));
    let kept = own_closer.map_or(0, |at| at + 1);
    &link[..kept + link[kept..].trim_end_matches(is_closer).len()]
}

/// The link in `piece`, and whether punctuation or a fragment shows where it ends.
fn url_within(piece: &str, is_bracketed: bool) -> Option<(Url<'_>, bool)> {
    let (site, rest) = address::within(piece)
        .map(|fragment| (Site::OwnPage, fragment))
        .or_else(|| after_host(piece))
        .or_else(|| pon2::is_bare_query(piece).then_some((Site::Pon2, piece)))?;
    let link = without_closers(rest.split('#').next()?, is_bracketed);
    let (path, query) = match link.split_once('?') {
        _ if site == Site::OwnPage => ("", link),
        Some(parts) => parts,
        None if rest == piece => ("", link),
        None => (link, ""),
    };
    Some((Url { site, path, query }, link.len() < rest.len()))
}
