//! `puyochain._native`: the library as Python calls it. It converts values and holds no rule.

mod arguments;
mod arrays;
mod board;
mod bot;
mod classes;
mod errors;
mod game;
mod objects;
mod played;
mod position;
mod queue;
mod reading;
mod replay;
mod search;
mod solo;
mod threads;
mod versus;
mod waiting;
mod writing;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        arrays::{action_masks_into, batch_seconds, chain_lens_into, fire_into},
        arrays::{evaluate_into, move_index, settle_into, step_into},
        bot::{bot_fit, bot_grade, bot_hint, bot_hints, bot_play, bot_review},
        classes::{Board, Position, Replay},
        game::Game,
        queue::{Queue, find_queues},
        reading::{pair_array, read, read_boards},
        search::{compose, extend, generate, solve},
        solo::SoloGames,
        threads::thread_count,
        versus::arena::{elo, name_of_player, seatings, sprt},
        versus::{games::VersusGames, record::Match, view::View},
    };

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let scorings: Vec<_> = puyochain::Scoring::presets().map(|(name, _)| name).collect();
        let moves = crate::objects::texts(puyochain::Move::ALL);
        module.add("MOVES", PyTuple::new(module.py(), moves)?)?;
        module.add("SCORINGS", PyTuple::new(module.py(), scorings)?)?;
        module.add("STATUS", PyTuple::new(module.py(), crate::versus::observation::STATUS)?)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
