//! The reader's rule: a line that was not understood is skipped only if it cannot be part of a
//! position. Each function here knows one part, and says what to write if the line may be that.

use std::collections::BTreeSet;

use super::marks::{Gap, Mark, Source, is_sure_cell, runs};
use super::rows::{find_row, misfit};
use crate::notation::keys::{self, Key, KeyLine};
use crate::notation::letters::unknown_cell;
use crate::notation::signs::is_separator;
use crate::notation::{ReadError, faults, link};
use crate::{Cell, Position};

/// A line that may be part of a position, but cannot be read as it stands.
pub(super) struct Doubt {
    pub error: ReadError,
    /// The rows that it takes the place of, so that the boards after it stay whole.
    pub rows: usize,
}

/// `None` if the line, which has these `marks`, is safe to skip. `bare` is without row numbers.
pub(super) fn doubt(source: &Source<'_>, marks: &[Mark], bare: &[Mark]) -> Option<Doubt> {
    as_key(source, marks)
        .or_else(|| as_row(source, bare))
        .or_else(|| as_row_among_text(source, marks))
}

/// `RB YG GG` has the letters of a row, but is spaced as a queue.
pub(super) fn is_queue(marks: &[Mark], columns: usize) -> bool {
    let is_color = |mark: &Mark| mark.cell.and_then(Cell::color).is_some();
    columns != 2 && runs(marks).all(|run| run.len() == 2) && marks.iter().all(is_color)
}

/// A key line whose key is misspelt, is some other word, or is missing.
fn as_key(source: &Source<'_>, marks: &[Mark]) -> Option<Doubt> {
    let (start, last) = (marks.first()?.offset, marks.last()?.offset);
    let text = &source.text[start..last + source.text[last..].chars().next()?.len_utf8()];
    let labelled = text.split_once([':', '：', '=']);
    let (label, value) = labelled.or_else(|| text.split_once(is_separator)).unwrap_or_default();
    let has_content = |text: &str| text.contains(char::is_alphanumeric);
    let reads = |key, text| has_content(text) && keys::read(key, text, source.letters).is_ok();

    // After a label, one word could be anything: `by`, or a row that has no empty cell.
    let is_list = value.split(is_separator).filter(|word| !word.is_empty()).count() > 1;
    let is_value = is_list || labelled.is_some() && !value.contains(char::is_lowercase);
    let lacks = |&key: &Key| match key {
        Key::Pairs if marks.iter().all(|mark| mark.cell.is_some()) => {
            is_queue(marks, source.columns)
        }
        _ => reads(key, text) || is_value && reads(key, value),
    };
    let misspelt = Key::resembling(label).filter(|&key| reads(key, value));
    let error = match misspelt {
        Some(key) => faults::MISSPELT_KEY.with(&[&label.trim(), &key]),
        None => {
            let key = [Key::Pairs, Key::Moves, Key::Drops].into_iter().find(lacks)?;
            faults::MISSING_KEY.with(&[&key, &key])
        }
    };
    Some(Doubt { error: error.at(source.at(start)), rows: 0 })
}

/// A row with a slip in it, or in some other program's letters.
fn as_row(source: &Source<'_>, marks: &[Mark]) -> Option<Doubt> {
    let columns = source.columns;
    if is_row_and_remark(marks, columns) || !resembles_a_row(marks, columns) {
        return None;
    }
    let error = match marks.iter().find(|mark| mark.cell.is_none()) {
        None => {
            let (offset, length) = misfit(marks, columns)?;
            let fault = if length == 1 { faults::ONE_CELL } else { faults::ROW_LENGTH };
            fault.with(&[&length, &columns]).at(source.at(offset))
        }
        Some(stranger) => unknown_cell(stranger.sign).at(source.at(stranger.offset)),
    };
    Some(Doubt { error, rows: nearest_rows(marks, columns) })
}

/// A row with a remark, a label or a prompt on its line.
pub(super) fn as_row_among_text(source: &Source<'_>, marks: &[Mark]) -> Option<Doubt> {
    let row = find_row(marks, source.columns)?;
    Some(Doubt { error: faults::SHARED_LINE.with(&[]).at(source.at(row[0].offset)), rows: 1 })
}

fn is_row_and_remark(marks: &[Mark], columns: usize) -> bool {
    let has_other_text = marks.iter().any(|mark| mark.cell.is_none() || mark.sign == '$');
    let has_hash = marks.iter().any(|mark| mark.sign == '#');
    let is_too_long = marks.len() > columns && misfit(marks, columns).is_some();
    has_other_text && !has_hash && is_too_long && find_row(marks, columns).is_some()
}

/// Many common letters are cells, so a line of words must come much closer to a row than any other.
fn resembles_a_row(marks: &[Mark], columns: usize) -> bool {
    let count = |is_one: fn(&Mark) -> bool| marks.iter().filter(|mark| is_one(mark)).count();
    let is_small = count(|mark| mark.sign.is_lowercase()) > count(|mark| mark.sign.is_uppercase());
    let other_letters = signs(marks, |mark| mark.cell.is_none() && mark.sign.is_lowercase());
    let has_a_word =
        marks.first().is_some_and(|mark| mark.sign.is_alphabetic()) || other_letters.len() > 2;
    let is_spelt_as_words = has_a_word
        && marks.iter().all(|mark| mark.sign.is_ascii())
        && (is_small || count(|mark| mark.cell == Some(Cell::Empty)) == 0);
    if is_spelt_as_words {
        return is_one_slip_from_a_row(marks, columns)
            || !is_small && is_row_shaped(marks, columns);
    }
    // A `$` before a command is a prompt.
    let is_mostly_cells = 2 * count(|mark| is_sure_cell(mark) && mark.sign != '$') > marks.len();
    is_mostly_cells || count(|mark| mark.cell.is_none()) == 0 || is_row_shaped(marks, columns)
}

/// A slip is a wrong sign, however often it comes, a cell too few or too many, or a change of case.
/// Colours alone are a row at any length, since spaces for its empty cells may have been lost.
fn is_one_slip_from_a_row(marks: &[Mark], columns: usize) -> bool {
    let is_color = |mark: &Mark| "RGBYPO.".contains(mark.sign) || "rgbyp".contains(mark.sign);
    let cells = || marks.iter().filter(|mark| mark.cell.is_some()).map(|mark| mark.sign);
    let changes_case = cells().any(char::is_lowercase) && cells().any(char::is_uppercase);
    let length_slips = match marks.iter().all(is_color) && !changes_case {
        true => 0,
        false => marks.len().abs_diff(nearest_rows(marks, columns) * columns),
    };
    signs(marks, |mark| !is_sure_cell(mark)).len() + length_slips + usize::from(changes_case) <= 1
}

/// As many signs as whole rows have, evenly spaced, that spell no word: `000120`, `NNJJNN`.
fn is_row_shaped(marks: &[Mark], columns: usize) -> bool {
    /// Five colours, an empty cell and two kinds of nuisance.
    const MOST_KINDS: usize = 8;
    let is_joined = |mark: &Mark| mark.gap == Gap::None;
    let is_even = marks.windows(2).skip(1).all(|two| is_joined(&two[0]) == is_joined(&two[1]));
    let letters = signs(marks, |mark| mark.cell.is_none() && mark.sign.is_alphabetic());
    let kinds = signs(marks, |_| true).len();
    let has_vowel = letters.iter().any(|&letter| "aeuAEU".contains(letter));
    let has_number = marks.iter().any(|mark| mark.sign.is_numeric());
    let is_word =
        has_vowel && kinds > 1 || !letters.is_empty() && (kinds == marks.len() || has_number);
    marks.len().is_multiple_of(columns) && kinds <= MOST_KINDS && is_even && !is_word
}

/// The different signs of the marks that `counts`.
fn signs(marks: &[Mark], counts: fn(&Mark) -> bool) -> BTreeSet<char> {
    marks.iter().filter(|mark| counts(mark)).map(|mark| mark.sign).collect()
}

fn nearest_rows(marks: &[Mark], columns: usize) -> usize {
    ((marks.len() + columns / 2) / columns).max(1)
}

/// Prose that may be the rest of the key line above it.
pub(super) fn as_rest_of_key(source: &Source<'_>, above: &KeyLine) -> Option<ReadError> {
    let joined = format!("{} {}", above.written, source.text);
    keys::read(above.key, &joined, source.letters).ok()?;
    Some(faults::WRAPPED_KEY.with(&[&above.key]).at(source.at(0)))
}

/// A line that may be the rest of the link in the line `above`, which alone gave `position`.
pub(super) fn as_rest_of_link(
    source: &Source<'_>,
    above: &str,
    position: Option<&Position>,
) -> Option<ReadError> {
    const LONGER_THAN_A_TITLE: usize = 16;
    let text = source.text.trim_start_matches(|sign: char| sign == '>' || sign.is_whitespace());
    let is_data = |sign: char| sign.is_ascii_alphanumeric() || "_-.~=&%?[]".contains(sign);
    let (word, rest) = text.split_at(text.find(|sign| !is_data(sign)).unwrap_or(text.len()));
    let is_mixed = word.contains(char::is_numeric) && word.contains(char::is_alphabetic);
    let is_long = word.len() >= LONGER_THAN_A_TITLE;
    let is_code = is_mixed || is_long || word.contains('_');
    if word.is_empty()
        || rest.starts_with([':', '/'])
        || rest.contains(char::is_alphanumeric) && !is_code
    {
        return None;
    }
    let floats = |position: &Position| position.board().floating().is_some();
    let may_continue = match link::read(&format!("{}{word}", above.trim_end()))? {
        // More cells shift the others. If that lifts a sound board off its floor, they are none.
        Ok(joined) if floats(&joined.position) && position.is_some_and(|alone| !floats(alone)) => {
            is_code
        }
        Ok(joined) => Some(&joined.position) != position,
        Err(_) => position.is_none() || is_long,
    };
    may_continue
        .then(|| faults::WRAPPED_LINK.with(&[]).at(source.at(source.text.len() - text.len())))
}
