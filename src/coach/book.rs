//! A book of openings, each of which leaves room for a GTR at the left wall.

use std::sync::LazyLock;

use crate::rules::COLUMNS;
use crate::{Bitboard, Color, Move, Pair, Side};

/// The first two pairs, their moves, and each third pair with its move. Pairs are axis first, and
/// different letters are different colours.
const BOOK: [(&str, &str, &str); 17] = [
    ("AA AB", "1R 3D", "AA 4R, AB 4U, AC 2D, BC 4D, CC 1R, CD 5R"),
    ("AA AB", "1R 2D", "BB 1U"),
    ("AB AA", "3D 1R", "AA 4R, AB 4U, AC 2D, BC 4D, CC 1R, CD 5R"),
    ("AB AA", "2U 1R", "BB 1U"),
    ("AA BB", "1R 1R", "AA 4R, AB 2L, AC 3D, BB 4R, BC 1U, CC 4R, CD 3R"),
    ("AB AB", "1U 2U", "AA 4R, AB 2L, AC 3D, BC 1U, CC 4R, CD 5R"),
    ("AB AB", "1D 2D", "BB 4R"),
    ("AB AC", "2R 1U", "AA 3R, AC 3L, BC 4D, BD 4D"),
    ("AB AC", "1U 2R", "AB 3L, AD 3R, BB 1R, CD 4D"),
    ("AB AC", "4D 3U", "CC 1R"),
    ("AA BC", "1R 4L", "AB 6L, BB 5R, BC 5U"),
    ("AA BC", "1R 3R", "AC 6L, AD 3L, CD 5R"),
    ("AA BC", "1R 3L", "AA 2R, CC 1U"),
    ("AA BC", "4R 1U", "BD 2R"),
    ("AB CC", "4L 1R", "AA 5R, AD 5R, BC 4L"),
    ("AB CC", "3R 1R", "AC 4L, BB 5R, BD 5R, CC 5R, CD 3L, DD 1R"),
    ("AB CC", "1U 3R", "AB 2U"),
];

/// A pair as two letters from 0 to 3, with its move.
type Entry = ([usize; 2], Move);

static LINES: LazyLock<Vec<[Entry; 3]>> = LazyLock::new(|| {
    let entry = |pair: &str, placement: &str| {
        let letters = [0, 1].map(|half| usize::from(pair.as_bytes()[half] - b'A'));
        (letters, placement.parse().expect("the book's moves are well formed"))
    };
    let mut lines = Vec::new();
    for (pairs, moves, thirds) in BOOK {
        let (first, second) = (entry(&pairs[..2], &moves[..2]), entry(&pairs[3..], &moves[3..]));
        lines.extend(thirds.split(", ").map(|text| [first, second, entry(&text[..2], &text[3..])]));
    }
    lines
});

/// Where a line of the book goes from some board.
#[derive(Clone, Copy)]
pub(super) struct Sequel {
    /// The board after the pair in hand.
    pub next: Bitboard,
    /// The board after the last of the line's pairs that is in sight.
    pub last: Bitboard,
    pub is_mirrored: bool,
}

/// Each line that passes through `board` and goes on with the `visible` pairs. Those at the left
/// wall come first.
pub(super) fn sequels(board: &Bitboard, visible: &[Pair]) -> Vec<Sequel> {
    let played = board.filled().len() / 2;
    let mut sequels = Vec::new();
    for is_mirrored in [false, true].into_iter().filter(|_| played < 3) {
        for line in LINES.iter() {
            for colors in colorings() {
                let steps = line.map(|([axis, child], placement)| {
                    let placement = if is_mirrored { mirrored(placement) } else { placement };
                    (Pair::new(colors[axis], colors[child]), placement)
                });
                let is_seen = |(&(pair, _), &seen): (&(Pair, Move), &Pair)| {
                    seen == pair || seen == Pair::new(pair.child, pair.axis)
                };
                if steps[played..].iter().zip(visible).all(is_seen)
                    && after(&steps[..played]) == *board
                {
                    let last = after(&steps[..(played + visible.len()).min(3)]);
                    sequels.push(Sequel { next: after(&steps[..=played]), last, is_mirrored });
                }
            }
        }
    }
    sequels
}

fn after(steps: &[(Pair, Move)]) -> Bitboard {
    let mut board = Bitboard::EMPTY;
    steps.iter().for_each(|&(pair, placement)| board.place(pair, placement));
    board
}

/// Each way to give the four letters different colours.
fn colorings() -> impl Iterator<Item = [Color; 4]> {
    const COUNT: usize = Color::ALL.len();
    let digits = |number: usize| [0, 1, 2, 3].map(|place| number / COUNT.pow(place) % COUNT);
    let differ = |digits: &[usize; 4]| (1..4).all(|last| !digits[..last].contains(&digits[last]));
    (0..COUNT.pow(4)).map(digits).filter(differ).map(|digits| digits.map(|digit| Color::ALL[digit]))
}

fn mirrored(placement: Move) -> Move {
    let side = match placement.side() {
        Side::Left => Side::Right,
        Side::Right => Side::Left,
        upright => upright,
    };
    Move::new(COLUMNS - 1 - placement.column(), side).unwrap_or(placement)
}
