//! Changes to a position. Each takes a position's text and returns the new one.

use puyochain::{Board, Cell, Color, Move, Options, Pair, Position, Spot, Step};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use wasm_bindgen::prelude::*;

use crate::{Problem, Result, parse};

const DEALT_PAIRS: usize = 128;
const DEALT_COLORS: u32 = 4;

fn with_board(position: &Position, board: Board) -> Result<String> {
    Ok(Position::new(board, position.steps().to_vec(), position.goal())?.to_string())
}

fn with_steps(position: &Position, steps: Vec<Step>) -> Result<Position> {
    Ok(Position::new(position.board().clone(), steps, position.goal())?)
}

/// How many pairs have a move before the first that has none.
pub fn played(position: &Position) -> usize {
    position.pairs().take_while(|(_, placement)| placement.is_some()).count()
}

/// The position with another move, or none, for the pair at `index`.
pub fn with_move(position: &Position, index: usize, placement: Option<Move>) -> Result<Position> {
    let mut steps = position.steps().to_vec();
    let slots = steps.iter_mut().filter_map(|step| if let Step::Pair(_, slot) = step { Some(slot) } else { None });
    *{ slots }.nth(index).ok_or(Problem::new("there is no pair left"))? = placement;
    with_steps(position, steps)
}

#[wasm_bindgen]
pub fn paint(position: &str, column: usize, row: usize, letter: char) -> Result<String> {
    let (position, spot) = (parse(position)?, Spot::new(column, row));
    let mut board = position.board().clone();
    board[spot] = board.get(spot).and(Cell::from_letter(letter)).ok_or(Problem::new("no such cell"))?;
    with_board(&position, board)
}

#[wasm_bindgen]
pub fn settle(position: &str) -> Result<String> {
    let mut position = parse(position)?;
    position.settle();
    Ok(position.to_string())
}

/// An empty standard board, with no queue or goal.
#[wasm_bindgen]
pub fn blank() -> String {
    Position::default().to_string()
}

/// Places the next pair, if it can get there.
#[wasm_bindgen]
pub fn place(position: &str, placement: &str) -> Result<String> {
    let position = parse(position)?;
    let placed = with_move(&position, played(&position), Some(placement.parse()?))?;
    placed.play(Options::default())?;
    Ok(placed.to_string())
}

#[wasm_bindgen(js_name = takeBack)]
pub fn take_back(position: &str) -> Result<String> {
    let position = parse(position)?;
    Ok(with_move(&position, played(&position).saturating_sub(1), None)?.to_string())
}

/// The same board with a seeded queue, and no goal.
#[wasm_bindgen]
pub fn deal(position: &str, seed: u32) -> Result<String> {
    let mut random = Pcg32::seed_from_u64(seed.into());
    let mut color = || Color::ALL[random.random_range(..DEALT_COLORS) as usize];
    let steps = (0..DEALT_PAIRS).map(|_| Step::Pair(Pair::new(color(), color()), None)).collect();
    Ok(Position::new(parse(position)?.board().clone(), steps, None)?.to_string())
}

/// The same board with the pairs and goal that were typed. Moves and drops stay if the pairs are the same.
#[wasm_bindgen(js_name = withPuzzle)]
pub fn with_puzzle(position: &str, pairs: &str, goal: &str) -> Result<String> {
    let position = parse(position)?;
    let lines = [("pairs", pairs), ("goal", goal)].into_iter().filter(|(_, value)| !value.trim().is_empty());
    let text = lines.fold(blank(), |text, (key, value)| format!("{text}{key}: {value}\n"));
    let typed = text.parse::<Position>().map_err(|error| Problem::new(error.message()))?;
    let same_pairs = typed.pairs().map(|(pair, _)| pair).eq(position.pairs().map(|(pair, _)| pair));
    let steps = if same_pairs { position.steps() } else { typed.steps() };
    Ok(Position::new(position.board().clone(), steps.to_vec(), typed.goal())?.to_string())
}
