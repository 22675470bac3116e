//! The rules on bit slices. Groups are found as in `bitboard::kernel`, but a neighbour is another
//! vector rather than a shift.
//!
//! A block keeps its empty cells apart from the planes. That frees the code 000, and blue takes it:
//!
//! ```text
//!        blue  red  green  yellow  purple  nuisance  hard
//!   a     .     .     .      .       1        1       1
//!   b     .     1     .      1       1        .       1
//!   c     .     .     1      1       1        .       .
//! ```
//!
//! A block of the first four colours then has nothing in plane `a`, and does no work on it.
#![allow(clippy::needless_range_loop, reason = "rows and columns index several grids at once")]

use std::borrow::Borrow;

use super::numbers::Numbers;
use super::prefetch::Prefetch;
use super::transpose::{Packed, Slices, slice, slice_arrays, unslice};
use super::vector::{Boards, Vector};
use crate::Bitboard;
use crate::bitboard::LANE;
use crate::bitboard::kernel::Counts;
use crate::rules::{COLUMNS, ROWS, VISIBLE_ROWS};

/// Columns count from one, between two that stay empty, so that each has both neighbours.
pub(super) const WIDTH: usize = COLUMNS + 2;

/// A fact about each visible cell.
pub(super) type Grid<V> = [[Boards<V>; VISIBLE_ROWS]; WIDTH];

/// A block of boards, and room to work on them.
pub(super) struct Block<V> {
    pub planes: [[Slices<V>; 3]; WIDTH],
    empty: [[Boards<V>; ROWS]; WIDTH],
    pub joined_above: Grid<V>,
    pub joined_right: Grid<V>,
    /// After `find_seeds` a cell or more of each group, and after `spread` all the cells that pop.
    pub popping: Grid<V>,
    /// Puyos never leave their column, so this holds for a whole chain.
    holds: [Extras; WIDTH],
    /// Only arrays need it, and it takes a while to clear.
    packed: Option<Packed<V>>,
    pub next_block: Prefetch,
}

/// What a column of a block holds beyond four colours in twelve rows. It pays only for that.
#[derive(Clone, Copy, Default)]
struct Extras {
    plane_a: bool,
    nuisance: bool,
    hidden_row: bool,
}

impl<V: Vector> Block<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Block {
            planes: [[[Boards::none(); LANE]; 3]; WIDTH],
            empty: [[Boards::none(); ROWS]; WIDTH],
            joined_above: [[Boards::none(); VISIBLE_ROWS]; WIDTH],
            joined_right: [[Boards::none(); VISIBLE_ROWS]; WIDTH],
            popping: [[Boards::none(); VISIBLE_ROWS]; WIDTH],
            holds: [Extras::default(); WIDTH],
            packed: None,
            next_block: Prefetch::of::<u8>(&[], 0),
        }
    }

    /// Takes in a block of boards.
    pub(super) fn load(&mut self, boards: &[impl Borrow<Bitboard>]) {
        slice(boards, &mut self.planes[1..], &mut self.next_block);
        self.recode();
    }

    /// The same for arrays of `height` rows. `false` if a number stands for no cell.
    pub(super) fn load_arrays(&mut self, rows: &[[u8; COLUMNS]], height: usize) -> bool {
        let Block { planes: [_, columns @ ..], packed, next_block, .. } = self;
        let packed = packed.get_or_insert_with(|| [[[Boards::none(); 8]; 2]; _]);
        let is_valid = match height {
            ROWS => slice_arrays::<V, ROWS>(rows, columns, packed, next_block),
            _ => slice_arrays::<V, VISIBLE_ROWS>(rows, columns, packed, next_block),
        };
        self.recode();
        is_valid
    }

    /// From a bitboard's codes to the block's own.
    fn recode(&mut self) {
        kernel!(V => {
            for column in 1..COLUMNS + 1 {
                let ([a, b, c], empty) = (&mut self.planes[column], &mut self.empty[column]);
                self.next_block.advance::<V>();
                let (mut plane_a, mut nuisance) = (Boards::<V>::none(), Boards::<V>::none());
                for row in 0..ROWS {
                    empty[row] = !(a[row] | b[row] | c[row]);
                    let blue = (a[row] & c[row]) - b[row];
                    (a[row], c[row]) = (a[row] ^ blue, c[row] ^ blue);
                    (plane_a, nuisance) = (plane_a | a[row], nuisance | (a[row] - c[row]));
                }
                self.holds[column] = Extras {
                    plane_a: !plane_a.is_empty(),
                    nuisance: !nuisance.is_empty(),
                    hidden_row: !(!empty[VISIBLE_ROWS]).is_empty(),
                };
            }
            self.empty[COLUMNS + 1] = [Boards::all(); ROWS];
        });
    }

    /// Puts its boards at these indices, and leaves the block to be loaded again.
    pub(super) fn store(&mut self, boards: &mut [Bitboard], indices: &[usize]) {
        kernel!(V => {
            for column in 1..COLUMNS + 1 {
                let ([a, b, c], empty) = (&mut self.planes[column], &self.empty[column]);
                for row in 0..ROWS {
                    let blue = !(a[row] | b[row] | c[row] | empty[row]);
                    (a[row], c[row]) = (a[row] | blue, c[row] | blue);
                }
            }
        });
        unslice(&mut self.planes[1..], boards, indices);
    }

    /// Of the boards that are settled, those that hold a coloured puyo.
    #[inline(always)]
    pub(super) fn with_colors(&self) -> Boards<V> {
        let mut boards = Boards::none();
        for column in 1..COLUMNS + 1 {
            // Without nuisance, the floor tells.
            let rows = if self.holds[column].nuisance { ROWS } else { 1 };
            for row in 0..rows {
                boards = boards | self.colored::<true>(column, row);
            }
        }
        boards
    }

    #[inline(always)]
    fn colored<const PLANE_A: bool>(&self, column: usize, row: usize) -> Boards<V> {
        let [a, _, c] = &self.planes[column];
        let filled = !self.empty[column][row];
        if PLANE_A { filled - (a[row] - c[row]) } else { filled }
    }

    /// The boards on which a cell and its neighbour are puyos of one colour.
    #[inline(always)]
    fn joined<const PLANE_A: bool>(
        &self,
        cell: (usize, usize),
        neighbor: (usize, usize),
    ) -> Boards<V> {
        let ((column, row), (next_column, next_row)) = (cell, neighbor);
        let ([a, b, c], [next_a, next_b, next_c]) =
            (&self.planes[column], &self.planes[next_column]);
        let mut differs = (b[row] ^ next_b[next_row]) | (c[row] ^ next_c[next_row]);
        if PLANE_A {
            differs = differs | (a[row] ^ next_a[next_row]);
        }
        self.colored::<PLANE_A>(column, row) - (differs | self.empty[next_column][next_row])
    }

    /// The first step of a round. Returns the boards on which something is about to pop.
    #[inline(always)]
    pub(super) fn find_seeds(&mut self) -> Boards<V> {
        if self.holds.iter().any(|column| column.plane_a) {
            self.find_seeds_in::<true>()
        } else {
            self.find_seeds_in::<false>()
        }
    }

    /// Of two joined cells that have two joins each, only the upper or the right one becomes a
    /// seed here. It has seen the other already, so one pass is enough.
    fn find_seeds_in<const PLANE_A: bool>(&mut self) -> Boards<V> {
        kernel!(V => {
            let mut boards = Boards::none();
            // Whether the cell to the left is joined to this one and has two joins.
            let mut two_at_left = [Boards::none(); VISIBLE_ROWS];
            for column in 1..COLUMNS + 1 {
                self.next_block.advance::<V>();
                let (mut below, mut two_below) = (Boards::none(), Boards::none());
                unrolled!(row in 0..VISIBLE_ROWS => {
                    let left = self.joined_right[column - 1][row];
                    let right = self.joined::<PLANE_A>((column, row), (column + 1, row));
                    let above = match row + 1 {
                        VISIBLE_ROWS => Boards::none(),
                        next => self.joined::<PLANE_A>((column, row), (column, next)),
                    };
                    let joins = Counts::of([below, above, left, right]);
                    let seed = joins.three | (joins.two & (two_below | two_at_left[row]));

                    self.joined_above[column][row] = above;
                    self.joined_right[column][row] = right;
                    self.popping[column][row] = seed;
                    boards = boards | seed;
                    (below, two_below) = (above, above & joins.two);
                    two_at_left[row] = right & joins.two;
                });
                let _ = (below, two_below);
            }
            boards
        })
    }

    /// The second step: from the seeds to their whole groups. One sweep goes down and left along
    /// the joins, which also finds the seeds that were left out, and the other goes up and right.
    pub(super) fn spread(&mut self) {
        kernel!(V => {
            let Block { popping, joined_above, joined_right, next_block, .. } = self;
            let mut beside = [Boards::none(); VISIBLE_ROWS];
            for column in (1..COLUMNS + 1).rev() {
                next_block.advance::<V>();
                let mut above = Boards::none();
                for row in (0..VISIBLE_ROWS).rev() {
                    let from_right = beside[row] & joined_right[column][row];
                    above = popping[column][row] | from_right | (above & joined_above[column][row]);
                    (popping[column][row], beside[row]) = (above, above);
                }
            }
            for column in 1..COLUMNS + 1 {
                let mut from_below = Boards::none();
                for row in 0..VISIBLE_ROWS {
                    let from_left = beside[row] & joined_right[column - 1][row];
                    let pops = popping[column][row] | from_left | from_below;
                    (popping[column][row], beside[row]) = (pops, pops);
                    from_below = pops & joined_above[column][row];
                }
            }
        });
    }

    /// The last step: removes the groups, hits what is beside them, and lets the rest fall.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.hit_nuisance();
        match self.holds.iter().any(|column| column.hidden_row) {
            true => self.fall::<ROWS>(),
            false => self.fall::<VISIBLE_ROWS>(),
        }
    }

    /// One popping neighbour removes nuisance, or softens a hard puyo into it. Two remove either.
    fn hit_nuisance(&mut self) {
        kernel!(V => {
            for column in (1..COLUMNS + 1).filter(|&column| self.holds[column].nuisance) {
                let ([a, b, c], empty) = (&mut self.planes[column], &mut self.empty[column]);
                unrolled!(row in 0..VISIBLE_ROWS => {
                    let hits = Counts::of(around(&self.popping, column, row));
                    let nuisance_or_hard = a[row] - c[row];
                    let hard = nuisance_or_hard & b[row];

                    let hit = nuisance_or_hard & hits.one;
                    let softened = (hit & hard) - hits.two;
                    let removed = hit - softened;

                    // Without `b` a hard puyo is nuisance, and without `a` too it is gone.
                    b[row] = b[row] - hit;
                    a[row] = a[row] - removed;
                    empty[row] = empty[row] | removed;
                });
            }
        });
    }

    /// Gravity for the lowest `HEIGHT` rows.
    ///
    /// Each puyo must fall by the number of holes under it. It does so in steps of 1, 2, 4 and 8
    /// rows, one for each bit of that number; smallest first, no two puyos ever meet.
    fn fall<const HEIGHT: usize>(&mut self) {
        kernel!(V => {
            for column in 1..COLUMNS + 1 {
                self.next_block.advance::<V>();
                let (popped, empty) = (&self.popping[column], &mut self.empty[column]);
                let mut holes = Numbers::<V, 4>::zero();
                let mut holes_below = [holes; ROWS];
                unrolled!(row in 0..HEIGHT => {
                    holes_below[row] = holes;
                    let popped = popped.get(row).copied().unwrap_or(Boards::none());
                    holes.increment(empty[row] | popped);
                });
                // The holes end up at the top.
                unrolled!(row in 0..HEIGHT => {
                    empty[row] = holes.at_least(HEIGHT - row);
                });
                let first_plane = if self.holds[column].plane_a { 0 } else { 1 };
                for plane in &mut self.planes[column][first_plane..] {
                    self.next_block.advance::<V>();
                    let mut cells = *plane;
                    unrolled!(row in 0..VISIBLE_ROWS => {
                        cells[row] = cells[row] - popped[row];
                    });
                    unrolled!(step in 0..4 => {
                        let distance = 1 << step;
                        unrolled!(row in distance..HEIGHT => {
                            let moving = cells[row] & holes_below[row].0[step];
                            cells[row] = cells[row] ^ moving;
                            cells[row - distance] = cells[row - distance] | moving;
                        });
                    });
                    plane[..HEIGHT].copy_from_slice(&cells[..HEIGHT]);
                }
            }
        });
    }
}

/// The values below, above, left and right of a cell.
#[inline(always)]
fn around<V: Vector>(grid: &Grid<V>, column: usize, row: usize) -> [Boards<V>; 4] {
    let below = if row > 0 { grid[column][row - 1] } else { Boards::none() };
    let above = if row + 1 < VISIBLE_ROWS { grid[column][row + 1] } else { Boards::none() };
    [below, above, grid[column - 1][row], grid[column + 1][row]]
}
