//! Generated boards, checked by the plain engine.

use std::collections::HashSet;

use puyochain::search::generate::{GenerateError, Kind, Recipe};
use puyochain::{Board, Color, Size};

fn recipe(kind: Kind, colors: usize, rows: usize, seed: u64) -> Recipe {
    let mut recipe = Recipe::new(kind);
    (recipe.colors, recipe.rows, recipe.seed) = (colors, rows, seed);
    recipe
}

/// The recipe's boards, once they are known to be distinct, settled, and within its rows and
/// colours.
fn checked(recipe: Recipe, count: usize) -> Vec<Board> {
    let boards: Vec<Board> =
        recipe.boards(count).unwrap().map(|board| board.unwrap().into()).collect();
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), count, "{recipe:?}");
    for board in &boards {
        assert_eq!(board.floating(), None, "{board:?}");
        for spot in Size::STANDARD.spots().filter(|&spot| !board[spot].is_empty()) {
            assert!(spot.row < recipe.rows, "{board:?}");
            assert!(
                Color::ALL[..recipe.colors].contains(&board[spot].color().unwrap()),
                "{board:?}"
            );
        }
    }
    boards
}

#[test]
fn every_length_is_exact() {
    for (rows, longest) in [(12, 18), (13, 19)] {
        for (colors, rounds) in
            [4, 5].into_iter().flat_map(|colors| (0..=longest).map(move |n| (colors, n)))
        {
            for board in checked(recipe(Kind::Chain(rounds), colors, rows, 3), 2) {
                assert_eq!(board.chain().len(), rounds, "{board:?}");
            }
        }
    }
}

#[test]
fn short_chains_do_not_run_out() {
    for rounds in [0, 1] {
        let boards = checked(recipe(Kind::Chain(rounds), 4, 12, 0), 2000);
        assert!(boards.iter().all(|board| board.chain().len() == rounds));
    }
}

#[test]
fn random_boards_have_every_height_and_full_ones_no_gap() {
    for (colors, rows) in [(2, 12), (4, 12), (5, 13)] {
        let random = checked(recipe(Kind::Random, colors, rows, 1), 200);
        assert_eq!(
            random.iter().map(|board| board.height(5)).collect::<HashSet<_>>(),
            (0..=rows).collect()
        );
        let full = checked(recipe(Kind::Full, colors, rows, 1), 50);
        assert!(full.iter().all(|board| (0..6).all(|column| board.height(column) == rows)));
        assert!(full[0].to_string().contains(Color::ALL[colors - 1].letter()));
    }
}

#[test]
fn a_larger_count_only_adds_and_neighbouring_seeds_share_nothing() {
    let boards = |seed, count| checked(recipe(Kind::Chain(5), 4, 12, seed), count);
    let many = boards(1, 300);
    assert_eq!(boards(1, 7), many[..7]);
    assert!(boards(2, 50).iter().all(|board| !many.contains(board)));
}

/// This fails if a platform, a dependency or a change in the search gives a seed other boards.
#[test]
fn a_seed_always_gives_the_same_boards() {
    let floor = |kind| checked(recipe(kind, 5, 13, 11559), 2)[1].rows()[11..].concat();
    assert_eq!(
        [Kind::Random, Kind::Full, Kind::Chain(19)].map(floor),
        ["G.RGBGB.YPBY", "RRRRPGBYRBBB", "RPBRYPBBRRGB"]
    );
}

#[test]
fn impossible_requests_are_refused() {
    let refusal = |kind, colors, rows| recipe(kind, colors, rows, 0).boards(1).unwrap_err();
    assert_eq!(refusal(Kind::Chain(19), 4, 12), GenerateError::TooLong { chain: 19, rows: 12 });
    assert_eq!(refusal(Kind::Chain(20), 5, 13), GenerateError::TooLong { chain: 20, rows: 13 });
    assert_eq!(refusal(Kind::Full, 1, 12), GenerateError::Colors(1));
    assert_eq!(refusal(Kind::Random, 6, 12), GenerateError::Colors(6));
    assert_eq!(refusal(Kind::Random, 4, 14), GenerateError::Rows(14));
}

#[test]
fn a_search_that_gives_up_says_so_and_ends() {
    let results: Vec<_> = recipe(Kind::Chain(18), 2, 12, 0).boards(1).unwrap().collect();
    assert_eq!(results, [Err(GenerateError::GaveUp)]);
}
