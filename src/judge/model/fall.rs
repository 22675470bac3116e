//! Wrong ways to let puyos fall.

use crate::Spot;
use crate::judge::Mistake;
use crate::judge::grid::{Column, Edge, Grid, TOP, compact};
use crate::rules::VISIBLE_ROWS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// One pass that moves each puyo over a hole down a cell: from the floor, from the top, or all at once.
    OnePassUp,
    OnePassDown,
    OnePassAtOnce,
    /// Everything from the lowest hole up, or above the highest, moves by the number of holes.
    ShiftsFromLowestHole {
        erases_first: bool,
    },
    ShiftsFromHighestHole {
        erases_first: bool,
    },
    /// Each puyo above a hole moves by that number, onto whatever is there, or off the board.
    ShiftsEachPuyo,
    ClosesLowestGap,
    ClosesHighestGap,
    /// The column is pulled down once for each popped cell.
    InFoundOrder {
        erases_first: bool,
    },
    /// Each hole trades with every puyo above it, takes every one, or takes the highest.
    SwapsWithAll,
    TakesAll,
    TakesHighest,
    /// Pulling a column down repeats its top cell, which may even be one that has popped.
    RepeatsTop {
        erases_first: bool,
    },
    /// The top puyo lands where it should, and also stays where it was.
    CopiesTop,
    WipesTop {
        before_falling: bool,
    },
    Misses(Edge),
}

impl Fall {
    pub fn all() -> impl Iterator<Item = Fall> {
        use Fall::*;
        let one_pass = [OnePassUp, OnePassDown, OnePassAtOnce];
        let one_gap = [ShiftsEachPuyo, ClosesLowestGap, ClosesHighestGap];
        let paired = [false, true].into_iter().flat_map(|either| {
            [
                ShiftsFromLowestHole { erases_first: either },
                ShiftsFromHighestHole { erases_first: either },
                InFoundOrder { erases_first: either },
                RepeatsTop { erases_first: either },
                WipesTop { before_falling: either },
            ]
        });
        let others = [SwapsWithAll, TakesAll, TakesHighest, CopiesTop];
        one_pass.into_iter().chain(one_gap).chain(paired).chain(others).chain(Edge::ALL.map(Misses))
    }

    pub fn mistake(self) -> Mistake {
        use Fall::*;
        match self {
            OnePassUp | OnePassDown | OnePassAtOnce => Mistake::FallsOneCell,
            ShiftsFromLowestHole { .. } | ShiftsFromHighestHole { .. } => Mistake::OneGap,
            ShiftsEachPuyo | ClosesLowestGap | ClosesHighestGap => Mistake::OneGap,
            InFoundOrder { .. } => Mistake::StaleHoles,
            SwapsWithAll | TakesAll | TakesHighest => Mistake::Reorders,
            RepeatsTop { .. } | CopiesTop => Mistake::LeavesTopCell,
            // A top puyo that is left hanging can never join a group, so it might as well be gone.
            WipesTop { .. } | Misses(Edge::Top) => Mistake::WipesTopRow,
            Misses(_) => Mistake::EdgeNeverFalls,
        }
    }

    /// What becomes of `before` when the cells in `holes` pop, in that order.
    pub fn apply(self, before: &Grid, holes: &[Spot]) -> Grid {
        let mut grid = before.without(holes.iter().copied());
        for (index, column) in grid.0.iter_mut().enumerate() {
            let holes = holes.iter().filter(|hole| hole.column == index).map(|hole| hole.row);
            if !matches!(self, Fall::Misses(side @ (Edge::Left | Edge::Right)) if side.holds(Spot::new(index, 0))) {
                self.apply_to_column(column, &before.0[index], holes);
            }
        }
        grid
    }

    fn apply_to_column(self, column: &mut Column, before: &Column, holes: impl Iterator<Item = usize> + Clone) {
        let count = holes.clone().count();
        if let Fall::ShiftsFromLowestHole { erases_first: false }
        | Fall::ShiftsFromHighestHole { erases_first: false }
        | Fall::InFoundOrder { erases_first: false } = self
        {
            *column = *before;
        }
        match self {
            Fall::OnePassUp => (0..TOP).for_each(|row| step_down(column, row)),
            Fall::OnePassDown => (0..TOP).rev().for_each(|row| step_down(column, row)),
            Fall::OnePassAtOnce => {
                let start = *column;
                let moves = |&row: &usize| start[row].is_none() && start[row + 1].is_some();
                (0..TOP).filter(moves).for_each(|row| step_down(column, row));
            }
            Fall::ShiftsFromLowestHole { .. } => holes.min().into_iter().for_each(|row| pull(column, row, count)),
            Fall::ShiftsEachPuyo => {
                for row in holes.min().unwrap_or(VISIBLE_ROWS)..VISIBLE_ROWS {
                    if let (Some(puyo), Some(to)) = (column[row].take(), row.checked_sub(count)) {
                        column[to] = Some(puyo);
                    }
                }
            }
            Fall::ShiftsFromHighestHole { .. } => {
                holes.max().into_iter().for_each(|row| pull(column, row + 1 - count, count))
            }
            Fall::ClosesLowestGap | Fall::ClosesHighestGap => {
                let mut gaps = (0..TOP).filter(|&row| column[row].is_none() && column[row + 1].is_some());
                if let Some(end) = if self == Fall::ClosesLowestGap { gaps.next() } else { gaps.next_back() } {
                    let start = column[..end].iter().rposition(Option::is_some).map_or(0, |row| row + 1);
                    pull(column, start, end + 1 - start);
                }
            }
            Fall::InFoundOrder { .. } => holes.for_each(|row| pull(column, row, 1)),
            Fall::SwapsWithAll | Fall::TakesAll | Fall::TakesHighest => (0..TOP).for_each(|row| self.fill(column, row)),
            Fall::RepeatsTop { erases_first } => {
                let top = if erases_first { column[TOP] } else { before[TOP] };
                compact(column);
                column.iter_mut().for_each(|cell| *cell = cell.or(top));
            }
            Fall::CopiesTop => {
                let top = column[TOP];
                compact(column);
                column[TOP] = top;
            }
            Fall::WipesTop { before_falling } => {
                compact(&mut column[..if before_falling { TOP } else { VISIBLE_ROWS }]);
                column[TOP] = None;
            }
            Fall::Misses(Edge::Top) => compact(&mut column[..TOP]),
            Fall::Misses(Edge::Floor) => compact(&mut column[1..]),
            Fall::Misses(_) => compact(column),
        }
    }

    /// Fills the cell in `row`, if it is a hole, with a search that goes on past the nearest puyo.
    fn fill(self, column: &mut Column, row: usize) {
        let start = *column;
        let mut above = (row + 1..VISIBLE_ROWS).filter(|&from| start[row].is_none() && start[from].is_some());
        match self {
            Fall::SwapsWithAll => above.for_each(|from| column.swap(row, from)),
            Fall::TakesAll => above.for_each(|from| column[row] = column[from].take()),
            _ => above.next_back().into_iter().for_each(|from| column.swap(row, from)),
        }
    }
}

fn step_down(column: &mut Column, row: usize) {
    if column[row].is_none() {
        column.swap(row, row + 1);
    }
}

/// Takes `count` cells out, from `row` up, and moves what is above them down.
fn pull(column: &mut Column, row: usize, count: usize) {
    column.copy_within(row + count.., row);
    column[VISIBLE_ROWS - count..].fill(None);
}
