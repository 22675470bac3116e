//! Many matches in step against a fixed opponent, behind `puyochain/Versus-v0`.

use numpy::{PyArray2, PyReadonlyArray1};
use puyochain::Move;
use puyochain::versus::Seat;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::episode::{Episode, Saved};
use super::observation::Observations;
use super::players::Entrant;
use super::record::Match;
use crate::arguments::{Number, within};
use crate::errors::{move_error, value_error};
use crate::objects::Object;
use crate::played::{Arrays, Played, move_for_each};
use crate::waiting::interruptible;

const MOST_GAMES: usize = 1 << 20;
/// So many fit in the nearest cache.
const GAMES_AT_A_TIME: usize = 16;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Settings {
    /// Whether the queues are the arena's, and not the game's.
    shuffled: bool,
    step_limit: Option<u64>,
}

/// Matches in which player 1 takes a step together. Each has its own seed.
#[pyclass(module = "puyochain._native")]
pub struct VersusGames {
    settings: Settings,
    /// `None` moves at random, without the cost of a view.
    opponent: Option<Entrant>,
    episodes: Vec<Episode>,
    observations: Observations,
}

impl VersusGames {
    fn resume(settings: Settings, opponent: Option<Entrant>, episodes: Vec<Episode>) -> Self {
        let observations = Observations::new(episodes.len());
        let mut games = VersusGames { settings, opponent, episodes, observations };
        for game in 0..games.episodes.len() {
            games.look(game);
        }
        games
    }

    /// Brings a game's observation up to date, and gives the points scored since the last look.
    #[inline]
    fn look(&mut self, game: usize) -> u32 {
        let episode = &mut self.episodes[game];
        let (you, opponent) = (episode.game.sight(Seat::First), episode.game.sight(Seat::Second));
        self.observations.set(game, episode.game.frame(), &you, &opponent);
        you.score - std::mem::replace(&mut episode.score, you.score)
    }

    #[inline]
    fn report(&mut self, game: usize, played: &mut Played) {
        played.scores[game] = self.look(game).into();
        let episode = &self.episodes[game];
        played.results[game] = episode.game.winner().map_or(0, |seat| [1, -1][seat.index()]);
        played.terminated[game] = episode.game.is_over();
        played.truncated[game] = episode.is_truncated(self.settings.step_limit);
    }

    fn play(&mut self, py: Python, moves: &[Move], threads: usize) -> PyResult<Played> {
        let (settings, mut played) = (self.settings, Played::new(moves.len()));
        let Some(opponent) = &self.opponent else {
            py.detach(|| self.play_against_dice(moves, &mut played));
            return Ok(played);
        };
        for (episode, &placement) in self.episodes.iter_mut().zip(moves) {
            take(episode, placement, settings);
        }
        match opponent {
            Entrant::Callable(_) => {
                self.episodes.iter_mut().try_for_each(|each| answer(each, opponent))
            }
            Entrant::Named(_) => interruptible(py, Some(threads as Number), None, |stop| {
                let episodes = self.episodes.par_iter_mut().filter(|_| stop.check().is_continue());
                episodes.try_for_each(|episode| answer(episode, opponent))
            })?,
        }?;
        (0..moves.len()).for_each(|game| self.report(game, &mut played));
        Ok(played)
    }

    /// A few games at a time, so that each is fetched from memory once, and along with others.
    /// That is faster than sharing them among threads.
    fn play_against_dice(&mut self, moves: &[Move], played: &mut Played) {
        for first in (0..moves.len()).step_by(GAMES_AT_A_TIME) {
            let games = first..moves.len().min(first + GAMES_AT_A_TIME);
            self.episodes[games.clone()].iter().for_each(Episode::prefetch);
            for game in games {
                take(&mut self.episodes[game], moves[game], self.settings);
                self.episodes[game].answer_at_random();
                self.report(game, played);
            }
        }
    }

    fn game(&self, number: Number) -> PyResult<usize> {
        within("the game's index", number, 0..=self.episodes.len() - 1)
    }
}

/// Plays the learner's move. An episode that had ended starts again instead.
#[inline]
fn take(episode: &mut Episode, placement: Move, settings: Settings) {
    if episode.game.is_over() || episode.is_truncated(settings.step_limit) {
        episode.restart(settings.shuffled, None);
    } else {
        episode.take(placement);
    }
}

/// The opponent sits down afresh each time, as thousands of searches' tables would fill the memory.
fn answer(episode: &mut Episode, opponent: &Entrant) -> PyResult<()> {
    while episode.game.asked() == Some(Seat::Second) {
        let placement = opponent.sit()?.ask(&episode.game.view(Seat::Second))?;
        episode.play(placement).map_err(move_error)?;
    }
    Ok(())
}

fn opponent_of(player: &Object) -> PyResult<Option<Entrant>> {
    Ok(Some(Entrant::of(player)?)
        .filter(|player| !matches!(player, Entrant::Named(name) if name == "random")))
}

#[pymethods]
impl VersusGames {
    #[new]
    fn new(
        games: Number,
        opponent: &Object,
        shuffled: bool,
        step_limit: Option<Number>,
    ) -> PyResult<VersusGames> {
        let games = within("num_envs", games, 1..=MOST_GAMES)?;
        let limit = step_limit.map(|limit| within("max_episode_steps", limit, 1..=u64::MAX));
        let settings = Settings { shuffled, step_limit: limit.transpose()? };
        Ok(VersusGames::resume(settings, opponent_of(opponent)?, vec![Episode::default(); games]))
    }

    /// Starts the next episode of each of `games`, from its seed and queue where given.
    fn reset(&mut self, games: Vec<(Number, Option<u64>, Option<u16>)>) -> PyResult<()> {
        for (game, seed, queue) in games {
            let game = self.game(game)?;
            let episode = &mut self.episodes[game];
            episode.seed = seed.unwrap_or(episode.seed);
            episode.restart(self.settings.shuffled, queue);
            self.look(game);
        }
        Ok(())
    }

    /// Plays a move in each game, and lets the opponent play until the next is wanted.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        moves: PyReadonlyArray1<u8>,
        threads: usize,
    ) -> PyResult<Arrays<'py>> {
        let moves = move_for_each(self.episodes.len(), &moves)?;
        Ok(self.play(py, &moves, threads)?.into_arrays(py))
    }

    /// New arrays of the observations and the legal moves.
    fn observe<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyDict>, Bound<'py, PyArray2<bool>>)> {
        Ok((self.observations.arrays(py)?, self.observations.masks(py)?))
    }

    /// A game's episode so far.
    fn r#match(&self, game: Number) -> PyResult<Match> {
        self.episodes[self.game(game)?].recorded()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String, Object<'py>))> {
        let episodes: Vec<_> = self.episodes.iter().map(Episode::saved).collect();
        let saved = serde_json::to_string(&(self.settings, episodes)).map_err(value_error)?;
        let opponent = match &self.opponent {
            None => "random".into_bound_py_any(py)?,
            Some(Entrant::Named(name)) => name.into_bound_py_any(py)?,
            Some(Entrant::Callable(callable)) => callable.bind(py).clone(),
        };
        Ok((py.get_type::<VersusGames>().getattr("_load")?, (saved, opponent)))
    }

    #[staticmethod]
    fn _load(saved: &str, opponent: &Object) -> PyResult<VersusGames> {
        let (settings, episodes): (Settings, Vec<Saved>) =
            serde_json::from_str(saved).map_err(value_error)?;
        within("num_envs", episodes.len() as Number, 1..=MOST_GAMES)?;
        let episodes = episodes.into_iter().map(Episode::load).collect();
        Ok(VersusGames::resume(settings, opponent_of(opponent)?, episodes))
    }
}
