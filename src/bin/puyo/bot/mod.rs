//! `puyo hint` and `puyo play`, and what they share.

mod figures;
pub mod hint;
pub mod play;
mod review;

use anyhow::{anyhow, ensure};
use puyochain::bot::{Bot, Duelist};
use puyochain::{Game, GameError, Options, Position};

use crate::threads::Threads;

#[derive(clap::Args)]
struct BotArgs {
    /// The pairs that the bot sees, with the one in hand [default: 3]
    #[arg(long, value_name = "N")]
    visible: Option<usize>,

    /// The points to score with one chain [default: 100000]
    #[arg(long, value_name = "POINTS")]
    target: Option<u32>,

    /// The work for a move, from 1 to 10000; the same effort gives the same moves on any machine
    /// [default: 10]
    #[arg(long, value_name = "N")]
    effort: Option<u32>,

    #[command(flatten)]
    threads: Threads,
}

impl BotArgs {
    fn bot(&self) -> Bot {
        let mut bot = Bot::default();
        bot.visible = self.visible.unwrap_or(bot.visible);
        bot.target = self.target.unwrap_or(bot.target);
        bot.effort = self.effort.unwrap_or(bot.effort);
        bot
    }

    fn duelist(&self) -> anyhow::Result<Duelist> {
        let is_solo = self.visible.is_some() || self.target.is_some();
        ensure!(!is_solo, "in a match the bot plays to win: leave out --visible and --target");
        let mut bot = Duelist::default();
        bot.effort = self.effort.unwrap_or(bot.effort);
        Ok(bot)
    }
}

/// The game as it stands after the position's moves.
fn game(position: &Position) -> anyhow::Result<Game> {
    position.fast_game(Options::default()).map_err(|error| match error {
        GameError::Bitboard(error) => anyhow!("the bot cannot play on this board: {error}"),
        _ => error.into(),
    })
}
