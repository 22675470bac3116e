//! What to compose, and the requests that counting rules out.

use std::ops::RangeInclusive;

use super::difficulty::{self, LEVELS};
use crate::rules::{COLUMNS, POP, ROWS};
use crate::search::solve::{Obstacle, SolveError, check_goal, is_broad};
use crate::{Color, Comparison, Goal, Measure, PositionError, Selector, Target};

/// Each pair more takes about ten times as long, and eight take minutes.
const LENGTHS: RangeInclusive<usize> = 1..=8;
const COLORS: RangeInclusive<usize> = 2..=Color::ALL.len();

/// Which puzzles to make. One request gives the same ones on any platform and number of threads.
///
/// ```
/// use puyochain::search::compose::Request;
///
/// let mut request = Request::new("chain 5".parse()?, 3);
/// request.difficulty = 6..=10;
/// request.seed = 7;
/// # Ok::<(), puyochain::GoalError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Request {
    /// The puzzles' goal.
    pub goal: Goal,
    /// The number of pairs, 1 to 8.
    pub length: usize,
    /// The number of colours to draw from, 2 to 5. The default is 4, or 5 if the goal needs them.
    /// Those that the goal names, and those of a given position, are always among them.
    pub colors: usize,
    /// With more than 0, the default, each board has from one to so many nuisance puyos. A goal
    /// that is about nuisance gets what it needs.
    pub nuisance: usize,
    /// The [difficulties](super::Composed::difficulty) to keep. The default is all, `1..=10`.
    pub difficulty: RangeInclusive<u8>,
    /// The default is 0.
    pub seed: u64,
    /// Whether a given position's pairs stay at the head of the queue, as they do by default. Its
    /// nuisance drops keep their places in the queue either way.
    pub keeps_pairs: bool,
}

/// Why there can be no such puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ComposeError {
    /// The number of pairs is out of range.
    #[error("a puzzle is composed with 1 to 8 pairs, not {0}")]
    Length(usize),
    /// The number of colours is out of range.
    #[error("puzzles are made of 2 to 5 colours, not {0}")]
    Colors(usize),
    /// The goal needs this many colours, which is more than the request allows.
    #[error("the goal needs {0} colours")]
    TooFewColors(usize),
    /// The range holds no difficulty that such a puzzle can have.
    #[error("the difficulty of such a puzzle is from 1 to {0}")]
    Difficulty(u8),
    /// No board can meet the goal.
    #[error("the goal cannot be met: {0}")]
    Impossible(Obstacle),
    /// The goal's total needs this many puyos, which do not fit on one board.
    #[error("the goal needs {0} puyos on the board at once, and a board holds 78")]
    NoRoom(usize),
    /// The goal clears the board with an exact total, and the pairs alone bring this many puyos.
    #[error("the pairs bring {0} puyos to clear, which is more than the goal's total")]
    TooManyPuyos(usize),
    /// The position has this many pairs, which is more than the request's length.
    #[error("the position already has {0} pairs, which is more than the length asked for")]
    TooManyPairs(usize),
    /// Counting shows that no queue of this length brings the puyos that the board needs.
    #[error("no queue of this length brings the puyos that the goal needs on this board")]
    TooFewPuyos,
    /// The given board is not quiet.
    #[error("the board already pops; take its trigger out first")]
    AlreadyPops,
    /// The given board's death cell is filled.
    #[error("column 3 is full, so the game is over and no pair can be placed")]
    Dead,
    /// The given position cannot take pairs.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The solver does not take the goal.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Request {
    /// The request for puzzles with this goal and so many pairs.
    pub fn new(goal: Goal, length: usize) -> Request {
        let colors = colors_needed(goal).clamp(4, *COLORS.end());
        Request {
            goal,
            length,
            colors,
            nuisance: 0,
            difficulty: LEVELS,
            seed: 0,
            keeps_pairs: true,
        }
    }

    /// The colours to use: the goal's and `given`, then the first others.
    pub(super) fn palette(&self, given: impl IntoIterator<Item = Color>) -> Vec<Color> {
        let named = self.selectors().filter_map(|of| match of {
            Selector::Color(color) => Some(color),
            _ => None,
        });
        let mut palette: Vec<Color> = named.chain(given).collect();
        palette.sort();
        palette.dedup();
        for color in Color::ALL {
            if palette.len() < self.colors && !palette.contains(&color) {
                palette.push(color);
            }
        }
        palette.sort();
        palette
    }

    /// The puyos that the goal names.
    fn selectors(&self) -> impl Iterator<Item = Selector> {
        let counted = self.goal.target().and_then(|target| target.measure.selector());
        counted.into_iter().chain(self.goal.clear())
    }

    pub(super) fn check(&self, palette: &[Color]) -> Result<(), ComposeError> {
        if !LENGTHS.contains(&self.length) {
            return Err(ComposeError::Length(self.length));
        } else if !COLORS.contains(&self.colors) {
            return Err(ComposeError::Colors(self.colors));
        } else if let Some(obstacle) = Obstacle::to(self.goal) {
            return Err(ComposeError::Impossible(obstacle));
        }
        let hardest = difficulty::highest(self.goal, self.length);
        if !(1..=hardest).any(|level| self.difficulty.contains(&level)) {
            return Err(ComposeError::Difficulty(hardest));
        }
        if colors_needed(self.goal) > palette.len() {
            return Err(ComposeError::TooFewColors(colors_needed(self.goal)));
        }
        Ok(check_goal(self.goal)?)
    }

    /// A new puzzle is won by one chain, so all that a total counts is on the board at once.
    pub(super) fn check_total(&self) -> Result<(), ComposeError> {
        let Some(Target { measure: Measure::TotalCount(of), comparison, n }) = self.goal.target()
        else {
            return Ok(());
        };
        let needed = usize::from(n) + if of == Selector::Nuisance { POP } else { 0 };
        let counts_every_pair = is_broad(of) && self.goal.clear().is_some_and(is_broad);
        if needed > COLUMNS * ROWS {
            Err(ComposeError::NoRoom(needed))
        } else if counts_every_pair && comparison == Comparison::Exactly && needed < 2 * self.length
        {
            Err(ComposeError::TooManyPuyos(2 * self.length))
        } else {
            Ok(())
        }
    }
}

fn colors_needed(goal: Goal) -> usize {
    match goal.target() {
        Some(Target { measure: Measure::Colors | Measure::TotalColors, n, .. }) => n.into(),
        _ => 0,
    }
}
