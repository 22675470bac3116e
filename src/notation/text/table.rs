//! A sheet's or a table's row, in which a blank field is an empty cell.

use super::marks::{Gap, Mark};
use crate::Cell;
use crate::notation::signs::{is_bar, is_bracket};

const DELIMITERS: [fn(char) -> bool; 4] =
    [is_bar, |sign| sign == '\t', |sign| sign == ';', |sign| sign == ','];

/// The text between two delimiters.
struct Field<'a> {
    text: &'a str,
    offset: usize,
    marks: &'a [Mark],
}

/// The `marks` of `text` with one more for each blank field, if it has a field for each cell.
pub(super) fn with_blank_fields(text: &str, marks: &[Mark], columns: usize) -> Option<Vec<Mark>> {
    let is_dotted_row =
        marks.len() == columns && marks.iter().any(|mark| mark.cell == Some(Cell::Empty));
    let divides = |delimiter: &fn(char) -> bool| text.matches(*delimiter).count() + 1 >= columns;
    if is_dotted_row || columns == 1 {
        return None;
    }
    DELIMITERS.into_iter().filter(divides).find_map(|delimiter| {
        let fields = fields(text, marks, delimiter);
        let (numbers, cells) = fields.split_at(fields.len() % columns);
        let is_number = |marks: &[Mark]| {
            !marks.is_empty() && marks.iter().all(|mark| mark.sign.is_ascii_digit())
        };
        let number = match numbers {
            [] => &[],
            [field] if is_number(field.marks) => field.marks,
            _ => return None,
        };
        let has_blank = cells.iter().any(|field| field.marks.is_empty());
        let cells = cells.iter().map(Field::mark);
        has_blank.then(|| number.iter().copied().map(Some).chain(cells).collect())?
    })
}

fn fields<'a>(text: &'a str, mut marks: &'a [Mark], delimiter: fn(char) -> bool) -> Vec<Field<'a>> {
    let (mut fields, mut offset) = (Vec::new(), 0);
    for (end, sign) in text.match_indices(delimiter).chain([(text.len(), "")]) {
        let (own, rest) = marks.split_at(marks.partition_point(|mark| mark.offset < end));
        fields.push(Field { text: &text[offset..end], offset, marks: own });
        (offset, marks) = (end + sign.len(), rest);
    }
    // Bars also frame a row, and a comma may follow a list.
    let is_framed = delimiter('|');
    let follows_a_list = matches!(&fields[..], [.., list, _] if list.text.ends_with(is_bracket));
    fields.pop_if(|last| last.marks.is_empty() && (is_framed || follows_a_list));
    if is_framed && fields.first().is_some_and(|first| first.marks.is_empty()) {
        fields.remove(0);
    }
    fields
}

impl Field<'_> {
    /// `None` if it holds more than one sign.
    fn mark(&self) -> Option<Mark> {
        let gap = if self.text.contains(['[', '{', '(']) { Gap::Bracket } else { Gap::Space };
        let (offset, sign, cell) = match self.marks {
            [] => (self.offset, '.', Some(Cell::Empty)),
            [mark] => (mark.offset, mark.sign, mark.cell),
            _ => return None,
        };
        Some(Mark { offset, sign, cell, gap, is_quoted: false })
    }
}
