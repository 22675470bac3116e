//! A picture as a list of sprites and their places.

use super::art::{CELL, Sprite};
use super::font;
use super::shape::Ink;

pub(super) type Point = (f32, f32);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    pub sprite: Sprite,
    pub at: Point,
    pub scale: (f32, f32),
}

#[derive(PartialEq)]
pub(super) struct Scene {
    pub width: f32,
    pub height: f32,
    pub background: Option<Ink>,
    /// What the picture shows, for a screen reader.
    pub title: Option<String>,
    /// Back to front.
    pub stamps: Vec<Stamp>,
}

impl Scene {
    pub fn new(width: f32, height: f32, background: Option<Ink>) -> Scene {
        Scene { width, height, background, title: None, stamps: Vec::new() }
    }

    pub fn stamp(&mut self, sprite: Sprite, at: Point) {
        self.stamp_scaled(sprite, at, (1.0, 1.0));
    }

    pub fn stamp_scaled(&mut self, sprite: Sprite, at: Point, scale: (f32, f32)) {
        self.stamps.push(Stamp { sprite, at, scale });
    }

    /// Stamps all of `part`, with its top left corner at `(left, top)`.
    pub fn paste(&mut self, part: &Scene, (left, top): Point, zoom: f32) {
        for &Stamp { sprite, at: (x, y), scale: (across, down) } in &part.stamps {
            let at = (left + x * zoom, top + y * zoom);
            self.stamp_scaled(sprite, at, (across * zoom, down * zoom));
        }
    }

    /// Writes `text` from its top left corner.
    pub fn write(&mut self, text: &str, (mut x, y): Point, scale: f32, ink: Ink) {
        for letter in text.chars() {
            debug_assert!(
                letter == ' ' || font::glyph(letter, ink).is_some(),
                "the font has no {letter}"
            );
            self.stamp_scaled(Sprite::Glyph(letter, ink), (x, y), (scale, scale));
            x += font::advance(letter) * scale;
        }
    }

    /// Writes `text` at `scale`, or smaller where that would be wider than `room`.
    pub fn write_centred(&mut self, text: &str, (x, y): Point, scale: f32, room: f32, ink: Ink) {
        let scale = scale.min(room / font::width(text));
        let corner = (x - font::width(text) * scale / 2.0, y - font::HEIGHT * scale / 2.0);
        self.write(text, corner, scale, ink);
    }

    /// The cell size, up to `wanted`, at which the scene has about `max_pixels` at most.
    pub fn cell_pixels(&self, wanted: u32, max_pixels: f32) -> u32 {
        let cells = self.width * self.height / (CELL * CELL);
        ((max_pixels / cells).sqrt() as u32).clamp(1, wanted)
    }
}
