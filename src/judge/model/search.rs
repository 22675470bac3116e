//! A model's search for the group at one cell.

use std::collections::VecDeque;

use super::Model;
use super::flaw::{Edges, Flaw, Tee, Wrap};
use super::style::Walk;
use crate::Spot;
use crate::judge::grid::{COLUMNS, Edge, Grid, POP, VISIBLE_ROWS, neighbors};

pub struct Search {
    model: Model,
    tee: Tee,
    wrap: Option<Wrap>,
    shares_marks: bool,
    /// Whether a search from a lone puyo does nothing but find it.
    skips_lone: bool,
    visited: [[bool; VISIBLE_ROWS]; COLUMNS],
    waiting: VecDeque<Place>,
    /// The most cells on a path that the search has walked.
    depth: usize,
    has_seen_tee: bool,
    /// The cells found, in the order of their visits.
    pub group: Vec<Spot>,
    /// Those that a recursion which erases on its way back left too soon.
    pub left_early: Vec<Spot>,
    /// Whether it has crashed, or can never end.
    pub is_lost: bool,
}

/// Where the search stands.
#[derive(Clone, Copy)]
struct Place {
    spot: Spot,
    depth: usize,
    /// Whether the row's index, and the column's, is a negative one.
    is_negative: [bool; 2],
}

impl Search {
    pub fn new(model: Model) -> Search {
        let mut search = Search {
            model,
            tee: Tee::Missing,
            wrap: None,
            shares_marks: model.has(Flaw::SharesMarks),
            skips_lone: !model.flaws.iter().any(|flaw| {
                use Flaw::*;
                matches!(flaw, Wraps(_) | Diagonals | MarksOtherColors | ErasesOnReturn)
            }),
            visited: Default::default(),
            waiting: VecDeque::new(),
            depth: 0,
            has_seen_tee: false,
            group: Vec::new(),
            left_early: Vec::new(),
            is_lost: false,
        };
        for flaw in model.flaws {
            match flaw {
                Flaw::MeasuresDepth(tee) | Flaw::MeasuresLongestPath(tee) => search.tee = tee,
                Flaw::Wraps(wrap) => search.wrap = Some(wrap),
                _ => {}
            }
        }
        search
    }

    pub fn forget_marks(&mut self) {
        self.visited = Default::default();
    }

    pub fn unmark_group(&mut self) {
        for index in 0..self.group.len() {
            *self.mark_at(self.group[index]) = false;
        }
    }

    /// Finds the group of the puyo at `start`, and tells whether the model searches from there.
    pub fn run(&mut self, grid: &Grid, start: Spot) -> bool {
        let skips = |flaw: &Flaw| match *flaw {
            Flaw::NeverStartsAt(edges) | Flaw::NeverSees(edges) => lies_on(edges, start),
            Flaw::Ignores(color) => grid[start] == Some(color),
            _ => false,
        };
        if self.model.flaws.iter().any(skips) || !self.mark(start) {
            return false;
        }
        self.group.clear();
        self.left_early.clear();
        self.depth = 0;
        self.has_seen_tee = self.tee == Tee::AtStart && is_tee(grid, start, None);
        let start = Place { spot: start, depth: 1, is_negative: [false; 2] };
        match self.model.style.walk {
            // Most puyos are alone, and diagnosis plays tens of thousands of models.
            _ if self.skips_lone && grid.is_alone(start.spot) => self.visit(grid, start),
            Walk::Recursion => self.recurse(grid, start),
            _ => self.iterate(grid, start),
        }
        self.is_lost |= self.model.has(Flaw::NeverMarks) && self.group.len() > 1;
        true
    }

    /// Whether what has been found pops, with `carried` more cells from earlier searches.
    pub fn is_enough(&self, grid: &Grid, carried: usize) -> bool {
        let size = carried + self.group.len();
        let verdict = |flaw| match flaw {
            Flaw::MeasuresDepth(_) => Some(self.has_seen_tee || self.depth >= POP),
            Flaw::MeasuresLongestPath(_) => Some(
                self.has_seen_tee
                    || size >= POP && self.has_long_path(grid, &mut vec![self.group[0]]),
            ),
            Flaw::PopsAnySize => Some(true),
            Flaw::PopsThree => Some(size >= POP - 1),
            Flaw::NeedsFive | Flaw::LeavesOutStart { counts_it: false } => Some(size > POP),
            Flaw::ExactlyFour => Some(size == POP),
            _ => None,
        };
        self.model.flaws.into_iter().find_map(verdict).unwrap_or(size >= POP)
    }

    fn iterate(&mut self, grid: &Grid, start: Place) {
        self.waiting.push_back(start);
        let take = if self.model.style.walk == Walk::Queue {
            VecDeque::pop_front
        } else {
            VecDeque::pop_back
        };
        let lists_on_push = self.model.style.walk == Walk::StackListedOnPush;
        self.visit(grid, start);
        while let Some(place) = take(&mut self.waiting) {
            if !lists_on_push && place.depth > 1 {
                self.visit(grid, place);
            }
            for direction in 0..self.directions() {
                if let Some(next) = self.claim(grid, place, direction) {
                    self.waiting.push_back(next);
                    if lists_on_push {
                        self.visit(grid, next);
                    }
                }
            }
        }
    }

    fn recurse(&mut self, grid: &Grid, place: Place) {
        self.visit(grid, place);
        for direction in 0..self.directions() {
            if let Some(next) = self.claim(grid, place, direction) {
                self.recurse(grid, next);
                if self.model.has(Flaw::FollowsOneBranch) {
                    break;
                }
            }
        }
        self.has_seen_tee |= self.tee == Tee::OnLeaving && is_tee(grid, place.spot, None);
        if self.model.has(Flaw::ErasesOnReturn) && !self.is_enough(grid, 0) {
            self.left_early.push(place.spot);
        }
    }

    #[inline]
    fn visit(&mut self, grid: &Grid, Place { spot, depth, .. }: Place) {
        self.group.push(spot);
        self.depth = self.depth.max(depth);
        self.has_seen_tee |= match self.tee {
            Tee::OnArrival => is_tee(grid, spot, None),
            Tee::AllBut(edge) => is_tee(grid, spot, Some(edge)),
            _ => false,
        };
    }

    #[inline]
    fn directions(&self) -> usize {
        if self.model.has(Flaw::Diagonals) { 8 } else { 4 }
    }

    /// Marks and returns the neighbour that lies that way, if it joins the group.
    #[inline(always)]
    fn claim(&mut self, grid: &Grid, from: Place, direction: usize) -> Option<Place> {
        let mut next = Place { depth: from.depth + 1, ..from };
        next.spot = match self.model.style.steps.get(direction) {
            Some(&step) => match step.step(from.spot) {
                Some(spot) => spot,
                None => self.step_off(&mut next, step)?,
            },
            None => Edge::ALL[direction % 2].step(Edge::ALL[direction / 2].step(from.spot)?)?,
        };
        let bars = |flaw: &Flaw| match *flaw {
            Flaw::NeverSteps(edges) => {
                self.model.style.steps.get(direction).is_some_and(|step| edges.contains(step))
            }
            Flaw::NeverStepsOnto(edges) | Flaw::NeverSees(edges) => lies_on(edges, next.spot),
            _ => false,
        };
        let joins = grid[next.spot] == grid[from.spot];
        let is_marked = joins || self.model.has(Flaw::MarksOtherColors);
        (is_marked && !self.model.flaws.iter().any(bars) && self.mark(next.spot) && joins)
            .then_some(next)
    }

    /// Where a step over `edge` lands, if anywhere.
    fn step_off(&mut self, place: &mut Place, edge: Edge) -> Option<Spot> {
        let across = edge.opposite().facing(place.spot);
        match self.wrap? {
            Wrap::Over { edge: open, both_ways } => {
                (edge == open || both_ways && edge == open.opposite()).then_some(across)
            }
            Wrap::NextRow { .. } if !edge.is_side() => None,
            Wrap::NextRow { downwards } if downwards == (edge == Edge::Right) => {
                Edge::Floor.step(across)
            }
            Wrap::NextRow { .. } => Edge::Top.step(across),
            Wrap::Negative { rows, columns, is_caught } => {
                let is_negative = &mut place.is_negative[usize::from(edge.is_side())];
                let goes_below_zero = edge == Edge::Top && rows || edge == Edge::Left && columns;
                self.is_lost |= goes_below_zero && *is_negative && !is_caught;
                // From 0 to -1, or back from -1 to 0.
                let crosses_zero = goes_below_zero != *is_negative;
                *is_negative = goes_below_zero;
                crosses_zero.then_some(across)
            }
        }
    }

    /// Tells whether the mark is new.
    #[inline]
    fn mark(&mut self, spot: Spot) -> bool {
        !std::mem::replace(self.mark_at(spot), true)
    }

    #[inline]
    fn mark_at(&mut self, spot: Spot) -> &mut bool {
        &mut self.visited[spot.column][if self.shares_marks { 0 } else { spot.row }]
    }

    /// Whether `path` can go on within the group until it has four cells.
    fn has_long_path(&self, grid: &Grid, path: &mut Vec<Spot>) -> bool {
        path.len() == POP
            || neighbors(path[path.len() - 1]).any(|next| {
                if grid[next] != grid[path[0]]
                    || !self.group.contains(&next)
                    || path.contains(&next)
                {
                    return false;
                }
                path.push(next);
                let is_long = self.has_long_path(grid, path);
                path.pop();
                is_long
            })
    }
}

#[inline]
fn lies_on([one, other]: Edges, spot: Spot) -> bool {
    one.holds(spot) || other.holds(spot)
}

/// Whether `spot` is the middle of a T, other than one whose stem points to `forgotten`.
fn is_tee(grid: &Grid, spot: Spot, forgotten: Option<Edge>) -> bool {
    let joins = |edge: &Edge| edge.step(spot).is_some_and(|next| grid[next] == grid[spot]);
    let points_to =
        |stem: Edge| Edge::ALL.iter().filter(|&&edge| edge != stem.opposite()).all(joins);
    Edge::ALL.into_iter().any(|stem| Some(stem) != forgotten && points_to(stem))
}
