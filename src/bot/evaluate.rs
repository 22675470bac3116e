//! What any board is worth, for a search of your own.

use std::cmp::Reverse;

use super::appraise::Appraiser;
use super::network::Network;
use crate::bitboard::Backend;
use crate::rules::{COLUMNS, POP, VISIBLE_ROWS};
use crate::{Bitboard, CellSet, Color, Move, Outcome, Side, Spot, batch};

/// So many boards have about enough chains to fill a few batches.
const CHUNK: usize = 256;

/// Puyos of one colour, dropped into one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Trigger {
    /// The column, from zero.
    pub column: usize,
    /// Their colour.
    pub color: Color,
    /// How many, from 1 to 3.
    pub count: usize,
}

impl Trigger {
    pub(crate) fn one(column: usize, color: Color) -> Trigger {
        Trigger { column, color, count: 1 }
    }

    /// `board` with these puyos on top. Nothing is fired.
    pub fn dropped_on(self, board: Bitboard) -> Bitboard {
        let rows = board.height(self.column)..;
        let cells = rows.take(self.count).map(|row| Spot::new(self.column, row));
        board.painted(cells.collect::<CellSet>(), self.color)
    }

    /// The columns that a pair can reach, and that have a visible cell free.
    pub(crate) fn columns(board: &Bitboard) -> impl Iterator<Item = usize> + use<> {
        let (moves, heights) = (board.moves(), board.heights());
        (0..COLUMNS).filter(move |&column| {
            let upright = Move::new(column, Side::Up);
            heights[column] < VISIBLE_ROWS && upright.is_some_and(|it| moves.contains(it))
        })
    }
}

/// A board's potential chain, and its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Evaluation {
    /// The most rounds that one trigger fires.
    pub chain: usize,
    /// The points of that chain.
    pub score: u32,
    /// The trigger. Of several, it is the one with the fewest puyos, and then the most points.
    pub trigger: Option<Trigger>,
    /// About the points that the solo bot expects to make of the board in the end.
    pub value: u32,
}

/// Evaluates each board, once its floating puyos have fallen.
///
/// A board that pops as it stands has that chain and no trigger, and its value is its score.
/// A dead one is worth nothing.
///
/// ```
/// use puyochain::{Bitboard, bot};
///
/// let board: Bitboard = "RG....\nRRG...\nGGB...".parse()?;
/// let found = bot::evaluate(&[board])[0];
/// assert_eq!(found.chain, 2);
/// assert_eq!(found.trigger.unwrap().dropped_on(board).chain_len(), 2);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
pub fn evaluate(boards: &[Bitboard]) -> Vec<Evaluation> {
    let mut appraiser = Appraiser::new(Network::solo(), Backend::best());
    let mut all = Vec::with_capacity(boards.len());
    for chunk in boards.chunks(CHUNK) {
        let mut settled = chunk.to_vec();
        settled.iter_mut().filter(|board| !board.is_settled()).for_each(Bitboard::settle);
        let is_quiet = |board: &Bitboard| !board.pops() && !board.is_dead();
        let quiet: Vec<_> = settled.iter().copied().filter(is_quiet).collect();
        let mut valued = potentials(&quiet).into_iter().zip(appraiser.appraise(&quiet));
        for mut board in settled {
            let of_quiet = is_quiet(&board).then(|| valued.next()).flatten();
            all.push(match of_quiet {
                Some((found, worth)) => Evaluation { value: worth.value.max(0) as u32, ..found },
                None => {
                    let Outcome { chain, score } = board.fire_scored();
                    let value = if board.is_dead() { 0 } else { score };
                    Evaluation { chain, score, trigger: None, value }
                }
            });
        }
    }
    all
}

/// The potential chain of each settled board, with no value.
pub(crate) fn potentials(boards: &[Bitboard]) -> Vec<Evaluation> {
    let (mut triggers, mut fired) = (Vec::new(), Vec::new());
    for (index, board) in boards.iter().enumerate() {
        for color in Color::ALL {
            let beside = board.cells(color).neighbors() - board.filled();
            for column in Trigger::columns(board) {
                let room = VISIBLE_ROWS - board.height(column);
                let is_near = !(beside & CellSet::column(column)).is_empty();
                let counts = (1..POP).take(if is_near { room } else { 0 });
                let mut tried = counts.map(|count| Trigger { column, color, count });
                if let Some(trigger) = tried.find(|trigger| trigger.dropped_on(*board).pops()) {
                    triggers.push((index, trigger));
                    fired.push(trigger.dropped_on(*board));
                }
            }
        }
    }
    let mut outcomes = vec![Outcome::default(); fired.len()];
    batch::fire(&mut fired, &mut outcomes);

    let merit = |it: &Evaluation| (it.chain, Reverse(it.trigger.map(|it| it.count)), it.score);
    let mut best = vec![Evaluation::default(); boards.len()];
    for ((index, trigger), Outcome { chain, score }) in triggers.into_iter().zip(outcomes) {
        let found = Evaluation { chain, score, trigger: Some(trigger), value: 0 };
        if merit(&found) > merit(&best[index]) {
            best[index] = found;
        }
    }
    best
}
