//! A played position: its figures, and its board at any moment.

use std::time::Duration;

use puyochain::notation::{self, Format};
use puyochain::render::picture::Animation;
use puyochain::{Action, Board, Move, Options, PlayError, Position, Replay, Turn};
use serde_json::{Value, json};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::edit::{played, with_move};
use crate::{Result, parse};

#[wasm_bindgen]
pub struct Viewer {
    position: Position,
    replay: Replay,
    /// Why the replay stops short of the last move.
    obstacle: Option<PlayError>,
    animation: Animation,
    /// The board as it was painted, where moves have made it settle.
    unsettled: Option<Animation>,
    image_width: usize,
}

/// Plays as many of the moves as can be played.
pub fn play(position: &Position) -> Result<(Replay, Option<PlayError>)> {
    match position.play(Options::default()) {
        Err(error @ (PlayError::Unreachable { number, .. } | PlayError::Dead { number, .. })) => {
            Ok((with_move(position, number - 1, None)?.play(Options::default())?, Some(error)))
        }
        other => Ok((other?, None)),
    }
}

fn placements(replay: &Replay) -> impl Iterator<Item = &Turn> {
    replay.turns().iter().filter(|turn| matches!(turn.action(), Action::Place(..)))
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(constructor)]
    pub fn new(position: &str) -> Result<Viewer> {
        let position = parse(position)?;
        let (replay, obstacle) = play(&position)?;
        let settles = played(&position) > 0 && position.board().floating().is_some();
        let bare = settles.then(|| Position::from(position.board().clone()).play(Options::default())).transpose()?;
        let (animation, unsettled) = (Animation::new(&replay), bare.as_ref().map(Animation::new));
        Ok(Viewer { position, replay, obstacle, animation, unsettled, image_width: 0 })
    }

    pub fn summary(&self) -> Result<String> {
        let Viewer { position, replay, .. } = self;
        let size = position.board().size();
        let written: Value = serde_json::from_str(&notation::write(position, Format::Json)?.text)?;
        let goal = position
            .goal()
            .map(|goal| json!({ "parts": written["goal"], "text": goal.to_string(), "english": goal.describe() }));
        let stops: Vec<_> = self.animation.stops().iter().map(|stop| stop.as_millis() as u32).collect();
        // The first pair lands on the board as it stands, even if that would pop by itself.
        let pops_unasked = replay.turns().iter().any(|turn| turn.action() == Action::Start && !turn.chain().is_empty());
        let summary = json!({
            "columns": size.columns(),
            "rows": size.rows(),
            "visibleRows": size.visible_rows(),
            "floating": position.board().floating().is_some(),
            "chain": replay.longest_chain(),
            "score": replay.score(),
            "nuisance": replay.nuisance(),
            "allClear": replay.is_all_clear(),
            "steps": self.steps(),
            "readyStop": if pops_unasked { 0 } else { stops.len() - 1 },
            "stops": stops,
            "pairs": written["pairs"],
            "played": played(position),
            "dead": !pops_unasked && replay.end().is_dead(),
            "goal": goal,
            "goalMet": replay.turns().iter().any(Turn::meets_goal),
            "obstacle": self.obstacle.as_ref().map(PlayError::to_string),
        });
        Ok(summary.to_string())
    }

    /// The letters of the board after so many steps, top row first, with no line ends.
    pub fn cells(&self, steps: usize) -> String {
        self.boards().take(steps).last().unwrap_or(self.position.board()).rows().concat()
    }

    /// Where the next pair would land, or `null` if it cannot get there.
    pub fn landing(&self, placement: &str) -> Result<String> {
        let (index, placement): (_, Move) = (played(&self.position), placement.parse()?);
        let (replay, _) = play(&with_move(&self.position, index, Some(placement))?)?;
        let puyos = placements(&replay).nth(index).map(|turn| {
            let puyo = |&spot: &puyochain::Spot| {
                json!({ "column": spot.column, "row": spot.row, "letter": turn.chain().start()[spot].letter() })
            };
            turn.landed().iter().map(puyo).collect::<Vec<_>>()
        });
        Ok(json!(puyos).to_string())
    }

    /// The board as RGBA pixels, in rows of `imageWidth`.
    pub fn draw(&mut self, milliseconds: u32, cell_pixels: u32) -> Clamped<Vec<u8>> {
        let animation = self.unsettled.as_mut().filter(|_| milliseconds == 0).unwrap_or(&mut self.animation);
        let image = animation.draw(Duration::from_millis(milliseconds.into()), cell_pixels);
        self.image_width = image.width();
        Clamped(image.rgba().to_vec())
    }

    #[wasm_bindgen(getter, js_name = imageWidth)]
    pub fn image_width(&self) -> usize {
        self.image_width
    }
}

impl Viewer {
    /// The board after each step of the animation.
    fn boards(&self) -> impl Iterator<Item = &Board> {
        self.replay.turns().iter().flat_map(|turn| {
            let landed = (turn.action() != Action::Start).then(|| turn.chain().start());
            landed.into_iter().chain(turn.chain().rounds().iter().map(|round| round.after()))
        })
    }

    /// What happens in each step of the animation.
    fn steps(&self) -> Vec<Value> {
        let (mut steps, mut moves) = (Vec::new(), 0);
        for turn in self.replay.turns() {
            match turn.action() {
                Action::Place(pair, placement) => {
                    moves += 1;
                    let (pair, placement) = (pair.to_string(), placement.to_string());
                    steps.push(json!({ "kind": "move", "number": moves, "pair": pair, "move": placement }));
                }
                Action::Drop(_) => steps.push(json!({ "kind": "drop", "count": turn.landed().len() })),
                _ => {}
            }
            for (number, round) in (1..).zip(turn.chain().rounds()) {
                let groups = round.groups().iter().map(|group| json!([group.color().letter(), group.cells().len()]));
                let (groups, score, nuisance) = (groups.collect::<Vec<_>>(), round.score(), round.nuisance());
                steps.push(json!({ "kind": "round", "number": number, "groups": groups, "score": score, "nuisance": nuisance }));
            }
        }
        steps
    }
}
