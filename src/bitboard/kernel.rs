//! The rules on bit planes, written once for every back end.
//!
//! Groups are found without a flood fill. Call two neighbours of one colour *joined*. A cell is a
//! *seed* when it has three joins, or has two and is joined to another cell that has two:
//!
//! ```text
//!   . R .        R R . .
//!   R # R        . # R .      # is a seed (on the right, so is the cell above it)
//! ```
//!
//! A cell is in a group of four or more exactly when it is a seed or is joined to one.
//!
//! Everything here is `inline(always)`, so that it is compiled with its caller's instruction set.
//! Closures would not be, which is why planes are spelled out rather than mapped over.

use super::lanes::{Cells, Lanes};
use super::{Bitboard, color_code, lowest_rows};
use crate::rules::{Color, Selector, VISIBLE_ROWS};

/// A board in a back end's registers.
#[derive(Clone, Copy)]
pub(crate) struct Planes<L>(pub [Cells<L>; 3]);

/// Which visible cells are joined to a neighbour of their colour.
#[derive(Clone, Copy)]
pub(crate) struct Joins<L> {
    pub above: Cells<L>,
    below: Cells<L>,
    left: Cells<L>,
    right: Cells<L>,
}

/// What one round removed.
pub(crate) struct Pop<L> {
    pub(super) before: Planes<L>,
    pub(super) joins: Joins<L>,
    pub(super) popped: Cells<L>,
    /// Nuisance and hard puyos that disappeared.
    pub(super) cleared: Cells<L>,
}

impl<L: Lanes> Planes<L> {
    #[inline(always)]
    pub(crate) fn load(board: &Bitboard) -> Self {
        Planes::load_each(|_| board)
    }

    /// As many boards as `L` holds side by side.
    #[inline(always)]
    pub(crate) fn load_each<'a>(board: impl Fn(usize) -> &'a Bitboard) -> Self {
        Planes([
            Cells::for_each_board(|index| board(index).planes[0]),
            Cells::for_each_board(|index| board(index).planes[1]),
            Cells::for_each_board(|index| board(index).planes[2]),
        ])
    }

    /// Every cell with this code. A table is faster than moving bits into vector registers.
    #[inline(always)]
    fn filled(code: usize) -> Self {
        const FILLED: [Bitboard; 8] = {
            let mut boards = [Bitboard::EMPTY; 8];
            let mut index = 0;
            while index < 3 * boards.len() {
                let (code, plane) = (index / 3, index % 3);
                boards[code].planes[plane] = if code >> plane & 1 == 1 { u128::MAX } else { 0 };
                index += 1;
            }
            boards
        };
        Planes::load(&FILLED[code % 8])
    }

    #[inline(always)]
    pub(crate) fn store(self) -> Bitboard {
        self.board(0)
    }

    #[inline(always)]
    pub(crate) fn board(self, index: usize) -> Bitboard {
        let [a, b, c] = self.0;
        Bitboard { planes: [a.bits_of(index), b.bits_of(index), c.bits_of(index)] }
    }

    #[inline(always)]
    pub(crate) fn occupied(self) -> Cells<L> {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Nuisance and hard puyos.
    #[inline(always)]
    pub(crate) fn nuisance(self) -> Cells<L> {
        self.0[0] - self.0[2]
    }

    #[inline(always)]
    pub(crate) fn colored(self) -> Cells<L> {
        self.0[2] | (self.0[1] - self.0[0])
    }

    #[inline(always)]
    pub(crate) fn of_color(self, color: Color) -> Cells<L> {
        let ([a, b, c], Planes([x, y, z])) = (self.0, Planes::filled(color_code(color)));
        Cells::new(u128::MAX) - ((a ^ x) | (b ^ y) | (c ^ z))
    }

    #[inline(always)]
    pub(crate) fn selected(self, of: Selector) -> Cells<L> {
        match of {
            Selector::All => self.occupied(),
            Selector::Colored => self.colored(),
            Selector::Nuisance => self.nuisance(),
            Selector::Color(color) => self.of_color(color),
        }
    }

    /// With puyos of this code in `cells`, which must be empty.
    #[inline(always)]
    pub(crate) fn with(self, cells: Cells<L>, code: usize) -> Self {
        let ([a, b, c], Planes([x, y, z])) = (self.0, Planes::filled(code));
        Planes([a | (cells & x), b | (cells & y), c | (cells & z)])
    }

    /// Only the puyos in `keep`, fallen to the floor.
    #[inline(always)]
    pub(crate) fn keeping(self, keep: Cells<L>) -> Self {
        Planes(L::compact(self.0, keep))
    }

    /// With its floating puyos fallen. Few boards have any, and a look is quicker than a fall.
    #[inline(always)]
    pub(crate) fn settled(self) -> Self {
        let cells = self.occupied();
        if (cells & cells.carry()).is_empty() { self } else { self.keeping(cells) }
    }

    /// Comparing the planes with themselves, shifted, handles all colours at once.
    #[inline(always)]
    pub(crate) fn joins(self) -> Joins<L> {
        let ([a, b, c], colored) = (self.0, self.colored());
        let differs_above = (a ^ a.down()) | (b ^ b.down()) | (c ^ c.down());
        let differs_right = (a ^ a.left()) | (b ^ b.left()) | (c ^ c.left());
        Joins::new(
            (colored & Cells::new(lowest_rows(VISIBLE_ROWS - 1))) - differs_above,
            (colored & Cells::new(lowest_rows(VISIBLE_ROWS))) - differs_right,
        )
    }

    /// Plays one round, if anything pops.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<Pop<L>> {
        let (before, joins) = (*self, self.joins());
        let seeds = joins.seeds();
        if seeds.is_empty() {
            return None;
        }
        let popped = joins.grow(seeds);
        Some(Pop { before, joins, popped, cleared: self.remove(popped) })
    }

    /// Removes `popped`, hits what is beside it, and lets the rest fall.
    /// Returns the nuisance that disappeared.
    #[inline(always)]
    pub(crate) fn remove(&mut self, popped: Cells<L>) -> Cells<L> {
        let before = *self;
        let mut cleared = Cells::new(0);
        let mut keep = before.occupied() - popped;
        if !before.nuisance().is_empty() {
            let hits = popped.touches();
            let hit = before.nuisance() & Cells::new(lowest_rows(VISIBLE_ROWS)) & hits.one;
            let softened = (hit & before.0[1]) - hits.two;
            cleared = hit - softened;
            keep = keep - cleared;
            self.0[1] = self.0[1] - softened;
        }
        *self = self.keeping(keep);
        cleared
    }

    #[inline(always)]
    pub(crate) fn fire(&mut self) -> usize {
        let mut chain = 0;
        while self.pop().is_some() {
            chain += 1;
        }
        chain
    }
}

/// The cells that are in at least one, two and three of four sets.
pub(crate) struct Counts<T> {
    pub one: T,
    pub two: T,
    pub three: T,
}

impl<T: Copy + std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T>> Counts<T> {
    #[inline(always)]
    pub(crate) fn of([a, b, c, d]: [T; 4]) -> Self {
        let (either_ab, both_ab, either_cd, both_cd) = (a | b, a & b, c | d, c & d);
        let (one_of_each, two_of_either) = (either_ab & either_cd, both_ab | both_cd);
        Counts {
            one: either_ab | either_cd,
            two: one_of_each | two_of_either,
            three: one_of_each & two_of_either,
        }
    }
}

impl<L: Lanes> Cells<L> {
    /// The cells that have at least one, two and three neighbours in this set.
    #[inline(always)]
    pub(crate) fn touches(self) -> Counts<Self> {
        Counts::of([self.up(), self.down(), self.left(), self.right()])
    }
}

impl<L: Lanes> Joins<L> {
    #[inline(always)]
    fn new(above: Cells<L>, right: Cells<L>) -> Self {
        Joins { above, below: above.up(), left: right.right(), right }
    }

    /// The cells with at least one, two and three joins.
    #[inline(always)]
    pub(crate) fn counts(self) -> Counts<Cells<L>> {
        Counts::of([self.above, self.below, self.left, self.right])
    }

    /// The cells that are joined to one of `cells`.
    #[inline(always)]
    pub(crate) fn beside(self, cells: Cells<L>) -> Cells<L> {
        let vertical = (cells.down() & self.above) | (cells.up() & self.below);
        vertical | ((cells.right() & self.left) | (cells.left() & self.right))
    }

    #[inline(always)]
    pub(crate) fn grow(self, cells: Cells<L>) -> Cells<L> {
        cells | self.beside(cells)
    }

    #[inline(always)]
    pub(crate) fn seeds(self) -> Cells<L> {
        let joins = self.counts();
        joins.three | (joins.two & self.beside(joins.two))
    }

    /// A seed or more, if there is any. Of two that are joined, it is enough to find one.
    #[inline(always)]
    pub(crate) fn some_seeds(self) -> Cells<L> {
        let Counts { two, three, .. } = self.counts();
        let before_two = (two.down() & self.above) | (two.left() & self.right);
        three | (two & before_two)
    }
}
