//! Source text as words, literals, line ends and single marks, without its comments.

/// What starts a comment, and what ends it.
type Fence = (&'static str, &'static str);

const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];

pub fn of_python(text: &str) -> Vec<&str> {
    split(text, &[("#", "\n")])
}

/// For the other languages, which all write comments as C does.
pub fn of_braces(text: &str) -> Vec<&str> {
    split(text, &[("//", "\n"), ("/*", "*/")])
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// What is between the quotes, if the token is a literal.
pub fn unquoted(token: &str) -> Option<&str> {
    let quotes = ['"', '\'', '`'];
    token.starts_with(quotes).then(|| token.trim_matches(quotes))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

fn split<'a>(mut rest: &'a str, comments: &[Fence]) -> Vec<&'a str> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((_, end)) = comments.iter().find(|(start, _)| rest.starts_with(start)) {
            // A line's end is a token, and no part of the comment.
            let length = rest.find(end).map_or(rest.len(), |at| at + end.trim().len());
            rest = &rest[length..];
            continue;
        }
        let length = match QUOTES.into_iter().find(|quote| rest.starts_with(quote)) {
            Some(quote) => literal_length(rest, quote),
            // C++ has 1'000.
            None if first.is_ascii_digit() => {
                rest.find(|letter| !is_in_word(letter) && letter != '\'').unwrap_or(rest.len())
            }
            None if is_in_word(first) => {
                rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())
            }
            None => first.len_utf8(),
        };
        if first == '\n' || !first.is_whitespace() {
            tokens.push(&rest[..length]);
        }
        rest = &rest[length..];
    }
    tokens
}

/// A quote that is left open, such as a Rust lifetime's, costs only the rest of its line.
fn literal_length(text: &str, quote: &str) -> usize {
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '\n' if ["\"", "'"].contains(&quote) => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}
