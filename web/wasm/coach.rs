//! The bot's jobs: hints, playing on, and the review of a game.
//!
//! Each uses the default bot, as the command does, so that the two give the same advice.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;

use puyochain::Options;
use puyochain::bot::{Bot, Grade, Hint};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::jobs::report_progress;
use crate::{Result, parse};

const HINTS: usize = 3;
/// A review names so many moves.
const SLIPS: usize = 5;
/// A smaller cost is within the error of the bot's estimates.
const LEAST_COST: u32 = 2000;

fn best_of(ranked: &[Hint]) -> Value {
    let best = ranked.iter().take(HINTS);
    best.map(|hint| json!({ "move": hint.placement, "chain": hint.chain })).collect()
}

/// The best moves for the next pair.
#[wasm_bindgen]
pub fn hint(position: &str) -> Result<String> {
    let game = parse(position)?.fast_game(Options::default())?;
    let ranked = Bot::default().hint(&game, |_done| Continue(()))?;
    Ok(best_of(&ranked).to_string())
}

/// The bot's moves from here, until it has fired its chain or the game is over.
#[wasm_bindgen(js_name = playOn)]
pub fn play_on(position: &str) -> Result<Vec<String>> {
    let game = parse(position)?.fast_game(Options::default())?;
    let played = Bot::default().play(&game, |_done| Continue(()))?;
    Ok(played.turns.iter().map(|(placement, _)| placement.to_string()).collect())
}

/// Of the moves with these numbers, those that cost most, worst first, each with its hints.
#[wasm_bindgen]
pub fn review(position: &str, numbers: &[usize]) -> Result<String> {
    let position = parse(position)?;
    let moves: Vec<_> = position.moves().take(numbers.last().copied().unwrap_or(0)).collect();
    let mut game = position.with_moves(&[]).fast_game(Options::default())?;
    let mut slips = Vec::new();
    for (number, &placement) in (1..).zip(&moves) {
        if let Ok(graded) = numbers.binary_search(&number) {
            report_progress(graded as f64 / numbers.len() as f64, 0.0);
            let ranked = Bot::default().hint(&game, |_done| Continue(()))?;
            let cost = Grade::from_hints(&ranked, &game, placement)?.cost();
            slips.extend((cost >= LEAST_COST).then_some((cost, number, ranked)));
        }
        game.play(placement)?;
    }
    slips.sort_by_key(|&(cost, ..)| Reverse(cost));
    let described = slips.into_iter().take(SLIPS).map(|(cost, number, ranked)| {
        json!({ "number": number, "move": moves[number - 1], "cost": cost, "hints": best_of(&ranked) })
    });
    Ok(described.collect::<Value>().to_string())
}
