//! Flat-coloured outlines: all that the art is made of.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ink(pub u32);

impl Ink {
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

pub(super) struct Shape {
    pub path: Path,
    pub ink: Ink,
    pub opacity: f32,
    /// The width of a round pen that draws the path. Without one, the path is filled.
    pub pen: Option<f32>,
}

impl Shape {
    /// A path in SVG's notation. Only `M L Q C Z` are known, and each needs its letter.
    pub fn path(data: &str, ink: Ink) -> Shape {
        let is_verb = |letter: char| letter.is_ascii_uppercase();
        let mut path = PathBuilder::new();
        for (verb, numbers) in data.matches(is_verb).zip(data.split(is_verb).skip(1)) {
            let numbers: Vec<f32> =
                numbers.split_whitespace().filter_map(|number| number.parse().ok()).collect();
            match (verb, &numbers[..]) {
                ("M", &[x, y]) => path.move_to(x, y),
                ("L", &[x, y]) => path.line_to(x, y),
                ("Q", &[x1, y1, x, y]) => path.quad_to(x1, y1, x, y),
                ("C", &[x1, y1, x2, y2, x, y]) => path.cubic_to(x1, y1, x2, y2, x, y),
                ("Z", []) => path.close(),
                _ => unreachable!("the art has a malformed path: {data}"),
            }
        }
        Shape::filled(path.finish(), ink)
    }

    pub fn oval((x, y): (f32, f32), (across, down): (f32, f32), ink: Ink) -> Shape {
        let bounds = Rect::from_ltrb(x - across, y - down, x + across, y + down);
        Shape::filled(bounds.and_then(PathBuilder::from_oval), ink)
    }

    pub fn disc(centre: (f32, f32), radius: f32, ink: Ink) -> Shape {
        Shape::oval(centre, (radius, radius), ink)
    }

    /// A rectangle whose corners are rounded over the length `round`.
    pub fn slab([left, top, right, bottom]: [f32; 4], round: f32, ink: Ink) -> Shape {
        let mut path = PathBuilder::new();
        path.move_to(left + round, top);
        path.line_to(right - round, top);
        path.quad_to(right, top, right, top + round);
        path.line_to(right, bottom - round);
        path.quad_to(right, bottom, right - round, bottom);
        path.line_to(left + round, bottom);
        path.quad_to(left, bottom, left, bottom - round);
        path.line_to(left, top + round);
        path.quad_to(left, top, left + round, top);
        path.close();
        Shape::filled(path.finish(), ink)
    }

    /// A star whose corners lie by turns on two circles.
    pub fn star(points: u8, radii: [f32; 2], ink: Ink) -> Shape {
        let mut path = PathBuilder::new();
        path.move_to(0.0, -radii[0]);
        for corner in 1..2 * points {
            let (sin, cos) =
                (f32::from(corner) * std::f32::consts::PI / f32::from(points)).sin_cos();
            let radius = radii[usize::from(corner % 2)];
            path.line_to(radius * sin, -radius * cos);
        }
        path.close();
        Shape::filled(path.finish(), ink)
    }

    fn filled(path: Option<Path>, ink: Ink) -> Shape {
        Shape { path: path.expect("the art has no empty shape"), ink, opacity: 1.0, pen: None }
    }

    pub fn stroked(self, width: f32) -> Shape {
        Shape { pen: Some(width), ..self }
    }

    pub fn faded(self, opacity: f32) -> Shape {
        Shape { opacity, ..self }
    }

    pub fn moved(self, x: f32, y: f32) -> Shape {
        self.transformed(Transform::from_translate(x, y))
    }

    pub fn scaled(self, factor: f32) -> Shape {
        let pen = self.pen.map(|pen| pen * factor);
        Shape { pen, ..self.transformed(Transform::from_scale(factor, factor)) }
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, degrees: f32) -> Shape {
        self.transformed(Transform::from_rotate(degrees))
    }

    fn transformed(self, transform: Transform) -> Shape {
        Shape { path: self.path.transform(transform).expect("the art is finite"), ..self }
    }
}
