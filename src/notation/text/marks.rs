//! A line as marks: its cells and other signs, without separators and without its comment.

use crate::Cell;
use crate::notation::signs::{is_bar, is_bracket, is_invisible, is_quote, is_separator, narrow};
use crate::notation::{Letters, Location};

/// What one sign, or several characters together, spell.
const SPELLINGS: [(&str, &str); 25] = [
    ("…", "..."),
    ("⋯", "..."),
    ("‥", ".."),
    // Line ends within a program's strings.
    ("\\n", ","),
    ("\\r", ","),
    // The ends of a comment of several lines, which may well hold a board.
    ("/**", " "),
    ("/*", " "),
    ("*/", " "),
    // Emoji, as Discord and Slack copy them.
    (":red_circle:", "🔴"),
    (":green_circle:", "🟢"),
    (":blue_circle:", "🔵"),
    (":yellow_circle:", "🟡"),
    (":purple_circle:", "🟣"),
    (":white_circle:", "⚪"),
    (":large_green_circle:", "🟢"),
    (":large_blue_circle:", "🔵"),
    (":large_yellow_circle:", "🟡"),
    (":large_purple_circle:", "🟣"),
    (":red_square:", "🟥"),
    (":green_square:", "🟩"),
    (":blue_square:", "🟦"),
    (":yellow_square:", "🟨"),
    (":purple_square:", "🟪"),
    (":black_large_square:", "⬛"),
    (":white_large_square:", "⬜"),
];

/// A line of the input, and how its rows are written.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub number: u64,
    pub columns: usize,
    pub letters: &'a Letters,
}

impl Source<'_> {
    pub(super) fn at(&self, offset: usize) -> Location {
        Location::within(self.number, self.text, offset)
    }
}

/// One written cell, or a character that is none.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// Into the line, in bytes.
    pub offset: usize,
    pub sign: char,
    pub cell: Option<Cell>,
    /// What stands before it.
    pub gap: Gap,
    pub is_quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    /// One space, or a comma.
    Space,
    /// Several spaces, a tab or a bar.
    Wide,
    /// Quotes, as between the entries of a printed list.
    Quote,
    /// Brackets, as between lists.
    Bracket,
}

impl Gap {
    /// This gap with one more separator in it, which follows `before`.
    fn and(self, sign: char, before: &str) -> Gap {
        let is_wide = sign == '\t' || is_bar(sign) || sign == ' ' && before.ends_with(' ');
        self.max(match sign {
            _ if is_bracket(sign) => Gap::Bracket,
            _ if is_quote(sign) => Gap::Quote,
            _ if is_wide => Gap::Wide,
            _ => Gap::Space,
        })
    }
}

/// The line's marks, and the offset at which its comment starts, if it has one.
pub(super) fn marks(source: &Source<'_>) -> (Vec<Mark>, Option<usize>) {
    let mut marks = all_marks(source);
    let comment = comment_start(&marks, source.columns).map(|start| {
        let offset = marks[start].offset;
        marks.truncate(start);
        offset
    });
    if marks.len() != source.columns {
        remove_margins(&mut marks);
    }
    (marks, comment)
}

/// Takes off a list's bullet, and stars down the sides of a comment.
fn remove_margins(marks: &mut Vec<Mark>) {
    let is_one_of = |mark: &Mark, signs: &str| mark.cell.is_none() && signs.contains(mark.sign);
    let stars = marks.iter().take_while(|mark| is_one_of(mark, "*")).count();
    let has_bullet = matches!(runs(marks).next(), Some([mark]) if is_one_of(mark, "-•"));
    marks.drain(..stars + usize::from(has_bullet));
    while stars > 0 && marks.pop_if(|mark| is_one_of(mark, "*")).is_some() {}
}

/// Whether a mark speaks for a row. Small h, i, s and w are cells, but far more often English.
pub(super) fn is_sure_cell(mark: &Mark) -> bool {
    could_be_cell(mark) && !"hisw".contains(mark.sign)
}

/// The stretches of marks that no separator divides.
pub(super) fn runs(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.chunk_by(|_, next| next.gap == Gap::None)
}

/// The runs, with cells that are spaced out one by one (`R R . G`) taken as one.
pub(super) fn words(marks: &[Mark]) -> Vec<&[Mark]> {
    let is_lone_cell = |run: &[Mark]| matches!(run, [mark] if could_be_cell(mark));
    let runs: Vec<_> = runs(marks).collect();
    let mut rest = marks;
    runs.chunk_by(|run, next| is_lone_cell(run) && is_lone_cell(next))
        .filter_map(|word| rest.split_off(..word.iter().map(|run| run.len()).sum()))
        .collect()
}

fn could_be_cell(mark: &Mark) -> bool {
    mark.cell.is_some() || mark.sign == '#'
}

fn all_marks(source: &Source<'_>) -> Vec<Mark> {
    let text = source.text;
    let mut marks = Vec::with_capacity(text.len());
    let (mut gap, mut is_quoted, mut blanks_end) = (Gap::Space, false, 0);
    let is_framed = text.matches(is_bar).count() == 2;
    let last_comment_end = text.rfind("*/").unwrap_or(0);
    let (mut offset, mut buffer) = (0, [0; 4]);
    while let Some(written) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let (length, signs) = if rest.starts_with("/*") && offset + 2 <= last_comment_end {
            (rest[2..].find("*/").map_or(2, |end| end + 4), " ")
        } else {
            let plain = (written.len_utf8(), &*written.encode_utf8(&mut buffer));
            spelling(rest).unwrap_or(plain)
        };
        for sign in signs.chars().filter(|&sign| !is_invisible(sign)) {
            let is_empty_cell = offset < blanks_end && sign.is_whitespace();
            let cell = if is_empty_cell { Some(Cell::Empty) } else { source.letters.cell(sign) };
            if cell.is_some() || !is_separator(sign) {
                marks.push(Mark { offset, sign: narrow(sign), cell, gap, is_quoted });
                gap = Gap::None;
                continue;
            }
            gap = gap.and(sign, &text[..offset]);
            is_quoted ^= is_quote(sign);
            if is_quote(sign) && is_quoted || is_bar(sign) && is_framed {
                let inside = &rest[length..];
                blanks_end = offset + length + blank_rows(inside, source.columns).unwrap_or(0);
            }
        }
        offset += length;
    }
    marks
}

/// The length of the spelling that `text` starts with, and the signs that it stands for.
fn spelling(text: &str) -> Option<(usize, &'static str)> {
    if text.starts_with(|sign: char| sign.is_ascii() && !matches!(sign, ':' | '\\' | '/' | '*')) {
        return None;
    }
    let known = SPELLINGS.iter().find(|(written, _)| text.starts_with(written));
    known.map(|&(written, signs)| (written.len(), signs))
}

/// The length of `text` up to a closing quote or bar, if that is rows with blanks for empty cells.
fn blank_rows(text: &str, columns: usize) -> Option<usize> {
    let inside = &text[..text.find(|sign| is_quote(sign) || is_bar(sign))?];
    let row = inside.trim_end_matches("\\n");
    let length = row.chars().filter(|&sign| !is_invisible(sign)).count();
    let is_several = length.is_multiple_of(columns) && row.contains("  ") && !row.contains('.');
    (length == columns || is_several).then_some(row.len())
}

/// The index of the mark that opens a comment: `//`, or a `#` that stands in no cell's place.
fn comment_start(marks: &[Mark], columns: usize) -> Option<usize> {
    let mut start = 0;
    for word in words(marks) {
        let hash = word.iter().position(|mark| mark.sign == '#');
        let hash = hash.filter(|&index| !is_in_a_row(word, index, columns));
        let slashes = word.windows(2).position(|two| two.iter().all(|mark| mark.sign == '/'));
        let slashes = slashes.filter(|&index| index == 0 || word[index - 1].sign != ':');
        if let Some(index) = hash.into_iter().chain(slashes).min() {
            return Some(start + index);
        }
        start += word.len();
    }
    None
}

/// Whether the `#` at `index` is a cell, as in some programs, or a wall around a row.
fn is_in_a_row(word: &[Mark], index: usize, columns: usize) -> bool {
    let follows_whole_rows = index > 0 && index.is_multiple_of(columns);
    let strangers = word.iter().filter(|mark| !could_be_cell(mark)).count();
    let has_lower_case = word.iter().any(|mark| mark.sign.is_lowercase());
    if follows_whole_rows || strangers > usize::from(!has_lower_case) {
        false
    } else if word.iter().all(|mark| mark.sign == '#') {
        word.len() == columns && (columns > 3 || word[0].cell.is_some())
    } else {
        let is_walled = word.len() == columns + 2 && word[columns + 1].sign == '#';
        let is_short = word.len() + 1 == columns && !has_lower_case;
        let is_known = word[index].cell.is_some() && word[1].gap == Gap::None && !has_lower_case;
        index > 0 || word.len().is_multiple_of(columns) || is_walled || is_short || is_known
    }
}
