//! Telling what one line of text is.

use std::collections::BTreeSet;

use super::keys::Key;
use crate::notation::{Location, ReadError, ReadErrorKind, link};
use crate::{Cell, Position};

pub(super) enum Line {
    /// Nothing, or a code fence.
    Blank,
    Comment,
    /// One or more whole rows.
    Rows(Vec<Cell>),
    /// Meant as so many rows, but not right.
    Broken(ReadError, usize),
    /// Prose. If it is shaped like a row, this is what would be wrong with it as one.
    Title(Option<ReadError>),
    /// `pairs:` or the like, with the offset of its value.
    Key(Key, usize),
    Link(Result<Position, ReadError>),
    /// The first line of a JSON object.
    Json,
}

/// One written cell, or a character in a cell's place.
struct Mark {
    /// Into the line, in bytes.
    offset: usize,
    letter: char,
    /// A separator stands before it.
    starts_run: bool,
}

pub(super) fn classify(text: &str, number: u64, columns: usize) -> Line {
    let content = text.trim_start_matches(is_separator);
    if content.is_empty() {
        return Line::Blank;
    } else if content.starts_with(['#', '＃']) {
        return Line::Comment;
    }
    let marks = marks(text);
    let cells: Option<Vec<Cell>> = marks.iter().map(|mark| Cell::from_letter(mark.letter)).collect();
    let misfit = misfit(&marks, columns);
    if let (Some(cells), None) = (cells, &misfit) {
        return Line::Rows(cells);
    }

    let opening = text.trim_start_matches(|letter| letter == '>' || is_space(letter));
    let at = |offset: usize| Location::within(number, text, offset);
    if opening.strip_prefix('{').is_some_and(|rest| rest.trim().is_empty() || rest.contains(':')) {
        return Line::Json;
    } else if let Some((key, value)) = Key::split(content) {
        return Line::Key(key, text.len() - value.len());
    } else if let Some(decoded) = link::read(text) {
        let error = |cause| ReadError::new(ReadErrorKind::Link, cause).at(at(text.len() - content.len()));
        return Line::Link(decoded.map_err(error));
    } else if content.starts_with("~~~") || opening.starts_with("```") && !content.contains('.') {
        return Line::Blank;
    }

    let stranger = marks.iter().find(|mark| Cell::from_letter(mark.letter).is_none());
    let error = match (stranger, misfit) {
        (Some(mark), _) => {
            let message = format!("{:?} is not a cell: use . for empty and R G B P Y for colours", mark.letter);
            ReadError::new(ReadErrorKind::UnknownCell, message).at(at(mark.offset))
        }
        (None, misfit) => {
            let (offset, length) = misfit.unwrap_or_default();
            let message = format!("this row has {length} cell{}, not {columns}", if length == 1 { "" } else { "s" });
            ReadError::new(ReadErrorKind::RowLength, message).at(at(offset))
        }
    };
    if stranger.is_none() || is_mostly_cells(&marks, columns) {
        Line::Broken(error, ((marks.len() + columns / 2) / columns).max(1))
    } else {
        Line::Title(is_row_shaped(&marks, columns).then_some(error))
    }
}

/// Whether the line holds nothing but cells and separators.
pub(super) fn is_only_cells(text: &str) -> bool {
    marks(text).iter().all(|mark| Cell::from_letter(mark.letter).is_some())
}

/// The characters up to any comment, without separators.
fn marks(text: &str) -> Vec<Mark> {
    let mut marks = Vec::with_capacity(text.len());
    let mut starts_run = true;
    for (offset, letter) in text.char_indices() {
        let (letter, times) = match narrow(letter) {
            '#' => break,
            '…' | '⋯' => ('.', 3),
            '‥' => ('.', 2),
            letter => (letter, usize::from(!is_separator(letter))),
        };
        marks.extend((0..times).map(|nth| Mark { offset, letter, starts_run: starts_run && nth == 0 }));
        starts_run = times == 0;
    }
    marks
}

/// Where the marks stop being whole rows: the offset to point at, and the length of the row there.
fn misfit(marks: &[Mark], columns: usize) -> Option<(usize, usize)> {
    let point_at = |row: &[Mark]| {
        let past_the_end = || row.last().map_or(0, |mark| mark.offset + 1);
        Some((row.get(columns).map_or_else(past_the_end, |extra| extra.offset), row.len()))
    };
    // A short row beside a long one adds up to whole rows, so no run of cells may straddle two.
    let mut filled = 0;
    let mut row_start = 0;
    for run in marks.chunk_by(|_, next| !next.starts_run) {
        let (used, end) = (filled - row_start, filled + run.len());
        if used > 0 && used + run.len() > columns {
            return point_at(&marks[row_start..filled]);
        } else if run.len() > columns && run.len() % columns != 0 {
            return point_at(run);
        }
        filled = end;
        row_start = filled - filled % columns;
    }
    match filled {
        _ if row_start == filled => None,
        _ if filled < 2 * columns => point_at(marks),
        _ => point_at(&marks[row_start..]),
    }
}

/// The rarer cell letters are common in words, so in lower case they count only on a line of a row's length.
fn is_mostly_cells(marks: &[Mark], columns: usize) -> bool {
    let counts = |mark: &&Mark| match Cell::from_letter(mark.letter) {
        Some(Cell::Empty | Cell::Color(_)) => true,
        Some(_) => !mark.letter.is_lowercase() || marks.len() == columns,
        None => false,
    };
    2 * marks.iter().filter(counts).count() > marks.len()
}

/// A row that has some other sign for empty, such as `R_____`, rather than a word.
fn is_row_shaped(marks: &[Mark], columns: usize) -> bool {
    let strangers = marks.iter().map(|mark| mark.letter).filter(|&letter| Cell::from_letter(letter).is_none());
    marks.len() == columns && strangers.collect::<BTreeSet<_>>().len() <= 2
}

/// The ASCII form of a full-width character.
pub(super) fn narrow(letter: char) -> char {
    match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}

/// Spaces of every kind: zero-width ones, direction marks, byte order marks and the DOS end-of-file mark too.
pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(
            letter,
            '\x1a' | '\u{ad}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{3164}' | '\u{feff}'
        )
}

pub(super) fn is_separator(letter: char) -> bool {
    is_space(letter)
        || matches!(narrow(letter), ',' | ';' | '\'' | '"' | '[' | ']' | '|' | '>' | '`' | '‘' | '’' | '“' | '”' | '、')
}
