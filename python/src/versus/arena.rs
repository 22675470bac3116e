//! The arena's players, schedule and ratings.

use puyochain::versus::{Fixture, Tally};
use pyo3::prelude::*;

use super::players::Entrant;
use crate::objects::Object;

/// What a player is called. It fails for anything that cannot play.
#[pyfunction]
pub fn name_of_player(player: &Object) -> PyResult<String> {
    match Entrant::of(player)? {
        Entrant::Named(name) => Ok(name),
        Entrant::Callable(_) => match player.getattr_opt("__name__")? {
            Some(name) => Ok(name.to_string()),
            None => Ok(player.get_type().name()?.to_string()),
        },
    }
}

/// The games of a round robin that are played on one seed: who sits first and second in each.
#[pyfunction]
pub fn seatings(players: usize, seed: u64) -> Vec<[usize; 2]> {
    Fixture::all(players, 1, seed).map(|fixture| fixture.players).collect()
}

/// The Elo difference and its 95% interval.
#[pyfunction]
pub fn elo(wins: u32, losses: u32, draws: u32) -> (f64, (f64, f64)) {
    let tally = Tally { wins, losses, draws };
    (tally.elo(), tally.elo_interval())
}

/// 1 for stronger, -1 for weaker, 0 for within `elo`, and `None` while that is not settled.
#[pyfunction]
pub fn sprt(wins: u32, losses: u32, draws: u32, elo: f64) -> Option<i8> {
    Tally { wins, losses, draws }.sprt(elo).map(|order| order as i8)
}
