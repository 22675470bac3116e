//! Forms, hints for people, the review, and the evaluator.

use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;
use puyochain::coach::{Coach, Forms, Grade, Graded, Reason, Tip};
use puyochain::{Bitboard, Board, Cell, Color, Game, Move, Pair, Queue, Side, bot, notation};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;

use crate::common::{boards, seeded};

fn rows(text: &str) -> Board {
    text.replace(' ', "\n").parse().unwrap()
}

fn game(board: &str, pairs: &str) -> Game {
    let pairs: Vec<Pair> = notation::read_pairs(pairs).unwrap();
    Game::new(Bitboard::try_from(&rows(board)).unwrap(), pairs)
}

fn coach(form: Option<&str>) -> Coach {
    let mut coach = Coach::default();
    (coach.effort, coach.form) = (1, form.map(str::to_owned));
    coach
}

fn hint(game: &Game) -> Vec<Tip> {
    coach(None).hint(game, |_| Continue(())).unwrap()
}

fn grade(game: &Game, placement: &str) -> Graded {
    coach(None).grade(game, placement.parse().unwrap(), |_| Continue(())).unwrap()
}

fn form_of(board: &str) -> Option<String> {
    Forms::default().held_by(&rows(board)).map(|form| form.id().to_owned())
}

#[test]
fn a_form_stands_on_the_floor_at_a_wall_in_colours_that_differ() {
    let cases = [
        ("RG.... RRG... GGB...", Some("gtr")),
        ("....GR ...GRR ...OGG", Some("gtr")),
        ("OOOOOO RGYYIB RRGBBY GGBYYB", Some("gtr")),
        (".RG... .RRG.. .GGB..", None),
        ("RG.... RRG... GGB... BYYBBY", None),
        ("RR.... RRR... RRB...", None),
        ("OG.... OOG... GGB...", None),
        ("RRRGGG GGGRRR", Some("yayoi")),
        ("RRRGGG RRRBBB", None),
        ("...GB. ...RGB ...RGB ...RGB", Some("stairs")),
        ("..BG.. .BGR.. .BGR.. .BGR..", Some("stairs")),
    ];
    for (board, form) in cases {
        assert_eq!(form_of(board).as_deref(), form, "{board}");
    }
}

#[test]
fn what_each_form_lacks_completes_it() {
    let empty = game("......", "RG BY");
    for form in Forms::default().iter() {
        let fit = coach(Some(form.id())).fit(&empty).unwrap().unwrap();
        let mut board = Board::default();
        fit.lacks.iter().for_each(|&(spot, color)| board[spot] = color.into());
        assert_eq!(Forms::default().held_by(&board), Some(form));
    }
    // The green at the foot of column 3 would pop with the form's own.
    let blocked = game("GGG..O", "RG");
    assert_eq!(coach(Some("gtr")).fit(&blocked).unwrap(), None);
}

#[test]
fn a_file_of_forms_is_read_as_people_write_it() {
    let plain = Forms::default().with("form: mine\nname: My base\na.\nab\nab").unwrap();
    let typed =
        "\u{feff}# mine\r\nForm : Mine\r\nName: My base\r\n\r\n A .\r\n A B\r\n A B\r\n\r\n";
    assert_eq!(Forms::default().with(typed).unwrap(), plain);
    assert_eq!(Forms::default().with(&typed.replace('\n', "")).unwrap(), plain);
    assert_eq!(plain.get("my base").map(|form| form.name("ja")), Some("My base"));

    let faults = [
        ("", "line 1: a form starts"),
        ("ab\nab", "line 1: a form starts"),
        ("form: a b\nab", "line 1: an id"),
        ("form: x\nab\nabc", "line 3: this row has 3"),
        ("form: x\na1", "line 2: a row is made"),
        ("form: x\nab\n\nba", "line 4: a second grid"),
        ("form: x\nfire: a1\nab", "line 2: \"fire\" is no key"),
        ("form: x\n..", "line 1: this form has no grid"),
        ("form: x\nabcdefg", "line 2: a grid has at most"),
        ("form: x\naa\naa", "line 1: this form pops"),
    ];
    for (text, fault) in faults {
        let error = Forms::default().with(text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text:?}: {error}");
    }
}

#[test]
fn the_book_is_followed_and_never_marked_either_way_round() {
    let start = game("......", "YY GG PY");
    for moves in [["1R", "1R", "3U"], ["6L", "5R", "4U"]] {
        let moves = moves.map(|text| text.parse().unwrap());
        let review = coach(None).review(&start, &moves, |_| Continue(())).unwrap();
        assert!(
            review.iter().all(|it| (it.grade, it.played.reason) == (Grade::Best, Reason::Book))
        );
        assert_eq!(Graded::accuracy(&review), 100.0);
    }
    assert_eq!(hint(&start)[0].placement.to_string(), "1R");
}

#[test]
fn hints_keep_a_form_that_is_begun() {
    for pairs in ["RR RG", "GG RB", "RG GG", "YB RR"] {
        for board in ["RG.... RRG... GGB...", "....GR ...GRR ...BGG"] {
            let best = &hint(&game(board, pairs))[0];
            assert_eq!(best.fires, 0, "{board} with {pairs}");
        }
        let mut half = game("RR.... GG....", pairs);
        half.play(hint(&half)[0].placement).unwrap();
        let fit = coach(Some("gtr")).fit(&half).unwrap().unwrap();
        assert!(fit.lacks.len() <= 3, "{pairs}: {:?}", half.board());
    }
}

#[test]
fn a_plan_grows_from_its_move_and_fires_as_it_is_numbered() {
    let mut game = Game::new(Bitboard::EMPTY, Queue::new(4100));
    while game.played() < 12 {
        let tips = hint(&game);
        for (tip, plan) in tips.iter().filter_map(|tip| Some((tip, tip.plan.as_ref()?))) {
            assert!(tip.landed.filled().all(|spot| plan.board.get(spot) == tip.landed.get(spot)));
            assert_eq!(plan.wanted, plan.board.filled() - tip.landed.filled());
            assert_eq!(tip.fires, tip.landed.chain_len());
            assert!(plan.board.is_settled() && (plan.trigger - plan.rounds[0]).is_empty());

            let chain = Board::from(plan.board).chain();
            assert_eq!((chain.len(), plan.rounds.len()), (tip.chain, tip.chain));
            for (round, cells) in chain.rounds().iter().zip(&plan.rounds) {
                for color in Color::ALL {
                    let groups = round.groups().iter().filter(|group| group.color() == color);
                    let popped: usize = groups.map(|group| group.cells().len()).sum();
                    assert_eq!((*cells & plan.board.cells(color)).len(), popped);
                }
            }
        }
        assert!(tips[0].plan.is_some());
        game.play(tips[0].placement).unwrap();
    }
}

#[test]
fn what_ruins_a_game_is_marked_with_its_reason() {
    let stairs = ".GBYR. .RGBYR .RGBYR .RGBYR";
    let early = grade(&game(stairs, "RB GY YB"), "1U");
    assert_eq!(
        (early.grade, early.played.reason),
        (Grade::Blunder, Reason::FiresEarly { rounds: 5 })
    );

    let well = ".OOOOO .GBYRO .RGBYR ORGBYR ORGBYR";
    let buried = grade(&game(well, "GY BB YB"), "1U");
    assert!(buried.grade.is_mark() && buried.played.reason == Reason::BuriesTrigger, "{buried:?}");

    let tower = grade(&game(&"..R... ..G... ".repeat(5), "BY RR"), "3U");
    assert_eq!((tower.grade, tower.played.reason), (Grade::Blunder, Reason::Dies));
    let cleared = grade(&game("RR....", "RR GB"), "1R");
    assert!(!cleared.grade.is_mark() && cleared.played.reason == Reason::AllClear);
}

#[test]
fn its_own_game_builds_the_form_and_beats_random_moves_in_review() {
    let (start, coach) = (Game::new(Bitboard::EMPTY, Queue::new(4101)), coach(Some("gtr")));
    let played = coach.play(&start, |_| Continue(())).unwrap();
    assert!(played.best().chain >= 9 && played.turns.len() <= 36, "{played:?}");
    let own: Vec<Move> = played.turns.iter().map(|turn| turn.0).take(14).collect();
    let mut game = start.clone();
    own.iter().for_each(|&placement| drop(game.play(placement)));
    assert_eq!(coach.fit(&game).unwrap().unwrap().lacks, []);

    let (mut game, mut random) = (start.clone(), Pcg32::seed_from_u64(1));
    let mut step = || game.moves().choose(&mut random).inspect(|&it| drop(game.play(it)));
    let any: Vec<Move> = (0..14).filter_map(|_| step()).collect();
    let review = |moves| self::coach(None).review(&start, moves, |_| Continue(())).unwrap();
    let (own, any) = (Graded::accuracy(&review(&own)), Graded::accuracy(&review(&any)));
    assert!(own > 85.0 && any < own - 25.0, "{own} against {any}");
}

#[test]
fn unseen_pairs_change_no_hint_and_a_search_can_be_cancelled() {
    let games = ["RG BY YY RR RR", "RG BY YY GB"].map(|pairs| game("RRG... GGBB..", pairs));
    let all = coach(None).hint_all(&games, |_| Continue(()));
    assert_eq!(all, [Ok(hint(&games[1])), Ok(hint(&games[0]))]);
    assert_eq!(coach(None).hint(&games[0], |_| Break(())), Err(bot::BotError::Cancelled));

    let (mut greedy, endless) = (coach(None), Game::new(Bitboard::EMPTY, Queue::new(0)));
    greedy.visible = usize::MAX;
    assert!(matches!(greedy.hint(&endless, |_| Continue(())), Err(bot::BotError::Setting(..))));
}

/// The longest chain of up to three puyos of one colour in one column, on the plain engine.
fn potential(board: &Board) -> usize {
    let mut longest = 0;
    for (column, color) in (0..6).flat_map(|column| Color::ALL.map(|color| (column, color))) {
        let mut tried = board.clone();
        let can_reach = board.moves().contains(Move::new(column, Side::Up).unwrap());
        for _ in (board.height(column)..12).take(if can_reach { 3 } else { 0 }) {
            tried.drop_cell(column, color.into());
            longest = longest.max(tried.chain().len());
            if !tried.chain().is_empty() {
                break;
            }
        }
    }
    longest
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_evaluator_agrees_with_the_plain_engine(mut board in boards(&[Cell::Nuisance, Cell::Hard])) {
        let given = Bitboard::try_from(&board).unwrap();
        board.settle();
        let (chain, quiet) = (board.chain(), Bitboard::try_from(board.chain().end()).unwrap());
        let found = bot::evaluate(&[given, quiet]);
        if !chain.is_empty() {
            prop_assert_eq!((found[0].chain, found[0].trigger), (chain.len(), None));
        }
        prop_assert_eq!(found[1].chain, potential(chain.end()));
        let fired = found[1].trigger.map(|trigger| Board::from(trigger.dropped_on(quiet)).chain());
        let fired = fired.map_or((0, 0), |chain| (chain.len(), chain.score()));
        prop_assert_eq!(fired, (found[1].chain, found[1].score));
    }
}
