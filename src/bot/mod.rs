//! A player that builds big chains, and that gives hints and grades.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use puyochain::bot::Bot;
//! use puyochain::{Bitboard, Game, Queue};
//!
//! let mut bot = Bot::default();
//! (bot.target, bot.effort) = (20_000, 1);
//! let played = bot.play(&Game::new(Bitboard::EMPTY, Queue::new(1)), |_done| Continue(()))?;
//! assert!(played.best().score >= 20_000);
//! # Ok::<(), puyochain::bot::BotError>(())
//! ```
//!
//! It sees only the visible pairs. Beyond them it imagines many futures, runs a beam search through
//! each, and ranks a move by the mean of the best that it leads to. A small learned network values
//! the boards. It counts points as Tsu does, and pays no heed to a puzzle's goal.
//!
//! The same game and settings give the same answers on any machine and any number of threads.
//! Each call takes `on_progress`, which is told often how much is done, from 0 to 1, and cancels
//! by returning `Break`.

pub(crate) mod aim;
pub(crate) mod appraise;
pub(crate) mod beam;
pub(crate) mod children;
mod duel;
mod evaluate;
mod futures;
pub(crate) mod network;
mod players;
pub(crate) mod solo;
mod terms;
#[cfg(test)]
mod tests;
mod think;
mod triggers;
#[doc(hidden)]
pub mod tuning;
pub(crate) mod view;

use std::cmp::Reverse;
use std::ops::{ControlFlow, RangeInclusive};

use crate::bitboard::Backend;
use crate::{Game, Move, Outcome, PlayError};
use aim::Target;
pub use duel::{Chance, Duelist, Turning};
pub(crate) use evaluate::potentials;
pub use evaluate::{Evaluation, Trigger, evaluate};
pub use players::player;
use solo::Spills;
use think::Thinker;
use view::View;

pub(crate) const MOST_VISIBLE: usize = 100;
const TARGETS: RangeInclusive<u32> = 1..=1_000_000;
const EFFORTS: RangeInclusive<u32> = 1..=10_000;

type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// The bot's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bot {
    /// The pairs that it sees, with the one in hand. The default is 3.
    pub visible: usize,
    /// The points that it wants of one chain. The default is 100,000.
    pub target: u32,
    /// The work that it does for a move: about a thousand boards for each unit. The default is 10.
    /// With more, it also plays more safely, and may take a few more moves.
    pub effort: u32,
    /// The most moves that it may still play. The default is 100.
    pub moves: usize,
}

impl Default for Bot {
    fn default() -> Bot {
        Bot { visible: 3, target: 100_000, effort: 10, moves: 100 }
    }
}

/// A move, and what the bot thinks of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub placement: Move,
    /// About the points that it leads to, with a prize for reaching the target, and less
    /// 1% for each move until then. The values of one position's moves can be compared.
    pub value: u32,
    /// The rounds of the chain that it aims to fire, or to hold a few moves on.
    pub chain: usize,
    /// Whether it loses the game at once.
    pub is_fatal: bool,
}

impl Hint {
    pub(crate) fn fatal(placement: Move) -> Hint {
        Hint { placement, value: 0, chain: 0, is_fatal: true }
    }
}

/// A player's move beside the bot's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// The player's.
    pub played: Hint,
    /// The bot's.
    pub best: Hint,
}

impl Grade {
    /// The grade of any legal move, from the hints that [`Bot::hint`] gave for `game`.
    pub fn from_hints(hints: &[Hint], game: &Game, placement: Move) -> Result<Grade, PlayError> {
        let result_of = |placement| {
            let mut next = game.borrowed();
            next.play(placement).map(|outcome| (*next.board(), outcome))
        };
        let result = result_of(placement)?;
        // A hint may name the move by its twin, which swaps the halves of a pair of one colour.
        let own = hints.iter().find(|hint| hint.placement == placement);
        let twin = || hints.iter().find(|hint| result_of(hint.placement) == Ok(result));
        let played =
            own.or_else(twin).map_or(Hint::fatal(placement), |&hint| Hint { placement, ..hint });
        Ok(Grade { played, best: hints.first().copied().unwrap_or(played) })
    }

    /// The value that the player's move gives up.
    pub fn cost(&self) -> u32 {
        self.best.value.saturating_sub(self.played.value)
    }
}

/// A game that the bot played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Played {
    /// Each move, with the chain that it fired.
    pub turns: Vec<(Move, Outcome)>,
    /// Whether the last move lost the game.
    pub is_dead: bool,
    /// Whether the game ran to its end, and was not cancelled.
    pub is_complete: bool,
}

impl Played {
    /// The chain that scored most. One on the move that dies does not count.
    pub fn best(&self) -> Outcome {
        let lived = self.turns.iter().rev().skip(self.is_dead.into());
        lived.map(|&(_, outcome)| outcome).max_by_key(|outcome| outcome.score).unwrap_or_default()
    }
}

/// Why the bot has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// The game is lost already.
    #[error("the game is over: column 3 is full")]
    Dead,
    /// The queue has run out.
    #[error("there is no pair to play")]
    NoPair,
    /// The move to grade cannot be played.
    #[error(transparent)]
    Move(#[from] PlayError),
    /// A setting, which is named, is out of its range.
    #[error("{0} must be from {first} to {last}", first = .1.start(), last = .1.end())]
    Setting(&'static str, RangeInclusive<u32>),
    /// None of our players has this name.
    #[error("there is no player called {0:?}: ours are bot, solo and random")]
    Player(String),
    /// A player was given a setting that it lacks, or one setting twice.
    #[error("{player} cannot take {setting:?} here: it takes each of these once: {known}")]
    UnknownSetting {
        /// The player's name.
        player: String,
        /// The setting that was given.
        setting: String,
        /// Those that it has.
        known: String,
    },
    /// The coach knows no form of this name.
    #[error("there is no form called {wanted:?}: the forms are {known}")]
    Form {
        /// The name that was given.
        wanted: String,
        /// The ids that it knows.
        known: String,
    },
    /// `on_progress` returned `Break`.
    #[error("the search was cancelled")]
    Cancelled,
}

impl Bot {
    /// The moves for the game's next pair, best first. There is at least one.
    ///
    /// Fatal moves are left out while another lives, and so are those that only swap the halves
    /// of a pair of one colour.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use puyochain::{Game, Pair, bot::Bot};
    ///
    /// let game = Game::new("G.....\nRGGG..\nRR....".parse()?, ["RB".parse::<Pair>()?]);
    /// let hints = Bot::default().hint(&game, |_done| Continue(()))?;
    /// assert_eq!(hints.len(), 22);
    /// assert!(hints[0].value >= hints[1].value);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(
        &self,
        game: &Game,
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Hint>, BotError> {
        self.check(game)?;
        let thinker = Thinker::new(self.effort, Backend::best());
        self.rank(game, Spills::default(), &thinker, &on_progress)
    }

    /// How a move for the game's next pair compares with the best one.
    /// To review a game, grade each of its moves before playing it.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use puyochain::{Game, Pair, bot::Bot};
    ///
    /// let tower = "..R...\n..G...\n".repeat(5);
    /// let game = Game::new(tower.parse()?, ["BY".parse::<Pair>()?]);
    /// let grade = Bot::default().grade(&game, "3U".parse()?, |_done| Continue(()))?;
    /// assert!(grade.played.is_fatal);
    /// assert_eq!(grade.cost(), grade.best.value);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(
        &self,
        game: &Game,
        placement: Move,
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Grade, BotError> {
        let hints = self.hint(game, on_progress)?;
        Ok(Grade::from_hints(&hints, game, placement)?)
    }

    /// Plays until one chain scores the target, the game is lost, or the moves or pairs run out.
    /// A game that is cancelled is returned as far as it got.
    pub fn play(
        &self,
        game: &Game,
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Played, BotError> {
        let thinker = Thinker::new(self.effort, Backend::best());
        let is_enough = |outcome: Outcome| outcome.score >= self.target;
        self.play_by(game, is_enough, &on_progress, |game, spills, moves, on_progress| {
            Ok(Bot { moves, ..*self }.rank(game, spills, &thinker, &on_progress)?[0].placement)
        })
    }

    /// Plays the moves of `choose`, which is told how many are left, until a chain `is_enough`.
    pub(crate) fn play_by(
        &self,
        game: &Game,
        is_enough: impl Fn(Outcome) -> bool,
        on_progress: Progress,
        choose: impl Fn(&Game, Spills, usize, Progress) -> Result<Move, BotError>,
    ) -> Result<Played, BotError> {
        self.check(game)?;
        let limit = game.pairs().take(self.moves).count();
        let (mut game, mut spills, mut played) =
            (game.clone(), Spills::default(), Played::default());
        while played.turns.len() < limit && !played.is_dead && !is_enough(played.best()) {
            let done = played.turns.len();
            let overall = |share| on_progress((done as f64 + share) / limit as f64);
            let placement = match choose(&game, spills, limit - done, &overall) {
                Err(BotError::Cancelled) => return Ok(played),
                chosen => chosen?,
            };
            spills = spills.on(game.board(), placement).unwrap_or(spills);
            played.turns.push((placement, game.play(placement)?));
            played.is_dead = game.board().is_dead();
        }
        Ok(Played { is_complete: true, ..played })
    }

    pub(crate) fn check(&self, game: &Game) -> Result<(), BotError> {
        let narrowed = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let settings = [
            ("visible", narrowed(self.visible), 1..=MOST_VISIBLE as u32),
            ("target", self.target, TARGETS),
            ("effort", self.effort, EFFORTS),
            ("moves", narrowed(self.moves), 1..=1000),
        ];
        if let Some((name, _, range)) =
            settings.into_iter().find(|(_, n, range)| !range.contains(n))
        {
            return Err(BotError::Setting(name, range));
        }
        if game.board().is_dead() {
            return Err(BotError::Dead);
        }
        game.pair().map(drop).ok_or(BotError::NoPair)
    }

    fn rank(
        &self,
        game: &Game,
        spills: Spills,
        thinker: &Thinker,
        on_progress: &(impl Fn(f64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Hint>, BotError> {
        let view = View::new(game, self.visible, spills);
        let target = Target::new(self.target, self.moves).wary(self.effort > Bot::default().effort);
        let thought = thinker.think(&view, target, on_progress);
        let mut plans = thought.continue_value().ok_or(BotError::Cancelled)?;
        if plans.is_empty() {
            return Ok(view.fatal_hints().collect());
        }
        plans.sort_by_key(|&(_, plan)| Reverse(plan));
        let hint = |(placement, plan): (Move, beam::Plan)| Hint {
            placement,
            value: plan.value.unsigned_abs(),
            chain: plan.chain,
            is_fatal: false,
        };
        Ok(plans.into_iter().map(hint).collect())
    }
}
