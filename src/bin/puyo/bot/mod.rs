//! `puyo hint` and `puyo play`, and what they share.

mod figures;
pub mod hint;
pub mod play;
mod review;
mod tips;

use anyhow::{anyhow, ensure};
use puyochain::bot::Duelist;
use puyochain::coach::Coach;
use puyochain::{Game, GameError, Options, Position};

use crate::forms::FormsArg;
use crate::threads::Threads;

#[derive(clap::Args)]
struct BotArgs {
    /// The pairs that the bot sees, with the one in hand [default: 3]
    #[arg(long, value_name = "N")]
    visible: Option<usize>,

    /// Build this form first, such as gtr, and then a chain on it
    #[arg(long, value_name = "ID")]
    form: Option<String>,

    #[command(flatten)]
    forms: FormsArg,

    /// The points to score with one chain [default: 100000 for play; a chain of about ten rounds
    /// for hint and with --form]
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
    fn coach(&self) -> Coach {
        let mut coach = Coach::default();
        coach.visible = self.visible.unwrap_or(coach.visible);
        coach.effort = self.effort.unwrap_or(coach.effort);
        (coach.form, coach.forms, coach.target) =
            (self.form.clone(), self.forms.forms(), self.target);
        coach
    }

    fn duelist(&self) -> anyhow::Result<Duelist> {
        let is_solo = self.visible.is_some() || self.target.is_some() || self.form.is_some();
        ensure!(
            !is_solo,
            "in a match the bot plays to win: leave out --visible, --target and --form"
        );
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
