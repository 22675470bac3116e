//! Two players: what `puyochain.versus` calls.

pub mod arena;
mod episode;
pub mod games;
pub mod observation;
mod players;
pub mod record;
pub mod view;
