//! The kinds of character that are no cells.

/// The ASCII form of a full-width character.
pub(super) fn narrow(sign: char) -> char {
    match sign {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(sign) - 0xfee0) as u8),
        _ => sign,
    }
}

/// Zero-width spaces, direction and byte order marks, emoji selectors, and DOS's end of file.
pub(super) fn is_invisible(sign: char) -> bool {
    matches!(sign, '\x1a' | '\u{ad}' | '\u{180e}' | '\u{2060}' | '\u{feff}')
        || matches!(sign, '\u{200b}'..='\u{200f}' | '\u{fe0e}'..='\u{fe0f}')
}

pub(super) fn is_quote(sign: char) -> bool {
    matches!(narrow(sign), '\'' | '"' | '`' | '‘' | '’' | '“' | '”')
}

pub(super) fn is_bracket(sign: char) -> bool {
    "[]{}()".contains(narrow(sign))
}

pub(super) fn is_bar(sign: char) -> bool {
    matches!(narrow(sign), '|' | '│' | '┃' | '║')
}

pub(super) fn is_space(sign: char) -> bool {
    sign.is_whitespace() || is_invisible(sign) || sign == '\u{3164}'
}

pub(super) fn is_separator(sign: char) -> bool {
    let is_fence = is_quote(sign) || is_bracket(sign) || is_bar(sign);
    is_space(sign) || is_fence || ",;>+\\、".contains(narrow(sign))
}
