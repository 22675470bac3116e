//! What a person at the screen sees of a match.

use serde::{Deserialize, Serialize};

use super::seat::Seat;
use super::side::{Phase, Side};
use super::timing::{REST, REVEAL};
use crate::rules::COLUMNS;
use crate::{Bitboard, Move, MoveSet, Pair};

/// The pair in hand and the next two.
const WINDOW: usize = 3;

/// All that a player may know in one frame. Its JSON is an ask of our protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The clock.
    pub frame: u32,
    /// Where the player sits.
    #[serde(default, rename = "player")]
    pub seat: Seat,
    /// The player's own side.
    pub you: Sight,
    /// The other side.
    pub opponent: Sight,
}

/// One side of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sight {
    /// The board. It holds the groups that are about to pop, and no pair that has yet to lock.
    #[serde(rename = "rows")]
    pub board: Bitboard,
    #[serde(with = "list")]
    pub(super) pairs: [Option<Pair>; WINDOW],
    /// The nuisance of a chain that is still running against this side.
    #[serde(default)]
    pub pending: u32,
    /// The nuisance that falls after this side's next move, unless that move cancels it.
    #[serde(default)]
    pub confirmed: u32,
    /// The points of its pops, of its pairs' descents, and of its all clears.
    #[serde(default)]
    pub score: u32,
    /// The reachable moves, if this side is asked. Nobody sees the opponent's.
    #[serde(default, skip_serializing_if = "MoveSet::is_empty")]
    pub moves: MoveSet,
    /// The number of pairs that have locked.
    #[serde(default)]
    pub played: usize,
    /// The points that were too few to send one more puyo.
    #[serde(default)]
    pub leftover: u32,
    /// Whether an all clear waits to add 30 puyos to the next pop.
    #[serde(default)]
    pub all_clear: bool,
    /// The rounds that have popped in a chain that is running.
    #[serde(default)]
    pub chain: u8,
    /// The frame in which the board next pops or settles, if a pair has locked.
    #[serde(default)]
    pub next_check: Option<u32>,
    /// The frame of the next ask, if the board has settled.
    #[serde(default)]
    pub next_ask: Option<u32>,
    /// The pair that has locked and its move, until all has landed.
    #[serde(skip)]
    pub locked: Option<(Pair, Move)>,
    /// What happens in this very frame.
    #[serde(skip)]
    pub events: Events,
}

/// What happens on one side in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Events {
    /// The player is asked for a move.
    pub ask: bool,
    /// The third pair comes into view.
    pub reveal: bool,
    /// The pair locks.
    pub lock: bool,
    /// A round pops.
    pub pop: Option<Pop>,
    /// So many nuisance puyos fall into each column. They are on the board already.
    pub drop: Option<[u8; COLUMNS]>,
    /// The nuisance has landed.
    pub drop_lands: bool,
}

/// One round of a chain in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pop {
    /// The board with the groups still on it.
    pub before: Bitboard,
    /// The round's points.
    pub score: u32,
    /// The nuisance that it makes, before any of that is cancelled.
    pub nuisance: u32,
}

impl Sight {
    /// The visible pairs that have yet to lock, the one in hand first.
    #[inline]
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        self.pairs.into_iter().flatten()
    }

    #[inline]
    pub(super) fn of(side: &Side, now: u32, is_over: bool) -> Sight {
        let Side { game, due, latest, rounds, .. } = side;
        let falling = latest.placed.filter(|_| now < latest.locks);
        let has_landed = due.phase() == Phase::Ask && now + REST >= due.frame();
        let locked = latest.placed.filter(|_| falling.is_none() && !has_landed);
        let is_revealed = !has_landed && now >= latest.asked + REVEAL;
        let visible = WINDOW - usize::from(!is_revealed) - usize::from(locked.is_some());
        let mut pairs = falling.map(|(pair, _)| pair).into_iter().chain(game.pairs()).take(visible);

        let is_asked = has_landed && now == due.frame() && !is_over;
        let is_checked = falling.is_none() && now < latest.settles;
        let next_check = if due.phase() == Phase::Pop { due.frame() } else { latest.settles };
        let is_resting = due.phase() == Phase::Ask && (latest.settles..due.frame()).contains(&now);
        let unearned = if falling.is_some() { latest.drop_points } else { 0 };
        Sight {
            board: match falling {
                Some(_) => latest.before,
                None if due.phase() == Phase::Pop => board_after(side, rounds.popped),
                None => *game.board(),
            },
            pairs: std::array::from_fn(|_| pairs.next()),
            pending: side.pending,
            confirmed: side.confirmed,
            score: side.score - unearned,
            moves: if is_asked { game.moves() } else { MoveSet::NONE },
            played: game.played() - usize::from(falling.is_some()),
            leftover: side.attack.leftover() - unearned,
            all_clear: side.attack.has_all_clear(),
            chain: if is_checked { rounds.earlier + rounds.popped } else { 0 },
            next_check: is_checked.then_some(next_check),
            next_ask: is_resting.then_some(due.frame()),
            locked,
            events: Events {
                ask: is_asked || (falling.is_some() && now == latest.asked),
                ..events(side, now)
            },
        }
    }

    /// The first frame after `now` in which a side has an event.
    pub(super) fn next_change(side: &Side, now: u32) -> u32 {
        let Side { due, latest, .. } = side;
        let reveal = latest.placed.map(|_| latest.asked + REVEAL);
        let frames = [reveal, Some(latest.locks), drop_landing(side)].into_iter().flatten();
        frames.filter(|&frame| frame > now).fold(due.frame(), u32::min)
    }
}

/// All but the ask.
#[inline]
fn events(side: &Side, now: u32) -> Events {
    let Side { latest, rounds, .. } = side;
    let (pop_frame, nuisance) = rounds.last_pop;
    let popping = rounds.popped.checked_sub(1).filter(|_| now == pop_frame);
    Events {
        ask: false,
        reveal: latest.placed.is_some() && now == latest.asked + REVEAL,
        lock: latest.placed.is_some() && now == latest.locks,
        pop: popping.map(|round| Pop {
            before: board_after(side, round),
            score: rounds.all()[usize::from(round)].score,
            nuisance,
        }),
        drop: drop_landing(side).filter(|_| now == latest.settles).map(|_| latest.dropped),
        drop_lands: drop_landing(side) == Some(now),
    }
}

#[inline]
fn drop_landing(Side { due, latest, .. }: &Side) -> Option<u32> {
    let rest = if due.phase() == Phase::Ask { REST } else { 0 };
    (latest.dropped != [0; COLUMNS]).then(|| due.frame() - rest)
}

/// The board once the latest pair has locked and so many rounds have popped.
fn board_after(side: &Side, rounds: u8) -> Bitboard {
    let mut board = side.latest.before;
    if let Some((pair, placement)) = side.latest.placed {
        board.place(pair, placement);
    }
    for round in 1..=rounds {
        board.pop_round(round.into());
    }
    board
}

/// The visible pairs as a JSON list.
mod list {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Pair, WINDOW};

    type Window = [Option<Pair>; WINDOW];

    pub fn serialize<S: Serializer>(pairs: &Window, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(pairs.iter().flatten())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Window, D::Error> {
        let pairs = Vec::<Pair>::deserialize(deserializer)?;
        Ok(std::array::from_fn(|index| pairs.get(index).copied()))
    }
}
