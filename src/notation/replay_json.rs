//! A replay as JSON.

use serde::Serialize;

use crate::{Event, Move, Pair, Replay, Round, Spot, Step, Turn};

#[derive(Serialize)]
struct Report<T> {
    chain: usize,
    score: u32,
    nuisance: u32,
    leftover: u32,
    all_clear: bool,
    dead: bool,
    rounds: Vec<RoundReport>,
    turns: Vec<TurnReport>,
    r#final: Vec<String>,
    #[serde(flatten)]
    more: T,
}

#[derive(Serialize)]
struct RoundReport {
    turn: usize,
    round: usize,
    before: Vec<String>,
    groups: Vec<GroupReport>,
    cleared: Vec<CellReport>,
    softened: Vec<CellReport>,
    score: u32,
    total: u32,
    nuisance: u32,
    leftover: u32,
    after: Vec<String>,
}

#[derive(Serialize)]
struct GroupReport {
    color: char,
    size: usize,
    cells: Vec<CellReport>,
}

#[derive(Serialize)]
struct CellReport {
    column: usize,
    row: usize,
    cell: char,
}

#[derive(Default, Serialize)]
struct TurnReport {
    pair: Option<Pair>,
    r#move: Option<Move>,
    drop: Option<Vec<u8>>,
    chain: usize,
    score: u32,
    meets_goal: bool,
}

/// A replay with every round, and the keys of `more`, as one line of JSON.
///
/// Columns and rows are counted from one, at the bottom left.
///
/// ```
/// use puyochain::{Board, notation};
///
/// let board: Board = "RRRR..".parse()?;
/// let json = notation::replay_json(&board.chain().into(), ());
/// assert!(json.starts_with(r#"{"chain":1,"score":40,"#));
/// # Ok::<(), notation::ReadError>(())
/// ```
#[doc(hidden)]
pub fn replay_json(replay: &Replay, more: impl Serialize) -> String {
    let rounds = replay.events().filter_map(|event| Some(round_report(event, event.round()?)));
    let rounds: Vec<RoundReport> = rounds.collect();
    let report = Report {
        chain: replay.longest_chain(),
        score: replay.score(),
        nuisance: replay.nuisance(),
        leftover: rounds.last().map_or(0, |last| last.leftover),
        all_clear: replay.is_all_clear(),
        dead: replay.end().is_dead(),
        rounds,
        turns: replay.turns().iter().map(turn_report).collect(),
        r#final: replay.end().rows(),
        more,
    };
    serde_json::to_string(&report).expect("strings, numbers and lists always serialise")
}

fn round_report(event: Event, round: &Round) -> RoundReport {
    let cell = |&spot: &Spot| CellReport {
        column: spot.column + 1,
        row: spot.row + 1,
        cell: round.before()[spot].letter(),
    };
    let groups = round.groups().iter().map(|group| GroupReport {
        color: group.color().letter(),
        size: group.cells().len(),
        cells: group.cells().iter().map(cell).collect(),
    });
    RoundReport {
        turn: event.turn_number(),
        round: event.round_number(),
        before: round.before().rows(),
        groups: groups.collect(),
        cleared: round.cleared().iter().map(cell).collect(),
        softened: round.softened().iter().map(cell).collect(),
        score: round.score(),
        total: event.total(),
        nuisance: round.nuisance(),
        leftover: round.leftover(),
        after: round.after().rows(),
    }
}

fn turn_report(turn: &Turn) -> TurnReport {
    let (chain, score) = (turn.chain().len(), turn.chain().score());
    let outcome =
        TurnReport { chain, score, meets_goal: turn.meets_goal(), ..TurnReport::default() };
    match turn.step() {
        Some(Step::Pair(pair, Some(placement))) => {
            TurnReport { pair: Some(pair), r#move: Some(placement), ..outcome }
        }
        Some(Step::Drop(counts)) => TurnReport { drop: Some(counts.to_vec()), ..outcome },
        _ => outcome,
    }
}
