//! The rule for reachable moves, against a search over what a player can do with a pair.

use puyochain::{Bitboard, Board, Cell, Game, Move, MoveSet, Queue, Side};

/// Rows count from zero: a pair appears in row 11, and row 12 is the hidden one.
const HIDDEN_ROW: i32 = 12;

/// A falling pair: where its axis is, and its child's side as quarter turns clockwise from the top.
#[derive(Clone, Copy)]
struct Falling {
    column: i32,
    row: i32,
    turns: usize,
}

impl Falling {
    fn child_offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self.turns]
    }

    fn moved(self, right: i32, up: i32) -> Falling {
        Falling { column: self.column + right, row: self.row + up, ..self }
    }

    fn turned(self, quarters: usize) -> Falling {
        Falling { turns: (self.turns + quarters) % 4, ..self }
    }

    fn fits(self, heights: [i32; 6]) -> bool {
        let is_free =
            |column: i32, row: i32| (0..6).contains(&column) && row >= heights[column as usize];
        let (right, up) = self.child_offset();
        self.row <= HIDDEN_ROW
            && is_free(self.column, self.row)
            && is_free(self.column + right, self.row + up)
    }

    /// A quarter turn. What blocks the child kicks the pair the other way. Squeezed between two
    /// walls, an upright pair makes a quick turn instead, in which its halves change places.
    fn rotated(self, quarters: usize, heights: [i32; 6]) -> Option<Falling> {
        let turned = self.turned(quarters);
        let (right, up) = turned.child_offset();
        let kicked = turned.moved(-right, -up);
        let quick_turn = (right != 0).then(|| self.turned(2).moved(0, self.child_offset().1));
        [turned, kicked].into_iter().chain(quick_turn).find(|pair| pair.fits(heights))
    }
}

fn searched(heights: [i32; 6]) -> MoveSet {
    let mut waiting = vec![Falling { column: 2, row: HIDDEN_ROW - 1, turns: 0 }];
    let (mut seen, mut moves) = ([[[false; 4]; 13]; 6], MoveSet::NONE);
    while let Some(pair) = waiting.pop() {
        let Falling { column, row, turns } = pair;
        if !pair.fits(heights)
            || std::mem::replace(&mut seen[column as usize][row as usize][turns], true)
        {
            continue;
        }
        moves = moves | MoveSet::only(Move::new(column as usize, Side::ALL[turns]).unwrap());
        waiting.extend([pair.moved(-1, 0), pair.moved(1, 0), pair.moved(0, -1)]);
        waiting.extend([1, 3].into_iter().filter_map(|quarters| pair.rotated(quarters, heights)));
    }
    moves
}

#[test]
fn the_reachable_moves_are_those_that_steps_turns_and_kicks_lead_to() {
    const HEIGHTS: [i32; 5] = [8, 10, 11, 12, 13];
    let empty = Game::new(Bitboard::EMPTY, Queue::new(0));
    for skyline in 0..HEIGHTS.len().pow(6) {
        let height =
            |column: usize| HEIGHTS[skyline / HEIGHTS.len().pow(column as u32) % HEIGHTS.len()];
        let heights: [i32; 6] = std::array::from_fn(height);
        let mut game = empty.borrowed();
        game.drop_nuisance(heights.map(|height| height as u8));
        assert_eq!(game.board().cells(Cell::Nuisance).len() as i32, heights.iter().sum::<i32>());

        let found = [game.moves(), game.board().moves(), Board::from(*game.board()).moves()];
        assert_eq!(found, [searched(heights); 3], "{heights:?}");
    }
}
