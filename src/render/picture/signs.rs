//! What the art for screens and the art for paper have in common.

use super::shape::{Ink, Shape};
use crate::rules::DEATH;
use crate::{Cell, Color, Size};

pub(super) const CELL: f32 = 100.0;
pub(super) const WHITE: Ink = Ink(0xffffff);

/// A cell's main, shaded and light inks.
pub(super) fn inks(cell: Cell) -> [Ink; 3] {
    let inks = match cell {
        Cell::Color(Color::Red) => [0xff5266, 0xc42d4d, 0xffc4cb],
        Cell::Color(Color::Green) => [0x35cc7c, 0x178f5a, 0xc3f7d9],
        Cell::Color(Color::Blue) => [0x3f97ff, 0x2562cf, 0xc4e1ff],
        Cell::Color(Color::Yellow) => [0xffd23e, 0xd9931a, 0xfff6cf],
        Cell::Color(Color::Purple) => [0xb872ff, 0x8143d1, 0xead4ff],
        Cell::Nuisance | Cell::Point | Cell::Empty => [0xc3c9e0, 0x8a91b4, 0xffffff],
        Cell::Hard => [0x9fdde6, 0x5ba3bd, 0xffffff],
        Cell::Iron => [0x666d8c, 0x434965, 0xc3c9e0],
        Cell::Wall => [0xa8795a, 0x6e4a39, 0xc99c78],
        Cell::Sun => [0xff9838, 0xe06a1b, 0xfff6cf],
    };
    inks.map(Ink)
}

/// What marks the cell that ends a game.
pub(super) fn cross(size: Size, ink: Ink) -> Option<Shape> {
    let (column, row) = (DEATH.column as f32, (size.rows() as f32 - DEATH.row as f32));
    let cross = Shape::path("M-17 -17 L17 17 M17 -17 L-17 17", ink).stroked(10.0);
    (size == Size::STANDARD).then(|| cross.moved((column + 0.5) * CELL, (row - 0.5) * CELL))
}

/// What tells a colour without its hue: a heart, a triangle, a ring, a star and a moon.
pub(super) fn mark(color: Color) -> Shape {
    match color {
        Color::Red => Shape::path("M0 15 C-26 -2 -11 -20 0 -7 C11 -20 26 -2 0 15 Z", WHITE),
        Color::Green => Shape::path("M0 -14 L16 12 L-16 12 Z", WHITE),
        Color::Blue => Shape::disc((0.0, 1.0), 10.5, WHITE).stroked(6.5),
        Color::Yellow => Shape::star(5, [18.0, 8.0], Ink(0x9a5606)).moved(0.0, 1.0),
        Color::Purple => Shape::path("M-18 -7 C-8 4 8 4 18 -7 C17 20 -17 20 -18 -7 Z", WHITE),
    }
}
