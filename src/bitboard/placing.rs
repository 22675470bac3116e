//! Dropping puyos on a settled board, and seeing without a simulation which drops set off a chain.

use std::sync::LazyLock;

use super::kernel::Planes;
use super::lanes::{Cells, Lanes};
use super::{LANE, color_code, lowest_rows};
use crate::rules::{COLUMNS, Color, Move, MoveSet, Pair, ROWS, VISIBLE_ROWS};

/// The cells of each column. Two empty ones make any three-bit index valid.
const COLUMN_CELLS: [u128; 8] = {
    let mut cells = [0; 8];
    let mut column = 0;
    while column < COLUMNS {
        cells[column] = ((1 << ROWS) - 1) << (LANE * column);
        column += 1;
    }
    cells
};

/// For each column and side of a move, and for its axis and its child: the cells in which that puyo may land
/// right on the stack, and those in which it may land on its partner.
static LANDINGS: [[[[u128; 2]; 2]; 4]; 8] = {
    let mut landings = [[[[0; 2]; 2]; 4]; 8];
    let mut index = 0;
    while index < Move::ALL.len() {
        let placement = Move::ALL[index];
        // The colours stand for their numbers: 0 is the axis and 1 the child.
        let [first, second] = placement.halves(Pair::new(Color::ALL[0], Color::ALL[1]));
        let halves = &mut landings[placement.column()][placement.side() as usize];
        halves[first.1 as usize][0] = COLUMN_CELLS[first.0];
        halves[second.1 as usize][(first.0 == second.0) as usize] = COLUMN_CELLS[second.0];
        index += 1;
    }
    landings
};

/// For reachability, all columns of this height or less are alike.
const LOWEST_THAT_MATTERS: usize = VISIBLE_ROWS - 2;

/// The reachable moves for each skyline: two bits a column, its height above [`LOWEST_THAT_MATTERS`].
static REACHABLE: LazyLock<Vec<MoveSet>> = LazyLock::new(|| {
    let heights = |index: usize| std::array::from_fn(|column| LOWEST_THAT_MATTERS + (index >> (2 * column) & 3));
    (0..1 << (2 * COLUMNS)).map(|index| MoveSet::reachable(heights(index))).collect()
});

/// The lowest `WIDTH` bits of each column's lane, side by side.
#[inline(always)]
fn gather<const WIDTH: usize>(bits: u128) -> u32 {
    let four_lanes = |half: u64| {
        let pairs = half | half >> (LANE - WIDTH);
        let mask = (1 << (2 * WIDTH)) - 1;
        (pairs & mask | (pairs >> (2 * LANE) & mask) << (2 * WIDTH)) as u32
    };
    let bits = bits & lowest_rows(WIDTH);
    four_lanes(bits as u64) | four_lanes((bits >> 64) as u64) << (4 * WIDTH)
}

/// The groups of a quiet board, by size.
#[derive(Clone, Copy)]
pub(crate) struct Groups<L> {
    planes: Planes<L>,
    two_or_more: Cells<L>,
    three: Cells<L>,
}

impl<L: Lanes> Planes<L> {
    /// With a puyo of this code on top of `column`. Above the hidden row it vanishes.
    #[inline(always)]
    pub(crate) fn dropping(self, column: usize, code: usize) -> Self {
        self.with(self.occupied().carry() & Cells::new(COLUMN_CELLS[column % 8]), code)
    }

    /// With both puyos of `pair` dropped, and no branch on where.
    #[inline(always)]
    pub(crate) fn placing(self, pair: Pair, placement: Move) -> Self {
        let [axis, child] = &LANDINGS[placement.column() % 8][placement.side() as usize];
        let top = self.occupied().carry();
        self.with((top & Cells::new(axis[0])) | (top.up() & Cells::new(axis[1])), color_code(pair.axis))
            .with((top & Cells::new(child[0])) | (top.up() & Cells::new(child[1])), color_code(pair.child))
    }

    #[inline(always)]
    pub(crate) fn height(self, column: usize) -> usize {
        (self.occupied() & Cells::new(COLUMN_CELLS[column % 8])).len()
    }

    #[inline(always)]
    pub(crate) fn reachable(self) -> MoveSet {
        // Three stacked cells, counted in two bits: the middle one is the twos, and their parity the ones.
        let cells = self.occupied();
        let ones = cells ^ cells.down() ^ cells.down().down();
        let low_bit = Cells::new(lowest_rows(1) << LOWEST_THAT_MATTERS);
        let heights = (ones & low_bit) | (cells & low_bit.up());
        REACHABLE[gather::<2>(heights.bits() >> LOWEST_THAT_MATTERS) as usize]
    }

    /// Only for a board on which nothing pops.
    #[inline(always)]
    pub(crate) fn groups(self) -> Groups<L> {
        let joins = self.joins();
        let counts = joins.counts();
        Groups { planes: self, two_or_more: counts.one, three: joins.grow(counts.two) }
    }
}

impl<L: Lanes> Groups<L> {
    /// The visible cells in which one more puyo of `color` would make a group of four.
    #[inline(always)]
    fn completing(self, color: Color) -> Cells<L> {
        let visible = Cells::new(lowest_rows(VISIBLE_ROWS));
        let cells = self.planes.of_color(color) & visible;
        let touched = cells.touches();
        // No cell touches both halves of a group of two, so a second neighbour is a third puyo.
        let pair_and_more = touched.two & (cells & self.two_or_more).touches().one;
        ((cells & self.three).touches().one | pair_and_more | touched.three) & visible
    }

    /// A bit for each column in which one puyo of `color` sets off a chain.
    #[inline(always)]
    pub(crate) fn triggering_columns(self, color: Color) -> u32 {
        let landing = self.completing(color) & self.planes.occupied().carry();
        gather::<1>(landing.column_flags().bits() >> (LANE - 1))
    }

    /// The moves by which `pair` sets off a chain. For a pair of one colour there may be a few more.
    #[inline(always)]
    pub(crate) fn triggering_moves(self, pair: Pair) -> MoveSet {
        let (axis, child) = if pair.axis == pair.child {
            let beside = self.planes.of_color(pair.axis).touches().one;
            (beside, beside)
        } else {
            (self.completing(pair.axis), self.completing(pair.child))
        };
        let first = self.planes.occupied().carry();
        let (axis_first, child_first) = (axis & first, child & first);
        let up = (axis_first | (child & first.up())).column_flags();
        let right = (axis_first | child_first.left()).column_flags();
        let down = (child_first | (axis & first.up())).column_flags();
        let left = (axis_first | child_first.right()).column_flags();
        let sides = ((up.down() | right).down() | down).down() | left;
        MoveSet::from_bits(gather::<4>(sides.bits() >> (LANE - 4)))
    }
}
