//! The bot's fast paths against the plain engine, on every back end.

use std::ops::ControlFlow::Continue;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::aim::Target;
use super::appraise::Appraiser;
use super::beam::Line;
use super::children::{Children, Expand};
use super::network::Network;
use super::solo::{Ply, Solo, Spills};
use super::think::Thinker;
use super::triggers;
use super::view::View;
use crate::bitboard::Backend;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Portable;
use crate::{Bitboard, Board, Cell, Dealer, FloodFill, Game, MoveSet, Size, Spot};

/// The positions of random games with nuisance, up to their deaths.
fn random_games(count: usize) -> Vec<Game> {
    let (mut random, mut games) = (Pcg32::seed_from_u64(3), Vec::new());
    while games.len() < count {
        let pairs: Vec<_> = Dealer::new(random.random()).take(100).collect();
        let mut game = Game::new(Bitboard::EMPTY, pairs);
        while !game.is_over() {
            games.push(game.clone());
            let choice = random.random_range(0..game.moves().len());
            game.play(game.moves().nth(choice).unwrap()).unwrap();
            game.drop_nuisance([(); 6].map(|()| random.random_bool(0.02).into()));
        }
    }
    games
}

#[test]
fn children_are_the_living_moves_of_the_plain_engine() {
    for game in random_games(150) {
        let ply =
            Ply { pair: game.pair().unwrap(), nuisance: [0, 0, game.played() as u8 % 2, 0, 0, 0] };
        let mut expected = Vec::new();
        for placement in game.moves().distinct_for(ply.pair) {
            let mut plain = Game::<Board>::from(game.clone());
            let score = plain.play(placement).unwrap().score();
            plain.drop_nuisance(ply.nuisance);
            if !plain.board().is_dead() {
                expected.push((Bitboard::try_from(plain.board()).unwrap(), score));
            }
        }
        let parents = &[(*game.board(), Line { firsts: MoveSet::NONE, trail: Spills::default() })];
        let aim = &Solo { ply, wish: Target::new(100_000, 100) };
        for backend in Backend::available() {
            let mut children = Children::new();
            backend.run(Expand { parents, aim, children: &mut children });
            let scores = children.fired.iter().map(|outcome| outcome.score);
            assert_eq!(children.boards.into_iter().zip(scores).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_trigger_is_whole_groups_of_one_colour_whose_loss_starts_a_chain() {
    let mut found = 0;
    for game in random_games(400) {
        let (mut triggers, mut fallen) = (Vec::new(), Vec::new());
        triggers::find(Planes::<Portable>::load(game.board()), &mut triggers, &mut fallen);
        found += triggers.len();
        for (trigger, fallen) in triggers.into_iter().zip(fallen) {
            let mut board = Board::from(*game.board());
            let around: Vec<Spot> = Size::STANDARD.neighbors(trigger.spot()).collect();
            let is_in = |spot: &Spot| trigger.group & crate::bitboard::bit(*spot) != 0;
            let color = board[*around.iter().find(|spot| is_in(spot)).unwrap()].color().unwrap();
            for group in board.groups(FloodFill::Bfs) {
                let is_touched = group.cells().iter().any(|spot| around.contains(spot));
                let pops = is_touched && group.color() == color;
                assert!(group.cells().iter().all(|spot| is_in(spot) == pops), "{board}");
            }
            for spot in Size::STANDARD.spots().filter(is_in) {
                board[spot] = Cell::Empty;
                for beside in Size::STANDARD.neighbors(spot) {
                    if board[beside] == Cell::Nuisance {
                        board[beside] = Cell::Empty;
                    }
                }
            }
            board.settle();
            assert_eq!(Board::from(fallen), board);
            assert!(!board.chain().is_empty());
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn the_main_chain_counts_its_trigger_as_a_round() {
    let boards = ["G.....\nRR....\nGGG...", "GBY...\nRGBY..\nRGBY..\nRGBY..", "RRGG.."];
    let boards = boards.map(|text| text.parse().unwrap());
    let mut appraiser = Appraiser::new(Network::solo(), Backend::best());
    let rounds: Vec<_> =
        appraiser.appraise(&boards).iter().map(|worth| worth.outcome.chain).collect();
    assert_eq!(rounds, [2, 0, 0]);
    let stairs = [".GBY..\n.RGBY.\n.RGBY.\n.RGBY.".parse().unwrap()];
    assert_eq!(appraiser.appraise(&stairs)[0].outcome.chain, 4);
}

#[test]
fn every_back_end_thinks_alike() {
    for game in random_games(30).iter().step_by(6) {
        let view = View::new(game, 2, Spills::default());
        let think = |backend| {
            Thinker::new(1, backend).think(&view, Target::new(100_000, 100), &|_| Continue(()))
        };
        let best = think(Backend::best());
        for backend in Backend::available().skip(1) {
            assert_eq!(think(backend), best, "{}", backend.name());
        }
    }
}

#[test]
fn only_one_puyo_is_lost_over_each_column() {
    let [first, second] = ["1U", "2U"].map(|text| text.parse().unwrap());
    let once = Spills::default().after(first, 12).unwrap();
    assert_eq!(once.after(first, 12), None);
    assert_eq!(once.after(first, 11), Some(once));
    assert!(once.after(second, 12).is_some_and(|twice| twice != once));
}
