//! A played position: its figures, and its board at any moment.

use std::time::Duration;

use puyochain::notation::{self, Format};
use puyochain::render::picture::Animation;
use puyochain::{Board, Event, Goal, Move, Options, Position, Replay, Size, Step};
use serde_json::{Value, json};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::timeline::{Leg, Timeline};
use crate::{Problem, Result, parse, scored_by};

#[wasm_bindgen]
pub struct Viewer {
    position: Position,
    timeline: Timeline,
    /// The animation last drawn, with its leg's index. The starting board has none.
    drawn: Option<(Option<usize>, Animation)>,
    image_width: usize,
}

#[wasm_bindgen]
impl Viewer {
    /// A viewer that has yet to be shown a position.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Viewer {
        let timeline = Timeline::new(Position::default(), Options::default());
        Viewer { position: Position::default(), timeline, drawn: None, image_width: 0 }
    }

    /// Changes to another position. Returns the number of steps that stay as they were.
    pub fn show(&mut self, position: &str, scoring: &str) -> Result<usize> {
        let (position, options) = (parse(position)?, scored_by(scoring)?);
        let kept = self.timeline.follow(&position, options)?;
        (self.position, self.drawn) = (position, None);
        Ok(kept)
    }

    pub fn summary(&self) -> Result<String> {
        let Viewer { position, timeline, .. } = self;
        let (size, totals) = (position.board().size(), timeline.totals());
        let last = timeline.legs().last().ok_or(Problem::fault("nothing is on show"))?;
        // The first pair lands on the board as it stands, even if that would pop by itself.
        let pops_unasked = last.placement.is_none() && last.replay.longest_chain() > 0;
        let summary = json!({
            "size": size.to_string(),
            "columns": size.columns(),
            "rows": size.rows(),
            "visibleRows": size.visible_rows(),
            "floating": position.board().floating().is_some(),
            "allClear": last.replay.is_all_clear(),
            "readyStop": if pops_unasked { 0 } else { totals.steps },
            "pairs": position.pairs().map(|(pair, _)| pair).collect::<Vec<_>>(),
            "drops": position.drops().collect::<Vec<_>>(),
            "played": position.moves().count(),
            "dead": last.game.board().is_dead(),
            "goal": position.goal().map(describe_goal).transpose()?,
            "solvedStop": totals.solved_at,
            "obstacle": timeline.obstacle.clone().map(|error| Problem::from(error).0),
        });
        Ok(summary.to_string())
    }

    /// What happens in each step from `stop` on, where a leg begins.
    #[wasm_bindgen(js_name = stepsFrom)]
    pub fn steps_from(&self, stop: usize) -> String {
        let legs = self.timeline.legs();
        let mut described = Vec::new();
        for leg in &legs[legs.partition_point(|leg| leg.first_step < stop)..] {
            let earlier_moves = leg.game.played().saturating_sub(1);
            for (event, end) in steps(&leg.replay).zip(&leg.stops[1..]) {
                let mut step = describe(event);
                step["end"] = json!(end.as_millis() as u32);
                step["moves"] = json!(earlier_moves + event.move_number());
                described.push(step);
            }
        }
        Value::from(described).to_string()
    }

    /// The letters of the board after so many steps, top row first, with no line ends.
    pub fn cells(&self, stop: usize) -> String {
        self.board(stop).rows().concat()
    }

    /// The board after so many steps, as a position of its own.
    #[wasm_bindgen(js_name = boardAt)]
    pub fn board_at(&self, stop: usize) -> String {
        Position::from(self.board(stop).clone()).to_string()
    }

    /// The board after so many steps, with the goal and with all of the queue that is to come.
    #[wasm_bindgen(js_name = positionFrom)]
    pub fn position_from(&self, stop: usize) -> Result<String> {
        let over = self.timeline.legs().iter().flat_map(|leg| steps(&leg.replay)).take(stop);
        let fallen = over.filter(|event| event.round().is_none()).count();
        let to_come = self.position.steps()[fallen..].to_vec();
        Ok(Position::new(self.board(stop).clone(), to_come, self.position.goal())?.to_string())
    }

    /// Where the pair after so many moves would land, or `null` if it cannot get there.
    pub fn landing(&self, moves: usize, placement: &str) -> Result<String> {
        let placement: Move = placement.parse()?;
        let puyos = self.timeline.game(moves).clone().play(placement).ok().map(|replay| {
            let turn = &replay.turns()[0];
            let puyos = turn.landed().iter().map(|&spot| {
                let letter = turn.chain().start()[spot].letter();
                json!({ "column": spot.column, "row": spot.row, "letter": letter })
            });
            puyos.collect::<Vec<_>>()
        });
        Ok(json!(puyos).to_string())
    }

    /// The board as RGBA pixels, in rows of `imageWidth`.
    pub fn draw(&mut self, milliseconds: u32, cell_pixels: u32) -> Result<Clamped<Vec<u8>>> {
        let (time, legs) = (Duration::from_millis(milliseconds.into()), self.timeline.legs());
        // The start shows the board as it was painted, before moves make it settle.
        let index = legs.partition_point(|leg| leg.stops[0] < time).checked_sub(1);
        let mut animation = match (self.drawn.take(), index) {
            (Some((drawn, animation)), _) if drawn == index => animation,
            (_, Some(index)) => Animation::new(&legs[index].replay),
            (_, None) => {
                let start = Position::from(self.position.board().clone());
                Animation::new(&start.play(Options::default())?)
            }
        };
        let begun = index.map_or(time, |index| legs[index].stops[0]);
        let image = animation.draw(time - begun, cell_pixels);
        (self.drawn, self.image_width) = (Some((index, animation)), image.width());
        Ok(Clamped(image.rgba().to_vec()))
    }

    #[wasm_bindgen(getter, js_name = imageWidth)]
    pub fn image_width(&self) -> usize {
        self.image_width
    }
}

impl Viewer {
    fn board(&self, stop: usize) -> &Board {
        let legs = self.timeline.legs();
        let begun = &legs[..legs.partition_point(|leg| leg.first_step < stop)];
        let event = begun
            .last()
            .and_then(|Leg { replay, first_step, .. }| steps(replay).nth(stop - 1 - first_step));
        event.map_or(self.position.board(), |event| event.board())
    }
}

/// The events that an animation has a step for.
fn steps(replay: &Replay) -> impl Iterator<Item = Event<'_>> {
    replay.events().filter(|event| !event.is_idle())
}

fn describe_goal(goal: Goal) -> Result<Value> {
    let bare = Position::new(Board::new(Size::STANDARD), Vec::new(), Some(goal))?;
    let written = notation::write(&bare, Format::Json)?.text;
    let parts = &written.parse::<Value>().map_err(Problem::fault)?["goal"];
    Ok(json!({ "parts": parts, "text": goal.to_string(), "english": goal.describe() }))
}

fn describe(event: Event) -> Value {
    match (event.round(), event.turn().step()) {
        (Some(round), _) => {
            let groups = round.groups().iter();
            let groups = groups.map(|group| (group.color().letter(), group.cells().len()));
            json!({
                "kind": "round",
                "number": event.round_number(),
                "of": event.turn().chain().len(),
                "groups": groups.collect::<Vec<_>>(),
                "score": round.score(),
                "nuisance": round.nuisance(),
            })
        }
        (None, Some(Step::Pair(pair, Some(placement)))) => {
            json!({ "kind": "move", "pair": pair, "move": placement })
        }
        (None, _) => json!({ "kind": "drop", "count": event.turn().landed().len() }),
    }
}
