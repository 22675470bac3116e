//! The coach's jobs: hints, forms, the opening drill, playing on, and the review of a game.
//!
//! Each has the default settings, as the command does, so that the two give the same advice.

use std::ops::ControlFlow::Continue;

use puyochain::bot::Bot;
use puyochain::coach::{Coach, Form, Forms, Graded, Plan, Reason, Tip};
use puyochain::{Bitboard, Game, Move, Options, Queue, Spot};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::jobs::report_progress;
use crate::{Problem, Result, parse};

const HINTS: usize = 3;
/// The form that the book of openings leads to.
pub const BOOK_FORM: &str = "gtr";

fn coach(form: Option<String>) -> Coach {
    let mut coach = Coach::default();
    coach.form = form;
    coach
}

fn game(position: &str) -> Result<Game> {
    Ok(parse(position)?.fast_game(Options::default())?)
}

/// Each form's id, and its name in each of the page's languages.
pub fn forms() -> Value {
    let describe = |form: &Form| {
        let [en, ko, ja] = ["en", "ko", "ja"].map(|language| form.name(language));
        json!({ "id": form.id(), "en": en, "ko": ko, "ja": ja })
    };
    Forms::default().iter().map(describe).collect()
}

fn describe(tip: &Tip) -> Value {
    json!({
        "move": tip.placement,
        "chain": tip.chain,
        "reason": tip.reason,
        "english": tip.reason.to_string(),
        "plan": tip.plan.as_ref().map(describe_plan).unwrap_or_default(),
    })
}

/// The puyos of a plan that pop, or that are still to come.
fn describe_plan(plan: &Plan) -> Vec<Value> {
    let describe = |spot: Spot| {
        let round = plan.rounds.iter().position(|cells| cells.contains(spot));
        let is_wanted = plan.wanted.contains(spot);
        (round.is_some() || is_wanted).then(|| {
            json!({
                "column": spot.column,
                "row": spot.row,
                "letter": plan.board.get(spot).map(|cell| cell.letter()),
                "round": round.map(|index| index + 1),
                "isWanted": is_wanted,
                "isTrigger": plan.trigger.contains(spot),
            })
        })
    };
    plan.board.filled().filter_map(describe).collect()
}

/// The best moves for the next pair.
#[wasm_bindgen]
pub fn hint(position: &str, form: Option<String>) -> Result<String> {
    let tips = coach(form).hint(&game(position)?, |_done| Continue(()))?;
    Ok(tips.iter().take(HINTS).map(describe).collect::<Value>().to_string())
}

/// The puyos that a form lacks, or `null` if it cannot be built on this board.
#[wasm_bindgen]
pub fn lacks(position: &str, form: String) -> Result<String> {
    let fit = game(position).ok().map(|game| coach(Some(form)).fit(&game)).transpose()?.flatten();
    let lacks = fit.map(|fit| {
        let puyos = fit.lacks.into_iter().map(|(Spot { column, row }, color)| {
            json!({ "column": column, "row": row, "letter": color.letter() })
        });
        puyos.collect::<Value>()
    });
    Ok(json!(lacks).to_string())
}

/// Each way to play the next pair as the book does, the usual one first.
fn book_of(game: &Game) -> Vec<Move> {
    // The book needs no search, and the least one is quick enough for the page's own thread.
    let mut coach = coach(Some(BOOK_FORM.to_owned()));
    coach.effort = 1;
    let tips = coach.hint(game, |_done| Continue(())).unwrap_or_default();
    let landed = |placement| {
        let mut board = *game.board();
        if let Some(pair) = game.pair() {
            board.place(pair, placement);
        }
        board
    };
    // A pair of one colour lands the same either way round.
    let twins = |tip: Tip| game.moves().filter(move |&twin| landed(twin) == tip.landed);
    tips.into_iter().filter(|tip| tip.reason == Reason::Book).flat_map(twins).collect()
}

/// The moves of the book for the next pair. There are none once the game has left it.
#[wasm_bindgen]
pub fn book(position: &str) -> Vec<String> {
    let moves = game(position).map(|game| book_of(&game)).unwrap_or_default();
    moves.iter().map(Move::to_string).collect()
}

/// The first of the game's queues from this one on whose opening is in the book.
#[wasm_bindgen(js_name = drillQueue)]
pub fn drill_queue(first: u16) -> Result<u16> {
    let is_in_book =
        |&number: &u16| !book_of(&Game::new(Bitboard::EMPTY, Queue::new(number))).is_empty();
    (first..=u16::MAX).chain(0..first).find(is_in_book).ok_or(Problem::fault("the book is empty"))
}

/// The bot's moves from here, until it has fired its chain or the game is over.
#[wasm_bindgen(js_name = playOn)]
pub fn play_on(position: &str, form: Option<String>) -> Result<Vec<String>> {
    let played = match form {
        Some(_) => coach(form).play(&game(position)?, |_done| Continue(()))?,
        None => Bot::default().play(&game(position)?, |_done| Continue(()))?,
    };
    Ok(played.turns.iter().map(|(placement, _)| placement.to_string()).collect())
}

/// Grades the moves with these numbers.
#[wasm_bindgen]
pub fn review(position: &str, numbers: &[usize]) -> Result<String> {
    let position = parse(position)?;
    let moves = position.moves().take(numbers.last().copied().unwrap_or(0));
    let mut game = position.with_moves(&[]).fast_game(Options::default())?;
    let mut graded = Vec::new();
    for (number, placement) in (1..).zip(moves) {
        if numbers.binary_search(&number).is_ok() {
            report_progress(graded.len() as f64 / numbers.len() as f64, 0.0);
            graded.push(Coach::default().grade(&game, placement, |_done| Continue(()))?);
        }
        game.play(placement)?;
    }
    let values = graded.iter().map(|one| json!([one.number, one.played.value]));
    let marks = graded.iter().filter(|one| one.grade.is_mark()).map(|one| {
        let (played, best) = (describe(&one.played), describe(&one.best));
        json!({ "number": one.number, "grade": one.grade, "played": played, "best": best })
    });
    let review = json!({
        "accuracy": Graded::accuracy(&graded),
        "values": values.collect::<Value>(),
        "marks": marks.collect::<Value>(),
    });
    Ok(review.to_string())
}
