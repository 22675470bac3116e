//! How `boards.txt` is made. A seed keeps its boards from release to release, so new ones go in
//! `extremes.txt`.

use puyochain::judge::Case;
use puyochain::judge::grid::{COLUMNS, Grid, POP, TOP, VISIBLE_ROWS, neighbors, spots};
use puyochain::judge::model::Model;
use puyochain::search::generate::{Kind, Recipe};
use puyochain::{Color, Spot};

use super::climb::{Climber, Plan};
use super::shapes::{self, Shape, block, drawn, moved, polyominoes, room};
use super::{Themed, random_cases};

const LONGEST: usize = 18;

struct Designer {
    climber: Climber,
    boards: Themed,
}

impl Designer {
    fn add(&mut self, theme: &'static str, grid: Grid) {
        let case = Case::settled(grid);
        if self.boards.iter().all(|&(known, _)| known != case) {
            self.boards.push((case, theme));
        }
    }

    fn build(&mut self, theme: &'static str, plan: &Plan) {
        let case = (0..20).find_map(|_| self.climber.build(plan)).expect(theme);
        self.add(theme, *case.grid());
    }

    fn around(&mut self, theme: &'static str, shape: Shape) {
        let plan = self.climber.plan([shape]);
        self.build(theme, &plan);
    }

    /// `shape`, moved to a place with at least `headroom` rows above it if it can be.
    fn somewhere(&mut self, shape: &Shape, headroom: usize) -> Shape {
        let (right, up) = room(shape);
        moved(
            shape,
            self.climber.below(right + 1),
            self.climber.below(up.saturating_sub(headroom) + 1),
        )
    }

    fn small_groups(&mut self) {
        for shape in polyominoes(POP) {
            let (right, up) = room(&shape);
            for (right, up) in [(0, 0), (right, 0), (0, up), (right, up)] {
                self.around("four in a corner", moved(&shape, right, up));
            }
            let (across, along) =
                (1 + self.climber.below(right - 1), 1 + self.climber.below(up - 1));
            for (right, up) in [(across, 0), (across, up), (0, along), (right, along)] {
                self.around("four at an edge", moved(&shape, right, up));
            }
        }
        for shape in polyominoes(POP + 1) {
            let shape = self.somewhere(&shape, 3);
            self.around("five", shape);
        }
        for length in POP..=COLUMNS {
            for right in 0..=COLUMNS - length {
                self.around("wholly in the top row", moved(&block(length, 1), right, TOP));
            }
        }
    }

    fn large_groups(&mut self) {
        for picture in shapes::LARGE {
            let shape = self.somewhere(&drawn(picture), 2);
            self.around("large", shape);
        }
        for size in (6..=10).cycle().take(15).chain([12, 14, 16, 20, 24]) {
            let mut shape = self.somewhere(&block(1, 1), 4);
            while shape.len() < size {
                let touches_once =
                    |&spot: &Spot| neighbors(spot).filter(|next| shape.contains(next)).count() == 1;
                let tips: Vec<_> =
                    spots().filter(|spot| !shape.contains(spot)).filter(touches_once).collect();
                shape.insert(tips[self.climber.below(tips.len())]);
            }
            self.around("branching", shape);
        }
        for picture in shapes::HOLED.repeat(2) {
            let shape = self.somewhere(&drawn(picture), 2);
            self.around("several holes in a column", shape);
        }
    }

    fn simultaneous_groups(&mut self) {
        let kinds = Vec::from_iter(polyominoes(POP).into_iter().chain([block(1, 5), block(3, 2)]));
        for (number, count) in [2, 2, 2, 3, 3, 4, 6].into_iter().cycle().take(56).enumerate() {
            let mut placed: Vec<Shape> = Vec::new();
            while placed.len() < count {
                let kind = &kinds[self.climber.below(kinds.len())];
                let shape = self.somewhere(kind, if count == 2 { 5 } else { 0 });
                let near: Shape = shape.iter().flat_map(|&spot| neighbors(spot)).collect();
                if placed.iter().all(|other| other.is_disjoint(&near)) {
                    placed.push(shape);
                } else if self.climber.below(50) == 0 {
                    placed.clear();
                }
            }
            let mut plan = self.climber.plan(placed);
            if number % 3 == 0 {
                let color = self.climber.color();
                plan.groups.iter_mut().for_each(|group| group.1 = color);
            }
            self.build("simultaneous", &plan);
        }
    }

    fn skylines(&mut self) {
        for column in 0..COLUMNS {
            for (base, up) in [(0, 0), (0, 2), (1, 4), (0, 8), (3, 6)] {
                let mut plan = self.climber.plan([moved(&block(1, POP), column, up)]);
                plan.ceilings =
                    std::array::from_fn(|index| if index == column { VISIBLE_ROWS } else { base });
                self.build("lone tower", &plan);
            }
            let mut plan = self.climber.plan([moved(&block(1, POP), (column + 3) % COLUMNS, 1)]);
            plan.ceilings[column] = 0;
            self.build("an empty column", &plan);
        }
        for ceiling in [2, 2, 3, 3, 4, 4].into_iter().chain([VISIBLE_ROWS; 8]) {
            let shape = self.somewhere(&block(2, 2), VISIBLE_ROWS - ceiling);
            let plan =
                Plan { ceilings: [ceiling; COLUMNS], is_full: true, ..self.climber.plan([shape]) };
            self.build("level", &plan);
        }
    }

    fn plain_boards(&mut self) {
        self.add("empty", Grid::default());
        let mut paint = |theme, color_at: &dyn Fn(Spot) -> Option<usize>| {
            let mut grid = Grid::default();
            spots().for_each(|spot| {
                grid[spot] = color_at(spot).map(|index| Color::ALL[index % Color::ALL.len()])
            });
            self.add(theme, grid);
        };
        for color in 0..Color::ALL.len() {
            paint("one group alone", &|spot| {
                (spot.row == 0 && (spot.column + 2 - color % 3) % 6 >= 2).then_some(color)
            });
        }
        paint("one colour", &|_| Some(0));
        paint("one puyo", &|spot| (spot == Spot::new(0, 0)).then_some(1));
        paint("stripes", &|spot| Some(spot.row));
        paint("stripes", &|spot| Some(spot.column));
        paint("eighteen squares", &|spot| Some(spot.column / 2 + spot.row / 2));
        paint("diagonals only", &|spot| Some((spot.column + spot.row) % 2));
        paint("threes only", &|spot| Some(spot.column / 3 + spot.row));
        paint("threes only", &|spot| Some(spot.column + spot.row / 3));
        // Parts of a group that only an index which wraps round would join, on a board where
        // nothing pops.
        for (near, far) in [(1, 3), (2, 2), (3, 1)] {
            let backdrop = |spot: Spot| (spot.column + spot.row) % 2;
            paint("joined round the ends", &|spot| {
                let is_part = spot.row < near || spot.row + far > TOP;
                (spot.column == near).then_some(if is_part { 4 } else { backdrop(spot) })
            });
            for meeting in 2..=4 {
                paint("joined round the sides", &|spot| {
                    let is_part = spot.column == 0 && (4 - near..4).contains(&spot.row)
                        || spot.column == COLUMNS - 1
                            && (meeting..meeting + far).contains(&spot.row);
                    (spot.row < 7).then_some(if is_part { 2 } else { backdrop(spot) })
                });
            }
        }
        for ceiling in [3, 6, 9, VISIBLE_ROWS, VISIBLE_ROWS] {
            self.build(
                "nothing pops",
                &Plan { groups: Vec::new(), ceilings: [ceiling; COLUMNS], is_full: true },
            );
        }
    }

    fn long_chains(&mut self) {
        for (rounds, colors) in (2..=LONGEST).flat_map(|rounds| [(rounds, 4), (rounds, 5)]) {
            let mut recipe = Recipe::new(Kind::Chain(rounds));
            (recipe.colors, recipe.seed) = (colors, rounds as u64);
            let board = recipe.boards(1).unwrap().next().unwrap().unwrap();
            self.add("a long chain", Grid::of(&board));
        }
    }

    /// Adds boards until each model is caught four times.
    fn rare_mistakes(&mut self) {
        const TIMES: usize = 4;
        let pool = random_cases(4000);
        for model in Model::all() {
            let caught =
                self.boards.iter().filter(|(case, _)| model.fails(case)).take(TIMES).count();
            for case in pool.iter().filter(|case| model.fails(case)).take(TIMES - caught) {
                self.add("a rare mistake", *case.grid());
            }
        }
    }

    /// Moves to the front, one by one, the board that does most against the flaws that are least
    /// caught so far.
    /// A theme that has had few turns counts for something too.
    fn put_telling_boards_first(&mut self) {
        let all = Model::all();
        let mut models = Vec::new();
        for styles in all.chunk_by(|one, other| one.flaws == other.flaws) {
            let count = styles.len().min(48);
            models.extend(
                (0..count).map(|_| (styles[self.climber.below(styles.len())], 1.0 / count as f64)),
            );
        }
        let catches = |case: &Case| {
            (0..models.len()).filter(|&index| models[index].0.fails(case)).collect::<Vec<_>>()
        };
        let mut rest: Vec<_> =
            self.boards.drain(..).map(|board| (catches(&board.0), board)).collect();
        while !rest.is_empty() {
            let worth = |at: usize| {
                let (caught, (_, theme)) = &rest[at];
                let turns = self.boards.iter().filter(|board| board.1 == *theme).count();
                caught.iter().map(|&index| models[index].1).sum::<f64>()
                    + 0.1 / (1 + turns * turns) as f64
            };
            let best =
                (0..rest.len()).max_by(|&one, &other| worth(one).total_cmp(&worth(other))).unwrap();
            let (caught, board) = rest.remove(best);
            caught.into_iter().for_each(|index| models[index].1 /= 4.0);
            self.boards.push(board);
        }
    }
}

pub fn boards() -> Themed {
    let mut designer = Designer { climber: Climber::new(11559), boards: Vec::new() };
    designer.plain_boards();
    designer.small_groups();
    designer.large_groups();
    designer.simultaneous_groups();
    designer.skylines();
    designer.long_chains();
    designer.rare_mistakes();
    designer.put_telling_boards_first();
    designer.boards
}
