//! Wrong ways to let puyos fall.

use crate::judge::Mistake;
use crate::judge::grid::{Column, Edge, Grid, TOP, VISIBLE_ROWS, compact};
use crate::{Color, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// One pass that moves each puyo over a hole down a cell: from the floor, from the top, or all
    /// at once.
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
    HoleByHole {
        order: Order,
        erases_first: bool,
    },
    /// One pass from the floor pulls the column down at each hole, even if that brings another.
    PullsOnce,
    /// Each puyo is copied to where it belongs, or each hole copies the nearest puyo above it.
    CopiesPuyos,
    CopiesIntoHoles,
    /// Each hole trades with every puyo above it, takes every one, or takes the highest.
    SwapsWithAll,
    TakesAll,
    TakesHighest,
    /// The puyos are taken out from the top and put back from the floor, in every column or in
    /// those with holes.
    Reverses {
        everywhere: bool,
    },
    /// So many passes, in each of which every puyo over a hole moves a cell.
    Passes(u8),
}

/// The order in which holes are closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    AsFound,
    LastFoundFirst,
    /// This is right for one group alone.
    EachGroupFromTop,
    FromFloor,
}

/// What goes wrong at the board's edge, however the rest falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    /// Pulling a column down repeats its top cell, which may even be one that has popped.
    RepeatsTop {
        erases_first: bool,
    },
    /// The top puyo lands where it should, and also stays where it was.
    CopiesTop {
        erases_first: bool,
    },
    /// The same for as many rows as the column has holes.
    CopiesTopRows,
    WipesTop {
        before_falling: bool,
    },
    Misses(Edge),
}

/// What becomes of `before` when the cells in `holes` pop, in that order.
pub fn apply(fall: Option<Fall>, border: Option<Border>, before: &Grid, holes: &[Spot]) -> Grid {
    let mut grid = before.without(holes.iter().copied());
    for (index, column) in grid.0.iter_mut().enumerate() {
        let (before, erased) = (&before.0[index], *column);
        let top = |erases_first| if erases_first { erased[TOP] } else { before[TOP] };
        if matches!(border, Some(Border::Misses(edge)) if edge.is_side() && edge.holds(Spot::new(index, 0)))
        {
            continue;
        }
        if fall.is_some_and(Fall::moves_popped_cells) {
            *column = *before;
        }
        if let Some(Border::WipesTop { before_falling: true } | Border::Misses(Edge::Top)) = border
        {
            column[TOP] = None;
        }
        let filler = match border {
            Some(Border::RepeatsTop { erases_first }) => top(erases_first),
            _ => None,
        };
        let holes = holes.iter().filter(|hole| hole.column == index).map(|hole| hole.row);
        match fall {
            Some(fall) => fall.apply(column, holes.clone(), filler),
            None => {
                compact(&mut column[usize::from(border == Some(Border::Misses(Edge::Floor)))..]);
                column.iter_mut().for_each(|cell| *cell = cell.or(filler));
            }
        }
        match border {
            Some(Border::Misses(Edge::Top)) => column[TOP] = erased[TOP],
            Some(Border::CopiesTop { erases_first }) => column[TOP] = top(erases_first),
            Some(Border::CopiesTopRows) => {
                let first = VISIBLE_ROWS.saturating_sub(holes.count());
                column[first..].copy_from_slice(&erased[first..]);
            }
            Some(Border::WipesTop { .. }) => column[TOP] = None,
            _ => {}
        }
    }
    grid
}

impl Border {
    pub fn all() -> impl Iterator<Item = Border> {
        let paired = |either| {
            [
                Border::RepeatsTop { erases_first: either },
                Border::CopiesTop { erases_first: either },
                Border::WipesTop { before_falling: either },
            ]
        };
        [false, true]
            .into_iter()
            .flat_map(paired)
            .chain([Border::CopiesTopRows])
            .chain(Edge::ALL.map(Border::Misses))
    }

    pub fn mistake(self) -> Mistake {
        match self {
            Border::RepeatsTop { .. } | Border::CopiesTop { .. } | Border::CopiesTopRows => {
                Mistake::LeavesTopCell
            }
            // A top puyo that is left hanging can never join a group, so it might as well be gone.
            Border::WipesTop { .. } | Border::Misses(Edge::Top) => Mistake::WipesTopRow,
            Border::Misses(_) => Mistake::EdgeNeverFalls,
        }
    }
}

impl Fall {
    pub fn all() -> impl Iterator<Item = Fall> {
        use Fall::*;
        let one_pass = [OnePassUp, OnePassDown, OnePassAtOnce];
        let one_gap = [ShiftsEachPuyo, ClosesLowestGap, ClosesHighestGap];
        let orders =
            [Order::AsFound, Order::LastFoundFirst, Order::EachGroupFromTop, Order::FromFloor];
        let paired = [false, true].into_iter().flat_map(move |erases_first| {
            let shifts =
                [ShiftsFromLowestHole { erases_first }, ShiftsFromHighestHole { erases_first }];
            shifts.into_iter().chain(orders.map(|order| HoleByHole { order, erases_first }))
        });
        let reorders = [
            SwapsWithAll,
            TakesAll,
            TakesHighest,
            Reverses { everywhere: true },
            Reverses { everywhere: false },
        ];
        one_pass
            .into_iter()
            .chain(one_gap)
            .chain(paired)
            .chain(reorders)
            .chain([PullsOnce, CopiesPuyos, CopiesIntoHoles])
            .chain((2..TOP as u8).map(Passes))
    }

    pub fn mistake(self) -> Mistake {
        use Fall::*;
        match self {
            OnePassUp | OnePassDown | OnePassAtOnce => Mistake::FallsOneCell,
            ShiftsFromLowestHole { .. } | ShiftsFromHighestHole { .. } => Mistake::OneGap,
            ShiftsEachPuyo | ClosesLowestGap | ClosesHighestGap => Mistake::OneGap,
            HoleByHole { .. } => Mistake::StaleHoles,
            PullsOnce => Mistake::LeavesGaps,
            CopiesPuyos | CopiesIntoHoles => Mistake::CopiesWhileFalling,
            SwapsWithAll | TakesAll | TakesHighest | Reverses { .. } => Mistake::Reorders,
            Passes(_) => Mistake::FallsTooShort,
        }
    }

    fn moves_popped_cells(self) -> bool {
        matches!(
            self,
            Fall::ShiftsFromLowestHole { erases_first: false }
                | Fall::ShiftsFromHighestHole { erases_first: false }
                | Fall::HoleByHole { erases_first: false, .. }
        )
    }

    /// `filler` is what a pull leaves at the top.
    fn apply(
        self,
        column: &mut Column,
        holes: impl Iterator<Item = usize> + Clone,
        filler: Option<Color>,
    ) {
        let count = holes.clone().count();
        // Takes `count` cells out, from `row` up, and moves what is above them down.
        let pull = |column: &mut Column, row: usize, count: usize| {
            column.copy_within(row + count.., row);
            column[VISIBLE_ROWS - count..].fill(filler);
        };
        match self {
            Fall::OnePassUp => (0..TOP).for_each(|row| step_down(column, row)),
            Fall::Passes(passes) => {
                (0..passes).flat_map(|_| 0..TOP).for_each(|row| step_down(column, row))
            }
            Fall::Reverses { everywhere } => {
                if everywhere || count > 0 {
                    column.reverse();
                    compact(column);
                }
            }
            Fall::OnePassDown => (0..TOP).rev().for_each(|row| step_down(column, row)),
            Fall::OnePassAtOnce => {
                let start = *column;
                let moves = |&row: &usize| start[row].is_none() && start[row + 1].is_some();
                (0..TOP).filter(moves).for_each(|row| step_down(column, row));
            }
            Fall::ShiftsFromLowestHole { .. } => {
                holes.min().into_iter().for_each(|row| pull(column, row, count))
            }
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
                let mut gaps =
                    (0..TOP).filter(|&row| column[row].is_none() && column[row + 1].is_some());
                if let Some(end) =
                    if self == Fall::ClosesLowestGap { gaps.next() } else { gaps.next_back() }
                {
                    let start =
                        column[..end].iter().rposition(Option::is_some).map_or(0, |row| row + 1);
                    pull(column, start, end + 1 - start);
                }
            }
            Fall::HoleByHole { .. } => holes.for_each(|row| pull(column, row, 1)),
            Fall::PullsOnce => {
                for row in 0..TOP {
                    pull(column, row, usize::from(column[row].is_none()));
                }
            }
            Fall::CopiesPuyos => {
                let puyos = (*column).into_iter().filter(Option::is_some);
                puyos.enumerate().for_each(|(row, puyo)| column[row] = puyo);
            }
            Fall::CopiesIntoHoles => {
                (0..TOP).rev().for_each(|row| column[row] = column[row].or(column[row + 1]))
            }
            Fall::SwapsWithAll | Fall::TakesAll | Fall::TakesHighest => {
                (0..TOP).for_each(|row| self.fill(column, row))
            }
        }
    }

    /// Fills the cell in `row`, if it is a hole, with a search that goes on past the nearest puyo.
    fn fill(self, column: &mut Column, row: usize) {
        let start = *column;
        let mut above =
            (row + 1..VISIBLE_ROWS).filter(|&from| start[row].is_none() && start[from].is_some());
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
