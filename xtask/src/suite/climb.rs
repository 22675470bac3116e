//! Building a board around some groups, so that any slip in popping them changes the count.

use puyochain::judge::Case;
use puyochain::judge::grid::{COLUMNS, Grid, POP, VISIBLE_ROWS, neighbors, spots};
use puyochain::{Color, Spot};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::shapes::Shape;

const STEPS: usize = 8000;

/// What a board must have.
pub struct Plan {
    /// The groups that pop in the first round.
    pub groups: Vec<(Shape, Color)>,
    /// The most puyos in each column.
    pub ceilings: [usize; COLUMNS],
    /// Whether each column must reach its ceiling.
    pub is_full: bool,
}

pub struct Climber(Pcg64Mcg);

impl Climber {
    pub fn new(seed: u64) -> Climber {
        Climber(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit as u32) as usize
    }

    pub fn color(&mut self) -> Color {
        *Color::ALL.choose(&mut self.0).unwrap()
    }

    /// A plan for `shapes` on an ordinary board, with a different colour for each.
    pub fn plan(&mut self, shapes: impl IntoIterator<Item = Shape>) -> Plan {
        let colors = Color::ALL.into_iter().cycle().skip(self.below(Color::ALL.len()));
        Plan {
            groups: shapes.into_iter().zip(colors).collect(),
            ceilings: [VISIBLE_ROWS; COLUMNS],
            is_full: false,
        }
    }

    /// `None` if the groups cannot pop alone, as when two of one colour touch.
    pub fn build(&mut self, plan: &Plan) -> Option<Case> {
        let pinned: Shape = plan.groups.iter().flat_map(|(shape, _)| shape).copied().collect();
        let needs = |spot: Spot| {
            pinned.iter().any(|above| above.column == spot.column && above.row >= spot.row)
        };
        let required: Vec<_> = spots()
            .filter(|&spot| needs(spot) || plan.is_full && spot.row < plan.ceilings[spot.column])
            .collect();
        let mut grid = Grid::default();
        required.iter().for_each(|&spot| grid[spot] = Some(self.color()));
        for (shape, color) in &plan.groups {
            shape.iter().for_each(|&spot| grid[spot] = Some(*color));
        }
        let is_allowed = |spot: Spot, cell: Option<Color>| match cell {
            None => !required.contains(&spot),
            Some(_) => !pinned.contains(&spot) && spot.row < plan.ceilings[spot.column],
        };
        let (grid, score) = self.climb(grid, is_allowed, |grid| sensitivity(grid, plan, &pinned));
        (score >= 0).then(|| Case::settled(grid))
    }

    /// Changes a few cells at a time, and keeps each change that does not lower the score.
    pub fn climb(
        &mut self,
        mut grid: Grid,
        is_allowed: impl Fn(Spot, Option<Color>) -> bool,
        score: impl Fn(&Grid) -> i32,
    ) -> (Grid, i32) {
        let mut best = score(&grid);
        for _ in 0..STEPS {
            let mut changed = grid;
            for _ in 0..=self.below(4) {
                let column = self.below(COLUMNS);
                let height = changed.0[column].iter().flatten().count();
                let (row, cell) = match self.below(6) {
                    0 => (height.saturating_sub(1), None),
                    1 => (height.min(VISIBLE_ROWS - 1), Some(self.color())),
                    _ => (self.below(height.max(1)), Some(self.color())),
                };
                if is_allowed(Spot::new(column, row), cell) {
                    changed.0[column][row] = cell;
                }
            }
            let new = score(&changed);
            if new >= best {
                (grid, best) = (changed, new);
            }
        }
        (grid, best)
    }
}

/// Negative unless exactly the planned groups pop first. Then it grows with the slips that would
/// change the count: a cell or a whole group left behind, or a neighbour taken too.
fn sensitivity(grid: &Grid, plan: &Plan, pinned: &Shape) -> i32 {
    const LONG_ENOUGH: usize = 7;
    let strays = popping(grid).symmetric_difference(pinned).count();
    if strays > 0 {
        return -(strays as i32);
    }
    let rounds = |after: Grid| after.settled().bitboard().chain_len();
    let popped = grid.without(pinned.iter().copied());
    let right = rounds(popped);
    let shows_if_left = |cells: &[Spot]| {
        let mut after = popped;
        cells.iter().for_each(|&spot| after[spot] = grid[spot]);
        rounds(after) != right
    };
    let sample = || pinned.iter().copied().step_by(pinned.len().div_ceil(10).max(1));
    let cells = sample().filter(|&spot| shows_if_left(&[spot])).count();
    let groups = plan
        .groups
        .iter()
        .filter(|(shape, _)| shows_if_left(&Vec::from_iter(shape.clone())))
        .count();
    let beside = sample().flat_map(neighbors).filter(|&spot| popped[spot].is_some()).take(6);
    let bystanders = beside.filter(|&spot| rounds(popped.without([spot])) != right).count();
    (20 * groups + 8 * cells + 3 * right.min(LONG_ENOUGH) + bystanders) as i32
}

/// The cells that pop first.
fn popping(grid: &Grid) -> Shape {
    let groups = grid.bitboard().groups().map(|(_, cells)| cells);
    groups.filter(|cells| cells.len() >= POP).flatten().collect()
}
