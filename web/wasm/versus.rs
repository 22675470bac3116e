//! A match on the page: played frame by frame, or watched at any moment.

use puyochain::bot::{self, Duelist};
use puyochain::notation::decode;
use puyochain::render::picture::{self, Well};
use puyochain::versus::{FRAMES_A_SECOND, Falling, Key, Live, Match, Record, Seat, Sight, View};
use puyochain::{Board, Spot};
use serde_json::{Value, json};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::{Problem, Result};

/// The first whole millisecond of a frame.
fn milliseconds(frame: u32) -> u32 {
    (1000 * frame).div_ceil(FRAMES_A_SECOND)
}

fn frames(milliseconds: f64) -> f64 {
    milliseconds * f64::from(FRAMES_A_SECOND) / 1000.0
}

fn record_at(address: &str) -> Result<Record> {
    Ok(Record::find_in(address).ok_or(Problem::fault("this is no match"))??)
}

/// The settings of each of the bot's levels, from the first.
pub fn levels() -> Value {
    let levels = (1..).map_while(|level| Duelist::level(level).ok());
    let settings = |Duelist { speed, chain, aggression, .. }| json!({ "speed": speed, "chain": chain, "aggression": aggression });
    levels.map(settings).collect()
}

/// The address of a match that has not begun.
#[wasm_bindgen(js_name = dealMatch)]
pub fn deal_match(seed: u32) -> String {
    Record::new(Match::dealt(seed.into()), ["", ""]).address()
}

/// The address of the match in what was pasted, if that is meant as one.
#[wasm_bindgen(js_name = findMatch)]
pub fn find_match(input: &[u8]) -> Result<Option<String>> {
    Ok(Record::find_in(&decode(input)).transpose()?.map(|record| record.address()))
}

/// The move of the player of that name, and its hesitation.
#[wasm_bindgen(js_name = botMove)]
pub fn bot_move(name: &str, question: &str) -> Result<String> {
    let view: View = serde_json::from_str(question).map_err(Problem::fault)?;
    let mut player = bot::player(name)?;
    let placement = player.choose(&view).map_err(Problem::fault)?;
    Ok(json!({ "move": placement, "hesitation": player.hesitation() }).to_string())
}

/// The match as a `gif` or `json` file.
#[wasm_bindgen(js_name = matchFile)]
pub fn match_file(address: &str, kind: &str) -> Result<Vec<u8>> {
    let record = record_at(address)?;
    match kind {
        "gif" => Ok(picture::match_gif(&record)),
        "json" => Ok(format!("{}\n", json!(record)).into_bytes()),
        _ => Err(Problem::fault("no such kind of file")),
    }
}

#[wasm_bindgen]
pub struct Duel {
    record: Record,
    moments: Vec<View>,
    /// The match that is being played. It is on show in place of the record.
    live: Option<Live>,
    /// The frame on show, and the share of it that is over.
    now: f64,
    wells: [Well; 2],
    image_width: usize,
}

#[wasm_bindgen]
impl Duel {
    #[wasm_bindgen(constructor)]
    pub fn new(address: &str) -> Result<Duel> {
        let record = record_at(address)?;
        let (moments, wells) = (record.moments(), Seat::BOTH.map(Well::new));
        Ok(Duel { record, moments, live: None, now: 0.0, wells, image_width: 0 })
    }

    /// Catches the record up with the play, and describes it.
    pub fn save(&mut self) -> String {
        if let Some(live) = &self.live {
            self.record = live.saved().clone();
            self.moments = self.record.moments();
        }
        let is_stop = |view: &&View| {
            let is_busy = |Sight { events, .. }| events.ask || events.pop.is_some();
            is_busy(view.you) || is_busy(view.opponent) || view.frame == self.record.frame()
        };
        let stops = self.moments.iter().skip(1).filter(is_stop);
        let saved = json!({
            "address": self.record.address(),
            "names": Seat::BOTH.map(|seat| self.record.name(seat)),
            "isOver": self.record.is_over(),
            "winner": self.record.winner(),
            "steps": stops.map(|view| json!({ "end": milliseconds(view.frame) })).collect::<Value>(),
        });
        saved.to_string()
    }

    /// Stops any play, and shows a moment of the record.
    pub fn seek(&mut self, milliseconds: f64) {
        self.live = None;
        self.now = frames(milliseconds).min(self.record.frame().into());
    }

    /// Lets the person play on from the pair that is in hand at the moment on show.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&mut self, opponent: &str, is_timed: bool) {
        let record = self.record.taken_over(self.now as u32, ["You", opponent]);
        self.now = record.frame().into();
        self.live = Some(Live::new(record, is_timed));
    }

    /// Lets time pass in the play. Tells whether there is more to save.
    pub fn run(&mut self, milliseconds: f64) -> bool {
        let Some(live) = &mut self.live else { return false };
        let until = self.now + frames(milliseconds);
        (live.game().frame()..until as u32).for_each(|_| live.tick());
        let reached = live.game().frame();
        self.now = if reached < until as u32 { reached.into() } else { until };
        live.saved().frame() != self.record.frame()
    }

    /// `key` is a `Key` in JSON.
    pub fn press(&mut self, key: &str, is_down: bool) -> Result<()> {
        let key: Key = serde_json::from_str(key).map_err(Problem::fault)?;
        match &mut self.live {
            Some(live) if is_down => live.press(key),
            Some(live) => live.release(key),
            None => {}
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = releaseAll)]
    pub fn release_all(&mut self) {
        self.live.iter_mut().for_each(Live::release_all);
    }

    /// What the bot must answer, once.
    #[wasm_bindgen(js_name = takeQuestion)]
    pub fn take_question(&mut self) -> Option<String> {
        self.live.as_mut()?.take_question().map(|view| json!(view).to_string())
    }

    pub fn answer(&mut self, placement: &str, hesitation: u32) -> Result<()> {
        let live = self.live.as_mut().ok_or(Problem::fault("no match is being played"))?;
        Ok(live.answer(placement.parse()?, hesitation)?)
    }

    /// All but the boards' pictures, at the moment on show.
    pub fn screen(&self) -> Result<String> {
        let (view, falling) = match &self.live {
            Some(live) => {
                (live.game().view(Seat::First), Seat::BOTH.map(|seat| live.falling(seat)))
            }
            None => {
                let view = so_far(&self.moments, self.now).last();
                let view = view.ok_or(Problem::fault("the match has no start"))?;
                (*view, self.record.falling_at(self.now as u32))
            }
        };
        let screen = json!({
            "seconds": self.now as u32 / FRAMES_A_SECOND,
            "isWaiting": self.live.as_ref().is_some_and(Live::is_waiting),
            "sides": [describe(view.you, falling[0]), describe(view.opponent, falling[1])],
        });
        Ok(screen.to_string())
    }

    /// A board as RGBA pixels in rows of `imageWidth`. There are none if it looks as it last did.
    pub fn redraw(&mut self, side: usize, cell_pixels: u32) -> Clamped<Vec<u8>> {
        let moments = so_far(self.live.as_ref().map_or(&self.moments, Live::moments), self.now);
        let image = self.wells[side].redraw(moments, self.now as f32, cell_pixels);
        self.image_width = image.as_ref().map_or(0, |image| image.width());
        Clamped(image.map(|image| image.rgba().to_vec()).unwrap_or_default())
    }

    #[wasm_bindgen(getter, js_name = imageWidth)]
    pub fn image_width(&self) -> usize {
        self.image_width
    }
}

fn so_far(moments: &[View], now: f64) -> &[View] {
    &moments[..moments.partition_point(|view| f64::from(view.frame) <= now)]
}

fn describe(sight: Sight, falling: Option<Falling>) -> Value {
    let puyos = falling.iter().flat_map(Falling::puyos).map(
        |(color, column, row)| json!({ "letter": color.letter(), "column": column, "row": row }),
    );
    let landing = falling.iter().flat_map(Falling::landing).map(
        |(color, Spot { column, row })| json!({ "letter": color.letter(), "column": column, "row": row }),
    );
    let nuisance = sight.pending + sight.confirmed;
    let signs = picture::tray_signs(nuisance).map(|(cell, size)| json!([cell.letter(), size]));
    json!({
        "rows": Board::from(sight.board).rows(),
        "falling": puyos.collect::<Value>(),
        "landing": landing.collect::<Value>(),
        "next": sight.pairs().skip(falling.iter().count()).take(2).collect::<Vec<_>>(),
        "played": sight.played,
        "nuisance": nuisance,
        "isDue": sight.confirmed > 0,
        "signs": signs.collect::<Value>(),
        "score": sight.score,
        "chain": sight.chain,
        "allClear": sight.all_clear,
    })
}
