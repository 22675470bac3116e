//! Changes to a position. Each takes a position's text and returns the new one.

use puyochain::{Board, Cell, Dealer, Goal, Move, Pair, Position, Queue, Size, Spot, Step};
use wasm_bindgen::prelude::*;

use crate::{Problem, Result, parse};

fn with_board(position: &Position, board: Board) -> Result<String> {
    Ok(Position::new(board, position.steps().to_vec(), position.goal())?.to_string())
}

/// The position with `change` made to each pair's move, given its index.
fn with_each_move(
    position: &Position,
    change: impl Fn(usize, &mut Option<Move>),
) -> Result<String> {
    let mut steps = position.steps().to_vec();
    let slots = steps.iter_mut().filter_map(|step| match step {
        Step::Pair(_, slot) => Some(slot),
        _ => None,
    });
    slots.enumerate().for_each(|(index, slot)| change(index, slot));
    Ok(Position::new(position.board().clone(), steps, position.goal())?.to_string())
}

#[wasm_bindgen]
pub fn paint(position: &str, column: usize, row: usize, letter: char) -> Result<String> {
    let (position, spot) = (parse(position)?, Spot::new(column, row));
    let mut board = position.board().clone();
    let cell = board.get(spot).and(Cell::from_letter(letter));
    board[spot] = cell.ok_or(Problem::fault("no such cell"))?;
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

/// Takes every puyo off the board, those of the moves too. The size, pairs and goal stay.
#[wasm_bindgen]
pub fn clear(position: &str) -> Result<String> {
    let position = parse(position)?.with_moves(&[]);
    with_board(&position, Board::new(position.board().size()))
}

/// The same puyos on a board of another size, if they fit.
#[wasm_bindgen]
pub fn resize(position: &str, size: &str) -> Result<String> {
    let (position, size) = (parse(position)?, size.parse::<Size>()?);
    let (old, mut board) = (position.board(), Board::new(size));
    for spot in old.size().spots().filter(|&spot| !old[spot].is_empty()) {
        if board.get(spot).is_none() {
            let message = format!("the puyo at {spot} would not fit: erase it first");
            return Err(
                Problem::new("would_not_fit", message).quoting(&[spot.column + 1, spot.row + 1])
            );
        }
        board[spot] = old[spot];
    }
    with_board(&position, board)
}

/// Gives the next pair its move.
#[wasm_bindgen]
pub fn place(position: &str, placement: &str) -> Result<String> {
    let (position, placement) = (parse(position)?, placement.parse()?);
    let next = position.moves().count();
    with_each_move(&position, |index, slot| {
        if index == next {
            *slot = Some(placement);
        }
    })
}

/// Takes back all but the first `kept` of the moves that were played.
#[wasm_bindgen]
pub fn rewind(position: &str, kept: usize) -> Result<String> {
    let position = parse(position)?;
    let taken_back = kept..position.moves().count();
    with_each_move(&position, |index, slot| {
        if taken_back.contains(&index) {
            *slot = None;
        }
    })
}

fn dealt(position: &str, pairs: impl Iterator<Item = Pair>) -> Result<String> {
    let dealt = parse(position)?.with_moves(&[]).with_pairs(pairs.take(Queue::LEN))?;
    Ok(with_goal(&dealt, None)?.to_string())
}

fn with_goal(position: &Position, goal: Option<Goal>) -> Result<Position> {
    Ok(Position::new(position.board().clone(), position.steps().to_vec(), goal)?)
}

/// The same board and drops with one of the game's queues, and no goal.
#[wasm_bindgen(js_name = dealQueue)]
pub fn deal_queue(position: &str, number: u16) -> Result<String> {
    dealt(position, Queue::new(number).pairs().iter().copied())
}

/// The same board and drops with as many random pairs, and no goal.
#[wasm_bindgen(js_name = dealRandom)]
pub fn deal_random(position: &str, seed: u32) -> Result<String> {
    dealt(position, Dealer::new(seed.into()))
}

/// The same board with the pairs and goal that were typed.
///
/// Moves stay as far as the pairs are the same, and drops as far as there are pairs before them.
#[wasm_bindgen(js_name = withPuzzle)]
pub fn with_puzzle(position: &str, pairs: &str, goal: &str) -> Result<String> {
    let mut position = parse(position)?;
    let mut text = blank();
    for (key, value) in [("pairs", pairs), ("goal", goal)] {
        if !value.trim().is_empty() {
            text += &format!("{key}: {value}\n");
        }
    }
    let typed: Position = text.parse().map_err(|error| Problem::unplaced(&error))?;

    let pairs_of = |position: &Position| position.pairs().map(|(pair, _)| pair).collect::<Vec<_>>();
    let (old, new) = (pairs_of(&position), pairs_of(&typed));
    if old != new {
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let kept: Vec<_> = position.moves().take(same).collect();
        position = position.with_moves(&kept).with_pairs(new[kept.len()..].iter().copied())?;
    }
    Ok(with_goal(&position, typed.goal())?.to_string())
}
