//! The bitboard's sets, triggers and arrays, against the plain engine.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use puyochain::bitboard::BitboardError;
use puyochain::{
    Bitboard, Board, Cell, CellSet, Color, FloodFill, Move, MoveSet, Pair, Size, Spot,
};

use crate::common::{boards, seeded};

const NUISANCE: &[Cell] = &[Cell::Nuisance, Cell::Hard];

fn bits(board: &Board) -> Bitboard {
    board.try_into().unwrap()
}

fn assert_triggers(board: Bitboard, pair: Pair) {
    let pops = |&placement: &Move| {
        let mut placed = board;
        placed.place(pair, placement);
        placed.chain_len() > 0
    };
    assert_eq!(
        board.triggering_moves(pair),
        MoveSet::ALL.filter(pops).collect(),
        "{pair} on {board:?}"
    );
    let columns: [bool; 6] = std::array::from_fn(|column| {
        let mut dropped = Board::from(board);
        dropped.drop_cell(column, pair.axis.into());
        bits(&dropped).chain_len() > 0
    });
    assert_eq!(board.triggering_columns(pair.axis), columns, "{pair} on {board:?}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn sets_hold_the_plain_engines_cells_and_groups(board in boards(NUISANCE)) {
        for &kind in Cell::ALL {
            let expected: CellSet = Size::STANDARD.spots().filter(|&spot| board[spot] == kind).collect();
            prop_assert_eq!(bits(&board).cells(kind), expected);
        }
        prop_assert_eq!(bits(&board).filled(), !bits(&board).cells(Cell::Empty));
        let plain = board.groups(FloodFill::Bfs);
        let plain: BTreeSet<_> = plain.iter().map(|group| (group.color(), group.cells().to_vec())).collect();
        let fast = bits(&board).groups().map(|(color, cells)| (color, cells.collect()));
        prop_assert_eq!(fast.collect::<BTreeSet<_>>(), plain);
    }

    #[test]
    fn triggers_are_exactly_the_drops_that_pop(board in boards(NUISANCE), axis in 0..5usize) {
        let mut quiet = bits(&board);
        quiet.settle();
        quiet.fire();
        for child in Color::ALL {
            let pair = Pair::new(Color::ALL[axis], child);
            assert_triggers(bits(&board), pair);
            assert_triggers(quiet, pair);
        }
    }

    /// Few colours on ragged stacks give the ways in which the halves of a double are linked.
    #[test]
    fn a_double_triggers_exactly_as_the_board_fills(
        drops in proptest::collection::vec((0..6usize, 0..3usize), 100),
    ) {
        let mut board = Board::new(Size::STANDARD);
        for (column, color) in drops {
            let mut next = board.clone();
            next.drop_cell(column, Color::ALL[color].into());
            if bits(&next).chain_len() == 0 {
                board = next;
                assert_triggers(bits(&board), Pair::new(Color::ALL[color], Color::ALL[color]));
            }
        }
    }

    #[test]
    fn arrays_and_json_hold_every_cell(board in boards(NUISANCE), top in 0..=13usize) {
        let array = bits(&board).to_array();
        let letters = |row: [u8; 6]| row.map(|number| char::from(b".RGBYPOH"[usize::from(number)]));
        prop_assert_eq!(array.map(|row| String::from_iter(letters(row))).to_vec(), board.rows());
        let mut lower = array;
        lower[..top].fill([0; 6]);
        prop_assert_eq!(Bitboard::from_array(&array[top..]).unwrap().to_array(), lower);

        let json = serde_json::to_string(&bits(&board)).unwrap();
        prop_assert_eq!(serde_json::from_str::<Bitboard>(&json).unwrap(), bits(&board));
    }
}

#[test]
fn a_bad_array_names_its_fault() {
    assert_eq!(Bitboard::from_array(&[[0; 6]; 14]), Err(BitboardError::Rows(14)));
    let rows = [[0, 0, 0, 0, 0, 8], [1; 6]];
    assert_eq!(Bitboard::from_array(&rows), Err(BitboardError::Number(8, Spot::new(5, 1))));
}

#[test]
fn neighbours_stay_on_the_board() {
    for spot in CellSet::ALL {
        let is_beside =
            |other: &Spot| spot.column.abs_diff(other.column) + spot.row.abs_diff(other.row) == 1;
        assert_eq!(CellSet::only(spot).neighbors(), CellSet::ALL.filter(is_beside).collect());
    }
    assert!(!CellSet::ALL.contains(Spot::new(usize::MAX, 0)) && CellSet::row(13).is_empty());
}

#[test]
fn the_stable_hash_is_pinned_and_tells_near_boards_apart() {
    let full: Bitboard = "RGBYPO\nHRGBYP\n".repeat(6).parse().unwrap();
    assert_eq!(
        [Bitboard::EMPTY, full].map(|board| board.stable_hash()),
        [8_403_054_322_427_108_529, 14_966_082_063_564_343_693]
    );

    let (mut boards, mut hashes) = (HashSet::new(), HashSet::new());
    let changes =
        || CellSet::ALL.flat_map(|spot| Color::ALL.map(|color| (spot, Cell::from(color))));
    for (first, second) in changes().flat_map(|first| changes().map(move |second| (first, second)))
    {
        let mut board = Bitboard::EMPTY;
        board.set(first.0, first.1).and(board.set(second.0, second.1)).unwrap();
        boards.insert(board);
        hashes.insert(board.stable_hash());
    }
    assert_eq!(hashes.len(), boards.len());
}
