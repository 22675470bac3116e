//! The plain array that a student's program works on. Unlike a case, it may be in any state.

use std::ops::{Index, IndexMut};

use crate::{Bitboard, Color, Spot, rules};

pub const COLUMNS: usize = rules::COLUMNS;
pub const VISIBLE_ROWS: usize = rules::VISIBLE_ROWS;
pub const POP: usize = rules::POP;
/// The index of the top row.
pub const TOP: usize = VISIBLE_ROWS - 1;

/// One column's cells, from the floor.
pub type Column = [Option<Color>; VISIBLE_ROWS];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid(pub [Column; COLUMNS]);

/// A direction, and the edge of the board that lies that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Floor,
    Left,
    Right,
}

impl Edge {
    pub const ALL: [Edge; 4] = [Edge::Top, Edge::Floor, Edge::Left, Edge::Right];

    /// The next place in this direction.
    #[inline]
    pub fn step(self, Spot { column, row }: Spot) -> Option<Spot> {
        match self {
            Edge::Top => (row < TOP).then_some(Spot { column, row: row + 1 }),
            Edge::Floor => row.checked_sub(1).map(|row| Spot { column, row }),
            Edge::Left => column.checked_sub(1).map(|column| Spot { column, row }),
            Edge::Right => (column + 1 < COLUMNS).then_some(Spot { column: column + 1, row }),
        }
    }

    pub fn opposite(self) -> Edge {
        match self {
            Edge::Top => Edge::Floor,
            Edge::Floor => Edge::Top,
            Edge::Left => Edge::Right,
            Edge::Right => Edge::Left,
        }
    }

    /// The place on this edge that lies in line with `spot`.
    pub fn facing(self, Spot { column, row }: Spot) -> Spot {
        match self {
            Edge::Top => Spot::new(column, TOP),
            Edge::Floor => Spot::new(column, 0),
            Edge::Left => Spot::new(0, row),
            Edge::Right => Spot::new(COLUMNS - 1, row),
        }
    }

    pub fn is_side(self) -> bool {
        matches!(self, Edge::Left | Edge::Right)
    }

    pub fn holds(self, spot: Spot) -> bool {
        self.step(spot).is_none()
    }
}

/// Every place, column by column.
pub fn spots() -> impl Iterator<Item = Spot> + Clone {
    (0..COLUMNS * VISIBLE_ROWS).map(|index| Spot::new(index / VISIBLE_ROWS, index % VISIBLE_ROWS))
}

pub fn neighbors(spot: Spot) -> impl Iterator<Item = Spot> {
    Edge::ALL.into_iter().filter_map(move |edge| edge.step(spot))
}

/// Brings the puyos in `cells` down to its start, in order.
pub fn compact(cells: &mut [Option<Color>]) {
    let mut filled = 0;
    for index in 0..cells.len() {
        if cells[index].is_some() {
            cells.swap(filled, index);
            filled += 1;
        }
    }
}

impl Grid {
    pub fn of(board: &Bitboard) -> Grid {
        let mut grid = Grid::default();
        spots().for_each(|spot| grid[spot] = board.get(spot).and_then(|cell| cell.color()));
        grid
    }

    pub fn filled(&self) -> impl Iterator<Item = Spot> + Clone {
        spots().filter(|&spot| self[spot].is_some())
    }

    /// Whether no neighbour of `spot` is like it.
    #[inline]
    pub fn is_alone(&self, Spot { column, row }: Spot) -> bool {
        let (cells, cell) = (&self.0[column], self.0[column][row]);
        !(row > 0 && cells[row - 1] == cell
            || row < TOP && cells[row + 1] == cell
            || column > 0 && self.0[column - 1][row] == cell
            || column + 1 < COLUMNS && self.0[column + 1][row] == cell)
    }

    pub fn without(mut self, gone: impl IntoIterator<Item = Spot>) -> Grid {
        gone.into_iter().for_each(|spot| self[spot] = None);
        self
    }

    pub fn settled(mut self) -> Grid {
        self.0.iter_mut().for_each(|column| compact(column));
        self
    }

    pub fn mirrored(mut self) -> Grid {
        self.0.reverse();
        self
    }

    pub fn bitboard(&self) -> Bitboard {
        let mut bitboard = Bitboard::EMPTY;
        for (spot, color) in spots().filter_map(|spot| Some((spot, self[spot]?))) {
            bitboard
                .set(spot, color.into())
                .expect("a bitboard holds every colour in every visible place");
        }
        bitboard
    }
}

impl Index<Spot> for Grid {
    type Output = Option<Color>;

    #[inline]
    fn index(&self, spot: Spot) -> &Option<Color> {
        &self.0[spot.column][spot.row]
    }
}

impl IndexMut<Spot> for Grid {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut Option<Color> {
        &mut self.0[spot.column][spot.row]
    }
}
