//! Chains, puzzles and matches as SVG, PNG and GIF.
//!
//! ```
//! use puyochain::render::picture;
//! use puyochain::{Options, Position};
//!
//! let position: Position = "G.....\nRGGG..\nRRR...".parse()?;
//! let replay = position.play(Options::default())?;
//! assert!(picture::svg(&replay).starts_with("<svg"));
//! assert!(picture::gif(&replay).starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every format shows the same art, and none needs a font.

// `art`, `print` and `font` describe sprites as shapes. Each kind of picture stamps sprites on a
// `scene`, which `vector` writes as SVG and `raster` paints as pixels.
mod animation;
mod art;
mod diagram;
mod film;
mod font;
mod pack;
mod panel;
mod poster;
mod print;
mod raster;
mod scene;
mod screen;
mod shape;
mod sheet;
mod signs;
mod vector;
mod versus;
mod well;

pub use poster::Poster;
pub use versus::match_gif;
#[doc(hidden)]
pub use {animation::Animation, raster::Image, screen::tray_signs, well::Well};

use crate::{Cell, Replay};
use art::{CELL, Mood, Sprite};
use scene::Scene;

/// A sheet of all moves, nuisance drops and rounds, as an SVG document.
pub fn svg(replay: &Replay) -> String {
    vector::write(&sheet::sheet(replay))
}

/// The same sheet as [`svg`], as a PNG file. Cells are 40 pixels wide, or less on a very large
/// sheet.
pub fn png(replay: &Replay) -> Vec<u8> {
    let scene = sheet::sheet(replay);
    raster::Painter::new(scene.cell_pixels(40, 24e6)).paint(&scene).png()
}

/// The replay as a looping GIF file, with pops and falls. A very long one has fewer frames for each
/// step.
pub fn gif(replay: &Replay) -> Vec<u8> {
    let animation = Animation::new(replay);
    film::encode(animation.stops(), |time| animation.frame(time))
}

/// One cell on a clear background, as an SVG document.
#[doc(hidden)]
pub fn icon(cell: Cell) -> String {
    let mut scene = Scene::new(CELL, CELL, None);
    scene.stamp(Sprite::Puyo(cell, Mood::Calm), (CELL / 2.0, CELL / 2.0));
    vector::write(&scene)
}
