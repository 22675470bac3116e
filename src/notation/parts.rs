//! What text, JSON and the page's address all say of a position, and the position that it makes.

use super::letters::unknown_cell;
use super::{Letters, ReadError, faults};
use crate::position::{MAX_PAIRS, weave};
use crate::rules::COLUMNS;
use crate::{Board, Cell, Goal, Move, Pair, Position, PositionError, Size, Step};

/// All but the rows.
#[derive(Debug, Default)]
pub(super) struct Parts {
    pub size: Option<Size>,
    pub pairs: Vec<Pair>,
    pub moves: Vec<Option<Move>>,
    /// Each with the number of pairs before it.
    pub drops: Vec<(usize, [u8; COLUMNS])>,
    pub goal: Option<Goal>,
}

impl Parts {
    pub(super) fn add(&mut self, other: &Parts) {
        self.pairs.extend(&other.pairs);
        self.moves.extend(&other.moves);
        self.drops.extend(&other.drops);
        (self.size, self.goal) = (self.size.or(other.size), self.goal.or(other.goal));
    }

    pub(super) fn steps(&self) -> Result<Vec<Step>, ReadError> {
        let Parts { pairs, moves, drops, .. } = self;
        if moves.len() > pairs.len() {
            return Err(faults::EXTRA_MOVES.with(&[&moves.len(), &pairs.len()]));
        } else if pairs.len().max(drops.len()) > MAX_PAIRS {
            return Err(faults::BAD_POSITION.with(&[&PositionError::QueueTooLong]));
        }
        let moves = moves.iter().copied().chain(std::iter::repeat(None));
        let placed: Vec<_> = pairs.iter().copied().zip(moves).collect();
        weave(&placed, drops).ok_or_else(|| faults::LATE_DROP.with(&[&pairs.len()]))
    }

    pub(super) fn position(&self, board: Board) -> Result<Position, ReadError> {
        let position = Position::new(board, self.steps()?, self.goal);
        position.map_err(|why| faults::BAD_POSITION.with(&[&why]))
    }
}

/// The board whose bottom rows these are, with one character for each cell.
pub(super) fn board(rows: &[String], size: Size, letters: &Letters) -> Result<Board, ReadError> {
    let mut cells = Vec::new();
    for row in rows {
        for sign in row.chars() {
            let cell = if sign == ' ' { Some(Cell::Empty) } else { letters.cell(sign) };
            cells.push(cell.ok_or_else(|| unknown_cell(sign))?);
        }
        if row.chars().count() != size.columns() {
            return Err(faults::ROW_LENGTH.with(&[&row.chars().count(), &size.columns()]));
        }
    }
    let too_many = || faults::ROW_COUNT.with(&[&rows.len(), &size.visible_rows(), &size.rows()]);
    Board::from_bottom_cells(size, &cells).ok_or_else(too_many)
}
