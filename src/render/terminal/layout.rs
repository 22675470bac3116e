//! Fitting panels and words into the terminal's width.

use std::collections::BTreeSet;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::panel::{CELL_WIDTH, Mark, Panel, paint};

const GAP: usize = 2;

/// The panels from left to right, in as many bands as `width` characters make necessary.
/// A panel that is wider than that has a band to itself.
pub fn side_by_side(panels: &[Panel], width: usize) -> String {
    let pitch = panels.iter().map(panel_width).max().unwrap_or(0) + GAP;
    let per_band = (width.saturating_add(GAP) / pitch).max(1);
    panels.chunks(per_band).map(|panels| band(panels, pitch)).collect::<Vec<_>>().join("\n")
}

/// What the panels' marks mean, in English. It is empty if they have none.
pub fn legend(panels: &[Panel], width: usize) -> String {
    let marks: BTreeSet<_> = panels.iter().flat_map(|panel| panel.marks.values()).collect();
    let entry = |mark: &Mark| match (mark, mark.signs()) {
        (Mark::Wanted, _) => format!("lower case {}", mark.meaning()),
        (_, [left, right]) => format!("{left}x{right} {}", mark.meaning()),
    };
    let entries = marks.into_iter().map(entry);
    let has_numbers = panels.iter().any(|panel| !panel.numbers.is_empty());
    let entries = entries.chain(has_numbers.then(|| "X2 pops in round 2".to_owned()));
    let shows_hidden_row =
        panels.iter().any(|panel| panel.rows() > panel.board.size().visible_rows());
    fill(entries.chain(shows_hidden_row.then(|| "nothing pops above ~".to_owned())), "   ", width)
}

/// Joins `words` into lines of up to `width` characters.
pub(super) fn fill(
    words: impl Iterator<Item: AsRef<str>>,
    separator: &str,
    width: usize,
) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let word = word.as_ref();
        match lines.last_mut() {
            Some(line) if columns(line) + separator.len() + columns(word) <= width => {
                line.extend([separator, word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn board_width(panel: &Panel) -> usize {
    CELL_WIDTH * panel.board.size().columns()
}

fn panel_width(panel: &Panel) -> usize {
    panel
        .notes
        .iter()
        .chain([&panel.title])
        .map(|line| columns(line))
        .fold(board_width(panel), usize::max)
}

/// Korean, Japanese and Chinese letters take two columns.
fn columns(text: &str) -> usize {
    text.width()
}

/// One row of panels, with their floors in line.
fn band(panels: &[Panel], pitch: usize) -> String {
    let rows = panels.iter().map(Panel::rows).max().unwrap_or(0);
    let grids: Vec<_> = panels.iter().map(|panel| panel.grid(rows)).collect();
    let below_floor = 1 + grids.iter().map(Vec::len).max().unwrap_or(0);
    let height = below_floor + panels.iter().map(|panel| panel.notes.len()).max().unwrap_or(0);

    // Each line with the columns that it takes, which its colours make different from its length.
    let mut lines = vec![(String::new(), 0); height];
    for (nth, (panel, grid)) in panels.iter().zip(&grids).enumerate() {
        let mut put = |line: usize, text: &str, width: usize| {
            let (line, used) = &mut lines[line];
            line.extend([" ".repeat(nth * pitch - *used).as_str(), text]);
            *used = nth * pitch + width;
        };
        put(0, &paint(&panel.title, Style::new().bold()), columns(&panel.title));
        (below_floor - grid.len()..)
            .zip(grid)
            .for_each(|(line, row)| put(line, row, board_width(panel)));
        (below_floor..).zip(&panel.notes).for_each(|(line, note)| put(line, note, columns(note)));
    }
    let is_untitled = panels.iter().all(|panel| panel.title.is_empty());
    lines[usize::from(is_untitled)..]
        .iter()
        .map(|(line, _)| line.trim_end().to_owned() + "\n")
        .collect()
}
