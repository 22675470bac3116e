//! Telling what one line of text is.

use super::doubt::{self, Doubt};
use super::marks::{Mark, Source, marks};
use super::rows::{self, Row};
use super::table::with_blank_fields;
use crate::notation::keys::{self, Key, KeyLine};
use crate::notation::link::{self, Linked};
use crate::notation::signs::{is_separator, is_space};
use crate::notation::{ReadError, faults, json};

pub(super) enum Line {
    Comment,
    /// Nothing, a code fence, or a part of a drawn frame.
    Blank,
    /// A table's row with nothing in it: an empty row of a board, or the gap between two.
    BlankFields,
    /// Whole rows, and the letters of any code before them, such as `board` in `board = ["`.
    Rows(Vec<Row>, String),
    Key(KeyLine),
    Link(Result<Linked, ReadError>),
    /// An address that holds no board. Beside rows it is a title, and among links this error.
    Address(ReadError),
    /// A JSON position opens here.
    Json,
    Doubtful(Doubt),
    /// Words that cannot be part of a position.
    Prose,
}

pub(super) fn classify(source: &Source<'_>) -> Line {
    let (marks, comment) = marks(source);
    let text = &source.text[..comment.unwrap_or(source.text.len())];
    let marks = match with_blank_fields(text, &marks, source.columns) {
        Some(_) if marks.is_empty() => return Line::BlankFields,
        filled => filled.unwrap_or(marks),
    };
    let (label, bare) = rows::undress(source, &marks);
    let is_frame = rows::is_frame(source, &marks);
    let rows =
        rows::rows(source, bare).filter(|_| !is_frame && !doubt::is_queue(bare, source.columns));

    if rows.is_none() && json::opens(opening(source.text)) {
        Line::Json
    } else if let Some(key) = key_line(source, text, &marks) {
        key.map_or_else(|error| Line::Doubtful(Doubt { error, rows: 0 }), Line::Key)
    } else if let Some(rows) = rows {
        let label = label.iter().map(|mark| mark.sign).filter(|sign| sign.is_alphabetic());
        Line::Rows(rows, label.collect())
    } else if let Some(line) = link_line(source, &marks) {
        line
    } else if let Some(start) = comment.filter(|_| marks.is_empty()) {
        numbered_row(source, start).map_or(Line::Comment, Line::Doubtful)
    } else if is_frame && !marks.is_empty() && opening(text).starts_with(['|', '├']) {
        // A rule within a table does not end its board.
        Line::Comment
    } else if is_frame || is_fence(opening(source.text)) {
        Line::Blank
    } else {
        doubt::doubt(source, &marks, bare).map_or(Line::Prose, Line::Doubtful)
    }
}

/// The line without its indentation, or the `>` of a quotation.
pub(super) fn opening(text: &str) -> &str {
    text.trim_start_matches(|sign| sign == '>' || is_space(sign))
}

fn is_fence(text: &str) -> bool {
    let language = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    language.is_some_and(|name| !name.contains('.') && !name.contains(char::is_uppercase))
}

/// `text` is the line without its comment.
fn key_line(source: &Source<'_>, text: &str, marks: &[Mark]) -> Option<Result<KeyLine, ReadError>> {
    let (name, value) = text[marks.first()?.offset..].split_once([':', '：', '='])?;
    let (key, value) = (Key::named(name)?, value.trim_start());
    let location = source.at(text.len() - value.len());
    Some(match keys::read(key, value, source.letters) {
        Ok(parts) => Ok(KeyLine { key, location, written: value.to_owned(), parts }),
        Err(error) => Err(error.at(location)),
    })
}

fn link_line(source: &Source<'_>, marks: &[Mark]) -> Option<Line> {
    let text = source.text;
    let linked = link::read(text)?;
    let address = text.find(['/', '%', '=']).unwrap_or(0);
    let address = text[..address].rfind(char::is_whitespace).unwrap_or(0);
    let before = &marks[..marks.partition_point(|mark| mark.offset < address)];
    if let Some(doubt) = doubt::as_row_among_text(source, before) {
        return Some(Line::Doubtful(doubt));
    }
    let start = text.len() - text.trim_start_matches(is_separator).len();
    let boardless = [faults::LINK_UNKNOWN_SITE.code, faults::LINK_NO_BOARD.code];
    Some(match linked.map_err(|error| error.at(source.at(start))) {
        Err(error) if boardless.contains(&error.code()) => Line::Address(error),
        linked => Line::Link(linked),
    })
}

/// `#2 RRGG..` numbers a row sooner than it comments one out.
fn numbered_row(source: &Source<'_>, comment: usize) -> Option<Doubt> {
    let number = source.text[comment..]
        .strip_prefix('#')
        .filter(|rest| rest.starts_with(char::is_numeric))?;
    let spaced = format!("{} {number}", &source.text[..comment]);
    doubt::as_row_among_text(source, &marks(&Source { text: &spaced, ..*source }).0)
}
