//! Scores, nuisance, all clear, death, moves and drops, against figures worked out from the rules.

use crate::common::board;
use puyochain::search::generate::{Kind, Recipe};
use puyochain::{Bitboard, Board, Options, PlayError, Position, Replay, Spot};

/// The board's score, on which both engines must agree.
#[track_caller]
fn score(text: &str) -> u32 {
    let score = board(text).chain().score();
    assert_eq!(text.parse::<Bitboard>().unwrap().fire_scored().score, score);
    score
}

fn play(text: &str) -> Result<Replay, PlayError> {
    text.parse::<Position>().unwrap().play(Options::default())
}

/// Columns of nuisance with these heights.
fn towers(heights: [usize; 6]) -> String {
    let row =
        |row| String::from_iter(heights.map(|height| if row < height { 'O' } else { '.' })) + "\n";
    (0..13).rev().map(row).collect()
}

#[test]
fn each_group_size_has_its_bonus() {
    for (size, multiplier) in
        [(4, 1), (5, 2), (6, 3), (7, 4), (8, 5), (9, 6), (10, 7), (11, 10), (12, 10)]
    {
        assert_eq!(score(&"G.....\n".repeat(size)), 10 * size as u32 * multiplier);
    }
}

#[test]
fn every_groups_bonus_counts_and_not_only_the_last() {
    let rows = "R.....\nR.R...\n".to_owned() + &"R.R.R.\n".repeat(4);
    assert_eq!(score(&rows), 10 * 15 * (3 + 2));
}

#[test]
fn each_number_of_colours_has_its_bonus() {
    for (row, colors, bonus) in
        [("RG....", 2, 3), ("RGB...", 3, 6), ("RGBY..", 4, 12), ("RGBYP.", 5, 24)]
    {
        assert_eq!(score(&format!("{row}\n").repeat(4)), 40 * colors * bonus);
    }
    assert_eq!(score(&"RGBYPR\n".repeat(4)), 240 * 24);
}

#[test]
fn chain_power_and_leftover_run_through_nineteen_rounds() {
    let mut recipe = Recipe::new(Kind::Chain(19));
    recipe.rows = 13;
    let chain = Board::from(recipe.boards(1).unwrap().next().unwrap().unwrap()).chain();
    let rounds =
        chain.rounds().iter().map(|round| (round.score(), round.nuisance(), round.leftover()));
    let first = [(40, 0, 40), (320, 5, 10), (640, 9, 20), (1280, 18, 40), (2560, 37, 10)];
    assert_eq!(rounds.take(5).collect::<Vec<_>>(), first);
    assert_eq!(
        (chain.score(), chain.nuisance(), chain.rounds()[18].leftover()),
        (175_080, 2501, 10)
    );
}

#[test]
fn the_hidden_row_joins_no_group_until_it_falls() {
    let under = "O.....\n".repeat(9);
    assert_eq!(score(&("R.....\n".repeat(4) + &under)), 0);
    assert_eq!(score(&("R.....\n".repeat(5) + &"O.....\n".repeat(8))), 40);
    assert_eq!(
        score(&("R.....\n".repeat(4) + &"O.....\n".repeat(5) + &"G.....\n".repeat(4))),
        40 + 320
    );
}

#[test]
fn nuisance_in_the_hidden_row_is_not_cleared_from_below() {
    let text = "O.....\n".to_owned() + &"R.....\n".repeat(4) + &"G.....\nB.....\n".repeat(4);
    let mut fast: Bitboard = text.parse().unwrap();
    let end = board(&("O.....\n".to_owned() + &"G.....\nB.....\n".repeat(4)));
    assert_eq!(board(&text).chain().end(), &end);
    assert_eq!((fast.fire(), Board::from(fast)), (1, end));
}

#[test]
fn nuisance_scores_nothing_and_passes_nothing_on() {
    assert_eq!(score("RRRROO"), 40);
    assert_eq!(board("RRRROO").chain().end(), &board(".....O"));
}

#[test]
fn other_cells_follow_their_rules() {
    let end = |text| board(text).chain().end().clone();
    assert_eq!(end("RH....\nRRRH.."), board("...O.."));
    assert_eq!(score("RH....\nRRRH.."), 40);
    assert_eq!(end("IG....\nRW....\nRRR..."), board(".G....\n.W....\nI....."));
    assert_eq!(board("$$....\nRRRRR$").chain().score(), 100 + 3 * 50);
    let suns = board("G.....\nRS....\nRRRS..\nGGGS..").chain();
    assert_eq!(
        suns.rounds().iter().map(|round| round.nuisance()).collect::<Vec<_>>(),
        [2 * 3, 5 + 6]
    );
}

#[test]
fn another_pop_size_moves_the_bonus_table() {
    let score = |pop, text| {
        let mut options = Options::default();
        options.pop = pop;
        board(text).chain_with(options).score()
    };
    assert_eq!(
        [score(2, "RR...."), score(2, "RRR..."), score(5, "RRRR.."), score(5, "RRRRR.")],
        [20, 60, 0, 100]
    );
}

#[test]
fn all_clear_needs_a_pop_and_an_empty_board() {
    for (text, expected) in [
        ("RRRRO.", true),
        ("RRRR.O", false),
        ("RRRRH.", false),
        ("RRRRW.", false),
        ("......", false),
    ] {
        assert_eq!(board(text).chain().is_all_clear(), expected, "{text}");
    }
}

#[test]
fn an_all_clear_and_leftover_points_go_to_the_next_chain() {
    let replay = play("RR....\npairs: RR GG GG BY BB BB\nmoves: 3R 1R 1R 1R 1U 1U").unwrap();
    let sent: Vec<_> = replay.turns().iter().map(|turn| turn.chain().nuisance()).collect();
    assert_eq!(sent, [0, 0, 30 + 1, 0, 0, 30 + 1]);
    assert_eq!((replay.score(), replay.is_all_clear()), (40 + 40 + 100, false));
}

#[test]
fn each_half_of_a_pair_lands_where_its_move_says() {
    for (placement, end) in [
        ("2U", ".B....\n.R....\nO....."),
        ("2D", ".R....\n.B....\nO....."),
        ("2R", "ORB..."),
        ("2L", "B.....\nOR...."),
    ] {
        let mut expected = board(end);
        expected.settle();
        assert_eq!(
            play(&format!("O.....\npairs: RB\nmoves: {placement}")).unwrap().end(),
            &expected
        );
    }
}

#[test]
fn only_column_three_kills_and_only_after_the_chain() {
    assert!(board(&towers([0, 0, 12, 0, 0, 0])).is_dead());
    assert!(!board(&towers([13, 13, 11, 13, 13, 13])).is_dead());
    let tall = "..R...\n..R...\n".to_owned() + &"..I...\n".repeat(8);
    assert_eq!(play(&format!("{tall}pairs: RR GG\nmoves: 3U 1U")).unwrap().longest_chain(), 1);
    assert!(matches!(
        play(&format!("{tall}pairs: RB GG\nmoves: 3U 1U")),
        Err(PlayError::Dead { number: 2, .. })
    ));
}

#[test]
fn full_columns_are_crossed_only_with_a_step_or_a_quick_turn() {
    let moves = |heights| {
        let (plain, fast) = (board(&towers(heights)), towers(heights).parse::<Bitboard>().unwrap());
        assert!(plain.moves().eq(fast.moves()));
        plain.moves().map(|placement| placement.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(moves([11, 13, 5, 13, 11, 0]), "3U 3D");
    assert_eq!(moves([0, 13, 5, 10, 12, 11]), "3U 3R 3D 4U 4D 4L");
    assert_eq!(moves([0, 13, 5, 11, 12, 13]), "3U 3R 3D 4U 4R 4D 4L 5U 5L");
    assert_eq!(moves([13, 12, 5, 13, 0, 0]), "2U 2R 3U 3D 3L");
    assert_eq!(moves([0, 0, 12, 0, 0, 0]), "");
    let barred = play(&(towers([0, 0, 0, 12, 0, 0]) + "pairs: RB\nmoves: 6U"));
    assert!(matches!(barred, Err(PlayError::Unreachable { number: 1, .. })));
}

#[test]
fn a_puyo_above_the_hidden_row_vanishes() {
    let replay = play(&(towers([0, 12, 11, 0, 0, 0]) + "pairs: RB\nmoves: 2U")).unwrap();
    assert_eq!(
        (replay.turns()[0].landed(), replay.end().rows()[0].as_str()),
        (&[Spot::new(1, 12)][..], ".R....")
    );
}

#[test]
fn drops_fall_in_their_place_in_the_queue() {
    let replay = play(
        "......\npairs: RB GG\nmoves: 1R\ndrops: 1 0 0 0 0 0 after 0; 0 2 0 0 0 0 after 1; 1 1 1 1 1 1 after 2",
    );
    assert_eq!(replay.unwrap().end(), &board(".O....\nRO....\nOB...."));
    let flood = play("......\ndrops: 0 0 200 0 0 0 after 0").unwrap();
    assert_eq!(flood.end(), &board(&towers([0, 0, 13, 0, 0, 0])));
}
