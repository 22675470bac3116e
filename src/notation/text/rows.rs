//! Rows in a line's marks, under whatever frame or source code is around them.

use super::marks::{Gap, Mark, Source, is_sure_cell, runs, words};
use crate::Cell;
use crate::notation::ReadError;
use crate::notation::signs::is_quote;

#[derive(Debug)]
pub(super) struct Row {
    pub line: u64,
    /// A row that could not be read keeps its place, with the reason.
    pub cells: Result<Vec<Cell>, ReadError>,
    /// What sets the rows of its line apart, if it does not stand between their cells too.
    pub joint: Gap,
    /// Whether it is the first of several rows in one list or string.
    pub opens_group: bool,
    /// Whether it has small letters, apart from the `o` that many write for nuisance.
    pub has_small_letters: bool,
}

impl Row {
    pub(super) fn unread(line: u64, error: ReadError) -> Row {
        let (joint, cells) = (Gap::Bracket, Err(error));
        Row { line, cells, joint, opens_group: false, has_small_letters: false }
    }

    pub(super) fn cells(&self) -> &[Cell] {
        self.cells.as_deref().unwrap_or_default()
    }

    pub(super) fn floats_over(&self, lower: &Row) -> bool {
        let mut columns = self.cells().iter().zip(lower.cells());
        columns
            .any(|(&above, below)| !matches!(above, Cell::Empty | Cell::Wall) && below.is_empty())
    }
}

/// The code before a line's rows, and the marks that are left without that or any other frame.
pub(super) fn undress<'a>(source: &Source<'_>, marks: &'a [Mark]) -> (&'a [Mark], &'a [Mark]) {
    in_code(source, marks).unwrap_or_else(|| (&[], without_row_numbers(marks, source.columns)))
}

/// The rows, if the marks are one or more whole ones.
pub(super) fn rows(source: &Source<'_>, marks: &[Mark]) -> Option<Vec<Row>> {
    let are_cells = !marks.is_empty() && marks.iter().all(|mark| mark.cell.is_some());
    if !are_cells || misfit(marks, source.columns).is_some() {
        return None;
    }
    let rows: Vec<_> = marks.chunks(source.columns).collect();
    let joint = rows[1..].iter().map(|row| row[0].gap).min().unwrap_or(Gap::Bracket);
    let is_like_any_gap = marks[1..].iter().all(|mark| mark.gap == joint);
    let opens_group = |index: usize| match (rows[index][0].gap, rows.get(index + 1)) {
        (Gap::Bracket, Some(next)) => next[0].gap < Gap::Bracket,
        (gap, Some(next)) => index > 0 && gap > Gap::None && next[0].gap == Gap::None,
        (_, None) => false,
    };
    let row = |(index, marks): (usize, &&[Mark])| Row {
        line: source.number,
        cells: Ok(marks.iter().filter_map(|mark| mark.cell).collect()),
        joint: if is_like_any_gap { Gap::None } else { joint },
        opens_group: opens_group(index),
        has_small_letters: marks.iter().any(|mark| mark.sign.is_lowercase() && mark.sign != 'o'),
    };
    Some(rows.iter().enumerate().map(row).collect())
}

/// The strings in a line such as `Field f("RRGG..");`, if they look like rows. The line may also
/// end a string that an earlier one opened: `RRGG..""".split()`.
fn in_code<'a>(source: &Source<'_>, marks: &'a [Mark]) -> Option<(&'a [Mark], &'a [Mark])> {
    let first = marks.iter().position(|mark| mark.is_quoted)?;
    let last = marks.iter().rposition(|mark| mark.is_quoted)?;
    let has_long_string = ["\"\"\"", "'''"].iter().any(|quotes| source.text.contains(quotes))
        || source.text.matches('`').count() == 1;
    [first..last + 1, 0..first].into_iter().find_map(|range| {
        let (label, tail) = (&marks[..range.start], &marks[range.end..]);
        let strings = &marks[range];
        find_row(strings, source.columns)?;

        let before = source.text[..strings[0].offset].trim_end().trim_end_matches(is_quote);
        // A string may have a prefix, such as `b` or `r#`.
        let before = before
            .trim_end_matches(|sign: char| sign.is_ascii_alphanumeric() || "#@".contains(sign));
        let is_opened = label.is_empty()
            || before.trim().is_empty()
            || before.trim_end().ends_with(['=', '(', '[', '{', ',', ':', '<']);
        let is_closed = match tail {
            [dot, method @ ..] => dot.sign == '.' && method.iter().any(|it| it.sign.is_lowercase()),
            [] => true,
        };
        let hides_a_row = [label, tail].iter().any(|code| find_row(code, source.columns).is_some());
        let is_code = has_long_string || is_opened && is_closed;
        (is_code && !hides_a_row).then_some((label, strings))
    })
}

/// The marks between `12`, `12.` or `12:` on the left and `12` on the right.
fn without_row_numbers(marks: &[Mark], columns: usize) -> &[Mark] {
    let is_digit = |mark: &&Mark| mark.sign.is_ascii_digit();
    let is_apart = |index: usize| marks.get(index).is_some_and(|mark| mark.gap != Gap::None);
    let digits = runs(marks).next().unwrap_or_default().iter().take_while(is_digit).count();
    let start = match marks.get(digits).map(|mark| mark.sign) {
        _ if !(1..=3).contains(&digits) => 0,
        _ if is_apart(digits) => digits,
        Some(':') => digits + 1,
        Some('.') if is_apart(digits + 1) => digits + 1,
        _ => 0,
    };
    let number =
        runs(marks).last().filter(|run| run.len() <= 3 && run.iter().all(|mark| is_digit(&mark)));
    let row = marks.get(start..marks.len() - number.map_or(0, <[_]>::len)).unwrap_or_default();
    // Where digits are cells, only an unbroken row stands out from its number.
    let has_digit_cells = marks.iter().filter(is_digit).any(|mark| mark.cell.is_some());
    let stands_out = row.len() + 1 >= columns && (!has_digit_cells || runs(row).count() == 1);
    if stands_out && misfit(marks, columns).is_some() { row } else { marks }
}

/// Where the marks stop being whole rows: the offset to point at, and the length of the row there.
pub(super) fn misfit(marks: &[Mark], columns: usize) -> Option<(usize, usize)> {
    let point_at = |row: &[Mark]| {
        let past_the_end = || row.last().map_or(0, |mark| mark.offset + 1);
        Some((row.get(columns).map_or_else(past_the_end, |extra| extra.offset), row.len()))
    };
    let mut lists = marks.chunk_by(|_, next| next.gap != Gap::Bracket);
    let ragged = lists.find(|list| list.len() > 1 && !list.len().is_multiple_of(columns));
    if let Some(list) = ragged.filter(|list| columns < marks.len() && list.len() < marks.len()) {
        return point_at(list);
    }
    // A short row beside a long one adds up to whole rows, so no run of cells may straddle two.
    let mut filled = 0;
    let mut row_start = 0;
    for run in runs(marks) {
        let (used, end) = (filled - row_start, filled + run.len());
        if used > 0 && used + run.len() > columns {
            return point_at(&marks[row_start..filled]);
        } else if run.len() > columns && !run.len().is_multiple_of(columns) {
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

/// The first stretch among other text that looks like a row, and not like a word.
pub(super) fn find_row(marks: &[Mark], columns: usize) -> Option<&[Mark]> {
    let is_empty = |mark: &Mark| mark.cell == Some(Cell::Empty);
    let is_lower = |mark: &Mark| mark.sign.is_lowercase();
    let is_row = |row: &[Mark]| {
        let is_one_case =
            !row.iter().any(is_lower) || !row.iter().any(|mark| mark.sign.is_uppercase());
        is_one_case && row.iter().all(is_sure_cell) && row.iter().any(|mark| mark.cell.is_some())
    };
    let is_row_with_a_slip = |word: &[Mark]| {
        let sure = word.iter().filter(|mark| is_sure_cell(mark)).count();
        word.len() <= columns
            && sure + 1 >= columns.max(5)
            && word.iter().any(is_empty)
            && !word.iter().any(is_lower)
    };
    words(marks).into_iter().find_map(|word| {
        if word.len() == columns && is_row(word) || is_row_with_a_slip(word) {
            return Some(word);
        }
        // Glued to a prompt or a label, dots alone are an ellipsis, and `gry...` ends a word.
        let follows_a_letter = |start: usize| start > 0 && word[start - 1].sign.is_alphabetic();
        let (_, row) = word.windows(columns).enumerate().find(|&(start, row)| {
            let is_prose = row.iter().all(is_empty) && word.iter().any(|mark| mark.cell.is_none())
                || row.iter().any(is_lower) && follows_a_letter(start);
            is_row(row) && !is_prose
        })?;
        Some(row)
    })
}

/// Whether the marks only draw a frame, or number its columns.
pub(super) fn is_frame(source: &Source<'_>, marks: &[Mark]) -> bool {
    let has_corner = source.text.contains('+');
    let is_stroke = |mark: &Mark| {
        let is_drawn =
            matches!(mark.sign, '\u{2500}'..='\u{257f}') || "-_=~:‾¯−–—―ー".contains(mark.sign);
        is_drawn && (mark.cell.is_none() || has_corner)
    };
    let signs = || marks.iter().map(|mark| mark.sign.to_ascii_lowercase());
    let counts_from = |first: u32| {
        let numbers: String =
            (first..).take(source.columns).map(|number| number.to_string()).collect();
        signs().eq(numbers.chars())
    };
    let is_ruler =
        || counts_from(0) || counts_from(1) || signs().eq(('a'..='z').take(source.columns));
    marks.iter().all(is_stroke) || marks[0].cell.is_none() && is_ruler()
}
