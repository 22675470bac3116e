//! How long everything takes, in frames. The counts are those of puyoai's referee.

use crate::RoundOutcome;
use crate::rules::{COLUMNS, DEATH, Move, Side, VISIBLE_ROWS};

/// The frames of a match's clock in one second.
pub const FRAMES_A_SECOND: u32 = 60;

/// A match that lasts this long is a draw.
pub(crate) const LAST_FRAME: u32 = 300 * FRAMES_A_SECOND;
/// From an ask until the third pair shows.
pub(crate) const REVEAL: u32 = 16;
/// From when all has landed until the next ask.
pub(crate) const REST: u32 = 12;

/// For a pair to fall one row by itself, and when it is pushed.
pub(crate) const FREE_FALL: u32 = 16;
pub(crate) const PUSHED_FALL: u32 = 2;
/// For a pair to move one column.
pub(crate) const SIDESTEP: u32 = 4;

/// From a lock until the board is checked for groups, if the pair does not split.
pub(crate) const BOUNCE: u32 = 21;

/// The time that a puyo takes to fall by itself, for each number of rows.
const FALL: [u32; 14] = [0, 11, 18, 25, 28, 33, 38, 41, 44, 49, 52, 55, 58, 61];

/// How a pair gets down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
    /// From the ask until the pair locks.
    pub to_lock: u32,
    /// From then until the board is checked for groups.
    pub to_check: u32,
    /// The points that it earns for being pushed down.
    pub points: u32,
}

impl Descent {
    /// `height` gives a column's height before the pair lands.
    #[inline(always)]
    pub(crate) fn of(placement: Move, height: impl Fn(usize) -> usize) -> Descent {
        let (axis, child) = (height(placement.column()), height(placement.child_column()));
        let taken = axis.max(child) + usize::from(placement.side() == Side::Down);
        let rows = VISIBLE_ROWS.saturating_sub(taken) as u32;
        let steps = placement.column().abs_diff(DEATH.column) as u32;
        Descent {
            to_lock: (PUSHED_FALL * rows + SIDESTEP * steps).max(1),
            to_check: BOUNCE + FALL[axis.abs_diff(child)],
            points: rows + 1,
        }
    }
}

/// From a round's pop until the next check.
#[inline]
pub(crate) fn of_round(round: RoundOutcome) -> u32 {
    if round.fall == 0 { 50 } else { 70 + 3 * round.fall }
}

/// From a drop of nuisance until it has landed.
pub(crate) fn of_drop(counts: [u8; COLUMNS], heights: [usize; COLUMNS]) -> u32 {
    let receiving = (0..COLUMNS).filter(|&column| counts[column] > 0);
    let Some(lowest) = receiving.map(|column| heights[column]).min() else { return 0 };
    let shaking = match counts.iter().sum::<u8>() {
        ..=3 => 8,
        4..=18 => 24,
        _ => 32,
    };
    FALL[VISIBLE_ROWS.saturating_sub(lowest)] + shaking
}

/// The points that one nuisance puyo costs. It falls once margin time has come.
#[inline]
pub(crate) fn rate(frame: u32) -> u32 {
    const MARGIN_TIME: u32 = 96 * FRAMES_A_SECOND;
    const STEP: u32 = 16 * FRAMES_A_SECOND;
    const RATES: [u32; 12] = [70, 52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1];
    let steps = (frame + STEP).saturating_sub(MARGIN_TIME) / STEP;
    RATES[(steps as usize).min(RATES.len() - 1)]
}
