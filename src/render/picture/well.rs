//! One board of a match in motion, for a screen that draws the falling pair itself.

use super::animation::Flight;
use super::art::{CELL, RIM, WELL};
use super::panel::Grid;
use super::raster::{Image, Painter};
use super::scene::Scene;
use super::versus::in_motion;
use crate::versus::{Seat, View};
use crate::{Size, Spot};

/// Draws one player's board, frame after frame.
pub struct Well {
    seat: Seat,
    painter: Painter,
    drawn: Option<(Scene, u32)>,
}

impl Well {
    /// The board of this player.
    pub fn new(seat: Seat) -> Well {
        Well { seat, painter: Painter::new(1), drawn: None }
    }

    /// The board in the frame `now`, after the `moments` so far, with a rim of an eighth of a cell.
    /// It is `None` if it looks as it did when it was last drawn.
    pub fn redraw(&mut self, moments: &[View], now: f32, cell_pixels: u32) -> Option<Image> {
        let grid = Grid { size: Size::STANDARD, top_left: (RIM, RIM) };
        let [width, height] =
            [grid.size.columns(), grid.size.rows()].map(|cells| cells as f32 * CELL + 2.0 * RIM);
        let mut scene = Scene::new(width, height, Some(WELL));
        grid.draw(&mut scene, |scene| in_motion(scene, grid, self.seat, moments, now, split));

        let cell_pixels = scene.cell_pixels(cell_pixels.max(1), 16e6);
        let wanted = (scene, cell_pixels);
        if self.drawn.as_ref() == Some(&wanted) {
            return None;
        }
        self.painter.resize(cell_pixels);
        Some(self.painter.paint(&self.drawn.insert(wanted).0))
    }
}

/// The pair is down already when it locks. Only a half with nothing under it falls on.
fn split(_: Size, landed: &[Spot]) -> Vec<Flight> {
    let beside = |to: Spot| landed.iter().find(|other| other.column != to.column);
    let rows = |to: Spot| beside(to).map_or(0, |other| other.row.saturating_sub(to.row));
    landed.iter().map(|&to| Flight { to, rows: rows(to) }).collect()
}
