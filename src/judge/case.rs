//! A board that the problem allows.

use std::fmt;

use super::grid::{Grid, spots};
use crate::{Board, Cell, Color, Size, Spot};

/// A legal input: 12 rows of 6 cells, coloured puyos only, and none floating.
///
/// It is displayed exactly as a program is to read it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Case {
    grid: Grid,
    answer: u8,
    puyos: u8,
}

/// Why a board is not a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// The board has another size, or something in its hidden row.
    #[error("the problem's boards have 12 rows of 6 cells")]
    Size,
    /// A cell is neither empty nor coloured.
    #[error("the problem has no {} cells, and there is one at {}", .0.name(), .1)]
    Cell(Cell, Spot),
    /// Right programs differ on such boards.
    #[error("the problem has no floating puyos, and there is one at {0}")]
    Floating(Spot),
}

impl Case {
    /// What is left of `grid` once everything has fallen.
    #[doc(hidden)]
    pub fn settled(grid: Grid) -> Case {
        let grid = grid.settled();
        Case { grid, answer: grid.bitboard().chain_len() as u8, puyos: grid.filled().count() as u8 }
    }

    #[doc(hidden)]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn height(&self) -> usize {
        self.grid.0.iter().map(|column| column.partition_point(Option::is_some)).fold(0, usize::max)
    }

    /// The lowest `rows` rows of this board.
    pub(super) fn cut_to(self, rows: usize) -> Case {
        if self.height() <= rows {
            return self;
        }
        Case::settled(self.grid.without(spots().filter(|spot| spot.row >= rows)))
    }

    /// The same board mirrored, and in other colours. They show whether sides and colours matter.
    pub(super) fn twins(&self) -> Vec<Case> {
        let recolored = |turns: usize| {
            let mut grid = self.grid;
            let cells = grid.0.iter_mut().flatten().flatten();
            cells.for_each(|color| {
                *color = Color::ALL[(*color as usize + turns) % Color::ALL.len()]
            });
            grid
        };
        (1..Color::ALL.len())
            .map(recolored)
            .chain([self.grid.mirrored()])
            .map(Case::settled)
            .collect()
    }

    /// The right answer: the number of rounds.
    pub fn answer(&self) -> usize {
        self.answer.into()
    }

    /// The number of puyos.
    pub fn puyos(&self) -> usize {
        self.puyos.into()
    }

    /// The same cells, as a [`Board`].
    pub fn board(&self) -> Board {
        self.grid.bitboard().into()
    }
}

impl TryFrom<&Board> for Case {
    type Error = CaseError;

    fn try_from(board: &Board) -> Result<Case, CaseError> {
        if board.size() != Size::STANDARD {
            return Err(CaseError::Size);
        }
        let mut grid = Grid::default();
        for spot in board.size().spots().filter(|&spot| !board[spot].is_empty()) {
            if !board.size().is_visible(spot) {
                return Err(CaseError::Size);
            }
            grid[spot] = Some(board[spot].color().ok_or(CaseError::Cell(board[spot], spot))?);
        }
        board.floating().map_or(Ok(Case::settled(grid)), |spot| Err(CaseError::Floating(spot)))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case\n{self}")
    }
}
