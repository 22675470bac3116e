//! One board on a scene, and the captions above and below it.

use std::collections::HashSet;

use super::art::{Bond, CELL, GOLD, MUTED, Mood, RIM, Sprite, WHITE};
use super::font;
use super::scene::{Point, Scene};
use crate::{Board, Cell, Event, Group, Replay, Round, Size, Spot, Step};

/// Where a board's cells are on a scene.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub size: Size,
    pub top_left: Point,
}

impl Grid {
    pub fn centre(self, Spot { column, row }: Spot) -> Point {
        let (left, top) = self.top_left;
        (left + (column as f32 + 0.5) * CELL, top + ((self.size.rows() - row) as f32 - 0.5) * CELL)
    }

    /// Draws the well, then `contents`, and dims whatever is in the hidden rows.
    pub fn draw(self, scene: &mut Scene, contents: impl FnOnce(&mut Scene)) {
        scene.stamp(Sprite::Well(self.size), self.top_left);
        contents(scene);
        scene.stamp(Sprite::Veil(self.size), self.top_left);
    }

    /// Writes a number on the upper right of a puyo.
    pub fn number(self, scene: &mut Scene, spot: Spot, number: usize) {
        let (x, y) = self.centre(spot);
        let at = (x + 28.0, y - 28.0);
        scene.stamp(Sprite::Badge, at);
        scene.write_centred(&number.to_string(), at, 0.65, 30.0, WHITE);
    }

    /// Draws puyos at rest. If `round` is about to happen, what it pops and hits is marked.
    pub fn puyos(self, scene: &mut Scene, board: &Board, round: Option<&Round>) {
        let popping: HashSet<_> =
            round.into_iter().flat_map(Round::groups).flat_map(Group::cells).collect();
        let filled = || self.size.spots().filter(|&spot| !board[spot].is_empty());
        for spot in filled().filter(|spot| popping.contains(spot)) {
            scene.stamp(Sprite::Halo, self.centre(spot));
            bonds(board, spot)
                .for_each(|bond| scene.stamp(Sprite::HaloBond(bond), self.centre(spot)));
        }
        for spot in filled() {
            let mood = if popping.contains(&spot) { Mood::Popping } else { Mood::Calm };
            scene.stamp(Sprite::Puyo(board[spot], mood), self.centre(spot));
        }
        // From the top down, so that a square's middle covers the shade of the bond above it.
        for spot in filled().collect::<Vec<_>>().into_iter().rev() {
            let Some(color) = board[spot].color() else { continue };
            bonds(board, spot)
                .for_each(|bond| scene.stamp(Sprite::Bond(color, bond), self.centre(spot)));
        }
        for &spot in
            round.into_iter().flat_map(|round| round.cleared().iter().chain(round.softened()))
        {
            scene.stamp(Sprite::Hit, self.centre(spot));
        }
    }
}

/// The bonds from the coloured puyo at `spot`. Nothing joins in a hidden row.
fn bonds(board: &Board, spot: Spot) -> impl Iterator<Item = Bond> {
    let same = |right, up| {
        let other = Spot::new(spot.column + right, spot.row + up);
        board.size().is_visible(other)
            && matches!(board[spot], Cell::Color(_))
            && board[other] == board[spot]
    };
    let (right, up) = (same(1, 0), same(0, 1));
    let bonds = [(Bond::Right, right), (Bond::Up, up), (Bond::Corner, right && up && same(1, 1))];
    bonds.into_iter().filter_map(|(bond, joined)| joined.then_some(bond))
}

/// The words round a board.
#[derive(Default)]
pub(super) struct Caption {
    pub title: String,
    /// What this round scores.
    pub points: Option<u32>,
    /// The move or drop that is being played, or how it all ended.
    pub action: String,
    pub total: u32,
}

impl Caption {
    pub fn of(event: Event) -> Caption {
        let action = match event.turn().step() {
            None | Some(Step::Pair(_, None)) => String::new(),
            Some(Step::Drop(_)) => "DROP".to_owned(),
            Some(Step::Pair(_, Some(placement))) => {
                format!("MOVE {}  {placement}", event.move_number())
            }
        };
        let (points, total) = (event.round().map(Round::score), event.total());
        match event.round_number() {
            0 => Caption { title: action, total, ..Caption::default() },
            number => Caption { title: format!("CHAIN {number}"), points, action, total },
        }
    }

    /// The caption of a replay's last picture.
    pub fn last(replay: &Replay) -> Caption {
        let title = match replay.longest_chain() {
            0 => "NO CHAIN".to_owned(),
            rounds => format!("{rounds}-CHAIN"),
        };
        let action = if replay.is_all_clear() { "ALL CLEAR" } else { "" }.to_owned();
        Caption { title, points: None, action, total: replay.score() }
    }
}

/// The layout of a board with its captions and margins.
#[derive(Clone, Copy)]
pub(super) struct Panel {
    size: Size,
    /// Captions grow with the board, so that they stay legible.
    zoom: f32,
}

impl Panel {
    const MARGIN: f32 = 37.5;
    const HEAD: f32 = 125.0;
    const FOOT: f32 = 100.0;

    pub fn new(size: Size) -> Panel {
        Panel { size, zoom: (size.columns() / 8).max(size.rows() / 32).max(1) as f32 }
    }

    pub fn width(self) -> f32 {
        (self.size.columns() as f32).max(6.0 * self.zoom) * CELL + 2.0 * Panel::MARGIN * self.zoom
    }

    pub fn height(self) -> f32 {
        self.size.rows() as f32 * CELL + (Panel::HEAD + Panel::FOOT) * self.zoom
    }

    /// Writes the captions of the panel whose top left corner is given, and tells where its board
    /// goes.
    pub fn caption(self, scene: &mut Scene, (x, y): Point, caption: &Caption) -> Grid {
        let (left, right) =
            (x + Panel::MARGIN * self.zoom, x + self.width() - Panel::MARGIN * self.zoom);
        let mut line =
            |top: f32, scale: f32, [(start, start_ink), (end, end_ink)]: [(&str, _); 2]| {
                // Long words shrink rather than meet.
                let scale = (scale * self.zoom)
                    .min((right - left) / (font::width(start) + font::width(end) + 50.0));
                scene.write(start, (left, top), scale, start_ink);
                scene.write(end, (right - font::width(end) * scale, top), scale, end_ink);
            };
        let points =
            caption.points.map(|points| format!("+{}", font::grouped(points))).unwrap_or_default();
        line(y + 42.0 * self.zoom, 1.1, [(&caption.title, WHITE), (&points, GOLD)]);
        let total = format!("SCORE {}", font::grouped(caption.total));
        let foot = y + self.height() + RIM - (Panel::FOOT - 0.7 * font::HEIGHT) * self.zoom;
        line(foot, 0.7, [(&caption.action, MUTED), (&total, MUTED)]);
        let indent = (self.width() - self.size.columns() as f32 * CELL) / 2.0;
        Grid { size: self.size, top_left: (x + indent, y + Panel::HEAD * self.zoom) }
    }
}
