//! Dropping puyos on a settled board, and seeing without a simulation which drops set off a chain.

use std::sync::LazyLock;

use super::kernel::Planes;
use super::lanes::{Cells, Lanes};
use super::{Bitboard, LANE, color_code, lowest_rows};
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

const COLORS: usize = Color::ALL.len();
/// A power of two, which makes an index valid with no test.
const SLOTS: usize = 32;

/// For the [`entry`] of a pair and a move: what they make of an empty board.
static ON_THE_FLOOR: [Bitboard; COLORS * COLORS * SLOTS] = {
    let mut boards = [Bitboard::EMPTY; _];
    let mut index = 0;
    while index < COLORS * COLORS * Move::ALL.len() {
        let (axis, child) = (index % COLORS, index / COLORS % COLORS);
        let placement = Move::ALL[index / (COLORS * COLORS)];
        let pair = Pair::new(Color::ALL[axis], Color::ALL[child]);
        boards[entry(pair, placement)] = on_the_floor(placement.halves(pair));
        index += 1;
    }
    boards
};

#[inline(always)]
const fn entry(pair: Pair, placement: Move) -> usize {
    (pair.axis as usize * COLORS + pair.child as usize) * SLOTS + placement.slot() % SLOTS
}

const fn on_the_floor([first, second]: [(usize, Color); 2]) -> Bitboard {
    let first_cell = 1 << (LANE * first.0);
    let second_cell = if second.0 == first.0 { first_cell << 1 } else { 1 << (LANE * second.0) };
    let (mut board, mut plane) = (Bitboard::EMPTY, 0);
    while plane < board.planes.len() {
        board.planes[plane] = first_cell * (color_code(first.1) >> plane & 1) as u128
            + second_cell * (color_code(second.1) >> plane & 1) as u128;
        plane += 1;
    }
    board
}

/// For reachability, all columns of this height or less are alike.
const LOWEST_THAT_MATTERS: usize = VISIBLE_ROWS - 2;
const SKYLINES: usize = 1 << (2 * COLUMNS);

/// The reachable moves for each skyline: two bits a column, its height above
/// [`LOWEST_THAT_MATTERS`].
static REACHABLE: LazyLock<[MoveSet; SKYLINES]> = LazyLock::new(|| {
    std::array::from_fn(|skyline| {
        let height = |column: usize| LOWEST_THAT_MATTERS + (skyline >> (2 * column) & 3);
        MoveSet::reachable(std::array::from_fn(height))
    })
});

/// The lowest `WIDTH` bits of each column's lane, side by side.
#[inline(always)]
fn gather<const WIDTH: usize>(bits: u128) -> u32 {
    // The product holds four shifted copies, which meet in the top lane and nowhere overlap.
    let copy = |lane: usize| 1_u64 << (3 * LANE - lane * (LANE - WIDTH));
    let copies = copy(0) | copy(1) | copy(2) | copy(3);
    let four_lanes = |half: u64| (half.wrapping_mul(copies) >> (3 * LANE)) as u32;
    let bits = bits & lowest_rows(WIDTH);
    four_lanes(bits as u64) | four_lanes((bits >> 64) as u64) << (4 * WIDTH)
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
        self.placing_each(|_| (pair, placement))
    }

    /// The same with a pair and a move for each board.
    #[inline(always)]
    pub(crate) fn placing_each(self, of_board: impl Fn(usize) -> (Pair, Move)) -> Self {
        let Planes([x, y, z]) = Planes::load_each(|board| {
            let (pair, placement) = of_board(board);
            &ON_THE_FLOOR[entry(pair, placement)]
        });
        let ([a, b, c], tops) = (self.0, self.occupied().carry());
        let board = Cells::new(lowest_rows(ROWS));
        Planes([
            a | (x.standing_on(tops) & board),
            b | (y.standing_on(tops) & board),
            c | (z.standing_on(tops) & board),
        ])
    }

    #[inline(always)]
    pub(crate) fn height(self, column: usize) -> usize {
        (self.occupied() & Cells::new(COLUMN_CELLS[column % 8])).len()
    }

    #[inline(always)]
    pub(crate) fn reachable(self) -> MoveSet {
        self.reachable_on(0)
    }

    #[inline(always)]
    pub(crate) fn reachable_on(self, board: usize) -> MoveSet {
        // Which of the top three rows holds the highest puyo, in two bits. That puyo may float.
        let cells = self.occupied();
        let (ones, twos) = ((cells - cells.down()) | cells.down().down(), cells | cells.down());
        let low_bit = Cells::new(lowest_rows(1) << LOWEST_THAT_MATTERS);
        // They go to the tops of the lane's two bytes.
        let (ones, twos) = ((ones & low_bit).lowered(3), (twos & low_bit.up()).raised(4));
        REACHABLE[usize::from((ones | twos).byte_tops(board)) % SKYLINES]
    }

    /// Whether there is a group of four.
    #[inline(always)]
    pub(crate) fn pops(self) -> bool {
        !self.joins().some_seeds().is_empty()
    }

    /// A bit for each board that has one.
    #[inline(always)]
    pub(crate) fn popping_boards(self) -> u64 {
        self.joins().some_seeds().boards()
    }

    /// The moves after which something pops. Only a game's first board can hold a group already.
    #[inline(always)]
    pub(crate) fn popping_moves(self, pair: Pair) -> MoveSet {
        if self.pops() { MoveSet::ALL } else { self.triggers(pair) }
    }
}

/// These are only for a board on which nothing pops.
impl<L: Lanes> Planes<L> {
    /// The visible cells in which one more puyo of `color` would make a group of four.
    #[inline(always)]
    pub(crate) fn completing(self, color: Color) -> Cells<L> {
        let visible = Cells::new(lowest_rows(VISIBLE_ROWS));
        let cells = self.of_color(color) & visible;
        let touched = cells.touches();
        let (joined, middles) = (cells & touched.one, cells & touched.two);
        let threes = middles | (cells & middles.touches().one);
        // No cell touches both halves of a group of two, so a second neighbour is a third puyo.
        let pair_and_more = touched.two & joined.touches().one;
        (threes.touches().one | pair_and_more | touched.three) & visible
    }

    /// A bit for each column in which one puyo of `color` sets off a chain.
    #[inline(always)]
    pub(crate) fn triggering_columns(self, color: Color) -> u32 {
        let landing = self.completing(color) & self.occupied().carry();
        gather::<1>(landing.column_flags().bits() >> (LANE - 1))
    }

    /// The moves by which `pair` sets off a chain.
    #[inline(always)]
    pub(crate) fn triggers(self, pair: Pair) -> MoveSet {
        if pair.axis == pair.child {
            self.triggers_of_double(pair.axis)
        } else {
            self.moves_landing_in(self.completing(pair.axis), self.completing(pair.child))
        }
    }

    /// Halves of one colour also pop together, if they are in one group with two more puyos.
    /// They touch, or the top of the higher column links them:
    ///
    /// ```text
    ///                               . #
    ///   # .      . .      . #       . R      # is a half
    ///   # .      # #      # R       # R
    /// ```
    #[inline(always)]
    fn triggers_of_double(self, color: Color) -> MoveSet {
        let visible = Cells::new(lowest_rows(VISIBLE_ROWS));
        let (cells, first) = (self.of_color(color) & visible, self.occupied().carry() & visible);
        // The cells in which a half would join at least one puyo, and at least two.
        let touched = cells.touches();
        let (one, two) = (touched.one, touched.two | (cells & touched.one).touches().one);

        let stacked = first & visible.down() & (two | two.down() | (one & one.down()));
        let level = first & first.left() & (two | two.left() | (one & one.left()));
        let tops = cells & first.down();
        // Beside one of these, the lower half needs no puyo of its own.
        let enough = (tops & two.down()) | (cells & tops.down());
        let lower_left = first & (enough.left() | (two & tops.left()));
        let lower_right = first & (enough.right() | (two & tops.right()));

        let alone = first & self.completing(color);
        let upright = alone | stacked;
        let lying = alone | alone.left() | level | lower_left | lower_right.left();
        moves_by_side([upright, lying, upright, lying.right()])
    }

    /// The moves that land a pair's axis in one set of cells, or its child in the other.
    #[inline(always)]
    pub(crate) fn moves_landing_in(self, axis: Cells<L>, child: Cells<L>) -> MoveSet {
        let first = self.occupied().carry();
        let (axis_first, child_first) = (axis & first, child & first);
        moves_by_side([
            axis_first | (child & first.up()),
            axis_first | child_first.left(),
            child_first | (axis & first.up()),
            axis_first | child_first.right(),
        ])
    }
}

/// For each side, the moves whose axis is in a column that has a cell.
#[inline(always)]
fn moves_by_side<L: Lanes>([up, right, down, left]: [Cells<L>; 4]) -> MoveSet {
    let (up, right) = (up.column_flags(), right.column_flags());
    let (down, left) = (down.column_flags(), left.column_flags());
    let sides = ((up.down() | right).down() | down).down() | left;
    MoveSet::from_bits(gather::<4>(sides.bits() >> (LANE - 4)))
}
