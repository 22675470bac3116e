//! The slow jobs, which the page runs in a worker and cancels by ending it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use puyochain::render::picture::{self, Poster};
use puyochain::search::compose::{self, Composed, Request};
use puyochain::search::extend::{self, boards_to_consider};
use puyochain::search::generate::{Kind, Recipe};
use puyochain::search::solve::{self, SolveError, SolveOptions};
use puyochain::{Board, Color, Move, Opening, PlayError, Position, Size, Spot};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Problem, Result, parse, scored_by};

/// A phone ends a page that takes much more.
const TABLE_BYTES: usize = 128 << 20;
/// An author chooses among so many queues.
const LISTED_QUEUES: usize = 20;

/// The endless puzzles, from easy to expert.
const LEVELS: [Level; 4] = [
    Level { chains: [2, 3], pairs: 2, difficulty: 1..=3 },
    Level { chains: [3, 4], pairs: 3, difficulty: 3..=5 },
    Level { chains: [5, 6], pairs: 3, difficulty: 5..=7 },
    Level { chains: [7, 8], pairs: 4, difficulty: 7..=10 },
];

struct Level {
    chains: [usize; 2],
    pairs: usize,
    difficulty: RangeInclusive<u8>,
}

// The worker defines these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(done: f64, count: f64);
    #[wasm_bindgen(js_name = reportFind)]
    fn report_find(json: &str);
}

fn on_progress(done: f64) -> ControlFlow<()> {
    report_progress(done, 0.0);
    Continue(())
}

fn report(find: Value) {
    report_find(&find.to_string());
}

fn spaced(words: impl IntoIterator<Item = impl ToString>) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

/// Reports the first `listed` solutions as they are found, and counts up to `most`.
#[wasm_bindgen]
pub fn solve(position: &str, most: f64, listed: f64) -> Result<f64> {
    let puzzle = parse(position)?;
    let mut options = SolveOptions::default();
    (options.table_bytes, options.limit) = (TABLE_BYTES, most as u64);
    let count = AtomicU64::new(0);
    let so_far = || count.load(Relaxed) as f64;
    let on_solution = |moves: &[Move]| {
        count.fetch_add(1, Relaxed);
        if so_far() <= listed {
            let position = puzzle.with_moves(moves).to_string();
            report(json!({ "moves": spaced(moves), "position": position }));
        }
        Continue(())
    };
    let on_progress = |done| {
        report_progress(done, so_far());
        Continue(())
    };
    solve::solve(&puzzle, options, on_solution, on_progress)?;
    Ok(so_far())
}

/// Reports each longer chain as it is found. Returns the length of the board's own.
#[wasm_bindgen]
pub fn extend(position: &str, add: usize) -> Result<usize> {
    let position = parse(position)?;
    // The search lets floating puyos fall, which may spoil the chain that is on show.
    let own_chain = position.board().chain().len();
    let mut longest = own_chain;
    let spot = |Spot { column, row }| json!({ "column": column, "row": row });
    // One more puyo costs some ten times as much, so repeating the smaller searches costs little.
    for most in 1..=add {
        let share = boards_to_consider(most) / boards_to_consider(add);
        let extended = extend::extend(position.board(), most, |done| on_progress(done * share))?;
        for extension in extended.extensions {
            if extension.chain > longest {
                longest = extension.chain;
                report(json!({
                    "lifted": extension.lifted.map(spot),
                    "added": extension.added.iter().map(|&(at, _)| spot(at)).collect::<Value>(),
                    "endsInTrigger": extension.trigger.is_some(),
                    "chain": extension.chain,
                    "position": Position::from(extension.board).to_string(),
                }));
            }
        }
    }
    Ok(own_chain)
}

/// A board whose chain has exactly so many rounds. It uses the hidden row only if it must.
#[wasm_bindgen]
pub fn generate(rounds: usize, seed: u32) -> Result<String> {
    let mut recipe = Recipe::new(Kind::Chain(rounds));
    recipe.seed = seed.into();
    if recipe.boards(1).is_err() {
        recipe.rows = Size::STANDARD.rows();
    }
    let board = recipe.boards(1)?.next().ok_or(Problem::fault("no board was made"))??;
    Ok(Position::from(Board::from(board)).to_string())
}

/// A new puzzle of that level, with one solution.
#[wasm_bindgen]
pub fn compose(level: usize, seed: u32) -> Result<String> {
    let level = LEVELS.get(level).ok_or(Problem::fault("no such level"))?;
    let goal = format!("chain {}", level.chains[seed as usize % level.chains.len()]);
    let mut request = Request::new(goal.parse().map_err(Problem::fault)?, level.pairs);
    request.difficulty = level.difficulty.clone();
    request.seed = seed.into();
    let mut puzzle = String::new();
    let keep = |composed: &Composed| {
        puzzle = composed.puzzle.to_string();
        Continue(())
    };
    compose::compose(&request, 1, keep, |_done| Continue(()))?;
    Ok(puzzle)
}

/// Reports queues that give the board, drops and goal one solution. Tells whether those are all.
#[wasm_bindgen(js_name = uniquePairs)]
pub fn unique_pairs(position: &str, length: usize) -> Result<bool> {
    let position = parse(position)?;
    let mut request = Request::new(position.goal().ok_or(SolveError::NoGoal)?, length);
    (request.colors, request.keeps_pairs) = (Color::ALL.len(), false);
    let mut count = 0;
    let on_puzzle = |Composed { puzzle, .. }: &Composed| {
        let pairs = spaced(puzzle.pairs().map(|(pair, _)| pair));
        report(json!({ "pairs": pairs, "position": puzzle.to_string() }));
        count += 1;
        if count < LISTED_QUEUES { Continue(()) } else { Break(()) }
    };
    Ok(compose::compose_on(&position, &request, on_puzzle, on_progress)?.is_complete)
}

/// The numbers of the game's queues that start so. There is at least one.
#[wasm_bindgen(js_name = findQueues)]
pub fn find_queues(opening: &str) -> Result<Vec<u16>> {
    let opening: Opening = opening.parse()?;
    opening.check()?;
    let seeds: Vec<_> = opening.queues().map(|queue| queue.seed()).collect();
    if seeds.is_empty() { Err(Problem::new("no_queue", "no queue starts so")) } else { Ok(seeds) }
}

/// The file of that kind: `gif`, `png` or `svg`. It has the moves that can be played.
#[wasm_bindgen]
pub fn picture(position: &str, scoring: &str, kind: &str) -> Result<Vec<u8>> {
    let (position, options) = (parse(position)?, scored_by(scoring)?);
    let replay = match position.play(options) {
        Err(PlayError::Unreachable { number, .. } | PlayError::Dead { number, .. }) => {
            let playable: Vec<_> = position.moves().take(number - 1).collect();
            position.with_moves(&playable).play(options)?
        }
        played => played?,
    };
    let poster = Poster::suits(&position, &replay).then(|| Poster::new(&position));
    Ok(match (kind, poster) {
        ("gif", Some(poster)) => poster.gif(),
        ("png", Some(poster)) => poster.png(),
        ("svg", Some(poster)) => poster.svg().into_bytes(),
        ("gif", None) => picture::gif(&replay),
        ("png", None) => picture::png(&replay),
        ("svg", None) => picture::svg(&replay).into_bytes(),
        _ => return Err(Problem::fault("no such kind of picture")),
    })
}
