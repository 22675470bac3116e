//! pndsng.com: `/puyo/index.html?a72becdfb`, a letter and a count for each run of cells.

use super::field::{self, Signs};
use super::url::Url;
use crate::notation::{ReadError, faults};
use crate::rules::{COLUMNS, ROWS};
use crate::{Position, Size};

const PAGES: [&str; 3] = ["/puyo/index.html", "/puyo/", "/puyo"];
const SIGNS: Signs = Signs { theirs: "abecdfgkhij", ours: ".RGBYPOHIW$" };
const CELLS: usize = COLUMNS * ROWS;

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    if !PAGES.contains(&url.path) || url.bare_query().is_empty() {
        return Err(
            faults::LINK_NO_BOARD.with(&[&"https://www.pndsng.com/puyo/index.html?a72b3a3"])
        );
    }
    let letters: Vec<char> = url.bare_query().chars().collect();
    let mut cells = Vec::new();
    for run in letters.chunk_by(|_, next| next.is_ascii_digit()) {
        let cell = SIGNS.cell(run[0])?;
        let count = match &run[1..] {
            [] => 1,
            ['0', ..] => return Err(faults::LINK_CELL.with(&[&'0'])),
            digits => String::from_iter(digits).parse().unwrap_or(usize::MAX),
        };
        if count > CELLS - cells.len() {
            return Err(faults::LINK_TOO_MANY_CELLS.with(&[&CELLS]));
        }
        cells.extend(std::iter::repeat_n(cell, count));
    }
    // The site writes every cell, so fewer mean that the link was cut short.
    if cells.len() < CELLS {
        return Err(faults::LINK_TOO_FEW_CELLS.with(&[&cells.len()]));
    }
    Ok(field::board(Size::STANDARD, &cells)?.into())
}
