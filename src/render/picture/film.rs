//! An animation as GIF. Each frame holds only what changed, in one palette that grows as colours
//! turn up.

use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::art::flat_inks;
use super::raster::{Image, Painter};
use super::scene::Scene;

const CELL_PIXELS: u32 = 32;
const MAX_FRAME_PIXELS: f32 = 1e6;
/// Past this many pixels in all frames, frames are further apart.
const MAX_PIXELS: u64 = 200_000_000;

// In hundredths of a second, as GIF counts.
const INTERVAL: u64 = 4;
const FIRST_PAUSE: u16 = 70;
const LAST_PAUSE: u16 = 200;

const UNCHANGED: u8 = 0;

/// `stops` has the moment at which each step begins, and then the end.
pub(super) fn encode(stops: &[Duration], scene_at: impl Fn(Duration) -> Scene) -> Vec<u8> {
    let mut scene = scene_at(Duration::ZERO);
    let mut painter = Painter::new(scene.cell_pixels(CELL_PIXELS, MAX_FRAME_PIXELS));
    let mut shown = painter.paint(&scene);
    let mut palette = Palette::new();
    let mut frames = vec![Frame { delay: FIRST_PAUSE, ..changes(None, &shown, &mut palette) }];
    for (time, delay) in moments(stops, shown.pixels.len() as u64) {
        let next = scene_at(Duration::from_millis(10 * time));
        if next != scene {
            let image = painter.paint(&next);
            frames.push(changes(Some(&shown), &image, &mut palette));
            (scene, shown) = (next, image);
        }
        if let Some(frame) = frames.last_mut() {
            frame.delay = frame.delay.saturating_add(delay);
        }
    }
    write(&shown, &palette, &frames).expect("a valid animation can be written to memory")
}

/// A GIF of one frame.
pub(super) fn still(image: &Image) -> Vec<u8> {
    let mut palette = Palette::new();
    let frame = changes(None, image, &mut palette);
    write(image, &palette, &[frame]).expect("a valid frame can be written to memory")
}

/// When each frame is taken and how long it stays. Every step has at least its first frame.
fn moments(stops: &[Duration], frame_pixels: u64) -> Vec<(u64, u16)> {
    let stops: Vec<u64> = stops.iter().map(|stop| stop.as_millis() as u64 / 10).collect();
    let end = stops[stops.len() - 1];
    let interval = INTERVAL.max(end * frame_pixels / MAX_PIXELS);
    let steps = stops.windows(2).flat_map(|step| {
        let (start, length) = (step[0], step[1] - step[0]);
        let count = (length / interval).max(1);
        let time = move |frame| start + length * frame / count;
        (0..count).map(move |frame| (time(frame), (time(frame + 1) - time(frame)) as u16))
    });
    steps.chain([(end, LAST_PAUSE)]).collect()
}

/// The compressed frame that turns `shown` into `image`.
fn changes(shown: Option<&Image>, image: &Image, palette: &mut Palette) -> Frame<'static> {
    let width = image.width();
    let changed = |column: usize, row: usize| {
        shown.is_none_or(|shown| {
            shown.pixels[row * width + column] != image.pixels[row * width + column]
        })
    };
    let row_changed = |&row: &usize| {
        let span = row * width..(row + 1) * width;
        shown.is_none_or(|shown| shown.pixels[span.clone()] != image.pixels[span])
    };
    let top = (0..image.height()).find(row_changed).unwrap_or(0);
    let rows = top..(0..image.height()).rfind(row_changed).unwrap_or(0) + 1;
    let column_changed = |&column: &usize| rows.clone().any(|row| changed(column, row));
    let columns = (0..width).find(column_changed).unwrap_or(0)
        ..(0..width).rfind(column_changed).unwrap_or(0) + 1;

    let mut indices = Vec::with_capacity(rows.len() * columns.len());
    for row in rows.clone() {
        let mut last = UNCHANGED;
        for column in columns.clone() {
            let index = palette.index(image.pixels[row * width + column]);
            // Carrying a run of one colour over unchanged pixels compresses better than breaking
            // it.
            last = if changed(column, row) || index == last { index } else { UNCHANGED };
            indices.push(last);
        }
    }
    let mut frame = Frame::from_indexed_pixels(
        columns.len() as u16,
        rows.len() as u16,
        indices,
        Some(UNCHANGED),
    );
    (frame.left, frame.top, frame.dispose) =
        (columns.start as u16, rows.start as u16, DisposalMethod::Keep);
    frame.make_lzw_pre_encoded();
    frame
}

fn write(size: &Image, palette: &Palette, frames: &[Frame]) -> Result<Vec<u8>, EncodingError> {
    let mut encoder = Encoder::new(
        Vec::new(),
        size.width() as u16,
        size.height() as u16,
        palette.colors.as_flattened(),
    )?;
    encoder.set_repeat(Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    encoder.into_inner()
}

/// The art's flat inks, and then whichever blends of them are far from every colour so far.
struct Palette {
    colors: Vec<[u8; 3]>,
    /// The index for each colour, by the top six bits of its channels. [`UNCHANGED`] until it is
    /// first asked for.
    known: Vec<u8>,
}

impl Palette {
    /// The squared distance within which a colour passes for another.
    const NEAR: u32 = 16 * 16;

    fn new() -> Palette {
        let mut palette = Palette { colors: vec![[0; 3]], known: vec![UNCHANGED; 1 << 18] };
        for color in flat_inks().map(|ink| ink.channels()) {
            if !palette.colors.contains(&color) {
                palette.known[Palette::key(color)] = palette.colors.len() as u8;
                palette.colors.push(color);
            }
        }
        palette
    }

    fn key(color: [u8; 3]) -> usize {
        color.iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2))
    }

    fn index(&mut self, [red, green, blue, _]: [u8; 4]) -> u8 {
        let (color, key) = ([red, green, blue], Palette::key([red, green, blue]));
        if self.known[key] == UNCHANGED {
            let distance = |other: &[u8; 3]| {
                color.iter().zip(other).map(|(a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let nearest: Option<(u32, usize)> =
                self.colors.iter().map(distance).zip(0..).skip(1).min();
            self.known[key] = match nearest {
                Some((distance, index))
                    if distance <= Palette::NEAR || self.colors.len() == 256 =>
                {
                    index as u8
                }
                _ => {
                    self.colors.push(color);
                    (self.colors.len() - 1) as u8
                }
            };
        }
        self.known[key]
    }
}
