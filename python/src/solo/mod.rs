//! Many games in step, behind `puyochain/Tsu-v0`.

mod group;
mod upcoming;

use numpy::{PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray3};
use puyochain::render::{picture::Poster, terminal};
use puyochain::{Bitboard, Position, Queue, Step};
use pyo3::prelude::*;

use crate::arguments::{Number, within};
use crate::arrays::{COLUMNS, MOVES, ROWS, bitboards, empty_array, frame_array};
use crate::arrays::{write_boards, write_masks};
use crate::classes;
use crate::errors::value_error;
use crate::objects::{Object, Reduced, reduced, texts};
use crate::played::{Arrays, Played, move_for_each};
use crate::queue::note_stray_colors;
use crate::threads::share;
use crate::writing::TEXT_WIDTH;
use group::{Episode, Group, Settings};

const MOST_GAMES: usize = 1 << 22;
const MOST_VISIBLE: usize = Queue::LEN;
/// The games of a group. Enough of them pop in one step to fill a block of the batch engine.
const GROUP: usize = 4096;
/// With fewer groups than this, a thread takes longer to start than it saves.
const GROUPS_FOR_A_THREAD: usize = 2;

/// Games that take a step together. Each has its own seed, so it plays as it would alone.
// Stored pickles know it by the Python name.
#[pyclass(module = "puyochain._native", name = "Arena")]
#[derive(Clone)]
pub struct SoloGames {
    settings: Settings,
    groups: Vec<Group>,
}

type Array3<'py> = Bound<'py, PyArray3<u8>>;

impl SoloGames {
    fn resume(settings: Settings, boards: &[Bitboard], episodes: &[Episode]) -> SoloGames {
        let parts = boards.chunks(GROUP).zip(episodes.chunks(GROUP));
        let groups = parts.map(|(boards, episodes)| Group::resume(settings, boards, episodes));
        SoloGames { settings, groups: groups.collect() }
    }

    fn count(&self) -> usize {
        self.groups.last().map_or(0, |last| (self.groups.len() - 1) * GROUP + last.boards.len())
    }

    fn useful(&self, threads: usize) -> usize {
        threads.min(self.count() / GROUP / GROUPS_FOR_A_THREAD)
    }

    /// The index of a game's group, and its own within that.
    fn place(&self, game: Number) -> PyResult<(usize, usize)> {
        let game = within("the game's index", game, 0..=self.count() - 1)?;
        Ok((game / GROUP, game % GROUP))
    }

    fn in_view(&self, game: Number) -> PyResult<Position> {
        let (group, game) = self.place(game)?;
        let Group { boards, upcoming, .. } = &self.groups[group];
        let steps = upcoming.of(game).iter().map(|&pair| Step::Pair(pair, None));
        Position::new(boards[game].into(), steps.collect(), None).map_err(value_error)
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
            &vec![Bitboard::EMPTY; games],
            &vec![Episode::default(); games],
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
            let (group, game) = self.place(game)?;
            let (group, board) =
                (&mut self.groups[group], boards.get(index).unwrap_or(&Bitboard::EMPTY));
            group.draws[game].seed = seed.unwrap_or(group.draws[game].seed);
            group.restart_on(*board, game, queue);
            note_stray_colors(py, board, group.draws[game].colors())?;
        }
        Ok(())
    }

    /// Plays a move in each game. A game that had ended starts again instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        moves: PyReadonlyArray1<u8>,
        threads: usize,
    ) -> PyResult<Arrays<'py>> {
        let (moves, threads) = (move_for_each(self.count(), &moves)?, self.useful(threads));
        let mut played = Played::new(moves.len());
        let parts = self.groups.iter_mut().zip(moves.chunks(GROUP)).zip(played.parts(GROUP));
        py.detach(|| share(threads, parts, |((group, moves), room)| group.play(moves, room)));
        Ok(played.into_arrays(py))
    }

    /// New arrays of the boards, the visible pairs and the legal moves.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        threads: usize,
    ) -> PyResult<(Array3<'py>, Array3<'py>, Bound<'py, PyArray2<bool>>)> {
        let (count, visible) = (self.count(), self.settings.visible);
        let boards = empty_array(py, [count, ROWS, COLUMNS])?;
        let (pairs, masks) =
            (empty_array(py, [count, visible, 2])?, empty_array(py, [count, MOVES])?);
        let mut rooms = (boards.readwrite(), pairs.readwrite(), masks.readwrite());
        let parts = (self.groups.iter())
            .zip(rooms.0.as_slice_mut()?.chunks_mut(GROUP * ROWS * COLUMNS))
            .zip(rooms.1.as_slice_mut()?.chunks_mut(GROUP * visible * 2))
            .zip(rooms.2.as_slice_mut()?.chunks_mut(GROUP * MOVES));
        py.detach(|| {
            share(self.useful(threads), parts, |(((group, cells), pairs), masks)| {
                write_boards(&group.boards, cells);
                group.upcoming.write(pairs.as_chunks_mut().0);
                write_masks(group.legal.iter().copied(), masks);
            });
        });
        Ok((boards, pairs, masks))
    }

    /// A game's board and visible pairs.
    fn position(&self, game: Number) -> PyResult<classes::Position> {
        self.in_view(game).map(classes::Position)
    }

    /// The same as a picture: red, green and blue for each pixel.
    fn pixels<'py>(&self, py: Python<'py>, game: Number) -> PyResult<Array3<'py>> {
        frame_array(py, &Poster::new(&self.in_view(game)?).image())
    }

    /// The same as text with ANSI colours.
    fn ansi(&self, game: Number) -> PyResult<String> {
        let (group, game) = self.place(game)?;
        let Group { boards, upcoming, .. } = &self.groups[group];
        let title = format!("move {}", upcoming.placed(game) + 1);
        let next = format!("next: {}", texts(upcoming.of(game)).join(" "));
        let panel = terminal::Panel::new(title, &boards[game].into()).full_height().note(next);
        Ok(terminal::side_by_side(&[panel], TEXT_WIDTH))
    }

    fn __deepcopy__(&self, _memo: &Object) -> SoloGames {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let boards: Vec<_> = self.groups.iter().flat_map(|group| &group.boards).collect();
        let episodes: Vec<_> = self.groups.iter().flat_map(Group::episodes).collect();
        let saved = serde_json::to_string(&(self.settings, boards, episodes));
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
        Ok(SoloGames::resume(settings, &boards, &episodes))
    }
}
