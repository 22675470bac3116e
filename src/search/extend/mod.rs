//! Finding what to add to a board for the longest chain.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//! use puyochain::search::extend::extend;
//!
//! let board = "G.....\nRRRGGG".parse()?;
//! let extended = extend(&board, 3, |_done| Continue(()))?;
//! let best = extended.extensions.last().unwrap();
//! assert_eq!((best.added.len(), best.chain), (2, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod walk;

use std::ops::ControlFlow;

use super::field::Field;
use super::fours::most_fours;
use crate::rules::COLUMNS;
use crate::{Board, Cell, Color, Selector, Size, Spot};

/// The best way to add a given number of puyos.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extension {
    /// On a board that already pops, the trigger to take off first, if any.
    pub lifted: Option<Spot>,
    /// The puyos to drop, in order.
    pub added: Vec<(Spot, Color)>,
    /// Where the last of them sets the chain off. `None` if the board's own trigger stays.
    pub trigger: Option<Spot>,
    /// The board with all of them on it.
    pub board: Board,
    /// The number of rounds in its chain.
    pub chain: usize,
    /// The chain's score.
    pub score: u32,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extended {
    /// The length of the chain that the board has as it stands. Every extension is longer.
    pub own_chain: usize,
    /// One for each number of puyos that gives a longer chain than any fewer do, fewest first.
    pub extensions: Vec<Extension>,
    /// Whether the search ran to its end. If not, the last extension may not be the best of its
    /// size.
    pub is_complete: bool,
}

impl Extended {
    /// The length of the longest chain: the last extension's, or else the board's own.
    pub fn longest(&self) -> usize {
        self.extensions.last().map_or(self.own_chain, |best| best.chain)
    }
}

/// Why a board cannot be extended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExtendError {
    /// The death cell is filled.
    #[error("column 3 is full, so the game is over and nothing can be dropped")]
    Dead,
    /// Only the standard board has a death cell.
    #[error("extending needs a 6x12 board, and this one is {0}")]
    NotStandard(Size),
}

/// The number of boards that differ by exactly `puyos` puyos, were every column deep enough.
fn boards_with(puyos: usize) -> f64 {
    let ways_to_share =
        (1..COLUMNS).map(|column| (puyos + column) as f64 / column as f64).product::<f64>();
    ways_to_share * (Color::ALL.len() as f64).powf(puyos as f64)
}

/// The most boards that [`extend`] considers when it may add `add` puyos to a quiet board. Its time
/// is in proportion.
#[doc(hidden)]
pub fn boards_to_consider(add: usize) -> f64 {
    (1..=add.min(ROOM)).map(boards_with).sum()
}

/// No more puyos than this fit on a board.
const ROOM: usize = COLUMNS * crate::rules::ROWS;

/// Finds the longest chain that dropping at most `add` single puyos, of any of the five colours,
/// can fire.
///
/// The board settles first. Nothing may pop, and the death cell stays free, until the last puyo
/// lands. The search is exhaustive; among chains of one length the highest score wins.
///
/// A board that already pops gets only chains that are longer than its own. The puyos go on top of
/// it as it stands, or on the quiet board that is left once a trigger is lifted off a column's top.
///
/// `on_progress` is called every few milliseconds with the share of the search that is done, from 0
/// to 1, and stops it by returning `Break`.
pub fn extend(
    board: &Board,
    add: usize,
    on_progress: impl Fn(f64) -> ControlFlow<()> + Sync,
) -> Result<Extended, ExtendError> {
    let mut board = board.clone();
    board.settle();
    let own_chain = board.chain().len();
    if board.size() != Size::STANDARD {
        return Err(ExtendError::NotStandard(board.size()));
    } else if own_chain == 0 && board.is_dead() {
        return Err(ExtendError::Dead);
    }
    let starts = starts(board);
    let add = add.min(starts.iter().map(Start::room).fold(0, usize::max));
    let mut extended = Extended { own_chain, extensions: Vec::new(), is_complete: true };
    for puyos in 1..=add {
        let (earlier, all) = (boards_to_consider(puyos - 1), boards_to_consider(add));
        let mut found = Vec::new();
        for (index, start) in starts.iter().enumerate() {
            let to_beat = extended.longest();
            if !extended.is_complete || longest_possible(&start.board, puyos) <= to_beat {
                continue;
            }
            let report = |done: f64| {
                let done = (index as f64 + done) / starts.len() as f64;
                on_progress((earlier + done * boards_with(puyos)) / all)
            };
            let (best, is_complete) = walk::best_with(&start.board, puyos, to_beat, &report);
            found.extend(best.map(|best| start.extension(best)));
            extended.is_complete = is_complete;
        }
        extended.extensions.extend(found.into_iter().max_by_key(|best| (best.chain, best.score)));
    }
    Ok(extended)
}

/// A board to add puyos to.
struct Start {
    board: Board,
    lifted: Option<Spot>,
}

/// The board itself and, if it pops, each playable quiet board that has one puyo less on top.
fn starts(board: Board) -> Vec<Start> {
    let without_top = |column| {
        let top = Spot::new(column, board.height(column).checked_sub(1)?);
        let mut rest = board.clone();
        rest[top] = Cell::Empty;
        let is_trigger = !board.chain().is_empty() && rest.chain().is_empty();
        (is_trigger && !rest.is_dead()).then_some(Start { board: rest, lifted: Some(top) })
    };
    let mut starts: Vec<Start> = (0..COLUMNS).filter_map(without_top).collect();
    // Of equal extensions the last wins, and this one keeps all of the user's puyos.
    starts.push(Start { board, lifted: None });
    starts
}

impl Start {
    fn room(&self) -> usize {
        ROOM - (0..COLUMNS).map(|column| self.board.height(column)).sum::<usize>()
    }

    fn extension(&self, walk::Best { chain, score, drops }: walk::Best) -> Extension {
        let mut board = self.board.clone();
        let land =
            |(column, color): (usize, Color)| Some((board.drop_cell(column, color.into())?, color));
        let added: Vec<_> = drops.into_iter().filter_map(land).collect();
        let trigger = added.last().map(|&(spot, _)| spot).filter(|_| self.board.chain().is_empty());
        Extension { lifted: self.lifted, added, trigger, board, chain, score }
    }
}

/// Each round takes four puyos of one colour, so counting colours bounds the chain.
fn longest_possible(board: &Board, puyos: usize) -> usize {
    let counts = Color::ALL.map(|color| board.count(Selector::Color(color)));
    most_fours(&counts, puyos)
}
