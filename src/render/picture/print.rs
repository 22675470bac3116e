//! Art for paper: dark lines on white, in which shapes tell the colours apart.

use super::shape::{Ink, Shape};
use super::signs::{self, CELL, WHITE};
use crate::{Cell, Size};

pub(super) const BLACK: Ink = Ink(0x111111);
const GREY: Ink = Ink(0x777777);
const FAINT: Ink = Ink(0xcfcfcf);

pub(super) fn well(size: Size) -> Vec<Shape> {
    let [width, height, attic] =
        [size.columns(), size.rows(), size.hidden_rows()].map(|cells| cells as f32 * CELL);
    let line = |data: String, ink, pen| Shape::path(&data, ink).stroked(pen);
    let upright = |x: f32| line(format!("M{x} 0 L{x} {height}"), FAINT, 2.5);
    let level = |y: f32| line(format!("M0 {y} L{width} {y}"), FAINT, 2.5);
    let mut shapes: Vec<_> = (1..size.columns()).map(|it| upright(it as f32 * CELL)).collect();
    shapes.extend((1..size.rows()).map(|row| level(row as f32 * CELL)));
    shapes.push(line(format!("M0 {attic} L{width} {attic}"), GREY, 5.0));
    let (right, bottom) = (width + 4.0, height + 4.0);
    shapes.push(line(format!("M-4 0 L-4 {bottom} L{right} {bottom} L{right} 0"), BLACK, 7.0));
    shapes.extend(signs::cross(size, GREY));
    shapes
}

pub(super) fn puyo(cell: Cell) -> Vec<Shape> {
    let outlined =
        |shape: &dyn Fn(Ink) -> Shape, fill| vec![shape(fill), shape(BLACK).stroked(4.0)];
    let ball = |radius: f32| move |ink| Shape::disc((0.0, 0.0), radius, ink);
    let block = |ink| Shape::slab([-41.0, -41.0, 41.0, 41.0], 8.0, ink);
    let sign = |data| Some(Shape::path(data, GREY).stroked(6.0));
    let cross = "M-13 -13 L13 13 M13 -13 L-13 13";
    let (mut shapes, detail) = match cell {
        Cell::Empty => return Vec::new(),
        Cell::Color(color) => {
            let [_, _, light] = signs::inks(cell);
            let mark = Shape { ink: BLACK, ..signs::mark(color) }.scaled(1.5);
            (outlined(&ball(44.0), light), Some(mark))
        }
        Cell::Nuisance => (outlined(&ball(33.0), WHITE), sign(cross)),
        Cell::Point => (outlined(&ball(33.0), WHITE), sign("M-17 0 L17 0 M0 -17 L0 17")),
        Cell::Hard => (outlined(&block, WHITE), sign(cross)),
        Cell::Iron => (outlined(&ball(44.0), GREY), None),
        Cell::Wall => (outlined(&block, GREY), None),
        Cell::Sun => (outlined(&|ink| Shape::star(10, [46.0, 30.0], ink), WHITE), None),
    };
    shapes.extend(detail);
    shapes
}
