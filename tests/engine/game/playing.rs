//! What a game does at its edges, and its pinned counts.

#[path = "../../../benches/perft/walk.rs"]
mod walk;

use puyochain::bitboard::BitboardError;
use puyochain::{
    Bitboard, Board, Game, GameRef, Move, Options, PlayError, Position, Queue, Scoring,
};

fn start(text: &str) -> Game<Board> {
    text.parse::<Position>().unwrap().start(Options::default())
}

fn named(placement: &str) -> Move {
    placement.parse().unwrap()
}

#[test]
fn perft_counts_are_pinned() {
    for case in &walk::CASES {
        case.run(walk::by_children);
    }
    let shallow = walk::CASES.iter().filter(|case| case.depth < 5);
    shallow.for_each(|case| case.run(walk::by_play));
}

#[test]
fn a_borrowed_game_is_two_cache_lines_at_most() {
    assert!(size_of::<GameRef>() <= 128);
}

#[test]
fn a_queue_starts_again_and_a_list_runs_out() {
    let queue = Queue::new(3);
    let game = Game::new(Bitboard::EMPTY, queue);
    assert!(game.pairs().take(300).eq((0..300).map(|index| queue.pair(index))));

    let mut game = Game::new(Bitboard::EMPTY, &queue.pairs()[..1]);
    game.play(named("1U")).unwrap();
    assert!(game.is_over() && game.pair().is_none());
    assert_eq!(game.play(named("1U")), Err(PlayError::NoPair { number: 2 }));
    game.set_pairs([queue.pair(1)]);
    assert_eq!(game.moves().len(), 22);
}

#[test]
fn a_start_settles_and_takes_the_drops_before_the_first_pair() {
    let floating = start("RRR.R.\n......\npairs: GG");
    assert_eq!(floating.board(), &"RRR.R.".parse().unwrap());

    let position: Position = "RRRRB.\npairs: GG".parse().unwrap();
    assert_eq!(position.start(Options::default()).score(), 0, "the group waits for the first step");
    let steps = [&[puyochain::Step::Drop([0, 0, 0, 0, 0, 1])], position.steps()].concat();
    let game =
        Position::new(position.board().clone(), steps, None).unwrap().start(Options::default());
    assert_eq!((game.score(), game.board()), (40, &"....BO".parse().unwrap()));
}

#[test]
fn an_all_clear_waits_for_the_next_chain() {
    let mut game: Game = start("RR....\npairs: RR GG GG").try_into().unwrap();
    game.play(named("3U")).unwrap();
    game.play(named("3U")).unwrap();
    assert_eq!(
        (game.nuisance(), game.attack().leftover(), game.attack().has_all_clear()),
        (0, 40, true)
    );
    game.play(named("3U")).unwrap();
    assert_eq!((game.nuisance(), game.attack().leftover()), (31, 10));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = Game::new(Bitboard::EMPTY, Queue::new(0));
    game.drop_nuisance([0, 255, 0, 0, 0, 0]);
    let before = game.clone();
    assert!(matches!(game.play(named("1U")), Err(PlayError::Unreachable { number: 1, .. })));
    assert_eq!(game, before);
    game.drop_nuisance([0, 0, 12, 0, 0, 0]);
    assert!(matches!(game.play(named("4U")), Err(PlayError::Dead { .. })));
}

#[test]
fn the_bitboard_refuses_a_game_that_it_would_play_wrongly() {
    let mut options = Options::default();
    options.pop = 3;
    assert_eq!(
        Game::<Bitboard>::try_from(Position::default().start(options)),
        Err(BitboardError::Pop(3))
    );
    assert!(Game::<Bitboard>::try_from(start("W.....\npairs: RR")).is_err());
}

#[test]
fn a_saved_game_that_cannot_be_is_refused() {
    let saved = serde_json::to_value(Game::new(Bitboard::EMPTY, Queue::new(0))).unwrap();
    for (key, value) in [
        ("next", "129"),
        ("queue", r#"[{"drop": [1, 1, 1, 1, 1, 1]}]"#),
        ("board", r#"{"size": "6x12", "rows": ["R.....", "......"]}"#),
        ("board", r#"{"size": "6x12", "rows": ["R...."]}"#),
        ("attack", r#"{"leftover": 70, "all_clear": false}"#),
        ("score", "18446744073709551615"),
    ] {
        let mut changed = saved.clone();
        changed[key] = serde_json::from_str(value).unwrap();
        assert!(serde_json::from_value::<Game>(changed).is_err(), "{key}: {value}");
    }
}

#[test]
fn every_preset_is_written_and_read_back() {
    for (name, scoring) in Scoring::presets() {
        let json = serde_json::to_string(&scoring).unwrap();
        assert_eq!(serde_json::from_str::<Scoring>(&json).unwrap(), scoring, "{name}");
    }
}
