//! All rounds side by side.

use super::art::{PAPER, Sprite};
use super::panel::{Caption, Panel};
use super::scene::Scene;
use crate::{Board, Replay, Round, Spot};

/// The shape that a sheet aims for.
const ASPECT: f32 = 2.0;
const BORDER: f32 = 25.0;

struct Still<'a> {
    board: &'a Board,
    round: Option<&'a Round>,
    placed: &'a [Spot],
    caption: Caption,
}

pub(super) fn sheet(replay: &Replay) -> Scene {
    let stills = stills(replay);
    let panel = Panel::new(replay.end().size());
    let rows =
        (stills.len() as f32 * panel.width() / panel.height() / ASPECT).sqrt().round().max(1.0);
    let columns = stills.len().div_ceil(rows as usize);
    let corner = |column: usize, row: usize| {
        (BORDER + column as f32 * panel.width(), BORDER + row as f32 * panel.height())
    };

    let (right, bottom) = corner(columns, stills.len().div_ceil(columns));
    let mut scene = Scene::new(right + BORDER, bottom + BORDER, Some(PAPER));
    scene.title = Some(format!("Chain: {}. Score: {}.", replay.longest_chain(), replay.score()));
    for (index, still) in stills.iter().enumerate() {
        let grid =
            panel.caption(&mut scene, corner(index % columns, index / columns), &still.caption);
        grid.draw(&mut scene, |scene| {
            grid.puyos(scene, still.board, still.round);
            still.placed.iter().for_each(|&spot| scene.stamp(Sprite::Placed, grid.centre(spot)));
        });
    }
    scene
}

fn stills(replay: &Replay) -> Vec<Still<'_>> {
    let mut stills = Vec::new();
    for event in replay.events() {
        let (turn, caption) = (event.turn(), Caption::of(event));
        if let Some(round) = event.round() {
            let placed = if event.round_number() == 1 { turn.landed() } else { &[] };
            stills.push(Still { board: round.before(), round: Some(round), placed, caption });
        } else if turn.chain().is_empty() && !event.is_idle() {
            stills.push(Still {
                board: event.board(),
                round: None,
                placed: turn.landed(),
                caption,
            });
        }
    }
    stills.push(Still {
        board: replay.end(),
        round: None,
        placed: &[],
        caption: Caption::last(replay),
    });
    stills
}
