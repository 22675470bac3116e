//! Both sides of a match, each with its name, its tray, its next pairs and its score.

use super::art::{CELL, GOLD, MUTED, Mood, PAPER, RIM, Sprite, WHITE};
use super::font;
use super::panel::Grid;
use super::scene::{Point, Scene};
use super::shape::Ink;
use crate::render::attack::{clock, round_of, shortened, sights};
use crate::versus::{Seat, Sight, View};
use crate::{Cell, Size};

const MARGIN: f32 = 50.0;
const BOARD: Point = (600.0, 1300.0);
/// The room between the boards, for the clock and the next pairs.
const MIDDLE: f32 = 300.0;
const BOARD_TOP: f32 = 225.0;
pub(super) const WIDTH: f32 = 2.0 * (MARGIN + BOARD.0) + MIDDLE;
pub(super) const HEIGHT: f32 = BOARD_TOP + BOARD.1 + 125.0;

const LONGEST_NAME: usize = 24;
/// What each sign in a tray stands for, and its size.
const SIGNS: [(u32, Cell, f32); 4] = [
    (180, Cell::Sun, 0.8),
    (30, Cell::Hard, 0.7),
    (6, Cell::Nuisance, 0.86),
    (1, Cell::Nuisance, 0.5),
];
const MOST_SIGNS: usize = 6;

/// What a screen says beyond its view.
pub(super) struct Words<'a> {
    pub names: [&'a str; 2],
    /// What stands out under each board, such as its chain.
    pub banners: [String; 2],
}

/// The screen with its puyos at rest, and those that pop in this frame marked.
pub(super) fn still(view: &View, words: &Words) -> Scene {
    screen(view, words, |scene, grid, seat| {
        let sight = sights(view)[seat.index()];
        match sight.events.pop.and_then(round_of) {
            Some(round) => grid.puyos(scene, round.before(), Some(&round)),
            None => grid.puyos(scene, &sight.board.into(), None),
        }
    })
}

/// The screen with whatever `draw_puyos` puts in each well.
pub(super) fn screen(
    view: &View,
    words: &Words,
    draw_puyos: impl Fn(&mut Scene, Grid, Seat),
) -> Scene {
    let mut scene = Scene::new(WIDTH, HEIGHT, Some(PAPER));
    let time = clock(view.frame);
    scene.write(&time, ((WIDTH - font::width(&time)) / 2.0, MARGIN), 1.0, MUTED);
    for (seat, sight) in Seat::BOTH.into_iter().zip(sights(view)) {
        let index = seat.index();
        let left = MARGIN + index as f32 * (BOARD.0 + MIDDLE);
        write_within(&mut scene, &label(seat, words.names[index]), (left, MARGIN), BOARD.0, WHITE);
        tray(&mut scene, left, &sight);
        next_pairs(&mut scene, WIDTH / 2.0 + (index as f32 - 0.5) * 130.0, &sight);

        let grid = Grid { size: Size::STANDARD, top_left: (left, BOARD_TOP) };
        grid.draw(&mut scene, |scene| draw_puyos(scene, grid, seat));

        let (foot, score) = (BOARD_TOP + BOARD.1 + 3.0 * RIM, font::grouped(sight.score));
        let room = BOARD.0 - 0.8 * font::width(&score);
        write_within(&mut scene, &words.banners[index], (left, foot), room - 40.0, GOLD);
        scene.write(&score, (left + room, foot + 4.0), 0.8, MUTED);
    }
    scene
}

/// The banner of a side that has nothing else to say.
pub(super) fn banner(sight: &Sight) -> String {
    match sight.chain {
        0 if sight.all_clear => "ALL CLEAR".to_owned(),
        0 => String::new(),
        rounds => format!("CHAIN {rounds}"),
    }
}

/// The name in capitals, if the font has its letters.
fn label(seat: Seat, name: &str) -> String {
    let name = shortened(&name.trim().to_uppercase(), LONGEST_NAME);
    let is_drawn = |letter| letter == ' ' || font::glyph(letter, WHITE).is_some();
    if name.is_empty() || !name.chars().all(is_drawn) {
        return format!("PLAYER {}", u8::from(seat));
    }
    name
}

fn write_within(scene: &mut Scene, text: &str, corner: Point, room: f32, ink: Ink) {
    scene.write(text, corner, (room / font::width(text).max(1.0)).min(1.0), ink);
}

/// The signs that stand for so much nuisance in a tray, each with its size in cells.
pub fn tray_signs(mut nuisance: u32) -> impl Iterator<Item = (Cell, f32)> {
    let largest = move || {
        let (worth, cell, size) = SIGNS.into_iter().find(|sign| sign.0 <= nuisance)?;
        nuisance -= worth;
        Some((cell, size))
    };
    std::iter::from_fn(largest).take(MOST_SIGNS)
}

/// The nuisance that waits, as signs and as a number. The number is gold once all of it is due.
fn tray(scene: &mut Scene, left: f32, sight: &Sight) {
    let (total, y) = (sight.confirmed + sight.pending, BOARD_TOP - 0.65 * CELL);
    for (place, (cell, size)) in tray_signs(total).enumerate() {
        let centre = (left + 38.0 + 74.0 * place as f32, y);
        scene.stamp_scaled(Sprite::Puyo(cell, Mood::Calm), centre, (size, size));
    }
    if total > 0 {
        let (number, ink) = (total.to_string(), if sight.pending == 0 { GOLD } else { WHITE });
        let start = left + BOARD.0 - font::width(&number).min(140.0);
        write_within(scene, &number, (start, y - font::HEIGHT / 2.0), 140.0, ink);
    }
}

/// Each pair stands as it enters the board, with its axis below.
fn next_pairs(scene: &mut Scene, x: f32, sight: &Sight) {
    const SIZE: f32 = 0.8;
    for (place, pair) in sight.pairs().enumerate() {
        let top = BOARD_TOP + CELL * (1.5 + 2.1 * place as f32);
        for (color, y) in [(pair.child, top), (pair.axis, top + SIZE * CELL)] {
            scene.stamp_scaled(Sprite::Puyo(color.into(), Mood::Calm), (x, y), (SIZE, SIZE));
        }
    }
}
