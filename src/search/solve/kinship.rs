//! How the solutions of a puzzle differ, which shows its author what to change.

use std::collections::HashMap;

use crate::{Board, Color, Move, Options, PlayError, Position, Step};

/// How a solution stands to an earlier one, which is named by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kinship {
    /// There is no earlier one.
    First,
    /// It makes the same moves with the same colours, in another order.
    Reorders(usize),
    /// It makes other moves, but its last pair completes the same board.
    SameBoard(usize),
    /// It is like none of them.
    Parts {
        /// The one that it follows for longest.
        from: usize,
        /// The index of the first move that differs.
        at: usize,
    },
}

/// For each of `solutions`, in the order of [`solve`](super::solve), how it stands to those before.
///
/// ```
/// use puyochain::search::solve::{Kinship, compare};
///
/// let puzzle = "RR..RR\npairs: RR RR\ngoal: clear all".parse()?;
/// let (left, right) = ("1U".parse()?, "6U".parse()?);
/// let kinships = compare(&puzzle, &[vec![left, right], vec![right, left]])?;
/// assert_eq!(kinships, [Kinship::First, Kinship::Reorders(0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compare(puzzle: &Position, solutions: &[Vec<Move>]) -> Result<Vec<Kinship>, PlayError> {
    let (mut by_landings, mut by_board) = (HashMap::new(), HashMap::new());
    let mut kinships = Vec::new();
    for (index, moves) in solutions.iter().enumerate() {
        let same_landings = *by_landings.entry(landings(puzzle, moves)).or_insert(index);
        let same_board = *by_board.entry(last_board(puzzle, moves)?).or_insert(index);
        kinships.push(if same_landings < index {
            Kinship::Reorders(same_landings)
        } else if same_board < index {
            Kinship::SameBoard(same_board)
        } else if let Some(from) = index.checked_sub(1) {
            let shared = moves.iter().zip(&solutions[from]).take_while(|(a, b)| a == b);
            Kinship::Parts { from, at: shared.count() }
        } else {
            Kinship::First
        });
    }
    Ok(kinships)
}

/// What each pair drops where, whichever half is its axis and whenever it comes.
fn landings(puzzle: &Position, moves: &[Move]) -> Vec<[(usize, Color); 2]> {
    let mut landings = Vec::new();
    for ((pair, _), placement) in puzzle.pairs().zip(moves) {
        let mut halves = placement.halves(pair);
        halves.sort_by_key(|&(column, _)| column);
        landings.push(halves);
    }
    landings.sort();
    landings
}

/// The board as the last pair lands, before its chain.
fn last_board(puzzle: &Position, moves: &[Move]) -> Result<Option<Board>, PlayError> {
    let replay = puzzle.with_moves(moves).play(Options::default())?;
    let last = replay.turns().iter().rfind(|turn| matches!(turn.step(), Some(Step::Pair(..))));
    Ok(last.map(|turn| turn.chain().start().clone()))
}
