//! `puyo hint --review`: the moves of a game that cost most.

use std::cmp::Reverse;

use anyhow::{bail, ensure};
use puyochain::bot::{Bot, BotError, Grade};
use puyochain::render::terminal;
use puyochain::{Game, Position};
use serde_json::json;

use super::hint;
use crate::watch::{TimeLimit, Watch};
use crate::words::counted;
use crate::{Status, output};

/// One move of the game, with the game as it stood before it.
struct Graded {
    game: Game,
    grade: Grade,
}

pub fn run(position: &Position, bot: Bot, top: usize, json: bool) -> anyhow::Result<Status> {
    let count = position.moves().count();
    ensure!(count > 0, "the position has no moves to review");
    let watch = Watch::start(TimeLimit::default());
    let mut game = super::game(&position.with_moves(&[]))?;
    let mut moves = Vec::new();
    for placement in position.moves() {
        let on_progress =
            |share| watch.check((game.played() as f64 + share) / count as f64, String::new);
        match bot.grade(&game, placement, on_progress) {
            Err(BotError::Cancelled) => break,
            grade => moves.push(Graded { game: game.clone(), grade: grade? }),
        }
        game.play(placement)?;
    }
    let why_stopped = watch.finish();

    output::print(if json { as_json(&moves) } else { as_text(&moves, top)? })?;
    if moves.len() < count {
        bail!("the review was {why_stopped} after {} of {count} moves", moves.len());
    }
    Ok(Status::Done)
}

fn as_json(moves: &[Graded]) -> String {
    let describe = |Graded { game, grade }: &Graded| {
        json!({
            "number": game.played() + 1,
            "pair": game.pair(),
            "played": hint::as_json(&grade.played),
            "best": hint::as_json(&grade.best),
            "cost": grade.cost(),
        })
    };
    format!("{}\n", json!({ "review": moves.iter().map(describe).collect::<Vec<_>>() }))
}

fn as_text(moves: &[Graded], top: usize) -> anyhow::Result<String> {
    let mut costly: Vec<_> = moves.iter().filter(|graded| graded.grade.cost() > 0).collect();
    costly.sort_by_key(|graded| Reverse(graded.grade.cost()));
    let mut text = String::new();
    for Graded { game, grade } in costly.iter().take(top) {
        let panels =
            [hint::panel("Played", game, &grade.played)?, hint::panel("Best", game, &grade.best)?];
        text += &format!("Move {} costs {}\n", game.played() + 1, grade.cost());
        text += &(terminal::side_by_side(&panels, output::width()) + "\n");
    }
    // Below this, the bot's own noise is as large as the difference.
    let is_close = |graded: &&Graded| graded.grade.cost() <= graded.grade.best.value / 10;
    let (all, close) = (counted(moves.len(), "move"), moves.iter().filter(is_close).count());
    Ok(text + &format!("{close} of {all} came within a tenth of the best value.\n"))
}
