use std::ops::ControlFlow::Continue;

use puyochain::search::extend::extend;
use puyochain::search::generate::{Kind, Recipe};
use puyochain::*;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::naive::{EXTRAS, random_board};
use crate::common::board;

/// For each number of drops, in any order, the best chain and score that the last one fires.
fn naive_extend(board: &Board, best: &mut [(usize, u32)]) {
    let Some((now, later)) = best.split_first_mut() else { return };
    for (column, color) in (0..6).flat_map(|column| Color::ALL.map(|color| (column, color))) {
        let mut board = board.clone();
        if board.drop_cell(column, color.into()).is_some() {
            let chain = board.chain();
            *now = (chain.len(), chain.score()).max(*now);
            if chain.is_empty() && !board.is_dead() {
                naive_extend(&board, later);
            }
        }
    }
}

#[test]
fn the_extender_agrees_with_a_naive_one() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    for case in 0..13 {
        // Four puyos are enough to split the search into tasks.
        let (start, add) = if case == 12 {
            (board("GY....\nRRG..."), 4)
        } else {
            (random_board(&mut rng, EXTRAS[case % 4], true), 2 + case / 8)
        };
        let mut best = vec![(0, 0); add];
        naive_extend(&start, &mut best);
        let beats_fewer = |&puyos: &usize| {
            best[puyos - 1].0 > best[..puyos - 1].iter().map(|best| best.0).max().unwrap_or(0)
        };
        let expected: Vec<_> =
            (1..=add).filter(beats_fewer).map(|puyos| (puyos, best[puyos - 1])).collect();

        let found = extend(&start, add, |_| Continue(())).unwrap().extensions;
        assert_eq!(
            found
                .iter()
                .map(|best| (best.added.len(), (best.chain, best.score)))
                .collect::<Vec<_>>(),
            expected,
            "{start:?}"
        );
        for extension in found {
            let mut board = start.clone();
            for (spot, color) in extension.added {
                assert!(board.chain().is_empty() && !board.is_dead());
                assert_eq!(board.drop_cell(spot.column, color.into()), Some(spot));
            }
            assert_eq!((board.chain().len(), &board), (extension.chain, &extension.board));
        }
    }
}

/// The longest chain once `puyos` more lie anywhere on top of a board that pops.
fn naive_longest_on_top(board: &Board, puyos: usize) -> usize {
    let drops = (0..6).flat_map(|column| Color::ALL.map(|color| (column, color)));
    let longer = drops.filter(|_| puyos > 0).filter_map(|(column, color)| {
        let mut more = board.clone();
        more.drop_cell(column, color.into())?;
        (!more.is_dead()).then(|| naive_longest_on_top(&more, puyos - 1))
    });
    longer.fold(board.chain().len(), usize::max)
}

#[test]
fn a_board_that_pops_is_offered_only_longer_chains() {
    let mut extended = 0;
    for start in Recipe::new(Kind::Chain(4)).boards(6).unwrap() {
        let start = Board::from(start.unwrap());
        let found = extend(&start, 2, |_| Continue(())).unwrap();
        assert!(found.own_chain == 4 && found.longest() >= naive_longest_on_top(&start, 2));
        for extension in found.extensions {
            assert!(extension.chain > 4 && extension.board.chain().len() == extension.chain);
            extended += 1;
        }
    }
    assert!(extended > 0);
}

#[test]
fn a_trigger_on_top_is_lifted_to_make_room_for_an_earlier_round() {
    // The iron keeps whatever falls after the reds away from the greens.
    let found = extend(&board("..I...\nG.I.R.\nGGRRR."), 2, |_| Continue(())).unwrap();
    let [best] = &found.extensions[..] else { panic!("{found:?}") };
    assert_eq!((found.own_chain, best.chain), (1, 2));
    assert_eq!((best.lifted, best.trigger), (Some(Spot::new(4, 1)), Some(Spot::new(0, 2))));
}
