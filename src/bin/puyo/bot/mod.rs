//! `puyo hint` and `puyo play`, and what they share.

mod figures;
pub mod hint;
pub mod play;
mod review;

use anyhow::anyhow;
use puyochain::bot::Bot;
use puyochain::{Game, GameError, Options, Position};

use crate::threads::Threads;

#[derive(clap::Args)]
struct BotArgs {
    /// The pairs that the bot sees, with the one in hand
    #[arg(long, value_name = "N", default_value_t = Bot::default().visible)]
    visible: usize,

    /// The points to score with one chain
    #[arg(long, value_name = "POINTS", default_value_t = Bot::default().target)]
    target: u32,

    /// The work for a move, from 1 to 10000; the same effort gives the same moves on any machine
    #[arg(long, value_name = "N", default_value_t = Bot::default().effort)]
    effort: u32,

    #[command(flatten)]
    threads: Threads,
}

impl BotArgs {
    fn bot(&self) -> Bot {
        let mut bot = Bot::default();
        (bot.visible, bot.target, bot.effort) = (self.visible, self.target, self.effort);
        bot
    }
}

/// The game as it stands after the position's moves.
fn game(position: &Position) -> anyhow::Result<Game> {
    position.fast_game(Options::default()).map_err(|error| match error {
        GameError::Bitboard(error) => anyhow!("the bot cannot play on this board: {error}"),
        _ => error.into(),
    })
}
