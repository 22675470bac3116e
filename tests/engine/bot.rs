//! The bot, through the library and through `puyo hint` and `puyo play`.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::common::{boards, seeded};
use proptest::prelude::*;
use puyochain::bot::{Bot, BotError, Grade, Played};
use puyochain::{Bitboard, Board, Cell, Dealer, Game, Move, Options, Pair, Position, Queue, Side};

fn go_on(_: f64) -> ControlFlow<()> {
    Continue(())
}

fn quick() -> Bot {
    let mut bot = Bot::default();
    (bot.visible, bot.effort) = (2, 1);
    bot
}

fn game(text: &str) -> Game {
    text.parse::<Position>().unwrap().game(Options::default()).unwrap().try_into().unwrap()
}

fn play(bot: Bot, seed: u16) -> Played {
    bot.play(&Game::new(Bitboard::EMPTY, Queue::new(seed)), go_on).unwrap()
}

fn moves(played: &Played) -> Vec<Move> {
    played.turns.iter().map(|turn| turn.0).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn hints_are_the_living_moves_or_else_the_fatal_ones(
        mut board in boards(&[Cell::Nuisance, Cell::Hard]), seed: u64, nuisance in 0..4u8,
    ) {
        board.settle();
        let pairs: Vec<Pair> = Dealer::new(seed).take(2).collect();
        let mut steps = pairs.iter().map(|&pair| puyochain::Step::Pair(pair, None)).collect::<Vec<_>>();
        steps.insert(1, puyochain::Step::Drop([nuisance / 3; 6]));
        let plain = Position::new(board, steps, None).unwrap().start(Options::default());
        let hints = quick().hint(&plain.clone().try_into().unwrap(), go_on);
        if plain.board().is_dead() {
            prop_assert_eq!(hints, Err(BotError::Dead));
            return Ok(());
        }
        let hints = hints.unwrap();
        let lives = |&placement: &Move| !plain.clone().play(placement).unwrap().end().is_dead();
        let legal = plain.moves().distinct_for(pairs[0]);
        let living: Vec<Move> = legal.filter(lives).collect();
        let mut named: Vec<Move> = hints.iter().map(|hint| hint.placement).collect();
        named.sort();
        prop_assert!(hints.is_sorted_by(|better, worse| better.value >= worse.value));
        prop_assert!(hints.iter().all(|hint| hint.is_fatal == living.is_empty()));
        prop_assert_eq!(named, if living.is_empty() { legal.collect() } else { living });
    }
}

#[test]
fn it_builds_and_fires_big_chains_that_the_plain_engine_confirms() {
    let mut total = 0;
    for seed in 4097..4101 {
        let played = play(quick(), seed);
        let mut plain = Game::<Board>::from(Game::new(Bitboard::EMPTY, Queue::new(seed)));
        let mut lost_over = Vec::new();
        for &(placement, outcome) in &played.turns {
            if placement.side() == Side::Up && plain.board().height(placement.column()) == 12 {
                assert!(!lost_over.contains(&placement.column()), "seed {seed}");
                lost_over.push(placement.column());
            }
            assert_eq!(plain.play(placement).unwrap().score(), outcome.score);
        }
        total += played.best().score;
    }
    assert!(total > 4 * 85_000, "{total}");
}

/// CI runs this on several processors. New weights or a new search change it.
#[test]
fn a_game_is_the_same_everywhere() {
    let played = play(quick(), 4097);
    assert_eq!((played.turns.len(), played.best().score), (38, 108_400));
}

#[test]
fn unseen_pairs_change_no_move() {
    for visible in [1, 2, 3] {
        let mut bot = quick();
        (bot.visible, bot.moves) = (visible, 16);
        let shared = Queue::new(4100).pairs()[..10].to_vec();
        let play_with = |ending: &str| {
            let pairs = [shared.clone(), vec![ending.parse().unwrap(); 10]].concat();
            moves(&bot.play(&Game::new(Bitboard::EMPTY, pairs), go_on).unwrap())
        };
        let (one, other) = (play_with("RG"), play_with("PP"));
        assert_eq!(one[..=10 - visible], other[..=10 - visible]);
        assert_ne!(one, other);
    }
    let hint = |pairs: &str| quick().hint(&game(&format!("RGBY..\npairs: {pairs}")), go_on);
    assert_eq!(hint("RG BB"), hint("RG BB PP PY RR"));
}

#[test]
fn it_fires_a_small_target_soon_and_its_best_before_the_moves_run_out() {
    let mut modest = quick();
    modest.target = 2000;
    let played = play(modest, 4101);
    assert!(played.best().score >= 2000 && played.turns.len() <= 20, "{played:?}");

    let mut hurried = quick();
    hurried.moves = 25;
    let played = play(hurried, 4101);
    assert!(played.best().score >= 10_000 && played.turns.len() == 25, "{played:?}");
}

#[test]
fn burying_the_trigger_costs_more_than_waiting_for_it() {
    // A red beside the reds fires a 4-chain of 2,280 points, and the second pair has one.
    let game = game(".GBY..\n.RGBY.\nYRGBY.\nPRGBY.\npairs: BB RY");
    let mut bot = quick();
    bot.target = 2000;
    let grade = |placement: &str| bot.grade(&game, placement.parse().unwrap(), go_on).unwrap();
    assert!(grade("1U").cost() > grade("6U").cost(), "{:?} {:?}", grade("1U"), grade("6U"));
    assert!(grade("6U").played.chain >= 4);
    assert_eq!(grade("1D").cost(), grade("1U").cost());
    assert_eq!(grade("2L").cost(), grade("1R").cost());
}

#[test]
fn a_move_that_is_not_among_the_hints_is_fatal() {
    let game = game(&("..G..R\n..R..G\n".repeat(5) + "pairs: BY"));
    let hints = quick().hint(&game, go_on).unwrap();
    let played = |placement| Grade::from_hints(&hints, &game, placement).unwrap().played;
    assert!(played("3U".parse().unwrap()).is_fatal);
    assert_eq!(played(hints[3].placement), hints[3]);
}

#[test]
fn a_cancelled_game_keeps_its_moves() {
    let (calls, game) = (AtomicUsize::new(0), Game::new(Bitboard::EMPTY, Queue::new(4096)));
    let soon = |_| if calls.fetch_add(1, Relaxed) < 30 { Continue(()) } else { Break(()) };
    let played = quick().play(&game, soon).unwrap();
    assert!(!played.is_complete && !played.turns.is_empty());
    assert!(moves(&play(quick(), 4096)).starts_with(&moves(&played)));
    assert_eq!(quick().hint(&game, |_| Break(())), Err(BotError::Cancelled));
}

#[test]
fn settings_out_of_range_are_refused() {
    let mut blind = quick();
    blind.visible = 0;
    let error = blind.hint(&game("R.....\npairs: RB"), go_on).unwrap_err();
    assert_eq!(error.to_string(), "visible must be from 1 to 100");
    assert_eq!(quick().hint(&game("R....."), go_on), Err(BotError::NoPair));
}

#[test]
fn above_the_default_effort_it_shuns_a_near_miss_until_its_last_moves() {
    let stairs = ".GB...\n.RGB..\n.RGB..\n.RGB..".parse().unwrap();
    let game = Game::new(stairs, ["RY".parse::<Pair>().unwrap()]);
    let placement = "1U".parse().unwrap();
    let value = |effort, moves| {
        let mut bot = Bot::default();
        (bot.target, bot.effort, bot.moves) = (1200, effort, moves);
        bot.grade(&game, placement, |_| Continue(())).unwrap().played.value
    };
    assert_eq!(game.borrowed().play(placement).unwrap().score, 1000);
    assert!(value(11, 100) < 300);
    assert!(value(10, 100) > 690 && value(11, 5) > 690);
}
