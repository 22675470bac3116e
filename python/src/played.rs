//! What goes into a step of many games, and what comes out.

use numpy::{PyArray1, PyReadonlyArray1};
use puyochain::Move;
use puyochain::batch::Report;
use pyo3::prelude::*;

use crate::arrays::moves_of;
use crate::errors::value_error;

type Array1<'py, T> = Bound<'py, PyArray1<T>>;
/// A [`Played`], field by field.
pub type Arrays<'py> = (Array1<'py, i64>, Array1<'py, i64>, Array1<'py, bool>, Array1<'py, bool>);

pub fn move_for_each(games: usize, indices: &PyReadonlyArray1<u8>) -> PyResult<Vec<Move>> {
    let moves = moves_of(indices.as_slice()?)?;
    if moves.len() != games {
        return Err(value_error("each game needs one move"));
    }
    Ok(moves)
}

/// What a step comes to in each game. It starts as zeros.
pub struct Played<Numbers = Vec<i64>, Flags = Vec<bool>> {
    /// Each chain's length or, in a match, who has won.
    pub results: Numbers,
    pub scores: Numbers,
    pub terminated: Flags,
    pub truncated: Flags,
}

pub type Part<'a> = Played<&'a mut [i64], &'a mut [bool]>;

impl Part<'_> {
    /// As if nothing had happened in this game.
    pub fn clear(&mut self, game: usize) {
        (self.results[game], self.scores[game]) = (0, 0);
        (self.terminated[game], self.truncated[game]) = (false, false);
    }
}

/// In a game alone, an unreachable move ends the episode.
impl Report for Part<'_> {
    fn fired(&mut self, games: &[usize], chains: &[u8], scores: &[u32]) {
        for ((&game, &chain), &score) in games.iter().zip(chains).zip(scores) {
            (self.results[game], self.scores[game]) = (chain.into(), score.into());
        }
    }

    fn unreachable(&mut self, game: usize) {
        self.terminated[game] = true;
    }
}

impl Played {
    pub fn new(games: usize) -> Played {
        let (results, scores) = (vec![0; games], vec![0; games]);
        Played { results, scores, terminated: vec![false; games], truncated: vec![false; games] }
    }

    /// For so many games at a time.
    pub fn parts(&mut self, games: usize) -> impl Iterator<Item = Part<'_>> {
        let numbers = self.results.chunks_mut(games).zip(self.scores.chunks_mut(games));
        let flags = self.terminated.chunks_mut(games).zip(self.truncated.chunks_mut(games));
        numbers.zip(flags).map(|((results, scores), (terminated, truncated))| Played {
            results,
            scores,
            terminated,
            truncated,
        })
    }

    pub fn into_arrays(self, py: Python) -> Arrays {
        let [results, scores] = [self.results, self.scores].map(|all| PyArray1::from_vec(py, all));
        let [terminated, truncated] =
            [self.terminated, self.truncated].map(|all| PyArray1::from_vec(py, all));
        (results, scores, terminated, truncated)
    }
}
