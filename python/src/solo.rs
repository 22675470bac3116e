//! Many games in step, behind `puyochain/Tsu-v0`.

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray3};
use puyochain::render::{picture::Poster, terminal};
use puyochain::{Bitboard, Color, Dealer, Move, MoveSet, Outcome, Position, Queue, Step, batch};
use pyo3::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::arguments::{Number, within};
use crate::arrays::{ROWS, bitboards, board_array, frame_array, mask_array, moves_of, numbers_of};
use crate::classes;
use crate::errors::value_error;
use crate::objects::{Object, Reduced, reduced, texts};
use crate::queue::{note_stray_colors, stray_colors};
use crate::upcoming::{Source, Upcoming, cached_queue};
use crate::writing::TEXT_WIDTH;

const MOST_GAMES: usize = 1 << 22;
const MOST_VISIBLE: usize = Queue::LEN;

/// With a board, all that there is to know of one game.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Episode {
    /// Decides the pairs, and the next episode's seed.
    seed: u64,
    /// `None` for random pairs.
    queue: Option<u16>,
    /// Unreachable moves count too.
    steps: u64,
    placed: u64,
    is_done: bool,
}

impl Episode {
    fn source(&self) -> Source {
        self.queue.map_or_else(|| Source::Random(Dealer::new(self.seed)), Source::queue)
    }

    fn colors(&self) -> [Color; 4] {
        let of_a_dealer = [Color::Red, Color::Green, Color::Blue, Color::Yellow];
        self.queue.map_or(of_a_dealer, |queue| cached_queue(queue).colors())
    }

    /// Counts a step. Tells whether the episode is terminated, and whether truncated.
    fn advance(&mut self, is_placed: bool, is_dead: bool, limit: Option<u64>) -> (bool, bool) {
        self.placed += u64::from(is_placed);
        self.steps += 1;
        let is_terminated = !is_placed | is_dead;
        let is_truncated = limit.is_some_and(|limit| self.steps >= limit);
        self.is_done = is_terminated | is_truncated;
        (is_terminated, is_truncated)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Settings {
    visible: usize,
    random_pairs: bool,
    step_limit: Option<u64>,
}

/// Games that take a step together. Each has its own seed, so it plays as it would alone.
// Stored pickles know it by the Python name.
#[pyclass(module = "puyochain._native", name = "Arena")]
#[derive(Clone)]
pub struct SoloGames {
    settings: Settings,
    boards: Vec<Bitboard>,
    /// Each board's moves.
    legal: Vec<MoveSet>,
    episodes: Vec<Episode>,
    upcoming: Upcoming,
}

/// What a step came to, in each game.
struct Played {
    chains: Vec<i64>,
    scores: Vec<i64>,
    terminated: Vec<bool>,
    truncated: Vec<bool>,
}

type Array1<'py, T> = Bound<'py, PyArray1<T>>;
type Array3<'py> = Bound<'py, PyArray3<u8>>;
/// Chains, scores, terminations and truncations.
type Results<'py> = (Array1<'py, i64>, Array1<'py, i64>, Array1<'py, bool>, Array1<'py, bool>);

impl SoloGames {
    fn resume(settings: Settings, boards: Vec<Bitboard>, episodes: Vec<Episode>) -> SoloGames {
        let mut upcoming = Upcoming::new(episodes.len(), settings.visible);
        for (game, episode) in episodes.iter().enumerate() {
            upcoming.start(game, episode.source());
            (0..episode.placed).for_each(|_| upcoming.advance(game));
        }
        let legal = boards.iter().map(Bitboard::moves).collect();
        SoloGames { settings, boards, legal, episodes, upcoming }
    }

    fn restart(&mut self, game: usize, chosen_queue: Option<u16>) {
        let seed: u64 = Pcg32::seed_from_u64(self.episodes[game].seed).random();
        let queue = chosen_queue.or((!self.settings.random_pairs).then_some(seed as u16));
        self.episodes[game] = Episode { seed, queue, ..Episode::default() };
        (self.boards[game], self.legal[game]) = (Bitboard::EMPTY, MoveSet::ALL);
        self.upcoming.start(game, self.episodes[game].source());
    }

    /// Starts on a settled `board`. A queue that is left to chance is one with the board's colours.
    fn restart_on(&mut self, board: Bitboard, game: usize, chosen_queue: Option<u16>) {
        let has_every_color = Color::ALL.iter().all(|&color| !board.cells(color).is_empty());
        let may_draw_again =
            chosen_queue.is_none() && !self.settings.random_pairs && !has_every_color;
        self.restart(game, chosen_queue);
        while may_draw_again && stray_colors(&board, self.episodes[game].colors()).next().is_some()
        {
            self.restart(game, None);
        }
        (self.boards[game], self.legal[game]) = (board, board.moves());
    }

    fn play(&mut self, moves: &[Move]) -> Played {
        let count = moves.len();
        let mut outcomes = vec![None; count];
        batch::play(&mut self.boards, &self.upcoming.in_hand(), moves, &mut outcomes);
        self.legal.iter_mut().zip(&self.boards).for_each(|(legal, board)| *legal = board.moves());

        let (mut chains, mut scores) = (vec![0; count], vec![0; count]);
        let (mut terminated, mut truncated) = (vec![false; count], vec![false; count]);
        let mut ended = Vec::new();
        let games = self.episodes.iter_mut().zip(&self.legal).zip(outcomes);
        for (game, ((episode, legal), outcome)) in games.enumerate() {
            if episode.is_done {
                ended.push(game);
                continue;
            }
            if let Some(Outcome { chain, score, .. }) = outcome {
                (chains[game], scores[game]) = (chain as i64, i64::from(score));
                self.upcoming.advance(game);
            }
            (terminated[game], truncated[game]) =
                episode.advance(outcome.is_some(), legal.is_empty(), self.settings.step_limit);
        }
        // In a loop of their own, they wait for their queues' memory at the same time.
        ended.into_iter().for_each(|game| self.restart(game, None));
        Played { chains, scores, terminated, truncated }
    }

    fn game(&self, number: Number) -> PyResult<usize> {
        within("the game's index", number, 0..=self.boards.len() - 1)
    }

    fn in_view(&self, game: usize) -> PyResult<Position> {
        let steps = self.upcoming.of(game).iter().map(|&pair| Step::Pair(pair, None));
        Position::new(self.boards[game].into(), steps.collect(), None).map_err(value_error)
    }
}

#[pymethods]
impl SoloGames {
    #[new]
    fn new(
        games: Number,
        visible: Number,
        random_pairs: bool,
        step_limit: Option<Number>,
    ) -> PyResult<SoloGames> {
        let games = within("num_envs", games, 1..=MOST_GAMES)?;
        let visible = within("visible", visible, 1..=MOST_VISIBLE)?;
        let limit = step_limit.map(|limit| within("max_episode_steps", limit, 1..=u64::MAX));
        let settings = Settings { visible, random_pairs, step_limit: limit.transpose()? };
        Ok(SoloGames::resume(
            settings,
            vec![Bitboard::EMPTY; games],
            vec![Episode::default(); games],
        ))
    }

    /// Starts the next episode of each of `games`, from its seed, queue and board where given.
    fn reset(
        &mut self,
        py: Python,
        games: Vec<(Number, Option<u64>, Option<u16>)>,
        boards: Option<PyReadonlyArray3<u8>>,
    ) -> PyResult<()> {
        let mut boards = boards.as_ref().map(bitboards).transpose()?.unwrap_or_default();
        boards.iter_mut().for_each(Bitboard::settle);
        if boards.iter().any(Bitboard::is_dead) {
            return Err(value_error("no episode can start on a board whose column 3 is full"));
        }
        for (index, &(game, seed, queue)) in games.iter().enumerate() {
            let (game, board) = (self.game(game)?, boards.get(index).unwrap_or(&Bitboard::EMPTY));
            self.episodes[game].seed = seed.unwrap_or(self.episodes[game].seed);
            self.restart_on(*board, game, queue);
            note_stray_colors(py, board, self.episodes[game].colors())?;
        }
        Ok(())
    }

    /// Plays a move in each game. A game that had ended starts again instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        moves: PyReadonlyArray1<u8>,
    ) -> PyResult<Results<'py>> {
        let moves = moves_of(moves.as_slice()?)?;
        if moves.len() != self.boards.len() {
            return Err(value_error("each game needs one move"));
        }
        let Played { chains, scores, terminated, truncated } = py.detach(|| self.play(&moves));
        let [chains, scores] = [chains, scores].map(|all| PyArray1::from_vec(py, all));
        let [terminated, truncated] =
            [terminated, truncated].map(|all| PyArray1::from_vec(py, all));
        Ok((chains, scores, terminated, truncated))
    }

    /// New arrays of the boards, the visible pairs and the legal moves.
    fn observe<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Array3<'py>, Array3<'py>, Bound<'py, PyArray2<bool>>)> {
        let count = self.boards.len();
        let boards = board_array(py, &self.boards, ROWS)?;
        let pairs = PyArray3::zeros(py, [count, self.settings.visible, 2], false);
        self.upcoming.write(pairs.readwrite().as_slice_mut()?.as_chunks_mut().0, numbers_of);
        Ok((boards, pairs, mask_array(py, self.legal.iter().copied())?))
    }

    /// A game's board and visible pairs.
    fn position(&self, game: Number) -> PyResult<classes::Position> {
        self.in_view(self.game(game)?).map(classes::Position)
    }

    /// The same as a picture: red, green and blue for each pixel.
    fn pixels<'py>(&self, py: Python<'py>, game: Number) -> PyResult<Array3<'py>> {
        frame_array(py, &Poster::new(&self.in_view(self.game(game)?)?).image())
    }

    /// The same as text with ANSI colours.
    fn ansi(&self, game: Number) -> PyResult<String> {
        let game = self.game(game)?;
        let title = format!("move {}", self.episodes[game].placed + 1);
        let next = format!("next: {}", texts(self.upcoming.of(game)).join(" "));
        let panel = terminal::Panel::new(title, &self.boards[game].into()).full_height().note(next);
        Ok(terminal::side_by_side(&[panel], TEXT_WIDTH))
    }

    fn __deepcopy__(&self, _memo: &Object) -> SoloGames {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let saved = serde_json::to_string(&(self.settings, &self.boards, &self.episodes));
        reduced::<SoloGames>(py, saved.map_err(value_error)?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<SoloGames> {
        let (settings, boards, episodes): (Settings, Vec<_>, Vec<_>) =
            serde_json::from_str(saved).map_err(value_error)?;
        within("visible", settings.visible as Number, 1..=MOST_VISIBLE)?;
        if boards.is_empty() || boards.len() != episodes.len() {
            return Err(value_error("this is not a saved environment"));
        }
        Ok(SoloGames::resume(settings, boards, episodes))
    }
}
