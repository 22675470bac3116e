//! Our players for a match, by name.

use std::ops::ControlFlow::Continue;
use std::ops::RangeInclusive;

use super::solo::Spills;
use super::think::Thinker;
use super::{Bot, BotError, Duelist, EFFORTS, TARGETS};
use crate::bitboard::Backend;
use crate::versus::{Player, Random, View};
use crate::{Game, Move};

/// One of our players, from its name and settings, such as `solo:target=10000,effort=3`.
///
/// | Name | Plays | Settings |
/// |---|---|---|
/// | `bot` | To win | `level`, and those of a [`Duelist`] |
/// | `solo` | One chain after another, blind to the opponent | `target`, `effort` |
/// | `random` | Any reachable move | `seed` |
///
/// Each thinks on the thread that asks it.
pub fn player(text: &str) -> Result<Box<dyn Player + Send>, BotError> {
    let (name, settings) = text.split_once(':').unwrap_or((text, ""));
    let mut settings = Settings::new(settings);
    let player: Box<dyn Player + Send> = match name.trim() {
        "bot" => {
            let level = settings.take("level", Duelist::LEVELS)?;
            let mut bot = level.map_or(Ok(Duelist::default()), Duelist::level)?;
            for (name, value, range) in bot.settings() {
                *value = settings.take(name, range)?.unwrap_or(*value);
            }
            Box::new(bot.player()?)
        }
        "solo" => {
            let mut bot = Bot::default();
            bot.target = settings.take("target", TARGETS)?.unwrap_or(bot.target);
            bot.effort = settings.take("effort", EFFORTS)?.unwrap_or(bot.effort);
            Box::new(Builder { bot, thinker: Thinker::new(bot.effort, Backend::best()).alone() })
        }
        "random" => Box::new(Random::new(settings.take("seed", 0..=u32::MAX)?.unwrap_or(0).into())),
        _ => return Err(BotError::Player(name.to_owned())),
    };
    settings.finish(name)?;
    Ok(player)
}

/// A list of `key=number`.
struct Settings<'a> {
    given: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
}

impl<'a> Settings<'a> {
    fn new(text: &'a str) -> Settings<'a> {
        let items = text.split([',', ':']).filter(|item| !item.trim().is_empty());
        let split = items.map(|item| item.split_once('=').unwrap_or((item, "")));
        let given = split.map(|(key, value)| (key.trim(), value.trim())).collect();
        Settings { given, known: Vec::new() }
    }

    fn take(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, BotError> {
        self.known.push(key);
        let Some(index) = self.given.iter().position(|&(given, _)| given == key) else {
            return Ok(None);
        };
        let number = self.given.remove(index).1.parse().ok();
        let number = number.filter(|number| range.contains(number));
        number.map(Some).ok_or(BotError::Setting(key, range))
    }

    fn finish(self, player: &str) -> Result<(), BotError> {
        match self.given.first() {
            None => Ok(()),
            Some((key, _)) => Err(BotError::UnknownSetting {
                player: player.to_owned(),
                setting: (*key).to_owned(),
                known: self.known.join(", "),
            }),
        }
    }
}

/// The chain builder, which looks only at its own board and pairs.
struct Builder {
    bot: Bot,
    thinker: Thinker,
}

impl Player for Builder {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        let game = Game::new(view.you.board, view.you.pairs().collect::<Vec<_>>());
        let hints = self.bot.check(&game).and_then(|()| {
            self.bot.rank(&game, Spills::default(), &self.thinker, &|_| Continue(()))
        });
        let hints = hints.map_err(|error| error.to_string())?;
        let ranked = hints.iter().map(|hint| hint.placement).chain(view.you.moves);
        let mut allowed = ranked.filter(|&placement| view.you.moves.contains(placement));
        allowed.next().ok_or_else(|| "there is no move".to_owned())
    }
}
