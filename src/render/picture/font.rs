//! The letters that captions and names need, drawn with a round pen. They are 40 units tall, with the origin
//! at the top left.

use super::shape::{Ink, Shape};

pub(super) const HEIGHT: f32 = 40.0;

pub(super) fn glyph(letter: char, ink: Ink) -> Option<Shape> {
    let data = match letter {
        '0' | 'O' => "M12 0 C28 0 28 40 12 40 C-4 40 -4 0 12 0 Z",
        '1' => "M4 8 L15 0 L15 40",
        '2' => "M1 8 C4 -4 23 -2 23 10 C23 20 8 28 1 40 L24 40",
        '3' => "M2 5 C10 -5 30 3 19 16 Q16 19 10 19 C30 19 27 40 12 40 Q4 40 1 34",
        '4' => "M19 40 L19 0 L0 29 L25 29",
        '5' => "M22 0 L4 0 L2 18 C26 8 31 40 11 40 Q4 40 1 35",
        '6' => "M19 0 C6 1 0 14 0 27 C0 44 24 44 24 27 C24 12 3 12 0 27",
        '7' => "M0 0 L24 0 L8 40",
        '8' => "M12 18 C-2 18 -2 0 12 0 C26 0 26 18 12 18 C-4 18 -4 40 12 40 C28 40 28 18 12 18 Z",
        '9' => "M5 40 C18 39 24 26 24 13 C24 -4 0 -4 0 13 C0 28 21 28 24 13",
        'A' => "M-1 40 L12 0 L25 40 M3 29 L21 29",
        'B' => "M2 19 L11 19 C25 19 25 0 11 0 L2 0 L2 40 L12 40 C28 40 28 19 11 19",
        'C' => "M24 5 C14 -6 0 2 0 20 C0 38 14 46 24 35",
        'D' => "M1 0 L1 40 L7 40 C30 40 30 0 7 0 Z",
        'E' => "M23 0 L2 0 L2 40 L23 40 M2 19 L19 19",
        'F' => "M23 0 L2 0 L2 40 M2 19 L19 19",
        'G' => "M24 5 C14 -6 0 2 0 20 C0 38 13 45 24 36 L24 22 L14 22",
        'H' => "M1 0 L1 40 M23 0 L23 40 M1 20 L23 20",
        'I' => "M1 0 L1 40",
        'J' => "M22 0 L22 28 C22 44 2 44 1 30",
        'K' => "M2 0 L2 40 M22 0 L2 24 M9 17 L24 40",
        'L' => "M2 0 L2 40 L23 40",
        'M' => "M1 40 L1 0 L16 27 L31 0 L31 40",
        'N' => "M1 40 L1 0 L23 40 L23 0",
        'P' => "M2 40 L2 0 L11 0 C28 0 28 23 11 23 L2 23",
        'Q' => "M12 0 C28 0 28 40 12 40 C-4 40 -4 0 12 0 Z M15 30 L26 43",
        'R' => "M2 40 L2 0 L11 0 C27 0 27 22 11 22 L2 22 M12 22 L23 40",
        'S' => "M22 4 C10 -5 -4 4 3 14 C7 20 18 19 22 26 C28 38 10 45 1 35",
        'T' => "M0 0 L24 0 M12 0 L12 40",
        'U' => "M1 0 L1 27 C1 44 23 44 23 27 L23 0",
        'V' => "M0 0 L12 40 L24 0",
        'W' => "M-1 0 L7 40 L16 12 L25 40 L33 0",
        'X' => "M1 0 L23 40 M23 0 L1 40",
        'Y' => "M0 0 L12 21 L24 0 M12 21 L12 40",
        'Z' => "M1 0 L23 0 L1 40 L23 40",
        '+' => "M1 21 L23 21 M12 10 L12 32",
        '-' => "M4 22 L20 22",
        ',' => "M2 38 L-1 46",
        '.' => "M1 39 L1 40",
        ':' => "M1 13 L1 14 M1 35 L1 36",
        '=' => "M2 14 L22 14 M2 28 L22 28",
        '/' | '\\' => "M20 0 L4 40",
        '(' => "M17 -3 Q1 20 17 43",
        ')' => "M7 -3 Q23 20 7 43",
        '_' => "M0 42 L24 42",
        _ => return None,
    };
    Some(Shape::path(data, ink).stroked(7.5))
}

/// How far the next letter is from this one.
pub(super) fn advance(letter: char) -> f32 {
    match letter {
        'I' | ',' | '.' | ':' => 15.0,
        ' ' => 18.0,
        'M' | 'W' => 45.0,
        _ => 37.0,
    }
}

/// From the left of the first letter to the right of the last.
pub(super) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum::<f32>() - 13.0
}

/// The number with commas between its thousands.
pub(super) fn grouped(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
