//! The art: each sprite as a list of shapes. A cell is 100 units wide, with the origin at its
//! centre.

use super::shape::{Ink, Shape};
pub(super) use super::signs::{CELL, WHITE};
use super::signs::{cross, inks, mark};
use super::{font, print};
use crate::{Cell, Color, Size};

/// The space between the cells and the edge of their well.
pub(super) const RIM: f32 = 12.5;

pub(super) const PAPER: Ink = Ink(0x12142b);
pub(super) const MUTED: Ink = Ink(0x9da3d4);
pub(super) const GOLD: Ink = Ink(0xffd23e);
pub(super) const WELL: Ink = Ink(0x23274d);
const STRIPE: Ink = Ink(0x282d57);
const ATTIC: Ink = Ink(0x191c3a);
const GUIDE: Ink = Ink(0x4a5190);
const EYE: Ink = Ink(0x1d1633);

/// The waist between a puyo and the one on its right, and the shade under it.
const NECK: &str = "M27 -35 C42 -25 58 -25 73 -35 Q54 0 73 35 C58 25 42 25 27 35 Q46 0 27 -35 Z";
const UNDERSIDE: &str = "M38 20 L62 20 L71 32 L73 38 C58 28 42 28 27 38 L29 32 Z";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mood {
    Calm,
    Popping,
}

/// Which way a bond runs from its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bond {
    Right,
    Up,
    /// To the middle of a square of four.
    Corner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sprite {
    /// The empty board, with the origin at the top left of its cells.
    Well(Size),
    /// What dims the hidden rows, with the same origin.
    Veil(Size),
    Puyo(Cell, Mood),
    /// A puyo that is still to come.
    Ghost(Cell),
    /// What a number on a puyo stands on.
    Badge,
    /// The same as `Well` and `Puyo`, on paper.
    PrintedWell(Size),
    Printed(Cell),
    /// What joins neighbours of one colour into a blob.
    Bond(Color, Bond),
    /// The outline under a popping puyo.
    Halo,
    /// The outline under a bond between popping puyos.
    HaloBond(Bond),
    /// The dashed ring on nuisance that a pop hits.
    Hit,
    /// The corners round a puyo that has just been placed.
    Placed,
    /// What one step of a queue stands on.
    Card,
    Spark(Cell),
    /// A cell-sized square with the origin at its top left, to be stretched into a graph's bar.
    Bar(Color),
    Glyph(char, Ink),
}

/// The inks that cover whole areas, which a palette should hold exactly.
pub(super) fn flat_inks() -> impl Iterator<Item = Ink> {
    [PAPER, WELL, STRIPE, ATTIC, GUIDE, EYE, MUTED]
        .into_iter()
        .chain(Cell::ALL.iter().copied().flat_map(inks))
}

impl Sprite {
    pub fn shapes(self) -> Vec<Shape> {
        match self {
            Sprite::Well(size) => well(size),
            Sprite::Veil(size) => veil(size),
            Sprite::Puyo(cell, mood) => puyo(cell, mood),
            Sprite::Ghost(cell) => {
                let ball = || Shape::disc((0.0, 0.0), 41.0, inks(cell)[0]);
                let sign = cell.color().map(|color| Shape { ink: inks(cell)[0], ..mark(color) });
                [ball().faded(0.2), ball().stroked(5.0)].into_iter().chain(sign).collect()
            }
            Sprite::Badge => {
                vec![Shape::disc((0.0, 0.0), 26.0, WHITE), Shape::disc((0.0, 0.0), 23.0, EYE)]
            }
            Sprite::PrintedWell(size) => print::well(size),
            Sprite::Printed(cell) => print::puyo(cell),
            Sprite::Bond(color, bond) => {
                let [main, shade, _] = inks(color.into());
                match bond {
                    Bond::Right => {
                        vec![Shape::path(UNDERSIDE, shade), neck(bond, main).moved(0.0, -3.0)]
                    }
                    Bond::Up => vec![neck(bond, main).moved(0.0, -3.0)],
                    Bond::Corner => vec![neck(bond, main)],
                }
            }
            Sprite::Halo => vec![Shape::oval((0.0, 0.0), (52.0, 53.0), WHITE)],
            Sprite::HaloBond(bond) => vec![neck(bond, WHITE).stroked(17.0)],
            Sprite::Hit => around(8, || Shape::path("M-9 -47 Q0 -49 9 -47", WHITE).stroked(6.0)),
            Sprite::Placed => {
                around(4, || Shape::path("M-47 -31 L-47 -47 L-31 -47", WHITE).stroked(6.0))
            }
            Sprite::Card => vec![Shape::slab([-112.5, -122.5, 112.5, 122.5], 30.0, WELL)],
            Sprite::Spark(cell) => vec![Shape::disc((0.0, 0.0), 14.0, inks(cell)[0])],
            Sprite::Bar(color) => {
                vec![Shape::slab([0.0, 0.0, CELL, CELL], 0.0, inks(color.into())[0])]
            }
            Sprite::Glyph(letter, ink) => font::glyph(letter, ink).into_iter().collect(),
        }
    }

    /// Tells sprites apart within one picture.
    pub fn name(self) -> String {
        let name = match self {
            Sprite::Well(_) => "well".to_owned(),
            Sprite::Veil(_) => "veil".to_owned(),
            Sprite::Puyo(cell, Mood::Calm) => cell.name().to_owned(),
            Sprite::Puyo(cell, Mood::Popping) => format!("{}-popping", cell.name()),
            Sprite::Bond(color, bond) => format!("bond-{}-{bond:?}", color.name()),
            Sprite::Ghost(cell) => format!("ghost-{}", cell.name()),
            Sprite::PrintedWell(size) => format!("printed-well-{size}"),
            Sprite::Printed(cell) => format!("printed-{}", cell.name()),
            Sprite::HaloBond(bond) => format!("halo-{bond:?}"),
            Sprite::Spark(cell) => format!("spark-{}", cell.name()),
            Sprite::Bar(color) => format!("bar-{}", color.name()),
            Sprite::Glyph(letter, Ink(ink)) => format!("glyph-{:x}-{ink:x}", u32::from(letter)),
            Sprite::Badge | Sprite::Halo | Sprite::Hit | Sprite::Placed | Sprite::Card => {
                format!("{self:?}")
            }
        };
        name.to_lowercase()
    }
}

fn around(copies: u8, shape: impl Fn() -> Shape) -> Vec<Shape> {
    (0..copies).map(|copy| shape().turned(360.0 * f32::from(copy) / f32::from(copies))).collect()
}

fn well(size: Size) -> Vec<Shape> {
    let [width, height, attic] =
        [size.columns(), size.rows(), size.hidden_rows()].map(|cells| cells as f32 * CELL);
    let mut shapes = vec![Shape::slab([-RIM, -RIM, width + RIM, height + RIM], 36.0, WELL)];
    for left in (1..size.columns()).step_by(2).map(|column| column as f32 * CELL) {
        shapes.push(Shape::slab([left, attic, left + CELL, height], 16.0, STRIPE));
    }
    shapes.push(hidden_rows(size));
    shapes.extend(cross(size, GUIDE));
    shapes
}

fn hidden_rows(size: Size) -> Shape {
    let (right, bottom) = (size.columns() as f32 * CELL + RIM, size.hidden_rows() as f32 * CELL);
    let (left, top, bend, turn) = (-RIM, -RIM, 36.0 - RIM, right - 36.0);
    let data = format!(
        "M{left} {bottom} L{left} {bend} Q{left} {top} {bend} {top} L{turn} {top} Q{right} {top} {right} {bend} \
         L{right} {bottom} Z"
    );
    Shape::path(&data, ATTIC)
}

fn veil(size: Size) -> Vec<Shape> {
    let (right, bottom) = (size.columns() as f32 * CELL + RIM, size.hidden_rows() as f32 * CELL);
    vec![
        hidden_rows(size).faded(0.55),
        Shape::slab([-RIM, bottom - 3.0, right, bottom], 0.0, GUIDE),
    ]
}

fn neck(bond: Bond, ink: Ink) -> Shape {
    match bond {
        Bond::Right => Shape::path(NECK, ink),
        Bond::Up => Shape::path(NECK, ink).turned(-90.0),
        Bond::Corner => {
            Shape::path("M22 -50 L26 -76 L50 -80 L74 -76 L78 -50 L70 -30 L50 -22 L26 -26 Z", ink)
        }
    }
}

fn puyo(cell: Cell, mood: Mood) -> Vec<Shape> {
    let [main, shade, light] = inks(cell);
    let ball = |radius: f32| {
        let body = |y, ink| Shape::oval((0.0, y), (radius, radius - 1.0), ink);
        let gloss =
            Shape::oval((0.0, 10.0 - radius), (9.0, 4.0), light).turned(-40.0).moved(0.0, -2.0);
        vec![body(3.0, shade), body(-3.0, main), gloss]
    };
    let block = |round| {
        vec![
            Shape::slab([-45.0, -45.0, 45.0, 46.0], round, shade),
            Shape::slab([-45.0, -45.0, 45.0, 39.0], round, main),
        ]
    };
    let sleepy = || Shape::path("M-22 -2 Q-15 5 -8 -2 M8 -2 Q15 5 22 -2", EYE).stroked(5.0);
    let (mut shapes, details) = match cell {
        Cell::Empty => return Vec::new(),
        Cell::Color(color) => {
            (ball(45.0), eyes(mood).into_iter().chain([mark(color).moved(0.0, 15.0)]).collect())
        }
        Cell::Nuisance => (ball(39.0), vec![sleepy()]),
        Cell::Hard => (
            block(22.0),
            vec![Shape::slab([-34.0, -34.0, 34.0, 28.0], 14.0, light).stroked(4.0), sleepy()],
        ),
        Cell::Iron => (ball(45.0), around(6, || Shape::disc((25.0, 0.0), 5.0, light))),
        Cell::Point => {
            let plus = Shape::path("M-12 -2 L12 -2 M0 -14 L0 10", EYE).stroked(7.0);
            (ball(39.0), vec![Shape::disc((0.0, -2.0), 23.0, GOLD), plus])
        }
        Cell::Sun => (
            vec![Shape::star(10, [49.0, 35.0], main)],
            vec![Shape::disc((0.0, 0.0), 30.0, light), sleepy()],
        ),
        Cell::Wall => {
            let mortar = "M-46 -17 L46 -17 M-46 17 L46 17 M0 -46 L0 -17 M-24 -17 L-24 17 M24 -17 L24 17 M0 17 L0 46";
            let outline = || Shape::slab([-47.0, -47.0, 47.0, 47.0], 5.0, main);
            let edge = Shape { ink: shade, ..outline() }.stroked(5.0);
            (vec![outline()], vec![Shape::path(mortar, shade).stroked(5.0), edge])
        }
    };
    shapes.extend::<Vec<Shape>>(details);
    shapes
}

fn eyes(mood: Mood) -> Vec<Shape> {
    let eye = |x: f32| {
        [Shape::oval((x, -12.0), (6.5, 8.5), EYE), Shape::disc((x - 1.5, -15.5), 2.6, WHITE)]
    };
    match mood {
        Mood::Calm => [-17.0, 17.0].into_iter().flat_map(eye).collect(),
        Mood::Popping => {
            vec![Shape::path("M-23 -19 L-11 -12 L-23 -5 M23 -19 L11 -12 L23 -5", EYE).stroked(5.5)]
        }
    }
}
