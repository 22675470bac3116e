//! The `Match` class.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use numpy::PyArray3;
use puyochain::Pair;
use puyochain::render::picture::{self, Poster};
use puyochain::render::terminal;
use puyochain::versus::{self, Record, Seat};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::players::Entrant;
use super::view::View;
use crate::arguments::{Number, one_move, pair_list, within};
use crate::arrays::frame_array;
use crate::errors::{move_error, value_error};
use crate::objects::{Object, Reduced, reduced, texts};
use crate::queue::Queue;
use crate::waiting::{BETWEEN_LOOKS, in_background};
use crate::writing::{TEXT_WIDTH, uncolored};

/// Where a match came from. That decides where nuisance will fall, which a record does not hold.
#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    Dealt { seed: u64 },
    Pairs { pairs: Vec<Pair>, seed: u64 },
    Saved { json: String, seed: Option<u64> },
}

impl Origin {
    pub fn begin(&self, names: [&str; 2]) -> PyResult<Record> {
        let game = match self {
            Origin::Dealt { seed } => versus::Match::dealt(*seed),
            Origin::Pairs { pairs, seed } => {
                versus::Match::new(pairs, *seed).ok_or(value_error("a match needs a pair"))?
            }
            Origin::Saved { json, .. } => return json.parse().map_err(value_error),
        };
        Ok(Record::new(game, names))
    }

    /// The match after the moves of `played`, without its forfeit.
    fn follow(&self, played: &Record) -> PyResult<Record> {
        let mut record = self.begin(Seat::BOTH.map(|seat| played.name(seat)))?;
        while let Some(seat) = record.asked()
            && let Some(&placement) = played.moves_of(seat).get(record.moves_of(seat).len())
        {
            record.play(placement).map_err(move_error)?;
        }
        Ok(record)
    }
}

/// A match for two players, from empty boards, which waits for one move at a time.
///
/// The seed shuffles the queue, unless `pairs` are given, and decides where nuisance falls.
#[pyclass(module = "puyochain.versus")]
#[derive(Clone)]
pub struct Match {
    pub origin: Origin,
    pub record: Record,
}

impl Match {
    fn screen(&self) -> Poster {
        Poster::of_view(&self.record.view(Seat::First), self.names().into())
    }

    fn poster(&self) -> Poster {
        if self.is_over() { Poster::of_match(&self.record) } else { self.screen() }
    }
}

fn seat_of(player: Number) -> PyResult<Seat> {
    Ok(Seat::BOTH[within("player", player, 1..=2)? - 1])
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (seed=0, *, pairs=None, names=None))]
    fn new(seed: Number, pairs: Option<&Object>, names: Option<[String; 2]>) -> PyResult<Match> {
        let seed = within("seed", seed, 0..=u64::MAX)?;
        let origin = match pairs.map(|pairs| (pairs, pairs.cast::<Queue>())) {
            None => Origin::Dealt { seed },
            Some((_, Ok(queue))) => Origin::Pairs { pairs: queue.get().0.pairs().to_vec(), seed },
            Some((pairs, _)) => Origin::Pairs { pairs: pair_list(pairs)?, seed },
        };
        let [first, second] = names.unwrap_or_default();
        Ok(Match { record: origin.begin([&first, &second])?, origin })
    }

    /// The match of a line that `json()` or `puyo match --json` wrote. It is played again.
    #[staticmethod]
    fn from_json(line: &str) -> PyResult<Match> {
        let json = line.trim_start_matches('\u{feff}');
        let record = json.parse().map_err(value_error)?;
        let keys: serde_json::Value = serde_json::from_str(json).map_err(value_error)?;
        Ok(Match {
            origin: Origin::Saved { json: json.into(), seed: keys["seed"].as_u64() },
            record,
        })
    }

    /// Plays the move of the player who is asked, and runs the clock to the next ask or the end.
    ///
    /// After a `MoveError` the match is as it was.
    fn play(&mut self, r#move: &Object) -> PyResult<()> {
        self.record.play(one_move(r#move)?).map_err(move_error)
    }

    /// Lets two players play to the end. Each is a name, or a callable from a `View` to a move.
    ///
    /// If a callable raises, so does this, and the match stands at the ask that it failed.
    /// `stop` is called now and then, and leaves the match where it stands by returning true.
    #[pyo3(signature = (first, second, *, stop=None))]
    fn play_out(
        &mut self,
        first: &Object,
        second: &Object,
        stop: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (py, first, second) = (first.py(), Entrant::of(first)?, Entrant::of(second)?);
        let (mut first, mut second) = (first.sit()?, second.sit()?);
        let is_stopped = |py: Python| {
            py.check_signals()?;
            stop.as_ref().map_or(Ok(false), |stop| stop.call0(py)?.is_truthy(py))
        };
        let (mut last_look, mut stopped) = (Instant::now(), Ok(false));
        let go_on = || {
            if last_look.elapsed() > BETWEEN_LOOKS {
                (stopped, last_look) = (Python::attach(is_stopped), Instant::now());
            }
            if matches!(stopped, Ok(false)) { Continue(()) } else { Break(()) }
        };
        py.detach(|| self.record.play_out([&mut first, &mut second], go_on));
        let ended = first.leave().and(second.leave()).and(stopped);
        if !matches!(ended, Ok(false)) {
            self.record = self.origin.follow(&self.record)?;
        }
        ended.map(drop)
    }

    /// The player who is asked gives up.
    #[pyo3(signature = (reason="resigned"))]
    fn forfeit(&mut self, reason: &str) -> PyResult<()> {
        self.record.asked().ok_or(move_error("the match is over"))?;
        self.record.forfeit(reason.to_owned());
        Ok(())
    }

    /// What a player sees: by default the one who is asked, or after the end player 1.
    #[pyo3(signature = (player=None))]
    fn view(&self, player: Option<Number>) -> PyResult<View> {
        let seat = player.map(seat_of).transpose()?.or(self.record.asked());
        Ok(View(self.record.view(seat.unwrap_or(Seat::First))))
    }

    /// The player whose move the match waits for: 1 or 2, or `None` after the end.
    #[getter]
    fn asked(&self) -> Option<u8> {
        self.record.asked().map(u8::from)
    }

    /// The moves that the player who is asked can reach.
    #[getter]
    fn moves(&self) -> Vec<String> {
        texts(self.record.moves())
    }

    /// The moves that a player has made.
    fn moves_of(&self, player: Number) -> PyResult<Vec<String>> {
        Ok(texts(self.record.moves_of(seat_of(player)?)))
    }

    /// The clock, which counts 60 frames a second and stands still while a player thinks.
    #[getter]
    fn frame(&self) -> u32 {
        self.record.frame()
    }

    /// Whether a player has lost, or time has run out.
    #[getter]
    fn is_over(&self) -> bool {
        self.record.is_over()
    }

    /// 1 or 2. There is no winner in a draw, or before the end.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.record.winner().map(u8::from)
    }

    /// Why the loser gave up, if the match ended so.
    #[getter]
    fn forfeited(&self) -> Option<&str> {
        self.record.forfeited().map(|(_, reason)| reason)
    }

    /// The names of players 1 and 2, which may be empty.
    #[getter]
    fn names(&self) -> (&str, &str) {
        Seat::BOTH.map(|seat| self.record.name(seat)).into()
    }

    /// Its seed, unless it was read from a line that has none.
    #[getter]
    fn seed(&self) -> Option<u64> {
        match self.origin {
            Origin::Dealt { seed } | Origin::Pairs { seed, .. } => Some(seed),
            Origin::Saved { seed, .. } => seed,
        }
    }

    /// The line that `puyo match --json` prints, and that `puyo show` plays.
    fn json(&self) -> PyResult<String> {
        let mut line = serde_json::to_value(&self.record).map_err(value_error)?;
        if let Some(seed) = self.seed() {
            line["seed"] = seed.into();
        }
        Ok(line.to_string())
    }

    /// A picture, as an SVG document: the screen as it stands, or after the end each attack.
    fn svg(&self) -> String {
        self.poster().svg()
    }

    /// The same picture as a PNG file.
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        let poster = self.poster();
        in_background(py, move || poster.png())
    }

    /// An animation of all that has been played, as a GIF file.
    fn gif(&self, py: Python) -> PyResult<Vec<u8>> {
        let record = self.record.clone();
        in_background(py, move || picture::match_gif(&record))
    }

    /// The sheet of a long match would be too large for a notebook.
    fn _repr_png_(&self) -> Vec<u8> {
        self.screen().png()
    }

    /// The screen, as an environment renders it.
    fn _pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        frame_array(py, &self.screen().image())
    }

    fn _ansi(&self) -> String {
        terminal::view(&self.record.view(Seat::First), self.names().into())
    }

    /// A match that goes on by itself.
    fn copy(&self) -> Match {
        self.clone()
    }

    fn __copy__(&self) -> Match {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Object) -> Match {
        self.clone()
    }

    fn __eq__(&self, other: &Match) -> PyResult<bool> {
        Ok(self.json()? == other.json()?)
    }

    fn __str__(&self) -> String {
        uncolored(&if self.is_over() {
            terminal::record(&self.record, TEXT_WIDTH)
        } else {
            self._ansi()
        })
    }

    fn __repr__(&self) -> String {
        let state = match (self.record.asked(), self.record.winner()) {
            (Some(seat), _) => format!("{seat} is asked"),
            (_, Some(seat)) => format!("{seat} won"),
            _ => "drawn".to_owned(),
        };
        format!("<Match: {state} at frame {}>", self.frame())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let origin = (!self.is_over()).then_some(&self.origin);
        reduced::<Match>(py, serde_json::to_string(&(origin, self.json()?)).map_err(value_error)?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Match> {
        let (origin, json): (Option<Origin>, String) =
            serde_json::from_str(saved).map_err(value_error)?;
        let played = Match::from_json(&json)?;
        match origin {
            Some(origin) => Ok(Match { record: origin.follow(&played.record)?, origin }),
            None => Ok(played),
        }
    }
}
