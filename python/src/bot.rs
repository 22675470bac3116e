//! What `puyochain.Bot` calls.

use puyochain::Options;
use puyochain::bot::{Bot, BotError, Hint};
use pyo3::prelude::*;

use crate::arguments::{Number, one_move};
use crate::errors::{move_error, value_error};
use crate::game::Game;
use crate::objects::{Object, record};
use crate::reading::position_of;
use crate::waiting::interruptible;

/// The fields of a `puyochain.Bot`.
#[derive(FromPyObject)]
pub struct Settings {
    visible: Number,
    target: Number,
    effort: Number,
    moves: Number,
    threads: Option<Number>,
}

impl Settings {
    fn bot(&self) -> Bot {
        // The bot names its own ranges, which are narrower.
        let clamped = |number: Number| number.clamp(0, u32::MAX.into()) as u32;
        let mut bot = Bot::default();
        (bot.visible, bot.moves) = (clamped(self.visible) as usize, clamped(self.moves) as usize);
        (bot.target, bot.effort) = (clamped(self.target), clamped(self.effort));
        bot
    }
}

/// A copy of a `Game`, or the game of any other position.
fn game_of(source: &Object) -> PyResult<Game> {
    match source.cast::<Game>() {
        Ok(game) => Ok(game.try_borrow()?.clone()),
        Err(_) => Game::of(&position_of(source)?, Options::default()),
    }
}

fn bot_error(error: BotError) -> PyErr {
    match error {
        BotError::Move(error) => move_error(error),
        _ => value_error(error),
    }
}

fn hint_record(py: Python<'_>, hint: Hint) -> PyResult<Object<'_>> {
    record!(py, Hint(hint.placement.to_string(), hint.value, hint.chain, hint.is_fatal))
}

#[pyfunction]
pub fn bot_hint<'py>(settings: Settings, game: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    let (py, bot, game) = (game.py(), settings.bot(), game_of(game)?.fast()?);
    let hints =
        interruptible(py, settings.threads, None, |stop| bot.hint(&game, |_| stop.check()))?;
    hints.map_err(bot_error)?.into_iter().map(|hint| hint_record(py, hint)).collect()
}

#[pyfunction]
pub fn bot_grade<'py>(
    settings: Settings,
    game: &Object<'py>,
    r#move: &Object,
) -> PyResult<Object<'py>> {
    let (py, bot, game) = (game.py(), settings.bot(), game_of(game)?.fast()?);
    let placement = one_move(r#move)?;
    let grade = interruptible(py, settings.threads, None, |stop| {
        bot.grade(&game, placement, |_| stop.check())
    })?;
    let grade = grade.map_err(bot_error)?;
    record!(py, Grade(hint_record(py, grade.played)?, hint_record(py, grade.best)?, grade.cost()))
}

#[pyfunction]
pub fn bot_play<'py>(settings: Settings, game: &Object<'py>) -> PyResult<Object<'py>> {
    let (py, bot, mut game) = (game.py(), settings.bot(), game_of(game)?);
    let start = game.fast()?;
    let played =
        interruptible(py, settings.threads, None, |stop| bot.play(&start, |_| stop.check()))?;
    let played = played.map_err(bot_error)?;
    for &(placement, _) in &played.turns {
        game.place(placement).map_err(move_error)?;
    }
    let best = played.best();
    record!(py, Played(game, best.chain, best.score, played.is_dead))
}
