//! One round of a model: scan the board, search from each puyo, erase, and let the rest fall.

use std::cmp::Reverse;

use super::Model;
use super::fall::{self, Border, Fall, Order};
use super::flaw::{Flaw, Slip, StaleList};
use super::search::Search;
use super::style::Marks;
use crate::judge::grid::{COLUMNS, Grid, POP, TOP, VISIBLE_ROWS, spots};
use crate::{Color, Spot};

/// A model's variables.
pub struct State {
    model: Model,
    grid: Grid,
    search: Search,
    /// The cells of earlier searches that a flaw has left in the group's list, or in each colour's.
    stale: [Vec<Spot>; Color::ALL.len()],
    /// The cells erased in this round, in that order.
    holes: Vec<Spot>,
    fall: Option<Fall>,
    border: Option<Border>,
    slip: Option<Slip>,
    list: Option<StaleList>,
    /// Whether the last search popped, and which colours have in this round.
    flag: bool,
    colors: [bool; Color::ALL.len()],
    /// The columns whose top cell still holds the letter for a popped one.
    lettered: [bool; COLUMNS],
    /// Whether the last fall moved anything.
    pub has_moved: bool,
}

impl State {
    pub fn new(model: Model, grid: Grid) -> State {
        let (stale, holes, fall, border, slip, list) = Default::default();
        let mut state = State {
            model,
            grid,
            search: Search::new(model),
            stale,
            holes,
            fall,
            border,
            slip,
            list,
            flag: true,
            colors: Default::default(),
            lettered: Default::default(),
            has_moved: false,
        };
        for flaw in model.flaws {
            match flaw {
                Flaw::Falls(fall) => state.fall = Some(fall),
                Flaw::Borders(border) => state.border = Some(border),
                Flaw::LosesPlace(slip) => state.slip = Some(slip),
                Flaw::KeepsList(list) => state.list = Some(list),
                Flaw::SharesField => {
                    state.grid = Grid(grid.0.map(|column| [column[0]; VISIBLE_ROWS]))
                }
                _ => {}
            }
        }
        state
    }

    pub fn is_empty(&self) -> bool {
        self.grid == Grid::default()
    }

    /// Plays a round, and returns what it adds to the count: 0 ends the program. `None` if the
    /// program crashes, or can never end.
    pub fn round(&mut self) -> Option<usize> {
        let model = self.model;
        if !model.has(Flaw::KeepsAllMarks) && !model.has(Flaw::KeepsSomeMarks { popped: true }) {
            self.search.forget_marks();
        }
        if self.list.is_some_and(|list| list.emptied_each_round) {
            self.stale.iter_mut().for_each(Vec::clear);
        }
        self.flag &= !model.flaws.contains(&Flaw::OverwritesFlag { resets_it: true });
        self.colors = Default::default();
        let mut before = self.grid;
        let groups = self.sweep(&mut before);
        if !self.holes.is_empty() {
            self.let_fall(&mut before);
        }
        let letters_pop = self.lettered.windows(POP).any(|run| !run.contains(&false));
        if self.search.is_lost || letters_pop {
            return None;
        }
        let counted = if model.has(Flaw::CountsGroups) {
            groups
        } else if model.has(Flaw::CountsColors) {
            self.colors.iter().filter(|&&has_popped| has_popped).count()
        } else {
            groups.min(1)
        };
        match (model.has(Flaw::OverwritesFlag { resets_it: true }), self.flag) {
            (false, _) => Some(counted),
            (true, false) => Some(0),
            (true, true) => (counted > 0).then_some(counted),
        }
    }

    /// Returns the number of groups erased. `before` is the board after the last fall.
    fn sweep(&mut self, before: &mut Grid) -> usize {
        let (scan, rows, mut groups) = (self.model.style.scan, self.rows_scanned(), 0);
        let (mut next_outer, (outer_end, inner_end)) = (0, scan.lengths());
        while next_outer < outer_end {
            let (mut outer, mut inner, mut met) = (next_outer, 0, 0);
            while inner < inner_end {
                let start = scan.spot(outer, inner);
                if self.grid[start].is_none() && self.model.has(Flaw::StopsAtEmptyCell) {
                    break;
                }
                met += usize::from(self.grid[start].is_some());
                if self.grid[start].is_none()
                    || start.row >= rows
                    || !self.search.run(&self.grid, start)
                {
                    inner += 1;
                    continue;
                }
                let last = scan.place(self.search.group[self.search.group.len() - 1]);
                let has_popped = self.pop();
                groups += usize::from(has_popped);
                self.flag = has_popped;
                if has_popped && self.model.has(Flaw::FallsAfterEachGroup) {
                    self.let_fall(before);
                }
                // A fall that makes puyos, and a scan that goes back for them, would never end.
                if has_popped && self.model.has(Flaw::OneGroupPerRound) || groups == super::ENDLESS
                {
                    return groups;
                }
                match self.slip.filter(|&slip| has_popped || slip == Slip::Searching) {
                    Some(Slip::Erasing | Slip::Searching) => outer = last.0,
                    Some(Slip::ErasingInWhile) => {
                        (next_outer, outer, inner) = (last.0, last.0, last.1)
                    }
                    Some(Slip::Sweeping { backwards }) => {
                        outer = if backwards { 0 } else { outer_end - 1 }
                    }
                    Some(Slip::Breaking) => break,
                    None => {}
                }
                inner += 1;
            }
            if self.model.has(Flaw::FallsAfterEachLine) && !self.holes.is_empty() {
                self.let_fall(before);
            }
            if self.model.flaws.contains(&Flaw::StopsAfterMeeting(met)) {
                break;
            }
            next_outer += 1;
        }
        groups
    }

    /// How many rows, from the floor, a search may start in.
    fn rows_scanned(&self) -> usize {
        let end = |flaw| {
            let Flaw::StopsAtSparseRow { most, searches_it } = flaw else { return None };
            let puyos =
                |row: usize| self.grid.0.iter().filter(|column| column[row].is_some()).count();
            Some(
                (0..VISIBLE_ROWS).find(|&row| puyos(row) <= most.into())?
                    + usize::from(searches_it),
            )
        };
        self.model.flaws.into_iter().find_map(end).unwrap_or(VISIBLE_ROWS)
    }

    /// Erases the group that was just found, if the model takes it to be large enough.
    fn pop(&mut self) -> bool {
        let color = self.grid[self.search.group[0]];
        let color_index = color.map_or(0, |color| color as usize);
        let list = self.list.filter(|list| list.is_for_each_color).map_or(0, |_| color_index);
        let carried =
            if self.list.is_some_and(|list| list.gives_size) { self.stale[list].len() } else { 0 };
        let pops = self.search.is_enough(&self.grid, carried);
        if !self.keeps_marks(pops) {
            self.search.unmark_group();
        }
        if pops {
            self.colors[color_index] = true;
            self.erase(list, color);
        }
        match self.list {
            Some(rule) if rule.emptied_if_popped == Some(pops) => self.stale[list].clear(),
            Some(rule) => {
                self.stale[list].extend(&self.search.group[usize::from(!rule.holds_starts)..])
            }
            None => {}
        }
        pops
    }

    fn keeps_marks(&self, pops: bool) -> bool {
        if self.model.has(Flaw::KeepsSomeMarks { popped: true }) {
            return self.model.flaws.contains(&Flaw::KeepsSomeMarks { popped: pops });
        }
        match self.model.style.marks {
            Marks::All => true,
            Marks::None => false,
            Marks::Unpopped => !pops,
        }
    }

    fn erase(&mut self, list: usize, color: Option<Color>) {
        let Search { group, left_early, .. } = &self.search;
        let skips_start = self.model.has(Flaw::LeavesOutStart { counts_it: true });
        let stale =
            self.stale[list].iter().filter(|_| self.list.is_some_and(|list| list.gives_cells));
        let listed = stale.chain(&group[usize::from(skips_start)..]);
        let most = if self.model.has(Flaw::ErasesFirstFour) { POP } else { usize::MAX };
        let earlier = self.holes.len();
        for &spot in listed.filter(|spot| !left_early.contains(spot)).take(most) {
            self.holes.extend(self.grid[spot].take().map(|_| spot));
        }
        if self.model.has(Flaw::ErasesWholeColor) {
            for spot in spots() {
                self.holes
                    .extend(self.grid[spot].take_if(|cell| Some(*cell) == color).map(|_| spot));
            }
        }
        match self.fall {
            Some(Fall::HoleByHole { order: Order::EachGroupFromTop, .. }) => {
                self.holes[earlier..].sort_by_key(|hole| Reverse(hole.row))
            }
            Some(Fall::HoleByHole { order: Order::FromFloor, .. }) => {
                self.holes.sort_by_key(|hole| hole.row)
            }
            _ => {}
        }
    }

    /// `before` is the board after the last fall, and becomes that after this one.
    fn let_fall(&mut self, before: &mut Grid) {
        if self.model.has(Flaw::KeepsLetterOnTop) {
            // A pull from any lower hole brings the letter down to where it is found.
            self.holes.iter().for_each(|hole| self.lettered[hole.column] = true);
            let lower = self.holes.iter().filter(|hole| hole.row < TOP);
            lower.for_each(|hole| self.lettered[hole.column] = false);
        }
        if let Some(Fall::HoleByHole { order: Order::LastFoundFirst, .. }) = self.fall {
            self.holes.reverse();
        }
        *before = match (self.fall, self.border) {
            (None, None) => self.grid.settled(),
            (fall, border) => fall::apply(fall, border, before, &self.holes),
        };
        self.has_moved = self.grid != *before;
        self.grid = *before;
        self.holes.clear();
    }
}
