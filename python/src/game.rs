//! The `Game` class.

use std::hash::{DefaultHasher, Hash, Hasher};

use numpy::PyArray1;
use puyochain::render::picture::Poster;
use puyochain::{Bitboard, History, Move, Options, PlayError};
use pyo3::prelude::*;

use crate::arguments::{Number, one_move, options_of, within};
use crate::classes::{Board, Position};
use crate::errors::{move_error, value_error};
use crate::objects::{Object, Reduced, record, reduced, texts};
use crate::queue::{Queue, note_stray_colors};
use crate::reading::one_position;

/// The pairs that the game's window shows: the one in hand and two more.
const VISIBLE_PAIRS: usize = 3;
const MOST_PAIRS_ASKED: usize = 1 << 20;

/// The bitboard where it can hold the game.
#[derive(Clone)]
enum Engine {
    Fast(History),
    Plain(History<puyochain::Board>),
}

/// The same expression on either engine.
macro_rules! either {
    ($engine:expr, $game:ident => $expression:expr) => {
        match $engine {
            Engine::Fast($game) => $expression,
            Engine::Plain($game) => $expression,
        }
    };
}

/// A game in progress, from a board or a position, whose moves it plays first.
///
/// With a `queue`, the pairs are that queue's and never end. Floating puyos fall at the start.
#[pyclass(module = "puyochain")]
#[derive(Clone)]
pub struct Game(Engine);

impl Game {
    fn on_best_engine(history: History<puyochain::Board>) -> Game {
        Game(history.clone().try_into().map_or(Engine::Plain(history), Engine::Fast))
    }

    pub fn of(position: &puyochain::Position, options: Options) -> PyResult<Game> {
        position.history(options).map(Game::on_best_engine).map_err(move_error)
    }

    fn dealt_by(queue: &Object, start: &puyochain::Position, options: Options) -> PyResult<Game> {
        let (py, Queue(queue)) = (queue.py(), Queue::of(queue)?);
        if !start.steps().is_empty() {
            return Err(value_error("the position has pairs or drops of its own: give its board"));
        }
        if options.pop != Options::default().pop {
            return Err(value_error("a queue is played with pop=4: give its pairs to a Position"));
        }
        let board = Bitboard::try_from(start.board()).map_err(value_error)?;
        note_stray_colors(py, &board, queue.colors())?;
        let setup = puyochain::Setup::from(queue).with_scoring(options.scoring);
        let setup = start.goal().into_iter().fold(setup, puyochain::Setup::with_goal);
        Ok(Game(Engine::Fast(puyochain::Game::new(board, setup).with_history())))
    }

    fn plain(&self) -> puyochain::Game<puyochain::Board> {
        match &self.0 {
            Engine::Fast(game) => puyochain::Game::clone(game).into(),
            Engine::Plain(game) => puyochain::Game::clone(game),
        }
    }

    /// The game as the bot takes it.
    pub fn fast(&self) -> PyResult<puyochain::Game> {
        self.plain().try_into().map_err(value_error)
    }

    /// Gives the chain's length and score.
    pub fn place(&mut self, placement: Move) -> Result<(usize, u32), PlayError> {
        match &mut self.0 {
            Engine::Fast(game) => game.play(placement).map(|chain| (chain.chain, chain.score)),
            Engine::Plain(game) => {
                game.play(placement).map(|all| (all.longest_chain(), all.score()))
            }
        }
    }

    fn in_view(&self) -> PyResult<puyochain::Position> {
        either!(&self.0, game => game.in_sight(VISIBLE_PAIRS)).map_err(value_error)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (source=None, *, queue=None, pop=4, scoring=None))]
    fn new(
        source: Option<&Object>,
        queue: Option<&Object>,
        pop: Number,
        scoring: Option<&Object>,
    ) -> PyResult<Game> {
        let position = one_position(source, Default::default())?;
        let options = options_of(pop, scoring)?;
        match queue {
            Some(queue) => Game::dealt_by(queue, &position, options),
            None if position.pairs().next().is_none() => {
                Err(value_error("a game needs pairs: give a position that has some, or a queue"))
            }
            None => Game::of(&position, options),
        }
    }

    /// Places the next pair, by a move's name or index, and runs its chain.
    ///
    /// After a `MoveError` the game is as it was.
    fn play<'py>(&mut self, r#move: &Object<'py>) -> PyResult<Object<'py>> {
        let (chain, score) = self.place(one_move(r#move)?).map_err(move_error)?;
        record!(r#move.py(), Outcome(chain, score))
    }

    /// Drops so many nuisance puyos into each of the six columns, as an opponent's attack does.
    fn drop_nuisance(&mut self, counts: [Number; 6]) -> PyResult<()> {
        let mut checked = [0; 6];
        for (count, checked) in counts.into_iter().zip(&mut checked) {
            *checked = within("a column's nuisance", count, 0..=u8::MAX)?;
        }
        either!(&mut self.0, game => { game.drop_nuisance(checked); });
        Ok(())
    }

    /// The board on which the next pair lands.
    #[getter]
    fn board(&self) -> Board {
        Board(self.plain().board().clone())
    }

    /// The next `count` pairs, or as many as are left, the one in hand first.
    #[pyo3(signature = (count=3))]
    fn pairs(&self, count: Number) -> PyResult<Vec<String>> {
        let count = within("count", count, 0..=MOST_PAIRS_ASKED)?;
        Ok(either!(&self.0, game => texts(game.pairs().take(count))))
    }

    /// The legal moves. There are none once the game is over.
    #[getter]
    fn moves(&self) -> Vec<String> {
        texts(either!(&self.0, game => game.moves()))
    }

    /// For each of the 22 moves, whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, &either!(&self.0, game => game.moves()).to_array())
    }

    /// Whether the board is dead or the pairs have run out.
    #[getter]
    fn is_over(&self) -> bool {
        either!(&self.0, game => game.is_over())
    }

    /// Whether the position's goal has held after some move.
    #[getter]
    fn is_solved(&self) -> bool {
        either!(&self.0, game => game.is_solved())
    }

    /// The number of pairs placed.
    #[getter]
    fn played(&self) -> usize {
        either!(&self.0, game => game.played())
    }

    /// The points scored so far.
    #[getter]
    fn score(&self) -> u64 {
        either!(&self.0, game => game.score())
    }

    /// The nuisance puyos sent so far.
    #[getter]
    fn nuisance(&self) -> u64 {
        either!(&self.0, game => game.nuisance())
    }

    /// The first board with all that has been played, for a link or a replay.
    fn history(&self) -> PyResult<Position> {
        either!(&self.0, game => game.history(0)).map(Position).map_err(value_error)
    }

    /// A game that goes on by itself.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Object) -> Game {
        self.clone()
    }

    /// Games are equal if they go on alike, whatever the moves that led there.
    fn __eq__(&self, other: &Game) -> bool {
        match (&self.0, &other.0) {
            (Engine::Fast(game), Engine::Fast(other)) => **game == **other,
            _ => self.plain() == other.plain(),
        }
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        either!(&self.0, game => puyochain::Game::hash(game, &mut hasher));
        hasher.finish()
    }

    fn _repr_png_(&self) -> PyResult<Vec<u8>> {
        Ok(Poster::new(&self.in_view()?).png())
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.in_view()?.to_string().trim_end().to_owned())
    }

    fn __repr__(&self) -> String {
        format!("<Game: {} played, score {}>", self.played(), self.score())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let (start, fallen) = either!(&self.0, game => (game.start(), game.fallen()));
        let saved = serde_json::to_string(&(self.plain(), start, fallen));
        reduced::<Game>(py, saved.map_err(value_error)?)
    }

    #[staticmethod]
    fn _load(saved: &str) -> PyResult<Game> {
        let (game, start, fallen) = serde_json::from_str(saved).map_err(value_error)?;
        Ok(Game::on_best_engine(History::resume(start, fallen, game)))
    }
}
