//! The terminal's panels as a picture.

use super::art::{CELL, GOLD, MUTED, PAPER, Sprite, WHITE};
use super::font;
use super::panel::Grid;
use super::poster::{Poster, wrap};
use super::scene::Scene;
use crate::Cell;
use crate::render::terminal::{Mark, Panel};

const MARGIN: f32 = 62.5;
const GAP: f32 = 110.0;
const TITLE: f32 = 85.0;
const LINE: f32 = 52.0;
const SMALL: f32 = 0.72;

impl Poster {
    /// Rows of boards with their titles, marks and notes, over a `footer`. Letters that English
    /// lacks are left out.
    pub fn of_panels(rows: &[Vec<Panel>], footer: &str) -> Poster {
        let mut scene = Scene::new(0.0, MARGIN, Some(PAPER));
        for row in rows {
            let (top, mut left) = (scene.height, MARGIN);
            for part in row.iter().map(diagram) {
                scene.paste(&part, (left, top), 1.0);
                scene.width = scene.width.max(left + part.width + MARGIN);
                scene.height = scene.height.max(top + part.height + MARGIN);
                left += part.width + GAP;
            }
        }
        scene.width = scene.width.max(12.0 * CELL);
        let room = (scene.width - 2.0 * MARGIN) / SMALL;
        for line in footer.lines().flat_map(|line| wrap(&legible(line), room)) {
            scene.write(&line, (MARGIN, scene.height), SMALL, GOLD);
            scene.height += LINE;
        }
        scene.height += MARGIN;
        scene.title = Some("Boards, with moves and the chains that they aim at.".to_owned());
        Poster { scene }
    }
}

fn diagram(panel: &Panel) -> Scene {
    let size = panel.board.size();
    let (width, floor) = (size.columns() as f32 * CELL, TITLE + size.rows() as f32 * CELL);
    let mut scene = Scene::new(width, floor + 45.0, None);
    let title = legible(&panel.title);
    scene.write(&title, (0.0, 0.0), (width / font::width(&title).max(1.0)).min(1.1), WHITE);

    let marked = |wanted| panel.marks.iter().filter(move |&(_, &it)| it == wanted).map(|it| *it.0);
    let mut standing = panel.board.clone();
    marked(Mark::Wanted).chain(marked(Mark::Trigger)).for_each(|spot| standing[spot] = Cell::Empty);
    let grid = Grid { size, top_left: (0.0, TITLE) };
    grid.draw(&mut scene, |scene| {
        grid.puyos(scene, &standing, None);
        for spot in marked(Mark::Wanted) {
            scene.stamp(Sprite::Ghost(panel.board[spot]), grid.centre(spot));
        }
        for spot in marked(Mark::Trigger) {
            scene.stamp(Sprite::Halo, grid.centre(spot));
            scene.stamp(Sprite::Puyo(panel.board[spot], super::Mood::Popping), grid.centre(spot));
        }
        marked(Mark::Added).for_each(|spot| scene.stamp(Sprite::Placed, grid.centre(spot)));
        panel.numbers.iter().for_each(|(&spot, &number)| grid.number(scene, spot, number));
    });
    for line in panel.notes.iter().flat_map(|note| wrap(&legible(note), width / SMALL)) {
        scene.write(&line, (0.0, scene.height), SMALL, MUTED);
        scene.height += LINE;
    }
    scene
}

fn legible(text: &str) -> String {
    let is_drawn = |&letter: &char| letter == ' ' || font::glyph(letter, WHITE).is_some();
    text.to_uppercase().chars().filter(is_drawn).collect()
}
