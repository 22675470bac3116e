//! A coach for people: forms, hints that say what they are for, and the review of a game.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use puyochain::coach::{Coach, Reason};
//! use puyochain::{Bitboard, Game, Pair};
//!
//! let pairs: [Pair; 3] = ["RR".parse()?, "BB".parse()?, "RY".parse()?];
//! let tips = Coach::default().hint(&Game::new(Bitboard::EMPTY, pairs), |_done| Continue(()))?;
//! assert_eq!((tips[0].placement, tips[0].reason), ("1R".parse()?, Reason::Book));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It asks how soon a board leads to a chain of about ten rounds, with few splits, and it keeps a
//! form that the player has begun. Like the [`bot`](crate::bot), it sees only the visible pairs,
//! gives the same answers on any machine, and tells `on_progress` how much is done.

mod aim;
mod book;
mod forms;
mod grade;
mod lesson;
mod plan;
mod reason;
mod think;
#[doc(hidden)]
pub mod tuning;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::bot::solo::{Spills, Wish};
use crate::bot::{Bot, BotError, Played};
use crate::{Bitboard, CellSet, Game, Move};
use aim::Hope;
pub use forms::{Fit, Form, FormError, Forms};
pub use grade::{Grade, Graded};
use lesson::Lesson;
pub use plan::Plan;
pub use reason::Reason;

/// The coach's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coach {
    /// The pairs that it sees, with the one in hand. The default is 3.
    pub visible: usize,
    /// The work that it does for a move. The default is 10.
    pub effort: u32,
    /// The most moves that may still be played. The default is 100.
    pub moves: usize,
    /// The id or name of a form to build first. Without one, it keeps the form that is begun.
    pub form: Option<String>,
    /// The forms that it knows.
    pub forms: Forms,
    /// Points to score with one chain, in place of a person's aim. Unless a form is named too, the
    /// moves and their values are then those of the [`Bot`].
    pub target: Option<u32>,
}

impl Default for Coach {
    fn default() -> Coach {
        let Bot { visible, effort, moves, .. } = Bot::default();
        Coach { visible, effort, moves, form: None, forms: Forms::default(), target: None }
    }
}

/// A move, and what it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tip {
    /// The move.
    pub placement: Move,
    /// What it leads to. A 10-chain is worth 100,000, less 4% for each move until then.
    pub value: u32,
    /// The rounds that it fires, or else those that it aims at.
    pub chain: usize,
    /// Whether it loses the game at once.
    pub is_fatal: bool,
    /// The rounds that it fires now, if any.
    pub fires: usize,
    /// The board as the pair lands.
    pub landed: Bitboard,
    /// Where the pair lands.
    pub placed: CellSet,
    /// The chain that it fires, or else the one that it aims at, if there is one in sight.
    pub plan: Option<Plan>,
    /// The chief thing to say for it, or against it if it would be marked.
    pub reason: Reason,
}

impl Coach {
    /// The moves for the game's next pair, best first, as [`Bot::hint`] lists them.
    pub fn hint(
        &self,
        game: &Game,
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Tip>, BotError> {
        let lesson = Lesson::new(self, game, Spills::default())?;
        let ranked = lesson.rank(lesson.form(), &on_progress)?;
        let tip = |outlook| {
            let is_poor = Grade::of(lesson.loss(&ranked[0], outlook)).is_mark();
            lesson.tip(outlook, is_poor.then_some(&ranked[0]))
        };
        Ok(ranked.iter().map(tip).collect())
    }

    /// The hints of many games, on all threads.
    pub fn hint_all(
        &self,
        games: &[Game],
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Vec<Result<Vec<Tip>, BotError>> {
        let done = AtomicUsize::new(0);
        let hint = |game| {
            let share = done.fetch_add(1, Relaxed) as f64 / games.len() as f64;
            on_progress(share).continue_value().ok_or(BotError::Cancelled)?;
            self.hint(game, |_| on_progress(share))
        };
        #[cfg(feature = "parallel")]
        let games = games.par_iter();
        #[cfg(not(feature = "parallel"))]
        let games = games.iter();
        games.map(hint).collect()
    }

    /// The form that was asked for, or else the nearest one, with what it lacks. There is none if
    /// it can no longer be built. This takes no search.
    pub fn fit(&self, game: &Game) -> Result<Option<Fit>, BotError> {
        Ok(Lesson::new(self, game, Spills::default())?.fit())
    }

    /// Grades a move for the game's next pair. Leaving a form is no fault, unless it was asked for.
    pub fn grade(
        &self,
        game: &Game,
        placement: Move,
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Graded, BotError> {
        self.bot().check(game)?;
        game.borrowed().play(placement)?;
        let lesson = Lesson::new(self, game, Spills::default())?;
        let ranked = lesson.rank(lesson.form(), &on_progress)?;
        let (best, played) = (&ranked[0], &lesson.find(&ranked, placement));
        let mut loss = lesson.loss(best, played);
        if loss > 0.0 && lesson.form().is_some() && self.form.is_none() {
            let free = lesson.rank(None, &|_| on_progress(1.0))?;
            loss = loss.min(lesson.loss(&free[0], &lesson.find(&free, placement)));
        }
        let grade = if lesson.is_best(best, played) { Grade::Best } else { Grade::of(loss) };
        Ok(Graded {
            number: game.played() + 1,
            pair: game.pair().ok_or(BotError::NoPair)?,
            played: lesson.tip(played, grade.is_mark().then_some(best)),
            best: lesson.tip(best, None),
            grade,
            loss,
        })
    }

    /// Grades each of `moves`, played from `game` on. If it is cancelled, it returns those that
    /// were done. [`Graded::accuracy`] sums them up.
    pub fn review(
        &self,
        game: &Game,
        moves: &[Move],
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Graded>, BotError> {
        let (mut game, mut graded) = (game.clone(), Vec::new());
        for (done, &placement) in moves.iter().enumerate() {
            let overall = |share| on_progress((done as f64 + share) / moves.len() as f64);
            match self.grade(&game, placement, overall) {
                Err(BotError::Cancelled) => break,
                result => graded.push(result?),
            }
            game.play(placement)?;
        }
        Ok(graded)
    }

    /// The same if it has a form to build or a target. Otherwise it takes the bot's target.
    #[doc(hidden)]
    pub fn or_the_bot(mut self) -> Coach {
        if self.form.is_none() {
            self.target.get_or_insert(Bot::default().target);
        }
        self
    }

    /// Follows its own hints until it has fired its main chain, as [`Bot::play`] does.
    pub fn play(
        &self,
        game: &Game,
        on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Played, BotError> {
        if self.is_machine() {
            return self.bot().play(game, on_progress);
        }
        let hope = Hope::new(self.target, self.moves);
        let is_enough = |outcome| hope.is_enough(outcome);
        self.bot().play_by(game, is_enough, &on_progress, |game, spills, moves, on_progress| {
            let coach = Coach { moves, ..self.clone() };
            let lesson = Lesson::new(&coach, game, spills)?;
            Ok(lesson.rank(lesson.form(), &on_progress)?[0].hint.placement)
        })
    }

    fn is_machine(&self) -> bool {
        self.target.is_some() && self.form.is_none()
    }

    fn bot(&self) -> Bot {
        let Coach { visible, effort, moves, target, .. } = *self;
        Bot { visible, effort, moves, target: target.unwrap_or(Bot::default().target) }
    }

    fn asked_form(&self) -> Result<Option<&Form>, BotError> {
        let unknown = |wanted: &String| {
            let ids: Vec<_> = self.forms.iter().map(Form::id).collect();
            BotError::Form { wanted: wanted.clone(), known: ids.join(", ") }
        };
        let find = |wanted| self.forms.get(wanted as &String).ok_or_else(|| unknown(wanted));
        self.form.as_ref().map(find).transpose()
    }
}
