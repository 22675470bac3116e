//! The rules on bit slices. Groups are found as in `bitboard::kernel`, but a neighbour is another
//! vector rather than a shift.
//!
//! Everything here is `inline(always)`, so that it is compiled with its caller's instruction set.
#![allow(clippy::needless_range_loop, reason = "rows and columns index several grids, and their neighbours")]

use super::vector::{Boards, Vector};
use crate::bitboard::kernel::Counts;
use crate::rules::{COLUMNS, ROWS, VISIBLE_ROWS};

/// For each column, plane and row, the boards that have that bit set.
pub(super) type Slices<V> = [[[Boards<V>; ROWS]; 3]; COLUMNS];

/// A fact about each visible cell of a column.
type Column<V> = [Boards<V>; VISIBLE_ROWS];

/// A fact about each visible cell. Column `c` is at `c + 1`, between two that stay empty.
type Grid<V> = [Column<V>; COLUMNS + 2];

/// A block of boards, and room to work on them.
pub(super) struct Block<V> {
    pub slices: Slices<V>,
    joined_above: Grid<V>,
    joined_right: Grid<V>,
    /// The cells with two joins or more; later in the round, the cells that pop.
    marked: Grid<V>,
    seeds: Grid<V>,
}

/// What a block holds beyond the problem's own boards. It pays only for that.
#[derive(Clone, Copy)]
pub(super) struct Extras {
    nuisance: bool,
    hidden_row: bool,
}

/// The values below, above, left and right of a cell.
#[inline(always)]
fn around<V: Vector>(grid: &Grid<V>, column: usize, row: usize) -> [Boards<V>; 4] {
    let below = if row > 0 { grid[column][row - 1] } else { Boards::none() };
    let above = if row + 1 < VISIBLE_ROWS { grid[column][row + 1] } else { Boards::none() };
    [below, above, grid[column - 1][row], grid[column + 1][row]]
}

impl<V: Vector> Block<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let grid = [[Boards::none(); VISIBLE_ROWS]; COLUMNS + 2];
        let slices = [[[Boards::none(); ROWS]; 3]; COLUMNS];
        Block { slices, joined_above: grid, joined_right: grid, marked: grid, seeds: grid }
    }

    #[inline(always)]
    pub(super) fn extras(&self) -> Extras {
        let (mut nuisance, mut hidden) = (Boards::<V>::none(), Boards::<V>::none());
        for [a, b, c] in &self.slices {
            for row in 0..ROWS {
                nuisance = nuisance | (a[row] - c[row]);
            }
            hidden = hidden | a[VISIBLE_ROWS] | b[VISIBLE_ROWS] | c[VISIBLE_ROWS];
        }
        Extras { nuisance: nuisance.len() > 0, hidden_row: hidden.len() > 0 }
    }

    /// The boards that hold a coloured puyo.
    #[inline(always)]
    pub(super) fn with_colors(&self) -> Boards<V> {
        let mut colored = Boards::none();
        for [a, b, c] in &self.slices {
            for row in 0..ROWS {
                colored = colored | c[row] | (b[row] - a[row]);
            }
        }
        colored
    }

    /// The first half of a round. Returns the boards on which something is about to pop.
    #[inline(always)]
    pub(super) fn find_groups(&mut self) -> Boards<V> {
        for column in 1..COLUMNS {
            self.find_joins::<true>(column);
        }
        self.find_joins::<false>(COLUMNS);
        let mut popping = Boards::none();
        for column in 1..=COLUMNS {
            unrolled!(row in 0..VISIBLE_ROWS => {
                let twos = self.marked[column][row] & self.joined_to(&self.marked, column, row);
                self.seeds[column][row] = self.seeds[column][row] | twos;
                popping = popping | self.seeds[column][row];
            });
        }
        popping
    }

    /// The second half of a round: pops the groups found, and lets the rest fall.
    #[inline(always)]
    pub(super) fn pop(&mut self, extras: Extras) {
        for column in 1..=COLUMNS {
            unrolled!(row in 0..VISIBLE_ROWS => {
                self.marked[column][row] = self.seeds[column][row] | self.joined_to(&self.seeds, column, row);
            });
        }
        for column in 1..=COLUMNS {
            if extras.nuisance {
                self.hit_nuisance(column);
            }
            let (planes, popped) = (&mut self.slices[column - 1], &self.marked[column]);
            if extras.hidden_row { fall::<V, ROWS>(planes, popped) } else { fall::<V, VISIBLE_ROWS>(planes, popped) }
        }
    }

    /// Finds a column's joins, marks its cells that have two, and takes those with three as seeds.
    #[inline(always)]
    fn find_joins<const HAS_RIGHT: bool>(&mut self, column: usize) {
        let [a, b, c] = &self.slices[column - 1];
        let [next_a, next_b, next_c] = &self.slices[column.min(COLUMNS - 1)];
        let mut below = Boards::none();
        unrolled!(row in 0..VISIBLE_ROWS => {
            let colored = c[row] | (b[row] - a[row]);
            let (mut above, mut right) = (Boards::none(), Boards::none());
            if row + 1 < VISIBLE_ROWS {
                above = colored - ((a[row] ^ a[row + 1]) | (b[row] ^ b[row + 1]) | (c[row] ^ c[row + 1]));
            }
            if HAS_RIGHT {
                right = colored - ((a[row] ^ next_a[row]) | (b[row] ^ next_b[row]) | (c[row] ^ next_c[row]));
            }
            let joins = Counts::of([below, above, self.joined_right[column - 1][row], right]);
            (self.joined_above[column][row], self.joined_right[column][row]) = (above, right);
            (self.marked[column][row], self.seeds[column][row]) = (joins.two, joins.three);
            below = above;
        });
        let _ = below;
    }

    /// The boards on which a cell is joined to one that `grid` marks.
    #[inline(always)]
    fn joined_to(&self, grid: &Grid<V>, column: usize, row: usize) -> Boards<V> {
        let [below, above, left, right] = around(grid, column, row);
        let joined_below = self.joined_above[column][row.saturating_sub(1)];
        let vertical = (below & joined_below) | (above & self.joined_above[column][row]);
        vertical | (left & self.joined_right[column - 1][row]) | (right & self.joined_right[column][row])
    }

    /// Empties the column's nuisance that popping cells remove, and softens its hard puyos that they hit once.
    #[inline(always)]
    fn hit_nuisance(&mut self, column: usize) {
        let [a, b, c] = &mut self.slices[column - 1];
        unrolled!(row in 0..VISIBLE_ROWS => {
            let hits = Counts::of(around(&self.marked, column, row));
            let hit = (a[row] - c[row]) & hits.one;
            a[row] = a[row] - (hit - (b[row] - hits.two));
            b[row] = b[row] - hit;
        });
    }
}

/// Gravity for the lowest `HEIGHT` rows of a column.
///
/// Each puyo must fall by the number of holes under it. It does so in steps of 1, 2, 4 and 8 rows,
/// one for each bit of that number; smallest first, no two puyos ever meet.
#[inline(always)]
fn fall<V: Vector, const HEIGHT: usize>(planes: &mut [[Boards<V>; ROWS]; 3], popped: &Column<V>) {
    // For each step and row: whether what is there by then takes that step.
    let mut steps = [[Boards::none(); ROWS]; 4];
    let mut holes_below = [Boards::<V>::none(); 4];
    unrolled!(row in 0..HEIGHT - 1 => {
        let mut carry = popped[row] | (Boards::all() - (planes[0][row] | planes[1][row] | planes[2][row]));
        unrolled!(step in 0..4 => {
            (holes_below[step], carry) = (holes_below[step] ^ carry, holes_below[step] & carry);
            steps[step][row + 1] = holes_below[step];
        });
        let _ = carry;
    });
    for plane in planes {
        let mut cells = *plane;
        unrolled!(row in 0..VISIBLE_ROWS => {
            cells[row] = cells[row] - popped[row];
        });
        unrolled!(step in 0..4 => {
            unrolled!(row in 1 << step..HEIGHT => {
                let moving = cells[row] & steps[step][row];
                cells[row] = cells[row] ^ moving;
                cells[row - (1 << step)] = cells[row - (1 << step)] | moving;
            });
        });
        *plane = cells;
    }
}
