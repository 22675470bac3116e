//! One round of a model: scan the board, search from each puyo, erase, and let the rest fall.

use std::collections::VecDeque;

use super::{Flaw, Marks, Model, Scan, Style, Walk};
use crate::Spot;
use crate::judge::grid::{Edge, Grid, TOP, neighbors};
use crate::rules::{COLUMNS, POP, VISIBLE_ROWS};

type Visited = [[bool; VISIBLE_ROWS]; COLUMNS];

/// A model's variables.
pub struct State {
    flaw: Flaw,
    style: Style,
    grid: Grid,
    visited: Visited,
    /// The current search's cells, in the order of their visits.
    group: Vec<Spot>,
    /// Those that the recursion left before it had counted four.
    left_early: Vec<Spot>,
    /// The most cells on a path that the current search has walked.
    depth: usize,
    waiting: VecDeque<(Spot, usize)>,
}

impl Scan {
    /// The lengths of the outer and the inner loop.
    fn lengths(self) -> (usize, usize) {
        if self.by_rows { (VISIBLE_ROWS, COLUMNS) } else { (COLUMNS, VISIBLE_ROWS) }
    }

    fn spot(self, outer: usize, inner: usize) -> Spot {
        self.flip(if self.by_rows { Spot::new(inner, outer) } else { Spot::new(outer, inner) })
    }

    /// The values of the outer and the inner loop's variables at `spot`.
    fn place(self, spot: Spot) -> (usize, usize) {
        let Spot { column, row } = self.flip(spot);
        if self.by_rows { (row, column) } else { (column, row) }
    }

    fn flip(self, Spot { column, row }: Spot) -> Spot {
        Spot::new(
            if self.from_left { column } else { COLUMNS - 1 - column },
            if self.from_top { TOP - row } else { row },
        )
    }
}

impl State {
    pub fn new(&Model { flaw, style }: &Model, grid: Grid) -> State {
        let (group, left_early, waiting) = Default::default();
        State { flaw, style, grid, visited: Visited::default(), group, left_early, depth: 0, waiting }
    }

    /// Plays a round, and returns the number of groups that popped.
    pub fn round(&mut self) -> usize {
        if !matches!(self.flaw, Flaw::KeepsAllMarks | Flaw::KeepsPoppedMarks) {
            self.visited = Visited::default();
        }
        let before = self.grid;
        let (groups, holes) = self.sweep(&before);
        self.grid = match self.flaw {
            Flaw::Falls(fall) => fall.apply(&before, &holes),
            _ => self.grid.settled(),
        };
        groups
    }

    /// Returns the number of groups erased, and their cells.
    fn sweep(&mut self, before: &Grid) -> (usize, Vec<Spot>) {
        let (scan, mut groups, mut holes) = (self.style.scan, 0, Vec::new());
        let (mut next_outer, (outer_end, inner_end)) = (0, scan.lengths());
        while next_outer < outer_end && !self.gives_up_before(next_outer, before) {
            let (mut outer, mut inner) = (next_outer, 0);
            while inner < inner_end {
                if self.pop_from(scan.spot(outer, inner)) {
                    groups += 1;
                    holes.extend(&self.group);
                    let last_erased = scan.place(holes[holes.len() - 1]);
                    match self.flaw {
                        Flaw::OneGroupPerRound => return (groups, holes),
                        Flaw::FallsAfterEachGroup => self.grid = self.grid.settled(),
                        Flaw::LosesPlace { in_both_loops: false } => outer = last_erased.0,
                        Flaw::LosesPlace { in_both_loops: true } => {
                            (outer, inner) = last_erased;
                            next_outer = outer;
                        }
                        _ => {}
                    }
                }
                inner += 1;
            }
            next_outer += 1;
        }
        (groups, holes)
    }

    fn gives_up_before(&self, row: usize, before: &Grid) -> bool {
        let Flaw::StopsAtSparseRow { most, searches_it } = self.flaw else { return false };
        let is_sparse = |row: usize| before.0.iter().filter(|column| column[row].is_some()).count() <= most;
        row.checked_sub(usize::from(searches_it)).is_some_and(is_sparse)
    }

    /// Searches from `start`, and tells whether that erased `self.group`.
    fn pop_from(&mut self, start: Spot) -> bool {
        let is_skipped = match self.flaw {
            Flaw::NeverStartsAt(edge) | Flaw::NeverSees(edge) => edge.holds(start),
            Flaw::Ignores(color) => self.grid[start] == Some(color),
            _ => false,
        };
        if is_skipped || self.grid[start].is_none() || !self.mark(start) {
            return false;
        }
        self.group.clear();
        self.left_early.clear();
        self.depth = 0;
        match self.style.walk {
            Walk::Recursion => self.recurse(start, 1),
            Walk::Queue | Walk::Stack => self.iterate(start),
        }
        let pops = match self.flaw {
            Flaw::MeasuresDepth => self.depth >= POP,
            Flaw::MeasuresLongestPath => self.has_long_path(&mut vec![start]),
            Flaw::PopsThree => self.group.len() >= POP - 1,
            Flaw::NeedsFive => self.group.len() > POP,
            Flaw::ExactlyFour => self.group.len() == POP,
            _ => self.group.len() >= POP,
        };
        let keeps_marks = match self.style.marks {
            _ if self.flaw == Flaw::KeepsPoppedMarks => pops,
            Marks::All => true,
            Marks::None => false,
            Marks::Unpopped => !pops,
        };
        self.group.iter().for_each(|spot| self.visited[spot.column][spot.row] = keeps_marks);
        if pops {
            match self.flaw {
                Flaw::ErasesOnReturn => self.group.retain(|spot| !self.left_early.contains(spot)),
                Flaw::ErasesFirstFour => self.group.truncate(POP),
                _ => {}
            }
            self.grid = self.grid.without(self.group.iter().copied());
        }
        pops
    }

    fn iterate(&mut self, start: Spot) {
        self.waiting.push_back((start, 1));
        let take = if self.style.walk == Walk::Queue { VecDeque::pop_front } else { VecDeque::pop_back };
        while let Some((spot, depth)) = take(&mut self.waiting) {
            self.visit(spot, depth);
            for direction in 0..self.directions() {
                if let Some(next) = self.claim(spot, direction) {
                    self.waiting.push_back((next, depth + 1));
                }
            }
        }
    }

    fn recurse(&mut self, spot: Spot, depth: usize) {
        self.visit(spot, depth);
        for direction in 0..self.directions() {
            if let Some(next) = self.claim(spot, direction) {
                self.recurse(next, depth + 1);
            }
        }
        if self.group.len() < POP {
            self.left_early.push(spot);
        }
    }

    fn visit(&mut self, spot: Spot, depth: usize) {
        self.group.push(spot);
        self.depth = self.depth.max(depth);
    }

    fn directions(&self) -> usize {
        if self.flaw == Flaw::Diagonals { 8 } else { 4 }
    }

    /// Marks and returns the neighbour that lies that way, if it joins the group.
    fn claim(&mut self, spot: Spot, direction: usize) -> Option<Spot> {
        let next = match self.style.steps.get(direction) {
            Some(&step) if self.flaw == Flaw::NeverSteps(step) => return None,
            Some(step) => step.step(spot)?,
            None => Edge::ALL[direction % 2].step(Edge::ALL[direction / 2].step(spot)?)?,
        };
        let is_barred = matches!(self.flaw, Flaw::NeverStepsOnto(edge) | Flaw::NeverSees(edge) if edge.holds(next));
        (!is_barred && self.grid[next] == self.grid[spot] && self.mark(next)).then_some(next)
    }

    /// Tells whether the mark is new.
    fn mark(&mut self, spot: Spot) -> bool {
        !std::mem::replace(&mut self.visited[spot.column][spot.row], true)
    }

    /// Whether `path` can go on within the group until it has four cells.
    fn has_long_path(&self, path: &mut Vec<Spot>) -> bool {
        path.len() == POP
            || neighbors(path[path.len() - 1]).any(|next| {
                if !self.group.contains(&next) || path.contains(&next) {
                    return false;
                }
                path.push(next);
                let is_long = self.has_long_path(path);
                path.pop();
                is_long
            })
    }
}
