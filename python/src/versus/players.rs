//! Who plays: one of the library's players, or a Python callable.

use puyochain::versus::{self, Player, Seat};
use puyochain::{Move, bot};
use pyo3::prelude::*;

use super::view::View;
use crate::arguments::one_move;
use crate::errors::{move_error, type_error, value_error};
use crate::objects::Object;

/// A player as the user gave it.
pub enum Entrant {
    Named(String),
    Callable(Py<PyAny>),
}

impl Entrant {
    pub fn of(player: &Object) -> PyResult<Entrant> {
        if let Ok(name) = player.extract::<String>() {
            bot::player(&name).map_err(value_error)?;
            Ok(Entrant::Named(name))
        } else if player.is_callable() {
            Ok(Entrant::Callable(player.clone().unbind()))
        } else {
            Err(type_error("a player is a name such as 'solo' or a callable", player))
        }
    }

    pub fn sit(&self) -> PyResult<Seated<'_>> {
        match self {
            Entrant::Named(name) => bot::player(name).map(Seated::Ours).map_err(value_error),
            Entrant::Callable(callable) => Ok(Seated::Callable(callable, None)),
        }
    }
}

/// A player in one match.
pub enum Seated<'a> {
    Ours(Box<dyn Player + Send>),
    /// With what it has raised, which [`Player`] can pass on only as text.
    Callable(&'a Py<PyAny>, Option<PyErr>),
}

impl Seated<'_> {
    /// A reachable move.
    pub fn ask(&mut self, view: &versus::View) -> PyResult<Move> {
        match self {
            Seated::Ours(player) => player.choose(view).map_err(move_error),
            Seated::Callable(callable, _) => Python::attach(|py| {
                let placement = one_move(&callable.bind(py).call1((View(*view),))?)?;
                match view.you.moves.contains(placement) {
                    true => Ok(placement),
                    false => Err(move_error(format!("{placement} is unreachable"))),
                }
            }),
        }
    }

    pub fn leave(self) -> PyResult<()> {
        match self {
            Seated::Callable(_, Some(error)) => Err(error),
            _ => Ok(()),
        }
    }
}

impl Player for Seated<'_> {
    fn choose(&mut self, view: &versus::View) -> Result<Move, String> {
        self.ask(view).map_err(|error| {
            let reason = error.to_string();
            if let Seated::Callable(_, raised) = self {
                *raised = Some(error);
            }
            reason
        })
    }

    fn watches(&self) -> bool {
        matches!(self, Seated::Ours(player) if player.watches())
    }

    fn watch(&mut self, view: &versus::View) {
        if let Seated::Ours(player) = self {
            player.watch(view);
        }
    }

    fn finish(&mut self, view: &versus::View, winner: Option<Seat>) {
        if let Seated::Ours(player) = self {
            player.finish(view, winner);
        }
    }
}
