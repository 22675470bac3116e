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
    /// A word that may be the rest of the address before it, cut off by a space.
    pub continuation: Option<String>,
}

pub(super) fn scan(line: &str) -> Pasted {
    let mut pasted = Pasted::default();
    if !line.contains(['/', '%']) {
        return pasted;
    }
    let mut may_continue = false;
    for word in unescape(line).split_whitespace() {
        if may_continue && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-&=".contains(letter)) {
            pasted.continuation.get_or_insert_with(|| word.to_owned());
        }
        let urls_before = pasted.urls.len();
        for piece in word.split(is_fence).flat_map(|piece| piece.split("](")) {
            match Url::parse(piece) {
                Some(url) => pasted.urls.push(url),
                None if piece.contains('#') => return pasted,
                None => pasted.has_prose |= piece.contains(char::is_alphabetic),
            }
        }
        may_continue = pasted.urls.len() > urls_before && !word.ends_with(|last| is_fence(last) || is_closer(last));
    }
    pasted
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

/// Characters that may stand in a link, but never at its end. A `.`, `-` or `_` there is data.
fn is_closer(letter: char) -> bool {
    ")],;!".contains(letter)
}

impl Url {
    fn parse(piece: &str) -> Option<Url> {
        let piece = piece.split('#').next()?.trim_end_matches(is_closer);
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
        self.query.split('&').next().unwrap_or_default()
    }
}
