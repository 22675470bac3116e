//! Shapes of groups, and where to put them.

use std::collections::BTreeSet;

use puyochain::Spot;
use puyochain::judge::grid::{COLUMNS, VISIBLE_ROWS, neighbors, spots};

pub type Shape = BTreeSet<Spot>;

/// Rings, a spiral, combs, arches, a cross, a snake and blocks.
pub const LARGE: &[&str] = &[
    "### #.# ###",
    "#### #..# #..# ####",
    "##### #.#.# #####",
    "###### #....# #....# #....# #....# #....# #....# #....# #....# #....# #....# ######",
    "##### ....# ###.# #...# #####",
    "#.#.# #.#.# #####",
    "##### #.#.# #.#.#",
    "### #.. ### #.. ###",
    "### ..# ### ..# ###",
    "### #.# #.# #.#",
    "#.# #.# #.# ###",
    "#.# ### #.#",
    "..#.. ..#.. ##### ..#.. ..#..",
    "###### #..... ###### .....# ###### #..... ###### .....# ######",
    "..## .##. ##.. #...",
    "### ###",
    "### ### ###",
    "###### ###### ###### ######",
];

/// Groups that leave survivors between the holes of a column.
pub const HOLED: &[&str] =
    &["## #. ##", "## .# ##", "## #. #. ##", "## .# .# ##", "## #. ## #. ##", "## .# ## .# ##"];

/// The shape drawn with `#`, in rows between spaces, top first.
pub fn drawn(picture: &str) -> Shape {
    let rows = picture.split(' ').rev().enumerate();
    rows.flat_map(|(row, cells)| {
        cells.match_indices('#').map(move |(column, _)| Spot::new(column, row))
    })
    .collect()
}

pub fn block(columns: usize, rows: usize) -> Shape {
    spots().filter(|spot| spot.column < columns && spot.row < rows).collect()
}

/// Every shape of `size` cells, in each of its turns and mirror images.
pub fn polyominoes(size: usize) -> BTreeSet<Shape> {
    if size == 1 {
        return BTreeSet::from([block(1, 1)]);
    }
    let mut grown = BTreeSet::new();
    for smaller in polyominoes(size - 1).iter().map(|shape| moved(shape, 1, 1)) {
        for added in
            smaller.iter().flat_map(|&spot| neighbors(spot)).filter(|spot| !smaller.contains(spot))
        {
            let cells = || smaller.iter().copied().chain([added]);
            let (left, floor) = cells()
                .fold((1, 1), |(left, floor), spot| (spot.column.min(left), spot.row.min(floor)));
            grown.insert(
                cells().map(|spot| Spot::new(spot.column - left, spot.row - floor)).collect(),
            );
        }
    }
    grown
}

pub fn moved(shape: &Shape, right: usize, up: usize) -> Shape {
    shape.iter().map(|spot| Spot::new(spot.column + right, spot.row + up)).collect()
}

/// How far a shape can be moved right and up.
pub fn room(shape: &Shape) -> (usize, usize) {
    let last = |of: fn(&Spot) -> usize| shape.iter().map(of).max().unwrap();
    (COLUMNS - 1 - last(|spot| spot.column), VISIBLE_ROWS - 1 - last(|spot| spot.row))
}
