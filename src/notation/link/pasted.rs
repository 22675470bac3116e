//! Finding addresses in a line, through whatever chat programs, mail and markup did to them.

use percent_encoding::percent_decode_str;

/// An address, decoded and without its scheme, `www.` or fragment.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Url {
    /// In lower case.
    pub host: String,
    /// From its first `/`.
    pub path: String,
    /// After the first `?`.
    pub query: String,
    /// Whether it could not as well be a file in a folder with a dot in its name.
    pub is_surely_a_link: bool,
}

/// What a line holds, up to any comment.
#[derive(Debug, Default)]
pub(super) struct Pasted {
    pub urls: Vec<Url>,
    pub has_prose: bool,
    /// A word that may be the rest of the address before it, cut off by a space or a stray sign.
    pub continuation: Option<String>,
}

pub(super) fn scan(line: &str) -> Pasted {
    let mut pasted = Pasted::default();
    if !line.contains(['/', '%']) {
        return pasted;
    }
    let text = unescape(line);
    // `]` is one of puyop's digits, so it is punctuation only after a `[`.
    let is_bracketed = text.split('/').next().is_some_and(|start| start.contains('['));
    let is_closer = |letter: char| "),;!".contains(letter) || is_bracketed && letter == ']';
    let mut may_continue = false;
    for word in text.split_whitespace() {
        for (nth, piece) in word.split(is_fence).flat_map(|piece| piece.split("](")).enumerate() {
            if may_continue && could_be_data(piece) {
                pasted.continuation.get_or_insert_with(|| piece.to_owned());
            }
            let url = Url::parse(piece.split('#').next().unwrap_or_default().trim_end_matches(is_closer));
            if url.is_none() && piece.contains('#') {
                return pasted;
            }
            may_continue = url.is_some() && nth == 0 && !piece.ends_with(is_closer) && !piece.contains('#');
            pasted.has_prose |= url.is_none() && piece.contains(char::is_alphabetic);
            pasted.urls.extend(url);
        }
    }
    pasted
}

fn could_be_data(word: &str) -> bool {
    word.contains(char::is_alphanumeric)
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-&=".contains(letter))
}

/// Undoes percent-encoding, HTML entities and backslashes, and drops invisible characters.
fn unescape(line: &str) -> String {
    const ENTITIES: [(&str, &str); 5] =
        [("&amp;", "&"), ("&#38;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\"")];
    // A link that has been through two programs is escaped twice.
    let mut text = line.to_owned();
    for _ in 0..2 {
        text = percent_decode_str(&text).decode_utf8_lossy().into_owned();
        text = ENTITIES.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain));
    }
    text.retain(|letter| {
        !matches!(letter, '\\' | '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    });
    text
}

/// Characters that wrap a link and never stand in one.
fn is_fence(letter: char) -> bool {
    "<>\"'`|*‘’“”「」『』（）【】、。".contains(letter)
}

impl Url {
    fn parse(piece: &str) -> Option<Url> {
        let is_host_letter = |letter: char| letter.is_ascii_alphanumeric() || ".-".contains(letter);
        let after_scheme = piece.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '?']));
        let address = after_scheme.map_or(piece.trim_start_matches(['(', '[']), |(_, address)| address);
        let address = address.strip_prefix("//").unwrap_or(address);
        let (location, query) = address.split_once('?').unwrap_or((address, ""));
        let (host, path) = location.split_at(location.find('/').unwrap_or(location.len()));
        let host = host.to_ascii_lowercase();
        let is_address = match after_scheme {
            Some(_) => !host.is_empty(),
            None => !path.is_empty() && host.contains('.') && host.chars().all(is_host_letter),
        };
        let has_web_name = host.starts_with("www.")
            || [".com", ".net", ".org", ".jp", ".kr", ".io", ".gg", ".app"].iter().any(|end| host.ends_with(end));
        is_address.then(|| Url {
            host: host.strip_prefix("www.").unwrap_or(&host).to_owned(),
            path: path.to_owned(),
            query: query.to_owned(),
            is_surely_a_link: after_scheme.is_some() || has_web_name,
        })
    }

    /// The query of a site that has no keys, without the `&utm_source=...` that sharing adds.
    pub(super) fn bare_query(&self) -> &str {
        self.query.split_once('&').filter(|(_, added)| added.contains('=')).map_or(&self.query, |(own, _)| own)
    }
}
