//! A round's score on bit slices.
//!
//! The bonus depends on each group's size, which no look at a few neighbours can tell. So this is
//! the one place that floods: it measures one group of every board at once, until each board has
//! fewer than eight cells left. Those can only be one group, and need no flood.
#![allow(clippy::needless_range_loop, reason = "rows and columns index several grids at once")]

use super::kernel::{Block, Grid, WIDTH};
use super::numbers::Numbers;
use super::vector::{Boards, Vector};
use crate::Scoring;
use crate::rules::{COLUMNS, Color, MAX_MULTIPLIER, POP, VISIBLE_ROWS};

/// Enough for all 72 visible cells.
const COUNT_BITS: usize = 7;

type CellCounts<V> = Numbers<V, COUNT_BITS>;
/// One number of a scoring's tables.
type Bonuses<V> = Numbers<V, 10>;
/// A power, a colour bonus and the bonuses of up to 18 groups.
type Sums<V> = Numbers<V, 15>;
/// A chain's score in tens of points: up to 78 puyos, each times the greatest multiplier.
pub(super) type Tens<V> = Numbers<V, 17>;

/// A scoring, and room to take a block's groups apart.
pub(super) struct Scorer<'a, V> {
    scoring: &'a Scoring,
    /// The popping cells that no flood has reached.
    dry: Grid<V>,
}

impl<'a, V: Vector> Scorer<'a, V> {
    #[inline(always)]
    pub(super) fn new(scoring: &'a Scoring) -> Self {
        Scorer { scoring, dry: [[Boards::none(); VISIBLE_ROWS]; WIDTH] }
    }

    /// Adds the score of round `round` (from one), whose groups the block has spread.
    pub(super) fn add_round(&mut self, tens: &mut Tens<V>, block: &Block<V>, round: usize) {
        let Scorer { scoring, dry } = self;
        kernel!(V => {
            let popped = count(&block.popping);
            let (mut cells_left, mut crowded) = (popped, popped.at_least(2 * POP));
            let mut sum = Sums::zero();
            if crowded.is_empty() {
                let one_color = u32::from(scoring.color_bonuses()[0]);
                sum.flip(scoring.power(round) + one_color, Boards::all());
            } else {
                sum.flip(scoring.power(round), Boards::all());
                sum.add(color_bonuses(block, scoring), 0);
                dry[1..=COLUMNS].copy_from_slice(&block.popping[1..=COLUMNS]);
            }
            let (mut growing, mut is_leftward) = (Boards::none(), false);
            while !crowded.is_empty() {
                growing = sweep(block, crowded - growing, dry, is_leftward);
                is_leftward = !is_leftward;
                let size = (cells_left - count(dry)).only_on(!growing);
                add_group_bonus(&mut sum, &size, scoring);
                cells_left = cells_left - size;
                crowded = cells_left.at_least(2 * POP);
            }
            add_group_bonus(&mut sum, &cells_left, scoring);

            let multiplier = clamped(sum);
            unrolled!(bit in 0..COUNT_BITS => {
                if !popped.0[bit].is_empty() {
                    tens.add(multiplier.only_on(popped.0[bit]), bit);
                }
            });
        });
    }
}

#[inline(always)]
fn color_bonuses<V: Vector>(block: &Block<V>, scoring: &Scoring) -> Bonuses<V> {
    let mut pops = [Boards::<V>::none(); Color::ALL.len()];
    for column in 1..COLUMNS + 1 {
        let [a, b, c] = &block.planes[column];
        // Every group has a cell on the black squares of a chessboard.
        for half in 0..VISIBLE_ROWS / 2 {
            let row = 2 * half + column % 2;
            let cell = block.popping[column][row];
            let (a, b, c) = (a[row], b[row], c[row]);
            let (blue_or_green, red_or_yellow) = (cell - b, (cell & b) - a);
            let (blue, green) = (blue_or_green - c, blue_or_green & c);
            let (red, yellow, purple) = (red_or_yellow - c, red_or_yellow & c, cell & a);
            for (pops, color) in pops.iter_mut().zip([red, green, blue, yellow, purple]) {
                *pops = *pops | color;
            }
        }
    }
    let mut colors = Numbers::<V, 3>::zero();
    for boards in pops {
        colors.increment(boards);
    }
    look_up(&colors, 1, scoring.color_bonuses())
}

fn add_group_bonus<V: Vector>(sum: &mut Sums<V>, size: &CellCounts<V>, scoring: &Scoring) {
    kernel!(V => { sum.add(look_up(size, POP, scoring.group_bonuses()), 0) });
}

/// Each board's entry in a table that starts at `first` and whose last entry repeats. Below `first`
/// it is zero. Each entry that a board reaches flips the bits in which it differs from the last.
#[inline(always)]
fn look_up<V: Vector, const BITS: usize, const N: usize>(
    keys: &Numbers<V, BITS>,
    first: usize,
    table: &[u16; N],
) -> Bonuses<V> {
    let (mut bonuses, mut previous) = (Bonuses::zero(), 0);
    for (index, &entry) in table.iter().enumerate() {
        if entry != previous {
            let reaching = keys.at_least(first + index);
            if reaching.is_empty() {
                break;
            }
            bonuses.flip((entry ^ previous).into(), reaching);
        }
        previous = entry;
    }
    bonuses
}

/// At least one, and at most the greatest multiplier.
#[inline(always)]
fn clamped<V: Vector>(sum: Sums<V>) -> Bonuses<V> {
    let capped = sum.at_least(MAX_MULTIPLIER.into());
    let mut multiplier = Bonuses::zero();
    for (bit, sum) in multiplier.0.iter_mut().zip(sum.0) {
        *bit = sum - capped;
    }
    multiplier.flip(MAX_MULTIPLIER.into(), capped);
    multiplier.flip(1, !sum.at_least(1));
    multiplier
}

fn count<V: Vector>(cells: &Grid<V>) -> CellCounts<V> {
    kernel!(V => {
        let mut total = CellCounts::zero();
        for column in &cells[1..=COLUMNS] {
            let mut count = Numbers::<V, 4>::zero();
            unrolled!(half in 0..VISIBLE_ROWS / 2 => {
                count.increment_twice(column[2 * half], column[2 * half + 1]);
            });
            total.add(count, 0);
        }
        total
    })
}

/// Floods the columns once, from left to right or the other way. Each of `starting` begins a new
/// group at the first cell that it finds.
///
/// Returns the boards whose group turns back into a column that has been passed. The next sweep
/// takes it further.
fn sweep<V: Vector>(
    block: &Block<V>,
    starting: Boards<V>,
    dry: &mut Grid<V>,
    is_leftward: bool,
) -> Boards<V> {
    kernel!(V => {
        // A copy of its own can stay in a register.
        let (mut starting, mut growing) = (starting, Boards::none());
        for step in 0..COLUMNS {
            let (column, passed) =
                if is_leftward { (COLUMNS - step, COLUMNS - step + 1) } else { (step + 1, step) };
            let (mut cells, beside) = (dry[column], &dry[passed]);
            let above = &block.joined_above[column];
            let across = &block.joined_right[column.min(passed)];
            for row in 0..VISIBLE_ROWS {
                let was_dry = cells[row];
                cells[row] = was_dry - (starting | (across[row] - beside[row]));
                starting = starting - was_dry;
            }
            // Up and down at once, so that neither waits for the other.
            unrolled!(up in 1..VISIBLE_ROWS => {
                let down = VISIBLE_ROWS - 1 - up;
                cells[up] = cells[up] - (above[up - 1] - cells[up - 1]);
                cells[down] = cells[down] - (above[down] - cells[down + 1]);
            });
            for row in 0..VISIBLE_ROWS {
                growing = growing | ((across[row] & beside[row]) - cells[row]);
            }
            dry[column] = cells;
        }
        growing
    })
}
