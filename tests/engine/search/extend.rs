use std::ops::ControlFlow::Continue;

use puyochain::search::extend::extend;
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
