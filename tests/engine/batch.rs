//! The batch engine against the plain one, on every back end.

use crate::common::{board, boards, seeded};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use puyochain::bitboard::BitboardError;
use puyochain::search::generate::{Kind, Recipe};
use puyochain::{
    Bitboard, Board, Cell, Chain, Color, Move, MoveSet, Options, Outcome, Pair, Position, Scoring,
    Size, Spot, Step, batch,
};

/// A chain's length, its score and the board that it leaves.
type End = (usize, u32, Bitboard);

/// A board and a move, with what the plain engine makes of them.
#[derive(Clone, Copy, Debug)]
struct Case {
    board: Bitboard,
    fired: End,
    pair: Pair,
    placement: Move,
    played: Option<End>,
}

fn bits(board: &Board) -> Bitboard {
    board.try_into().unwrap()
}

fn case(board: &Board, pair: Pair, placement: Move, scoring: &Scoring) -> Case {
    let mut options = Options::default();
    options.scoring = *scoring;
    let end = |chain: &Chain| (chain.len(), chain.score(), bits(chain.end()));
    let steps = vec![Step::Pair(pair, Some(placement))];
    let replay = Position::new(board.clone(), steps, None).unwrap().play(options);
    let played = replay.ok().map(|replay| end(replay.turns()[0].chain()));
    Case { board: bits(board), fired: end(&board.chain_with(options)), pair, placement, played }
}

/// Seeded cases, with `change` applied to each cell and its place.
fn cases(count: usize, scoring: &Scoring, change: impl Fn(Cell, Spot) -> Cell) -> Vec<Case> {
    let mut runner = TestRunner::new(seeded(1));
    let strategy = (boards(&[Cell::Nuisance, Cell::Hard]), 0..5usize, 0..5usize, 0..22usize);
    let one = |_| {
        let (mut board, axis, child, placement) = strategy.new_tree(&mut runner).unwrap().current();
        Size::STANDARD.spots().for_each(|spot| board[spot] = change(board[spot], spot));
        case(&board, Pair::new(Color::ALL[axis], Color::ALL[child]), Move::ALL[placement], scoring)
    };
    (0..count).map(one).collect()
}

fn assert_agree(cases: &[Case], scoring: &Scoring) {
    let boards: Vec<_> = cases.iter().map(|case| case.board).collect();
    let pairs: Vec<_> = cases.iter().map(|case| case.pair).collect();
    let moves: Vec<_> = cases.iter().map(|case| case.placement).collect();
    let arrays: Vec<_> = boards.iter().flat_map(Bitboard::to_array).collect();
    // What the buffers held before must not show.
    let stale = bits(&board("RRRRR.")).fire_scored();
    for backend in batch::Backend::available() {
        let (mut fired, mut played) = (boards.clone(), boards.clone());
        let (mut lens, mut array_lens) = (vec![99; cases.len()], vec![99; cases.len()]);
        let (mut outcomes, mut turns) = (vec![stale; cases.len()], vec![Some(stale); cases.len()]);
        let allocations = allocation_counter::measure(|| {
            backend.chain_lens_into(&boards, &mut lens);
            backend.array_chain_lens_into(&arrays, &mut array_lens).unwrap();
            backend.fire_with(&mut fired, &mut outcomes, scoring);
            backend.play_with(&mut played, &pairs, &moves, &mut turns, scoring);
        });
        assert_eq!(allocations.count_total, 0);
        assert_eq!(array_lens, lens, "{}", backend.name());

        for (index, case) in cases.iter().enumerate() {
            let at = (backend.name(), index, cases.len(), case);
            let end = |outcome: Outcome, board| (outcome.chain, outcome.score, board);
            assert_eq!(usize::from(lens[index]), case.fired.0, "{at:?}");
            assert_eq!(end(outcomes[index], fired[index]), case.fired, "{at:?}");
            assert_eq!(turns[index].map(|turn| end(turn, played[index])), case.played, "{at:?}");
            assert!(case.played.is_some() || played[index] == case.board, "{at:?}");
        }
    }
}

#[test]
fn blocks_agree_whatever_they_hold() {
    let purple = Cell::Color(Color::Purple);
    // A block takes a shorter path for each kind of thing that none of its boards holds.
    let absent: [&[Cell]; 4] =
        [&[], &[Cell::Hard], &[Cell::Hard, Cell::Nuisance], &[Cell::Hard, Cell::Nuisance, purple]];
    for (absent, rows) in absent.into_iter().flat_map(|absent| [(absent, 12), (absent, 13)]) {
        let cases = cases(700, &Scoring::TSU, |cell, spot| match cell {
            _ if spot.row >= rows => Cell::Empty,
            _ if absent.contains(&cell) => Color::Yellow.into(),
            _ => cell,
        });
        let unreachable = cases.iter().filter(|case| case.played.is_none()).count();
        assert!((50..650).contains(&unreachable), "{unreachable} moves are unreachable");
        // Many times over, so that the stragglers fill blocks of their own.
        assert_agree(&cases.repeat(20), &Scoring::TSU);
    }
}

#[test]
fn blocks_agree_when_only_one_column_holds_more_than_four_colours() {
    let extras = [Cell::Hard, Cell::Nuisance, Cell::Color(Color::Purple)];
    for column in 0..6 {
        let cases = cases(600, &Scoring::TSU, |cell, spot| match cell {
            _ if spot.column == column => cell,
            _ if spot.row == 12 => Cell::Empty,
            _ if extras.contains(&cell) => Color::Yellow.into(),
            _ => cell,
        });
        assert_agree(&cases, &Scoring::TSU);
    }
}

#[test]
fn boards_that_nearly_all_pop_agree_with_or_without_a_floating_one() {
    let mut cases = cases(2500, &Scoring::TSU, |cell, _| cell);
    let floating = cases.iter().find(|case| !case.board.is_settled() && case.fired.0 == 0);
    let floating = *floating.unwrap();
    let mut quiet = 0;
    cases.retain(|case| {
        quiet += usize::from(case.fired.0 == 0);
        case.board.is_settled() && (case.fired.0 > 0 || quiet % 20 == 0)
    });
    let cases: Vec<_> = cases.into_iter().cycle().take(4700).collect();
    assert_agree(&cases, &Scoring::TSU);
    for place in [0, 700, 2048, 4000] {
        let mut cases = cases.clone();
        cases[place] = floating;
        assert_agree(&cases, &Scoring::TSU);
    }
}

#[test]
fn arrays_and_legal_moves_are_those_of_each_board_alone() {
    let all: Vec<_> = cases(203, &Scoring::TSU, |cell, _| cell).iter().map(|it| it.board).collect();
    let lengths = [0, 1, 2, 3, 4, 5, all.len()];
    for (backend, len) in batch::Backend::available().flat_map(|it| lengths.map(|len| (it, len))) {
        let boards = &all[..len];
        for top in [0, 1] {
            let expected =
                Vec::from_iter(boards.iter().flat_map(|it| it.to_array()[top..].to_vec()));
            let mut rows = vec![[99; 6]; expected.len()];
            backend.write_arrays(boards, &mut rows);
            assert_eq!(rows, expected, "{}", backend.name());
        }
        let mut sets = vec![MoveSet::only(Move::ALL[0]); len];
        backend.write_moves(boards, &mut sets);
        let expected = boards.iter().map(|&board| Board::from(board).moves());
        assert_eq!(sets, Vec::from_iter(expected), "{}", backend.name());
    }
}

#[test]
fn arrays_of_twelve_rows_agree_and_a_wrong_number_is_found_in_any_place() {
    let cases = cases(600, &Scoring::TSU, |cell, at| if at.row < 12 { cell } else { Cell::Empty });
    let expected: Vec<_> = cases.iter().map(|case| case.fired.0 as u8).collect();
    for (backend, top) in batch::Backend::available().flat_map(|it| [(it, 0), (it, 1)]) {
        let rows: Vec<_> =
            cases.iter().flat_map(|it| it.board.to_array()[top..].to_vec()).collect();
        let mut lens = vec![99; cases.len()];
        backend.array_chain_lens_into(&rows, &mut lens).unwrap();
        assert_eq!(lens, expected);

        let cells = 6 * (13 - top);
        for place in 0..cells {
            let (mut rows, wrong) = (rows.clone(), 8 << (place % 5));
            rows.as_flattened_mut()[7 * place * cells + place] = wrong;
            let spot = Spot::new(place % 6, 12 - top - place / 6);
            let error = backend.array_chain_lens_into(&rows, &mut lens);
            assert_eq!(error, Err(BitboardError::Number(wrong, spot)));
        }
    }
}

#[test]
fn slices_of_every_length_agree() {
    let cases = cases(1100, &Scoring::TSU, |cell, _| cell);
    // Past the widest block, only the lengths around each multiple of the narrowest.
    let lengths = (0..=cases.len()).filter(|&length| length <= 520 || (length + 1) % 64 <= 2);
    for length in lengths {
        assert_agree(&cases[cases.len() - length..], &Scoring::TSU);
    }
}

/// Tsu's, a preset, one whose every entry differs, and the least and the most that can be scored.
fn scorings() -> [Scoring; 5] {
    let uneven: Vec<u16> = (1..=19).map(|index| index * index * 37 % 211).collect();
    [
        Scoring::TSU,
        Scoring::preset("fever-arle").unwrap(),
        Scoring::new(&uneven, &uneven[7..12], &uneven[3..], 70).unwrap(),
        Scoring::new(&[0], &[0], &[0], 70).unwrap(),
        Scoring::new(&[999], &[999], &[999], 70).unwrap(),
    ]
}

#[test]
fn every_scoring_agrees() {
    for scoring in scorings() {
        assert_agree(&cases(600, &scoring, |cell, _| cell), &scoring);
    }
}

#[test]
fn the_longest_chains_and_the_most_winding_groups_agree() {
    let mut recipe = Recipe::new(Kind::Chain(19));
    recipe.rows = 13;
    let longest = Board::from(recipe.boards(1).unwrap().next().unwrap().unwrap());
    let snake = "RRRRRR\nRGGGGG\nRRRRRR\nGGGGGR\n".repeat(3);
    let eighteen_groups = "RRGGRR\nRRGGRR\nBBYYPP\nBBYYPP\n".repeat(3);
    let one_group = "PPPPPP\n".repeat(13);
    let spirals = "RRRRRR\nGGGGGR\nGRRRGR\nGRGGGR\nGRRRRR\nGGGGGG\n".repeat(2);
    let others = [snake, spirals, eighteen_groups, one_group].map(|rows| board(&rows));
    for board in others.into_iter().chain([longest]) {
        for scoring in scorings() {
            // A whole block of one board has no stragglers to leave to the one-board kernel.
            let case = case(&board, "RG".parse().unwrap(), Move::ALL[0], &scoring);
            assert_agree(&[case; 512], &scoring);
        }
    }
}

#[test]
#[should_panic(expected = "each board needs one outcome")]
fn a_short_buffer_is_refused() {
    batch::fire(&mut [Bitboard::EMPTY; 2], &mut [Outcome::default()]);
}
