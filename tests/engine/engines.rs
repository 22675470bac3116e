//! Every engine and back end against the plain one.

use crate::common::{SAMPLE, board, boards, seeded};
use proptest::prelude::*;
use puyochain::{
    Bitboard, Board, Cell, Color, FloodFill, Move, Options, Pair, Position, Size, Spot, Step,
    batch, bitboard,
};

const NUISANCE: &[Cell] = &[Cell::Nuisance, Cell::Hard];
const FLOOD_FILLS: [FloodFill; 3] = [FloodFill::Bfs, FloodFill::Dfs, FloodFill::Stack];

fn by(flood_fill: FloodFill) -> Options {
    let mut options = Options::default();
    options.flood_fill = flood_fill;
    options
}

fn bits(board: &Board) -> Bitboard {
    board.try_into().unwrap()
}

/// Checks count, score and final board on every one-board engine, and returns the count.
fn agreed_chain(board: &Board) -> usize {
    let chain = board.chain();
    for flood_fill in FLOOD_FILLS {
        assert_eq!(board.chain_with(by(flood_fill)), chain, "{flood_fill:?}");
    }
    for backend in bitboard::Backend::available() {
        let (mut counted, mut scored) = (bits(board), bits(board));
        let outcome = backend.fire_scored(&mut scored);
        assert_eq!(
            (backend.fire(&mut counted), counted),
            (chain.len(), bits(chain.end())),
            "{backend:?} on {board:?}"
        );
        assert_eq!(
            (outcome.chain, outcome.score, scored),
            (chain.len(), chain.score(), counted),
            "{backend:?} on {board:?}"
        );
    }
    chain.len()
}

fn assert_batches(boards: &[Bitboard], expected: &[u8]) {
    for backend in batch::Backend::available() {
        let counts = backend.chain_lens(boards);
        assert_eq!(counts.len(), boards.len());
        let wrong = counts.iter().zip(expected).position(|(count, expected)| count != expected);
        assert_eq!(
            wrong.map(|at| (at, boards[at], counts[at])),
            None,
            "{} with {} boards",
            backend.name(),
            boards.len()
        );
    }
}

#[test]
fn the_sample_is_a_three_chain() {
    assert_eq!(agreed_chain(&board(SAMPLE)), 3);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn one_board_engines_agree(board in boards(NUISANCE)) {
        agreed_chain(&board);
    }

    #[test]
    fn bitboards_settle_and_place_as_boards_do(mut board in boards(NUISANCE), pick in 0..22usize) {
        let mut fast = bits(&board);
        prop_assert_eq!(&Board::from(fast), &board);
        prop_assert!(fast.moves().eq(board.moves()), "with floating puyos");
        board.settle();
        fast.settle();
        prop_assert_eq!(fast, bits(&board));
        prop_assert_eq!(fast.is_dead(), board.is_dead());
        prop_assert!(fast.moves().eq(board.moves()));

        let (pair, placement) = (Pair::new(Color::Red, Color::Purple), Move::ALL[pick]);
        let position = Position::new(board, vec![Step::Pair(pair, Some(placement))], None).unwrap();
        if let Ok(replay) = position.play(Options::default()) {
            fast.place(pair, placement);
            prop_assert_eq!(fast, bits(replay.turns()[0].chain().start()));
        }
    }
}

/// Every connected set of `size` cells on the board, hidden row included.
fn polyominoes(size: usize) -> Vec<Vec<Spot>> {
    let touch = |a: &Spot, b: Spot| a.column.abs_diff(b.column) + a.row.abs_diff(b.row) == 1;
    let mut shapes: Vec<Vec<Spot>> = Size::STANDARD.spots().map(|spot| vec![spot]).collect();
    for _ in 1..size {
        let grow = |shape: Vec<Spot>| {
            let added = Size::STANDARD.spots().filter(|&spot| {
                !shape.contains(&spot) && shape.iter().any(|cell| touch(cell, spot))
            });
            added.map(|spot| [&shape[..], &[spot]].concat()).collect::<Vec<_>>()
        };
        shapes = shapes.into_iter().flat_map(grow).collect();
        shapes.iter_mut().for_each(|shape| shape.sort());
        shapes.sort();
        shapes.dedup();
    }
    shapes
}

#[test]
fn every_tetromino_pops_below_the_hidden_row_and_no_tromino_does() {
    let shapes = [polyominoes(3), polyominoes(4)].concat();
    // So many fixed shapes with a bounding box of this width and height, at each place where it
    // fits.
    let boxes =
        [(1, 3, 1), (1, 1, 3), (4, 2, 2), (1, 4, 1), (1, 1, 4), (1, 2, 2), (8, 3, 2), (8, 2, 3)];
    assert_eq!(
        shapes.len(),
        boxes
            .map(|(shapes, width, height)| shapes * (7 - width) * (14 - height))
            .iter()
            .sum::<usize>()
    );
    let (mut all, mut expected) = (Vec::new(), Vec::new());
    for (shape, color) in shapes.iter().flat_map(|shape| Color::ALL.map(|color| (shape, color))) {
        let mut board = Board::default();
        shape.iter().for_each(|&spot| board[spot] = color.into());
        let pops = shape.len() == 4 && shape.iter().all(|spot| spot.row < 12);
        assert_eq!(agreed_chain(&board), usize::from(pops), "{board:?}");
        all.push(bits(&board));
        expected.push(u8::from(pops));
    }
    assert_batches(&all, &expected);
}

#[test]
fn the_largest_group_fits_a_small_stack() {
    let size = Size::new(32, 128, 1).unwrap();
    let mut board = Board::new(size);
    size.spots()
        .filter(|&spot| size.is_visible(spot))
        .for_each(|spot| board[spot] = Color::Red.into());
    // One mebibyte is the main thread's stack on Windows.
    let chain = std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(move || board.chain_with(by(FloodFill::Dfs)));
    assert!(chain.unwrap().join().unwrap().is_all_clear());
}

#[test]
fn the_processor_gets_its_widest_back_ends() {
    let names = (bitboard::Backend::best().name(), batch::Backend::best().name());
    // Through `stderr` itself, which the test harness does not capture.
    let report = format!("back ends under test go up to {names:?}; wider ones are skipped\n");
    std::io::Write::write_all(&mut std::io::stderr(), report.as_bytes()).unwrap();
    #[cfg(target_arch = "x86_64")]
    {
        let has = [is_x86_feature_detected!("avx512bw"), is_x86_feature_detected!("avx2"), true];
        assert_eq!(names.1, ["avx512", "avx2", "sse2"][has.iter().position(|&has| has).unwrap()]);
        assert_ne!(names.0, "portable");
        assert_eq!(names.0 == "avx512", is_x86_feature_detected!("avx512bitalg"));
    }
    #[cfg(target_arch = "aarch64")]
    assert_eq!(names, ("neon", "neon"));
}
