//! A solution, written apart from the judge's own models, in which any one line can be made wrong.

use std::collections::HashMap;

use puyochain::judge::{Case, Reply};

pub const EMPTY: u8 = b'.';
pub type Field = [[u8; 6]; 12];
/// As (row, column), with row 0 at the top.
type Place = (i32, i32);

/// How the solution is written: from which corner and along which lines it scans, and which way it
/// steps first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    mirrored: bool,
    from_top: bool,
    by_columns: bool,
}

impl Style {
    pub fn all() -> impl Iterator<Item = Style> {
        (0..8).map(|bits| Style {
            mirrored: bits & 1 != 0,
            from_top: bits & 2 != 0,
            by_columns: bits & 4 != 0,
        })
    }

    pub fn climbs_the_rows(self) -> bool {
        !self.from_top && !self.by_columns
    }

    pub fn field(self, case: &Case) -> Field {
        let mut field = [[EMPTY; 6]; 12];
        for spot in case.grid().filled() {
            let column = if self.mirrored { 5 - spot.column } else { spot.column };
            field[11 - spot.row][column] = case.grid()[spot].unwrap().letter() as u8;
        }
        field
    }

    /// Every row and column, in the order of the scan.
    pub fn scan(self) -> impl Iterator<Item = (usize, usize)> {
        let place = move |index: usize| {
            if self.by_columns { (index % 12, index / 12) } else { (index / 6, index % 6) }
        };
        (0..72)
            .map(place)
            .map(move |(row, column)| (if self.from_top { row } else { 11 - row }, column))
    }
}

struct Solution<'a> {
    bugs: &'a [&'a str],
    name_lengths: u64,
    style: Style,
    field: Field,
    seen: [[bool; 6]; 12],
    group: Vec<Place>,
    erased: Vec<Place>,
    depth: usize,
    steps_taken: usize,
    by_color: HashMap<u8, Vec<Place>>,
}

pub fn run(bugs: &[&str], style: Style, case: &Case) -> Reply {
    let field = style.field(case);
    let name_lengths = bugs.iter().fold(0, |lengths, bug| lengths | 1 << bug.len());
    let (seen, group, erased, depth, steps_taken, by_color) = Default::default();
    let count = Solution {
        bugs,
        name_lengths,
        style,
        field,
        seen,
        group,
        erased,
        depth,
        steps_taken,
        by_color,
    }
    .count();
    count.map_or(Reply::TimeLimit, |count| Reply::Printed(format!("{count}\n")))
}

impl Solution<'_> {
    /// `wrong` if the solution has this bug, or else `right`.
    #[inline]
    fn with<T>(&self, bug: &str, wrong: T, right: T) -> T {
        if self.has(bug) { wrong } else { right }
    }

    /// This is asked millions of times, and the lengths of the names mostly tell.
    #[inline]
    fn has(&self, bug: &str) -> bool {
        self.name_lengths >> bug.len() & 1 == 1 && self.bugs.contains(&bug)
    }

    fn at(&self, (row, column): Place) -> u8 {
        self.field[row as usize][column as usize]
    }

    fn set(&mut self, (row, column): Place, cell: u8) {
        self.field[row as usize][column as usize] = cell;
    }

    fn puyos(&self) -> usize {
        self.field.iter().flatten().filter(|&&cell| cell != EMPTY).count()
    }

    fn count(&mut self) -> Option<usize> {
        let mut count = self.with("starts at one", 1, 0);
        if self.has("skips the first line") {
            self.field[0] = [EMPTY; 6];
        }
        if self.has("rows are one list") {
            self.field = [self.field[11]; 12];
        }
        for round in 0..80 {
            let start = self.field;
            let groups = self.sweep();
            if groups == 0 && round > 0 && self.has("never resets the flag")
                || self.has("popped cells stay on top") && self.has_popped_four_on_top()
            {
                return None;
            }
            if groups == 0 && self.has("counts the last sweep of any puyos") {
                count += usize::from(self.puyos() > 0);
            }
            let is_done = groups == 0
                || self.has("at most 17 rounds") && round == 17
                || self.has("at most 12 rounds") && round == 12
                || self.has("an empty board ends it early") && self.puyos() == 0;
            if is_done {
                return Some(self.with(
                    "prints one digit",
                    count % 10,
                    self.with("at least one", count.max(1), count),
                ));
            }
            count += self.with(
                "counts groups",
                groups,
                self.with("counts fours", self.erased.len() / 4, 1),
            );
            (self.with("first column never falls", 1, 0)..6)
                .for_each(|column| self.fall(column, &start));
            if self.has("stops at four puyos") && self.puyos() <= 4 {
                return Some(count);
            }
        }
        None
    }

    fn sweep(&mut self) -> usize {
        if !self.has("keeps marks") {
            (0..self.with("resets six rows", 6, 12)).for_each(|row| self.seen[row] = [false; 6]);
        }
        self.erased.clear();
        self.by_color.clear();
        let (Style { from_top, by_columns, .. }, mut groups, mut last_popped) =
            (self.style, 0, false);
        let (lines, cells) = if by_columns { (6, 12) } else { (12, 6) };
        let flip = |row| if from_top { row } else { 11 - row };
        let lowest =
            |row: i32| self.field[row as usize].iter().filter(|&&cell| cell != EMPTY).count() <= 1;
        let sparse_row = (0..12).rev().find(|&row| lowest(row)).unwrap_or(-1);
        let empty_column = (0..6).find(|&column| self.at((11, column)) == EMPTY).unwrap_or(6);
        for mut line in 0..lines {
            let mut met = 0;
            for cell in 0..cells {
                let start = if by_columns { (flip(cell), line) } else { (flip(line), cell) };
                met += usize::from(self.at(start) != EMPTY);
                let is_skipped = self.at(start) == EMPTY
                    || self.seen[start.0 as usize][start.1 as usize]
                    || self.has("never starts in the top row") && start.0 == 0
                    || self.has("never starts on the floor") && start.0 == 11
                    || self.has("never starts in the last column") && start.1 == 5
                    || self.has("stops at a sparse row") && start.0 <= sparse_row
                    || self.has("stops at an empty column") && start.1 >= empty_column
                    || self.has("forgets purple") && self.at(start) == b'P'
                    || self.has("one group a round") && groups == 1
                    || self.has("four groups a round") && groups == 4;
                if is_skipped {
                    continue;
                }
                last_popped = self.pop(start);
                if !last_popped {
                    continue;
                }
                groups += 1;
                let last = self.group[self.group.len() - 1];
                line = self.with(
                    "reuses the loop variable",
                    if by_columns { last.1 } else { flip(last.0) },
                    line,
                );
                line = self.with("sweeps with the loop variable", lines - 1, line);
                if self.has("falls after each group") {
                    (0..6).for_each(|column| self.fall(column, &[[EMPTY; 6]; 12]));
                }
                if self.has("leaves the line after a pop") {
                    break;
                }
            }
            if self.has("stops after an empty row") && met == 0
                || self.has("stops after a row of one") && met == 1
            {
                break;
            }
        }
        self.with("only the last search counts", usize::from(last_popped), groups)
    }

    fn pop(&mut self, start: Place) -> bool {
        let color = self.at(start);
        if !self.has("keeps the list after a small group") || self.group.len() >= 4 {
            self.group.clear();
        }
        self.depth = 0;
        match self.has("searches with a stack") {
            true => self.search_with_stack(start, color),
            false => self.search(start, color, 1),
        }
        if self.has("lists only neighbours") {
            self.group.remove(0);
        }
        if self.has("one list for each colour") {
            let list = self.by_color.entry(color).or_default();
            list.append(&mut self.group);
            self.group = if list.len() >= 4 { std::mem::take(list) } else { Vec::new() };
        }
        let size = self.with("measures depth", self.depth, self.group.len());
        let size = self.with("never resets the steps", self.steps_taken + 1, size);
        let size = self.with("never checks the size", 4, size);
        let pops = size >= self.with("pops three", 3, self.with("needs five", 5, 4))
            && size <= self.with("exactly four", 4, self.with("at most twenty", 20, 72));
        if pops && !self.has("erases while searching") {
            let range = self.with("keeps the first cell", 1, 0)
                ..self.with("erases ten at most", size.min(10), 72);
            let mut cells: Vec<_> =
                range.filter_map(|index| self.group.get(index).copied()).collect();
            if self.has("leaves the fifth cell") && cells.len() > 4 {
                cells.remove(4);
            }
            if self.has("erases the whole colour") {
                cells = (0..72)
                    .map(|index| (index / 6, index % 6))
                    .filter(|&place| self.at(place) == color)
                    .collect();
            }
            if self.has("closes holes group by group") {
                cells.sort_unstable();
            }
            cells.iter().for_each(|&place| self.set(place, EMPTY));
            self.erased.extend(cells);
        }
        pops
    }

    fn search(&mut self, place: Place, color: u8, depth: usize) {
        self.seen[place.0 as usize][place.1 as usize] = true;
        if self.has("marks are one list") {
            self.seen = [self.seen[place.0 as usize]; 12];
        }
        self.group.push(place);
        self.depth = self.depth.max(depth);
        let is_alike = |&(row, column): &Place| {
            (0..12).contains(&row) && (0..6).contains(&column) && self.at((row, column)) == color
        };
        let around = [(-1, 0), (0, 1), (1, 0), (0, -1)]
            .map(|(down, right)| (place.0 + down, place.1 + right));
        if self.has("knows a T") && around.iter().filter(|next| is_alike(next)).count() >= 3 {
            self.depth = 4;
        }
        let steps = [(-1, 0), (0, 1), (1, 0), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
        for &(down, right) in
            &steps[..self.with("eight directions", 8, self.with("one diagonal", 5, 4))]
        {
            let (mut row, mut column) = (place.0 + down, place.1 + right);
            row = self.with("rows wrap round", row.rem_euclid(12), row);
            column =
                self.with("column -1 is the last", if column < 0 { 5 } else { column }, column);
            if self.has("rows run into each other") {
                (row, column) = (row + column.div_euclid(6), column.rem_euclid(6));
            }
            let is_barred = !(self.with("row > 0", 1, 0)..self.with("row < 11", 11, 12))
                .contains(&row)
                || !(self.with("column > 0", 1, 0)..self.with("column < 5", 5, 6))
                    .contains(&column)
                || self.seen[row as usize][column as usize]
                || self.has("never steps back") && down == if self.style.from_top { -1 } else { 1 }
                || self.has("never steps left") && right == -1
                || self.has("never enters the corner") && (row, column) == (0, 5)
                || self.has("depth of eight at most") && depth == 8;
            if is_barred {
                continue;
            }
            let found = self.at((row, column));
            if found == color
                || self.has("never compares colours")
                || self.has("blue is purple")
                    && matches!((found, color), (b'B', b'P') | (b'P', b'B'))
            {
                self.steps_taken += 1;
                self.search((row, column), color, depth + 1);
                if self.has("follows one branch") {
                    break;
                }
            } else if self.has("marks other colours") {
                self.seen[row as usize][column as usize] = true;
            }
        }
        if self.has("erases while searching")
            && self.with("measures depth", self.depth, self.group.len()) >= 4
        {
            self.set(place, EMPTY);
        }
    }

    fn search_with_stack(&mut self, start: Place, color: u8) {
        let mut stack = vec![start];
        self.group.push(start);
        while let Some((row, column)) = stack.pop() {
            for next in [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)]
            {
                let is_inside = (0..12).contains(&next.0) && (0..6).contains(&next.1);
                if is_inside && self.at(next) == color && !self.group.contains(&next) {
                    self.seen[next.0 as usize][next.1 as usize] = true;
                    self.group.push(next);
                    stack.push(next);
                }
            }
        }
    }

    /// Whether four neighbouring columns have popped in the top row, and nowhere below.
    fn has_popped_four_on_top(&self) -> bool {
        let only_on_top = |column| {
            let rows = self.erased.iter().filter(|place| place.1 == column).map(|place| place.0);
            rows.eq([0])
        };
        (0..3).any(|left| (left..left + 4).all(only_on_top))
    }

    fn pull_down(&mut self, row: i32, column: i32) {
        (1..=row).rev().for_each(|row| self.set((row, column), self.at((row - 1, column))));
        if !self.has("leaves the top cell") {
            self.set((0, column), EMPTY);
        }
    }

    fn fall(&mut self, column: i32, start: &Field) {
        let mut holes: Vec<_> =
            self.erased.iter().filter(|place| place.1 == column).map(|place| place.0).collect();
        let as_found = self.has("closes holes as found") || self.has("closes holes group by group");
        if as_found || self.has("leaves the top cell") {
            if !as_found {
                holes.sort_unstable();
            }
            (0..12).for_each(|row| self.set((row, column), start[row as usize][column as usize]));
            return holes.into_iter().for_each(|row| self.pull_down(row, column));
        }
        if self.has("one gap") {
            return holes.iter().for_each(|_| self.pull_down(*holes.iter().max().unwrap(), column));
        }
        if self.has("each run lands on the last one's old top") {
            return self.fall_run_by_run(column);
        }
        if self.has("never falls")
            || self.has("falls only under the last group")
                && self.group.iter().all(|at| at.1 != column)
        {
            return;
        }
        if self.has("wipes the top row") {
            self.set((0, column), EMPTY);
        }
        let reach = self.with("falls one cell", 1, self.with("falls six cells at most", 6, 11));
        let top = self.with("top row never falls", 1, 0);
        for row in (self.with("second row is never filled", 2, 1)
            ..self.with("floor is never filled", 11, 12))
            .rev()
        {
            if self.at((row, column)) != EMPTY {
                continue;
            }
            for above in ((row - reach).max(top)..row).rev() {
                let (puyo, here) = (self.at((above, column)), self.at((row, column)));
                if puyo != EMPTY {
                    self.set((row, column), puyo);
                    self.set((above, column), self.with("copies as it falls", puyo, here));
                    if !self.has("no break in the fall") {
                        break;
                    }
                }
            }
        }
    }

    /// Each run of puyos falls as one, but the search for the next gap starts too high.
    fn fall_run_by_run(&mut self, column: i32) {
        let mut row = 11;
        while let Some(hole) = (0..=row).rev().find(|&row| self.at((row, column)) == EMPTY)
            && let Some(foot) = (0..hole).rev().find(|&row| self.at((row, column)) != EMPTY)
        {
            let gap = (0..foot).rev().find(|&row| self.at((row, column)) == EMPTY);
            row = gap.map_or(0, |gap| gap + 1);
            for from in (row..=foot).rev() {
                self.set((from + hole - foot, column), self.at((from, column)));
                self.set((from, column), EMPTY);
            }
        }
    }
}
