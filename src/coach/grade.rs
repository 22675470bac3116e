//! Grading a move by the share of its position's value that it gives up.

use serde::Serialize;

use super::Tip;
use super::think::Outlook;
use crate::Pair;

/// The losses from which a move is an inaccuracy, a mistake and a blunder. Coming one move later
/// to the same chain is a loss of 0.04.
const LIMITS: [f32; 3] = [0.05, 0.1, 0.18];
/// The standard errors of a loss that are put down to the luck of the imagined futures.
const DOUBT: f32 = 1.5;
/// The noise of the machine's values, which come without their futures.
const MACHINE_NOISE: f32 = 0.05;
/// The loss at which a move's accuracy is 50.
const HALVING: f32 = 0.02;

/// How good a move is. The last three are marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// The coach's own move, or one from the book.
    Best,
    /// As good, as far as the coach can tell.
    Good,
    /// It costs about a move or two.
    Inaccuracy,
    /// It costs a few moves.
    Mistake,
    /// It costs five moves or more, or the game.
    Blunder,
}

impl Grade {
    /// The word for it, as in JSON.
    pub fn name(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// Whether a review points the move out.
    pub fn is_mark(self) -> bool {
        self >= Grade::Inaccuracy
    }

    pub(super) fn of(loss: f32) -> Grade {
        let passed = LIMITS.iter().filter(|&&limit| loss >= limit).count();
        [Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder][passed]
    }

    /// The least loss that has this grade.
    pub(super) fn least_loss(self) -> f32 {
        (self as usize).checked_sub(2).map_or(0.0, |mark| LIMITS[mark])
    }
}

/// A player's move beside the coach's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graded {
    /// The move's number in its game, from one.
    pub number: usize,
    /// Its pair.
    pub pair: Pair,
    /// The player's move.
    pub played: Tip,
    /// The coach's.
    pub best: Tip,
    /// The verdict.
    pub grade: Grade,
    /// The share of the value that is lost beyond doubt, from 0 to 1.
    pub loss: f32,
}

impl Graded {
    /// The best move's value, less the player's.
    pub fn cost(&self) -> u32 {
        self.best.value.saturating_sub(self.played.value)
    }

    /// The accuracy of some moves, from 0 to 100: the mean of theirs.
    pub fn accuracy(moves: &[Graded]) -> f64 {
        if moves.is_empty() {
            return 100.0;
        }
        let halvings = moves.iter().map(|graded| graded.loss / HALVING);
        let sum: f32 = halvings.map(|halvings| 1.0 / (1.0 + halvings * halvings)).sum();
        f64::from(1000.0 * sum / moves.len() as f32).round() / 10.0
    }
}

/// The share of the best value that a move gives up, less what may be noise.
pub(super) fn loss(best: &Outlook, played: &Outlook) -> f32 {
    if played.hint.is_fatal && !best.hint.is_fatal {
        return 1.0;
    }
    let value = best.hint.value.max(1) as f32;
    let cost = best.hint.value.saturating_sub(played.hint.value) as f32;
    let gaps = || best.values.iter().zip(&played.values).map(|(one, other)| (one - other) as f32);
    let noise = match gaps().len() as f32 {
        ..2.0 => MACHINE_NOISE * value,
        count => {
            let mean = gaps().sum::<f32>() / count;
            let squares: f32 = gaps().map(|gap| (gap - mean) * (gap - mean)).sum();
            DOUBT * (squares / (count - 1.0) / count).sqrt()
        }
    };
    ((cost - noise) / value).max(0.0)
}
