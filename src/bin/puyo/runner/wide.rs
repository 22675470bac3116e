//! Text as Windows' own calls take it.

use std::ffi::{OsStr, OsString};
use std::iter::repeat_n;
use std::os::windows::ffi::OsStrExt;

use super::launch::Launch;

/// With a zero at its end.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// The words, quoted so that a C runtime splits them as they were.
pub fn command_line(words: &[OsString]) -> Vec<u16> {
    const QUOTE: u16 = b'"' as u16;
    const BACKSLASH: u16 = b'\\' as u16;
    let quoted = |word: &OsString| {
        if !word.is_empty() && !word.to_string_lossy().contains([' ', '\t', '"']) {
            return word.encode_wide().collect();
        }
        let (mut quoted, mut backslashes) = (vec![QUOTE], 0);
        for unit in word.encode_wide() {
            // Backslashes are doubled only before a quote.
            if unit == QUOTE {
                quoted.extend(repeat_n(BACKSLASH, backslashes + 1));
            }
            backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
            quoted.push(unit);
        }
        quoted.extend(repeat_n(BACKSLASH, backslashes).chain([QUOTE]));
        quoted
    };
    let mut line = words.iter().map(quoted).collect::<Vec<_>>().join(&u16::from(b' '));
    line.push(0);
    line
}

/// The variables, in order of name whatever their case, and a last zero.
pub fn environment(launch: &Launch) -> Vec<u16> {
    let mut variables: Vec<_> = launch.variables.iter().collect();
    variables.sort_by_key(|(name, _)| name.to_ascii_uppercase());
    let entry = |(name, value): (&OsString, &OsString)| {
        wide([name.as_os_str(), value.as_os_str()].join(OsStr::new("=")))
    };
    variables.into_iter().flat_map(entry).chain([0]).collect()
}

#[test]
fn words_are_quoted_only_where_they_must_be() {
    let words = [r"C:\a b\", r"c\d", "", r#"e\"f"#].map(OsString::from);
    assert_eq!(command_line(&words), wide(r#""C:\a b\\" c\d "" "e\\\"f""#));
}
