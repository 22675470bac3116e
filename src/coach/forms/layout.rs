//! A form's grid, at one place on the board.

use crate::rules::{COLUMNS, VISIBLE_ROWS};
use crate::{Bitboard, CellSet, Color, Spot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The cells of each letter.
    letters: Vec<CellSet>,
    cells: CellSet,
}

impl Layout {
    pub fn new(letters: Vec<CellSet>) -> Layout {
        let cells = letters.iter().fold(CellSet::NONE, |all, &letter| all | letter);
        Layout { letters, cells }
    }

    pub fn cells(&self) -> CellSet {
        self.cells
    }

    pub fn shifted(&self, columns: usize) -> Layout {
        self.moved(|column| column + columns)
    }

    pub fn mirrored(&self) -> Layout {
        self.moved(|column| COLUMNS - 1 - column)
    }

    fn moved(&self, to: impl Fn(usize) -> usize) -> Layout {
        let moved = |cells: &CellSet| cells.map(|at| Spot::new(to(at.column), at.row)).collect();
        Layout::new(self.letters.iter().map(moved).collect())
    }

    /// The number of puyos that `board` lacks, or `None` if the form can no longer be built here.
    #[inline(always)]
    pub fn lacking(&self, board: &Bitboard) -> Option<usize> {
        let lacking = (self.cells - board.filled()).len();
        let whole = self.with_begun_letters(board)?;
        (lacking == 0 || !whole.pops()).then_some(lacking)
    }

    /// `board` with the rest of each letter that has a puyo, unless the colours are wrong.
    #[inline(always)]
    fn with_begun_letters(&self, board: &Bitboard) -> Option<Bitboard> {
        let (filled, mut whole) = (board.filled(), *board);
        for &letter in &self.letters {
            let Some(spot) = (letter & filled).next() else { continue };
            let color = board.get(spot)?.color()?;
            whole = whole.painted(letter - filled, color);
            let others = letter.neighbors() & (self.cells - letter);
            if (letter | others) & whole.cells(color) != letter {
                return None;
            }
        }
        Some(whole)
    }

    /// `board` with all the puyos that it lacks, which may float. A letter that has no puyo yet
    /// takes the first of `colors` that suits it.
    pub fn colored(&self, board: &Bitboard, colors: &[Color]) -> Option<Bitboard> {
        self.lacking(board)?;
        let whole = self.with_begun_letters(board)?;
        let is_bare = |letter: &&CellSet| (**letter & whole.filled()).is_empty();
        let Some(&letter) = self.letters.iter().find(is_bare) else { return Some(whole) };
        let mut painted = colors.iter().map(|&color| whole.painted(letter, color));
        painted.find_map(|board| self.colored(&board, colors).filter(|board| !board.pops()))
    }

    /// The same, with filler that pops nothing under whatever would float.
    pub fn built(&self, board: &Bitboard, colors: &[Color]) -> Option<Bitboard> {
        let mut board = self.colored(board, colors)?;
        for spot in CellSet::VISIBLE - board.filled() {
            let over = (spot.row..VISIBLE_ROWS).map(|row| Spot::new(spot.column, row));
            if !(over.collect::<CellSet>() & self.cells).is_empty() {
                let fill = |&color| board.painted(CellSet::only(spot), color);
                board = colors.iter().rev().map(fill).find(|board| !board.pops())?;
            }
        }
        Some(board)
    }
}
