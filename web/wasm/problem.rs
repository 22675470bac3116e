//! Errors and warnings, each with a code by which the page can say it in another language.

use puyochain::bot::BotError;
use puyochain::notation::{Note, ReadError, WriteError};
use puyochain::search::compose::ComposeError;
use puyochain::search::extend::ExtendError;
use puyochain::search::generate::GenerateError;
use puyochain::search::solve::SolveError;
use puyochain::versus::RecordError;
use puyochain::{GameError, MoveError, OpeningError, PlayError, PositionError, SizeError};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Problem>;

/// The `Problem` of `src/engine.ts`.
pub struct Problem(pub Value);

impl Problem {
    pub fn new(code: &str, message: impl ToString) -> Problem {
        Problem(json!({ "code": code, "message": message.to_string() }))
    }

    /// What only a mistake in the page can cause.
    pub fn fault(message: impl ToString) -> Problem {
        Problem::new("fault", message)
    }

    /// The same, with the words or numbers that a translation may quote.
    pub fn quoting(mut self, values: &[impl ToString]) -> Problem {
        self.0["values"] = values.iter().map(ToString::to_string).collect();
        self
    }

    /// The error without its place, for text that the user never saw as lines.
    pub fn unplaced(error: &ReadError) -> Problem {
        Problem::new(error.code(), error.message()).quoting(error.values())
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> JsValue {
        problem.0.to_string().into()
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Problem {
        let mut problem = Problem::new(error.code(), &error).quoting(error.values());
        if let Some(at) = error.location() {
            problem.0["location"] =
                json!({ "line": at.line, "column": at.column, "text": at.text });
        }
        problem
    }
}

impl From<&Note> for Problem {
    fn from(note: &Note) -> Problem {
        let mut problem = Problem::new(note.code(), note).quoting(note.values());
        problem.0["location"] = json!({ "line": note.line });
        problem
    }
}

impl From<PlayError> for Problem {
    fn from(error: PlayError) -> Problem {
        match error {
            PlayError::Unreachable { number, .. } => {
                Problem::new("move_blocked", error).quoting(&[number])
            }
            PlayError::Dead { number, .. } => {
                Problem::new("move_too_late", error).quoting(&[number])
            }
            _ => Problem::fault(error),
        }
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Problem {
        match error {
            GameError::Play(error) => error.into(),
            _ => Problem::new("bot_board", error),
        }
    }
}

/// Gives each pattern of an error its code.
macro_rules! codes {
    ($($error:ty { $($pattern:pat => $code:literal,)* })*) => {$(
        impl From<$error> for Problem {
            fn from(error: $error) -> Problem {
                let code = match error { $($pattern => $code,)* };
                Problem::new(code, error)
            }
        }
    )*};
}

codes! {
    MoveError { _ => "fault", }
    RecordError { _ => "bad_match", }
    SizeError { _ => "bad_size", }
    GenerateError { _ => "gave_up", }
    OpeningError {
        OpeningError::FourColorsAtOnce => "opening_four_colors",
        OpeningError::FiveColors => "opening_five_colors",
        _ => "bad_opening",
    }
    BotError {
        BotError::Dead => "dead",
        BotError::NoPair => "no_pairs",
        _ => "fault",
    }
    PositionError {
        PositionError::NotStandard(_) => "not_standard",
        _ => "queue_too_long",
    }
    WriteError {
        WriteError::Size(..) => "site_size",
        _ => "site_cell",
    }
    SolveError {
        SolveError::NoGoal => "no_goal",
        SolveError::NoPairs => "no_pairs",
        _ => "impossible_goal",
    }
    ExtendError {
        ExtendError::Dead => "dead",
        _ => "not_standard",
    }
    ComposeError {
        ComposeError::AlreadyPops => "already_pops",
        ComposeError::Dead => "dead",
        ComposeError::TooFewPuyos => "too_few_puyos",
        ComposeError::Position(_) => "not_standard",
        _ => "impossible_goal",
    }
}
