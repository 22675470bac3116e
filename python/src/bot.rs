//! What `puyochain.Bot` calls.

use puyochain::bot::BotError;
use puyochain::coach::{Coach, Forms, Graded, Plan, Tip};
use puyochain::{CellSet, Move, Options, notation};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyTuple;

use crate::arguments::{Number, one_move};
use crate::classes::Board;
use crate::errors::{move_error, value_error};
use crate::game::Game;
use crate::objects::{Object, place, record};
use crate::reading::position_of;
use crate::waiting::interruptible;

/// The fields of a `puyochain.Bot`.
#[derive(FromPyObject)]
pub struct Settings {
    visible: Number,
    target: Option<Number>,
    effort: Number,
    moves: Number,
    threads: Option<Number>,
    form: Option<String>,
    #[pyo3(attribute("_forms_file"))]
    forms: Option<PyBackedBytes>,
}

impl Settings {
    fn coach(&self) -> PyResult<Coach> {
        // The bot names its own ranges, which are narrower.
        let clamped = |number: Number| number.clamp(0, u32::MAX.into()) as u32;
        let mut coach = Coach::default();
        (coach.visible, coach.moves) = (clamped(self.visible) as _, clamped(self.moves) as _);
        (coach.target, coach.effort) = (self.target.map(clamped), clamped(self.effort));
        coach.form = self.form.clone();
        if let Some(file) = &self.forms {
            coach.forms = Forms::default().with(&notation::decode(file)).map_err(value_error)?;
        }
        Ok(coach)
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

fn plan_record<'py>(py: Python<'py>, plan: &Plan) -> PyResult<Object<'py>> {
    let places = |cells: &CellSet| PyTuple::new(py, cells.map(place));
    let rounds = plan.rounds.iter().map(places).collect::<PyResult<Vec<_>>>()?;
    let (board, rounds) = (Board(plan.board.into()), PyTuple::new(py, rounds)?);
    record!(py, Plan(board, places(&plan.wanted)?, places(&plan.trigger)?, rounds))
}

fn hint_record<'py>(py: Python<'py>, tip: &Tip) -> PyResult<Object<'py>> {
    let hint = record!(py, Hint(tip.placement.to_string(), tip.value, tip.chain, tip.is_fatal))?;
    hint.setattr("fires", tip.fires)?;
    hint.setattr("reason", tip.reason.to_string())?;
    hint.setattr("plan", tip.plan.as_ref().map(|plan| plan_record(py, plan)).transpose()?)?;
    Ok(hint)
}

fn grade_record<'py>(py: Python<'py>, graded: &Graded) -> PyResult<Object<'py>> {
    let (played, best) = (hint_record(py, &graded.played)?, hint_record(py, &graded.best)?);
    let grade = record!(py, Grade(played, best, graded.cost()))?;
    grade.setattr("grade", graded.grade.name())?;
    Ok(grade)
}

#[pyfunction]
pub fn bot_hint<'py>(settings: Settings, game: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    let (py, coach, game) = (game.py(), settings.coach()?, game_of(game)?.fast()?);
    let tips =
        interruptible(py, settings.threads, None, |stop| coach.hint(&game, |_| stop.check()))?;
    tips.map_err(bot_error)?.iter().map(|tip| hint_record(py, tip)).collect()
}

#[pyfunction]
pub fn bot_hints<'py>(
    py: Python<'py>,
    settings: Settings,
    games: Vec<Object<'py>>,
) -> PyResult<Vec<Vec<Object<'py>>>> {
    let coach = settings.coach()?;
    let games = games.iter().map(|game| game_of(game)?.fast()).collect::<PyResult<Vec<_>>>()?;
    let all =
        interruptible(py, settings.threads, None, |stop| coach.hint_all(&games, |_| stop.check()))?;
    let records = |tips: Result<Vec<Tip>, BotError>| match tips {
        Err(BotError::Dead | BotError::NoPair) => Ok(Vec::new()),
        tips => tips.map_err(bot_error)?.iter().map(|tip| hint_record(py, tip)).collect(),
    };
    all.into_iter().map(records).collect()
}

#[pyfunction]
pub fn bot_fit<'py>(settings: Settings, game: &Object<'py>) -> PyResult<Option<Object<'py>>> {
    let (py, game) = (game.py(), game_of(game)?.fast()?);
    let Some(fit) = settings.coach()?.fit(&game).map_err(bot_error)? else { return Ok(None) };
    let lacks = fit.lacks.iter().map(|&(spot, color)| (color.letter(), place(spot)));
    record!(py, Fit(fit.form.id(), PyTuple::new(py, lacks)?)).map(Some)
}

#[pyfunction]
pub fn bot_grade<'py>(
    settings: Settings,
    game: &Object<'py>,
    r#move: &Object,
) -> PyResult<Object<'py>> {
    let (py, coach, game) = (game.py(), settings.coach()?, game_of(game)?.fast()?);
    let placement = one_move(r#move)?;
    let graded = interruptible(py, settings.threads, None, |stop| {
        coach.grade(&game, placement, |_| stop.check())
    })?;
    grade_record(py, &graded.map_err(bot_error)?)
}

#[pyfunction]
pub fn bot_review<'py>(settings: Settings, played: &Object<'py>) -> PyResult<Object<'py>> {
    let (py, coach, position) = (played.py(), settings.coach()?, position_of(played)?);
    let moves: Vec<Move> = position.moves().collect();
    if moves.is_empty() {
        return Err(value_error("there are no moves to review"));
    }
    let start = Game::of(&position.with_moves(&[]), Options::default())?.fast()?;
    let graded = interruptible(py, settings.threads, None, |stop| {
        coach.review(&start, &moves, |_| stop.check())
    })?;
    let graded = graded.map_err(bot_error)?;
    let grades = graded.iter().map(|one| grade_record(py, one)).collect::<PyResult<Vec<_>>>()?;
    record!(py, Review(grades, Graded::accuracy(&graded)))
}

#[pyfunction]
pub fn bot_play<'py>(settings: Settings, game: &Object<'py>) -> PyResult<Object<'py>> {
    let (py, coach, mut game) = (game.py(), settings.coach()?.or_the_bot(), game_of(game)?);
    let start = game.fast()?;
    let played =
        interruptible(py, settings.threads, None, |stop| coach.play(&start, |_| stop.check()))?;
    let played = played.map_err(bot_error)?;
    for &(placement, _) in &played.turns {
        game.place(placement).map_err(move_error)?;
    }
    let best = played.best();
    record!(py, Played(game, best.chain, best.score, played.is_dead))
}
