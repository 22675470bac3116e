//! What the bot notices about a board. Each term is a small number, with a name and a reason.

use super::network::{Network, Writer};
use super::triggers::{Trigger, air};
use crate::Outcome;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Cells, Lanes};
use crate::bitboard::lowest_rows;
use crate::rules::{COLUMNS, Color, Move, POP, ROWS, Side, VISIBLE_ROWS};

/// The number of terms.
pub(super) const TERMS: usize = 56;
/// The number of values that they take, all together.
pub const LEVELS: usize = 971;

/// A chain that the board holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prospect {
    pub trigger: Trigger,
    /// The puyos that it takes to fire: those of its colour, and any to stand them on.
    pub cost: usize,
    pub outcome: Outcome,
}

/// A board, as the network sees it.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// For each term, which of the [`LEVELS`] it has.
    pub levels: [u16; TERMS],
    /// The main chain, and the puyos that it takes to fire.
    pub outcome: Outcome,
    pub(super) cost: usize,
}

impl Terms {
    pub(super) const NONE: Terms =
        Terms { levels: [0; TERMS], outcome: Outcome { chain: 0, score: 0 }, cost: 0 };

    /// The board's value in points.
    #[inline(always)]
    pub fn value(&self, network: &Network) -> i32 {
        network.value(&self.levels, self.outcome.score as i32)
    }

    /// `main` is the board's best chain, `rest` what that leaves, and `spare` its next best.
    #[inline(always)]
    pub(super) fn of<L: Lanes>(
        board: Planes<L>,
        main: &Prospect,
        rest: Planes<L>,
        spare: &Prospect,
    ) -> Terms {
        let mut writer = Writer::starting_at(0);
        writer.skyline(board);
        writer.surface(board);
        writer.main_chain(board, main, rest);
        writer.spare_chain(main, spare);
        writer.leftovers(rest);
        Terms { levels: writer.finish(LEVELS), outcome: main.outcome, cost: main.cost }
    }
}

impl Writer<TERMS> {
    #[inline(always)]
    fn skyline<L: Lanes>(&mut self, board: Planes<L>) {
        const STEEPEST: usize = 5;
        let heights = heights(board);
        // Puyos: how far the game has come, and how much room is left.
        self.term(board.occupied().len() / 2, 38);
        unrolled!(column in 0..COLUMNS => {
            // Height: the middle must stay open, and the corners are the safe place for puyos.
            self.term(heights[column], ROWS);
        });
        unrolled!(column in 1..COLUMNS => {
            // Step: wells and spikes keep neighbours from joining.
            let step = (STEEPEST + heights[column]).saturating_sub(heights[column - 1]);
            self.term(step, 2 * STEEPEST);
        });
        // Freedom: the moves that full columns have not barred.
        self.term(board.reachable().count() / 2, 11);
    }

    #[inline(always)]
    fn surface<L: Lanes>(&mut self, board: Planes<L>) {
        let (groups, heights) = (GroupSizes::of(board), heights(board));
        let (joined, threes) = (columns(groups.joined), columns(groups.threes));
        let stacked = columns(groups.stacked);
        unrolled!(column in 0..COLUMNS => {
            // Top: the sizes of the top two puyos' groups, which say what can land without harm.
            let top_two = |cells: [u16; 8]| usize::from(cells[column]) << 2 >> heights[column] & 3;
            let sizes = TOP_SIZES[top_two(joined)] + TOP_SIZES[top_two(threes)];
            self.term(2 * sizes + (top_two(stacked) & 1), 17);
        });
        // Joined puyos and threes: the material of rounds.
        self.term(groups.joined.len() / 2, 31);
        self.term(groups.threes.len() / 3, 15);
        // Open threes: each is a round in waiting, and a colour that cannot go there.
        self.term((groups.threes & air(board).touches().one).len(), 9);
    }

    #[inline(always)]
    fn main_chain<L: Lanes>(&mut self, board: Planes<L>, main: &Prospect, rest: Planes<L>) {
        let Prospect { trigger, cost, outcome } = *main;
        let (spot, missing) = (trigger.spot(), trigger.missing());
        let (group, air) = (Cells::<L>::new(trigger.group), air(board));
        let exists = usize::from(outcome.chain > 0);

        // Rounds and points: what there is to show so far.
        self.term(outcome.chain, 18);
        self.term(outcome.score as usize / 5000, 28);
        // Waste: puyos beyond four a round, which early in a chain earn almost nothing.
        let used = board.occupied().len() - rest.occupied().len() + missing;
        self.term(used.saturating_sub(POP * outcome.chain), 23);
        // Need: puyos of the trigger's colour, and others under them, before it fires.
        self.term(exists * (missing + 3 * cost.saturating_sub(missing).min(4)), 15);
        // Place: where the trigger is decides where the chain can grow.
        self.term(exists * (1 + VISIBLE_ROWS * spot.column + spot.row), COLUMNS * VISIBLE_ROWS);
        // Reach: whether a pair can still get there.
        let upright = Move::new(spot.column, Side::Up);
        let is_reachable = upright.is_some_and(|upright| board.reachable().contains(upright));
        // Openings: with several, one can be covered.
        let openings = group.touches().one & air;
        self.term(2 * openings.len() + usize::from(is_reachable), 11);
        // Elbow room: air beside the opening, where the next trigger can be built.
        let opening = Cells::<L>::new(trigger.opening);
        let left = (opening.left() | opening.left().left() | opening.left().down()) & air;
        let right = (opening.right() | opening.right().right() | opening.right().down()) & air;
        self.term(4 * left.len() + right.len(), 15);
        // Roof: the puyos over the trigger, and so how deep it is buried.
        let roof = board.occupied() & above(group);
        self.term(roof.len(), 11);
    }

    #[inline(always)]
    fn spare_chain(&mut self, main: &Prospect, spare: &Prospect) {
        // Spare rounds: a second chain may be joined to the first.
        self.term(spare.outcome.chain, 15);
        // Fallback: how much shorter it is and what it costs, should the main trigger not come.
        let shorter = (main.outcome.chain + 1).saturating_sub(spare.outcome.chain).min(4);
        self.term(5 * shorter + spare.cost.min(4), 24);
        // Distance: only a chain near the main trigger can be led into it.
        let distance = main.trigger.spot().column.abs_diff(spare.trigger.spot().column);
        self.term(distance * usize::from(spare.outcome.chain > 0), 5);
    }

    #[inline(always)]
    fn leftovers<L: Lanes>(&mut self, rest: Planes<L>) {
        let (groups, heights) = (GroupSizes::of(rest), heights(rest));
        let (joined, threes) = (columns(groups.joined), columns(groups.threes));
        unrolled!(column in 0..COLUMNS => {
            // Leftover column: its height, and the group on top, which one more puyo may pop.
            let top = |cells: [u16; 8]| usize::from(cells[column]) << 1 >> heights[column] & 1;
            self.term(3 * heights[column].min(9) + top(joined) + top(threes), 29);
        });
        unrolled!(column in 1..COLUMNS => {
            // Leftover step: a tail grows sideways only between columns that end level.
            self.term((3 + heights[column]).saturating_sub(heights[column - 1]), 6);
        });
        let beside_air = air(rest).touches().one;
        let (twos, singles) = (groups.joined - groups.threes, rest.colored() - groups.joined);
        // Leftover groups, by size: threes and twos are nearly rounds, and singles are clutter.
        self.term(groups.threes.len() / 3, 7);
        self.term(twos.len() / 2, 9);
        self.term(singles.len(), 23);
        // The same, open to the air: these can still grow.
        self.term((groups.threes & beside_air).len(), 9);
        self.term((twos & beside_air).len(), 9);
        self.term((singles - beside_air).len(), 15);
        // Near misses: puyos of one colour that a fall of one or two cells would join.
        let [a, b, c] = rest.0;
        let lower = Planes([a.down(), b.down(), c.down()]);
        let lowest = Planes([a.down().down(), b.down().down(), c.down().down()]);
        self.term((diagonal(rest, lower) - groups.threes).len(), 15);
        self.term((diagonal(rest, lower) & groups.threes).len(), 7);
        self.term(diagonal(rest, lowest).len(), 15);
        self.term((matching(rest, lowest) - matching(rest, lower)).len(), 9);
        // Spare fours: rounds that the leftovers could make at best.
        let mut fours = 0;
        for color in Color::ALL {
            fours += (rest.of_color(color).len() + 1) / POP;
        }
        self.term(fours, 11);
        // Leftover nuisance: room that the chain does not win back.
        self.term(rest.nuisance().len().div_ceil(3), 11);
    }
}

/// Two bits as a number in base three, so that two such masks add up digit by digit.
const TOP_SIZES: [usize; 4] = [0, 1, 3, 4];

/// The puyos of a quiet board, by the size of their groups.
struct GroupSizes<L> {
    /// In a group of two or three.
    joined: Cells<L>,
    threes: Cells<L>,
    /// Under a puyo of their own colour.
    stacked: Cells<L>,
}

impl<L: Lanes> GroupSizes<L> {
    #[inline(always)]
    fn of(board: Planes<L>) -> Self {
        let joins = board.joins();
        let counts = joins.counts();
        GroupSizes { joined: counts.one, threes: joins.grow(counts.two), stacked: joins.above }
    }
}

#[inline(always)]
fn columns<L: Lanes>(cells: Cells<L>) -> [u16; 8] {
    let bits = cells.bits();
    std::array::from_fn(|column| (bits >> (16 * column)) as u16)
}

/// The heights of a settled board's columns.
#[inline(always)]
pub(super) fn heights<L: Lanes>(board: Planes<L>) -> [usize; 8] {
    let mut heights = [0; 8];
    let landings = columns(board.occupied().carry());
    unrolled!(column in 0..COLUMNS => {
        heights[column] = landings[column].trailing_zeros() as usize;
    });
    heights
}

/// The cells over `cells`, in the same columns.
#[inline(always)]
fn above<L: Lanes>(cells: Cells<L>) -> Cells<L> {
    // Adding one to everything else carries up to the lowest cell of each column.
    let others = Cells::new(lowest_rows(ROWS)) - cells;
    others & others.carry()
}

/// The coloured puyos of `board` that have their like in the same cell of `other`.
#[inline(always)]
fn matching<L: Lanes>(board: Planes<L>, other: Planes<L>) -> Cells<L> {
    let ([a, b, c], [x, y, z]) = (board.0, other.0);
    board.colored() - ((a ^ x) | (b ^ y) | (c ^ z))
}

/// The same, one column to either side.
#[inline(always)]
fn diagonal<L: Lanes>(board: Planes<L>, other: Planes<L>) -> Cells<L> {
    let [x, y, z] = other.0;
    let left = matching(board, Planes([x.left(), y.left(), z.left()]));
    left | matching(board, Planes([x.right(), y.right(), z.right()]))
}
