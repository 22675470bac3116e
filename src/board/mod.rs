//! The plain engine: any size, every kind of cell, and written to be read.
//!
//! `flood` finds groups, `gravity` lets puyos fall, and `chain` repeats the two until nothing pops.
//! The fast engines are tested against this one.

mod chain;
mod flood;
mod gravity;
mod record;

use std::fmt;
use std::ops::{Index, IndexMut};

pub use chain::Options;
pub use flood::{FloodFill, Group};
pub use gravity::Fall;
pub use record::{Chain, Round};

use crate::rules::{Cell, DEATH, MoveSet, Size, Spot};

/// A grid of cells.
///
/// ```
/// use puyochain::{Board, Cell, Color, Spot};
///
/// let mut board: Board = "RRR...".parse()?;
/// assert_eq!(board.chain().len(), 0);
/// board[Spot::new(3, 0)] = Cell::Color(Color::Red);
/// assert_eq!(board.chain().len(), 1);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Row by row, from the floor.
    cells: Vec<Cell>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        Board { size, cells: vec![Cell::Empty; size.columns() * size.rows()] }
    }

    /// The board whose last cells, in reading order, are `cells`. `None` if they do not fit.
    pub(crate) fn from_bottom_cells(size: Size, cells: &[Cell]) -> Option<Board> {
        let mut board = Board::new(size);
        if cells.len() > board.cells.len() {
            return None;
        }
        for (row, written) in
            board.cells.chunks_mut(size.columns()).zip(cells.rchunks(size.columns()))
        {
            row[size.columns() - written.len()..].copy_from_slice(written);
        }
        Some(board)
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `spot`, or `None` off the board. Indexing is the same, but panics there.
    pub fn get(&self, spot: Spot) -> Option<Cell> {
        self.contains(spot).then(|| self[spot])
    }

    /// The rows as letters, top first, hidden rows included.
    pub fn rows(&self) -> Vec<String> {
        let rows = self.cells.chunks(self.size.columns()).rev();
        rows.map(|row| row.iter().map(|cell| cell.letter()).collect()).collect()
    }

    /// Whether no cell holds anything.
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }

    /// The row in which a puyo dropped into `column` comes to rest.
    pub fn height(&self, column: usize) -> usize {
        let filled =
            |&row: &usize| self.get(Spot::new(column, row)).is_some_and(|cell| !cell.is_empty());
        (0..self.size.rows()).rfind(filled).map_or(0, |top| top + 1)
    }

    /// Drops `cell` into `column` and tells where it lands. Above the hidden rows it vanishes.
    pub fn drop_cell(&mut self, column: usize, cell: Cell) -> Option<Spot> {
        let spot = Spot::new(column, self.height(column));
        self.contains(spot).then(|| {
            self[spot] = cell;
            spot
        })
    }

    /// Whether this is a standard board with column 3, row 12 filled, which ends a game.
    pub fn is_dead(&self) -> bool {
        self.size == Size::STANDARD && !self[DEATH].is_empty()
    }

    /// The moves that the next pair can reach. There are none on a dead board, or one that is
    /// not 6 x 12.
    pub fn moves(&self) -> MoveSet {
        if self.size != Size::STANDARD {
            return MoveSet::NONE;
        }
        MoveSet::reachable(std::array::from_fn(|column| self.height(column)))
    }

    fn contains(&self, spot: Spot) -> bool {
        spot.column < self.size.columns() && spot.row < self.size.rows()
    }

    fn offset(&self, spot: Spot) -> usize {
        assert!(self.contains(spot), "the spot is off the board");
        spot.row * self.size.columns() + spot.column
    }
}

impl Default for Board {
    fn default() -> Board {
        Board::new(Size::STANDARD)
    }
}

impl Index<Spot> for Board {
    type Output = Cell;

    fn index(&self, spot: Spot) -> &Cell {
        &self.cells[self.offset(spot)]
    }
}

impl IndexMut<Spot> for Board {
    fn index_mut(&mut self, spot: Spot) -> &mut Cell {
        let offset = self.offset(spot);
        &mut self.cells[offset]
    }
}

/// One line for each row, top first. Hidden rows are left out while they are empty.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all_visible =
            self.size.spots().all(|spot| self.size.is_visible(spot) || self[spot].is_empty());
        let skipped = if all_visible { self.size.hidden_rows() } else { 0 };
        self.rows()[skipped..].iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {}\n{self}", self.size)
    }
}
