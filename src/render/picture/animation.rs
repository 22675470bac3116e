//! A replay in motion: what the board looks like at any moment.

use std::time::Duration;

use super::art::{CELL, Mood, PAPER, RIM, Sprite, WELL};
use super::panel::{Caption, Grid, Panel};
use super::raster::{Image, Painter};
use super::scene::Scene;
use crate::{Board, Cell, Group, Replay, Round, Size, Spot};

// The phases of a round, in seconds: groups are marked, they burst, and what falls squashes as it
// lands.
const MARK: f32 = 0.36;
const BURST: f32 = 0.24;
const SQUASH: f32 = 0.08;
/// How long a placed pair rests before the next step.
const REST: f32 = 0.12;

// A fall, in cells and seconds.
const FIRST_SPEED: f32 = 4.0;
const GRAVITY: f32 = 90.0;

/// A replay that can be drawn at any moment, for a player of one's own.
///
/// It is a series of steps: one for each pair or nuisance drop that lands, and one for each round.
///
/// ```
/// use puyochain::render::picture::Animation;
/// use puyochain::{Options, Position};
///
/// let position: Position = "RRR...\npairs: RB\nmoves: 4U".parse()?;
/// let mut animation = Animation::new(&position.play(Options::default())?);
/// let [_start, landed, _popped] = animation.stops()[..] else { panic!("there are two steps") };
/// let image = animation.draw(landed, 40);
/// assert_eq!(image.rgba().len(), 4 * image.width() * image.height());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Animation {
    replay: Replay,
    steps: Vec<Step>,
    stops: Vec<Duration>,
    painter: Painter,
}

struct Step {
    turn: usize,
    /// `None` while the turn's puyos land.
    round: Option<usize>,
    caption: Caption,
}

/// A puyo on its way down to a spot.
pub(super) struct Flight {
    pub to: Spot,
    pub rows: usize,
}

impl Animation {
    /// The animation of `replay`.
    pub fn new(replay: &Replay) -> Animation {
        let (mut steps, mut stops) = (Vec::new(), vec![Duration::ZERO]);
        for event in replay.events().filter(|event| !event.is_idle()) {
            let (turn, round) = (event.turn_number() - 1, event.round_number().checked_sub(1));
            steps.push(Step { turn, round, caption: Caption::of(event) });
            let seconds = match event.round() {
                None => flight_time(&arrivals(event.board().size(), event.turn().landed())) + REST,
                Some(round) => MARK + BURST + flight_time(&falls(round)),
            };
            let length = Duration::from_millis(10 * (seconds * 100.0).ceil() as u64);
            stops.push(stops[stops.len() - 1] + length);
        }
        Animation { replay: replay.clone(), steps, stops, painter: Painter::new(1) }
    }

    /// The moment at which each step begins, and then the end. Every puyo is at rest at each of
    /// them.
    pub fn stops(&self) -> &[Duration] {
        &self.stops
    }

    /// The board at `time`, without captions, and with a rim of an eighth of a cell.
    ///
    /// A cell is `cell_pixels` wide: at least 1, and less than asked if the image would pass 16
    /// million pixels.
    pub fn draw(&mut self, time: Duration, cell_pixels: u32) -> Image {
        let size = self.replay.end().size();
        let [width, height] =
            [size.columns(), size.rows()].map(|cells| cells as f32 * CELL + 2.0 * RIM);
        let mut scene = Scene::new(width, height, Some(WELL));
        self.draw_board(&mut scene, Grid { size, top_left: (RIM, RIM) }, time);
        self.painter.resize(scene.cell_pixels(cell_pixels.max(1), 16e6));
        self.painter.paint(&scene)
    }

    /// The board at `time` with its captions.
    pub(super) fn frame(&self, time: Duration) -> Scene {
        let last = Caption::last(&self.replay);
        let caption = self.step_at(time).map_or(&last, |(step, _)| &step.caption);
        let panel = Panel::new(self.replay.end().size());
        let mut scene = Scene::new(panel.width(), panel.height(), Some(PAPER));
        let grid = panel.caption(&mut scene, (0.0, 0.0), caption);
        self.draw_board(&mut scene, grid, time);
        scene
    }

    /// The step under way, and the seconds since it began.
    fn step_at(&self, time: Duration) -> Option<(&Step, f32)> {
        let index = self.stops.partition_point(|&stop| stop <= time) - 1;
        Some((self.steps.get(index)?, (time - self.stops[index]).as_secs_f32()))
    }

    fn draw_board(&self, scene: &mut Scene, grid: Grid, time: Duration) {
        grid.draw(scene, |scene| {
            let Some((step, seconds)) = self.step_at(time) else {
                return grid.puyos(scene, self.replay.end(), None);
            };
            let turn = &self.replay.turns()[step.turn];
            let (chain, landed) = (turn.chain(), turn.landed());
            match step.round {
                None => fly(scene, grid, chain.start(), &arrivals(grid.size, landed), seconds),
                Some(round) => pop(scene, grid, &chain.rounds()[round], seconds),
            }
        });
    }
}

fn falls(round: &Round) -> Vec<Flight> {
    round
        .falls()
        .iter()
        .map(|fall| Flight { to: fall.to, rows: fall.from.row - fall.to.row })
        .collect()
}

/// The puyos that land start just above the board.
pub(super) fn arrivals(size: Size, landed: &[Spot]) -> Vec<Flight> {
    let lowest = |to: Spot| {
        landed
            .iter()
            .filter(|spot| spot.column == to.column)
            .fold(to.row, |row, spot| row.min(spot.row))
    };
    landed.iter().map(|&to| Flight { to, rows: size.rows() - lowest(to) }).collect()
}

impl Flight {
    fn seconds(&self) -> f32 {
        ((FIRST_SPEED * FIRST_SPEED + 2.0 * GRAVITY * self.rows as f32).sqrt() - FIRST_SPEED)
            / GRAVITY
    }
}

fn flight_time(flights: &[Flight]) -> f32 {
    flights.iter().map(|flight| flight.seconds() + SQUASH).fold(0.0, f32::max)
}

/// Draws `board` with some of its puyos still on their way.
pub(super) fn fly(scene: &mut Scene, grid: Grid, board: &Board, flights: &[Flight], seconds: f32) {
    let moving = || flights.iter().filter(|flight| seconds < flight.seconds() + SQUASH);
    let mut resting = board.clone();
    moving().for_each(|flight| resting[flight.to] = Cell::Empty);
    grid.puyos(scene, &resting, None);

    let fallen = (FIRST_SPEED + GRAVITY * seconds / 2.0) * seconds;
    for flight in moving() {
        let (sprite, (x, y)) = (Sprite::Puyo(board[flight.to], Mood::Calm), grid.centre(flight.to));
        let y = y - (flight.rows as f32 - fallen).max(0.0) * CELL;
        if seconds >= flight.seconds() {
            scene.stamp_scaled(sprite, (x, y + 0.06 * CELL), (1.08, 0.88));
        } else if y > grid.top_left.1 + CELL / 4.0 {
            scene.stamp(sprite, (x, y));
        }
    }
}

/// Draws a round, so many `seconds` after it began.
pub(super) fn pop(scene: &mut Scene, grid: Grid, round: &Round, seconds: f32) {
    if seconds < MARK {
        grid.puyos(scene, round.before(), Some(round));
    } else if seconds < MARK + BURST {
        burst(scene, grid, round, (seconds - MARK) / BURST);
    } else {
        fly(scene, grid, round.after(), &falls(round), seconds - MARK - BURST);
    }
}

/// Draws what `round` removes as it shrinks into sparks. `progress` runs from 0 to 1.
fn burst(scene: &mut Scene, grid: Grid, round: &Round, progress: f32) {
    let popped = || round.groups().iter().flat_map(Group::cells);
    let mut staying = round.before().clone();
    popped().chain(round.cleared()).for_each(|&spot| staying[spot] = Cell::Empty);
    round.softened().iter().for_each(|&spot| staying[spot] = Cell::Nuisance);
    grid.puyos(scene, &staying, None);

    let body = 1.1 - 2.6 * progress * progress;
    for &spot in popped().chain(round.cleared()).filter(|_| body > 0.1) {
        scene.stamp_scaled(
            Sprite::Puyo(round.before()[spot], Mood::Popping),
            grid.centre(spot),
            (body, body),
        );
    }
    let (reach, spark) = (CELL * (0.25 + 0.4 * progress.sqrt()), 1.1 - progress);
    for &spot in popped().filter(|_| progress > 0.1) {
        let (x, y) = grid.centre(spot);
        for sixth in 0..6u8 {
            let (sin, cos) = (f32::from(sixth) * std::f32::consts::FRAC_PI_3).sin_cos();
            scene.stamp_scaled(
                Sprite::Spark(round.before()[spot]),
                (x + reach * sin, y + reach * cos),
                (spark, spark),
            );
        }
    }
}
