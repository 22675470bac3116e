//! Undoing what chat programs, mail, markup, tables and redirects do to a link.

use percent_encoding::percent_decode_str;

use super::url::sites_named;
use crate::notation::signs::is_invisible;

/// What stands where a table's cell, or a link inside another, ends.
pub(super) const CELL_END: char = '\t';

/// The line without percent-encoding, HTML entities, backslashes and invisible characters.
pub(super) fn undo(line: &str) -> String {
    // An escaped sign is data and a plain one is structure, so structure is marked first.
    // A link that has been through two programs is escaped twice.
    let mut text = mark_cells(&without_entities(&without_entities(line)));
    for _ in 0..2 {
        text = without_entities(&without_percents(&mark_redirects(&text)));
    }
    text.retain(|letter| letter != '\\' && !is_invisible(letter));
    text
}

fn without_percents(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn without_entities(text: &str) -> String {
    const ENTITIES: [(&str, &str); 5] =
        [("&amp;", "&"), ("&#38;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\"")];
    ENTITIES.iter().fold(text.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}

/// Ends a cell at each `,` and `;` that is no part of a link.
fn mark_cells(text: &str) -> String {
    let mark = |(at, letter): (usize, char)| match letter {
        ',' if !ends_a_size(&text[at..]) => CELL_END,
        // The page's address has `;_` between its drops.
        ';' if !text[at..].starts_with(";_") => CELL_END,
        _ => letter,
    };
    text.char_indices().map(mark).collect()
}

/// Whether `text` starts with the rest of a size such as `(6,12,1)`.
fn ends_a_size(text: &str) -> bool {
    let is_inside = |byte: &u8| byte.is_ascii_digit() || *byte == b',';
    let length = text.bytes().take(",12,1".len()).take_while(is_inside).count();
    text[length..].starts_with(')') || text[length..].starts_with("%29")
}

/// In `example.com/?to=LINK&h=1`, the link ends at the `&`: the keys after it are the redirect's.
fn mark_redirects(text: &str) -> String {
    let mut marked = String::with_capacity(text.len());
    let mut fields = text.split('&').peekable();
    while let Some(field) = fields.next() {
        marked.push_str(field);
        if fields.peek().is_some() {
            let last_word = field.rsplit([' ', '"', '\'', CELL_END]).next().unwrap_or_default();
            let value = last_word.rsplit_once('=').map_or("", |(_, value)| value);
            let is_inner = sites_named(&without_percents(&without_percents(value))) > 0;
            marked.push(if is_inner { CELL_END } else { '&' });
        }
    }
    marked
}
