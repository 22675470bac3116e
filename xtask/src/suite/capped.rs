//! A solution with a limit on one quantity, as a fixed array or a counted loop puts there.

use std::collections::VecDeque;

use puyochain::Spot;
use puyochain::judge::Case;
use puyochain::judge::grid::{COLUMNS, Column, Edge, Grid, POP, TOP, VISIBLE_ROWS, compact};
use puyochain::judge::model::{Style, Walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// The cells that a search finds, and those of them that are erased.
    Found,
    Erased,
    Depth,
    /// The cells in the search's queue or stack.
    Waiting,
    /// In one column: how far a puyo falls, and how many do.
    Distance(usize),
    Fallers(usize),
    /// In one column: how many runs of holes are closed, from the top or from the floor.
    Gaps(usize, bool),
}

/// What lies beyond the limit is left as it is.
#[derive(Clone, Copy, Debug)]
pub struct Capped {
    pub quantity: Quantity,
    pub limit: usize,
    pub style: Style,
}

struct Round {
    capped: Capped,
    grid: Grid,
    seen: [[bool; VISIBLE_ROWS]; COLUMNS],
    group: Vec<Spot>,
    /// The most of the quantity that a search has needed.
    peak: usize,
}

impl Capped {
    pub fn fails(self, case: &Case) -> bool {
        let (mut grid, mut rounds) = (*case.grid(), 0);
        while let round = self.sweep(grid)
            && round.grid != grid
        {
            grid = round.grid;
            grid.0.iter_mut().enumerate().for_each(|(index, column)| self.fall(index, column));
            rounds += 1;
        }
        rounds != case.answer()
    }

    /// The most of a search's quantity that the first round needs.
    pub fn peak(self, grid: Grid) -> usize {
        Capped { limit: usize::MAX, ..self }.sweep(grid).peak
    }

    fn sweep(self, grid: Grid) -> Round {
        let mut round =
            Round { capped: self, grid, seen: Default::default(), group: Vec::new(), peak: 0 };
        let (lines, cells) = self.style.scan.lengths();
        for start in
            (0..lines * cells).map(|index| self.style.scan.spot(index / cells, index % cells))
        {
            if round.grid[start].is_some() && !round.seen[start.column][start.row] {
                round.pop(start);
            }
        }
        round
    }

    fn fall(self, index: usize, column: &mut Column) {
        let start = *column;
        let holes_under = |row: usize| start[..row].iter().filter(|cell| cell.is_none()).count();
        let fallers = (0..VISIBLE_ROWS).filter(|&row| start[row].is_some() && holes_under(row) > 0);
        match self.quantity {
            Quantity::Distance(at) if at == index => {
                fallers.for_each(|row| column.swap(row, row - holes_under(row).min(self.limit)));
            }
            Quantity::Fallers(at) if at == index => {
                fallers.take(self.limit).for_each(|row| column.swap(row, row - holes_under(row)));
            }
            Quantity::Gaps(at, from_top) if at == index => {
                for _ in 0..self.limit {
                    let mut ends =
                        (0..TOP).filter(|&row| column[row].is_none() && column[row + 1].is_some());
                    let Some(end) = (if from_top { ends.next_back() } else { ends.next() }) else {
                        break;
                    };
                    let floor =
                        column[..end].iter().rposition(Option::is_some).map_or(0, |row| row + 1);
                    column[floor..].rotate_left(end + 1 - floor);
                }
            }
            _ => compact(column),
        }
    }
}

impl Round {
    fn pop(&mut self, start: Spot) {
        self.group.clear();
        self.mark(start);
        let (walk, mut waiting) = (self.capped.style.walk, VecDeque::from([(start, 1)]));
        if walk == Walk::Recursion {
            waiting.clear();
            self.recurse(start, 1);
        }
        while let Some((spot, depth)) =
            if walk == Walk::Queue { waiting.pop_front() } else { waiting.pop_back() }
        {
            for step in self.capped.style.steps {
                waiting.extend(
                    self.claim(spot, step, depth, waiting.len()).map(|next| (next, depth + 1)),
                );
            }
        }
        if self.group.len() >= POP {
            let most = if self.capped.quantity == Quantity::Erased {
                self.capped.limit
            } else {
                usize::MAX
            };
            self.grid = self.grid.without(self.group.iter().copied().take(most));
        }
    }

    fn recurse(&mut self, spot: Spot, depth: usize) {
        for step in self.capped.style.steps {
            if let Some(next) = self.claim(spot, step, depth, 0) {
                self.recurse(next, depth + 1);
            }
        }
    }

    fn claim(&mut self, spot: Spot, step: Edge, depth: usize, waiting: usize) -> Option<Spot> {
        let next = step.step(spot).filter(|&next| {
            self.grid[next] == self.grid[spot] && !self.seen[next.column][next.row]
        })?;
        let used = match self.capped.quantity {
            Quantity::Found => self.group.len(),
            Quantity::Depth => depth,
            Quantity::Waiting => waiting,
            _ => 0,
        };
        self.peak = self.peak.max(used + 1);
        (used < self.capped.limit).then(|| self.mark(next))
    }

    fn mark(&mut self, spot: Spot) -> Spot {
        self.seen[spot.column][spot.row] = true;
        self.group.push(spot);
        spot
    }
}
