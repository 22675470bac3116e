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

/// The `marks` of `text` with one more for each blank field, if the line may be a table's row.
pub(super) fn with_blank_fields(text: &str, marks: &[Mark], columns: usize) -> Option<Vec<Mark>> {
    let divides = |sign: &fn(char) -> bool| text.matches(*sign).count() + 1 >= columns.max(2);
    DELIMITERS.into_iter().filter(divides).find_map(|delimiter| {
        let fields = fields(text, marks, delimiter);
        let count =
            |is_one: fn(&[Mark]) -> bool| fields.iter().filter(|it| is_one(it.marks)).count();
        let cells = count(|marks| matches!(marks, [mark] if mark.cell.is_some()));
        let is_numbered = fields.first()?.marks.first().is_some_and(|mark| mark.sign.is_numeric());
        let unnumbered = &fields[usize::from(is_numbered && fields.len() % columns == 1)..];
        let are_rows = unnumbered.len().is_multiple_of(columns)
            && unnumbered.iter().all(|field| field.marks.len() <= 1);
        let is_dotted_row = cells == columns && marks.iter().any(|it| it.cell == Some(Cell::Empty));
        // A row with a field too many is filled up too, so that it is refused and not skipped.
        let has_surplus = fields.len() > columns;
        let is_row = are_rows && !is_dotted_row || (1..columns).contains(&cells) && has_surplus;
        (is_row && count(<[Mark]>::is_empty) > 0)
            .then(|| fields.iter().flat_map(Field::filled).collect())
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
    fn filled(&self) -> Vec<Mark> {
        let gap = if self.text.contains(['[', '{', '(']) { Gap::Bracket } else { Gap::Space };
        let (offset, sign, cell) = match self.marks {
            [] => (self.offset, '.', Some(Cell::Empty)),
            [mark] => (mark.offset, mark.sign, mark.cell),
            several => return several.to_vec(),
        };
        vec![Mark { offset, sign, cell, gap, is_quoted: false }]
    }
}
