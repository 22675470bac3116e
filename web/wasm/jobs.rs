//! The slow jobs, which the page runs in a worker and cancels by ending it.

use std::ops::ControlFlow::{self, Continue};

use puyochain::render::picture;
use puyochain::search::generate::{Kind, Recipe};
use puyochain::search::solve::SolveOptions;
use puyochain::search::{extend, solve};
use puyochain::{Board, Move, Position, Size, Turn};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::edit::played;
use crate::{Problem, Result, parse, viewer};

/// Solutions past this many are only counted.
const LISTED_SOLUTIONS: usize = 100;
/// A phone ends a page that takes much more.
const TABLE_BYTES: usize = 128 << 20;

// The worker defines these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64);
    #[wasm_bindgen(js_name = reportSolution)]
    fn report_solution(moves: &str, position: &str);
}

fn on_progress(done: f64) -> ControlFlow<()> {
    report_progress(done);
    Continue(())
}

/// Reports the first solutions as they are found, and returns the number of all.
///
/// The moves played so far stay, so that a player can ask how to go on. Once they have met the goal or
/// used every pair there is no going on, and the search starts from the beginning.
#[wasm_bindgen]
pub fn solve(position: &str) -> Result<f64> {
    let mut puzzle = parse(position)?;
    let (replay, _) = viewer::play(&puzzle)?;
    if replay.turns().iter().any(Turn::meets_goal) || played(&puzzle) == puzzle.pairs().count() {
        puzzle = puzzle.with_moves(&[]);
    }
    let mut options = SolveOptions::default();
    options.table_bytes = TABLE_BYTES;
    let mut listed = 0;
    let on_solution = |moves: &[Move]| {
        if listed < LISTED_SOLUTIONS {
            listed += 1;
            let names: Vec<_> = moves.iter().map(Move::to_string).collect();
            report_solution(&names.join(" "), &puzzle.with_moves(moves).to_string());
        }
        Continue(())
    };
    Ok(solve::solve(&puzzle, options, on_solution, on_progress)?.count as f64)
}

/// The best extensions of the board that the position's moves lead to.
#[wasm_bindgen]
pub fn extend(position: &str, add: usize) -> Result<String> {
    let position = parse(position)?;
    let (replay, _) = viewer::play(&position)?;
    let board = if played(&position) > 0 { replay.end() } else { position.board() };
    let extensions = extend::extend(board, add, on_progress)?.extensions.into_iter().map(|extension| {
        let added = extension.added.iter().map(|(spot, _)| json!({ "column": spot.column, "row": spot.row }));
        let (added, position) = (added.collect::<Vec<_>>(), Position::from(extension.board).to_string());
        json!({ "position": position, "added": added, "chain": extension.chain })
    });
    Ok(json!(extensions.collect::<Vec<_>>()).to_string())
}

/// A board whose chain has exactly so many rounds. It uses the hidden row only if it must.
#[wasm_bindgen]
pub fn generate(rounds: usize, seed: u32) -> Result<String> {
    let mut recipe = Recipe::new(Kind::Chain(rounds));
    recipe.seed = seed.into();
    if recipe.boards(1).is_err() {
        recipe.rows = Size::STANDARD.rows();
    }
    let board = recipe.boards(1)?.next().ok_or(Problem::new("no board was made"))??;
    Ok(Position::from(Board::from(board)).to_string())
}

/// The file of that kind: `gif`, `png` or `svg`.
#[wasm_bindgen]
pub fn picture(position: &str, kind: &str) -> Result<Vec<u8>> {
    let (replay, _) = viewer::play(&parse(position)?)?;
    match kind {
        "gif" => Ok(picture::gif(&replay)),
        "png" => Ok(picture::png(&replay)),
        "svg" => Ok(picture::svg(&replay).into_bytes()),
        _ => Err(Problem::new("no such kind of picture")),
    }
}
