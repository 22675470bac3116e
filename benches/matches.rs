//! What a move costs in a match, against the same move in a game for one.

use std::hint::black_box;
use std::ops::ControlFlow::Continue;
use std::time::Instant;

use puyochain::versus::{Match, Record, Seat};
use puyochain::{Bitboard, Game, bot};

const MATCHES: u64 = 2000;
const PASSES: usize = 30;

fn main() {
    for player in ["random", "bot:effort=0"] {
        let records: Vec<_> =
            (0..MATCHES).map(|seed| (Match::dealt(seed), played(player, seed))).collect();
        let moves = |record: &Record| Seat::BOTH.map(|seat| record.moves_of(seat).len());
        let moves: usize = records.iter().flat_map(|(_, record)| moves(record)).sum();
        let games: Vec<_> = records
            .iter()
            .flat_map(|(_, record)| Seat::BOTH.map(|seat| alone(record, seat)))
            .collect();
        let scripts: Vec<_> =
            records.iter().map(|(start, record)| (start, script(start, record))).collect();

        let (mut in_match, mut in_game) = (f64::MAX, f64::MAX);
        for _ in 0..PASSES {
            in_match = in_match.min(nanoseconds(|| {
                for (start, script) in &scripts {
                    let mut game = Match::clone(start);
                    script.iter().for_each(|&placement| game.play(placement).unwrap());
                    assert!(black_box(game).is_over());
                }
            }));
            in_game = in_game.min(nanoseconds(|| {
                for (start, turns) in &games {
                    let mut game = start.clone();
                    for &(placement, drop) in turns {
                        game.play(placement).unwrap();
                        drop.map(|counts| game.drop_nuisance(counts));
                    }
                    black_box(game);
                }
            }));
        }
        let frames: u32 = records.iter().map(|(_, record)| record.frame()).sum();
        println!(
            "{player}: {:.1} ns a move in a match, {:.1} in a game: {:.2}x; {:.0} ns for {} frames a match",
            in_match / moves as f64,
            in_game / moves as f64,
            in_match / in_game,
            in_match / MATCHES as f64,
            u64::from(frames) / MATCHES,
        );
    }
}

fn played(player: &str, seed: u64) -> Record {
    let mut record = Record::new(Match::dealt(seed), [player; 2]);
    let [mut first, mut second] = [(); 2].map(|()| bot::player(player).unwrap());
    record.play_out([first.as_mut(), second.as_mut()], || Continue(()));
    record
}

/// Both players' moves, in the order in which they are asked for.
fn script(start: &Match, record: &Record) -> Vec<puyochain::Move> {
    let (mut game, mut script) = (start.clone(), Vec::new());
    let mut moves = Seat::BOTH.map(|seat| record.moves_of(seat).iter().copied());
    while let Some(placement) = game.asked().and_then(|seat| moves[seat.index()].next()) {
        game.play(placement).unwrap();
        script.push(placement);
    }
    script
}

type Turns = Vec<(puyochain::Move, Option<[u8; 6]>)>;

/// One side as a game for one: each move, with the nuisance that fell after it.
fn alone(record: &Record, seat: Seat) -> (Game, Turns) {
    let mut turns: Turns =
        record.moves_of(seat).iter().map(|&placement| (placement, None)).collect();
    for view in record.moments() {
        let sight = [view.you, view.opponent][seat.index()];
        if sight.events.drop.is_some() {
            turns[sight.played - 1].1 = sight.events.drop;
        }
    }
    let pairs = record.pairs().iter().copied().cycle().take(turns.len());
    (Game::new(Bitboard::EMPTY, pairs.collect::<Vec<_>>()), turns)
}

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_nanos() as f64
}
