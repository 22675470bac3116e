//! A pack of puzzles on sheets of paper, and their answers on others.

use super::art::{CELL, Sprite, WHITE};
use super::font;
use super::panel::Grid;
use super::poster::{Poster, wrap};
use super::print::BLACK;
use super::scene::{Point, Scene};
use crate::{Cell, Options, Position, Spot, Step};

/// The proportions of A4.
const PAGE: Point = (4200.0, 5940.0);
const MARGIN: f32 = 170.0;
const HEADING: f32 = 150.0;
const ACROSS: usize = 4;
const DOWN: usize = 3;

/// The room that a standard puzzle takes, and within that its words and each step of its queue.
const PLACE: Point = (965.0, 1810.0);
const LINE: f32 = 66.0;
const STEP: Point = (150.0, 262.0);
const STEPS_DOWN: usize = 5;

impl Poster {
    /// The number of puzzles on one sheet.
    pub const PACK_SHEET: usize = ACROSS * DOWN;

    /// Numbered puzzles on light sheets that can be read in grey.
    pub fn of_pack(puzzles: &[Position]) -> Vec<Poster> {
        sheets("Puzzles", puzzles, |puzzle| {
            let goal = puzzle.goal().map(|goal| goal.describe()).unwrap_or_default();
            (goal, puzzle.board().clone(), Vec::new())
        })
    }

    /// The same sheets for puzzles that have their solutions as moves. Each board is drawn as its
    /// last pair lands, with the number of each pair that has not fallen since.
    pub fn of_answers(solved: &[Position]) -> Vec<Poster> {
        sheets("Answers", solved, |puzzle| {
            let (mut board, mut numbers) = (puzzle.board().clone(), Vec::new());
            let (mut number, mut has_popped) = (0, false);
            for turn in puzzle.play(Options::default()).iter().flat_map(|replay| replay.turns()) {
                if let Some(Step::Pair(..)) = turn.step() {
                    if std::mem::take(&mut has_popped) {
                        numbers.clear();
                    }
                    (board, number) = (turn.chain().start().clone(), number + 1);
                    numbers.extend(turn.landed().iter().map(|&spot| (spot, number)));
                }
                has_popped |= !turn.chain().is_empty();
            }
            let moves: Vec<_> = puzzle.moves().map(|placement| placement.to_string()).collect();
            (if moves.is_empty() { "No solution".into() } else { moves.join(" ") }, board, numbers)
        })
    }
}

/// What stands over a board, the board, and the numbers on it.
type Contents = (String, crate::Board, Vec<(Spot, usize)>);

fn sheets(
    title: &str,
    puzzles: &[Position],
    contents: impl Fn(&Position) -> Contents,
) -> Vec<Poster> {
    let sheet = |(first, puzzles): (usize, &[Position])| {
        let mut scene = Scene::new(PAGE.0, PAGE.1, Some(WHITE));
        let heading = match puzzles.len() {
            1 => format!("{title}: {first}"),
            count => format!("{title} {first} to {}", first + count - 1),
        };
        scene.write(&heading.to_uppercase(), (MARGIN, MARGIN - 30.0), 1.7, BLACK);
        scene.title = Some(heading);
        for (index, puzzle) in puzzles.iter().enumerate() {
            let part = place(first + index, puzzle.steps(), contents(puzzle));
            let left = MARGIN + (index % ACROSS) as f32 * PLACE.0;
            let top = MARGIN + HEADING + (index / ACROSS) as f32 * PLACE.1;
            scene.paste(&part, (left, top), (PLACE.0 / part.width).min(PLACE.1 / part.height));
        }
        Poster { scene }
    };
    (1..).step_by(Poster::PACK_SHEET).zip(puzzles.chunks(Poster::PACK_SHEET)).map(sheet).collect()
}

fn place(number: usize, steps: &[Step], (words, board, numbers): Contents) -> Scene {
    const INDENT: f32 = 10.0;
    let size = board.size();
    let queue_left = INDENT + size.columns() as f32 * CELL + 25.0;
    let down = steps.len().isqrt().max(STEPS_DOWN);
    let width = (queue_left + steps.len().div_ceil(down) as f32 * STEP.0 + 30.0).max(PLACE.0);
    let lines = wrap(&words.to_uppercase(), (width - 90.0) / 0.9);
    let top = 100.0 + lines.len().max(2) as f32 * LINE;
    let floor = top + size.rows() as f32 * CELL;
    let height = floor.max(top + down as f32 * STEP.1) + 200.0;
    let mut scene = Scene::new(width, height.max(PLACE.1), None);

    scene.write(&number.to_string(), (INDENT, 0.0), 1.7, BLACK);
    for (nth, line) in lines.iter().enumerate() {
        scene.write(line, (INDENT, 105.0 + nth as f32 * LINE), 0.9, BLACK);
    }
    let grid = Grid { size, top_left: (INDENT, top) };
    scene.stamp(Sprite::PrintedWell(size), grid.top_left);
    for spot in size.spots().filter(|&spot| !board[spot].is_empty()) {
        scene.stamp(Sprite::Printed(board[spot]), grid.centre(spot));
    }
    numbers.into_iter().for_each(|(spot, number)| grid.number(&mut scene, spot, number));
    for column in 0..size.columns() {
        let (x, _) = grid.centre(Spot::new(column, 0));
        scene.write_centred(&(column + 1).to_string(), (x, floor + 45.0), 0.7, CELL, BLACK);
    }
    queue(&mut scene, (queue_left, top), down, steps);
    scene
}

/// Each pair stands under its number, with its axis below. A drop is its six counts.
fn queue(scene: &mut Scene, (left, top): Point, down: usize, steps: &[Step]) {
    let mut pairs = 0;
    for (index, &step) in steps.iter().enumerate() {
        let x = left + ((index / down) as f32 + 0.5) * STEP.0;
        let y = top + (index % down) as f32 * STEP.1;
        let (label, cells) = match step {
            Step::Pair(pair, _) => {
                pairs += 1;
                (pairs.to_string(), [pair.child.into(), pair.axis.into()])
            }
            Step::Drop(counts) => {
                let counts = counts.map(|count| count.to_string()).join(" ");
                scene.write_centred(&counts, (x, y + 185.0), 0.8, STEP.0 - 15.0, BLACK);
                ("DROP".to_owned(), [Cell::Nuisance, Cell::Empty])
            }
        };
        scene.write_centred(&label, (x, y + font::HEIGHT / 2.0), 0.8, STEP.0 - 20.0, BLACK);
        for (cell, below) in cells.into_iter().zip([95.0, 182.0]) {
            scene.stamp_scaled(Sprite::Printed(cell), (x, y + below), (0.95, 0.95));
        }
    }
}
