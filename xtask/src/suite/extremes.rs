//! How `extremes.txt` is made: boards that catch a limit on any quantity, and any model that
//! `boards.txt` misses.

use puyochain::judge::grid::{COLUMNS, Edge, Grid, POP, TOP, VISIBLE_ROWS, spots};
use puyochain::judge::model::{Model, Style, Walk};
use puyochain::judge::{self, Case};
use puyochain::{Color, Spot};

use super::capped::{Capped, Quantity};
use super::climb::Climber;
use super::shapes::{Shape, block, moved};
use super::{Themed, random_cases};

const CELLS: usize = COLUMNS * VISIBLE_ROWS;
/// The colour of the group that is at its limit.
const MAIN: Color = Color::ALL[0];
const DRAWS: usize = 1500;

pub struct Hunter {
    climber: Climber,
    /// The designed boards, and then the new ones.
    known: Vec<Case>,
    found: Themed,
}

impl Hunter {
    /// The boards that `hunt` finds, and that the suite lacks.
    pub fn find(hunt: fn(&mut Hunter)) -> Themed {
        let (known, found) = (judge::suite(0, 0), Vec::new());
        let mut hunter = Hunter { climber: Climber::new(11559), known, found };
        hunt(&mut hunter);
        hunter.found
    }

    fn add(&mut self, theme: &'static str, case: Case) {
        if !self.known.contains(&case) {
            self.known.push(case);
            self.found.push((case, theme));
        }
    }

    fn other_color(&mut self) -> Color {
        Color::ALL[1 + self.climber.below(Color::ALL.len() - 1)]
    }

    /// `group`, held up by other colours, with up to `spare` more of those in each column.
    fn around(&mut self, group: &Shape, spare: usize) -> Grid {
        let mut grid = Grid::default();
        for column in 0..COLUMNS {
            let least =
                group.iter().filter(|spot| spot.column == column).map(|spot| spot.row + 1).max();
            let height = (least.unwrap_or(0) + self.climber.below(spare + 1)).min(VISIBLE_ROWS);
            (0..height).for_each(|row| grid.0[column][row] = Some(self.other_color()));
        }
        group.iter().for_each(|&spot| grid[spot] = Some(MAIN));
        grid
    }

    /// In each column: the longest fall, the most puyos falling, and the most gaps.
    pub fn columns(&mut self) {
        let style = Style::all_with(Walk::Queue)[0];
        for column in 0..COLUMNS {
            let beside = if column == 0 { 1 } else { column - 1 };
            let tower = |column, height| moved(&block(1, height), column, 0);
            let teeth = (0..TOP).step_by(2).map(|row| Spot::new(column, row));
            let comb: Shape = tower(beside, TOP).into_iter().chain(teeth).collect();
            let foot: Shape =
                tower(beside, POP).into_iter().chain([Spot::new(column, 0)]).collect();
            // At a side, the neighbours sink too, so the last of eleven puyos meets nothing new.
            let fallers = if column == 0 || column == COLUMNS - 1 { TOP - 1 } else { TOP };
            let extremes = [
                ("the longest fall", tower(column, TOP), Quantity::Distance(column), TOP),
                ("the most puyos falling", foot, Quantity::Fallers(column), fallers),
                ("the most gaps", comb.clone(), Quantity::Gaps(column, false), VISIBLE_ROWS / 2),
                ("the most gaps", comb, Quantity::Gaps(column, true), VISIBLE_ROWS / 2),
            ];
            for (theme, group, quantity, extreme) in extremes {
                for limit in (POP.min(extreme - 1)..extreme).rev() {
                    let capped = Capped { quantity, limit, style };
                    if !self.known.iter().any(|case| capped.fails(case)) {
                        let case = std::iter::repeat_with(|| self.climb(capped, &group, column))
                            .take(100)
                            .flatten()
                            .next();
                        self.add(theme, case.expect(theme));
                    }
                }
            }
        }
    }

    /// A board with `group` and a full `column`, on which `capped` fails.
    fn climb(&mut self, capped: Capped, group: &Shape, column: usize) -> Option<Case> {
        let mut grid = self.around(group, 4);
        for row in 0..VISIBLE_ROWS {
            grid.0[column][row] = grid.0[column][row].or(Some(self.other_color()));
        }
        let needs = |spot: Spot| {
            spot.column == column
                || group.iter().any(|at| at.column == spot.column && at.row >= spot.row)
        };
        let is_allowed =
            |spot, cell: Option<Color>| !group.contains(&spot) && (cell.is_some() || !needs(spot));
        let score = |grid: &Grid| {
            let case = Case::settled(*grid);
            // Of the boards that catch it, the one with the fewest puyos shows it best.
            if capped.fails(&case) { 1000 - case.puyos() as i32 } else { 0 }
        };
        let (grid, score) = self.climber.climb(grid, is_allowed, score);
        (score > 0).then(|| Case::settled(grid))
    }

    /// The largest need of `capped`'s quantity that a climb finds, and a board with it.
    fn peak(&mut self, capped: Capped) -> Grid {
        let climb = |_| {
            let mut grid = Grid::default();
            spots().for_each(|spot| {
                grid[spot] =
                    Some(if self.climber.below(5) == 0 { self.other_color() } else { MAIN })
            });
            self.climber.climb(grid, |_, cell| cell.is_some(), |grid| capped.peak(*grid) as i32)
        };
        let (grid, peak) = (0..2).map(climb).max_by_key(|&(_, peak)| peak).unwrap();
        if self.known.iter().all(|case| capped.peak(*case.grid()) < peak as usize) {
            self.add("the deepest or widest search", Case::settled(grid));
        }
        grid
    }

    pub fn all_searches(&mut self) {
        for quantity in [Quantity::Found, Quantity::Erased, Quantity::Depth] {
            self.searches(quantity, Walk::Queue);
            self.searches(quantity, Walk::Recursion);
        }
        self.searches(Quantity::Waiting, Walk::Queue);
        self.searches(Quantity::Waiting, Walk::Stack);
    }

    /// Every limit on a search that some board can show, in each scan and a few orders of steps.
    fn searches(&mut self, quantity: Quantity, walk: Walk) {
        let styles: Vec<_> = Style::all_with(walk)
            .into_iter()
            .filter(|style| USUAL_STEPS.contains(&style.steps))
            .collect();
        let capped = |limit, style| Capped { quantity, limit, style };
        let is_by_size =
            matches!(quantity, Quantity::Found | Quantity::Erased) || walk == Walk::Recursion;
        let peaks: Vec<_> = styles
            .iter()
            .filter(|_| !is_by_size)
            .map(|&style| self.peak(capped(0, style)))
            .collect();
        let most =
            peaks.iter().zip(&styles).map(|(&grid, &style)| capped(0, style).peak(grid)).max();
        let limits = (2..most.unwrap_or(CELLS - POP)).rev();
        let mut loose: Vec<_> = limits
            .flat_map(|limit| styles.iter().map(move |&style| capped(limit, style)))
            .collect();
        let large: Vec<_> = self.known.iter().map(|case| (*case, largest_group(case))).collect();
        loose.retain(|capped| {
            !large.iter().rev().any(|(case, size)| *size > capped.limit && capped.fails(case))
        });
        let mut missed = Vec::new();
        while let Some(&target) = loose.first() {
            let draws = (0..DRAWS).map(|_| Case::settled(self.draw(target.limit, &peaks)));
            let catchers = draws.filter(|case| target.fails(case)).take(12);
            match catchers.max_by_key(|case| {
                loose.iter().take(6 * styles.len()).filter(|capped| capped.fails(case)).count()
            }) {
                Some(case) => {
                    self.add("a large group", case);
                    loose.retain(|capped| !capped.fails(&case));
                }
                None => missed.push(loose.remove(0).limit),
            }
        }
        missed.dedup();
        eprintln!(
            "{quantity:?} by {walk:?}: {} boards so far; limits that some style hides: {missed:?}",
            self.found.len()
        );
    }

    /// A board with a group that is a little beyond `limit`.
    fn draw(&mut self, limit: usize, peaks: &[Grid]) -> Grid {
        // A search is seldom as deep as its group is large.
        let excess = [POP, 6 * POP][self.climber.below(2)];
        let size = limit + 1 + self.climber.below(excess);
        match self.climber.below(if peaks.is_empty() { 1 } else { 3 }) {
            0 => self.mass(size.min(CELLS - POP)),
            1 => {
                let snake = self.snake(size);
                self.around(&snake, 2)
            }
            _ => {
                let grid = peaks[self.climber.below(peaks.len())];
                let group = spots()
                    .filter(|&spot| grid[spot] == Some(MAIN) && self.climber.below(40) > 0)
                    .collect();
                self.around(&group, 2)
            }
        }
    }

    /// `size` puyos of one colour, and among them four that meet only when all of those are gone.
    fn mass(&mut self, size: usize) -> Grid {
        let width = [1, 2, POP][self.climber.below(3)];
        let left = self.climber.below(COLUMNS - width + 1);
        let mut columns: [Vec<Color>; COLUMNS] = Default::default();
        (0..POP).for_each(|index| columns[left + index % width].push(Color::ALL[1]));
        while columns.iter().map(Vec::len).sum::<usize>() < size + POP {
            let column = &mut columns[self.climber.below(COLUMNS)];
            if column.len() < VISIBLE_ROWS {
                // Mostly underneath, where a puyo that is left over holds the others up.
                let row = if self.climber.below(4) > 0 {
                    0
                } else {
                    self.climber.below(column.len() + 1)
                };
                column.insert(row, MAIN);
            }
        }
        Grid(columns.map(|column| std::array::from_fn(|row| column.get(row).copied())))
    }

    /// A path that winds to and fro, from any corner.
    fn snake(&mut self, length: usize) -> Shape {
        let styles = Style::all_with(Walk::Queue);
        let scan = styles[self.climber.below(styles.len())].scan;
        let (lines, cells) = scan.lengths();
        let line = |line: usize| {
            let count = if line.is_multiple_of(2) { cells } else { 1 };
            let is_forward = matches!(line % 4, 0 | 3);
            (0..count).map(move |index| {
                scan.spot(line, if is_forward { index } else { cells - 1 - index })
            })
        };
        (0..lines).flat_map(line).take(length).collect()
    }

    /// A group from the floor to the top, and a puyo that only a step over one of them joins to it.
    fn bridge(&mut self) -> Case {
        let tower = self.climber.below(COLUMNS);
        let end = (tower + 2 + self.climber.below(COLUMNS - 3)) % COLUMNS;
        let row = TOP * self.climber.below(2);
        let arm = (tower.min(end)..=tower.max(end)).map(|column| Spot::new(column, row));
        let mut group = moved(&block(1, VISIBLE_ROWS), tower, 0);
        group.extend(arm.chain([Spot::new(end, TOP - row)]));
        // That puyo's fate shows only if it has others of its colour to meet.
        group.extend(spots().filter(|_| self.climber.below(6) == 0));
        Case::settled(self.around(&group, VISIBLE_ROWS))
    }

    /// A narrow heap of few colours, in which a scan's first and last groups often pop.
    fn heap(&mut self) -> Case {
        let (width, height) = (1 + self.climber.below(3), 5 + self.climber.below(8));
        let (mut grid, colors) = (Grid::default(), 2 + self.climber.below(2));
        for spot in moved(&block(width, height), self.climber.below(COLUMNS + 1 - width), 0) {
            grid[spot] = Some(Color::ALL[self.climber.below(colors)]);
        }
        Case::settled(grid)
    }

    pub fn rare_mistakes(&mut self) {
        const TIMES: usize = 2;
        let mut pool = random_cases(2000);
        pool.extend((0..10 * DRAWS).map(|_| self.bridge()));
        pool.extend((0..200 * DRAWS).map(|_| self.heap()));
        for model in Model::all() {
            let catchers: Vec<_> = (0..self.known.len())
                .filter(|&at| model.fails(&self.known[at]))
                .take(TIMES)
                .collect();
            // What catches one style is likely to catch the next.
            catchers.iter().for_each(|&at| self.known[..=at].rotate_right(1));
            let caught = catchers.len();
            for &case in pool.iter().filter(|case| model.fails(case)).take(TIMES - caught) {
                self.add("a rare mistake", case);
            }
        }
        for alike in Model::look_alikes(&self.known) {
            let parts =
                |case: &&Case| alike.iter().any(|one| one.answer(case) != alike[0].answer(case));
            for &case in pool.iter().filter(parts).take(TIMES) {
                self.add("two mistakes that look alike", case);
            }
        }
    }
}

/// Up, down, left, right; clockwise; and down, right, up, left.
const USUAL_STEPS: [[Edge; 4]; 3] = [
    Edge::ALL,
    [Edge::Top, Edge::Right, Edge::Floor, Edge::Left],
    [Edge::Floor, Edge::Right, Edge::Top, Edge::Left],
];

fn largest_group(case: &Case) -> usize {
    let chain = case.board().chain();
    chain
        .rounds()
        .iter()
        .flat_map(|round| round.groups())
        .map(|group| group.cells().len())
        .max()
        .unwrap_or(0)
}
