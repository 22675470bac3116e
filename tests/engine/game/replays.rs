//! `Game` on both engines, held to the replays that version 0.1.0 made.

use puyochain::{
    Bitboard, Board, Cell, Color, Counter, Game, Move, Options, Pair, Position, Replay, Scoring,
    Spot, Step, notation,
};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::digest;

const POSITIONS: u64 = 1000;
const GOALS: [&str; 10] = [
    "chain 2",
    "chain 1+ clear red",
    "clear all",
    "clear nuisance",
    "colors 2",
    "count 5+",
    "places 2",
    "connected 5 green",
    "total colors 3",
    "total count 12+",
];

/// Empty, settled or floating, at times with groups or with cells that no bitboard holds.
fn board(random: &mut Pcg32, colors: &[Color]) -> Board {
    let mut kinds: Vec<Cell> = colors.repeat(3).into_iter().map(Cell::from).collect();
    let others = [Cell::Nuisance, Cell::Hard, Cell::Sun, Cell::Point, Cell::Iron, Cell::Wall];
    kinds.extend(&others[..*[0, 0, 2, 6].choose(random).unwrap()]);
    kinds.extend([Cell::Empty; 4]);
    let mut board = Board::default();
    for row in 0..*[0, 0, 2, 5, 9, 13].choose(random).unwrap() {
        (0..6).for_each(|column| board[Spot::new(column, row)] = *kinds.choose(random).unwrap());
    }
    if random.random_bool(0.7) {
        board.settle();
    }
    board
}

/// Drops may come anywhere, the last pairs may have no move, and a few moves are not legal.
fn position(seed: u64) -> Position {
    let random = &mut Pcg32::seed_from_u64(seed);
    let colors = &Color::ALL[..random.random_range(1..=5u32) as usize];
    let board = board(random, colors);
    let mut steps = Vec::new();
    for _ in 0..random.random_range(0..40u32) {
        let [axis, child] = [(); 2].map(|()| *colors.choose(random).unwrap());
        steps.push(match random.random_bool(0.1) {
            true => Step::Drop([(); 6].map(|()| *[0, 0, 0, 0, 1, 1, 2].choose(random).unwrap())),
            false => Step::Pair(Pair::new(axis, child), None),
        });
    }
    let goal = GOALS.choose(random).unwrap().parse().unwrap();
    let position = Position::new(board, steps, Some(goal)).unwrap();

    let (mut game, mut moves) = (position.start(Options::default()), Vec::new());
    while !random.random_bool(0.04) {
        let Some(legal) = game.moves().choose(random) else { break };
        game.play(legal).unwrap();
        moves.push(legal);
    }
    if random.random_bool(0.3) {
        moves.extend(Move::ALL.choose(random));
    }
    position.with_moves(&moves)
}

/// The digest is that of what `puyo show --json` printed for each position in version 0.1.0, or of
/// its error's message.
#[test]
fn replays_are_what_the_first_release_made() {
    let line = |seed| match position(seed).play(Options::default()) {
        Ok(replay) => notation::replay_json(&replay, ()),
        Err(error) => error.to_string(),
    };
    assert_eq!(
        digest((0..POSITIONS).map(line)),
        "016ae1d182b2a48a3b5cf07cb1900fa6106055d222364ef3403e03bb1e9b1f20"
    );
}

fn assert_ends_as<B>(game: &Game<B>, replay: &Replay) {
    assert_eq!((game.score(), game.nuisance()), (replay.score().into(), replay.nuisance().into()));
    assert_eq!((game.played(), game.is_solved()), (replay.played(), replay.solved_at().is_some()));
    assert_eq!(
        game.attack().leftover(),
        replay.rounds().last().map_or(0, |round| round.leftover())
    );
}

fn assert_children(game: &Game) {
    let mut visited = Vec::new();
    game.borrowed().for_each_child(|placement, child, outcome| {
        let mut played = game.borrowed();
        assert_eq!((played.play(placement), &played), (Ok(outcome), child));
        visited.push(placement);
    });
    visited.sort();
    assert!(game.moves().eq(visited));
}

/// Plays the position's moves on both engines, side by side.
fn assert_games_follow(position: &Position, options: Options) {
    let replay = position.play(options);
    let counted = Counter::new(Default::default(), options).unwrap().position(position);
    assert_eq!(
        counted.map(|outcome| (outcome.chain, outcome.score)),
        replay.clone().map(|replay| (replay.longest_chain(), replay.score())).map_err(Into::into)
    );

    let mut plain = position.start(options);
    let mut fast = Game::<Bitboard>::try_from(plain.clone()).ok();
    for placement in position.moves() {
        let played = plain.play(placement);
        if let Some(fast) = &mut fast {
            assert_children(fast);
            assert_eq!(
                fast.play(placement).map(|outcome| (outcome.chain, outcome.score)),
                played.clone().map(|replay| (replay.longest_chain(), replay.score()))
            );
            assert_eq!(Game::<Board>::from(fast.clone()), plain);
        }
        if let Err(error) = played {
            return assert_eq!(replay, Err(error));
        }
    }
    assert_eq!(position.game(options).as_ref(), Ok(&plain));
    let saved = serde_json::to_string(&plain).unwrap();
    assert_eq!(serde_json::from_str::<Game<Board>>(&saved).unwrap(), plain);
    if plain.played() > 0 {
        let replay = replay.unwrap();
        assert_eq!(plain.board(), replay.end());
        assert_ends_as(&plain, &replay);
    }
}

#[test]
fn games_on_both_engines_follow_those_replays() {
    for puzzle in (0..POSITIONS).map(position) {
        assert_games_follow(&puzzle, Options::default());
        // Without a goal, the bitboard takes its shortcut for a pair that only lands.
        let free = Position::new(puzzle.board().clone(), puzzle.steps().to_vec(), None).unwrap();
        assert_games_follow(&free, Options::default());
    }
}

#[test]
fn both_engines_agree_under_every_scoring() {
    // Unlike any game's, this one has bonuses for one colour and for a group of four.
    let odd = Scoring::new(&[3, 2000], &[7, 1], &[5, 0, 9], 1).unwrap();
    let scorings = Scoring::presets().map(|(_, scoring)| scoring).chain([odd]);
    for (seed, scoring) in (0..POSITIONS / 2).zip(scorings.collect::<Vec<_>>().into_iter().cycle())
    {
        let mut options = Options::default();
        options.scoring = scoring;
        assert_games_follow(&position(seed), options);
    }
}
