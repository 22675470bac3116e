//! A puzzle as it is set: its goal over the board, and its whole queue beside it.

use super::art::{CELL, GOLD, MUTED, Mood, PAPER, RIM, Sprite, WHITE};
use super::panel::Grid;
use super::raster::{Image, Painter};
use super::scene::{Point, Scene};
use super::{film, font, vector};
use crate::rules::COLUMNS;
use crate::{Cell, Pair, Position, Replay, Step};

const MARGIN: f32 = 62.5;
const LINE_HEIGHT: f32 = 70.0;
const CELL_PIXELS: u32 = 56;

/// The room for one step of the queue. Five of them are as tall as the board.
const SLOT: Point = (250.0, 265.0);
/// A longer queue is drawn at half the size.
const MOST_LARGE_SLOTS: usize = 20;
/// A drop's taller columns are cut here. Their numbers tell the rest.
const MOST_DROP_ROWS: u8 = 4;

/// A still picture of a puzzle, a pack, a hint or a match.
///
/// ```
/// use puyochain::render::picture::Poster;
///
/// let puzzle = "RRR...\npairs: RB\ngoal: chain 1".parse()?;
/// assert!(Poster::new(&puzzle).svg().contains("Make a chain of exactly 1"));
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
pub struct Poster {
    pub(super) scene: Scene,
}

impl Poster {
    /// A position before any move: its board, its goal, and all its pairs and drops.
    ///
    /// Moves are not drawn, so it gives no solution away.
    pub fn new(position: &Position) -> Poster {
        let size = position.board().size();
        let board = (size.columns() as f32 * CELL, size.rows() as f32 * CELL);
        let queue = QueueLayout::new(position.steps().len());
        let width = (board.0 + queue.width()).max(COLUMNS as f32 * CELL);

        let goal = position.goal().map(|goal| goal.describe()).unwrap_or_default();
        let lines = wrap(&goal.to_uppercase(), width);
        let top = MARGIN + lines.len() as f32 * LINE_HEIGHT + RIM;
        let bottom = top + board.1.max(queue.height());
        let mut scene = Scene::new(width + 2.0 * MARGIN, bottom + MARGIN, Some(PAPER));
        scene.title = Some(title(position));

        for (nth, line) in lines.iter().enumerate() {
            scene.write(line, (MARGIN, MARGIN - RIM + nth as f32 * LINE_HEIGHT), 1.0, GOLD);
        }
        let grid = Grid { size, top_left: (MARGIN, top) };
        grid.draw(&mut scene, |scene| grid.puyos(scene, position.board(), None));
        queue.draw(&mut scene, (MARGIN + board.0 + 2.0 * RIM, top - RIM), position.steps());
        Poster { scene }
    }

    /// Whether `position` is an unplayed puzzle, better shown by a poster than by its `replay`.
    ///
    /// With only pairs or only a goal, a board that pops as it stands is no puzzle.
    #[doc(hidden)]
    pub fn suits(position: &Position, replay: &Replay) -> bool {
        let (has_pairs, has_goal) = (position.pairs().next().is_some(), position.goal().is_some());
        let is_quiet = replay.longest_chain() == 0;
        let is_puzzle = if is_quiet { has_pairs || has_goal } else { has_pairs && has_goal };
        is_puzzle && replay.played() == 0
    }

    /// As an SVG document.
    pub fn svg(&self) -> String {
        vector::write(&self.scene)
    }

    /// As pixels. Cells are 56 wide, or less on a very large poster.
    #[doc(hidden)]
    pub fn image(&self) -> Image {
        Painter::new(self.scene.cell_pixels(CELL_PIXELS, 24e6)).paint(&self.scene)
    }

    /// As a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.image().png()
    }

    /// As a GIF file of one frame.
    pub fn gif(&self) -> Vec<u8> {
        film::still(&self.image())
    }
}

/// What the picture shows, for a screen reader.
fn title(position: &Position) -> String {
    let pairs: Vec<_> = position.pairs().map(|(pair, _)| pair.to_string()).collect();
    let goal = position.goal().map(|goal| format!(" Goal: {}.", goal.describe()));
    let pairs = (!pairs.is_empty()).then(|| format!(" Pairs: {}.", pairs.join(" ")));
    format!("A puzzle.{}{}", goal.unwrap_or_default(), pairs.unwrap_or_default())
}

/// `text` in lines of up to `width`.
pub(super) fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if font::width(&format!("{line} {word}")) <= width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The queue runs down each column of slots, then on to the next.
struct QueueLayout {
    zoom: f32,
    rows: usize,
    columns: usize,
}

impl QueueLayout {
    fn new(steps: usize) -> QueueLayout {
        let (zoom, rows) = if steps <= MOST_LARGE_SLOTS { (1.0, 5) } else { (0.5, 10) };
        let rows = steps.isqrt().max(rows);
        QueueLayout { zoom, rows, columns: steps.div_ceil(rows) }
    }

    fn width(&self) -> f32 {
        self.columns as f32 * SLOT.0 * self.zoom
    }

    fn height(&self) -> f32 {
        if self.columns == 0 { 0.0 } else { self.rows as f32 * SLOT.1 * self.zoom - 2.0 * RIM }
    }

    fn draw(&self, scene: &mut Scene, (left, top): Point, steps: &[Step]) {
        let mut pairs = 0;
        for (index, &step) in steps.iter().enumerate() {
            let x = left + (index / self.rows) as f32 * SLOT.0 * self.zoom;
            let y = top + (index % self.rows) as f32 * SLOT.1 * self.zoom;
            let slot = match step {
                Step::Pair(pair, _) => {
                    pairs += 1;
                    pair_slot(pair, pairs)
                }
                Step::Drop(counts) => drop_slot(counts),
            };
            scene.paste(&slot, (x, y), self.zoom);
        }
    }
}

fn empty_slot() -> Scene {
    let mut slot = Scene::new(SLOT.0, SLOT.1, None);
    slot.stamp(Sprite::Card, (SLOT.0 / 2.0, SLOT.1 / 2.0));
    slot
}

/// The pair as it enters the board, with its axis below, beside its number.
fn pair_slot(pair: Pair, number: usize) -> Scene {
    let mut slot = empty_slot();
    let (x, y) = (165.0, SLOT.1 / 2.0);
    slot.stamp(Sprite::Puyo(pair.child.into(), Mood::Calm), (x, y - CELL / 2.0));
    slot.stamp(Sprite::Puyo(pair.axis.into(), Mood::Calm), (x, y + CELL / 2.0));
    slot.write_centred(&number.to_string(), (67.0, y), 1.0, 70.0, WHITE);
    slot
}

/// The six columns in small, each over its count.
fn drop_slot(counts: [u8; COLUMNS]) -> Scene {
    const PITCH: f32 = 34.0;
    let mut slot = empty_slot();
    let word_left = (SLOT.0 - 0.6 * font::width("DROP")) / 2.0;
    slot.write("DROP", (word_left, 28.0), 0.6, MUTED);
    for (column, count) in counts.into_iter().enumerate() {
        let x = SLOT.0 / 2.0 + (column as f32 - 2.5) * PITCH;
        for row in 0..count.min(MOST_DROP_ROWS) {
            let centre = (x, 185.0 - f32::from(row) * PITCH);
            slot.stamp_scaled(Sprite::Puyo(Cell::Nuisance, Mood::Calm), centre, (0.4, 0.4));
        }
        slot.write_centred(&count.to_string(), (x, 225.0), 0.6, PITCH - 8.0, WHITE);
    }
    slot
}
