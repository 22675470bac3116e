//! `puyo show --json`. Columns and rows are counted from one, at the bottom left.

use puyochain::{Action, Replay, Round, Spot, Turn};
use serde::Serialize;

#[derive(Serialize)]
struct Report {
    chain: usize,
    score: u32,
    nuisance: u32,
    leftover: u32,
    all_clear: bool,
    dead: bool,
    rounds: Vec<RoundReport>,
    turns: Vec<TurnReport>,
    r#final: Vec<String>,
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
    pair: Option<String>,
    r#move: Option<String>,
    drop: Option<Vec<u8>>,
    chain: usize,
    score: u32,
    meets_goal: bool,
}

pub fn line(replay: &Replay) -> String {
    let mut rounds: Vec<RoundReport> = Vec::new();
    for (turn_number, turn) in (1..).zip(replay.turns()) {
        for (number, round) in (1..).zip(turn.chain().rounds()) {
            let earlier_score = rounds.last().map_or(0, |last| last.total);
            rounds.push(round_report(round, turn_number, number, earlier_score));
        }
    }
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
    };
    serde_json::to_string(&report).expect("strings, numbers and lists always serialise") + "\n"
}

fn round_report(round: &Round, turn: usize, number: usize, earlier_score: u32) -> RoundReport {
    let cell =
        |&spot: &Spot| CellReport { column: spot.column + 1, row: spot.row + 1, cell: round.before()[spot].letter() };
    let groups = round.groups().iter().map(|group| GroupReport {
        color: group.color().letter(),
        size: group.cells().len(),
        cells: group.cells().iter().map(cell).collect(),
    });
    RoundReport {
        turn,
        round: number,
        before: round.before().rows(),
        groups: groups.collect(),
        cleared: round.cleared().iter().map(cell).collect(),
        softened: round.softened().iter().map(cell).collect(),
        score: round.score(),
        total: earlier_score + round.score(),
        nuisance: round.nuisance(),
        leftover: round.leftover(),
        after: round.after().rows(),
    }
}

fn turn_report(turn: &Turn) -> TurnReport {
    let (chain, score) = (turn.chain().len(), turn.chain().score());
    let outcome = TurnReport { chain, score, meets_goal: turn.meets_goal(), ..TurnReport::default() };
    match turn.action() {
        Action::Place(pair, placement) => {
            TurnReport { pair: Some(pair.to_string()), r#move: Some(placement.to_string()), ..outcome }
        }
        Action::Drop(counts) => TurnReport { drop: Some(counts.to_vec()), ..outcome },
        _ => outcome,
    }
}
